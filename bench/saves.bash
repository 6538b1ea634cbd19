# From a save to the new ROM: each source file of the platformer and the kart, with ca65.

MAKE_ROM=(make -s -j"$CORES")

# poke FILE OFFSET BYTE
poke() {
    printf '%b' "\\0$(printf %o "$3")" | dd of="$1" bs=1 seek="$2" conv=notrunc 2>/dev/null
}

flag_after() {
    if grep -q 'priority = true' "$1"; then echo false; else echo true; fi
}

# A script for sed that gives a text file its Nth new state.
# shellcheck disable=SC2028  # the backslashes are for sed
text_edit() {
    local n=$2
    case ${1##*/} in
    meadow.tmx | cave.tmx) echo "/^0,.*,22,/s/,0,/,22,/$((n * 2))" ;;
    track.tmx) echo "s/(type=\"start\" x=\")[0-9]*/\\1$((150 + n))/" ;;
    tiles.tsx) echo "s/(<tile id=\"$((8 + n))\" type=\")[a-z]*/\\1water/" ;;
    sky.toml | gloom.toml | eye.toml) echo "s/\"#../\"#${n}8/" ;;
    meadow.toml | cave.toml) echo "s/(milliseconds = ).*/\\1${n}00/" ;;
    common.toml | race.toml) echo "s/count = 2[0-9]/count = $((21 + n))/" ;;
    words.toml) echo "s/\"SCOR.\"/\"SCOR$n\"/" ;;
    sfx.toml) echo "s/(\"[a-z.]*\"), (.*)\\]/\\2, \\1]/" ;;
    intro.toml) echo "/^backdrop/d; s/^\\[scene\\]/&\\nbackdrop = \"#${n}80000\"/" ;;
    title.png.toml) echo "/^palettes/d; s/^\\[convert\\]/&\\npalettes = $((8 - n))/" ;;
    hud.png.toml | clouds.png.toml)
        echo "/^(offset|priority)/d; s/^bpp.*/&\\noffset = $n\\npriority = $(flag_after "$1")/" ;;
    font.png.toml) echo 's/" 0(.)(.{8})/" 0\2\1/' ;;
    kart.png.toml | props.png.toml) echo "s/(origin = \\[)[0-9]*/\\11$n/" ;;
    main.s) echo "s/^(GRAVITY|BEHIND)( *= *)[0-9]*/\\1\\2${n}0/" ;;
    esac
}

# Saves SAVED with bytes that it has not had before, so that no cache has the result. The pause stands
# for the time before `make` starts.
save_once() {
    local file=$1/$SAVED n=$((++SAVES))
    cksum "$1"/*.sfc >>roms
    case $file in
    */red.aseprite) poke "$file" $((0xB9)) $((n * 16)) ;; # the green of colour 2
    */slime.aseprite) retouch "$file" "$n" && retouch "$1/res/red.aseprite" "$n" ;;
    *.png | *.aseprite) retouch "$file" "$n" ;;
    *.wav) poke "$file" 1001 $((n * 16)) ;;
    *) sed -E "$(text_edit "$file" "$n")" "$file" >edited && cat edited >"$file" ;;
    esac
    sleep 0.02
}

remove_build() {
    rm -rf "$1"/build "$1"/*.sfc
}

# row_with_cpu JOB [LIMIT_MS]: of the last race.
row_with_cpu() {
    table_line "$1" "$(rounded "$OURS_MS") ms" "its CPU time: $(rounded "$OURS_CPU_MS") ms" "" \
        "${2:+under $2 ms}" "${2:+$(verdict "$OURS_MS < $2")}"
}

saves_of() {
    local example=$ROOT/examples/$1 file
    rm -rf ours && mkdir ours
    cp -R "$example"/{res,main.s} ours
    sed "s|\.\./\.\./opensnes\.mk|$ROOT/opensnes.mk|" "$example/Makefile" >ours/Makefile
    race 5 remove_build "${MAKE_ROM[@]}"
    row_with_cpu "The $1: clean build" 1000
    race 5 true "${MAKE_ROM[@]}"
    row_with_cpu "The $1: nothing to do"
    for file in ours/res/* ours/main.s; do
        SAVED=${file#ours/} SAVES=0
        rm -f roms
        race 3 save_once "${MAKE_ROM[@]}"
        cksum ours/*.sfc >>roms
        [ -z "$(uniq -d roms)" ] || { echo "a save of $SAVED left the ROM alone" >&2; return 1; }
        case $file in
        *.png | *.aseprite | *.t[ms]x) row_with_cpu "The $1: saving $SAVED" 100 ;;
        *) row_with_cpu "The $1: saving $SAVED" 300 ;;
        esac
    done
}

bench_saves() {
    saves_of platformer
    saves_of kart
}

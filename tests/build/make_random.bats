#!/usr/bin/env bats
# Seeded random changes. After each, one make loses no byte of the user's and equals a clean build.
load ../support/common
load ../support/rom
load ../support/make

# shellcheck disable=SC2016  # a name with a $ in it
NAMES=(cave 'old map (2)' deep/er/tree 2nd.stage héros 'a#b$c' town)

write_random_settings() {
    local folders=${1//[!\/]/}
    folders=${folders#/}
    case $((RANDOM % 7)) in
    0) write_settings "$1" tileset convert "bpp = $((2 << RANDOM % 3))" ;;
    1) write_settings "$1" tileset convert 'mode = 7' 'bpp = 8' ;;
    2) write_settings "$1" tileset convert 'lz = true' ;;
    3) write_settings "$1" sprite sheet 'metasprite = [32, 32]' ;;
    4) write_settings "$1" assets binary ;;
    *) write_settings "$1" tileset convert "palette = \"${folders//\//../}base.pal\"" ;;
    esac
}

switch_branch() {
    commit_all
    git checkout -q "branch$((RANDOM % 3))"
}

# Prints what it did, for the log of a failure. Sets `mine` to a file that the user wrote among the
# outputs.
edit() {
    local start=res/${NAMES[RANDOM % ${#NAMES[@]}]} other=res/${NAMES[RANDOM % ${#NAMES[@]}]}
    local action=$((RANDOM % 19)) outputs=("$OUT"/res/*.{pic,pal,inc,i65,as,hdma})
    local victim=${outputs[RANDOM % ${#outputs[@]}]} state=$OUT/.opensnes-assets
    echo "edit $action of $start, $other, $victim"
    [ -e "$start.png" ] && [ -e "$victim" ] || action=0
    [[ $start != res/town && $start != "$other" ]] || [[ $action != [67] ]] || action=0
    mkdir -p "$(dirname "$other")" "$(dirname "$OUT/$other")"
    case $action in
    0 | 1) draw "$start.png" $((2 + RANDOM % 12)) ;;
    2) draw "$start.png" $((2 + RANDOM % 12)) && touch -d "$((1990 + RANDOM % 45))-01-01" "$start.png" ;;
    3 | 4) write_random_settings "$start.png.toml" ;;
    5) rm -f "$start.png.toml" ;;
    6) rm -f "$start.png" "$start.png.toml" ;;
    7) mv "$start.png" "$other.png" && rm -f "$start.png.toml" ;;
    8) rm "$victim" ;;
    9) echo "; mine $RANDOM" >>"$victim" && mine=$victim ;;
    10) draw res/base.png $((2 + RANDOM % 12)) $((3 + RANDOM % 3)) ;;
    11) write_settings res/plane.toml image perspective 'angles = 4' "zoom = $((1 + RANDOM % 127))" ;;
    12) echo "$RANDOM" >res/level.bin ;;
    13) rm -r "$state" && draw "$start.png" $((2 + RANDOM % 12)) ;;
    14) truncate -s "$((RANDOM % 2000))" "$state/log" && write_random_settings "$start.png.toml" ;;
    15) echo "; mine $RANDOM" >>"$victim" && mine=$victim && rm -r "$state" && draw "$start.png" 5 ;;
    16) mine=$OUT/$other.${victim##*.} && if cmp -s "$victim" "$mine"; then mine=; else cp "$victim" "$mine"; fi ;;
    17 | 18) switch_branch ;;
    esac
}

# keeps FILE COPY: those bytes are in the file or beside it. They are then taken away, and no other
# file may have been set aside.
keeps() {
    if [ -e "$1.orig" ]; then mv "$1.orig" "$1"; fi
    cmp "$1" "$2" && rm "$1"
}

random_edits() {
    built_game "ASSET_OUT := $OUT"
    draw res/base.png 4
    printf '%s\n' '*' '!*/' '!*.png' '!*.toml' '!*.bin' '!*.s' '!Makefile' >.gitignore
    commit_all
    for n in 0 1 2; do git branch "branch$n"; done
    make -s
    RANDOM=${SEED:-1}
    for step in $(seq "${STEPS:-120}"); do
        mine=
        edit
        if [ -n "$mine" ]; then
            cp "$mine" "$BATS_TEST_TMPDIR.mine"
            if ((RANDOM % 3)); then make -s assets; else make -s clean; fi
            keeps "$mine" "$BATS_TEST_TMPDIR.mine"
        fi
        # Mostly the assets alone, which is quicker; the ROM then has several edits to catch up with.
        if ((step % 5)); then
            quietly -j$((1 + step % 3)) assets
            SKIP=game.sfc same_as_clean assets
        else
            quietly -j$((1 + step % 3))
            same_as_clean
        fi
    done
}

@test "random edits, with outputs beside their sources" {
    OUT=. random_edits
}

@test "random edits, with ASSET_OUT" {
    SEED=$((${SEED:-1} + 1)) OUT=build random_edits
}

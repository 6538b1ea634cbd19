# Whole builds through `make`.

MAKE_ASSETS=(make -s -j"$CORES" assets)

# add_backgrounds GAME COUNT: pictures of 64 pixels a side, or of SIDE, each with a settings file.
add_backgrounds() {
    local files=() file i
    for ((i = 0; i < $2; i++)); do
        files+=("$1/res/a$i.png")
    done
    draw flipped "${SIDE:-64}" "${SIDE:-64}" 40 16 1 "${files[@]}"
    for file in "${files[@]}"; do
        settings "$file.toml" tileset convert 'colors = 16' 'flip = true'
    done
}

# The same graph: a conversion for each asset, then one step that gathers the fragments.
# shellcheck disable=SC2016  # Ninja's variables
write_ninja_file() {
    local i
    printf '%s\n' 'rule convert' '  command = opensnes-tileset convert $in' '  restat = 1' \
        'rule gather' '  command = cp $out.list $out' '  rspfile = $out.list' \
        '  rspfile_content = $in_newline'
    for ((i = 0; i < $1; i++)); do
        echo build "res/a$i"{.pic,.map,.pal,.inc,.i65,_data.as} ": convert res/a$i.png" \
            "| res/a$i.png.toml $BUILD/opensnes-assets"
    done
    printf 'build assets.asm: gather'
    for ((i = 0; i < $1; i++)); do
        printf ' %s' "res/a${i}_data.as"
    done
    printf ' |'
    for ((i = 0; i < $1; i++)); do
        printf ' %s' "res/a$i".{pic,map,pal}
    done
    echo
}

# The pause stands for the time between saving a picture and typing `make`.
edit_one() {
    EDITS=$((${EDITS:-0} + 1))
    draw flipped "${SIDE:-64}" "${SIDE:-64}" 40 16 $((1000000 + EDITS)) "$1/res/a0.png"
    sleep 0.02
}

# builds_against PEER COUNT CLEAN_RUNS OTHER_RUNS LEAST_TIMES_CLEAN LEAST_TIMES_OTHER PEER_COMMAND...
# A target may be empty. Sets CLEAN_MS[COUNT], IDLE_MS[COUNT] and MOST_MB.
builds_against() {
    local peer=$1 count=$2 commands=("${MAKE_ASSETS[@]}" -- "${@:7}") side
    local assets="$count assets${SIDE:+ of ${SIDE}x$SIDE}"
    sync # or the kernel would write thousands of files out while a side is timed
    race "$3" remove_outputs "${commands[@]}"
    sync
    cmp {ours,peer}/res/a0.pic >&2
    row_faster "$assets: clean build" "$OURS_MS" "$peer" "$PEER_MS" ${5:+"$5"}
    CLEAN_MS[count]=$OURS_MS MOST_MB=$OURS_MB
    race "$4" true "${commands[@]}"
    row_faster "$assets: nothing to do" "$OURS_MS" "$peer" "$PEER_MS" ${6:+"$6"}
    IDLE_MS[count]=$OURS_MS MOST_MB=$(calculate "$OURS_MB > $MOST_MB ? $OURS_MB : $MOST_MB")
    cp ours/res/a0.pic before.pic
    race "$4" edit_one "${commands[@]}"
    for side in ours peer; do
        ! cmp -s before.pic $side/res/a0.pic || { echo "$side missed the edit" >&2; return 1; }
    done
    row_faster "$assets: one edit" "$OURS_MS" "$peer" "$PEER_MS" ${6:+"$6"}
    MOST_MB=$(calculate "$OURS_MB > $MOST_MB ? $OURS_MB : $MOST_MB")
}

# against_ninja COUNT CLEAN_RUNS OTHER_RUNS LEAST_TIMES_CLEAN LEAST_TIMES_OTHER
against_ninja() {
    new_game ours
    add_backgrounds ours "$1"
    rm -rf peer && cp -R ours peer
    write_ninja_file "$1" >peer/build.ninja
    builds_against Ninja "$@" ninja --quiet -j"$CORES"
}

# What games have without us: one pattern rule, which trusts dates and writes no glue.
# shellcheck disable=SC2016  # Make's variables
bench_handmade() {
    have gfx4snes "Builds beside a hand-written rule" || return 0
    new_game ours
    add_backgrounds ours 200
    rm -rf peer && cp -R ours peer
    printf '%s\n' 'assets: $(patsubst %.png,%.pic,$(wildcard res/*.png))' \
        '%.pic: %.png ; gfx4snes -q -s 8 -u 16 -o 16 -p -m -F -i $<' >peer/Makefile
    builds_against "a gfx4snes rule" 200 5 31 '' '' "${MAKE_ASSETS[@]}"
}

bench_ninja() {
    have ninja "Rebuilds" || return 0
    SIDE=16 against_ninja 200 5 31 '' 1
    SIDE=16 against_ninja 2000 3 11 '' 1.7
    against_ninja 10 11 31 '' ''
    against_ninja 200 5 31 2 1
    against_ninja 2000 3 11 2 1.7
}

bench_thousands() {
    have ninja "20000 assets" || return 0
    against_ninja 2000 3 11 '' '' >/dev/null
    against_ninja 20000 1 5 2 ''
    row_under "20000 assets: memory" "$MOST_MB" MB 100
    row_share "Ten times the assets: clean build" "${CLEAN_MS[20000]}" "2000" "${CLEAN_MS[2000]}" " ms" 10
    row_share "Ten times the assets: nothing to do" "${IDLE_MS[20000]}" "2000" "${IDLE_MS[2000]}" " ms" 10
}

# The same eight assets, in a scene and each by itself.
bench_scene() {
    local name
    new_game ours
    draw flipped 256 224 200 16 1 ours/res/{front,back}.png
    draw flipped 256 224 96 4 3 ours/res/text.png
    draw indexed 64 64 64 16 4 ours/res/sprite{1,2,3}.png
    settings ours/res/text.png.toml tileset convert 'bpp = 2'
    for name in sprite{1,2,3}; do
        settings "ours/res/$name.png.toml" sprite sheet 'metasprite = [32, 32]'
    done
    settings ours/res/sky.toml image gradient 'colors = ["#000040", "#f08040"]'
    settings ours/res/sea.toml image wave
    rm -rf peer && cp -R ours peer
    settings ours/res/scene.toml assets scene
    {
        printf '[[background]]\nfile = "%s.png"\n' front back text
        printf '[[sprite]]\nfile = "%s.png"\n' sprite{1,2,3}
        printf '[[effect]]\nfile = "%s.toml"\n' sky sea
    } >>ours/res/scene.toml
    race 21 remove_outputs "${MAKE_ASSETS[@]}" -- "${MAKE_ASSETS[@]}"
    row_share "Clean build of a scene of 8 assets" "$OURS_MS" "the 8 alone" "$PEER_MS" " ms"
    row_under "What that scene adds" "$(calculate "$OURS_MS - $PEER_MS")" ms 20

    for name in ours peer; do
        rm -rf "$name"
        new_game "$name"
        draw photo 256 224 8 16 1 "$name/res/photo.png"
        draw indexed 16 16 4 16 4 "$name/res/hero.png"
        settings "$name/res/photo.png.toml" tileset convert 'quantize = true'
        settings "$name/res/hero.png.toml" sprite sheet
    done
    printf '%s\n' '[scene]' '[[background]]' 'file = "photo.png"' '[[sprite]]' 'file = "hero.png"' |
        tee ours/res/scene{1..20}.toml >peer/res/scene1.toml
    race 21 remove_outputs "${MAKE_ASSETS[@]}" -- "${MAKE_ASSETS[@]}"
    row_share "Twenty scenes with one quantised picture" "$OURS_MS" "one" "$PEER_MS" " ms" 2
}

bench_report() {
    new_game ours
    add_backgrounds ours 180
    draw flipped 256 224 300 16 1 ours/res/screen{1..20}.png
    make -s -C ours assets >/dev/null
    race 5 remove_report make -s report
    row_under "Report of 200 assets" "$OURS_MS" ms 1000
}

remove_report() {
    rm -f "$1/assets-report.html"
}

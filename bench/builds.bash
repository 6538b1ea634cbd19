# Whole builds through `make`.

MAKE_ASSETS=(make -s -j"$CORES" assets)

# add_backgrounds GAME COUNT: 64x64 pictures, each with a settings file.
add_backgrounds() {
    local files=() file i
    for ((i = 0; i < $2; i++)); do
        files+=("$1/res/a$i.png")
    done
    draw flipped 64 64 40 16 1 "${files[@]}"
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
        echo build "res/a$i"{.pic,.map,.pal,.inc,.i65,_data.as}": convert res/a$i.png" \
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
    draw flipped 64 64 40 16 $((1000000 + EDITS)) "$1/res/a0.png"
    sleep 0.02
}

# against_ninja COUNT CLEAN_RUNS OTHER_RUNS [LEAST_TIMES_FOR_A_REBUILD LEAST_TIMES_CLEAN]
against_ninja() {
    local count=$1 commands=("${MAKE_ASSETS[@]}" -- ninja --quiet -j"$CORES") memory
    new_game ours
    add_backgrounds ours "$count"
    rm -rf peer && cp -R ours peer
    write_ninja_file "$count" >peer/build.ninja

    race "$2" remove_outputs "${commands[@]}"
    cmp {ours,peer}/res/a0.pic >&2
    row_faster "$count assets: clean build" "$OURS_MS" Ninja "$PEER_MS" ${5:+"$5"}
    CLEAN_MS[count]=$OURS_MS memory=$OURS_MB
    race "$3" true "${commands[@]}"
    row_faster "$count assets: nothing to do" "$OURS_MS" Ninja "$PEER_MS" ${4:+"$4"}
    IDLE_MS[count]=$OURS_MS memory=$(calculate "$OURS_MB > $memory ? $OURS_MB : $memory")
    race "$3" edit_one "${commands[@]}"
    row_faster "$count assets: one edit" "$OURS_MS" Ninja "$PEER_MS" ${4:+"$4"}
    MOST_MB=$(calculate "$OURS_MB > $memory ? $OURS_MB : $memory")
}

bench_ninja() {
    have ninja "Rebuilds" || return 0
    against_ninja 10 11 31
    against_ninja 200 5 31 1 2
    against_ninja 2000 3 11 1.7 2
    against_ninja 20000 1 5 '' 2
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

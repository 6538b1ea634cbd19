# The cutter on the sprite corpus, and the actors' calls in the emulator.

remove_animation() {
    rm -rf "$1"/out
    mkdir "$1"/out
}

# cut_corpus RUNS [OPTION]...: writes all.json, and sets FRAME_MS.
cut_corpus() {
    local file width height total=0 command
    while read -r file width height _; do
        command=(opensnes-sprite animation "$CORPUS/sprites/$file" --frame "$width,$height" --out out "${@:2}")
        race "$1" remove_animation "${command[@]}" </dev/null
        total=$(calculate "$total + $OURS_MS")
        (cd ours && "${command[@]}" --json)
    done < <(tail -n +2 "$CORPUS/sprites/figures.tsv") >all.json
    FRAME_MS=$(calculate "$total / $(jq -s '[.[].animations[].frames[]] | length' all.json)")
}

# row_at_most JOB OURS UNIT MOST
row_at_most() {
    table_line "$1" "$2 $3" "" "" "$4 $3 or less" "$(verdict "$2 <= $4")"
}

animation_cuts() {
    local optimum
    optimum=$(awk 'NR > 1 { sum += $3 } END { print sum }' "$CORPUS/sprites/frames.tsv")
    cut_corpus 3 --stream
    row_share "Streamed sprites, tiles + 2 x sprites" \
        "$(jq -s '[.[].animations[].frames[] | .tiles + 2 * .sprites] | add' all.json)" \
        "the proven optimum" "$optimum" "" 1.005
    row_under "The same, time for a frame" "$FRAME_MS" ms 5
    cut_corpus 1
    row_at_most "Resident sprites" "$(jq -s '[.[].animations[].tiles] | add' all.json)" tiles 3500
    row_at_most "The same" "$(jq -s '[.[].animations[].frames[].sprites] | add' all.json)" sprites 1500
    row_plain "The same, time for a frame" "$FRAME_MS"
}

lines_of() {
    local slot most=0
    for slot; do
        slot=$(scanlines work.ram "$slot")
        most=$((slot > most ? slot : most))
    done
    calculate "$most / 10"
}

animation_calls() {
    . "$ROOT/tests/support/rom.bash"
    . "$ROOT/tests/support/scene.bash"
    . "$ROOT/tests/support/actors.bash"
    new_game game
    cd game || return
    time_calls 1
    row_at_most "\`scene_draw\`, 10 sprites of two sizes" "$(lines_of 0)" scanlines 12
    row_at_most "The same, mirrored, as the clip moves on" "$(lines_of 1)" scanlines 12
    row_at_most "The same, at worst across the left and top edges" "$(lines_of {8..19})" scanlines 12
    table_line "\`scene_pose\`" "$(lines_of 2) scanlines" "" "" "" ""
    table_line "\`scene_ended\`" "$(lines_of 7) scanlines" "" "" "" ""
    table_line "\`scene_play\`" "$(lines_of 3) scanlines" "" "" "" ""
    table_line "\`scene_box\`" "$(lines_of 4) scanlines" "" "" "" ""
    table_line "\`scene_vblank\` with actors, nothing new" "$(lines_of 5) scanlines" "" "" "" ""
}

bench_animations() {
    if [ -d "$CORPUS/sprites" ]; then
        animation_cuts
    else
        table_line "Cutting sprites" "" "CORPUS has no sprites" "" "" skipped
    fi
    (animation_calls)
}

# Real characters: their cost beside the proven optimum.
load ../support/common
load ../support/actors

convert_all() {
    local file width height
    while read -r file width height _; do
        opensnes-sprite animation "$CORPUS/sprites/$file" --frame "$width,$height" --out . --json "$@"
    done < <(sprite_figures)
}

# expect_within_grids JSON: no frame has more slivers on a line than its best grid.
expect_within_grids() {
    [ "$(paste <(jq '.animations[].frames[].slivers' "$1") <(tail -n +2 "$CORPUS/sprites/frames.tsv" | cut -f 6) |
        awk '$1 <= $2 && $1 > 0' | wc -l)" -eq 151 ]
}

@test "streamed, they cost at most 0.5% over the optimum" {
    need_corpus
    convert_all --stream >all.json
    expect_within_grids all.json
    [ "$(jq -s '[.[].animations[].frames[] | .tiles + 2 * .sprites] | add' all.json)" -le 7766 ]
}

@test "resident, they take at most 3500 tiles and 1500 sprites" {
    need_corpus
    convert_all >all.json
    expect_within_grids all.json
    [ "$(jq -s '[.[].animations[].tiles] | add' all.json)" -le 3500 ]
    [ "$(jq -s '[.[].animations[].frames[].sprites] | add' all.json)" -le 1500 ]
}

@test "each of the corpus's Aseprite files converts, or says what to do" {
    need_corpus
    for file in "$CORPUS"/aseprite/{aseprite-tests,others}/*.aseprite; do
        run opensnes-sprite animation "$file" --quantize --out .
        case $file in
        *dotnet-read-test*) contains "$output" 'shows its Background layer' ;;
        *dotnet-slice-test*) contains "$output" 'has nothing to show' ;;
        *) [ "$status" -eq 0 ] ;;
        esac
    done
    # Aseprite's own test has these play 0 1 2, 5 4 3 and 6 7 8 7 6, at 100 ms a frame.
    opensnes-sprite animation "$CORPUS/aseprite/aseprite-tests/tags3x123reps.aseprite" --out . --json >tags.json
    [ "$(jq -c '[.animations[0].clips[].milliseconds]' tags.json)" = '[300,300,500]' ]
}

# Real characters: their cost beside the proven optimum, and each of their frames in the emulator.
load ../support/common
load ../support/rom
load ../support/scene
load ../support/actors

figures() {
    tail -n +2 "$CORPUS/sprites/figures.tsv" | cut -f 1-4
}

convert_all() {
    local file width height
    while read -r file width height _; do
        opensnes-sprite animation "$CORPUS/sprites/$file" --frame "$width,$height" --out . --json "$@"
    done < <(figures)
}

# expect_within_grids JSON: no frame has more slivers on a line than its best grid.
expect_within_grids() {
    [ "$(paste <(jq '.animations[].frames[].slivers' "$1") <(tail -n +2 "$CORPUS/sprites/frames.tsv" | cut -f 6) |
        awk '$1 <= $2 && $1 > 0' | wc -l)" -eq 151 ]
}

# show_figures [ENTRY LINE]... <FIGURES: every frame of each, by itself.
show_figures() {
    local file width height frames actor=0 frame
    rm -rf res
    scene
    while read -r file width height frames; do
        cp "$CORPUS/sprites/$file" res
        animation "$file" "frame = [$width, $height]"
        member sprite "$file" "$@"
        for ((frame = 0; frame < frames; frame++)); do
            printf '%s\n\n' "$actor 0 $frame $((100 + frame)) 130 $((frame % 2)) res/$file $width $height $((width / 2)) $height"
        done
        actor=$((actor + 1))
    done >screens.txt
    expect_screens <screens.txt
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

@test "the emulator shows each of their frames" {
    need_corpus
    local lines
    for lines in 1,7 8,11 12,15 16,17; do
        figures | sed -n "${lines}p" | show_figures 'stream = true'
    done
    figures | grep 'fox\|frog\|wizard\|opossum' | show_figures
    figures | grep caveman | show_figures
}

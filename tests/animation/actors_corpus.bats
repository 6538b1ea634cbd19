# Each frame of the real characters, in the emulator.
load ../support/common
load ../support/rom
load ../support/scene
load ../support/actors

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

@test "the emulator shows each of their frames" {
    need_corpus
    local lines
    for lines in 1,4 5,7 8,9 10 11,12 13,14 15 16 17; do
        sprite_figures | sed -n "${lines}p" | show_figures 'stream = true'
    done
    sprite_figures | grep 'fox\|frog\|wizard\|opossum' | show_figures
    sprite_figures | grep caveman | show_figures
}

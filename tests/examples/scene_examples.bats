# examples/scene and examples/mode7_perspective, on each toolchain.
load ../support/common
load ../support/rom

sky_holds_still_while_the_ground_moves() {
    copy_example mode7_perspective
    make -s
    emulate --hold up:31-40 --hold right:51-60 mode7_perspective.sfc \
        25 start.png 30 idle.png 50 ahead.png 70 aside.png
    opensnes-assets scene res/world.toml --preview
    same-pixels res/world.preview.png start.png
    same-pixels start.png idle.png
    for frame in start ahead aside; do same-pixels --at 0,0 res/sky.png "$frame.png"; done
    run -1 same-pixels --region 0,96,256,128 idle.png ahead.png
    run -1 same-pixels --region 0,96,256,128 ahead.png aside.png
}

balloon_moves_over_two_backgrounds() {
    copy_example scene
    run -1 grep -E '0x[0-9A-Fa-f]{3}|\$[0-9A-Fa-f]{3}|-at *=' main.c main.s res/*.toml
    make -s
    # The same frame twice, with and without steering: only the balloon can differ.
    emulate scene.sfc 60 still.png 160 later.png
    emulate --hold right:21-55 scene.sfc 60 steered.png
    run -1 same-pixels --region 56,48,48,64 still.png steered.png
    run -1 same-pixels --region 108,48,28,64 still.png steered.png
    same-pixels --region 0,124,256,100 still.png steered.png
    same-pixels --region 144,0,112,224 still.png steered.png
    run -1 same-pixels --region 0,200,256,24 still.png later.png  # the shore
    run -1 same-pixels --region 150,0,106,120 still.png later.png # the moon and the peaks
    [ "$(opensnes-image inspect still.png --json | sed 's/.*"distinct_colors": *\([0-9]*\).*/\1/')" -gt 64 ]
}

@test "mode7_perspective with ca65" {
    sky_holds_still_while_the_ground_moves
}

@test "mode7_perspective with OpenSNES" {
    use_opensnes
    sky_holds_still_while_the_ground_moves
}

@test "scene with ca65" {
    balloon_moves_over_two_backgrounds
}

@test "scene with OpenSNES" {
    use_opensnes
    balloon_moves_over_two_backgrounds
}

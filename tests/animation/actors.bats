# Actors in the emulator, with ca65. What the screen should show is pasted from the source pictures.
load ../support/common
load ../support/rom
load ../support/scene
load ../support/actors

@test "every frame equals its source: mirrored, across each edge, in a crowd" {
    case_every_frame
}

@test "the same with sprites of 16 and 32, on fast HiROM" {
    SIZES='[16, 32]' case_every_frame 'USE_HIROM := 1' 'USE_FASTROM := 1'
}

@test "the same in a scene that is packed" {
    PACKED=1 case_every_frame
}

@test "clips keep their direction, repeats and time at 60 Hz" {
    case_clips 60
}

@test "boxes follow the frame, the pivot and the flip" {
    case_boxes
}

@test "and at 50 Hz" {
    PAL=1 case_clips 50
}

@test "frames past a bank of tiles are streamed, in whole bands and part of one" {
    paint_with res/big.png $((72 * 14)) 72 'x % 72 + y < 9 ? clear : rgb(3 + int(rand() * 5) * 6, 8 + int(rand() * 3) * 8, 9)'
    animation big.png 'frame = [72, 72]' 'stream = true' 'count = 1'
    scene
    member sprite big.png
    for frame in 0 13 5 12 11 13; do
        printf '%s\n\n' "0 0 $frame 128 150 0 res/big.png 72 72 36 72"
    done | expect_screens
    [ "$(wc -c <res/s_big.pic)" -gt 32768 ]
}

@test "an empty frame shows nothing, and the same drawing moved is drawn where it is" {
    paint_with res/a.png 80 20 'x < 20 ? clear : (u = x % 20 - int(x / 20)) >= 0 && u < 12 && y < 11 ? rgb(9 + u, 9, 9) : clear'
    cp res/a.png res/b.png
    animation a.png 'frame = [20, 20]' 'scales = [100, 1]'
    animation b.png 'frame = [20, 20]' 'scales = [100, 1]' 'stream = true'
    scene
    member sprite a.png
    member sprite b.png
    for frame in 1 0 3 2 0; do
        printf '%s\n' "0 0 $frame 50 50 0 res/a.png 20 20 10 20" "1 0 $frame 90 50 1 res/a.png 20 20 10 20" ''
    done | expect_screens
}

@test "the nearest of the scales is drawn, about the origin" {
    # Blocks of 4x4 shrink exactly.
    local art='(u = int(x * STEP / 4)) + (v = int(y * STEP / 4)) < 3 ? clear : rgb(5 + u % 4 * 8, 5 + v % 3 * 9, 9)'
    for step in 1 2 4; do
        paint_with "tree$step.png" $((32 / step)) $((48 / step)) "${art//STEP/$step}"
    done
    animation tree1.png 'scales = [100, 50, 25]'
    cp tree1.png res
    scene
    member sprite tree1.png 'count = 6'
    actor=0
    for choice in 400:1 75:1 74:2 38:2 37:4 0:4; do
        step=${choice#*:} x=$((20 + 40 * actor))
        echo "scene_draw_scaled $((actor++)) $x 100 0 ${choice%:*}" >>list.txt
        echo "tree$step.png 0 0 $((32 / step)) $((48 / step)) $((x - 16 / step)) $((100 - 48 / step)) 0"
    done >screens.txt
    echo vblank | cat list.txt - | write_player
    emulate game.sfc 12 frames.rgb
    echo | cat screens.txt - | same-screens frames.rgb
}

@test "a base's streamed hero stays beside each level's enemies, a sheet and shared colours" {
    walker res/hero.png
    dot res/slime.png
    paint_with res/lamp.png 16 16 'x < y ? clear : rgb(31, 31, x % 3)'
    paint_with res/crate.png 9 9 'x == y ? clear : rgb(20, 10, 0)'
    animation hero.png 'frame = [40, 44]'
    animation slime.png 'frame = [7, 7]'
    animation crate.png
    sheet lamp
    write_settings res/common.toml assets scene
    printf '%s\n' '[[sprite]]' 'file = "hero.png"' 'stream = true' >>res/common.toml
    scene 'base = "common.toml"' 'compress = true'
    member sprite lamp.png 'at = [8, 8]'
    member sprite slime.png 'count = 2'
    member sprite crate.png 'share-palette = "slime"'
    printf '%s\n' 'scene_pose 0 3' 'scene_draw 0 100 100 1' 'scene_draw 1 150 100 0' 'scene_draw 3 200 100 0' vblank | write_player
    emulate game.sfc 15 frames.rgb
    printf '%s\n' 'res/lamp.png 0 0 16 16 8 8 0' 'res/hero.png 120 0 40 44 80 56 1' 'res/slime.png 0 0 7 7 147 93 0' \
        'res/crate.png 0 0 9 9 196 91 0' '' | same-screens frames.rgb
    [ "$(constant HERO_ACTOR) $(constant SLIME_ACTOR) $(constant ACTORS)" = '0 1 4' ]
    [ "$(constant SLIME_PALETTE)" = "$(constant CRATE_PALETTE)" ]
}

@test "an actor that OAM has no room for is left out whole" {
    paint_with res/bar.png 8 72 'x == 0 && y == 0 ? clear : y % 24 < 8 ? rgb(31, y % 7 * 4, 9) : clear'
    animation bar.png
    scene
    member sprite bar.png 'count = 44'
    for ((actor = 0; actor < 44; actor++)); do
        x=$((8 + actor % 22 * 11)) y=$((80 + (actor >= 22) * 100))
        echo "scene_draw $actor $x $y 0" >>list.txt
        [ $actor -ge 42 ] || echo "res/bar.png 0 0 8 72 $((x - 4)) $((y - 72)) 0"
    done >screens.txt
    echo vblank | cat list.txt - | write_player
    emulate game.sfc 15 frames.rgb
    echo | cat screens.txt - | same-screens frames.rgb
}

@test "the preview shows an actor where the game draws it" {
    write_hero
    printf '%s\n' 'at = [100, 90]' 'frame = 2' >>res/s.toml
    member sprite hero.aseprite 'name = "twin"' 'stream = true' 'at = [3, 230]'
    printf '%s\n' 'scene_pose 0 2' 'scene_draw 0 S_HERO_X S_HERO_Y 0' 'scene_draw 5 S_TWIN_X S_TWIN_Y 0' vblank | write_player
    emulate game.sfc 15 frame.png
    opensnes-assets scene res/s.toml --preview
    same-pixels res/s.preview.png frame.png
    same-pixels --region 80,0,40,44 --at 85,50 strip.png frame.png
}

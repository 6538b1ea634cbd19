# [animation] on the host: its settings, its variants, its report, and what it refuses.
load ../support/common
load ../support/rom
load ../support/scene
load ../support/actors

figure() {
    opensnes-sprite animation "${@:2}" --json | jq -c ".animations[0] | $1"
}

@test "the build line and the JSON give the cost" {
    paint_with res/a.png 60 20 'x % 30 < 16 && y < 16 ? rgb(x % 30 % 4, y % 3, 9) : x == 59 && y == 19 ? 255 : clear'
    animation a.png 'frame = [30, 20]'
    run -0 opensnes-sprite animation res/a.png
    contains "$output" "2 frames, 5 tiles, up to 2 sprites and "
    [ "$(figure '[.tiles, [.frames[] | .sprites, .tiles], .frames[0].slivers]' res/a.png)" = '[5,[1,4,2,5],2]' ]
    [ "$(figure '[.tiles, .vram_tiles]' res/a.png --stream)" = '[9,8]' ]
    scene
    member sprite a.png
    run -0 opensnes-assets scene res/s.toml
    contains "$output" "a: 2 frames, 5 tiles"
    [ "$(opensnes-assets scene res/s.toml --json | jq '.scenes[0].animations[0].tiles')" = 5 ]
}

@test "a picture's clips come from its settings" {
    walker res/w.png
    animation w.png 'frame = [40, 44]' 'duration = 50' \
        '[[clip]]' 'name = "run"' 'frames = [1, 2, 4]' 'direction = "pingpong"' \
        '[[clip]]' 'name = "1 hit"' 'frames = [5, 0]' 'durations = [10, 300]' 'repeat = 2' \
        '[[clip]]' 'name = "Run!"' 'frames = [3]' 'duration = 7'
    [ "$(figure '[.clips[] | .name, .milliseconds, .loops]' res/w.png)" = \
        '["RUN",200,true,"1_HIT",620,false,"RUN_",7,true]' ]
}

@test "an Aseprite file is a background, a sheet and a palette too" {
    paint_with flat.png 32 16 'x < 3 ? clear : rgb(x % 5 * 6, y % 3 * 9, 4)'
    mkdir res
    make-aseprite flat.png res/flat.ase 100
    scene
    member background flat.ase
    opensnes-assets scene res/s.toml --preview
    same-pixels --at 0,0 flat.png res/s.preview.png
    opensnes-sprite sheet res/flat.ase --palette res/flat.ase --layers 'Layer 1' --preview
    same-pixels flat.png res/flat.preview.png
}

@test "a solid Aseprite sprite, and one with indices above 15, keep their colours" {
    paint_with crate.png 16 16 'rgb(x % 5 * 6, y % 3 * 9, 4)'
    make-aseprite crate.png crate.ase 100
    opensnes-sprite animation crate.ase --preview
    same-pixels --at 0,0 crate.png crate.preview.png
    paint_with wide.png 32 16 'x < 16 ? rgb(x, y % 2, 30) : rgb(x % 5 * 6, y % 3 * 9, 4)'
    make-aseprite wide.png wide.ase 100,100
    run -1 opensnes-sprite animation wide.ase
    contains "$output" "has 47 colours" quantize
    run -0 opensnes-sprite animation wide.ase --quantize
    contains "$output" dB
}

@test "a variant may be a first frame, an Aseprite file or a palette" {
    walker strip.png
    walker red.png 18
    make-aseprite strip.png hero.ase 1,1,1,1,1,1
    make-aseprite red.png red.ase 1,1,1,1,1,1
    opensnes-sprite animation red.ase
    mv red.pal expected.pal
    for variant in red.png red.ase expected.pal; do
        opensnes-sprite animation hero.ase --variants "$variant"
        tail -c 32 hero.pal | cmp - expected.pal
    done
    grep -q 'HERO_VARIANT_EXPECTED 1' hero.inc
}

@test "a variant that is more than a change of colours is refused" {
    dot res/dot.png
    paint_with res/split.png 7 7 'rgb(x, y, 1)'
    paint_with res/holed.png 7 7 'x == 2 && y == 1 ? clear : 255'
    paint_with res/small.png 3 1 'rgb(x, 1, 1)'
    animation dot.png 'frame = [7, 7]'
    while IFS='|' read -r file words; do
        scene
        member sprite dot.png "variants = [\"$file\"]"
        refused "res/$file" "$words"
    done <<'END'
split.png|has different colours at 0,0 and 5,0
holed.png|is transparent at 2,1
small.png|has no frames of the size
END
}

@test "what the console cannot show is refused" {
    while IFS='|' read -r width height art options words; do
        paint_with a.png "$width" "$height" "$art"
        # shellcheck disable=SC2086  # a list of words
        run -1 opensnes-sprite animation a.png $options
        contains "$output" a.png "$words"
    done <<'END'
290|9|y ? 255 : clear||slivers of 8 pixels on one line, and the console has 34
500|500|x % 40 + y % 40 ? clear : 255|--stream|169 sprites, and the console has 128
200|200|y ? 255 : clear|--stream --sizes 16,32|tiles, and the console has 512
600|9|y ? 255 : clear||if it is a sheet, set `frame
1280|33|y ? 1 + int(rand() * 9) * 8 : clear|--frame 32,33|set `stream = true`
512|512|x % 8 + y % 8 ? clear : 8 + int(rand() * 9) * 8|--frame 32,32 --sizes 8,64 --stream|which is one bank
20|20|clear||has nothing to show
20|20|x + y ? clear : 255|--scales 5|raise the first of `scales`
20|20|y ? 255 : clear|--frame 16,16|off the grid of 16x16 frames
20|20|y ? 255 : clear|--sizes 16,8|the smaller first
20|20|y ? 255 : clear|--scales 50,100|the largest first
20|20|y ? 255 : clear|--layers ink|has no layers
END
}

@test "tags in another script are named by their place, and a second of one name gets _2" {
    dot res/dot.png
    make-aseprite res/dot.png res/a.aseprite 50,50 tag run 0,0,0,0 tag 攻撃 0,1,0,0 tag 防御 1,1,0,0 \
        tag RUN 1,1,0,0
    scene
    member sprite a.aseprite
    opensnes-assets scene res/s.toml
    [ "$(constant A_CLIP_RUN) $(constant A_CLIP_2) $(constant A_CLIP_3) $(constant A_CLIP_RUN_2)" = '0 1 2 3' ]
}

@test "the report's cut is narrow enough to be shown with all its outlines" {
    paint_with res/a.png 512 32 'y ? 255 : clear'
    animation a.png 'frame = [32, 32]'
    write_makefile
    make -s report
    width=$(sed -n 's/.*as it is cut[^"]*" width="\([0-9]*\)".*/\1/p' assets-report.html)
    [ "$width" -le 480 ]
}

@test "mistakes in clips and in a scene's entry are refused" {
    dot res/dot.png
    scene
    member sprite dot.png
    refused 'write dot.png.toml' '[animation]' 'frame = ['
    animation dot.png 'frame = [7, 7]' '[[clip]]' 'name = "a b"' 'frames = [0]' \
        '[[clip]]' 'name = "A-B"' 'frames = [1]'
    refused 'dot.png.toml: line 8' 'CLIP_A_B already'
    animation dot.png 'frame = [7, 7]' '[[clip]]' 'name = "a"' 'frames = [2]'
    refused 'dot.png.toml: line 6' 'there is no frame 2'
    animation dot.png 'frame = [7, 7]' '[[clip]]' 'name = "a"' 'frames = [0, 1]' 'durations = [5]'
    refused '1 durations for 2 frames'
    animation dot.png 'frame = [7, 7]' 'count = 100'
    member sprite dot.png 'name = "more"'
    refused 'this makes 200 actors'
    scene
    member sprite dot.png 'stream = true' 'count = 40'
    refused 'scene_vblank could take' 'dot '
    scene 'sprite-sizes = [16, 32]'
    member sprite dot.png 'sizes = [8, 16]'
    refused 'two sizes of sprite at a time' 'remove its '
    paint_with res/tile.png 16 16 'x ? 255 : clear'
    sheet tile
    scene
    member sprite tile.png 'count = 2'
    refused 'count is for an [animation]'
}

@test "an animation takes the sizes that the scene's sheets need" {
    write_hero
    paint_with res/boss.png 64 64 'x ? 255 : clear'
    member sprite boss.png
    for choice in '8 [8,16]' '32 [16,32]' '64 [16,64]'; do
        sheet boss "size = ${choice% *}"
        [ "$(opensnes-assets scene res/s.toml --json | jq -c '.scenes[0].animations[0].sizes')" = "${choice#* }" ]
    done
}

@test "saving an Aseprite file or a variant rebuilds the game, and the report plays each clip" {
    write_hero
    walker res/red.png 18
    echo 'variants = ["red.png"]' >>res/s.toml
    echo vblank | write_player
    [ ! -e res/red.inc ]
    cp game.sfc first.sfc
    walker res/red.png 17
    make -s
    run -1 cmp -s game.sfc first.sfc
    make-aseprite strip.png res/hero.aseprite 9,9,9,9,9,9 tag only 0,5,0,0
    make -s report
    grep -q 'S_HERO_CLIP_ONLY 0' res/s.inc
    contains "$(cat assets-report.html)" 'hero: CLIP_ONLY' 'hero, as it is cut' VBlank
}

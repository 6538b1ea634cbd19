#!/usr/bin/env bats
# Text in the emulator, pixel for pixel, and what a scene says when it cannot be shown.
# shellcheck disable=SC2016  # backquotes are a message's
load ../support/common
load ../support/rom
load ../support/scene
load ../support/level
load ../support/text

CHARS=" 0123456789!',.«»LOSacdefghilmnoprstuvàçèéêùœ"

world() {
    paint_formula res/world.png 256 224 'world(x, y)'
    : >written
}

# The HUD and its score are in a base, and the sentence in the scene that is built on it.
french_and_a_score() {
    world
    paint_formula res/hud.png 256 32 'hud(x, y)'
    tileset hud 'bpp = 2' 'priority = true'
    font font 8 8 3 "chars = \"$CHARS\""
    strings labels 'font = "font.png"' 'score = "Score"'
    strings story 'font = "font.png"' 'width = 20' 'gone = "Oups"' 'hello = """' \
        "Là où l'été, ça" "crève le cœur, même des « garçons » !" '"""'
    write_settings res/common.toml assets scene '[[background]]' 'file = "hud.png"' '[[text]]' \
        'file = "labels.toml"' 'on = "hud"'
    scene 'base = "common.toml"'
    member background world.png
    member text story.toml
    text_game "$@" <<'END'
scene_print 1 1 S_LABELS_STRING_SCORE
scene_print_number 7 1 40321 5
scene_print_number 7 1 1090 6
scene_print_number 20 1 65535 0
scene_print_number 20 2 0 0
scene_print_number 24 2 100 2
scene_print 10 3 S_STORY_STRING_GONE
scene_erase 10 3 4 1
scene_print 3 20 S_STORY_STRING_HELLO
scene_print_glyph 31 27 44
END
    emulate game.sfc 40 frame.png
    line 1 1 8 8 Score
    line 7 1 8 8 001090
    line 20 1 8 8 65535
    line 20 2 8 8 0
    line 24 2 8 8 99
    line 3 20 8 8 "Là où l'été, ça"
    line 3 21 8 8 "crève le cœur, même"
    line 3 22 8 8 "des « garçons » !"
    line 31 27 8 8 œ
    expect_screen frame.png 'hud(x, y)'
}

@test "ca65: a French sentence and a score on a HUD, on LoROM and fast HiROM" {
    french_and_a_score
    french_and_a_score 'USE_HIROM := 1' 'USE_FASTROM := 1'
    [ "$(grep -h 'LABELS_STRING_SCORE\|HUD_MAP_AT' res/common.i65 | cut -d= -f2)" = \
        "$(grep -h 'LABELS_STRING_SCORE\|HUD_MAP_AT' res/s.i65 | cut -d= -f2)" ]
}

@test "OpenSNES: a French sentence and a score on a HUD" {
    use_opensnes
    french_and_a_score
}

@test "PVSnesLib: a French sentence and a score on a HUD" {
    use_pvsneslib
    cp "$PVSNESLIB_HOME/devkitsnes/include/hdr.asm" .
    french_and_a_score
}

@test "fonts of each cell size share a layer of their own, and are cut off at its edges" {
    local shape
    world
    scene
    member background world.png
    for shape in 8x16 16x8 16x16; do
        font "f$shape" "${shape%x*}" "${shape#*x}" 3 "chars = \"$CHARS\"" "cell = \"$shape\""
        strings "t$shape" "font = \"f$shape.png\"" 'a = "ça va\nlà"'
        member text "t$shape.toml"
    done
    text_game <<'END'
scene_print 0 0 S_T8X16_STRING_A
scene_print 8 1 S_T16X8_STRING_A
scene_print 1 6 S_T16X16_STRING_A
scene_print 27 12 S_T16X16_STRING_A
scene_print 32 20 S_T8X16_STRING_A
scene_print 65535 20 S_T8X16_STRING_A
scene_print 5 31 S_T8X16_STRING_A
scene_print 5 20 3
scene_print_number 9 24 907 0
scene_erase 30 30 500 500
END
    emulate game.sfc 20 frame.png
    line 0 0 8 16 'ça va'
    line 0 2 8 16 là
    line 8 1 16 8 'ça va'
    line 8 2 16 8 là
    line 1 6 16 16 'ça va'
    line 1 8 16 16 là
    line 27 12 16 16 ça
    line 27 14 16 16 là
    line 9 24 8 16 907
    expect_screen frame.png -1
}

@test "over 256 glyphs, with a fill, a few rows a frame, in a mode with no 2 bpp layer" {
    world
    font big 8 8 20 'first-char = 0x4E00' 'fill = "#080810"' 'bpp = 4'
    strings t 'font = "big.png"' 'width = 2' 'a = "\u4E01\u4EF7\u4EF8\u4EFF\u4F00\u4F3F"'
    scene 'mode = 2'
    member background world.png
    member text t.toml 'rows-per-frame = 1'
    text_game <<<'scene_print 4 5 S_T_STRING_A'
    emulate game.sfc 20 frame.png 1-20 frames.vram
    written 4 5 8 8 1 247
    written 4 6 8 8 248 255
    written 4 7 8 8 256 319
    expect_screen frame.png -1 'rgb(1, 1, 2)'
    # The map as it was loaded, and with one, two and three rows.
    [ "$(for ((frame = 0; frame < 20; frame++)); do
        hex_at frames.vram "$frame * 65536 + 2 * $(constant T_MAP_AT) + 5 * 64" 192
        echo
    done | uniq | tail -n 4 | awk '{ print (substr($0, 17, 4) != substr($0, 1, 4)) + \
        (substr($0, 145, 4) != substr($0, 1, 4)) + (substr($0, 273, 4) != substr($0, 1, 4)) }' |
        xargs)" = '0 1 2 3' ]
}

@test "a font needs no settings, and the world keeps the backdrop that it counts on" {
    paint_with res/world.png 256 224 'rgb((x + 4 * y) % 16 + 1, 3, 3)'
    font font 8 8 6
    scene
    member background world.png
    member text font.png
    text_game <<<'scene_print_number 0 30 1 1'
    emulate game.sfc 20 frame.png
    shows frame world
}

@test "text stays put over a scrolled level, in a packed scene on a base" {
    : >written
    tile_layer main 80 40 1 | write_map 80 40 8
    paint_formula res/tiles.png 96 8 'world(x, y)'
    font font 8 8 3 "chars = \"$CHARS\""
    strings t 'font = "font.png"' 'a = "Là"'
    write_settings res/common.toml assets scene 'compress = true' '[[text]]' 'file = "t.toml"'
    scene 'base = "common.toml"'
    member level map.tmx
    text_game <<'END'
scene_jump 64 32
scene_print 2 3 S_T_STRING_A
scene_print_number 9 9 42 3
END
    emulate game.sfc 30 frame.png
    line 2 3 8 8 Là
    line 9 9 8 8 042
    expect_screen frame.png -1
}

@test "scene_vblank takes no longer than the build allows for, and nothing for an unchanged score" {
    font font 8 8 6
    strings t 'font = "font.png"' "a = \"$(printf 'x\\n%.0s' {1..32})\"" 'height = 32'
    scene
    member text t.toml
    write_makefile "CA65FLAGS := -I $ROOT/tests/support"
    write_main s <<'END'
.include "stopwatch.i65"
.macro timed slot, call
:       lda HVBJOY
        bmi :-
:       lda HVBJOY
        bpl :-
        stopwatch_start slot
        call
        stopwatch_stop slot
.endmacro
        s_load
        timed 0, scene_vblank
        scene_print #0, #0, #S_T_STRING_A
        timed 1, scene_vblank
        timed 2, {scene_print_number #3, #3, #12345, #5}
        timed 3, scene_vblank
        scene_print_number #3, #3, #12345, #5
        timed 4, scene_vblank
END
    make -s >make.log
    emulate game.sfc 20 game.ram
    local slot took=() allowed
    for slot in 0 1 2 3 4; do took+=("$(scanlines game.ram $slot)"); done
    allowed=$(opensnes-assets scene res/s.toml --json | sed -n 's/.*"vblank_clocks": *\([0-9]*\).*/\1/p')
    [ "$(constant TEXT_ROWS_PER_FRAME)" -eq 32 ]
    [ $((took[1] * 1364)) -le $((allowed * 10)) ]
    [ $((took[3] * 1364)) -le $((10 * (1840 + 1160))) ]
    [ $((took[4] - took[0])) -le 1 ]
}

@test "text that has no layer is refused, with the way out" {
    picture hud 256 32 8 8 4 1 3
    tileset hud 'bpp = 2'
    font font 8 8 6
    scene
    member background hud.png
    member text font.png
    refused 'line 5' 'no layer of 2 bpp left' 'on = "hud"'
    echo 'on = "hut"' >>res/s.toml
    refused 'line 7' 'no [[background]] is called "hut"'
    sed -i s/hut/hud/ res/s.toml
    font font 8 8 6 'bpp = 4'
    refused 'is 4 bpp' 'same `bpp`'
    font font 16 16 16 'first-char = 32' 'cell = 16'
    refused 'tiles, and a map can name 1024'
    picture hud 1024 32 8 8 4 1 3
    refused 'larger than a layer'
    scene 'mode = 7'
    member text font.png
    refused 'Mode 7 has none' '[horizon]'
}

@test "PVSnesLib: a game that fills the RAM below the library's keeps ours out of the library's" {
    use_pvsneslib
    cp "$PVSNESLIB_HOME/devkitsnes/include/hdr.asm" .
    echo 'unsigned char filler[23000]; void keep(void) { filler[22999] = 1; }' >filler.c
    world
    font font 8 8 3 "chars = \"$CHARS\""
    scene
    member background world.png
    member text font.png
    text_game <<'END'
keep 0
scene_print_number 0 27 1234 4
END
    # The library's variables are from $7E8000 on, so no run of the game's may reach that far.
    local start
    start=$(awk '$2 == "filler" { print substr($1, length($1) - 3) }' game.sym)
    ((0x$start + 23000 <= 0x8000))
    start=$(awk '$2 == "osa_text_cells" { print substr($1, length($1) - 3) }' game.sym)
    ((0x$start >= 0x8000))
    emulate game.sfc 40 frame.png
    line 0 27 8 8 1234
    expect_screen frame.png -1
}

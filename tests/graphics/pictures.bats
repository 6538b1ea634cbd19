#!/usr/bin/env bats
# Backgrounds and sprite sheets, through the commands and Make. The byte layouts and the colour
# rules have unit tests.
# shellcheck disable=SC2030,SC2031  # a helper shares $output with the test that calls it
load ../support/common

# shows SOURCE STEM DECODE_OPTION...
shows() {
    decode "${@:3}" "$2" decoded.png
    same-pixels "$1" decoded.png
}

@test "a picture without settings is a 4 bpp background with just its banks" {
    write_makefile
    draw-cells 256 224 8 8 40 3 15 res/town.png
    run -0 make assets
    contains "$output" "res/town.png" "40 tiles, 3 palettes, regrouped"
    [ "$(wc -c <res/town.pal)" -eq 96 ]
    shows res/town.png res/town --transparent
}

@test "a pixel edit leaves a background's header as it was" {
    draw-cells 256 256 8 8 40 3 15 town.png
    opensnes-tileset convert town.png --colors auto
    cat town.inc town.i65 >before
    draw-cells 256 256 8 8 9 1 15 town.png opaque
    run -0 opensnes-tileset convert town.png --colors auto --palettes 1
    contains "$output" "as the backdrop"
    cat town.inc town.i65 | cmp - before
    contains "$(cat town.inc)" "DECLARE_BG_ASSET(town, BG_16COLORS, SC_32x32);"
}

@test "a wide Mode 5 map is described to bgLoad only when it is in screens" {
    draw-cells 1024 256 16 8 9 1 15 wide.png
    opensnes-tileset convert wide.png --mode 5
    lacks "$(cat wide.inc)" DECLARE_BG_ASSET
    opensnes-tileset convert wide.png --mode 5 --pages
    contains "$(cat wide.inc)" "DECLARE_BG_ASSET(wide, BG_16COLORS, SC_64x32);"
}

# expect_advice PART...: res/art.png is refused with those parts, and each piece of advice works.
expect_advice() {
    run -2 make assets
    contains "$output" ASSET_IGNORE res/art.png.toml "$@"
    [ ! -e res/art.pic ]
    [ -s .opensnes-assets/marked/art.png ]
    awk '/^    tool = / { n++ } /^    / { print > ("advice" n ".txt") }' <<<"$output"
    local advice
    for advice in advice*.txt; do
        cp "$advice" res/art.png.toml
        make assets
    done
}

@test "too many colours: the message gives settings that work" {
    write_makefile
    draw-cells 256 224 8 8 30 4 40 res/art.png opaque
    expect_advice "the tile at 0,0 has" "an 8 bpp background, without loss" "quantize = true" \
        "a Mode 7 ground, without loss" "[hicolor]" "[sheet]" 'transparent = "#'
}

@test "too many tiles: the message gives settings that work" {
    write_makefile
    draw-cells 512 256 8 8 4000 1 15 res/art.png
    expect_advice "a map can name 1024" "max-tiles = 1024" "max-tiles = 256" \
        "a sprite sheet, without loss" "scale it to 256x224"
    lacks "$output" "[hicolor]"
    lacks "$output" "an 8 bpp background"
}

@test "a size off the grid is refused with the size that would do" {
    draw-cells 250 222 2 2 4 1 3 art.png
    run -1 opensnes-tileset convert art.png
    contains "$output" "art.png: is 250x222 pixels" "256x224" ASSET_IGNORE
    lacks "$output" "tool ="
    lacks "$output" "one screen"
    draw-cells 642 482 2 2 4 1 3 art.png
    run -1 opensnes-tileset convert art.png
    contains "$output" "one screen, scale it to 256x224"
}

@test "a clash of keys names its line" {
    draw-cells 16 16 8 8 4 1 3 art.png
    printf '%s\n' 'tool = "opensnes-tileset"' '[convert]' 'mode = 7' 'flip = true' >art.png.toml
    run -1 opensnes-tileset convert art.png
    contains "$output" "art.png.toml: line 4: Mode 7 cannot mirror a tile"
}

@test "inspect tells what fits and what does not, and writes nothing" {
    draw-cells 64 32 16 16 3 2 15 art.png
    run -0 opensnes-tileset inspect art.png --json
    contains "$output" '"width":64' '"colors":30' '"transparent":true' '"fits":true' '"palettes":2'
    run -0 opensnes-tileset inspect art.png --bpp 2
    contains "$output" "cannot be converted" "a 2 bpp palette holds 3"
    run -0 opensnes-sprite inspect art.png --metasprite 32x32
    contains "$output" "art.png: 64x32 px, 30 colours, at most 15 in a block" "2 palettes"
    run -0 opensnes-sprite inspect art.png --metasprite 32x32 --json
    contains "$output" '"metasprites":2' '"vram_bytes":1024'
    [ "$(ls -A)" = art.png ]
}

@test "the sprite tables give the same bytes in C and in ca65" {
    draw-cells 96 32 16 16 3 3 15 hero.png
    opensnes-sprite sheet hero.png --metasprite 32x32 --flip --compact --priority 2
    shows hero.png hero --size 96x32 --sheet 16 --metasprite 32x32 --transparent
    cat >tables.c <<'END'
#include <stdio.h>
typedef struct { short dx, dy, tile, attributes; } t_metasprite;
#define METASPR_ITEM(dx, dy, tile, attributes) {dx, dy, tile, attributes}
#define METASPR_TERM {-128}
#define OBJ_PAL(bank) ((bank) << 1)
#define OBJ_PRIO(priority) ((priority) << 4)
#define OBJ_FLIPX 0x40
#define OBJ_FLIPY 0x80
#include "hero_blocks.inc"
#include "hero_meta.inc"
int main(void)
{
    fwrite(hero_blocks, 2, hero_BLOCKS, stdout);
    for (int i = 0; i < 3; i++)
        fwrite(hero_metasprites[i], sizeof(t_metasprite), 5, stdout);
    fwrite((short[]){24, 64, 104}, 2, 3, stdout);
}
END
    cc -Wall -Werror -o tables tables.c
    printf '%s\n' '.include "hero.i65"' hero_block_table hero_metasprite_tables >tables.s
    ca65 tables.s
    ld65 -t none -S 0 -o tables.bin tables.o
    ./tables | cmp - tables.bin
}

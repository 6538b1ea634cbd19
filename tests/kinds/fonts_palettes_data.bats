#!/usr/bin/env bats
# [font], [plan] and [binary] from the command line. unit/font.c has the glyphs' pixels.
load ../support/common

# words FILE WORD...: a .pal
words() {
    local file=$1 word
    shift
    for word; do
        printf '%b' "\\0$(printf %o $((word % 256)))\\0$(printf %o $((word / 256)))"
    done >"$file"
}

words_of() {
    od -An -v -tu1 "$1" |
        awk '{ for (i = 1; i < NF; i += 2) printf "%s%d", n++ ? " " : "", $i + 256 * $(i + 1) }'
}

# plan LINE...
plan() {
    printf '%s\n' 'tool = "opensnes-palette"' '[plan]' "$@" >palettes.toml
}

draw_font() {
    awk -v n=$(($1 * $2)) 'BEGIN { while (n--) print n % 3 ? 0 : 16777215 }' | paint "$1" "$2" font.png
}

@test "a font has the SDK's constants and its ramp of greys" {
    draw_font 128 48
    run -0 opensnes-text font font.png --json
    contains "${output// /}" '"fonts":[' '"glyphs":96' '"first_char":32' '"colors_used":2' \
        '"vram_bytes":1536'
    contains "$(cat font.inc)" 'font_tiles[], font_tiles_end[]' 'font_pal[]' 'FONT_GLYPHS 96' \
        'FONT_FIRST_CHAR 32' 'FONT_BPP 2' 'FONT_BYTES_PER_GLYPH 16' 'FONT_TILES_SIZE 1536'
    [ "$(words_of font.pal)" = '0 10570 22197 32767' ]
    opensnes-text font font.png --bpp 4
    [ "$(wc -c <font.pic)" -eq 3072 ]
    [ "$(words_of font.pal | cut -d ' ' -f 2,9,16,17)" = '2114 17969 32767' ]
}

@test "a picture that is not 96 cells needs keys to be a font, and inspect says so" {
    for size in '128 56' '12 512'; do
        # shellcheck disable=SC2086  # two words
        draw_font $size
        run -1 opensnes-text font font.png
        contains "$output" "font.png: is ${size/ /x}" '8x8'
        run -0 opensnes-text inspect font.png
        contains "$output" 'not a font' '8x8'
    done
    draw_font 768 8
    run -0 opensnes-text inspect font.png
    contains "$output" 'font.png: 768x8 px, a font of 96 glyphs in 2 colours'
    [ "$(ls)" = font.png ]
}

@test "a plan gives slots in order, and one slot to equal palettes of a list" {
    words sky.pal 0 1 2 3
    words hills.pal 0 9 8 7 6
    cp sky.pal night-sky.pal
    cp sky.pal 2up.pal
    plan 'bg = ["sky.pal", "hills.pal", "night-sky.pal"]' 'sprite = ["2up.pal"]'
    run -0 opensnes-palette plan palettes.toml --json
    contains "${output// /}" '"palettes":4' '"distinct":3' '"bg_slots_used":2' \
        '"sprite_slots_used":1' '"hints":[]'
    contains "$(cat palettes.inc)" 'PAL_SKY_CGRAM 0' 'PAL_SKY_COLORS 4' 'PAL_HILLS_CGRAM 16' \
        'PAL_HILLS_SLOT 1' 'PAL_HILLS_COLORS 5' 'PAL_NIGHT_SKY_SLOT 0' 'PAL__2UP_CGRAM 128' \
        'PAL__2UP_SLOT 0'
    lacks "$(cat palettes.inc)" '#include'
    [ ! -e palettes.pal ]
    [ ! -e palettes_data.as ]

    opensnes-palette plan palettes.toml --cgram
    contains "$(cat palettes.inc)" 'palettes_cgram[]' 'PALETTES_CGRAM_SIZE 512'
    [ "$(words_of palettes.pal | awk '{ for (i = 1; i <= NF; i++) if ($i) printf "%d:%d ", i - 1, $i; print NF }')" = \
        '1:1 2:2 3:3 17:9 18:8 19:7 20:6 129:1 130:2 131:3 256' ]
}

@test "a plan points out palettes that are nearly one" {
    words a.pal 0 1 2 3
    words b.pal 0 1 5 6
    plan 'sprite = ["a.pal", "b.pal"]'
    run -0 opensnes-palette plan palettes.toml
    contains "$output" '2 of 8 sprite slots' 'a.pal and b.pal differ in only 2 colours'
    run -0 opensnes-palette plan palettes.toml --hints 1
    lacks "$output" differ
}

@test "a plan that cannot be met is refused, and nothing is written" {
    for n in {1..129}; do words "p$n.pal" 0 "$n"; done
    plan "bg = [$(printf '"p%d.pal", ' {1..10})]"
    run -1 opensnes-palette plan palettes.toml
    contains "$output" 'line 3' 'no slot is left for p9.pal' '10 different' 'differ in only 1 colour)'
    plan "bg = [$(printf '"p%d.pal", ' {1..129})]"
    run -1 opensnes-palette plan palettes.toml
    contains "$output" '129 palettes' 128
    plan
    run -1 opensnes-palette plan palettes.toml
    contains "$output" 'no palettes'
    plan 'bg = ["p1.pal"]' 'sprite = ["other/P1.pal"]'
    run -1 opensnes-palette plan palettes.toml
    contains "$output" 'line 4' 'p1.pal and other/P1.pal' PAL_P1_SLOT
    plan 'bg = ["big.pal"]'
    run -1 opensnes-palette plan palettes.toml
    contains "$output" big.pal
    words big.pal {1..17}
    run -1 opensnes-palette plan palettes.toml
    contains "$output" 'big.pal: has 17 colours' 'colors = 16'
    [ ! -e palettes.inc ]
}

@test "opensnes-palette inspects a palette, a picture and a plan" {
    words big.pal 31 992 31 {1000..1299}
    run -0 opensnes-palette inspect big.pal
    [ "$output" = 'big.pal: 303 colours, 302 distinct colours, more than a slot' ]
    contains "$(opensnes-palette inspect big.pal --json)" '#ff0000 #00ff00 #ff0000'
    draw_font 8 8
    run -0 opensnes-palette inspect font.png
    contains "$output" '2 distinct colours'
    words a.pal 0 1
    plan 'sprite = ["a.pal"]'
    run -0 opensnes-palette inspect palettes.toml
    contains "$output" 'and 1 sprite slot'
    contains "$(opensnes-palette inspect palettes.toml --json)" '"path":"a.pal"' '"cgram":128'
    [ ! -e palettes.inc ]
    plan 'sprites = ["a.pal"]'
    run -1 opensnes-palette inspect palettes.toml
    contains "$output" 'line 3' sprites
    printf x >odd.pal
    run -1 opensnes-palette inspect odd.pal
}

@test "a binary file is linked as it is, in parts if it is large" {
    seq 9000 >level.bin
    opensnes-assets binary level.bin
    cmp level.bin level.dat
    contains "$(cat level.inc)" 'level_data[], level_data_end[]' 'level_data_1[]' 'LEVEL_SIZE 43893'
    contains "$(cat level_data.as)" '"level.dat" skip 32768 read 11125'
    : >empty.bin
    opensnes-assets binary empty.bin
    contains "$(cat empty.inc)" 'EMPTY_SIZE 0'
}

@test "a binary file is compressed on request" {
    printf abcabcabcabc >text.txt
    opensnes-assets binary text.txt --lz
    [ "$(od -An -tx1 text.lz | tr -d ' ')" = 100c00001061626360020000 ]
    contains "$(cat text.inc)" 'TEXT_SIZE 12'
    seq 20000 >long.txt
    run -1 opensnes-assets binary long.txt --lz
    contains "$output" long.txt 65535
}

@test "a file that no cartridge holds is refused" {
    head -c 4194305 /dev/zero >huge.bin
    run -1 opensnes-assets binary huge.bin
    contains "$output" huge.bin
    [ ! -e huge.dat ]
}

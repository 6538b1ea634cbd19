#!/usr/bin/env bats
# Every background mode and a metasprite, in the emulator, pixel for pixel against the source.
# The pictures have transparent pixels, mirrored cells and as many palettes as the mode allows.
# shellcheck disable=SC2016  # a $ in quotes is for ca65
load ../support/common
load ../support/rom

# build_background BGMODE LAYER MAP_SIZE SETTING...: a ROM that shows res/art.png on that layer.
build_background() {
    local mode=$1 layer=$2 map_size=$3
    write_makefile "CA65FLAGS := -D MODE=$mode -D LAYER=$layer -D MAP_SIZE=$map_size" \
        'LEFT := 0' 'TOP := 0' 'CA65FLAGS += -D LEFT=$(LEFT) -D TOP=$(TOP)'
    write_settings res/art.png.toml tileset convert "${@:4}"
    write_main art <<'END'
        SCROLL = BG1HOFS + 2 * (LAYER - 1)
.if MODE = 7
        dma_to_mode7 art_map, art_map_end - art_map, art_tiles, art_tiles_end - art_tiles
.else
        art_tiles_load 0
        art_map_load $7000
.endif
        ; Mode 0 gives each layer 32 colours of its own.
        dma_to_cgram (MODE = 0) * 32 * (LAYER - 1), art_pal, art_pal_end - art_pal
        lda #MODE
        sta BGMODE
        lda #$68                ; zeros, since Modes 2, 4 and 6 take BG3's map for scroll offsets
        sta BG3SC
        lda #$70 | MAP_SIZE
        sta BG1SC + LAYER - 1
        lda #1 << (LAYER - 1)
        sta TM
        sta TS                  ; Modes 5 and 6 draw every other column from it
        lda #<LEFT
        sta SCROLL
        lda #>LEFT
        sta SCROLL
        lda #<(TOP - 1)
        sta SCROLL + 1
        lda #>(TOP - 1)
        sta SCROLL + 1
        lda #15
        sta INIDISP
END
    make
}

# expect_mode BGMODE LAYER BPP BANKS COLORS
expect_mode() {
    mkdir -p res
    draw-cells 256 224 8 8 200 "$4" "$5" res/art.png
    build_background "$1" "$2" 0 "bpp = $3" 'flip = true' 'colors = "auto"'
    emulate game.sfc 10 frame.png
    same-pixels frame.png res/art.png
}

@test "Mode 0: 2 bpp, on the first layer and the last" {
    expect_mode 0 1 2 8 3
    expect_mode 0 4 2 8 3
}

@test "Mode 1: 4 bpp and 2 bpp" {
    expect_mode 1 1 4 8 15
    expect_mode 1 3 2 8 3
}

@test "Mode 2: 4 bpp" {
    expect_mode 2 2 4 8 15
}

@test "Mode 3: 8 bpp and 4 bpp" {
    expect_mode 3 1 8 1 255
    expect_mode 3 2 4 8 15
}

@test "Mode 4: 8 bpp and 2 bpp" {
    expect_mode 4 1 8 1 255
    expect_mode 4 2 2 8 3
}

# expect_wide_mode BGMODE LAYER BPP COLORS CELL_HEIGHT
expect_wide_mode() {
    mkdir -p res
    draw-cells 512 224 16 "$5" 100 8 "$4" res/art.png
    build_background $(($1 | ($5 == 16) << (3 + $2))) "$2" 0 \
        "mode = $1" "bpp = $3" "size = $5" 'flip = true'
    emulate --wide game.sfc 10 frame.png
    same-pixels frame.png res/art.png
}

@test "Mode 5: 512 pixels across, with banks and flips, at 4 bpp and 2 bpp" {
    expect_wide_mode 5 1 4 15 8
    expect_wide_mode 5 2 2 3 8
}

@test "Mode 6: 512 pixels across, with banks and flips" {
    expect_wide_mode 6 1 4 15 8
}

@test "Mode 5 with 16x16 tiles" {
    expect_wide_mode 5 1 4 15 16
}

# expect_views X,Y...: the screen, scrolled to each of those places.
expect_views() {
    for place; do
        make "LEFT=${place%,*}" "TOP=${place#*,}"
        emulate game.sfc 10 frame.png
        same-pixels --at "$place" frame.png res/art.png
    done
}

@test "Mode 7" {
    mkdir res
    draw-cells 1024 1024 8 8 64 1 255 res/art.png
    build_background 7 1 0 'mode = 7' 'bpp = 8'
    expect_views 0,0 384,400 768,800
}

@test "16x16 tiles" {
    mkdir res
    draw-cells 512 512 16 16 150 8 15 res/art.png
    build_background $((0x11)) 1 0 'size = 16' 'flip = true'
    expect_views 0,0 256,288
}

@test "a map of 64x64 cells, where its four screens meet too" {
    mkdir res
    draw-cells 512 512 8 8 800 8 15 res/art.png
    build_background 1 1 3 'flip = true'
    expect_views 0,0 128,144 256,288
}

# expect_metasprite SIZE OBSEL LARGE SETTING...: frame 3 of a sheet of four, each 3 blocks by 2.
expect_metasprite() {
    local width=$((3 * $1)) height=$((2 * $1))
    write_makefile "CA65FLAGS := -D SIZES=$2 -D LARGE=$3"
    draw-cells $((2 * width)) $((2 * height)) "$1" "$1" 4 4 15 res/hero.png
    write_settings res/hero.png.toml sprite sheet "size = $1" "metasprite = [$width, $height]" \
        'colors = "auto"' "${@:4}"
    write_main hero <<'END'
.rodata
        hero_metasprite_tables
.code
        hero_tiles_load 0
        dma_to_cgram 128, hero_pal, hero_pal_end - hero_pal
        ldx hero_metasprites + 2 * 3
item:   ldy a:0,x
        bmi placed
        tya
        clc
        adc #100
        sta OAMDATA
        lda a:2,x
        adc #50
        sta OAMDATA
        lda a:4,x
        sta OAMDATA
        lda a:5,x               ; the tile's ninth bit
        ora a:6,x
        sta OAMDATA
.repeat 8
        inx
.endrepeat
        bra item
placed: ldx #256                ; the table of sizes, two bits to a sprite
        stx OAMADDL
        lda #LARGE * %10101010
        sta OAMDATA
        lda #LARGE * %1010
        sta OAMDATA
        lda #SIZES << 5
        sta OBSEL
        lda #$10
        sta TM
        lda #15
        sta INIDISP
END
    make
    emulate game.sfc 10 frame.png
    same-pixels --region "100,50,$width,$height" --at "$width,$height" frame.png res/hero.png
}

@test "a metasprite, with banks and mirrored blocks, at three sizes" {
    expect_metasprite 8 0 0
    expect_metasprite 16 0 1 'flip = true'
    expect_metasprite 16 0 1 'flip = true' 'compact = true'
    expect_metasprite 32 1 1 'flip = true' 'compact = true'
}

@test "tiles above 32 KB are said to be in parts, and their macro loads them all" {
    mkdir res
    draw-cells 256 224 8 8 800 2 90 res/art.png
    run -0 build_background 3 1 0 'bpp = 8'
    contains "$output" 'tiles in 2 parts'
    emulate game.sfc 10 frame.png
    same-pixels frame.png res/art.png
}

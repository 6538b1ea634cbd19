#!/usr/bin/env bats
# [perspective] and [horizon]: their bytes, their limits, and what the console makes of them.
# shellcheck disable=SC2016  # a $ in quotes is for ca65
load ../support/common
load ../support/rom

@test "the default perspective tables equal those of krom's Perspective demo" {
    mkdir res
    run -0 opensnes-image perspective res/perspective.toml --json
    contains "${output// /}" '"angles":48' '"lines":224' '"zoom":80' '"stride":673' \
        '"rom_bytes":96912' '"kind":"nsin"'
    sha256sum -c <<'END'
06f63875eae566f6ddd7162235b408dc61ce56ffc45ad3b2105f7027a9e23527  res/perspective_cos.hdma
526b835845be18f2266868f00f566d6c10f8d66e99217c8b7507a472f233c5b8  res/perspective_sin.hdma
f33b468a7ea3ccb75e436720212c6715b738a75ea5fc98f6d4a965bab76283bd  res/perspective_nsin.hdma
END
    contains "$(tr -s ' ' <res/perspective.inc)" 'PERSPECTIVE_ANGLES 48' 'PERSPECTIVE_LINES 224' \
        'PERSPECTIVE_STRIDE 673' 'PERSPECTIVE_ZOOM 80'
}

@test "zoom goes up to 127, and no further" {
    opensnes-image perspective p.toml --zoom 127 --angles 2 --lines 1
    [ "$(hex_at p_cos.hdma 0 9)" = 01007f0001008100 ]
    run -1 opensnes-image perspective p.toml --zoom 128
    contains "$output" "first line would not fit a signed 16-bit term"
}

@test "ca65: every angle's table is whole in one bank, and reachable" {
    write_makefile
    write_settings res/turn.toml image perspective 'angles = 180'
    write_main turn <<'END'
        ldx #$2000
        stx WMADDL
        ldx #<WMDATA << 8
        stx DMAP0
        ldy #0
next:   ldx tables,y
        stx A1T0L
        lda tables + 2,y
        sta A1B0
        ldx #TURN_STRIDE
        stx DAS0L
        lda #1
        sta MDMAEN
        iny
        iny
        iny
        cpy #3 * TURN_ANGLES
        bne next
.rodata
tables: turn_sin_addresses
.code
END
    make
    emulate game.sfc 12 game.ram
    expect_in_ram game.ram 0x2000 res/turn_sin.hdma
}

check_angles_in_c() {
    write_settings res/turn.toml image perspective 'angles = 100'
    cat >main.c <<'END'
#include <snes.h>
#include "res/turn.inc"
#define WRAM_PORT(n) (*(volatile u8 *)(0x2180 + n))
int main(void)
{
    u16 angle;
    WRAM_PORT(1) = 0;
    WRAM_PORT(2) = 0x80; /* PVSnesLib keeps its variables at the start of the bank */
    WRAM_PORT(3) = 1;
    for (angle = 0; angle < TURN_ANGLES; angle++) {
        const u8 *table = turn_sin_table(angle);
        WRAM_PORT(0) = table[1];
        WRAM_PORT(0) = table[2];
        WRAM_PORT(0) = table[TURN_STRIDE - 3];
    }
    for (;;)
        ;
}
END
    make
    emulate game.sfc 60 game.ram
    expected=$(od -An -v -tx1 -w673 res/turn_sin.hdma | awk '{ printf "%s", $2 $3 $671 }')
    [ "$(hex_at game.ram 0x18000 300)" = "$expected" ]
}

@test "OpenSNES: every angle's table is reachable" {
    use_opensnes
    write_makefile 'LIB_MODULES := console'
    check_angles_in_c
}

@test "PVSnesLib: every angle's table is reachable" {
    use_pvsneslib
    write_makefile
    cp "$PVSNESLIB_HOME/devkitsnes/include/hdr.asm" .
    check_angles_in_c
}

@test "a horizon shows the sky down to its split line, and the ground below" {
    write_makefile
    draw-cells 256 256 8 8 30 1 15 res/sky.png
    write_settings res/sky.png.toml tileset convert 'bpp = 4'
    write_settings res/ground.png.toml tileset convert 'mode = 7' 'bpp = 8' 'palette = "sky.pal"'
    draw-cells 1024 256 8 8 40 1 15 res/ground.png
    # At a scale of 1 all the way, the ground can be compared with its picture.
    write_settings res/split.toml image horizon 'split = 150' 'sky-mode = 1' 'sky-layers = [2]' \
        'far-x = 1' 'near-x = 1' 'far-y = 1.0' 'near-y = 1.0'
    write_main sky ground split <<'END'
        dma_to_mode7 ground_map, ground_map_end - ground_map, ground_tiles, ground_tiles_end - ground_tiles
        dma_to_vram $4000, sky_tiles, sky_tiles_end - sky_tiles
        dma_to_vram $7C00, sky_map, sky_map_end - sky_map
        dma_to_cgram 0, sky_pal, 32
        lda #$40
        sta BG12NBA
        lda #$7C
        sta BG2SC
        lda #$FF
        sta BG1VOFS
        sta BG1VOFS
        sta BG2VOFS
        sta BG2VOFS
        stz M7A
        stz M7A
        stz M7D
        stz M7D
        hdma_point 1, 0, BGMODE, split_bgmode
        hdma_point 2, 0, TM, split_tm
        hdma_point 3, 2, M7A, split_m7a
        hdma_point 4, 2, M7D, split_m7d
        lda #$80
        sta NMITIMEN
        wai
        lda #%11110
        sta HDMAEN
        lda #15
        sta INIDISP
END
    make
    emulate game.sfc 12 frame.png
    same-pixels --region 0,0,256,150 frame.png res/sky.png
    same-pixels --region 0,150,256,74 frame.png res/ground.png
}

@test "a horizon's layers and scales are checked" {
    opensnes-image horizon h.toml --split 10 --sky-mode 0 --sky-layers 1,4 --sprites
    [ "$(hex_at h_tm.hdma 0 9)" = 0a19011100 ]
    [ "$(hex_at h_bgmode.hdma 0 9)" = 0a00010700 ]
    write_settings h.toml image horizon 'sky-layers = [3]'
    run -1 opensnes-image horizon h.toml
    contains "$output" "line 3" "Mode 3 has no background above BG2"
    write_settings h.toml image horizon 'near-y = 0'
    run -1 opensnes-image horizon h.toml
    contains "$output" "line 3" "near-y is below 1/256"
}

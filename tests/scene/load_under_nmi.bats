#!/usr/bin/env bats
# A scene is loaded again and again, a little later in the frame each time, while the game's NMI
# copies to VRAM and CGRAM on the loader's own DMA channel.
load ../support/common
load ../support/rom
load ../support/scene

write_ca65_game() {
    write_main s <<'END'
.export nmi
.zeropage
delay:  .res 2
.code
        lda #$80
        sta NMITIMEN
again:  wai
        lda #$80
        sta INIDISP
        dma_to_vram 0, $8000, $3000
        dma_to_cgram 0, $8000, 256
        wai
        ldx delay
        inx
        stx delay
:       ldy #30
:       dey
        bne :-
        dex
        bne :--
        s_load
        lda #15
        sta INIDISP
        jmp again
nmi:    php
        rep #$30
        pha
        phx
        sep #$20
        dma_to_vram $7FF0, $8000, 16
        dma_to_cgram 255, $8000, 2
        rep #$30
        plx
        pla
        plp
        rti
END
}

write_c_game() {
    cat >main.c <<'END'
#include <snes.h>
#include "res/s.inc"
#define POKE(address, value) (*(volatile u8 *)(address) = (value))
#define PEEK(address) (*(volatile u8 *)(address))
volatile u8 latched;
static void copy(u8 port, u8 mode, u8 size_high, u8 size_low)
{
    POKE(0x4300, mode); POKE(0x4301, port); POKE(0x4302, 0); POKE(0x4303, 0x80); POKE(0x4304, 0);
    POKE(0x4305, size_low); POKE(0x4306, size_high); POKE(0x420B, 1);
}
static void on_vblank(void)
{
    dmaCopyVram((u8 *)s_pal, 0x7FF0, 16);
}
int main(void)
{
    u16 line, now;
#ifndef __TINYC__
    consoleInit();
#endif
    nmiSet(on_vblank);
    for (line = 0; line < 9999; line++) {
        WaitForVBlank();
        POKE(0x2100, 0x80); POKE(0x2115, 0x80); POKE(0x2116, 0); POKE(0x2117, 0);
        copy(0x18, 1, 0x30, 0);
        do {
            latched = PEEK(0x2137); latched = PEEK(0x213F); now = PEEK(0x213D);
        } while (now != (line & 255));
        s_load();
        POKE(0x2100, 15);
        WaitForVBlank();
    }
    return 0;
}
END
}

# sweep FRAMES LEAST: every frame is black or the scene, and at least so many are the scene.
sweep() {
    picture town 256 224 8 8 150 4 15 opaque
    scene 'keep-vram = [0x7FF0, 0x7FFF]' 'keep-cgram = [255, 255]'
    member background town.png
    write_makefile 'LIB_MODULES := console dma'
    make -s >make.log 2>&1 || { cat make.log && false; }
    mkfifo frames.rgb
    split -b $((256 * 224 * 3)) --filter=cksum <frames.rgb | sort | uniq -c | sort -n >sums &
    emulate game.sfc "20-$1" frames.rgb
    wait $!
    cat sums
    [ "$(wc -l <sums)" -eq 2 ]
    [ "$(awk '{ print $1; exit }' sums)" -ge "$2" ]
}

@test "ca65: no start time breaks the screen" {
    write_ca65_game
    sweep 1400 300
}

@test "OpenSNES: no start time breaks the screen" {
    use_opensnes
    write_c_game
    sweep 1200 262
}

@test "PVSnesLib: no start time breaks the screen" {
    use_pvsneslib
    cp "$PVSNESLIB_HOME/snes-examples/hello_world/hdr.asm" .
    write_c_game
    sweep 1200 262
}

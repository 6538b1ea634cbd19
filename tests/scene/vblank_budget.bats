#!/usr/bin/env bats
# The worst frame of a scene, against what the build allows it and against the end of VBlank.
load ../support/common
load ../support/rom
load ../support/scene
load ../support/level
load ../support/actors

DOTS=20
TURNS=8

add_actors() {
    paint_with res/runner.png 64 32 'x + y == 9 ? clear : rgb(3 + int(rand() * 5) * 6, 8 + int(rand() * 3) * 8, 9)'
    dot res/dot.png
    animation runner.png 'frame = [32, 32]' 'stream = true'
    animation dot.png 'frame = [7, 7]'
    member sprite runner.png 'count = 2'
    member sprite dot.png "count = $DOTS"
    CALLS+=('scene_pose 0 odd' 'scene_pose 1 odd' 'scene_draw 0 500 100 0' 'scene_draw 1 500 100 0')
}

add_level() {
    paint_with res/far.png 32 32 'rgb(1, 8 + x % 4 * 4, 16 + y % 2 * 8)'
    { image_layer far 'parallaxx="0.9" parallaxy="0.9" repeatx="1" repeaty="1"'; main_layer 120 100; } |
        write_map 120 100 8 '<tile id="0"><animation><frame tileid="0" duration="17"/>
            <frame tileid="3" duration="17"/></animation></tile>'
    member level map.tmx
    CALLS+=('scene_scroll far 9')
}

add_cycles() {
    local blue
    for blue in 80 c0; do
        printf '%s\n' '[[cycle]]' 'milliseconds = 17' \
            "colors = [\"#0840$blue\", \"#0860$blue\", \"#0880$blue\", \"#08a0$blue\"]" >>res/s.toml
    done
}

add_text() {
    local row
    paint_with res/font.png 128 48 '(x * y + x) % 5 ? clear : rgb(31, 31, 31)'
    member text font.png
    for row in {0..7}; do CALLS+=("scene_print_number 0 $row far 3"); done
}

# A game makes the CALLS, with `odd` as 0 and 1 and `far` as 0 and 300 in turn, and draws the dots in
# every other frame. An IRQ is due early in each VBlank. scene_vblank holds that off until its
# writes are done, and the handler latches the beam.
write_game() {
    # pha; lda f:SLHV; lda f:TIMEUP; pla; rti. Then, for C to call: cli; rtl.
    local code='0x48, 0xAF, 0x37, 0x21, 0x00, 0xAF, 0x11, 0x42, 0x00, 0x68, 0x40, 0x58, 0x6B'
    write_makefile 'LIB_MODULES := console dma'
    write_main s <<END
odd = \$1840
far = odd + 2
dot = odd + 4
actor = odd + 6
at = odd + 8
        s_load
        ldx #10
:       lda f:handler,x
        sta \$1800,x
        dex
        bpl :-
        ldx #234
        stx VTIMEL
        lda #\$A1
        sta NMITIMEN
        rep #\$20
        cli
turn:   $(printf '%s\n' "${CALLS[@]}" | sed -E 's/ ([0-9])/ #\1/g; s/ /, /g; s/,//')
        stz dot
:       lda odd
        beq :+
        inc dot
        lda dot
        inc a
        sta actor
        scene_draw actor, #100, #100, #0
        lda dot
        cmp #$DOTS
        bne :-
:       lda HVBJOY
        and #\$80
        bne :-
        wai
        scene_vblank
        ldx at
        sep #\$20
        lda STAT78
        .repeat 2, byte
        lda OPVCT
        sta \$1820 + byte,x
        .endrepeat
        rep #\$20
        lda odd
        eor #1
        sta odd
        lda far
        eor #300
        sta far
        inx
        inx
        stx at
        cpx #2 * $TURNS
        beq forever
        jmp turn
handler: .byte ${code//0x/$}
END
    cat >main.c <<END
#include <snes.h>
#include "res/s.inc"
#define RAM ((volatile u8 *)0x1800)
#define PORT(address) (*(volatile u8 *)address)
static const u8 code[] = {$code};
void (*allow_irq)(void);
u16 odd, far;
int main(void)
{
    u16 turn, i;
    odd = far = 0;
#ifndef __TINYC__
    consoleInit();
#endif
    s_load();
    for (i = 0; i < sizeof code; i++)
        RAM[i] = code[i];
    PORT(0x4209) = 234;
    PORT(0x420A) = 0;
    PORT(0x4200) = 0xA1;
    allow_irq = (void (*)(void))(RAM + 11);
    allow_irq();
    for (turn = 0; turn < $TURNS; turn++) {
        $(printf '%s\n' "${CALLS[@]}" | sed 's/ /, /g; s/, /(/; s/$/);/')
        for (i = 0; odd && i < $DOTS; i++)
            scene_draw(2 + i, 100, 100, 0);
        WaitForVBlank();
        scene_vblank();
        i = PORT(0x213F);
        RAM[0x20 + 2 * turn] = PORT(0x213D);
        RAM[0x21 + 2 * turn] = PORT(0x213D);
        odd ^= 1;
        far ^= 300;
    }
    while (1)
        WaitForVBlank();
}
END
}

# expect_in_time PART...: in slow ROM, the writes end within the scene's budget and the 7 lines that
# are left for the NMI and OAM, and near that. Sets `allowed` to that many lines.
expect_in_time() {
    local part lines
    CALLS=()
    scene
    for part; do "add_$part"; done
    write_game
    make -s >make.log 2>&1 || { cat make.log && false; }
    printf '\0\30' | dd of=game.sfc bs=1 seek=$((0x7FEE)) conv=notrunc 2>/dev/null # the IRQ's vector
    emulate game.sfc 70 end.ram
    lines=$(od -An -v -tu2 -w2 -j $((0x1820)) -N $((2 * TURNS)) end.ram |
        awk 'NR > 1 { print ($1 % 512 + 262 - 225) % 262 + 1 }' | sort -n | tail -n 1)
    allowed=$(opensnes-assets scene res/s.toml --json | jq '.scenes[0].vblank_clocks / 1364 + 7 | ceil')
    echo "# $*: in line $lines of VBlank, and $allowed are allowed"
    [ "$lines" -le "$allowed" ]
    [ "$lines" -ge $((allowed * 3 / 4)) ]
}

case_full() {
    expect_in_time level actors cycles text
    [ "$allowed" -eq 37 ]
}

@test "a scene that fills its budget ends its writes within VBlank: ca65" { case_full; }
@test "the same with OpenSNES" { use_opensnes; case_full; }
@test "the same with PVSnesLib" { use_pvsneslib; case_full; }
@test "actors alone keep to their share" { expect_in_time actors; }
@test "and so they do with OpenSNES" { use_opensnes; expect_in_time actors; }

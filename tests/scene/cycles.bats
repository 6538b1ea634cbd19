#!/usr/bin/env bats
# Colour cycles, against pictures that are painted with the colours already moved.
load ../support/common
load ../support/rom
load ../support/scene

# paint_falls FILE TURN: three stripes that cycle, among 40 other colours in several banks.
paint_falls() {
    paint_with "$1" 256 224 "x % 8 < 3 ? rgb(1, 8 + 8 * ((x % 8 + 3 - $2) % 3), 31) : \
        rgb(int(y / 8) % 4 * 8 + x % 8, 2, y % 2 * 9)"
}

write_cycle() {
    scene 'backdrop = "#000000"' "${KEY:-}"
    member background falls.png
    printf '%s\n' '[[cycle]]' 'colors = ["#0840f8", "#0880f8", "#08c0f8"]' "$@" >>res/s.toml
}

# The colours move on every six frames.
expect_cycling() {
    paint_falls res/falls.png 0
    write_cycle 'milliseconds = 100'
    write_makefile 'LIB_MODULES := console dma'
    write_main s <<'END'
        s_load
        lda #$80
        sta NMITIMEN
:       wai
        scene_vblank
        lda #15
        sta INIDISP
        bra :-
END
    printf '%s\n' '#include <snes.h>' '#include "res/s.inc"' 'int main(void) {' '#ifndef __TINYC__' \
        'consoleInit();' '#endif' 's_load();' \
        'while (1) { WaitForVBlank(); scene_vblank(); REG_INIDISP = 15; } return 0; }' >main.c
    make -s >make.log 2>&1 || { cat make.log && false; }
    local turn frame shots=() seen=''
    for turn in 0 1 2; do paint_falls "turn$turn.png" $turn; done
    for frame in {40..75}; do shots+=("$frame" "frame$frame.png"); done
    emulate game.sfc "${shots[@]}"
    for frame in {40..75}; do
        for turn in 0 1 2; do
            if same-pixels "turn$turn.png" "frame$frame.png" >/dev/null 2>&1; then seen+=$turn; fi
        done
    done
    echo "$seen"
    [ ${#seen} -eq 36 ]
    contains "$(printf '000000111111222222%.0s' 1 2 3)" "$seen"
}

@test "each colour moves on to the next one's place, in every bank that has it: ca65" {
    expect_cycling
    [ "$(constant FALLS_COLORS)" -gt 16 ]
}

@test "the same in a compressed scene" {
    KEY='compress = true' expect_cycling
}

@test "the same with OpenSNES" {
    use_opensnes
    expect_cycling
}

@test "the same with PVSnesLib" {
    use_pvsneslib
    expect_cycling
}

@test "colours that no picture has, that are one, or that are in two cycles are refused" {
    paint_falls res/falls.png 0
    write_cycle
    sed -i 's/#08c0f8/#ff0000/' res/s.toml
    refused 'res/falls.png lacks #ff0000'
    sed -i 's/#ff0000/#0f47ff/' res/s.toml
    refused '#0840f8 and #0f47ff are one colour'
    write_cycle 'in = "river"'
    refused 'no picture river'
    write_cycle '[[cycle]]' 'colors = ["#0880f8", "#0840f8"]'
    refused 'in an earlier cycle too'
}

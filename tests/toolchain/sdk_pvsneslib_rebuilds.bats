#!/usr/bin/env bats
# The Make wiring of the PVSnesLib toolchain: on the real SDK if PVSNESLIB_HOME is set, else on the
# test double.
load ../support/common
load ../support/sdk

setup() {
    make_double
    PVSNESLIB_HOME=$(reword "${REAL_PVSNESLIB:-$DOUBLE}" devkitsnes/snes_rules)
    export PVSNESLIB_HOME
    enter_game
    cp "$PVSNESLIB_HOME/devkitsnes/include/hdr.asm" .
    write_makefile
    write_c_game
}

@test "data, headers and CFLAGS each rebuild what they reach" {
    expect_exact
    printf ONE >res/first.bin
    expect_change
    lacks "$output" Compiling
    printf longer >res/second.bin
    expect_change -j4
    contains "$output" '... other.c'
    lacks "$output" '... main.c'
    echo '#define LIVES 4' >game.h
    expect_change
    lacks "$output" '... other.c'
    expect_change CFLAGS=-DSPEED=2
    expect_exact
    echo 'CFLAGS += -DSPEED=5' >>Makefile
    expect_change
}

@test "a removed source leaves the link, and what a killed build left is not a source" {
    expect_exact
    rm other.c
    expect_exact
    lacks "$(cat linkfile)" other
    echo 'cut short' >main.asm
    rm main.obj
    expect_exact
}

@test "a new header that is included in an old one's place is noticed" {
    mkdir inc
    mv game.h inc
    expect_exact CFLAGS=-Iinc
    echo '#define LIVES 4' >game.h
    expect_change CFLAGS=-Iinc
}

@test "what a build with OpenSNES left is not a source" {
    make OPENSNES="${REAL_OPENSNES:-$DOUBLE}"
    expect_change OPENSNES="${REAL_OPENSNES:-$DOUBLE}" TOOLCHAIN=pvsneslib
    lacks "$(cat linkfile)" wrap
    expect_change OPENSNES="${REAL_OPENSNES:-$DOUBLE}"
}

@test "ROMNAME may follow the include, with or without an all of the game's own" {
    echo 'export ROMNAME := late' >>Makefile
    make
    make -q
    [ -f late.sfc ]
    lacks "$(make why)" late.sfc
    make run EMULATOR='cp -t ..'
    [ -f ../late.sfc ]
    [ ! -e game.sfc ]
    make clean
    [ ! -e late.sfc ]

    printf '%s\n' '.include "hdr.asm"' '.section "own" superfree' 'own: .incbin "res/own.pic"' \
        .ends >data.asm
    echo 'not a picture' >res/own.png
    printf '%s\n' 'all: res/own.pic late.sfc' 'res/own.pic: ; cp res/own.png $@' >>Makefile
    make
    [ -f late.sfc ]
}

@test "clean leaves only the sources" {
    before=$(snapshot)
    make
    make clean
    [ "$(snapshot)" = "$before" ]
}

@test "room for the assets follows hdr.asm" {
    seq 99999 | head -c 240000 >res/first.bin
    run -2 make
    contains "$output" 'largest are res/first' 'raise .ROMBANKS in hdr.asm'
    sed 's/ROMBANKS 8/ROMBANKS 16/' "$PVSNESLIB_HOME/devkitsnes/include/hdr.asm" >hdr.asm
    make
}

@test "a folder that is no SDK is refused" {
    run -2 make PVSNESLIB_HOME=/nowhere
    contains "$output" PVSNESLIB_HOME snes_rules
}

@test "flags count below the include, for one goal and for one object" {
    flags_count_everywhere main.obj
}

@test "a build that is killed leaves nothing that passes for good" {
    survives_a_kill CC AS LD
}

@test "two makes with other targets and flags each get their own ROM" {
    each_gets_its_own_rom
}

@test "music needs no rule of the game's" {
    echo module >res/pollen8.it
    [ -z "$REAL_PVSNESLIB" ] || cp "$REAL_PVSNESLIB/snes-examples/audio/music/res/pollen8.it" res
    # shellcheck disable=SC2016  # for Make to expand
    write_makefile 'AUDIOFILES := res/pollen8.it' 'export SOUNDBANK := res/soundbank' \
        'SMCONVFLAGS := -s -o $(SOUNDBANK) -b 5'
    printf '%s\n' '#include "res/soundbank.h"' 'int song(void) { return MOD_POLLEN8; }' >other.c
    expect_exact
    grep -q soundbank linkfile
}

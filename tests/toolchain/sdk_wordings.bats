#!/usr/bin/env bats
# Rebuilds are exact however an SDK words its recipes: on copies of the real SDKs if they are set,
# else of the test doubles.
# shellcheck disable=SC2016  # a $ in quotes is for Make
load ../support/common
load ../support/sdk

setup() {
    make_double
    export SKIP_{LINT,BANK0_CHECK,RAM_CHECK,ASSET_BUDGET,BANKREAD_CHECK}=1
    enter_game
    write_makefile 'CSRC := main.c other.c' 'ROM_NAME := A/B & `C`'
    write_c_game
}

follows_each_change() {
    make -j2
    echo '#define LIVES 4' >game.h
    touch -t 200001010000 game.h
    printf ONE >res/first.bin
    expect_change
    lacks "$output" other.c
    grep -aqF 'A/B & `C`' game.sfc
    echo 'CFLAGS += -DSPEED=$(FAST)' >>Makefile
    make FAST=5
    echo cut >game.sfc
    expect_exact FAST=6
}

opensnes_worded() {
    OPENSNES=$(reword "${REAL_OPENSNES:-$DOUBLE}" make/common.mk "$1")
    export OPENSNES
    follows_each_change
}

pvsneslib_worded() {
    PVSNESLIB_HOME=$(reword "${REAL_PVSNESLIB:-$DOUBLE}" devkitsnes/snes_rules "$1")
    export PVSNESLIB_HOME
    follows_each_change
}

@test "OpenSNES with a prefix" { opensnes_worded prefix; }
@test "OpenSNES with a suffix" { opensnes_worded suffix; }
@test "OpenSNES with a step after the link" { opensnes_worded step; }
@test "OpenSNES with CRLF line ends" { opensnes_worded crlf; }
@test "OpenSNES with the recipes of November 2026" { opensnes_worded november; }
@test "PVSnesLib with a prefix" { pvsneslib_worded prefix; }
@test "PVSnesLib with a suffix" { pvsneslib_worded suffix; }
@test "PVSnesLib with a step after the link" { pvsneslib_worded step; }
@test "PVSnesLib with CRLF line ends" { pvsneslib_worded crlf; }

@test "an SDK without a variable that we need is refused by its name" {
    sed -i.old 's/LINK_OBJS/OBJECTS/g' "$DOUBLE/make/common.mk"
    run -2 make OPENSNES="$DOUBLE"
    contains "$output" 'has no variable LINK_OBJS'
}

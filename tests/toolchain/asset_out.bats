#!/usr/bin/env bats
# ASSET_OUT on each toolchain: on the real SDKs if they are set, else on the test doubles.
# shellcheck disable=SC2016  # a $ in quotes is for Make
load ../support/common
load ../support/sdk

setup() {
    make_double
    export SKIP_{LINT,BANK0_CHECK,RAM_CHECK,ASSET_BUDGET,BANKREAD_CHECK}=1
    enter_game
    write_makefile 'CSRC := main.c src/far.c' 'ASSET_OUT := ./build/ # all that is made'
    write_c_game
}

# Each configuration is what a build without ASSET_OUT gives, and res/ is only read.
builds_side_by_side() {
    local sources
    sources=$(ls -AR res)
    make
    printf longer >res/first.bin
    make -j2 ASSET_OUT=out/b TARGET=b.sfc "$1"
    make -j2
    [ -f build/res/first.inc ]
    [ -f out/b/res/first.inc ]
    [ "$(ls -AR res)" = "$sources" ]
    [ ! -e .opensnes-assets ]
    run -1 cmp game.sfc b.sfc
    mv game.sfc b.sfc ..
    make clean
    [ -f out/b/res/first.inc ]
    [ ! -e build/res/first.inc ]
    make ASSET_OUT=
    same_game game.sfc ../game.sfc
    make ASSET_OUT= TARGET=b.sfc "$1"
    same_game b.sfc ../b.sfc
}

# A double's ROM is text, with the path of each file that it includes.
same_game() {
    cmp <(sed -E 's,(build|out/b)/res/,res/,' "$1") <(sed -E 's,(build|out/b)/res/,res/,' "$2")
}

write_far_source() {
    mkdir src
    sed 's,"res/,"../res/,' other.c >src/far.c
    rm other.c
}

@test "ca65" {
    printf '%s\n' '.include "res/first.i65"' '.export main' 'main: .byte FIRST_SIZE' \
        '.ifdef SPEED' '.byte SPEED' .endif >main.s
    builds_side_by_side CA65FLAGS=-DSPEED=2
    make
    make ASSET_OUT=out/b TARGET=b.sfc
    make -q
}

@test "OpenSNES" {
    export OPENSNES=${REAL_OPENSNES:-$DOUBLE}
    write_far_source
    builds_side_by_side CFLAGS=-DSPEED=2
}

@test "PVSnesLib" {
    export PVSNESLIB_HOME=${REAL_PVSNESLIB:-$DOUBLE}
    write_far_source
    builds_side_by_side CFLAGS=-DSPEED=2
}

@test "a folder whose name Make cannot hold is refused" {
    for name in 'my build' 'a;b'; do
        run -2 make "ASSET_OUT=$name"
        contains "$output" "ASSET_OUT is \"$name\""
    done
}

# The game's assembly and a rule of its own both name an output as if it were beside its source.
follows_an_output() {
    printf '%s\n' 'all: copy' 'copy: res/first.dat ; cp $< $@' >>Makefile
    for text in 'first text' 'later text'; do
        printf '%s' "$text" >res/first.bin
        make -j2 "$@"
        [ "$(cat copy)" = "$text" ]
        grep -aq "own$text" game.sfc
        wait_for_clock
    done
}

@test "ca65: .incbin and the game's rules find outputs" {
    printf '%s\n' '.export main' 'main: .byte "own"' '.incbin "res/first.dat"' >main.s
    follows_an_output
}

@test "OpenSNES: .incbin and the game's rules find outputs" {
    use_opensnes
    printf '%s\n' '.section "own" superfree keep' '.db "own"' '.incbin "res/first.dat"' .ends >data.asm
    follows_an_output CSRC=main.c ASMSRC=data.asm
}

@test "PVSnesLib: .incbin and the game's rules find outputs" {
    use_pvsneslib
    printf '%s\n' '.include "hdr.asm"' '.section "own" superfree keep' '.db "own"' \
        '.incbin "res/first.dat"' .ends >data.asm
    follows_an_output
}

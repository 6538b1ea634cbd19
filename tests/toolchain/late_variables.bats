#!/usr/bin/env bats
# A variable that is read at the include line is refused below it, where it would do nothing.
load ../support/common
load ../support/sdk

setup() {
    make_double
    export SKIP_{LINT,BANK0_CHECK,RAM_CHECK,ASSET_BUDGET,BANKREAD_CHECK}=1
    enter_game
    write_makefile
    write_c_game
}

# refuses_below LINE...: even when the ROM is up to date. `make clean` still works.
refuses_below() {
    local line
    make
    for line in 'ASSET_OUT := build' 'ASSET_DIRS += art' 'ASSET_IGNORE := first.*' "$@"; do
        write_makefile
        echo "$line" >>Makefile
        run -2 make
        contains "$output" "${line%% *} is set below the include line"
    done
    make clean
    [ ! -e game.sfc ]
}

@test "ca65" {
    printf '%s\n' '.export main' 'main: rts' >main.s
    refuses_below 'TARGET := b.sfc' 'ASMSRC += b.s' 'OPENSNES := sdk'
    write_makefile
    printf '%s\n' 'ASSET_DIRS := res' 'USE_SRAM := 1' >>Makefile
    make
    make -q
}

@test "OpenSNES" {
    export OPENSNES=${REAL_OPENSNES:-$DOUBLE}
    local more=()
    [[ $(make --version) == *' 3.'* ]] || more=('ASMSRC += b.asm')
    refuses_below 'USE_SRAM := 1' 'USE_HIROM := 1' 'CSRC += b.c' 'LIB_MODULES += dma' "${more[@]}"
}

@test "PVSnesLib" {
    export PVSNESLIB_HOME=${REAL_PVSNESLIB:-$DOUBLE}
    refuses_below 'HIROM := 1' 'AUDIOFILES := res/a.it'
}

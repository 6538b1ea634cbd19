#!/usr/bin/env bats
# A game that exists already adds to our link, or keeps its own.
# shellcheck disable=SC2016  # a $ in quotes is for ca65, ld65 or Make
load ../support/common
load ../support/rom
load ../support/ca65
load ../support/scene

@test "a game adds areas and segments, aligns ours, and has its data initialised" {
    small_game 'LD65_EXTRA := extra.cfg' 'CODE_BANKS := 2'
    cat >extra.cfg <<'END'
# A sound driver; ours: replaced.
memory { SPCRAM: start = $0200, size = $FDC0, file = ""; }
SEGMENTS {
    RODATA:   load = ROM0, type = ro, align = $100;
    SPCIMAGE: load = ROM1, run = SPCRAM,  # runs elsewhere
              define = yes;
}
END
    cat >other.s <<'END'
.import __SPCIMAGE_LOAD__
.rodata
.align 256
table:  .byte 0
.segment "SPCIMAGE"
driver: .byte "driver"
.data
        .byte "data", <table
        .addr driver
        .faraddr __SPCIMAGE_LOAD__
END
    run -0 make
    lacks "$output" arning
    emulate game.sfc 10 work.ram
    [ "$(hex_at work.ram 0x100 11)" = 6461746100000200808100 ]
    [ "$(tail -c +32769 game.sfc | head -c 6)" = driver ]
    up_to_date

    sed -i.old 's/$0200/$0400/' extra.cfg
    run -0 make
    lacks "$output" 'ca65 '
    emulate game.sfc 10 work.ram
    [ "$(hex_at work.ram 0x105 2)" = 0004 ]
}

@test "a fault in the game's part of the configuration is named by its line" {
    small_game 'LD65_EXTRA := extra.cfg'
    printf '%s\n' 'SEGMENTS {' 'A: load = ROM0' 'B: load = ROM0;' '}' >extra.cfg
    run -2 make
    contains "$output" "extra.cfg: line 2" 'NAME: ATTRIBUTES;'
    for text in 'SEGMENT { }' 'MEMORY { A: size = 1;' 'MEMORY {' '}'; do
        echo "$text" >extra.cfg
        run -2 make
        contains "$output" extra.cfg expected
    done
}

@test "ROM_REGION reaches the header" {
    small_game
    for case in ntsc:01 pal:02 jp:00; do
        make ROM_REGION="${case%:*}"
        [ "$(hex_at game.sfc 0x7FD9 1)" = "${case#*:}" ]
        expect_header game.sfc 0 20
    done
    run -2 make ROM_REGION=europe
    contains "$output" '"europe"' 'ntsc, pal or jp'
}

# A game with rules, a header, start-up code and names for its segments that are all its own.
write_own_game() {
    write_makefile 'TOOLCHAIN := own' 'ASSET_SEGMENTS := GFX1 GFX2' 'ASSET_SEGMENT_SIZE := 20000' \
        'ASSET_RAM_SEGMENTS := ZEROPAGE=DP BSS=LORAM BSS7E=HIRAM BSS7F=EXRAM'
    cat >>Makefile <<'END'
all: own.sfc
own.sfc: own.cfg main.o $(ASSET_OBJECT) ; ld65 -o $@ -C $^
main.o: main.s | assets ; ca65 $(ASSET_INCLUDES) --create-dep main.d -o $@ $<
clean: clean-assets ; rm -f main.o main.d own.sfc
-include main.d
END
    cat >own.cfg <<'END'
MEMORY {
    DP: start = $10, size = $F0, file = "";
    LORAM: start = $200, size = $1C00, file = "";
    HIRAM: start = $7E2000, size = $E000, file = "";
    EXRAM: start = $7F0000, size = $10000, file = "";
    ROM0: start = $8000, size = $8000, fill = yes;
    ROM1: start = $18000, size = $8000, fill = yes;
    ROM2: start = $28000, size = $8000, fill = yes;
    ROM3: start = $38000, size = $8000, fill = yes;
}
SEGMENTS {
    DP: load = DP, type = zp;
    LORAM: load = LORAM, type = bss;
    HIRAM: load = HIRAM, type = bss, optional = yes;
    EXRAM: load = EXRAM, type = bss, optional = yes;
    CODE: load = ROM0;
    HEADER: load = ROM0, start = $FFC0;
    GFX1: load = ROM1;
    GFX2: load = ROM3, optional = yes;
}
END
    cat >main.s <<'END'
.p816
.smart
.include "res/s.i65"
.include "res/text.i65"
.segment "DP": zeropage
        .res 2
.segment "GFX1"
        .res 100
.code
reset:  clc
        xce
        rep #$10
        ldx #$1FFF
        txs
        text_data_unpack $7F0000
        s_load
        lda #15
        sta $2100
:       bra :-
.segment "HEADER"
        .byte "OWN GAME             ", $20, 0, 7, 0, 1, 0, 0, $FF, $FF, 0, 0
        .res 28
        .addr reset, 0
END
    seq 1000 >res/text.bin
    write_settings res/text.bin.toml assets binary 'compress = true'
    picture sky 256 224 8 8 500 1 12 opaque
    picture far 256 224 8 8 400 1 12
    scene 'mode = 1'
    member background far.png
    member background sky.png
}

@test "a game with its own link loads and unpacks with our routines, and follows an edit" {
    write_own_game
    run -0 make -j2
    lacks "$output" arning
    make -q
    for shapes in 500 300; do
        picture sky 256 224 8 8 $shapes 1 12 opaque
        make -j2
        emulate own.sfc 30 frame.png 30 work.ram
        expect_in_ram work.ram 0x10000 res/text.bin
        opensnes-assets scene res/s.toml --preview
        same-pixels res/s.preview.png frame.png
    done
    make clean
    [ ! -e own.sfc ]
    [ ! -e res/s.i65 ]
}

@test "its own link is refused if the segments are unnamed, too small or across a bank" {
    write_own_game
    run -2 make ASSET_SEGMENTS=
    contains "$output" 'Set ASSET_SEGMENTS'
    run -2 make ASSET_SEGMENTS=GFX1
    contains "$output" 'add to ASSET_SEGMENTS'
    run -2 make ASSET_RAM_SEGMENTS=LORAM
    contains "$output" 'ASSET_RAM_SEGMENTS has "LORAM"'
    sed -i.old 's/start = $18000/start = $1F000/' own.cfg
    run -2 make
    contains "$output" 'the assets in GFX1 cross a bank'
}

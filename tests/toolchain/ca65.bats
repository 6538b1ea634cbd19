#!/usr/bin/env bats
# The ca65 toolchain: what it links and what it refuses.
# shellcheck disable=SC2016  # a $ in quotes is for ca65 or Make
load ../support/common
load ../support/rom
load ../support/ca65

# Copies a blob of three parts and a small one to work RAM by DMA, which cannot cross a bank.
expect_assets_reachable() {
    write_makefile "$@"
    noise 80000 1 | add_binary big
    noise 20000 2 | add_binary small
    write_main big small <<'END'
        ldx #$2000
        stx WMADDL
        stz WMADDH
        dma_copy 0, WMDATA, big_data, big_data_end - big_data
        dma_copy 0, WMDATA, big_data_1, big_data_1_end - big_data_1
        dma_copy 0, WMDATA, big_data_2, big_data_2_end - big_data_2
        dma_copy 0, WMDATA, small_data, small_data_end - small_data
        .assert ^big_data & $3F && ^small_data & $3F, lderror, "an asset is in bank 0"
END
    make
    emulate game.sfc 12 game.ram
    expect_in_ram game.ram 0x2000 res/big.bin
    expect_in_ram game.ram '0x2000 + 80000' res/small.bin
}

@test "LoROM: every part of every asset is reachable, under a true header" {
    expect_assets_reachable
    expect_header game.sfc 0 20
}

@test "HiROM: every part of every asset is reachable, under a true header" {
    expect_assets_reachable 'USE_HIROM := 1'
    expect_header game.sfc 0x8000 21
}

@test "FastROM: every part of every asset is reachable, under a true header" {
    expect_assets_reachable 'USE_FASTROM := 1'
    expect_header game.sfc 0 30
}

@test "battery RAM, further code banks and the handlers work on both boards" {
    write_makefile 'USE_SRAM := 1' 'CODE_BANKS := 2' 'USE_FASTROM := 1'
    write_main <<'END'
.export nmi
.segment "SRAM": far
saved:  .res 1
.segment "BANK1": far
far_away:
        lda #$5A
        sta f:saved
        lda #0
        lda f:saved
        sta $10
        rtl
.code
        jsl far_away
        lda #$A0                ; NMI, and an IRQ that has no handler
        sta NMITIMEN
        stz VTIMEL
        stz VTIMEH
        cli
        wai
        wai
        lda #$C3
        sta $11
        bra forever
nmi:    lda #$77
        sta $12
        rti
END
    for hirom in 0 1; do
        make USE_HIROM=$hirom
        emulate game.sfc 12 game.ram
        [ "$(hex_at game.ram 0x10 4)" = 5ac37700 ]
        [ "$(hex_at game.sfc "$hirom * 0x8000 + 0x7FD5" 4)" = "3${hirom}020703" ]
    done
}

@test "an NMI with no handler loses no IRQ" {
    write_makefile
    write_main <<'END'
.export irq
        ldx #225                ; just as the NMI is being entered
        stx VTIMEL
        ldx #20
        stx HTIMEL
        lda #$B0
        sta NMITIMEN
        cli
        bra forever
irq:    lda TIMEUP
        inc $10
        rti
END
    make
    emulate game.sfc 12 first.ram 17 last.ram
    [ $((0x$(hex_at last.ram 0x10 1) - 0x$(hex_at first.ram 0x10 1))) -eq 5 ]
}

@test "main starts with work RAM, VRAM and CGRAM clear" {
    write_makefile
    write_main <<'END'
        inc $10
        ldx #0
        stx VMADDL
        dma_copy $81, $2139, $7F0000, 0     ; from the ports that read VRAM and CGRAM
        dma_copy $80, $213B, $7E2000, 512
        inc $11
END
    make
    emulate game.sfc 14 game.ram
    [ "$(hex_at game.ram 0x10 2)" = 0101 ]
    [ "$(tr -d '\0' <game.ram | wc -c)" -eq 2 ]
}

@test "the program in docs/ca65.md shows its picture" {
    write_makefile
    sed -n '/^```asm/,/^```/{/^```/!p;}' "$ROOT/docs/ca65.md" >main.s
    draw-cells 256 224 8 8 200 8 15 res/title.png
    make
    emulate game.sfc 10 frame.png
    same-pixels frame.png res/title.png
}

@test "the ROM grows to 4 MB, and more is refused naming the largest assets" {
    write_makefile
    { distinct_banks 126 | tail -c +5 && printf LAST; } | add_binary huge
    noise 32768 3 | add_binary full
    write_main huge <<<'dma_copy 0, WMDATA, huge_data_125_end - 4, 4'
    make
    [ "$(wc -c <game.sfc)" -eq 4194304 ]
    [ "$(hex_at game.sfc 0x7FD7 1)" = 0c ]
    emulate game.sfc 10 game.ram
    [ "$(head -c 4 game.ram)" = LAST ]

    cp game.sfc before.sfc
    printf x | add_binary straw
    run -2 make
    contains "$output" "4065 KB of assets do not fit in the 127 banks of 32 KB" \
        "res/huge.bin (4032 KB), res/full.bin (32 KB), res/straw.bin (1 KB)"
    cmp game.sfc before.sfc
}

@test "there may be more assets than ld65 has segments" {
    write_makefile
    mkdir -p res
    for i in {1..300}; do
        printf '%s\n' 'tool = "opensnes-assets"' '[binary]' >"res/a$i.bin.toml"
        printf "<%s>" "$i" >"res/a$i.bin"
    done
    write_main a299 <<<'dma_copy 0, WMDATA, a299_data, 5'
    make -s
    emulate game.sfc 10 game.ram
    [ "$(head -c 5 game.ram)" = "<299>" ]
}

@test "ROM_NAME stays text" {
    small_game "ROM_NAME := it's \"a\"  \`b\`; \$\$(c)\\\\n"
    make
    title() { tail -c +$((0x7FC1)) game.sfc | head -c 21; }
    [ "$(title)" = "it's \"a\"  \`b\`; \$(c)\\\\" ]
    make 'ROM_NAME=--A  B'
    [ "$(title)" = "--A  B               " ]
    make 'ROM_NAME=--A B'
    [ "$(title)" = "--A B                " ]
    up_to_date 'ROM_NAME=--A B'
    run -0 make ROM_NAME=Pokémon
    contains "$output" 'its title is "Pok?mon"' "21 ASCII characters"
    run -0 make ROM_NAME=
    [ "$(title)" = "GAME                 " ]
    lacks "$output" warning
}

@test "what stands in the way of a ROM is named, and only when a ROM is asked for" {
    small_game
    make assets CA65=no-such-ca65
    run -2 make CA65=no-such-ca65
    contains "$output" "no-such-ca65 was not found" cc65
    run -2 make USE_SA1=1
    contains "$output" USE_SA1 OPENSNES
    run -2 make CODE_BANKS=0
    contains "$output" 'CODE_BANKS is "0"' "1 to 128"
    rm main.s
    run -2 make
    contains "$output" "no code to build"
    touch main.c
    make assets
    run -2 make
    contains "$output" "This game is in C" OPENSNES
    make clean
}

@test "rom fits counts banks, not only bytes" {
    write_makefile
    for name in x y z; do printf '01234%s' $name | add_binary $name; done
    make assets
    opensnes-assets rom fits 3 10
    opensnes-assets rom fits 2 12
    run -1 opensnes-assets rom fits 2 10 ROM_BANKS
    contains "$output" "no part may cross a bank" "res/x.bin (1 KB)" "raise ROM_BANKS"
    run -1 opensnes-assets rom fits 9 5
    lacks "$output" raise
    contains "$output" res/x.bin "a section of 6 bytes, and a bank holds 5"
}

@test "a damaged step of the build is refused" {
    printf 012345 >x.bin
    run -1 opensnes-assets rom finish x.bin TARGET=game.sfc ROM_REGION=ntsc
    contains "$output" "not a whole number of banks"
    run -2 opensnes-assets rom
    [ ! -e game.sfc ]
}

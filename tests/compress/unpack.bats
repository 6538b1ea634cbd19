# Packed data, unpacked by a decoder that is written from the manual, and by ours in the emulator.
# shellcheck disable=SC2030,SC2031  # each test sets INPUTS for itself
load ../support/common
load ../support/rom
load ../support/unpacking

MANUAL=$ROOT/docs/compression.md

add_packed() {
    write_settings "res/$1.bin.toml" assets binary 'compress = true'
    cat >"res/$1.bin"
}

# bytes COUNT SEED EXPRESSION: awk gives byte i, and may use the earlier ones in b.
bytes() {
    LC_ALL=C awk -v count="$1" -v seed="$2" 'function below(n) { return int(rand() * n) }
        BEGIN { srand(seed); for (i = 0; i < count; i++) printf "%02x", b[i] = ('"$3"') % 256 }' |
        tr a-f A-F | sed 's/../\\x&/g' | { read -r text || true; printf '%b' "$text"; }
}

# Together under 64 KB, so that one run of a game can hold them all.
add_small_inputs() {
    add_packed empty </dev/null
    printf x | add_packed one
    head -c 13 /dev/zero | add_packed few
    head -c 4097 /dev/zero | add_packed zeros
    bytes 3000 0 255 | add_packed ones
    bytes 1001 0 '7 + i % 2' | add_packed pairs
    bytes 4096 0 'i % 2 ? int(i / 512) : i / 2' | add_packed counter
    noise 1537 1 | add_packed noise
    bytes 6000 2 'below(2) * 255' | add_packed bits
    bytes 9000 3 'below(9) ? b[i - 1] : below(256)' | add_packed runs
    bytes 9001 4 'i > 600 && below(12) ? b[i - (d = below(9) ? d : 1 + below(600))] : below(256)' |
        add_packed matches
    unpack "$MANUAL" 5 | unpack "$MANUAL" 2>/dev/null | add_packed tokens
    INPUTS=(empty one few zeros ones pairs counter noise bits runs matches tokens)
}

# Blocks of the greatest size: the furthest match, and tokens that barely stay ahead of the data.
add_large_input() {
    {
        noise 300 6 && head -c 32168 /dev/zero && noise 300 6
        head -c 400 /dev/zero && noise 32368 7
    } | add_packed large
    INPUTS=(large)
}

# each_input COMMAND: runs it with each input's name and an even offset of its own.
each_input() {
    local input offset=0
    for input in "${INPUTS[@]}"; do
        "$1" "$input" $offset
        offset=$(((offset + $(wc -c <"res/$input.bin") + 1) / 2 * 2))
    done
}

call_in_ca65() {
    printf '%s\n' "$1_data_load $(($2 / 2))" "$1_data_unpack $((0x7F0000 + $2))"
}

# PVSnesLib has room for 24 KB of variables.
call_in_c() {
    echo "$1_data_load($(($2 / 2))U);"
    [ "$2" -gt 19000 ] || echo "$1_data_unpack(room + $2U);"
}

check_dumps() {
    expect_in_ram game.vram "$2" "res/$1.bin"
    [[ -n ${PLACE:-} && $2 -gt 19000 ]] || expect_in_ram game.ram $((${PLACE:-0x10000} + $2)) "res/$1.bin"
}

# Its handlers take data bank 0 and direct page 0 for granted, and the NMI uses DMA channel 0, the
# VRAM address and the work RAM port. Each counts itself through a register, where bank $7E has none.
write_unruly_game() {
    write_makefile "${@:2}"
    write_main "${INPUTS[@]}" <<END
.export nmi, irq
        ldx #100
        stx VTIMEL
        lda #\$A0
        sta NMITIMEN
        cli
$1
        stz NMITIMEN
        inc \$1002
:       bra :-
nmi:    rep #\$30
        pha
        phx
        sep #\$20
        ldx #\$0FFF
        stx WMADDL
        stz WMADDH
        dma_copy 0, WMDATA, nmi, 1
        inc z:\$F0
        lda z:\$F0
        sta WMDATA
        lda #\$8F
        sta VMAIN
        stx VMADDL
        rep #\$30
        plx
        pla
        rti
irq:    rep #\$20
        pha
        sep #\$20
        lda TIMEUP
        bpl :+
        inc \$1001
:       rep #\$20
        pla
        rti
END
}

# run_unruly_game FRAMES: the game finished, and none of its interrupts was lost on the way.
run_unruly_game() {
    local nmis irqs finished
    make -s >make.log
    emulate game.sfc "$1" game.ram "$1" game.vram
    read -r nmis irqs finished < <(od -An -tu1 -j $((0x1000)) -N 3 game.ram)
    [ "$finished" -eq 1 ]
    [ "$nmis" -gt 3 ]
    [ "$nmis" -eq "$(od -An -tu1 -j $((0xF0)) -N 1 game.ram)" ]
    [ -n "${IRQS_MASKED:-}" ] || [ "$irqs" -ge $((nmis - 3)) ]
}

@test "extreme inputs unpack by the manual, and those that would grow are stored as they are" {
    mkdir res
    add_small_inputs
    add_large_input
    opensnes-assets binary res/*.bin
    for input in few zeros ones pairs counter bits runs matches tokens large; do
        [ "$(wc -c <"res/$input.dat")" -lt "$(wc -c <"res/$input.bin")" ]
        unpack "$MANUAL" <"res/$input.dat" 2>/dev/null | cmp - "res/$input.bin"
    done
    for input in empty one noise; do cmp "res/$input".{dat,bin}; done
}

@test "the packer writes every token as the manual has it" {
    mkdir res
    for seed in $(seq 12); do
        unpack "$MANUAL" "$seed" | unpack "$MANUAL" 2>/dev/null | add_packed "in$seed"
    done
    opensnes-assets binary res/*.bin
    cat res/*.dat | unpack "$MANUAL" 2>met | cmp - <(cat res/*.bin)
    [ "$(wc -l <met)" -eq 255 ]
}

@test "extreme inputs unpack to VRAM and work RAM under unruly interrupts, on slow LoROM" {
    add_small_inputs
    write_unruly_game "$(each_input call_in_ca65)"
    run_unruly_game 70
    each_input check_dumps
}

@test "64 KB unpack on fast HiROM, packed and with a part that is stored" {
    add_large_input
    write_unruly_game "$(each_input call_in_ca65)" 'USE_HIROM := 1' 'USE_FASTROM := 1'
    run_unruly_game 50
    each_input check_dumps

    { noise 32768 8 && bytes 32768 9 'i % 2 ? 1 : below(4)'; } >res/large.bin
    run_unruly_game 60
    each_input check_dumps
    cmp -n 32768 res/large.{dat,bin}
}

@test "the console takes every token of the manual, into either bank and the low mirror" {
    local code='' seed
    for seed in 1 2; do
        unpack "$MANUAL" $seed >block$seed
        unpack "$MANUAL" <block$seed >data$seed 2>met
        [ "$(wc -l <met)" -eq 255 ]
        code+=".pushseg
            .segment \"RODATA\"
            block$seed: .incbin \"block$seed\"
            parts$seed: .word \$1801, $(wc -c <data$seed)
            .byte 1
            .faraddr block$seed
            .word 0
            .popseg
"
    done
    bytes 30000 0 'i % 2 ? 9 : i / 2' | add_packed large
    bytes 500 0 'i % 2 ? 9 : i / 2' | add_packed small
    INPUTS=(large small)
    write_unruly_game "$code
        unpack_to_ram parts1, \$7F0001
        unpack_to_ram parts2, \$7EA000
        small_data_unpack \$1200"
    run_unruly_game 40
    expect_in_ram game.ram 0x10001 data1
    expect_in_ram game.ram 0xA000 data2
    expect_in_ram game.ram 0x1200 res/small.bin
}

@test "a scene unpacks under unruly interrupts" {
    mkdir res
    draw-cells 256 224 8 8 800 2 4 res/deep.png
    write_settings res/deep.png.toml tileset convert 'bpp = 8'
    write_settings res/s.toml assets scene 'mode = 3' 'compress = true' '[[background]]' \
        'file = "deep.png"' 'tiles-at = 0' 'map-at = 0x7C00'
    INPUTS=(s)
    write_unruly_game s_load
    IRQS_MASKED=1 run_unruly_game 40
    unpack "$MANUAL" <res/s_deep.pic >tiles 2>met
    unpack "$MANUAL" <res/s_deep.map >map 2>met
    [ "$(wc -c <tiles)" -gt 32768 ]
    expect_in_ram game.vram 0 tiles
    expect_in_ram game.vram 0xF800 map
}

@test "300 seeded inputs of every small size unpack by the manual" {
    mkdir res
    LC_ALL=C awk 'BEGIN { srand(1); for (size = 1; size <= 300; size++) {
        file = sprintf("res/in%03d.bin", size); kinds = 1 + int(rand() * 6); back = 1 + int(rand() * 40)
        for (i = 0; i < size; i++)
            printf("%c", (b[i] = i >= back && rand() < 0.8 ? b[i - back] : 255 - int(rand() * kinds))) >file
        close(file) } }'
    opensnes-assets binary --compress --quiet res/*.bin
    local file packed=()
    for file in res/*.dat; do cmp -s "$file" "${file%.dat}.bin" || packed+=("$file"); done
    [ ${#packed[@]} -gt 250 ]
    cat "${packed[@]}" | unpack "$MANUAL" 2>met | cmp - <(cat "${packed[@]/%.dat/.bin}")
}

@test "the buffer is as large as the game's largest block" {
    bytes 1000 0 0 | add_packed small
    bytes 3000 0 1 | add_packed large
    write_makefile
    write_main small <<'END'
.pushseg
.segment "BSS7E"
own:    .res $E000 - 3321
.popseg
.assert unpack_buffer_end - unpack_buffer = 3320, lderror
END
    make -s
    bytes 3001 0 1 >res/large.bin
    run -2 make -s
    contains "$output" BSS7E
}

@test "the build line gives both sizes, and a time that the emulator bears out" {
    add_small_inputs
    run -0 opensnes-assets binary res/runs.bin res/noise.bin
    contains "$output" "9000 bytes packed to $(wc -c <res/runs.dat), " 'frames to load' \
        '1537 bytes that would not shrink'
    for input in runs tokens zeros; do
        told=$(opensnes-assets binary --json "res/$input.bin" | sed 's/.*"load_clocks": *\([0-9]*\).*/\1/')
        took=$(FRAMES=14 clocks_to_load $input <<<"${input}_data_load 0")
        echo "$input: told $told, took $took"
        [ $((100 * took)) -gt $((95 * told)) ]
        [ $((100 * took)) -lt $((105 * told)) ]
    done
}

@test "lz as well, and more than can be unpacked, are refused" {
    head -c 65537 /dev/zero | add_packed large
    run -1 opensnes-assets binary res/large.bin
    contains "$output" res/large.bin '65537 bytes' 'split it'
    run -1 opensnes-assets binary --lz res/large.bin
    contains "$output" 'res/large.bin.toml: line 3' 'remove one'
}

address_of() {
    awk -v name="$1" '$2 == name { sub(":", "", $1); print "0x" $1 }' game.sym |
        { read -r address && echo $((address & 0x1FFFF)); }
}

# unpacks_from_c DECLARATIONS BEFORE AFTER: the largest block comes first, and the others over it.
unpacks_from_c() {
    add_small_inputs
    bytes 32768 1 'i % 2 ? 255 : 1 + below(3)' | add_packed full
    {
        printf '#include "res/%s.inc"\n' full "${INPUTS[@]}"
        echo "$1 int main(void) { $2 setScreenOff(); full_data_load(0);"
        each_input call_in_c
        echo "$3 while (1) WaitForVBlank(); }"
    } >main.c
    make -s >make.log 2>&1 || { grep -v DISCARD make.log && false; }
    emulate game.sfc 70 game.ram 70 game.vram
    PLACE=$(address_of room) each_input check_dumps
}

@test "OpenSNES: extreme inputs unpack to VRAM and work RAM" {
    use_opensnes
    write_makefile 'LIB_MODULES := console dma' 'ASMSRC := room.asm'
    # shellcheck disable=SC2016  # an assembler's $
    printf '%s\n' '.RAMSECTION "room" BANK $7F SLOT 3' 'room dsb 20000' .ENDS >room.asm
    unpacks_from_c 'extern u8 room[];' 'consoleInit();'
}

@test "PVSnesLib: the same, and its variables, its library's and its heap are left alone" {
    use_pvsneslib
    write_makefile
    cp "$PVSNESLIB_HOME/devkitsnes/include/hdr.asm" .
    unpacks_from_c 'void *malloc(unsigned); u8 room[20000], told[3], *heap; u8 given = 7;' \
        'u16 i; heap = malloc(9000); for (i = 0; i < 9000; i++) heap[i] = 5; oamMemory[8] = 9;' \
        'told[0] = given; told[1] = oamMemory[8]; told[2] = 5;
        for (i = 0; i < 9000; i++) if (heap[i] != 5) told[2] = 0;'
    [ "$(hex_at game.ram "$(address_of told)" 3)" = 070905 ]
}

@test "the corpus packs to 108,000 bytes and loads at 4,000 a frame" {
    need_corpus
    pack_corpus
    [ "$(xargs cat <blobs | wc -c)" -le 108000 ]
    clocks=$(FRAMES=100 clocks_to_load "$(cat assets)" <loads)
    [ $((367648 * 357366 / clocks)) -ge 4000 ]
}

@test "the corpus's own bytes pack smaller than with ZX0" {
    need_corpus
    mkdir res
    for file in "$CORPUS"/blobs/*.{pic,map,pc7,mp7}; do
        name=$(basename "$file" | tr . _)
        add_packed "$name" <"$file"
    done
    opensnes-assets binary res/*.bin
    [ "$(cat res/*.dat | wc -c)" -le 125675 ]
    unpack "$MANUAL" < <(cat res/*.dat) 2>met | cmp - <(cat res/*.bin)
}

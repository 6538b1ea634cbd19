#!/usr/bin/env bats
# Pictures of seeded random sizes and settings, loaded by the calls of docs/backgrounds.md over a VRAM
# full of rubbish, and compared with their sources in the emulator. SEED picks other ones.
# shellcheck disable=SC2016  # a $ in quotes is for ca65
load ../support/common
load ../support/rom

# Not $RANDOM, whose numbers differ between versions of bash.
roll() {
    state=$(((state * 1103515245 + 12345) % 2147483648))
    printf -v "$1" %d $((state / 65536 % $2))
}

# A side in cells: often one at which a map changes its form.
roll_side() {
    local edges=(1 27 28 31 32 33 63 64) kind
    roll kind 16
    roll "$1" 64
    printf -v "$1" %d $((kind < 8 ? edges[kind] : ${!1} + 1))
}

# add_picture NUMBER: draws res/pNUMBER.png, gives it settings or none, and adds a line to `views`:
# its number, BGMODE, its layer from 0, the scroll, and the size of the part that is then on screen.
add_picture() {
    local columns rows form extras x y mode=1 layer=0 cell_width=8 cell_height=8 banks=3 colors=15
    local settings=() options=('flip = true' 'blank = true' 'priority = true' 'pages = true' 'compress = true')
    roll_side columns
    roll_side rows
    roll extras 32
    form=$(($1 % 8))
    case $form in
    2) settings=('bpp = 2') layer=2 colors=3 ;;
    3) settings=('bpp = 8') mode=3 banks=1 colors=200 ;;
    4) settings=('size = 16') mode=$((0x11)) cell_width=16 cell_height=16 ;;
    5) settings=('mode = 5') mode=5 cell_width=16 ;;
    6) settings=('mode = 7') mode=7 banks=1 extras=$((extras & 2)) columns=$((columns * 2)) ;;
    7) settings=('column-major = true') extras=$((extras & ~8)) ;;
    esac
    for x in 0 1 2 3 4; do
        ((extras >> x & 1 && (x < 3 || $1 % 3 == 0))) && settings+=("${options[x]}")
    done
    local width=$((columns * cell_width)) height=$((rows * cell_height)) screen=$((mode == 5 ? 512 : 256))
    draw-cells $width $height $cell_width $cell_height 12 $banks $colors "res/p$1.png"
    [ $form -eq 0 ] || write_settings "res/p$1.png.toml" tileset convert "${settings[@]}"
    # The middle, where a layer's screens meet; or the far corner.
    x=$((width > screen ? width - screen : 0)) y=$((height > 224 ? height - 224 : 0))
    (($1 / 8 % 2)) || x=$((x / 2 & ~1)) y=$((y / 2))
    echo "$1 $mode $layer $x $y $((width < screen ? width : screen)) $((height < 224 ? height : 224))" >>views
}

# A game that shows each picture until the next press of A, in ca65 and in C.
write_game() {
    local n mode layer x y _ names=() start='consoleInit();' pad=padHeld mode7=dmaCopyVramMode7
    [ -z "${PVSNESLIB_HOME:-}" ] || start='' pad=padsCurrent mode7=''
    write_makefile 'LIB_MODULES := console dma input'
    printf '%s\n' '#include <snes.h>' '#define SET(at, value) *(volatile u8 *)(at) = (value)' \
        'static void show(void)' '{' '    setScreenOn();' "    while (!$pad(0)) WaitForVBlank();" \
        "    while ($pad(0)) WaitForVBlank();" '    setScreenOff();' '}' >main.c
    printf '%s\n' '        lda #1' '        sta NMITIMEN' '        dma_to_vram $6000, $8000, $4000' >code
    while read -r n mode layer x y _; do
        names+=("p$n")
        local hofs=$((0x210D + 2 * layer)) left=$((mode == 5 ? x / 2 : x)) top=$((y - 1 & 0x1FFF))
        local writes=("0x2105 $mode" "0x212C $((1 << layer))" "0x212D $((1 << layer))" '0x210B 0' '0x210C 0'
            "$hofs $((left & 255))" "$hofs $((left >> 8))" "$((hofs + 1)) $((top & 255))" "$((hofs + 1)) $((top >> 8))")
        echo "#include \"res/p$n.inc\"" >>main.c
        echo "static void show$n(void) {" >>main.c
        if [ "$mode" = 7 ]; then
            echo "dma_to_mode7 p${n}_map, p${n}_map_end - p${n}_map, p${n}_tiles, p${n}_tiles_end - p${n}_tiles" >>code
            [ -z "$mode7" ] ||
                echo "$mode7((u8 *)p${n}_map, p${n}_map_end - p${n}_map, (u8 *)p${n}_tiles, p${n}_tiles_end - p${n}_tiles);" >>main.c
            writes+=('0x211B 0' '0x211B 1' '0x211E 0' '0x211E 1')
        else
            printf '%s\n' "p${n}_tiles_load 0" "p${n}_map_load \$7000" >>code
            echo "p${n}_tiles_load(0); p${n}_map_load(0x7000);" >>main.c
            writes+=("$((0x2107 + layer)) 112|P${n}_SC_SIZE")
        fi
        echo "dma_to_cgram 0, p${n}_pal, p${n}_pal_end - p${n}_pal" >>code
        echo "dmaCopyCGram((u8 *)p${n}_pal, 0, p${n}_pal_end - p${n}_pal);" >>main.c
        for write in "${writes[@]}"; do
            printf 'lda #%s\nsta %d\n' "${write#* }" "${write% *}" >>code
            echo "SET(${write% *}, ${write#* });" >>main.c
        done
        echo 'jsr show' >>code
        echo 'show(); }' >>main.c
    done <views
    printf '%s\n' 'show: lda #15' 'sta INIDISP' ': jsr pad' 'beq :-' ': jsr pad' 'bne :-' \
        'lda #$80' 'sta INIDISP' rts 'pad: lda HVBJOY' 'bpl pad' ': lda HVBJOY' 'bmi :-' 'lda JOY1L' rts >>code
    write_main "${names[@]}" <code
    echo "int main(void) { $start $(awk '{ printf "show%d(); ", $1 }' views) return 0; }" >>main.c
}

# random_pictures NUMBER...
random_pictures() {
    local state=${SEED:-7} n mode x y width height frame=30 holds=() shots=() wide_shots=() _
    mkdir res
    for n; do add_picture "$n"; done
    write_game
    make -s >make.log
    while read -r n mode _; do
        if [ "$mode" = 5 ]; then wide_shots+=("$frame" "frame$n.png"); else shots+=("$frame" "frame$n.png"); fi
        holds+=(--hold "a:$((frame + 1))-$((frame + 2))")
        frame=$((frame + 10))
    done <views
    emulate "${holds[@]}" game.sfc "${shots[@]}"
    emulate --wide "${holds[@]}" game.sfc "${wide_shots[@]}"
    while read -r n _ _ x y width height; do
        same-pixels --region "0,0,$width,$height" --at "$x,$y" "frame$n.png" "res/p$n.png" ||
            { file "res/p$n.png"; cat "res/p$n.png.toml"; false; }
    done <views
}

@test "ca65: pictures of random sizes and settings" {
    random_pictures {0..31}
}

@test "OpenSNES: pictures of random sizes and settings" {
    use_opensnes
    random_pictures {0..11}
}

# It has no one call for Mode 7.
@test "PVSnesLib: pictures of random sizes and settings" {
    use_pvsneslib
    cp "$PVSNESLIB_HOME/devkitsnes/include/hdr.asm" .
    random_pictures {0..5} {7..11}
}

@test "the layer is transparent round a small picture that has a transparent cell" {
    mkdir res
    awk 'BEGIN { for (i = 0; i < 40 * 24; i++) print i % 40 < 24 ? 8 * (i % 7 + 9) : -1 }' | paint 40 24 res/p0.png
    awk 'BEGIN { for (y = 0; y < 224; y++) for (x = 0; x < 256; x++)
        print x < 24 && y < 24 ? 8 * ((y * 40 + x) % 7 + 9) : -1 }' | paint 256 224 expected.png
    echo '0 1 0 0 0' >views
    write_game
    make -s >make.log
    emulate game.sfc 10 frame.png
    same-pixels expected.png frame.png
}

@test "what no layer or VRAM holds has no load call, and a header gives the map's size" {
    draw-cells 520 224 8 8 9 1 15 long.png
    draw-cells 256 256 8 8 1024 1 255 full.png
    draw-cells 512 512 16 16 900 1 15 sheet.png
    opensnes-tileset convert long.png
    contains "$(cat long.inc)" 'LONG_MAP_W 65' 'LONG_MAP_H 28' long_tiles_load
    lacks "$(cat long.inc long.i65)" long_map_load
    lacks "$(cat long.inc long.i65)" SC_SIZE
    opensnes-tileset convert full.png --bpp 8 --no-reduce
    lacks "$(cat full.inc full.i65)" _load
    opensnes-sprite sheet sheet.png
    lacks "$(cat sheet.inc sheet.i65)" _load
}

@test "the layer has its plainest cell round a small opaque picture, packed or not" {
    local picture='x < 16 && y < 24 ? 8 * ((y * 40 + x) % 7 + 9) : 200' key
    mkdir res
    awk "BEGIN { for (y = 0; y < 24; y++) for (x = 0; x < 40; x++) print ($picture) }" | paint 40 24 res/p0.png
    awk "BEGIN { for (y = 0; y < 224; y++) for (x = 0; x < 256; x++) print ($picture) }" | paint 256 224 expected.png
    echo '0 1 0 0 0' >views
    write_game
    for key in '' 'compress = true'; do
        write_settings res/p0.png.toml tileset convert "$key"
        make -s >make.log
        emulate game.sfc 10 frame.png
        same-pixels expected.png frame.png
    done
}

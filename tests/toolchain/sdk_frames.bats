#!/usr/bin/env bats
# ROMs from the real SDKs, in the emulator. Each test is skipped without its SDK.
load ../support/common
load ../support/rom
load ../support/sdk

# write_loader STATEMENT...: a main.c that loads res/sky.png so, and shows it on the first layer.
write_loader() {
    printf '%s\n' '#include <snes.h>' '#include "res/sky.inc"' 'int main(void) {' 'consoleInit();' \
        "$@" 'bgSetScroll(0, 0, 1023);' 'REG_TM = 1;' 'setScreenOn();' \
        'for (;;) WaitForVBlank();' 'return 0; }' >main.c
}

# More tiles than a LoROM bank holds. At 8 bpp they take the first 56 KB of VRAM at most.
write_viewer() {
    draw-cells 256 224 8 8 800 1 200 res/sky.png opaque
    write_settings res/sky.png.toml tileset convert 'bpp = 8'
    write_loader 'sky_tiles_load(0);' 'sky_map_load(0x7000);' \
        'dmaCopyCGram(sky_pal, 0, 512);' 'setMode(BG_MODE3, 0);' 'bgSetGfxPtr(0, 0);' \
        'bgSetMapPtr(0, 0x7000, SC_32x32);'
}

# A picture that the header describes to bgLoad. A second file includes it too.
write_descriptor_viewer() {
    draw-cells 256 256 8 8 100 1 15 res/sky.png opaque
    echo '#include "res/sky.inc"' >other.c
    write_loader 'bgLoad(0, &sky, 0, 0x4000, 0);' 'setMode(BG_MODE1, 0);'
}

expect_sky() {
    make "$@"
    emulate game.sfc 40 frame.png
    same-pixels --region 0,0,256,224 res/sky.png frame.png
}

# shellcheck disable=SC2016  # for Make to expand
start_opensnes() {
    use_opensnes
    write_makefile 'CSRC := $(wildcard main.c other.c)' 'LIB_MODULES := console dma background sprite asset'
}

start_pvsneslib() {
    use_pvsneslib
    write_makefile
    cp "$PVSNESLIB_HOME/devkitsnes/include/hdr.asm" .
}

@test "OpenSNES: assets are right, and out of bank 0, on LoROM, FastROM, SA-1 and HiROM" {
    start_opensnes
    write_viewer
    for board in USE_HIROM=0 USE_FASTROM=1 USE_SA1=1 USE_HIROM=1 'USE_HIROM=1 USE_FASTROM=1'; do
        read -ra settings <<<"$board"
        expect_sky "${settings[@]}"
        grep -q ' sky_tiles_1$' game.sym
        run -1 grep -Ei '^[048c]0:.* sky_(tiles|map|pal)' game.sym
    done
}

@test "OpenSNES: full banks leave the library its own, and one too many is explained" {
    start_opensnes
    echo 'int main(void) { return 0; }' >main.c
    add_binary big ''
    distinct_banks 6 >res/big.bin
    make
    distinct_banks 7 >res/big.bin
    run -2 make
    contains "$output" 'no bank has room for big_data'
    grep -q ROM_BANK_KB "$OPENSNES/make/common.mk" || lacks "$output" ROM_BANKS
}

@test "OpenSNES: bgLoad shows a picture that has no settings" {
    start_opensnes
    write_descriptor_viewer
    expect_sky
    expect_sky USE_HIROM=1
}

@test "OpenSNES: the library unpacks our LZ77 from outside bank 0" {
    start_opensnes
    write_descriptor_viewer
    write_settings res/sky.png.toml tileset convert 'lz = true'
    decoder=$(grep -oi -m 1 'void lzssDecodeVram' "$OPENSNES/lib/include/snes/lzss.h")
    write_loader "${decoder#void }(sky_tiles, 0x4000);" 'dmaCopyVram(sky_map, 0, 2048);' \
        'dmaCopyCGram(sky_pal, 0, 32);' 'setMode(BG_MODE1, 0);' 'bgSetGfxPtr(0, 0x4000);' \
        'bgSetMapPtr(0, 0, SC_32x32);'
    { echo '#include <snes/lzss.h>' && cat main.c; } >lz.c
    expect_sky CSRC=lz.c
    expect_sky CSRC=lz.c USE_HIROM=1
}

@test "OpenSNES: a title's quotes, braces and backslashes reach the header" {
    start_opensnes
    echo 'int main(void) { return 0; }' >main.c
    title='a "b" \n {c} d\e ;%s '
    make ROM_NAME="$title"
    [ "$(tail -c +$((0x7FC0 + 1)) game.sfc | head -c 21)" = "$title" ]
}

@test "OpenSNES: examples give the same ROM with only their include line changed" {
    use_opensnes
    for example in backgrounds/mode1 audio/snesmod_music memory/hirom_demo chips/superfx_hello; do
        for copy in theirs ours; do
            rm -rf $copy
            cp -R "$OPENSNES/examples/$example" $copy
        done
        sed "s|^include .*common.mk|include $ROOT/opensnes.mk|" theirs/Makefile >ours/Makefile
        make -C theirs OPENSNES="$OPENSNES"
        make -C ours OPENSNES="$OPENSNES" -j4
        expect_no_step -C ours OPENSNES="$OPENSNES"
        cmp theirs/*.sfc ours/*.sfc
    done
}

@test "OpenSNES: music on HiROM leaves nothing to do" {
    use_opensnes
    cp -R "$OPENSNES/examples/audio/snesmod_music/." .
    sed -i.old "s|^include .*common.mk|include $ROOT/opensnes.mk|" Makefile
    make OPENSNES="$OPENSNES" USE_HIROM=1 -j4
    expect_no_step OPENSNES="$OPENSNES" USE_HIROM=1
}

@test "OpenSNES: a ROM that the SDK's check refuses is not left to be played" {
    start_opensnes
    add_binary far data
    printf '%s\n' 'extern char far_data[]; char seen;' 'int main(void) { seen = far_data[1]; return 0; }' >main.c
    run -2 make
    contains "$output" bank-blind
    [ ! -e game.sfc ]
    sed -i.old 's/extern/extern const/' main.c
    make
}

@test "PVSnesLib: assets are right on slow and fast LoROM, and on fast HiROM" {
    start_pvsneslib
    write_viewer
    run -0 expect_sky
    lacks "$output" warning:
    rm hdr.asm
    expect_sky USE_FASTROM=1
    [ "$(hex_at game.sfc 0x7FD5 1)" = 30 ]
    cp "$PVSNESLIB_HOME/snes-examples/memory_mapping/hdr.asm" .
    expect_sky HIROM=1 FASTROM=1
}

@test "PVSnesLib: bgLoad shows a picture that has no settings" {
    start_pvsneslib
    write_descriptor_viewer
    expect_sky
}

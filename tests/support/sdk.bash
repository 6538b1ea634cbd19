# For the tests of the C toolchains. Load it after common.

# make_double: a TEST DOUBLE of both SDKs in $DOUBLE, from the files in tests/double.
make_double() {
    local name
    DOUBLE=$BATS_TEST_TMPDIR/double
    mkdir -p "$DOUBLE"/{bin,make,devkitsnes,templates,lib/include,lib/build/lorom}
    cp "$ROOT/tests/double/common.mk" "$DOUBLE/make"
    cp "$ROOT/tests/double/snes_rules" "$DOUBLE/devkitsnes"
    for name in cc65816 wla-65816 wlalink opensnes-{level,sample,music,sprite,tilering}; do
        cp "$ROOT/tests/double/program" "$DOUBLE/bin/$name"
    done
    for name in console dma lzss mode7 mosaic sprite sram; do
        echo "${name}Init:" >"$DOUBLE/lib/build/lorom/$name-asm.o"
    done
    echo ASSET_SECTION >"$DOUBLE/templates/assets.inc"
    echo 'memory map' >"$DOUBLE/templates/memmap.inc"
    printf '%s\n' 'NAME "__ROM_NAME__"' '.include "project_config.inc"' >"$DOUBLE/templates/hdr.asm"
    echo 'typedef unsigned char u8;' >"$DOUBLE/lib/include/snes.h"
}

enter_game() {
    mkdir -p "$BATS_TEST_TMPDIR/game/res"
    cd "$BATS_TEST_TMPDIR/game" || return
}

# add_binary NAME CONTENT [LINE]...: the asset res/NAME.bin.
add_binary() {
    printf '%s' "$2" >"res/$1.bin"
    printf '%s\n' 'tool = "opensnes-assets"' '[binary]' "${@:3}" >"res/$1.bin.toml"
}

# write_c_game: main.c reads the asset `first` and game.h; other.c reads the asset `second`.
write_c_game() {
    add_binary first one
    add_binary second two
    echo '#define LIVES 3' >game.h
    cat >main.c <<'END'
#include "res/first.inc"
#include "game.h"
#ifndef SPEED
#define SPEED 1
#endif
int shown;
int main(void)
{
    shown = FIRST_SIZE + LIVES + SPEED;
    return 0;
}
END
    printf '%s\n' '#include "res/second.inc"' 'int other(void) { return SECOND_SIZE; }' >other.c
}

# Make 3.81 may compare whole seconds; an edit that follows this is newer than the last build.
wait_for_clock() {
    [[ $(make --version) != *' 3.'* ]] || sleep 1
}

# expect_exact [ARGUMENT]...: one make gives the ROM of a clean build, and leaves nothing to do.
# $output is that make's.
expect_exact() {
    local fresh=$BATS_TEST_TMPDIR/fresh
    run -0 make "$@"
    make -q "$@" >/dev/null
    rm -rf "$fresh"
    cp -R . "$fresh"
    make -C "$fresh" clean "$@" >/dev/null
    [ ! -e "$fresh/game.sfc" ]
    make -C "$fresh" "$@" >/dev/null
    cmp game.sfc "$fresh/game.sfc"
    wait_for_clock
}

# expect_change [ARGUMENT]...: the same, and the ROM is not the one that was there.
expect_change() {
    cp game.sfc "$BATS_TEST_TMPDIR/before.sfc"
    expect_exact "$@"
    if cmp -s game.sfc "$BATS_TEST_TMPDIR/before.sfc"; then
        echo "the ROM did not change"
        return 1
    fi
}

# snapshot: every file's name, size and content.
snapshot() {
    find . -type f -exec cksum {} + | sort
}

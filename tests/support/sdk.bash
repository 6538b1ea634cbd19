# For the tests of the C toolchains. Load it after common.

# make_double: a TEST DOUBLE of both SDKs in $DOUBLE, from the files in tests/double.
make_double() {
    local name
    DOUBLE=$BATS_TEST_TMPDIR/double
    mkdir -p "$DOUBLE"/{bin,make,devkitsnes/include,templates,{lib,pvsneslib}/include,lib/build/lorom}
    cp "$ROOT/tests/double/common.mk" "$DOUBLE/make"
    cp "$ROOT/tests/double/snes_rules" "$DOUBLE/devkitsnes"
    for name in cc65816 wla-65816 wlalink opensnes-{level,sample,music,sprite,tilering}; do
        cp "$ROOT/tests/double/program" "$DOUBLE/bin/$name"
    done
    for name in console dma lzss mode7 mosaic sprite sram; do
        echo "${name}Init:" >"$DOUBLE/lib/build/lorom/$name-asm.o"
    done
    echo lzssDecodeVram: >>"$DOUBLE/lib/build/lorom/lzss-asm.o"
    echo '.ROMBANKS 8' >"$DOUBLE/devkitsnes/include/hdr.asm"
    echo ASSET_SECTION >"$DOUBLE/templates/assets.inc"
    echo 'memory map' >"$DOUBLE/templates/memmap.inc"
    printf '%s\n' 'NAME "__ROM_NAME__"' '.include "project_config.inc"' >"$DOUBLE/templates/hdr.asm"
    echo 'typedef unsigned char u8;' | tee "$DOUBLE"/{lib,pvsneslib}/include/snes.h >/dev/null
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

# expect_no_step [ARGUMENT]...: a make compiles, assembles and links nothing.
expect_no_step() {
    local said
    said=$(make "$@")
    ! grep -E '^(\[(CC|AS|LD|SMCONV)\]|Compiling|Doing obj|Linking)' <<<"$said"
}

# expect_exact [ARGUMENT]...: one make gives the ROM of a clean build, and leaves nothing to do.
# $output is that make's.
expect_exact() {
    local fresh=$BATS_TEST_TMPDIR/fresh
    run -0 make "$@"
    expect_no_step "$@"
    rm -rf "$fresh"
    cp -R . "$fresh"
    make -C "$fresh" "$@" clean >/dev/null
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

# reword SDK FILE [WORDING]: prints the folder of a copy of the SDK whose Make file has its recipes
# in other words. WORDING in the environment runs a whole suite so.
# shellcheck disable=SC2016  # a $ in quotes is for Make
reword() {
    local copy=$BATS_TEST_TMPDIR/reworded wording=${3:-${WORDING:-}} edits tab=$'\t'
    local tool="^$tab"'@?\$\((CC|AS|LD)\) '
    case $wording in
    '') echo "$1" && return ;;
    prefix) edits="/$tool/s/^$tab@?/&cd . \\&\\& env LC_ALL=C /" ;;
    suffix) edits="/$tool/s/\$/ || { echo failed >\\&2; exit 1; }/" ;;
    step) edits="/^$tab"'@?\$\(LD\) .*linkfile/s/$/\n\t@echo signed >>$@/' ;;
    crlf) edits='s/$/\r/' ;;
    november) edits='
        /^\t@?\$\(CC\) /s/$/ || { echo hint; exit 1; }/
        /^\t@?\$\(LD\) .*linkfile/s/\) (.*)/) -d \1 > $@.ldlog 2>\&1 \\\n\t\t|| { cat $@.ldlog >\&2; rm -f $@.ldlog; exit 1; }\n\t@cat $@.ldlog; rm -f $@.ldlog/
        s/^(%\.c\.o: %\.c|project_config\.inc:|linkfile:)/& .opensnes_config/
        /^clean:/s/$/ clean_config\nclean_config: ; @rm -f .opensnes_config\nclean:/
        /^clean:/s/^/.opensnes_config: FORCE\n\t@echo "$(ASFLAGS)" >$@.tmp; cmp -s $@.tmp $@ || cp $@.tmp $@; rm $@.tmp\nFORCE:\n/' ;;
    esac
    mkdir -p "$copy/${2%/*}"
    find "$1" -mindepth 1 -maxdepth 1 ! -name "${2%/*}" -exec ln -s {} "$copy" \;
    find "$1/${2%/*}" -mindepth 1 -maxdepth 1 ! -name "${2#*/}" -exec ln -s {} "$copy/${2%/*}" \;
    sed -E "$edits" "$1/$2" >"$copy/$2"
    ! cmp -s "$1/$2" "$copy/$2" && echo "$copy"
}

# flags_count_everywhere OBJECT: that of main.c.
# shellcheck disable=SC2016,SC2154  # a $ in quotes is for Make, and bats sets $output
flags_count_everywhere() {
    expect_exact
    echo 'CFLAGS += $(if $(FAST),-DSPEED=$(FAST))' >>Makefile
    expect_change FAST=2
    expect_change FAST=3
    printf '%s\n' 'debug: FAST := 4' 'debug: all' >>Makefile
    expect_change debug
    expect_change
    echo "$1: CFLAGS += -DSPEED=5" >>Makefile
    expect_change
    lacks "$output" other.c
}

# survives_a_kill VARIABLE...: each program in turn dies with Make, its output half written.
survives_a_kill() {
    local program lives=0 wrapped=$BATS_TEST_TMPDIR/wrapped
    for program; do
        # shellcheck disable=SC2016  # for the script
        printf '%s\n' '#!/bin/sh' "$(echo "show: ; @echo \$($program)" | make -s -f Makefile -f - show | tail -n 1)"' "$@" || exit' \
            '[ -e ../kill ] || exit 0' 'for word; do [ "$last" = -o ] && out=$word; last=$word; done' \
            'echo half >"${out:-$last}"' 'kill -9 0' >"$wrapped"
        chmod +x "$wrapped"
        make "$program=$wrapped"
        echo "#define LIVES $((++lives + 10))" >game.h
        touch ../kill
        run ! setsid -w make "$program=$wrapped"
        rm ../kill
        expect_exact "$program=$wrapped"
    done
}

# each_gets_its_own_rom: two Makes at once, with other targets and flags.
# shellcheck disable=SC2016  # a $ in quotes is for Make
each_gets_its_own_rom() {
    printf '%s\n' 'both: 7.rom 8.rom' '%.rom: ; $(MAKE) TARGET=$*.sfc CFLAGS=-DSPEED=$*' >>Makefile
    make -j2 both
    mkdir ../together
    mv 7.sfc 8.sfc ../together
    make clean
    make both
    cmp 7.sfc ../together/7.sfc
    cmp 8.sfc ../together/8.sfc
    run -1 cmp 7.sfc 8.sfc
}

#!/usr/bin/env bats
# The games of release 0.1.0, taken from git, are built by that release and then, in place, by this one.
# shellcheck disable=SC2016  # Make expands what is in single quotes
load ../support/common

RELEASE=51f1669
OLD=$ROOT/build/release-0.1.0

setup_file() {
    [ ! -x "$OLD/build/opensnes-assets" ] && git -C "$ROOT" cat-file -e $RELEASE 2>/dev/null || return 0
    mkdir -p "$OLD"
    git -C "$ROOT" archive $RELEASE | tar -x -C "$OLD"
    env -u BUILD make -s -C "$OLD" CFLAGS=-O0 LEVEL1=-O1 >/dev/null
}

shoot() {
    emulate --hold right+up:40-70 game.sfc 35 "$1-still.png" 80 "$1-moved.png"
}

upgrade_each() {
    [ -x "$OLD/build/opensnes-assets" ] || skip "the release is not in git's history here"
    local game
    for game in "$OLD"/examples/*/ "$OLD/runtime/starter"; do
        cp -R "$game" "$BATS_TEST_TMPDIR/$(basename "$game")"
        cd "$BATS_TEST_TMPDIR/$(basename "$game")" || return
        sed -i '/^include/d; s/^TARGET .*/TARGET := game.sfc/' Makefile
        echo 'include $(PIPELINE)/opensnes.mk' >>Makefile
        OPENSNES_ASSETS_TOOL=$OLD/build/opensnes-assets make -s PIPELINE="$OLD"
        shoot old
        cp game.sfc old.rom
        run -0 make PIPELINE="$ROOT"
        contains "$output" res/
        lacks "${output,,}" warning
        [ -z "$(find . -name '*.orig')" ]
        make -q PIPELINE="$ROOT" game.sfc
        shoot new
        same-pixels old-still.png new-still.png
        same-pixels old-moved.png new-moved.png
    done
}

@test "on ca65 they build with no warning, and show the same frames" {
    upgrade_each
}

@test "and on OpenSNES" {
    use_opensnes
    upgrade_each
}

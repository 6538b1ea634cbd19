#!/usr/bin/env bats
# From the last commit's archive, or its git URL, to a game on screen.
load ../support/common
load ../support/starter

# A user's build has none of the tests' help.
as_a_user() {
    git -C "$ROOT" rev-parse -q --verify HEAD >/dev/null || skip "this is not a git checkout"
    unset OPENSNES_ASSETS_TOOL BUILD
    export CFLAGS=-O0 # the shortest compilation
}

# install_built ARGUMENT...: installs the build under test.
install_built() {
    make -s -C "$ROOT" -o "$BUILD/opensnes-assets" BUILD="$BUILD" "$@"
}

@test "the archive installs; with the sources deleted and the tree moved, a new game runs" {
    as_a_user
    make -s -C "$ROOT" dist BUILD="$PWD/out"
    version=$(opensnes-assets --version)
    release=opensnes-assets-${version##* }
    [ "$(tar -tzf "out/$release.tar.gz" | cut -d/ -f1 | sort -u)" = "$release" ]
    tar -xzf "out/$release.tar.gz"
    make -s -C "$release" install PREFIX="$PWD/first"
    rm -rf "$release"
    mv first moved

    moved/bin/opensnes-assets init game
    grep -qx "include $(pwd -P)/moved/include/opensnes.mk" game/Makefile
    make -C game
    plays game
    make -q -C game

    synth jump.wav
    moved/bin/opensnes-sample encode jump.wav
    [ -s jump.brr ]
}

@test "a git submodule builds itself, and installs for a bare include" {
    as_a_user
    git init -q game
    git -C game -c protocol.file.allow=always submodule -q add "file://$ROOT" tools/assets
    cp -R "$ROOT"/templates/starter/{Makefile,main.s,res} game
    echo 'include tools/assets/opensnes.mk' >>game/Makefile
    synth game/res/beep.wav
    echo '[encode]' >game/res/beep.wav.toml
    make -C game
    [ -n "$(find game -name beep.brr)" ]
    plays game
    [ -z "$(git -C game/tools/assets status --porcelain)" ]

    rm -r game/{Makefile,main.s,res}
    game/tools/assets/build/opensnes-assets init game
    grep -qx 'include tools/assets/opensnes.mk' game/Makefile

    make -s -C game/tools/assets install PREFIX="$PWD/prefix"
    rm -rf game
    prefix/bin/opensnes-assets init second
    sed -i.old 's/^include .*/include opensnes.mk/' second/Makefile
    make -C second -I "$PWD/prefix/include"
    plays second
}

@test "DESTDIR stages the tree, readable by all, and uninstall removes only its files" {
    stage="$PWD/it's a \"stage\""
    mkdir -p "$stage/usr/local/bin"
    touch "$stage/usr/local/bin/other"
    umask 077
    run -0 install_built install DESTDIR="$stage"
    lacks "$output" "make -I"
    cd "$stage/usr/local"
    ls include/opensnes.mk share/man/man1/opensnes-{assets,image}.1 \
        share/opensnes-assets/{rules/ca65.mk,runtime/snes.i65,schema/settings.schema.json}
    bin/opensnes-image --help
    [ -z "$(find . ! -type l ! -perm -004)" ]

    install_built uninstall DESTDIR="$stage"
    [ "$(find . ! -type d)" = ./bin/other ]
}

@test "a prefix where Make does not look gets its -I, and ~ is the home folder" {
    # shellcheck disable=SC2088  # as zsh and dash pass it
    HOME=$PWD run -0 install_built install PREFIX='~/tools'
    contains "$output" "make -I $PWD/tools/include"
    [ -x tools/bin/opensnes-assets ]
}

@test "a second install drops the rules that an older version left" {
    install_built install PREFIX="$PWD/p"
    touch p/share/opensnes-assets/rules/old.mk
    install_built install PREFIX="$PWD/p"
    [ ! -e p/share/opensnes-assets/rules/old.mk ]
}

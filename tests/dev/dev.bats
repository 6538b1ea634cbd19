#!/usr/bin/env bats
# The developer's own tools: the layer check, `make setup` and the benchmark's arithmetic.
load ../support/common

# Doubles of the package tools, which know as installed the lines of ./installed.
# shellcheck disable=SC2016  # the scripts' own variables
fake_debian() {
    mkdir bin
    printf '#!/bin/sh\n%s\n' "grep -qx \"\$4\" '$PWD/installed' && echo installed" >bin/dpkg-query
    printf '#!/bin/sh\n%s\n' "sleep 0.2; echo \"apt-get \$*\" >>'$PWD/calls'" >bin/apt-get
    printf '#!/bin/sh\n%s\n' "echo sudo >>'$PWD/calls'; exec \"\$@\"" >bin/sudo
    printf '#!/bin/sh\necho %s\n' "$1" >bin/id
    chmod +x bin/*
    PATH=$PWD/bin:$PATH
    printf '%s\n' gcc cc65 >installed
}

@test "the layer check passes the tree, and names an include that points up" {
    "$ROOT/dev/check-layers" "$ROOT/src"
    mkdir -p src/{snes,misc}
    printf '#include %s\n' '"base/text.h"' '<sys/stat.h>' '"product/kind.h"' '"../cli/a.h"' >src/snes/a.c
    echo >src/misc/b.h
    run -1 "$ROOT/dev/check-layers" src
    [ ${#lines[@]} -eq 3 ]
    contains "$output" "a.c:3: snes/ may not include product/kind.h" a.c:4 "misc/ is not a layer"
}

@test "the circle check names two files that call each other, and passes a chain" {
    echo 'void b(void); void a(void) { b(); }' >a.c
    echo 'void c(void); void b(void) { c(); }' >b.c
    echo 'void a(void); void c(void) { a(); }' >c.c
    cc -c a.c b.c c.c
    "$ROOT/dev/check-circles" a.o b.o
    run -1 "$ROOT/dev/check-circles" a.o b.o c.o
    contains "$output" a.o b.o c.o
}

@test "setup installs only what is missing, through sudo unless it is root" {
    fake_debian 1000
    run -0 "$ROOT/dev/install-packages" gcc cc65
    [ -z "$output" ]
    [ ! -e calls ]
    "$ROOT/dev/install-packages" gcc bats cc65
    contains "$(cat calls)" sudo update
    grep -q 'install .*--no-install-recommends bats$' calls

    rm -r bin calls
    fake_debian 0
    "$ROOT/dev/install-packages" bats
    lacks "$(cat calls)" sudo
}

@test "on another system, setup names the packages of Homebrew, Fedora and Arch" {
    mkdir bin
    cp "$(command -v awk)" bin
    PATH=$PWD/bin run -0 "$ROOT/dev/install-packages" gcc libinih-dev libpng-dev bats
    contains "$output" "brew install libpng inih" "dnf install gcc libpng-devel inih-devel" \
        "--needed gcc libpng libinih" "Debian calls: bats"
}

@test "a clone by Git for Windows has no CRLF, and no file needs a link" {
    git -C "$ROOT" rev-parse HEAD >/dev/null || skip "this is no git checkout"
    git -c core.autocrlf=true clone -q "$ROOT" clone
    run -0 git -C clone ls-files --eol --stage
    contains "$output" w/lf
    lacks "$output" w/crlf
    lacks "$output" "120000 "
}

@test "where links cannot be made, each tool's name is a script" {
    mkdir bin 'my tools'
    printf '#!/bin/sh\nexit 1\n' >bin/ln
    chmod +x bin/ln
    cp "$BUILD/opensnes-assets" 'my tools'
    PATH=$PWD/bin:$PATH "$ROOT/dev/link-command" 'my tools/opensnes-image'
    [ ! -L 'my tools/opensnes-image' ]
    [ "$('my tools/opensnes-image' --help)" = "$(opensnes-image --help)" ]
}

@test "under -j, nothing is compiled before setup has ended" {
    fake_debian 0
    printf '#!/bin/sh\n%s\n' "echo compiler >>'$PWD/calls'; exit 1" >bin/pkg-config
    chmod +x bin/pkg-config
    run -2 make -C "$ROOT" -j8 setup demo test BUILD="$PWD/build" CC=false
    [[ $(sed -n 2p calls) == *install*libpng-dev* ]]
    [ "$(sed -n 3p calls)" = compiler ]
}

@test "setup brings the emulator only for the tests" {
    run -0 make -n -C "$ROOT" -o all setup all
    lacks "$output" libretro
    contains "$(make -n -C "$ROOT" setup)" libretro cc65
}

# ci_with MAKE_SCRIPT: runs .ci/run on doubles of make and micromamba.
ci_with() {
    mkdir -p bin .ci
    cp "$ROOT/.ci/run" .ci
    printf '#!/bin/sh\n%s\n' "$1" >bin/make
    printf '#!/bin/sh\n' >bin/micromamba
    chmod +x bin/*
    git init -q
    PATH=$PWD/bin:$PATH .ci/run
}

@test "CI ends in the count, which a step that fails is part of" {
    count='echo "7 passed, 0 failed, 2 skipped"'
    run -0 ci_with "$count"
    [ "${lines[${#lines[@]} - 1]}" = "7 passed, 0 failed, 2 skipped" ]
    run -1 ci_with "$count; case \$* in *lint*) exit 2 ;; *demo*) touch stray ;; esac"
    contains "$output" "FAILED: demo" "FAILED: lint" "== ARM64 took"
    [ "${lines[${#lines[@]} - 1]}" = "7 passed, 2 failed, 2 skipped" ]
    run -1 ci_with 'case $* in *"setup test "*) exit 2 ;; esac'
    [ "${lines[${#lines[@]} - 1]}" = "0 passed, 1 failed, 0 skipped" ]
}

@test "make help names each goal that CI and the docs rely on" {
    run -0 make -s -C "$ROOT" help
    contains "$output" "make "{setup,demo,install,dist,docs,test-clang,coverage,lint,bench}
}

@test "a benchmark row is judged before it is rounded, and an absent peer is named" {
    . "$ROOT/bench/table.bash"
    [ "$(row_faster job 2 peer 3 1.5)" = "| job | 2.000 ms | peer: 3.000 ms | 1.500x as fast | 1.5x or more | met |" ]
    contains "$(row_faster job 2 peer 2.99999 1.5)" MISSED
    contains "$(row_share job 102.5 bound 100 "" 1.025)" "| met |"
    contains "$(row_share job 102.501 bound 100 "" 1.025)" MISSED
    contains "$(row_under job 32 MB 32)" MISSED
    run -1 have no-such-peer job
    contains "$output" "no-such-peer is not on PATH" skipped
}

@test "a race alternates the sides, takes the median, and fails with its command" {
    . "$ROOT/bench/race.bash"
    PATH=$BUILD/bench:$PATH
    mkdir ours peer
    race 2 true sh -c 'printf o >>../order' -- sh -c 'printf p >>../order'
    [ "$(cat order)" = oppo ]
    printf '%s 1\n' 9000 1000 2000 10000 >samples
    [ "$(median_ms samples)" = 5.5 ]
    run -1 sample ours true false
}

@test "figures replace the end of their page, unless the run failed" {
    printf '%s\n' method '## Figures' old >page
    cp page before
    run -1 "$ROOT/bench/publish" page sh -c 'echo half; false'
    cmp before page
    "$ROOT/bench/publish" page echo new
    [ "$(cat page)" = $'method\n## Figures\n\nnew' ]
}

@test "the figures are the listed rows under their new names, and all must have been measured" {
    printf '%s\n' '# A comment' '[two]' 'c => Sea' '[one]' a >list
    table() { printf '%s\n' "of $*" '|---|' '| a | 1 |' '| b | | | | | skipped |' '| a | 2 |' '| c | 3 |'; }
    export -f table
    run -0 --separate-stderr "$ROOT/bench/figures" list table
    [ "$output" = $'of two one\n|---|\n| Sea | 3 |\n| a | 1 |' ]
    echo b >>list
    run -1 "$ROOT/bench/figures" list table
    contains "$output" "not measured: b"
}

@test "the benchmark's error agrees with the corpus on libimagequant" {
    need_corpus
    pkg-config --exists imagequant || skip "libimagequant is not installed"
    make -s -C "$ROOT" BUILD="$PWD/b" "$PWD/b/bench/imagequant"
    b/bench/imagequant "$CORPUS/photos/photo_ria.png" result.png
    "$BUILD/bench/error" "$CORPUS/photos/photo_ria.png" result.png >error
    awk -v e="$(cat error)" '$1 == "photo_ria.png" { near = e > $4 * 0.99 && e < $4 * 1.01 }
        END { exit !near }' "$CORPUS/photos/figures.tsv"
}

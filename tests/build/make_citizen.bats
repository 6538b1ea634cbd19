#!/usr/bin/env bats
# A build does no more than it must, and Make's options and the game's own rules work as ever.
# shellcheck disable=SC2016  # Make expands what is in single quotes
load ../support/common
load ../support/rom
load ../support/make

ALL_ASSETS=res/level.bin,res/plane.toml,res/sky.png,res/town.png

@test "the include line alone converts, one line an asset, and a second make does nothing" {
    new_game
    rm ./*.s
    [ "$(steps assets)" = $ALL_ASSETS ]
    before=$(snapshot)
    run -0 make assets
    contains "$output" "Nothing to be done"
    [ "$(snapshot)" = "$before" ]
}

@test "a changed zoom converts that asset alone, assembles its one reader, and links" {
    built_game
    sed -i 's/80/60/' res/plane.toml
    [ "$(steps -j8)" = "ca65 main.s,ld65 game.sfc,res/plane.toml" ]
    [ "$(steps)" = "" ]
}

@test "a comment or a touch assembles and links nothing" {
    built_game
    echo '# why not' >>res/plane.toml
    later res/town.png
    [ "$(steps)" = res/plane.toml,res/town.png ]
    make -q
}

@test "a pixel edit links, and assembles none of the game's code" {
    built_game
    draw res/town.png 9
    [ "$(steps)" = "ld65 game.sfc,res/town.png" ]
}

@test "-n and -q write nothing, and tell the truth" {
    new_game
    for _ in before after; do
        before=$(snapshot)
        run -1 make -q
        run -0 make -n
        contains "$output" res/town.png "ld65 game.sfc"
        [ "$(snapshot)" = "$before" ]
        make -s
        make -q
        run -0 make -n
        lacks "$output" res/town.png
        draw res/town.png 9
    done
}

@test "-B converts everything, -s says nothing, V=1 shows commands, -C works" {
    built_game
    [ "$(steps -B assets)" = $ALL_ASSETS ]
    [ "$(steps -j2 -Bk assets)" = $ALL_ASSETS ]
    [ "$(make -sB 2>&1)" = "" ]
    later res/town.png
    contains "$(make V=1 NOT_OPTIONS=Bnqs)" "opensnes-assets build" "res/town.png: "
    draw res/town.png 9
    (cd / && make -s -C "$BATS_TEST_TMPDIR")
    same_as_clean
}

@test "a refused asset fails every build until it is mended, and the others are converted" {
    built_game
    echo junk >res/sky.png
    draw res/town.png 9
    run ! make
    contains "$output" "res/sky.png: " "res/town.png: 9 tiles"
    lacks "$output" ld65
    run ! make
    run ! make -q
    draw res/sky.png 3
    rebuilds_exactly
}

@test "-k converts all that does not depend on a failure" {
    new_game
    echo 'zoon = 3' >>res/plane.toml
    echo junk >res/bad.png
    reading_palette good town
    reading_palette unlucky bad
    run ! make
    contains "$output" "res/plane.toml: line 5: " zoom
    [ ! -e res/town.pic ]
    run ! make -k
    [ -e res/good.pic ]
    [ ! -e res/unlucky.pic ]
    [ ! -e game.sfc ]
}

@test "one output as the goal converts that asset and what it reads, whatever else is broken" {
    new_game
    reading_palette cliff town
    echo 'zoon = 3' >>res/plane.toml
    [ "$(steps res/cliff.pic)" = res/cliff.png,res/town.png ]
    contains "$(make ./res/cliff.pic)" "up to date"
    draw 'res/old map.png' 2
    [ "$(steps 'res/old map.pal')" = "res/old map.png" ]
    run ! make res/plane.inc
    contains "$output" zoon
}

@test "make clean all" {
    built_game
    contains "$(steps -j8 clean all)" "ld65 game.sfc,$ALL_ASSETS"
    same_as_clean
}

@test "a goal of the game's that cleans and then builds" {
    new_game 'rebuild: clean all' 'fresh: clean assets' 'distclean: clean'
    reading_palette cliff town
    make -s
    make -s rebuild
    same_as_clean all
    later res/cliff.png
    make -s rebuild
    same_as_clean all
    make -s fresh
    [ -e res/cliff.pic ]
    make -s distclean
    [ ! -e res/cliff.pic ]
}

@test "a game's own report, watch or help gets a fresh ROM and fresh assets" {
    new_game 'TARGET := kart.sfc' 'report: $(TARGET) ; @:' 'watch: all ; @:' 'help: assets ; @:'
    shapes=4
    for goal in report watch report; do
        draw res/town.png $((++shapes))
        make -s "$goal"
        same_as_clean all
    done
    draw res/town.png 9
    [ "$(steps help)" = res/town.png ]
}

@test "a game may start its recipes with another character" {
    [[ $(make --version) != *" 3.81"* ]] || skip "Make 3.81 has no .RECIPEPREFIX"
    new_game '.RECIPEPREFIX = >'
    printf '%s\n' 'mine: all' '>@echo mine' >>Makefile
    [ "$(make -s mine)" = mine ]
    same_as_clean
}

@test "the game's default goal, its own help and Make's built-in rules still work" {
    new_game 'first: copy hello' 'copy: res/level.dat ; cp $< $@' 'help: ; @echo mine'
    printf '#!/bin/sh\n' >hello.sh
    make 2>errors
    [ ! -s errors ]
    cmp copy res/level.bin
    [ -x hello ]
    [ ! -e game.sfc ]
    [ "$(make help 2>&1)" = mine ]
    run ! make runway
}

@test "make why gives each reason" {
    new_game
    contains "$(make why)" "res/town.png: it has not been converted yet"
    reading_palette cliff town
    draw res/cave.png 2
    make -s
    [ "$(make why)" = "Every asset is up to date." ]
    later res/town.png
    rm res/sky.map res/cave.png
    echo more >>res/level.dat
    before=$(snapshot)
    contains "$(make why)" "res/town.png: res/town.png changed" \
        "res/cliff.png: res/town.pal, which it reads, may change" \
        "res/sky.png: res/sky.map, which it writes, is gone" \
        "res/level.bin: res/level.dat, which it writes, was changed" "res/cave.pic: will be removed"
    run -0 make why
    lacks "$output" plane
    [ "$(snapshot)" = "$before" ]
}

@test "make help names every goal and variable of the Make reference" {
    write_makefile
    run -0 make help
    mapfile -t words < <(sed -n 's/^| `\(make \)\?\([a-zA-Z_]*\)`.*/\2/p' "$ROOT/docs/make.md")
    [ ${#words[@]} -gt 15 ]
    contains "$output" "${words[@]}"
}

@test "make run builds, then starts the emulator" {
    new_game
    contains "$(make run 'EMULATOR=wc -c')" "131072 game.sfc"
    run ! make run EMULATOR=
    contains "$output" "Set EMULATOR"
}

# within COMMAND...: waits until it succeeds.
within() {
    for _ in $(seq 600); do
        "$@" && return
        sleep 0.05
    done
    cat "$BATS_TEST_TMPDIR.log"
    return 1
}

@test "make watch builds after each save, and survives errors" {
    new_game
    contains "$(make -n watch)" "watch"
    timeout 120 make watch >"$BATS_TEST_TMPDIR.log" 2>&1 3>&- &
    within grep -qs 'level one' game.sfc
    echo junk >res/town.png
    within grep -q "the build failed" "$BATS_TEST_TMPDIR.log"
    draw res/town.png 9
    printf 'level two' >res/level.bin
    within grep -q 'level two' game.sfc
    echo '.byte "new code"' >>other.s
    within grep -q 'new code' game.sfc
    kill $!
    wait $! || true
}

@test "make watch builds the last of several saves, each made during the build before" {
    new_game 'all: saves noise'
    cat >>Makefile <<'END'
.PHONY: saves noise
noise: ; @date +%N >noise.txt; echo >>.builds
saves: game.sfc
	@for n in 1 2 3 4 5 6 7; do [ -e .$$n ] || { touch .$$n; echo save $$n >res/level.bin; break; }; done
END
    timeout 120 make watch >"$BATS_TEST_TMPDIR.log" 2>&1 3>&- &
    within grep -qs 'save 7' game.sfc
    # A file that every build writes is no save.
    sleep 2
    kill $!
    wait $! || true
    [ "$(wc -l <.builds)" -eq 8 ]
}

@test "a tool that crashes, and an unknown toolchain, stop the build" {
    new_game
    run ! make OPENSNES_ASSETS_TOOL=false
    contains "$output" "did not list the assets"
    run ! make TOOLCHAIN=gcc
    contains "$output" "opensnes, pvsneslib, ca65 or own"
}

@test "more assets than one command line holds" {
    write_makefile
    draw first.png 2
    long=$(printf 'x%.0s' $(seq 200))
    for n in $(seq 400); do cp first.png "res/$long$n.png"; done
    [ "$(make -j2 assets | grep -c ' tiles')" -eq 400 ]
    [ "$(grep -c '_tiles:$' .opensnes-assets/assets.asm)" -eq 400 ]
    make -q assets
}

@test "the rules fragment builds and rebuilds the assets by itself" {
    new_game
    reading_palette cliff town
    draw 'res/old map (2) #1.png' 2
    echo 'include assets.mk' >Makefile
    opensnes-assets rules >assets.mk
    grep -qx 'res/cliff.inc: res/cliff.png res/cliff.png.toml res/town.pal' assets.mk
    [ "$(steps -j8)" = "res/cliff.png,res/level.bin,res/old map (2) #1.png,res/plane.toml,res/sky.png,res/town.png" ]
    make -q
    sleep 1
    draw res/town.png 9 5
    rm res/sky.map
    [ "$(steps -j8)" = res/cliff.png,res/sky.png,res/town.png ]
    make -q
    sleep 1
    rm res/level.bin*
    opensnes-assets rules >assets.mk
    make -s
    rm assets.mk
    write_makefile
    same_as_clean assets
}

@test "a checkout builds its tool when it is missing or outdated, once, with its own flags" {
    unset OPENSNES_ASSETS_TOOL
    mkdir -p checkout/src/cli game
    cp -R "$ROOT/opensnes.mk" "$ROOT/rules" checkout
    touch checkout/src/cli/main.c
    printf '%s\n' 'build/opensnes-assets: src/cli/main.c' \
        $'\t'"echo 'built[\$(CFLAGS)]' >>../builds && cp $BUILD/opensnes-assets build/new && mv build/new \$@" \
        >checkout/Makefile
    cd game
    echo 'include ../checkout/opensnes.mk' >Makefile
    draw res/town.png 2
    make -s assets CFLAGS=-mconsole &
    make -s assets CFLAGS=-mconsole
    wait $!
    make -s assets
    [ -e res/town.pic ]
    [ "$(cat ../builds)" = 'built[]' ]
    sleep 1
    touch ../checkout/src/cli/main.c
    make -s assets
    [ "$(wc -l <../builds)" -eq 2 ]
    echo 'fail: ; false' >../checkout/Makefile
    rm ../checkout/build/opensnes-assets
    run ! make assets
    contains "$output" "did not build" setup
}

@test "a Makefile is still remade by the game's own pattern rule" {
    write_makefile '%: %.in ; cp $< $@'
    sed '1i $(info remade)' Makefile >Makefile.in
    touch -d 2001-01-01 Makefile
    contains "$(make assets)" remade
}

#!/usr/bin/env bats
# The kinds that the SDK's tools convert, against the test double of those tools.
load ../support/common
load ../support/rom
load ../support/sdk

setup() {
    make_double
    export OPENSNES=$DOUBLE TMPDIR=$BATS_TEST_TMPDIR/scratch
    mkdir "$TMPDIR"
    enter_game
    write_makefile
    echo 'int main(void) { return 0; }' >main.c
}

add_sample() {
    synth res/coin.wav
    write_settings res/coin.wav.toml sample encode
}

add_ring() {
    printf '%s\n' "$@" >res/ring.png
    write_settings res/ring.png.toml tilering convert
}

@test "a tile ring follows its picture and its tool" {
    add_ring first
    expect_exact -j8
    contains "$(cat game.sfc)" res/ring.chr
    add_ring second
    expect_change
    echo '# newer' >>"$DOUBLE/bin/opensnes-tilering"
    run -0 make
    contains "$output" ring
    lacks "$output" '[LD]'
    rm res/ring.png*
    expect_change
    [ ! -e res/ring.chr ]
    [ -z "$(ls "$TMPDIR")" ]
}

@test "the tool gets settings that it cannot misread" {
    add_ring picture
    write_settings res/ring.png.toml tilering convert 'no-mirrors = false' '  priority=true # a note'
    make assets
    contains "$(cat res/ring.chr)" 'priority = true'
    lacks "$(cat res/ring.chr)" mirrors
}

@test "every kind builds, and clean removes all that the tools wrote" {
    add_sample
    draw-cells 64 64 8 8 4 1 3 res/world.png
    write_settings res/world.png.toml tilering convert
    draw-cells 32 32 8 8 4 1 3 res/hero.png
    echo tune >../outside.it
    write_settings res/songs.toml music bank 'inputs = [' '"../../outside.it",' ']'
    before=$(snapshot)
    make
    contains "$(cat game.sfc)" res/coin.brr res/world.chr res/hero.pic
    lacks "$(cat game.sfc)" songs
    contains "$(cat res/songs.bnk)" tune
    make clean
    [ "$(snapshot)" = "$before" ]
}

@test "the SDK's own sample rule leaves a sample with settings alone" {
    add_sample
    make assets
    touch -t 200001010000 res/coin.brr
    make assets
    make res/coin.brr
    lacks "$(cat res/coin.brr)" 'own sample rule'
}

@test "a tool's words reach the user, and its failure changes no file" {
    add_ring 'run echo "too wide" >&2'
    run -0 opensnes-assets tilering convert res/ring.png
    contains "$output" 'too wide'
    for ending in '1|too long|echo too long; exit 1' '3|disk full|echo disk full; exit 3' \
        '1|status 9|exit 9' '1|signal 9|kill -9 $$' '1|did not write|rm res/ring.inc'; do
        IFS='|' read -r code words script <<<"$ending"
        add_ring "run $script"
        before=$(snapshot)
        run "-$code" opensnes-assets tilering convert res/ring.png
        contains "$output" res/ring.png "$words"
        [ "$(snapshot)" = "$before" ]
    done
    [ -z "$(ls "$TMPDIR")" ]
}

@test "a missing tool or SDK is named" {
    add_ring picture
    rm "$DOUBLE/bin/opensnes-tilering"
    run -2 make
    contains "$output" res/ring.png bin/opensnes-tilering 'this SDK lacks'
    OPENSNES='' run -2 make assets
    contains "$output" opensnes-tilering 'set OPENSNES'
}

@test "settings that the tool cannot honour are refused" {
    add_ring picture
    printf '%s\n' 'tool = "opensnes-tilering"' 'name = "cash"' '[convert]' >res/ring.png.toml
    run -1 opensnes-assets tilering convert res/ring.png
    contains "$output" 'rename the file'
    echo picture >res/1up.png
    run -1 opensnes-assets tilering convert res/1up.png
    contains "$output" 'with a letter'
}

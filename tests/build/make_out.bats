#!/usr/bin/env bats
# With ASSET_OUT, all that we write goes under that folder, and names mean what they did.
load ../support/common
load ../support/rom
load ../support/make

export OUT=build

sources() {
    find . ! -path './build*' ! -name '*.sfc' | sort
}

@test "the ROM is as without it, and make clean leaves the sources alone" {
    new_game
    reading_palette cliff town
    draw res/photo.png 8 40
    write_settings res/photo.png.toml palette quantize
    write_settings res/photo_indexed.png.toml tileset convert
    write_settings res/view.toml assets scene '[[background]]' 'file = "back.png"'
    reading_palette back town
    echo '.incbin "res/cliff.pal"' >>other.s
    make -s
    cp game.sfc first.sfc
    make -s clean
    before=$(sources)
    for out in build ./build/ "$PWD/build/a/b"; do
        quietly -j4 ASSET_OUT="$out"
        make -q ASSET_OUT="$out"
        make -s report ASSET_OUT="$out"
        [ -e "$out/assets-report.html" ]
        cmp game.sfc first.sfc
        [ "$(sources)" = "$before" ]
        make -s clean ASSET_OUT="$out"
        [ ! -e "$out" ]
    done
}

@test "a change runs down a chain of palettes, and a removed asset's outputs go" {
    new_game 'ASSET_OUT := build'
    reading_palette b town
    reading_palette a b
    rebuilds_exactly -j8
    draw res/town.png 9 7
    rebuilds_exactly -j8
    cmp build/res/town.pal build/res/a.pal
    rm res/a.png* res/sky.png*
    rebuilds_exactly
    rm -r build
    [ "$(steps res/b.pic)" = res/b.png,res/town.png ]
    [ "$(steps build/res/level.dat)" = res/level.bin ]
}

@test "two configurations build side by side, from the game's own folder too" {
    new_game 'ASSET_DIRS := .'
    draw res/photo.png 8 40
    write_settings res/photo.png.toml palette quantize
    full=(ASSET_OUT=build-full TARGET=full.sfc)
    demo=(ASSET_OUT=build-demo TARGET=demo.sfc ASSET_IGNORE='sky.png photo.png')
    quietly "${full[@]}" &
    quietly "${demo[@]}"
    wait $!
    make -q "${full[@]}"
    make -q "${demo[@]}"
    [ ! -e build-demo/res/sky.pic ]
    make -s clean "${demo[@]}"
    make -q "${full[@]}"
}

@test "read-only art outside the game's folder builds, and is included by its own path" {
    draw art/far.png 4
    draw work/shared/art/near.png 5
    mkdir work/game
    cd work/game
    new_game 'ASSET_OUT := build' 'ASSET_DIRS := res ../../art ../shared/art'
    reading_palette cliff ../../../art/far
    printf '.include "%s.i65"\n' ../../art/far ../shared/art/near >>other.s
    chmod -R a-w ../../art ../shared res
    unprivileged make -s
    make -q
    chmod -R u+w ../../art ../shared res
    [ "$(find ../../art ../shared -type f | wc -l)" -eq 2 ]
    cmp build/up/up/art/far.pal build/res/cliff.pal
    make -s clean
    [ ! -e build ]
}

@test "outputs left beside the sources never hide the real ones" {
    built_game
    write_makefile 'ASSET_OUT := build'
    sed -i 's/80/60/' res/plane.toml
    quietly
    cp game.sfc right.sfc
    [ ! -e res/plane.i65 ]
    ASSET_OUT=. opensnes-image perspective -q res/plane.toml --zoom 20
    quietly
    cmp game.sfc right.sfc
    make -q
    echo '; mine' >res/plane.i65
    run ! make -B
    contains "$output" "res/plane.i65: would be included in the place of build/res/plane.i65"
}

@test "a command typed in a built game reads and writes there too" {
    new_game 'ASSET_OUT := build'
    reading_palette cliff town
    make -s
    before=$(sources)
    opensnes-tileset convert -q res/cliff.png --priority --preview
    rm res/cliff.preview.png
    [ "$(sources)" = "$before" ]
    contains "$(make why)" "res/cliff.png: a command converted it last"
    rebuilds_exactly
}

@test "the rules fragment follows it" {
    new_game
    reading_palette cliff town
    ASSET_OUT=build opensnes-assets rules >Makefile
    make -s -j4
    make -q
    cmp build/res/town.pal build/res/cliff.pal
    [ ! -e res/town.pal ]
}

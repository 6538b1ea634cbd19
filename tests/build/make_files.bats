#!/usr/bin/env bats
# Which files are assets, which names work, and that no file of the user's is lost.
# shellcheck disable=SC2016  # names with $ and ` in them
load ../support/common
load ../support/rom
load ../support/make

gathered() {
    find . -name '*_data.as' | sed 's|^\./||; s/_data.as$//' | LC_ALL=C sort | paste -sd, -
}

@test "awkward names just work, and none is evaluated" {
    built_game
    names=('two  spaces' 'copy (2)' '(x) y' v1.2.final -dash 2nd _under héros "it's" 'a#b' 'e,f' '<g&h>'
        '$(shell touch evaluated)' '`touch evaluated2`')
    for name in "${names[@]}"; do draw "res/$name.png" 2; done
    draw 'res/sub folder/LOUD.PNG' 2
    rebuilds_exactly -j4
    for name in "${names[@]}" 'sub folder/LOUD'; do [ -e "res/$name.pic" ]; done
    grep -q asset_2nd_tiles res/2nd.inc
    grep -q asset__under_tiles res/_under.inc
    for name in "${names[@]}"; do rm "res/$name.png"; done
    rebuilds_exactly
    [ "$(find . -name 'evaluated*')" = "" ]
}

@test "a name that cannot be written is refused by name" {
    write_makefile
    for name in '50%' 'a"b' $'a\tb' $'a\nb' 'a:b' 'a;b' 'a=b' 'a|b' 'a*' 'a\b' 'a[1]'; do
        draw "res/$name.png" 2
        run ! make assets
        contains "$output" "res/$name.png: the name has" "rename it"
        make -s clean
        rm "res/$name.png"
    done
}

@test "two assets with one symbol or one output are refused, naming both" {
    write_makefile
    draw res/a/hero.png 2
    draw res/b/hero.png 3
    run ! make assets
    contains "$output" res/a/hero.png res/b/hero.png 'symbol `hero`'
    run ! make res/a/hero.pic
    printf '%s\n' 'tool = "opensnes-tileset"' 'name = "villain"' '[convert]' >res/b/hero.png.toml
    make -s assets
    grep -q villain_tiles res/b/hero.inc
    write_settings res/b/hero.toml image perspective
    run ! make assets
    contains "$output" res/b/hero.png res/b/hero.toml "both write res/b/hero.inc"
}

@test "what is an asset, and what is not" {
    write_makefile 'ASSET_DIRS := res ./art/' 'ASSET_IGNORE := res/drafts %_old.png skip.*' \
        'ASMSRC := data.asm'
    for name in res/{yes,deep/er/also,.hidden,.git/x,drafts/x,a_old,skip,own,own2,foreign,remark} \
        art/more top top2 elsewhere/x; do
        draw "$name.png" 2
    done
    write_settings top2.png.toml tileset convert
    write_settings res/skip.png.toml tileset convert
    echo 'tool = "aseprite"' >res/foreign.png.toml
    printf '%s\n' '[package]' 'name = "opensnes-game"' >Cargo.toml
    printf '%s\n' '# for opensnes-assets to pass over' 'when = 1979-05-27' >res/notes.toml
    printf '%s\r\n' 'own: .INCBIN "./res/own.pic"' '.include "res/own2_data.as"' \
        '; .incbin "res/remark.pic"' '.include "res/yes.inc"' >data.asm
    ln -s .. res/deep/loop
    make -s assets
    [ "$(gathered)" = art/more,res/deep/er/also,res/remark,res/yes,top2 ]
    opensnes-tileset convert -q --preview res/yes.png --out res/drafts
    mv res/drafts/yes.preview.png res
    make -q assets
}

# refused FILE PART...: with stdin as that file, make fails with those words, and converts nothing.
refused() {
    local said
    cat >"$1"
    if said=$(make assets 2>&1); then return 1; fi
    contains "$said" "$1: " "${@:2}"
    [ ! -e res/hero.pic ]
    rm "$1"
}

@test "settings that look like ours are refused for what is wrong with them" {
    write_makefile
    draw res/hero.png 2
    good=$'tool = "opensnes-sprite"\n[sheet]'
    refused res/hero.png.toml 'the nearest is [sheet]' <<<'[sheets]'
    refused res/hero.png.toml 'has no table' </dev/null
    refused res/hero.png.toml 'did you mean "opensnes-sprite"' <<<"${good/opensnes/opensens}"
    refused res/hero.png.toml 'did you mean [sheet]' <<<"${good/sheet/sheets}"
    refused res/hero.png.toml 'belongs to "opensnes-image"' <<<"${good/sheet/hicolor}"
    refused res/hero.png.toml 'add the line [sheet]' <<<'tool = "opensnes-sprite"'
    refused res/plane.toml tool <<<$'tol = "opensnes-image"\n[perspectiv]'
    refused res/hero.toml hero.png.toml <<<"$good"
    refused res/gone.png.toml "res/gone.png is missing" <<<"$good"
    refused res/hero.png.toml.txt "take the .txt off" <<<"$good"
    refused plane.toml UTF-16 < <(iconv -t UTF-16 <<<"$good")
}

@test "a mistake in ASSET_DIRS or ASSET_GENERATED is named" {
    write_makefile
    run ! make assets ASSET_DIRS=rse
    contains "$output" "rse: no such folder"
    touch res/made.toml
    run ! make assets ASSET_GENERATED=res/made.toml
    contains "$output" "cannot be in ASSET_GENERATED"
}

@test "a file that we never wrote is kept as .orig, numbered, and never removed" {
    new_game
    echo mine >res/town.pal
    run -0 make
    contains "$output" "res/town.pal.orig"
    make -s clean
    echo 'mine too' >res/town.pal
    make -s
    make -s clean
    [ "$(cat res/town.pal.orig res/town.pal.orig.2)" = $'mine\nmine too' ]
}

@test "outputs are known as ours without the state" {
    built_game
    rm -r .opensnes-assets
    draw res/town.png 9
    rebuilds_exactly
    rm -r .opensnes-assets
    make -s clean
    [ "$(find . -type f | wc -l)" -eq 9 ]
}

@test "an output that someone changed is kept when it is replaced or removed" {
    built_game
    draw res/cave.png 2
    make -s
    for file in sky cave town; do echo "my $file" >res/$file.pal; done
    rm res/cave.png
    write_settings res/town.png.toml tileset convert
    run -0 make
    contains "$output" "kept as .opensnes-assets/replaced/sky.pal"
    make -s clean
    for file in sky cave town; do [ "$(cat .opensnes-assets/replaced/$file.pal)" = "my $file" ]; done
}

@test "a palette beside its picture is the artist's, even if we once wrote it" {
    built_game
    printf '\x1f\x00' >>res/town.pal
    mine=$(cksum <res/town.pal)
    write_settings res/town.png.toml tileset convert 'palette = "town.pal"'
    make -s
    KEEP=town.pal same_as_clean
    grep -q .opensnes-assets/outputs/town.pal res/town_data.as
    echo 'no-palette = true' >>res/town.png.toml
    make -s
    make -s clean
    [ "$(cksum <res/town.pal)" = "$mine" ]
}

@test "so is the palette beside a scene's member" {
    write_makefile
    draw res/town.png 4
    make -s assets
    mine=$(cksum <res/town.pal)
    write_settings res/town.png.toml tileset convert 'palette = "town.pal"' 'colors = 16'
    write_settings res/view.toml assets scene '[[background]]' 'file = "town.png"'
    make -s assets
    make -s clean
    [ "$(cksum <res/town.pal)" = "$mine" ]
}

@test "a removed asset's palette goes, even if its name starts as its reader's does" {
    write_makefile
    draw res/town.night.png 4
    reading_palette town town.night
    make -s assets
    rm res/town.night.png
    run ! make assets
    contains "$output" "res/town.night.pal: no such file"
}

@test "the fullest scene, with long names, knows its outputs without the state" {
    write_makefile
    long=$(printf 'n%.0s' {1..200})
    members=()
    for i in {1..32}; do
        draw-cells 8 8 8 8 1 1 3 "res/$long$i.png"
        write_settings "res/$long$i.png.toml" sprite sheet 'size = 8' 'metasprite = [8, 8]' \
            'compact = true' 'transparent = "#ff00ff"'
        members+=('[[sprite]]' "file = \"$long$i.png\"")
        [ "$i" -eq 1 ] || members+=("share-palette = \"${long}1\"")
    done
    write_settings res/view.toml assets scene "${members[@]}"
    before=$(find . | sort)
    make -s assets
    rm -r .opensnes-assets
    make -s clean
    [ "$(find . | sort)" = "$before" ]
}

@test "make clean removes what we generated and nothing else, even with broken settings" {
    new_game
    echo mine | tee res/notes.inc res/other.pic res/mine.preview.png >assets.txt
    echo '[[[' >"$BATS_TEST_TMPDIR.toml"
    before=$(find . | sort)
    make -s
    make -s report
    opensnes-tileset convert -q --preview res/sky.png
    cp "$BATS_TEST_TMPDIR.toml" res/sky.png.toml
    make -s clean
    [ "$(find . | sort)" = "$before" ]
}

@test "the state ignores itself for git" {
    built_game
    git init -q
    run -0 git status --porcelain
    lacks "$output" opensnes-assets
}

@test "copies of outputs are not lost" {
    built_game
    cp res/town.inc old.inc
    cp res/town.inc res/town_old.inc
    mkdir res/brought res/kept
    cp res/town{.inc,.pic} res/brought
    cp res/town{.inc,.pic} res/kept
    run -0 make ASSET_IGNORE=res/kept/town.inc
    contains "$output" "res/brought/town.pic" "kept as .opensnes-assets/replaced/town.pic"
    cmp res/town.pic .opensnes-assets/replaced/town.pic
    make -s clean ASSET_IGNORE=res/kept/town.inc
    ls old.inc res/town_old.inc res/kept/town.pic
}

@test "a command run in a game raises no alarm, loses no edit, and is undone by the next make" {
    built_game
    echo mine >res/town.pal
    run -0 opensnes-tileset convert res/town.png --bpp 8
    contains "$output" "kept as .opensnes-assets/replaced/town.pal"
    contains "$(make why)" "res/town.png: a command converted it last"
    [ "$(make -s 2>&1)" = "" ]
    same_as_clean
    opensnes-sprite sheet -q ./res/town.png --save
    run -0 make why
    lacks "$output" removed
    [ "$(make -s 2>&1)" = "" ]
    same_as_clean
}

@test "a picture that a command made is the artist's to retouch" {
    built_game
    opensnes-palette quantize -q res/town.png
    opensnes-palette quantize -q res/town.png --colors 3
    make -s
    [ -e res/town_indexed.pic ]
    make -s clean
    [ -e res/town_indexed.png ]
    draw res/town_indexed.png 5
    mine=$(cksum <res/town_indexed.png)
    opensnes-palette quantize -q res/town.png
    [ "$(cksum <res/town_indexed.png.orig)" = "$mine" ]
    [ ! -e res/town_indexed.png.orig.2 ]
}

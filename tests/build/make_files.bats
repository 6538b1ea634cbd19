#!/usr/bin/env bats
# Which files are assets, and which names work.
# shellcheck disable=SC2016  # names with $ and ` in them
load ../support/common
load ../support/rom
load ../support/make

gathered() {
    find . -name '*_data.as' | sed 's|^\./||; s/_data.as$//' | LC_ALL=C sort | paste -sd, -
}

@test "awkward names just work, and none is evaluated" {
    built_game
    names=('two  spaces' 'copy (2)' '(x) y' v1.2.final -dash 2nd _under héros "it's" 'a#b' 'e,f' 'g&h'
        '$(shell touch evaluated)' '`touch evaluated2`')
    if touch '<i>' 2>/dev/null; then rm '<i>' && names+=('<i>'); fi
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
        touch "res/$name.png" 2>/dev/null || continue # no such name on this disk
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
        'ASMSRC := data.asm' 'res/own.pic res/own2_data.as: ; false'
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
    refused res/hero.png.toml 'the nearest is [sheet]' <<<"${good/sheet/sheets}"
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

@test "the state ignores itself for git" {
    built_game
    git init -q
    run -0 git status --porcelain
    lacks "$output" opensnes-assets
}

@test "a picture whose palette the game links stays an asset" {
    built_game 'ASMSRC := main.s other.s'
    echo '.incbin "res/town.pal"' >>other.s
    quietly
    same_as_clean
    draw res/town.png 9 5
    rebuilds_exactly
}

@test "a picture is the game's while a rule of any shape makes what the game links" {
    new_game 'ASMSRC := main.s other.s'
    draw res/own.png 2
    echo '.incbin "res/own.pal"' >>other.s
    cp Makefile Makefile.plain
    recipe='echo by the game >res/own.pal'
    for rule in "res/own.pal: res/own.png ; $recipe" "%n.pal: %n.png ; $recipe" \
        "res/own.pic: ; $recipe" "own.pic own.pal: res/own.png ; $recipe" \
        "\$(NAMED): ; $recipe"; do
        cp Makefile.plain Makefile
        make -s assets
        [ -e res/own.inc ]
        echo "$rule" | sed 's/%n/res\/o%/g' >>Makefile
        quietly assets NAMED=res/own.pal
        [ "$(echo res/own*)" = res/own.png ]
        contains "$(make why NAMED=res/own.pal)" "res/own.png: no asset, since a rule of the game's"
    done
}

@test "make why lists each file that is no asset, with the reason" {
    built_game 'ASSET_IGNORE := old.png drafts'
    for name in old drafts/x swatch; do draw res/$name.png 4; done
    touch res/{a.bmp,b.tmx,c.aseprite,d.wav}
    echo 'name = "mine"' >res/notes.toml
    write_settings res/town.png.toml tileset convert 'palette = "swatch.png"'
    make -s
    run -0 make why
    contains "$output" res/{a.bmp,b.tmx,c.aseprite,d.wav}": no asset, since nothing uses it" \
        res/{old.png,drafts}": no asset, since ASSET_IGNORE" "res/notes.toml: no asset, since it names no" \
        "res/swatch.png: no asset by itself, since it is part of res/town.png"
    [ "$(grep -c 'no asset' <<<"$output")" -eq 8 ]
}

@test "a path from a linked folder leads where the system says" {
    draw art/pics/t.png 4
    draw art/pal/colors.png 4 5
    draw game/pal/colors.png 4 9
    cd game
    ln -s ../art/pics res || skip "this disk has no links"
    write_makefile
    write_settings res/t.png.toml tileset convert 'palette = "../pal/colors.png"' 'quantize = true'
    reading_palette reader ../pics/t
    echo 'quantize = true' >>res/reader.png.toml
    make -s assets
    first=$(cksum <res/t.pal)
    rm pal/colors.png
    make -q assets
    draw ../art/pal/colors.png 4 7
    [ "$(steps assets)" = res/reader.png,res/t.png ]
    [ "$(cksum <res/t.pal)" != "$first" ]
    opensnes-tileset convert -q --save --palette ../art/pal/colors.png res/reader.png
    make -s assets
    cmp res/t.pal res/reader.pal
}

@test "folders that link to one another are each read once, by their own names" {
    write_makefile 'ASSET_DIRS := res art'
    draw art/far.png 2
    ln -s ../art res/near || skip "this disk has no links"
    ln -s .. res/game
    for n in {0..9}; do
        draw "res/$n/p$n.png" 2
        for other in {0..9}; do ln -s "../$other" "res/$n/to$other"; done
    done
    timeout 60 make -s assets
    [ "$(gathered)" = "art/far$(for n in {0..9}; do printf ,%s "res/$n/p$n"; done)" ]
    lacks "$(cat .opensnes-assets/assets.asm)" /to
}

@test "names that differ only in case are one name" {
    write_makefile
    draw res/Town.png 4
    write_settings res/town.png.toml tileset convert 'priority = true'
    reading_palette cliff TOWN
    [ "$(steps assets)" = res/cliff.png,res/town.png ]
    make -q assets
    draw res/Town.png 5 7
    # For a second, FUSE still shows a file's old size and date under its other spellings.
    [ -z "${TEST_DISK:-}" ] || { sleep 1.1 && make -s res/town.pal && sleep 1.1; }
    contains "$(steps assets)" res/cliff.png
    cmp res/town.pal res/cliff.pal
    rm res/town.png.toml
    quietly assets
    same_as_clean assets
    write_settings res/town.toml image perspective
    run ! make assets
    contains "$output" res/Town.png res/town.toml "both write"
}

@test "a scene finds a member's settings in any capitals" {
    write_makefile
    draw res/Back.png 4
    write_settings res/view.toml assets scene '[[background]]' 'file = "back.png"'
    make -s assets
    first=$(cat res/view* | cksum)
    write_settings res/BACK.png.toml tileset convert 'priority = true'
    [ "$(steps assets)" = res/view.toml ]
    make -q assets
    [ "$(cat res/view* | cksum)" != "$first" ]
    same_as_clean assets
}

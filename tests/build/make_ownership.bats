#!/usr/bin/env bats
# We delete or overwrite only bytes that we can show we wrote, and never a file that is read.
# shellcheck disable=SC2016  # Make expands what is in single quotes
load ../support/common
load ../support/rom
load ../support/make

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
    write_settings res/sky.png.toml tileset convert 'mode = 7' 'bpp = 8'
    quietly
    same_as_clean
    rm -r .opensnes-assets
    make -s clean
    [ "$(find . -type f | wc -l)" -eq 9 ]
}

@test "each edited output is kept beside its place, with the state or without" {
    built_game
    for forget in : 'rm -r .opensnes-assets'; do
        for file in res/town{.pal,.inc,.i65,_data.as}; do
            for edit in '$a mine' '1s/^/ /'; do
                sed -i "$edit" "$file"
                mine=$(cksum <"$file")
                $forget
                draw res/town.png $((4 + ++round % 2))
                run -0 make -s assets
                contains "$output" "kept as $file.orig"
                [ "$(find . -name '*.orig*')" = "./$file.orig" ]
                [ "$(cksum <"$file.orig")" = "$mine" ]
                rm "$file.orig"
            done
        done
    done
    rebuilds_exactly
}

@test "an edited output stays where it is when no output needs its place" {
    built_game
    draw res/cave.png 2
    make -s
    for file in sky cave; do echo "my $file" >res/$file.pal; done
    rm res/cave.png
    make -s clean
    [ ! -e res/cave.pic ]
    [ "$(cat res/sky.pal res/cave.pal)" = $'my sky\nmy cave' ]
    rm res/sky.png*
    quietly
    [ "$(cat res/sky.pal res/cave.pal)" = $'my sky\nmy cave' ]
}

@test "a link or a folder in an output's place is set aside, and what it leads to is not written" {
    new_game
    echo mine >mine
    ln -s ../mine res/town.pal || skip "this disk has no links"
    mkdir res/town.map
    make -s
    [ -L res/town.pal.orig ]
    [ -d res/town.map.orig ]
    [ "$(cat mine)" = mine ]
}

@test "a picture that an asset wrote stays once it is another's source" {
    for goal in assets clean; do
        write_makefile
        draw res/hero.png 8 40
        write_settings res/hero.png.toml palette quantize
        write_settings res/hero_indexed.png.toml tileset convert
        make -s assets
        art=$(cksum <res/hero_indexed.png)
        rm res/hero.png res/hero.png.toml
        run -0 make $goal
        contains "$output" "res/hero_indexed.png: " "now a source"
        make -s clean
        quietly assets
        [ "$(cksum <res/hero_indexed.png)" = "$art" ]
        [ -e res/hero_indexed.pic ]
        rm -r res .opensnes-assets
    done
}

@test "make clean keeps it though other settings are broken" {
    write_makefile
    draw res/hero.png 8 40
    write_settings res/hero.png.toml palette quantize
    write_settings res/hero_indexed.png.toml tileset convert
    make -s assets
    rm res/hero.png.toml
    echo '[[[' >res/hero_indexed.png.toml
    make -s clean
    [ "$(echo res/*.png res/*.pic)" = "res/hero.png res/hero_indexed.png res/*.pic" ]
}

@test "a palette stays if an asset reads it, or the game links it" {
    new_game 'ASMSRC := main.s other.s'
    draw res/cave.png 4
    draw res/pit.png 4
    reading_palette cliff cave
    echo '.incbin "res/pit.pal"' >>other.s
    make -s
    rm res/cave.png res/pit.png
    make -s
    make -s clean
    [ "$(echo res/{cave,pit}*)" = "res/cave.pal res/pit.pal" ]
    quietly
}

@test "a palette that is tracked on one branch and an output on another" {
    new_game
    reading_palette cliff cave
    draw res/cave.png 4
    printf '%s\n' '*.'{sfc,pic,map,pal,inc,i65,as,hdma,dat} >.gitignore
    commit_all
    git branch output
    make -s
    for edit in : 'truncate -s +2 res/cave.pal'; do
        $edit
        git checkout -q -B tracked
        git rm -q res/cave.png
        git add -f res/cave.pal
        commit_all
        for branch in output tracked output tracked; do
            git checkout -q $branch
            make -s
            [ "$(git status --porcelain)" = "" ]
            make -q
        done
        git checkout -q output
        make -s
    done
}

@test "a palette beside its picture is the artist's, in any capitals, even if we once wrote it" {
    built_game
    printf '\x1f\x00' >>res/town.pal
    mine=$(cksum <res/town.pal)
    for name in town.pal Town.PAL; do
        write_settings res/town.png.toml tileset convert "palette = \"$name\""
        quietly
        KEEP=town.pal same_as_clean
        grep -q .opensnes-assets/outputs/town.pal res/town_data.as
    done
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
    echo mine | tee res/notes.inc res/other.pic res/town.preview.png >assets.txt
    before=$(find . | sort)
    make -s
    make -s report
    opensnes-tileset convert -q --preview res/sky.png
    echo '[[[' >res/sky.png.toml
    make -s clean
    [ "$(find . | sort)" = "$before" ]
}

@test "copies of outputs stay, whatever their names and folders" {
    built_game
    make -s report
    opensnes-tileset convert -q --preview res/sky.png
    mkdir res/brought
    cp res/town{.inc,.pic,_data.as} res/brought
    cp res/town.inc old.inc
    cp assets-report.html old.html
    cp res/sky.preview.png res/town.preview.png
    for end in .inc .pic _data.as; do cp res/town$end res/cave$end; done
    copies=(res/brought/* old.* res/town.preview.png res/cave*)
    before=$(cksum "${copies[@]}")
    quietly
    make -s clean
    [ "$(cksum "${copies[@]}")" = "$before" ]
    draw res/cave.png 9
    make -s
    ls res/cave{.inc,.pic,_data.as}.orig
}

@test "a report or a preview replaces the last one, unless that was edited" {
    built_game
    for shapes in 5 6; do
        draw res/town.png $shapes
        opensnes-tileset convert -q --preview res/town.png
        make -s report
    done
    [ "$(find . -name '*.orig')" = "" ]
    sed -i 's/town/city/' assets-report.html
    printf x | dd of=res/town.preview.png bs=1 seek=60 conv=notrunc 2>/dev/null
    opensnes-tileset convert -q --preview res/town.png
    make -s report
    ls assets-report.html.orig res/town.preview.png.orig
}

@test "commands outside a game replace their own files, and no others" {
    draw town.png 4
    opensnes-tileset convert -q town.png
    draw town.png 9
    [ "$(opensnes-tileset convert -q town.png --mode 7 --bpp 8 2>&1)" = "" ]
    [ ! -e town.pic ]
    echo mine | tee town.pal >town.pc7
    opensnes-tileset convert -q town.png
    [ "$(cat town.pal.orig town.pc7)" = $'mine\nmine' ]
    [ ! -e .opensnes-assets ]
}

@test "a command run in a game raises no alarm, loses no edit, and is undone by the next make" {
    built_game
    echo mine >res/town.pal
    run -0 opensnes-tileset convert res/town.png --bpp 8
    contains "$output" "kept as res/town.pal.orig"
    rm res/town.pal.orig
    contains "$(make why)" "res/town.png: a command converted it last"
    quietly
    same_as_clean
    opensnes-sprite sheet -q ./res/town.png --save
    run -0 make why
    lacks "$output" removed
    quietly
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

@test "two games at different depths share a folder of art" {
    draw art/town.png 4
    mkdir -p near far/away
    (cd near && write_makefile 'ASSET_DIRS := ../art')
    (cd far/away && write_makefile 'ASSET_DIRS := ../../art')
    for shapes in 4 4 5 6; do
        draw art/town.png $shapes
        for game in near far/away; do quietly -C $game assets; done
    done
}

@test "a build killed between any two of an asset's files raises no alarm, whatever is edited next" {
    command -v strace >/dev/null && strace -o /dev/null true || skip "strace does not work here"
    built_game
    for forget in : 'rm -r .opensnes-assets'; do
        for nth in 1 2 3 4 5; do
            $forget
            for colors in 5 7; do
                draw res/town.png $((nth + colors)) $colors
                run strace -f -o /dev/null -e inject=/rename:signal=KILL:when=$nth \
                    opensnes-assets build res/town.png
                [ $nth -gt 1 ] || [ "$status" -ne 0 ]
            done
            draw res/town.png 4
            quietly assets
        done
    done
    rebuilds_exactly
}

@test "what release 0.1.0 rescued into the state outlasts make clean" {
    built_game
    mkdir .opensnes-assets/replaced
    echo mine >.opensnes-assets/replaced/town.pal
    make -s clean
    [ "$(find .opensnes-assets -type f ! -name .gitignore -exec cat {} +)" = mine ]
}

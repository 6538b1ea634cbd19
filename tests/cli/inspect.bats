#!/usr/bin/env bats
# `inspect` gives one line for each file, whatever the tool, and writes nothing.
load ../support/common
load ../support/rom

@test "each tool says one line of each picture, fit for it or not" {
    "$BUILD/bench/draw" photo 256 224 8 16 1 photo.png
    draw-cells 16 16 8 8 2 1 3 small.png
    for tool in image tileset sprite palette text; do
        run -0 opensnes-assets "$tool" inspect photo.png small.png
        [ "${#lines[@]}" = 2 ]
        [[ ${lines[0]} == 'photo.png: 256x224 px, '* && ${lines[1]} == 'small.png: 16x16 px, '* ]]
    done
    contains "$(opensnes-image inspect small.png)" 'not a HiColor screen: '
    [ "$(echo .[!.]* *)" = '.[!.]* photo.png small.png' ]
}

@test "opensnes-assets inspect goes by a file's settings, or else by its type" {
    draw-cells 16 16 8 8 2 1 3 town.png
    cp town.png hero.png
    write_settings hero.png.toml sprite sheet 'size = 16'
    printf '%s\n' '[scene]' '[[background]]' 'file = "town.png"' >stage.toml
    synth jump.wav
    printf '%s\n' '[sounds]' 'files = ["jump.wav"]' >sfx.toml
    before=$(ls -A)
    run -0 opensnes-assets inspect town.png hero.png stage.toml jump.wav sfx.toml
    [ "${#lines[@]}" = 5 ]
    contains "${lines[0]}" 'in a tile'
    contains "${lines[1]}" 'in a block'
    contains "${lines[2]}" 'stage.toml: ' 'VRAM'
    contains "${lines[3]}" 'jump.wav: WAV'
    contains "${lines[4]}" 'sfx.toml: 1 sound, 1818 of'
    contains "$(opensnes-sample inspect sfx.toml --json)" '"free_bytes":62686'
    [ "$(ls -A)" = "$before" ]

    echo words >notes.txt
    run -1 opensnes-assets inspect notes.txt
    contains "$output" notes.txt 'no settings'
    run -2 opensnes-sample inspect sfx.toml --loop
    contains "$output" '--loop is not for sfx.toml'
}

@test "an animation and a map need no settings to be inspected" {
    cp "$ROOT/templates/starter/res/hero.aseprite" .
    draw-cells 16 8 8 8 2 1 3 tiles.png
    cat >town.tmx <<'END'
<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">
<image source="tiles.png" width="16" height="8"/></tileset>
<layer name="ground" width="2" height="1"><data encoding="csv">1,2</data></layer></map>
END
    for tool in '' sprite; do
        contains "$(opensnes-assets $tool inspect hero.aseprite)" 'hero.aseprite: ' frames
    done
    for tool in '' level; do
        contains "$(opensnes-assets $tool inspect town.tmx)" 'town.tmx: 16x8 '
    done
    lacks "$(opensnes-level convert --help)" --preview
}

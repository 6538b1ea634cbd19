#!/usr/bin/env bats
# What the defaults give, and what the messages say, where a picture would otherwise come out wrong.
# shellcheck disable=SC2016,SC2030,SC2031  # backquotes are a message's; helpers share $output
load ../support/common
load ../support/rom
load ../support/scene

@test "a palette has the banks in use, with a settings file too" {
    picture ball 16 16 16 16 1 1 3
    sheet ball
    opensnes-sprite sheet res/ball.png
    [ "$(wc -c <res/ball.pal)" -eq 32 ]
    picture town 64 64 8 8 20 2 15
    tileset town
    opensnes-tileset convert res/town.png
    [ "$(wc -c <res/town.pal)" -eq 64 ]
    opensnes-tileset convert res/town.png --colors 256
    [ "$(wc -c <res/town.pal)" -eq 512 ]
}

@test "--save changes only the options that are given" {
    write_makefile
    picture town 64 64 8 8 5 1 15
    make assets
    cat res/town.pic res/town.pal >before
    opensnes-tileset convert res/town.png --priority --save
    make assets
    cat res/town.pic res/town.pal | cmp - before
    [ $((0x$(hex_at res/town.map 1 1) & 0x20)) -ne 0 ]
    for option in '--mode 7' '--flip=false'; do
        rm res/town.png.toml
        # shellcheck disable=SC2086  # two words
        opensnes-tileset convert res/town.png $option --save
        lacks "$(cat res/town.png.toml)" 'flip = true'
    done
}

@test "a refusal names the setting that loses nothing" {
    paint_with res/fifty.png 8 8 'rgb((8 * y + x) % 25, int(y / 4), 1)'
    tileset fifty
    run -1 opensnes-tileset convert res/fifty.png
    contains "$output" 'has 50 colours' '`bpp = 8`' 'without loss'
    scene
    member background fifty.png
    refused '`bpp = 8`'
    tileset fifty 'mode = 6'
    paint_with res/fifty.png 16 8 'rgb((8 * y + x) % 25, int(y / 4), 1)'
    run -1 opensnes-tileset convert res/fifty.png
    lacks "$output" 'bpp = 8'
    picture nine 8 8 8 8 1 1 9
    run -1 opensnes-tileset convert res/nine.png --bpp 2
    contains "$output" '`bpp = 4`'
    picture hero 16 16 8 8 4 4 15
    run -1 opensnes-sprite sheet res/hero.png
    contains "$output" '`size = 8`'
}

@test "a metasprite that the console cannot draw says why, and points to [animation]" {
    picture sparse 96 96 8 8 2 1 3
    run -1 opensnes-sprite sheet res/sparse.png --size 8 --metasprite 96x96
    contains "$output" 'needs 144 sprites' 'has 128' '[animation]'
    picture frames 2176 16 16 16 9 1 3
    run -0 opensnes-sprite sheet res/frames.png --metasprite 16x16
    contains "$output" warning '544 tiles' 511 '[animation]'
    run -0 opensnes-sprite sheet res/frames.png --metasprite 16x16 --compact
    lacks "$output" warning
}

@test "a sheet of several palettes tells the game each sprite's, in a scene too" {
    picture hero 64 16 16 16 4 2 15
    sheet hero
    scene
    member sprite hero.png 'colors-at = 160'
    write_makefile
    write_main s <<'END'
.repeat 4, block
        lda f:s_hero_block_palettes + block
        sta a:$1000 + block
.endrepeat
END
    make -s
    emulate game.sfc 5 game.ram
    [[ $(hex_at game.ram 0x1000 4) =~ ^02(0[23]){3}$ && $(hex_at game.ram 0x1000 4) == *03* ]]
}

@test "a scene says what to set for a HUD that stays behind, and for keys that do nothing" {
    picture hud 256 32 8 8 4 1 3
    tileset hud 'bpp = 2'
    scene 'bg3-in-front = true' 'sprites-at = 0x6000'
    member background hud.png
    run -0 opensnes-assets scene res/s.toml
    contains "$output" 'res/hud.png stays behind' '`priority = true` in res/hud.png.toml' \
        '`sprites-at` does nothing' keep-vram
    sed -i /sprites-at/d res/s.toml
    for value in true false; do
        tileset hud 'bpp = 2' "priority = $value"
        run -0 opensnes-assets scene res/s.toml
        lacks "$output" warning
    done
    picture hero 16 16 16 16 1 1 3
    sheet hero
    scene 'bg3-in-front = true' 'mode = 0'
    member sprite hero.png 'frame = 0'
    run -0 opensnes-assets scene res/s.toml
    contains "$output" 'does nothing in Mode 0' 'the `frame` of hero'
}

@test "a palette that names the .pal of a scene's member is told what to name" {
    write_makefile
    picture town 16 16 8 8 1 1 3
    cp res/town.png res/night.png
    tileset night 'palette = "town.pal"'
    scene
    member background town.png
    run -2 make assets
    contains "$output" res/town.pal 'A picture in a scene' share-palette
}

@test "no far-fetched name is suggested" {
    write_settings res/h.toml image horizon 'angles = 3'
    run -1 opensnes-image horizon res/h.toml
    contains "$output" 'one of these: split,'
    lacks "$output" nearest
    write_settings res/h.toml image sunset
    run -1 opensnes-image horizon res/h.toml
    contains "$output" 'use one of [hicolor]'
    write_settings res/h.toml image horizn
    run -1 opensnes-image horizon res/h.toml
    contains "$output" 'the nearest is [horizon]'
    scene '[[scene.background]]' 'file = "a.png"'
    refused 'line 3' '[[background]]'
    printf '%s\n' '[[background]]' 'file = "a.png"' >res/s.toml
    refused 'add the line [scene]'
}

@test "lz on data that grows gives both sizes, and the header the unpacked one" {
    picture noise 64 8 8 8 800 1 255
    run -0 opensnes-tileset convert res/noise.png --bpp 8 --lz
    contains "$output" "512 bytes of tiles grown to $(($(wc -c <res/noise.pic)))"
    contains "$(cat res/noise.inc)" 'NOISE_TILES_SIZE 512'
    noise 99 1 >level.bin
    run -0 opensnes-assets binary level.bin --lz
    contains "$output" '99 bytes' "to $(($(wc -c <level.lz)))"
    contains "$(cat level.inc)" 'LEVEL_SIZE 99'
}

@test "a palette whose bytes are no colours as they stand is refused" {
    picture town 16 16 8 8 1 1 3
    cp res/town.png night.png
    scene 'compress = true'
    member background town.png
    opensnes-assets scene res/s.toml
    run -1 opensnes-tileset convert night.png --quantize --palette res/s.pal
    contains "$output" 'is packed'
    { printf '\0\0\0\77\77\77\52\0\0'; head -c 759 /dev/zero; } | tee dos.pal >dark.rgb
    run -1 opensnes-tileset convert night.png --quantize --palette dos.pal
    contains "$output" VGA
    opensnes-tileset convert night.png --quantize --palette dark.rgb
    printf 'P6 2 1 255\n\0\0\0\377\377\377\n' >swatches.ppm
    run -1 opensnes-tileset convert night.png --quantize --palette swatches.ppm
    contains "$output" 'export it as'
}

# Levels in a game's build: what is rebuilt, what is refused, and what is drawn for the artist.
load ../support/common
load ../support/rom
load ../support/scene
load ../support/level

SOLID='<tile id="0"><properties><property name="solid" type="bool" value="true"/>
<property name="depth" type="float" value="1.5"/></properties></tile>'

# small_scene [ENTRY LINE]...
small_scene() {
    main_layer 20 16 | write_map 20 16 16 "$SOLID"
    scene
    member level map.tmx "$@"
}

expect_new_rom() {
    cp game.sfc before.sfc
    make -s >make.log
    run -1 cmp -s game.sfc before.sfc
    make -q
}

@test "an edit to the map, its tileset or that one's picture reaches the ROM" {
    small_scene 'flags = ["solid"]'
    write_makefile
    write_main s <<<s_load
    make -s >make.log
    [ ! -e res/tiles.inc ]
    sed -i 's/"csv">/&1,/; s/,[0-9]*<\/data>/<\/data>/' res/map.tmx
    expect_new_rom
    sed -i 's/<tile id="0">/<tile id="1">/' res/tiles.tsx
    expect_new_rom
    paint_level res/tiles.png 192 16 'art(int(x / 16), y, x % 16, 16)'
    expect_new_rom
}

@test "edits of a packed level give the ROM of a clean build" {
    small_scene
    sed -i 's/^\[scene\]$/&\ncompress = true/' res/s.toml
    write_makefile
    write_main s <<<s_load
    make -s >make.log
    for edit in 's/,[0-9]*<\/data>/,0<\/data>/' 's/^[0-9]*,/9,/'; do
        sed -i "$edit" res/map.tmx
        expect_new_rom
        mv game.sfc edited.sfc
        make -s clean >make.log
        make -s >make.log
        cmp game.sfc edited.sfc
    done
}

@test "a missing tileset or picture is named, and the build mends when it is back" {
    small_scene
    write_makefile
    write_main s <<<s_load
    for file in tiles.tsx tiles.png; do
        mv "res/$file" "$file"
        run -2 make -s
        contains "$output" "res/$file, which is not there"
        mv "$file" res
        make -s
    done
}

@test "the picture of a hidden layer need not be there" {
    { main_layer 20 16; image_layer sketch 'visible="0"'; } | write_map 20 16 16
    scene
    member level map.tmx
    write_makefile
    write_main s <<<s_load
    make -s
}

@test "two levels on one base keep its layer, and one loop serves both" {
    paint_level res/hud.png 256 224 'y < 16 ? 16777215 : -1'
    tileset hud 'bpp = 2' 'priority = true' 'colors = "auto"'
    scene 'bg3-in-front = true'
    member background hud.png
    mv res/s.toml res/base.toml
    main_layer 30 20 | write_map 30 20 16
    mv res/map.tmx res/first.tmx
    paint_level res/far.png 32 32 'art(1, x, y, 0)'
    { image_layer far 'parallaxx="0.5" repeatx="1" repeaty="1"'; main_layer 50 30; } | write_map 50 30 16
    paint_level main.png 592 368 'level(x, y, 16)'
    scene 'base = "base.toml"'
    member level first.tmx
    mv res/s.toml res/t.toml
    scene 'base = "base.toml"'
    member level map.tmx
    wander 9 40 800 480 | write_walk
    sed -i 's/^ *s_load$/.include "res\/t.i65"\nt_load\nscene_scroll #16, #16\n&/' main.s
    make -s >make.log
    emulate game.sfc 3-80 frames.rgb 80 end.ram
    same-views frames.rgb path res/far.png:parallax=0.5,1:repeat=1,1 main.png:repeat=1,1 \
        res/hud.png:parallax=0,0:at=-128,-112
    [ "$(ram_words 0x1800 2)" = "800 480" ]
}

@test "the map's background colour is the backdrop" {
    small_scene
    sed -i 's/<map /&backgroundcolor="#4080f8" /' res/map.tmx
    paint_level main.png 256 224 'level(x, y, 16)'
    show
    same-pixels --backdrop 4080f8 frame.png main.png
}

@test "the preview is the whole level, and the report marks its flags" {
    small_scene 'flags = ["solid"]'
    opensnes-assets map res/map.tmx --preview
    paint_level main.png 320 256 'level(x, y, 16)'
    same-pixels res/map.preview.png main.png
    write_makefile
    write_main s <<<s_load
    make -s report >make.log
    contains "$(cat ./*.html)" 'The level' 'solid is red'
}

@test "colours are lost only with quantize, and only by the layer that has too many" {
    paint_level res/far.png 16 16 '(x * 16 * 256 + y * 16) * 256 + 64'
    { image_layer far 'parallaxx="0.5" repeatx="1" repeaty="1"'; main_layer 20 16; } | write_map 20 16 16
    scene
    member level map.tmx
    refused 'layer "far"' '64 colours' quantize
    echo 'quantize = true' >>res/s.toml
    paint_level main.png 320 256 'level(x, y, 16)'
    wander 1 8 320 256 | walk
    same-views frames.rgb path res/far.png:parallax=0.5,1:repeat=1,1:lossy=3 main.png
}

@test "what the console cannot show is refused by layer" {
    scene
    member level map.tmx
    tile_layer mist 20 16 1 'opacity="0.5"' | write_map 20 16 16
    refused 'map.tmx: line 3' 'layer "mist" is translucent'
    tile_layer fast 20 16 1 'parallaxx="3"' | write_map 20 16 16
    refused 'layer "fast"' 'from 0 to 2'
    for i in 1 2 3 4; do tile_layer "l$i" 20 16 1 "parallaxx=\"0.$i\""; done | write_map 20 16 16
    refused 'needs 4 backgrounds' '"l1", "l2", "l3", "l4"' 'Mode 1 has 3'
    main_layer 20 16 | write_map 20 16 12
    refused 12x12 'multiple of 8'
    tile_layer unseen 20 16 1 'visible="0"' | write_map 20 16 16
    refused 'no visible layer'
    paint_level res/noise.png 512 256 'rand() < 0.5 ? 255 : 65280'
    image_layer noise | write_map 32 16 16
    refused 'layer "noise" has 2048 different' 1024
}

@test "an entry's mistakes are refused" {
    small_scene 'front = "Roof"'
    refused 'no layer "Roof"' '"main"'
    small_scene 'numbers = ["depth"]'
    refused tiles.tsx 'tile 0' 1.5
    small_scene 'start = [65, 0]'
    refused '[64, 32]'
    small_scene 'flags = ["a b", "A_B"]'
    refused A_B 'same as an earlier'
    small_scene 'bpp = [8]'
    refused 'Mode 1 has no background of 8 bpp'
    small_scene
    member level map.tmx 'name = "again"'
    refused 'one level'
    scene 'mode = 5'
    member level map.tmx
    refused 'Mode 5'
    scene
    member background map.tmx
    refused 'list it as a [[level]]'
    scene
    member level tiles.png
    refused 'list it as a [[background]]'
    small_scene 'flags = ["soild"]'
    run -0 opensnes-assets scene res/s.toml
    contains "$output" 'did you mean "solid"'
}

@test "a wave cannot move a layer that scene_scroll moves" {
    small_scene
    write_settings res/ripple.toml image wave 'amplitude = 4'
    member effect ripple.toml
    refused ripple BG1 scene_scroll
}

@test "animations that VBlank has no time for are refused, with who uses what" {
    local i tiles=
    for i in {0..11}; do
        tiles+="<tile id=\"$i\"><animation><frame tileid=\"$i\" duration=\"$((50 + i * 20))\"/>"
        tiles+="<frame tileid=\"$(((i + 1) % 12))\" duration=\"50\"/></animation></tile>"
    done
    tile_layer main 12 8 'column + 1' | write_map 12 8 32 "$tiles"
    scene
    member level map.tmx
    refused 'scene_vblank could take' scrolling 'tile animations'
}

@test "tall tiles, offsets, flips and each drawing order are as tmxrasterizer has them" {
    command -v tmxrasterizer >/dev/null || skip "tmxrasterizer is not on PATH"
    paint_level res/tall.png 72 40 '(x + y) % 7 ? art(int(x / 24), x, y, 0) : -1'
    for order in right-down right-up left-down left-up; do
        {
            echo '<tileset firstgid="20" name="tall" tilewidth="24" tileheight="40">' \
                '<tileoffset x="-8" y="8"/><image source="tall.png"/></tileset>'
            tile_layer trees 7 6 'column % 6 && row > 1 && row < 5 ? 20 + column % 2 * 2 + flips(column, row) * 2^29 : 0' \
                'width="7" height="6"'
        } | write_map 7 6 16
        sed -i "s/<map /&orientation=\"orthogonal\" renderorder=\"$order\" /" res/map.tmx
        QT_QPA_PLATFORM=offscreen tmxrasterizer --no-smoothing res/map.tmx tiled.png
        opensnes-assets map res/map.tmx --preview
        same-pixels res/map.preview.png tiled.png
    done
}

# write_jpeg FILE: 8x8 pixels of grey.
write_jpeg() {
    {
        printf '\xff\xd8\xff\xdb\0\x43\0'
        printf '\1%.0s' {1..64}
        printf '\xff\xc0\0\x0b\x08\0\x08\0\x08\1\1\x11\0'
        printf '\xff\xc4\0\x14%b\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0' '\0' '\x10'
        printf '\xff\xda\0\x08\1\1\0\0\x3f\0\x3f\xff\xd9'
    } >"$1"
}

@test "a JPEG is an image layer or a background, but no asset by lying in res" {
    { image_layer far 'repeatx="1"'; main_layer 20 16; } | write_map 20 16 16
    write_jpeg res/far.jpg
    write_jpeg res/sketch.jpg
    write_jpeg res/sky.JPEG
    sed -i 's/far.png/far.jpg/' res/map.tmx
    scene
    member level map.tmx
    member background sky.JPEG
    sed -i 's/^file = "map.tmx"/&\nlayer = 2/' res/s.toml
    write_makefile
    run -0 make assets
    [ "${output/sketch/}" = "$output" ]
    run -0 opensnes-tileset inspect res/sketch.jpg
    contains "$output" 8x8
}

# write_project FILE HURT: the class "spike" is solid, and hurts so much.
write_project() {
    echo '{"propertyTypes": [{"type": "class", "name": "spike", "members": [
        {"name": "Solid", "type": "bool", "value": true},
        {"name": "hurt", "type": "int", "value": '"$2"'}]}]}' >"$1"
}

# expect_cells FLAGS HURT...: of the level's first three tiles.
expect_cells() {
    make -s >make.log 2>&1
    make -q
    emulate game.sfc 30 end.ram
    [ "$(ram_words 0x1800 6 | xargs)" = "$*" ]
}

@test "tiles have the defaults of their class, from whichever project is nearest now" {
    tile_layer main 16 14 'column % 3 + 1' | write_map 16 14 16 '<tile id="0" type="spike"/>
        <tile id="1" type="spike"><properties><property name="solid" type="bool" value="false"/>
        <property name="HURT" type="int" value="9"/></properties></tile><tile id="2" type="SOLID"/>'
    scene
    member level map.tmx 'flags = ["solid"]' 'numbers = ["hurt"]'
    write_makefile
    {
        echo s_load
        for i in 0 1 2; do
            printf 'scene_cell #%d, #0\nstx %d\n' $((16 * i)) $((0x1800 + 4 * i))
            printf 'scene_cell_number #%d, #0, #0\nstx %d\n' $((16 * i)) $((0x1802 + 4 * i))
        done
    } | write_main s
    expect_cells 0 0 0 9 1 0
    run ! grep warning make.log
    write_project game.tiled-project 1
    expect_cells 1 1 0 9 1 0
    write_project res/b.tiled-project 2
    expect_cells 1 2 0 9 1 0
    write_project res/a.tiled-project 3
    expect_cells 1 3 0 9 1 0
    rm res/*.tiled-project
    expect_cells 1 1 0 9 1 0
}

@test "a new colour in the tileset's picture gives the ROM of a clean build" {
    small_scene 'quantize = true' 'palettes = 1'
    sed -i 's/^\[scene\]$/&\ncompress = true/' res/s.toml
    write_makefile
    write_main s <<<s_load
    make -s >make.log
    paint_level res/tiles.png 192 16 'x < 9 ? 16777215 : art(int(x / 16), x % 16, y, 16)'
    expect_new_rom
    mv game.sfc edited.sfc
    make -s clean >make.log
    make -s >make.log
    cmp game.sfc edited.sfc
}

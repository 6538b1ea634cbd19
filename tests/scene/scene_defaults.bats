# What a scene decides by itself, and what it says of things that cannot be seen.
# shellcheck disable=SC2016  # the backquotes are in messages
load ../support/common
load ../support/rom
load ../support/scene

builds() {
    run -0 opensnes-assets scene res/s.toml
}

wall_and_hero() {
    paint_with res/wall.png 256 224 'rgb(20, x % 8, 3)'
    picture hero 16 16 16 16 1 1 9 opaque
    sheet hero 'transparent = "#f8f8f0"' 'metasprite = [16, 16]' "$@"
}

@test "a sheet with no priority is in front in a scene, and at 0 alone" {
    wall_and_hero
    tileset wall 'priority = true'
    scene
    member background wall.png
    member sprite hero.png 'at = [40, 50]'
    show
    shows_at frame hero 40 50
    opensnes-sprite sheet res/hero.png
    grep -F 'OBJ_PRIO(0)' res/hero_meta.inc

    wall_and_hero 'priority = 0'
    builds
    contains "$output" 'res/hero.png is wholly hidden behind res/wall.png'
}

@test "a quantised ground takes the colours that a sky and a sprite leave" {
    wall_and_hero
    picture sky 256 96 8 8 30 5 14 opaque
    paint_with res/ground.png 128 128 'rgb(x % 16 * 2, y % 15 * 2, 7)'
    write_settings res/split.toml image horizon
    scene 'mode = 7'
    member background sky.png
    member sprite hero.png 'at = [40, 150]'
    member effect split.toml
    member background ground.png
    for key in '' 'colors = 250'; do
        tileset ground 'mode = 7' "$key" "${key:+quantize = true}"
        refused 'no room in CGRAM' 'give res/ground.png.toml `quantize = true` and no `colors`'
    done
    tileset ground 'mode = 7' 'quantize = true'
    for key in '' 'share-palette = "sky"'; do
        echo "$key" >>res/s.toml
        show
        same-pixels --region 0,0,256,96 frame.png res/sky.png
        shows_at frame hero 40 150
        [ "$(constant GROUND_COLORS)" -gt 140 ]
    done
}

@test "a background or gradient that is wholly hidden is warned of, and no other" {
    wall_and_hero
    picture far 256 224 8 8 30 2 15
    write_settings res/glow.toml image gradient 'colors = ["#ffffff"]'
    scene
    member background wall.png
    member background far.png
    member effect glow.toml
    builds
    contains "$output" 'res/far.png is wholly hidden behind res/wall.png' 'res/glow.toml is wholly'
    tileset far 'priority = true'
    write_settings res/glow.toml image gradient 'colors = ["#ffffff"]' 'entry = 1'
    builds
    lacks "$output" hidden

    tileset far
    scene
    member background wall.png 'scroll = [0, 8]'
    member background far.png
    builds
    lacks "$output" hidden
    window mask
    cp res/wall.png res/mask.png
    scene
    member background wall.png
    member background far.png
    member effect mask.png
    builds
    lacks "$output" hidden
}

@test "holes at index 0 are named when something is behind them, and opaque fills them" {
    mkdir res
    # A BMP of 8x8 pixels, on index 0 (red) and 1 (green) in turn.
    {
        printf 'BM\x7e\0\0\0\0\0\0\0\x3e\0\0\0\x28\0\0\0\x08\0\0\0\x08\0\0\0\x01\0\x08\0'
        head -c 16 /dev/zero
        printf '\x02\0\0\0\0\0\0\0\0\0\xf8\0\0\xf8\0\0'
        printf '\0\x01%.0s' {1..32}
    } >res/bars.bmp
    paint_with bars.png 8 8 'x % 2 ? rgb(0, 31, 0) : rgb(31, 0, 0)'
    write_settings res/glow.toml image gradient 'colors = ["#0000ff"]'
    scene
    member background bars.bmp
    builds
    lacks "$output" 'index 0'
    member effect glow.toml
    show
    builds
    contains "$output" 'res/bars.bmp: warning:' 'index 0 makes holes' res/glow.toml
    run -1 same-pixels --at 0,0 bars.png frame.png
    write_settings res/bars.bmp.toml tileset convert 'opaque = true'
    show
    builds
    lacks "$output" 'index 0'
    same-pixels --at 0,0 bars.png frame.png

    rm res/bars.bmp.toml
    scene 'backdrop = "#ff0000"'
    member background bars.bmp
    builds
    lacks "$output" 'index 0'
    sed -i s/ff0000/0000ff/ res/s.toml
    builds
    contains "$output" 'index 0 makes holes' 'the backdrop shows'
    write_settings res/bars.bmp.toml tileset convert 'opaque = false'
    builds
    lacks "$output" 'index 0'
}

# A wash of colours that would take all eight banks, under a HUD.
hud_and_wash() {
    paint_with res/wash.png 128 64 'rgb(int(x / 4), int(y / 2), (x + y) % 8)'
    picture hud 16 16 8 8 2 1 2 opaque
    tileset hud 'bpp = 2' 'priority = true'
    scene 'bg3-in-front = true'
    member background hud.png
}

@test "a quantised 4 bpp picture takes the banks that a HUD leaves, with a partner too" {
    hud_and_wash
    member background wash.png
    tileset wash 'quantize = true' 'colors = 128'
    refused 'no room in CGRAM'
    tileset wash 'quantize = true'
    show
    shows_at frame hud 0 0
    [ "$(constant WASH_COLORS)" -eq 112 ]
    picture far 16 16 8 8 2 1 12
    member background far.png 'share-palette = "wash"'
    builds
    [ "$(constant WASH_COLORS)" -eq 112 ]
}

@test "a quantised level takes the banks that a HUD leaves" {
    hud_and_wash
    echo '<map width="32" height="28" tilewidth="8" tileheight="8"><imagelayer name="wash">' \
        '<image source="wash.png"/></imagelayer></map>' >res/map.tmx
    member level map.tmx 'quantize = true'
    builds
    [ "$(constant MAP_1_COLORS)" -eq 112 ]
}

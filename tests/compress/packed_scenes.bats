# Scenes with `compress`, in the emulator.
load ../support/common
load ../support/rom
load ../support/scene
load ../support/scene_cases
load ../support/unpacking

export PACKED=1

unpacked() {
    unpack "$ROOT/docs/compression.md" <"$1" 2>/dev/null
}

# art NAME [SHIFT]: rings and stripes, which pack as drawn art does, in two banks of colours.
art() {
    paint_with "res/$1.png" 256 224 \
        "rgb(2 + int(sqrt((x - 90 - ${2:-0})^2 + (y - 80)^2) / 5) % 13 * 2, y < 112 ? 4 : 20, 9)"
}

@test "three backgrounds and two sheets" {
    case_three_layers_and_sprites
    contains "$(cat make.log)$(opensnes-assets scene res/s.toml)" 'bytes packed to' 'frames to load'
    [ "$(unpacked res/s.pal | wc -c)" -eq 512 ]
    [ "$(unpacked res/s.oam | wc -c)" -eq 544 ]
    [ "$(unpacked res/s_back.map | wc -c)" -eq 8192 ]
}

@test "tiles above one bank, on HiROM" {
    case_mode3 'USE_HIROM := 1'
}

@test "Mode 7 under a horizon, wide modes and column scrolls" {
    case_horizon
    rm res/*.png res/*.toml
    case_wide_modes
    rm res/*.png res/*.toml
    case_column_scroll_modes
}

@test "shared tiles and palettes, and large cells" {
    art a
    art b 8
    art c 30
    scene
    member background a.png
    member background b.png 'share-tiles = "a"'
    LAYERS=1 show
    shows bg1 a
    shows bg2 b
    scene
    member background a.png
    member background c.png 'share-palette = "a"'
    LAYERS=1 show
    shows bg1 a
    shows bg2 c
    rm res/*.png res/*.toml
    case_depths_share_a_palette
    rm res/*.png res/*.toml
    case_large_cells
}

@test "OpenSNES: three backgrounds and two sheets, and a horizon on HiROM" {
    use_opensnes
    case_three_layers_and_sprites
    rm res/*.png res/*.toml
    case_mode3 'USE_HIROM := 1'
}

@test "PVSnesLib: tiles above one bank, and a window" {
    use_pvsneslib
    cp "$PVSNESLIB_HOME/devkitsnes/include/hdr.asm" .
    case_mode3
    rm res/*.png res/*.toml
    case_window
}

@test "a scene loads the same VRAM as its files hold, in the time that it tells" {
    art rings
    scene
    member background rings.png 'tiles-at = 0'
    told=$(opensnes-assets scene --json res/s.toml | sed 's/.*"load_clocks": *\([0-9]*\).*/\1/')
    took=$(FRAMES=20 clocks_to_load s <<<s_load)
    unpacked res/s_rings.pic >tiles
    expect_in_ram game.vram 0 tiles
    # The load ends by waiting for VBlank.
    [ "$took" -gt $((told * 97 / 100)) ]
    [ "$took" -lt $((told * 105 / 100 + 357366)) ]
}

@test "a member's own key packs it alone" {
    art rings
    art others 30
    tileset rings 'compress = true'
    write_settings res/s.toml assets scene
    member background rings.png
    member background others.png
    LAYERS=1 show
    shows bg1 rings
    shows bg2 others
    [ "$(unpacked res/s_rings.map | wc -c)" -eq 2048 ]
    [ "$(wc -c <res/s_others.map)" -eq 2048 ]
    [ "$(wc -c <res/s.pal)" -eq 512 ]
}

@test "a base's members are the same bytes in each scene, as the base has them" {
    art rings
    art others 30
    for key in true false; do
        write_settings res/common.toml assets scene "compress = $key"
        printf '%s\n' '[[background]]' 'file = "rings.png"' >>res/common.toml
        scene 'base = "common.toml"'
        member background others.png
        LAYERS=1 show
        shows bg1 rings
        shows bg2 others
        cmp res/{s,common}_rings.pic
        cmp res/{s,common}_rings.map
        [ "$(unpacked res/s_others.map | wc -c)" -eq 2048 ]
    done
}

@test "colours stay in their places where a gradient names one" {
    art rings
    write_settings res/glow.toml image gradient 'colors = ["#ff0000", "#0000ff"]' 'entry = 3'
    for key in false true; do
        write_settings res/s.toml assets scene "compress = $key"
        member background rings.png
        member effect glow.toml
        show
        mv frame.png $key.png
    done
    same-pixels false.png true.png
}

@test "an edit packs again only what it changed" {
    art rings
    art others 30
    scene
    member background rings.png
    member background others.png
    write_scene_game
    make -s
    find .opensnes-assets/cache -type f -exec touch -t 200001010000 {} +
    echo 'scroll = [3, 0]' >>res/s.toml
    make -s
    [ "$(find .opensnes-assets/cache -type f | wc -l)" -ge 7 ]
    [ -z "$(find .opensnes-assets/cache -type f -mtime -1)" ]
    art others 40
    make -s
    [ "$(find .opensnes-assets/cache -type f -mtime +1 | wc -l)" -ge 3 ]
    [ -n "$(find .opensnes-assets/cache -type f -mtime -1)" ]
}

# Scenes that are run on each toolchain. `show` compares the emulator's frame with the preview; both
# come from our bytes, so each case also compares the frame with the pictures that went in.

case_three_layers_and_sprites() {
    picture front 256 224 8 8 40 3 15
    picture back 512 512 8 8 50 2 14
    picture text 128 64 8 8 9 2 3
    picture hero 32 48 16 16 3 2 13
    picture boss 64 64 32 32 4 1 12
    tileset text 'bpp = 2' 'priority = true'
    sheet hero 'metasprite = [32, 48]' 'priority = 3' 'flip = true'
    sheet boss 'size = 32' 'metasprite = [64, 64]' 'priority = 2'
    scene 'bg3-in-front = true' 'backdrop = "#000000"'
    member background front.png
    member background back.png 'scroll = [200, 270]'
    member background text.png
    member sprite hero.png 'at = [100, 40]'
    member sprite boss.png 'at = [20, 130]'
    LAYERS=1 show "$@"
    shows bg1 front
    shows bg2 back 200 270
    shows_at bg3 text 0 0
    shows_at sprites hero 100 40
    shows_at sprites boss 20 130
    paint_with res/nothing.png 256 160 clear
    shows_at bg3 nothing 0 64
}

case_mode0() {
    scene 'mode = 0' 'backdrop = "#000000"'
    for layer in 1 2 3 4; do
        picture "p$layer" 256 224 8 8 $((20 + layer)) $((9 - layer)) 3
        tileset "p$layer" 'bpp = 2'
        member background "p$layer.png" "layer = $((5 - layer))"
    done
    LAYERS=1 show
    for layer in 1 2 3 4; do shows "bg$((5 - layer))" "p$layer"; done
}

# Its 8 bpp tiles are more than a bank of ROM, and their colours move to make room.
case_mode3() {
    picture deep 256 224 8 8 800 2 90
    picture plain 256 224 8 8 30 2 15
    tileset deep 'bpp = 8' 'flip = true'
    scene 'mode = 3' 'backdrop = "#000000"'
    member background plain.png
    member background deep.png
    LAYERS=1 show "$@"
    grep -q s_deep_tiles_1 res/s.inc
    shows bg1 deep
    shows bg2 plain
}

case_column_scroll_modes() {
    picture a 256 224 8 8 30 2 15
    picture b 256 224 8 8 31 3 3
    paint_with res/empty.png 8 8 clear
    scene 'mode = 2' 'backdrop = "#000000"'
    member background empty.png
    member background a.png
    show
    shows frame a

    tileset a 'bpp = 8'
    tileset b 'bpp = 2'
    scene 'mode = 4' 'backdrop = "#000000"'
    member background a.png
    member background b.png
    LAYERS=1 show
    shows bg1 a
    shows bg2 b
}

case_wide_modes() {
    picture a 512 224 16 8 30 2 15
    picture b 512 224 16 8 31 3 3
    tileset a 'mode = 5'
    tileset b 'mode = 5' 'bpp = 2'
    scene 'mode = 5' 'backdrop = "#000000"'
    member background a.png
    member background b.png
    WIDE=1 LAYERS=1 show
    shows bg1 a
    shows bg2 b

    tileset a 'mode = 6'
    scene 'mode = 6' 'backdrop = "#000000"'
    member background a.png
    WIDE=1 show
    shows frame a
}

case_large_cells() {
    picture a 320 240 16 16 8 2 15
    picture b 256 224 8 8 31 3 14
    tileset a 'size = 16' 'flip = true'
    scene 'backdrop = "#000000"'
    member background b.png
    member background a.png 'scroll = [64, 16]' 'tiles-at = 0x5130'
    LAYERS=1 show
    shows bg1 b
    shows bg2 a 64 16
}

case_mode7() {
    picture ground 512 512 8 8 50 3 60
    tileset ground 'mode = 7'
    scene 'mode = 7' 'backdrop = "#000000"'
    member background ground.png 'scroll = [612, 40]' 'colors-at = 33'
    show
    shows frame ground 100 40
}

case_horizon() {
    picture ground 256 256 8 8 50 2 50
    picture sky 256 96 16 16 9 2 15
    picture hero 16 32 16 16 2 1 13
    tileset ground 'mode = 7'
    tileset sky 'size = 16'
    sheet hero 'metasprite = [16, 32]' 'priority = 3'
    write_settings res/split.toml image horizon 'split = 80' 'sky-mode = 1'
    scene 'mode = 7' 'backdrop = "#000000"'
    member background ground.png 'scroll = [300, 900]'
    member background sky.png
    member sprite hero.png 'at = [230, 64]'
    member effect split.toml
    show "$@"
    same-pixels --region 0,0,230,80 frame.png res/sky.png
}

case_perspective() {
    picture ground 256 256 8 8 50 2 50
    tileset ground 'mode = 7'
    write_settings res/turn.toml image perspective 'angles = 60'
    scene 'mode = 7'
    member background ground.png
    member effect turn.toml
    show
    run -1 same-pixels --at 0,0 frame.png res/ground.png
}

case_gradient() {
    paint_with res/strip.png 1 224 'rgb(y % 32, y < 150 ? 3 : int(y / 8), 31 - int(y / 70))'
    paint_with res/expected.png 256 224 'rgb(y % 32, y < 150 ? 3 : int(y / 8), 31 - int(y / 70))'
    write_settings res/strip.png.toml image gradient
    scene
    member effect strip.png
    show 'ASSET_IGNORE := res/expected.png'
    shows frame expected
}

case_window() {
    local ring='(d = (x - 120) ^ 2 + (y - 100) ^ 2) < 8100 && (d > 900 || y < 100) || y > 220'
    paint_with res/mask.png 256 224 "$ring ? rgb(31, 31, 31) : 0"
    paint_with res/wall.png 256 224 'rgb(20, x % 8, 3)'
    paint_with res/floor.png 256 224 'rgb(1, 2, 9 + y % 4)'
    paint_with res/expected.png 256 224 "$ring ? rgb(20, x % 8, 3) : rgb(1, 2, 9 + y % 4)"
    window mask
    scene
    member background wall.png
    member background floor.png 'masked = false'
    member effect mask.png
    show 'ASSET_IGNORE := res/expected.png'
    shows frame expected
}

case_wave() {
    local across='x + 21 + (y >= 40 && y <= 199 ? nearest(9 * sin(2 * pi * (y - 40) / 50)) : 0)'
    local down='y + 8 + nearest(3 * sin(2 * pi * y / 32))'
    paint_with res/grid.png 256 256 'rgb(1 + x % 32, 0, y % 8 == 0 ? 9 : 0) * (x % 8 < 7)'
    paint_with res/expected.png 256 224 \
        "rgb(1 + (u = $across) % 32, 0, ($down) % 8 == 0 ? 9 : 0) * (u % 8 < 7)"
    write_settings res/sway.toml image wave 'amplitude = 9' 'period = 50' 'frames = 5' 'layer = 2' \
        'top = 40' 'bottom = 199'
    write_settings res/bob.toml image wave 'amplitude = 3' 'layer = 2' 'axis = "y"'
    scene
    member background grid.png 'layer = 2' 'scroll = [21, 8]'
    member effect sway.toml
    member effect bob.toml
    show 'ASSET_IGNORE := res/expected.png'
    shows frame expected
}

case_sharing() {
    picture a 256 224 8 8 40 4 15
    picture b 512 256 8 8 40 4 15
    picture hero 16 16 16 16 1 1 7
    picture foe 16 16 16 16 1 1 9
    sheet hero
    sheet foe
    scene 'backdrop = "#000000"'
    member background a.png
    member background b.png 'share-tiles = "a"' 'scroll = [256, 0]'
    member sprite hero.png 'at = [8, 8]'
    member sprite foe.png 'at = [40, 8]' 'share-palette = "hero"'
    LAYERS=1 show
    shows bg1 a
    shows bg2 b 256 0
    shows_at sprites hero 8 8
    shows_at sprites foe 40 8
    [ "$(wc -c <res/s_a.pic)" -eq $((41 * 32)) ] # and a blank one
    [ ! -e res/s_b.pic ]
    [ "$(constant A_COLORS_AT)" -eq "$(constant B_COLORS_AT)" ]
    [ "$(constant HERO_COLORS_AT)" -eq "$(constant FOE_COLORS_AT)" ]
}

# Its members' own numbering is undone, and every place is pinned.
case_pins() {
    picture a 256 224 8 8 40 2 15
    picture hero 32 32 16 16 4 2 11
    tileset a 'offset = 100' 'palette-entry = 3' 'blank = true'
    sheet hero 'metasprite = [32, 32]' 'palette-entry = 2'
    write_settings res/glow.toml image gradient 'colors = ["#000000"]'
    scene 'sprites-at = 0x6000'
    member background a.png 'tiles-at = 0x2FF0' 'map-at = 0x7C00' 'colors-at = 96' 'layer = 2'
    member sprite hero.png 'first-tile = 480' 'colors-at = 224' 'at = [-8, 200]'
    member effect glow.toml 'channel = 6'
    refused overlap
    sed -i.old 's/0x7C00/0x0400/' res/s.toml
    LAYERS=1 show
    shows bg2 a
    same-pixels --region 8,0,24,24 --at 0,200 res/hero.png sprites.png
    [ "$(constant BG2SC) $(constant BG12NBA) $(constant OBSEL) $(constant HDMAEN)" = '4 32 3 64' ]
    [ "$(constant A_PALETTE) $(constant A_FIRST_TILE) $(constant HERO_PALETTE)" = '6 255 6' ]
}

# Colours 0 to 15 are kept, so the one palette has to move, by whole banks of both depths.
case_depths_share_a_palette() {
    picture a 256 224 8 8 40 2 15
    picture b 256 224 8 8 41 2 3
    tileset b 'bpp = 2'
    scene 'backdrop = "#000000"' 'keep-cgram = [0, 15]'
    member background a.png
    member background b.png 'share-palette = "a"'
    LAYERS=1 show
    shows bg1 a
    shows bg3 b

    # 240 colours and 45 more would not fit, but the 45 are among the 240.
    picture a 256 224 8 8 40 4 60
    picture b 256 224 8 8 41 3 15
    tileset a 'bpp = 8'
    tileset b
    scene 'mode = 3' 'backdrop = "#000000"'
    member background a.png
    member background b.png
    refused 'no room in CGRAM'
    echo 'share-palette = "a"' >>res/s.toml
    LAYERS=1 show
    shows bg1 a
    shows bg2 b
}

# Two pictures drawn in different banks of one master palette take only their own.
case_master_palette() {
    paint_with res/low.png 256 224 'rgb(1 + x % 7, 1 + int(x / 8) % 4, 0)'
    paint_with res/high.png 256 224 'rgb(1 + y % 7, 5 + int(y / 8) % 4, 0)'
    printf %b "$(awk 'BEGIN { for (i = 0; i < 128; i++) {
        word = i % 16 + 32 * (1 + int(i / 16)); printf "\\x%02x\\x%02x", word % 256, word / 256 } }')" \
        >res/master.pal
    tileset low 'palette = "master.pal"'
    tileset high 'palette = "master.pal"'
    scene
    member background high.png
    member background low.png
    LAYERS=1 show
    shows bg1 high
    shows bg2 low
    [ "$(constant HIGH_COLORS_AT) $(constant HIGH_COLORS)" = '0 64' ]
}

case_sprites_at_the_edges() {
    picture big 256 64 64 64 4 2 15
    picture small 32 16 8 8 3 2 9
    sheet big 'size = 64' 'metasprite = [128, 64]' 'priority = 1'
    sheet small 'size = 8' 'metasprite = [32, 16]' 'compact = true' 'flip = true'
    scene 'backdrop = "#000000"'
    member sprite small.png 'at = [240, 216]'
    member sprite big.png 'at = [-70, -10]' 'frame = 1'
    show
    same-pixels --region 0,0,16,8 --at 240,216 res/small.png frame.png
    same-pixels --region 0,0,58,54 --at 198,10 frame.png res/big.png
    paint_with nothing.png 256 160 clear
    same-pixels --at 0,54 nothing.png frame.png
}

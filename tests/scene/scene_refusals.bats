# What a scene refuses, and what it says.
load ../support/common
load ../support/rom
load ../support/scene

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    picture a 256 224 8 8 40 2 15
    picture b 256 224 8 8 41 1 3
    picture hero 32 32 16 16 4 1 9
    sheet hero
}

@test "a depth that the mode has not shows who has each layer" {
    tileset b 'bpp = 2'
    scene 'mode = 3'
    member background a.png
    member background b.png
    refused 'res/s.toml: line 6' 'res/b.png, at 2 bpp' 'BG1 at 8 bpp (free), BG2 at 4 bpp (a)'
    scene
    member background a.png 'layer = 3'
    refused 'line 5' 'cannot be BG3' 'BG3 at 2 bpp (free)'
    scene
    member background a.png 'layer = 1'
    member background a.png 'layer = 1' 'name = "again"'
    refused 'cannot be BG1' 'BG1 at 4 bpp (a)'
}

@test "a picture made for another mode" {
    scene 'mode = 7'
    member background a.png
    refused 'not a Mode 7 picture' '[horizon]'
    scene 'mode = 5'
    member background a.png
    refused 'cells of 8x8' 'set mode = 5'
    tileset a 'mode = 7'
    refused 'is a Mode 7 picture'
    write_settings res/h.toml image horizon 'sky-mode = 1'
    scene 'mode = 7'
    member background a.png 'scroll = [0, 8]'
    member background b.png 'layer = 1'
    member effect h.toml
    refused 'b and a are both BG1'
    scene
    member effect h.toml
    refused 'res/h.toml is for Mode 7'
}

@test "a pin that overlaps, is misaligned or is out of range" {
    scene
    member background a.png 'map-at = 0x1000'
    member background b.png 'tiles-at = 0x1200'
    refused 'line 8' 'b tiles, at 0x1200-' 'would overlap a map at 0x1000-0x13FF'
    scene
    member background a.png 'map-at = 0x1200'
    refused 'line 5' 'multiple of 0x0400'
    scene
    member background a.png 'colors-at = 112'
    refused 'a colours, at 112-143 in CGRAM' 'within 0-127'
    scene
    member sprite hero.png 'colors-at = 16'
    refused 'within 128-255'
    scene
    member sprite hero.png 'first-tile = 16'
    refused 'multiple of 32'
    picture many 256 256 8 8 900 1 3
    tileset many 'bpp = 2' 'no-reduce = true'
    scene
    member background many.png 'tiles-at = 0x1008'
    refused 'would pass tile 1023 of the base at 0x1000'
    tileset a 'mode = 7'
    scene 'mode = 7'
    member background a.png 'map-at = 0x4000'
    refused 'Mode 7 has its tiles and its map at 0'
}

@test "an overflow lists what is in the way" {
    scene 'keep-vram = [0x800, 0x7FFF]'
    member background a.png
    member background b.png
    refused 'no room in VRAM for a tiles' 'a map 0x0000-0x03FF, b map 0x0400-0x07FF' \
        "the game's own 0x0800-0x7FFF"
    picture b 256 224 8 8 41 7 14
    scene
    member background a.png
    member background b.png
    refused 'no room in CGRAM for b colours (112 colours, within 0-127) beside a colours 0-31'
    picture big 128 256 16 16 4 1 9
    sheet big
    scene
    member sprite hero.png
    member sprite big.png
    refused 'big tiles (512 tiles' 'hero tiles 0-31'
}

@test "effects that clash, or are too many" {
    write_settings res/w.toml image wave 'layer = 2'
    scene
    member background a.png
    member effect w.toml
    refused 'waves BG2, where the scene has no background'
    member effect w.toml 'name = "again"'
    refused 'w and again both drive BG2HOFS'
    scene
    for entry in 0 1 2 3 4 5 6; do
        write_settings "res/g$entry.toml" image gradient 'colors = ["#ffffff"]' "entry = $entry"
        member effect "g$entry.toml"
    done
    refused 'no room in the HDMA channels for g6' 'g0 1, g1 2'
    echo 'channel = 7' >>res/s.toml
    opensnes-assets scene res/s.toml
    [ "$(constant HDMAEN)" -eq 254 ]
    member effect g0.toml 'name = "again"'
    refused 'both drive the same colour'
}

@test "sprites that the console cannot show" {
    for size in 8 32; do
        picture "s$size" 32 32 32 32 1 1 9
        sheet "s$size" "size = $size"
    done
    scene
    member sprite hero.png
    member sprite s8.png
    member sprite s32.png
    refused 'two sizes' s32
    sheet hero 'bpp = 8'
    scene
    member sprite hero.png
    refused '4 bpp'
    sheet hero 'blank = true'
    refused 'remove blank'
    sheet hero 'metasprite = [32, 16]'
    scene
    member sprite hero.png 'at = [0, 0]' 'frame = 2'
    refused 'line 6' 'has 2 frames'
    picture big 128 128 8 8 4 1 9
    sheet big 'size = 8' 'metasprite = [128, 40]'
    scene
    member sprite big.png 'at = [0, 0]'
    member sprite big.png 'at = [0, 0]' 'name = "twin"'
    refused '128 sprites'
}

@test "a member of the wrong kind, or with settings that a scene cannot load" {
    scene
    member background hero.png
    refused 'is a [sheet]; list it as a [[sprite]]'
    scene
    member sprite a.png
    refused 'has no settings; write a.png.toml'
    scene
    member effect s.toml
    refused 'is a [scene]; take it out'
    scene
    member background a.png
    for key in 'lz = true' 'no-palette = true' 'column-major = true' 'metatiles = 16'; do
        tileset a "$key"
        refused "remove ${key%% *} from res/a.png.toml"
    done
    cp "$ROOT/examples/mode7_perspective/res/ground.png" res/a.png # an indexed picture
    tileset a 'mode = 7' 'colors = 20'
    scene 'mode = 7'
    member background a.png
    refused 'its palette gives it 20'
    picture full 512 128 8 8 900 1 9
    tileset full 'no-reduce = true'
    scene
    member background full.png
    refused 'needs a blank one' 'draw it 512x256'
    picture wide 1040 8 8 8 4 1 9
    tileset wide 'mode = 5'
    scene 'mode = 5'
    member background wide.png
    refused 'is 1040x8' 'at most 1024x512'
    scene
    member background missing.png
    refused missing.png
}

@test "names and sharing" {
    scene
    refused 'the scene is empty'
    member background a.png
    member background b.png 'name = "A"'
    refused 'line 5' 'line 3 would both be A'
    scene
    member background a.png 'share-palette = "b"'
    member background b.png
    refused 'no earlier [[background]] is called "b"'
    scene
    member background a.png
    member background b.png 'share-tiles = "a"' 'tiles-at = 0'
    refused 'pinned by a'
    scene
    member background a.png
    member background b.png 'share-tiles = "a"' 'share-palette = "a"'
    refused 'remove share-palette'
    tileset b 'bpp = 2'
    scene
    member background a.png
    member background b.png 'share-tiles = "a"'
    refused 'tiles of 2 bpp' 'do not share'
    scene 'mode = 0'
    member background b.png
    member background b.png 'share-palette = "b"' 'name = "c"'
    refused 'in Mode 0 each layer has colours of its own'
    scene 'keep-cgram = [9, 8]'
    member background a.png
    refused 'keep-cgram is up to 8 pairs'
    scene
    for number in $(seq 33); do member sprite hero.png "name = \"n$number\""; done
    refused 'at most 32 members'
}

@test "a picture that needs the backdrop is not put over something else" {
    paint_with res/full.png 256 224 'rgb(1 + x % 8 + y % 2 * 8, 5, 5)'
    scene
    member background a.png
    member background full.png
    LAYERS=1 show
    shows bg2 full
    scene
    member background a.png 'layer = 2'
    member background full.png
    refused 'res/full.png leaves one of its colours to the backdrop, and a would show'
    scene 'backdrop = "#123456"'
    member background full.png
    refused 'has 16 colours'
    write_settings res/glow.toml image gradient 'colors = ["#ffffff"]'
    scene
    member background full.png
    member effect glow.toml
    refused 'has 16 colours'
}

@test "a file that is not there is called missing, in any list" {
    for list in background sprite effect; do
        for file in nobody.png res/hero.png nothing.toml; do
            scene
            member "$list" "$file"
            refused 'line 4' "res/$file is missing" "this file's folder, res/"
        done
    done
    write_makefile
    write_main </dev/null
    scene
    member background nobody.png
    run -2 make
    contains "$output" 'res/nobody.png is missing'
}

@test "a member's own key, and a HiColor screen, are shown where to go" {
    scene
    member sprite hero.png 'compact = true'
    refused "that file's own settings, below [sheet]"
    scene
    member background a.png 'quantize = true'
    refused 'below [convert]'
    scene
    member effect w.toml 'layer = 2'
    refused 'below [wave]'
    write_settings res/a.png.toml image hicolor
    scene
    member background a.png
    refused docs/hicolor.md
}

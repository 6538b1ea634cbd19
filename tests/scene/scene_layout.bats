# Where a scene puts things, read back from its header and its files; and scenes in a build.
load ../support/common
load ../support/rom
load ../support/scene

# Sets `drawn` to a number below $1. Bash's own numbers differ between its versions.
draw() {
    seed=$(((seed * 1103515245 + 12345) % 2147483648))
    drawn=$((seed / 65536 % $1))
}

# Lines of "MEMORY START SIZE ALIGNMENT" for all that the header places.
placements() {
    local name depth
    for name in "$@"; do
        depth=${name:1:1}
        set -- "$(tr '[:lower:]' '[:upper:]' <<<"$name")"
        echo "vram $(constant "$1_TILES_AT") $(($(wc -c <"res/s_$name.pic") / 2)) $((4 * depth))"
        echo "vram $(constant "$1_MAP_AT") $(($(wc -c <"res/s_$name.map") / 2)) 1024"
        echo "cgram $(constant "$1_COLORS_AT") $(constant "$1_COLORS") $((depth == 8 ? 1 : 1 << depth))"
    done
    echo "vram $(constant SPRITES_AT) $(($(wc -c <res/s_hero.pic) / 2)) 8192"
    echo "cgram $(constant HERO_COLORS_AT) $(constant HERO_COLORS) 16"
}

expect_sound() {
    sort -k1,1 -k2,2n | awk '
        $1 != memory { memory = $1; end = 0 }
        $2 < end || $2 % $4 || $2 + $3 > ($1 == "vram" ? 32768 : 256) { print "bad:", $0; bad = 1 }
        { end = $2 + $3 }
        END { exit bad }'
}

@test "in random scenes nothing overlaps or is misaligned" {
    local seed=7 placed=0 depths=('2 2 2 2' '4 4 2' '4 4' '8 4' '8 2') mode names depth name first
    picture hero 64 64 16 16 9 2 12
    sheet hero
    for _ in $(seq 25); do
        draw 5
        mode=$drawn
        draw 28000
        first=$drawn
        draw 4000
        scene "mode = $mode" "keep-vram = [$first, $((first + drawn))]" 'keep-cgram = [144, 150]'
        names=()
        for depth in ${depths[mode]}; do
            name=p${depth}_${#names[@]}
            names+=("$name")
            draw 64
            set -- $((8 + 8 * drawn))
            draw 64
            set -- "$1" $((8 + 8 * drawn))
            draw 600
            picture "$name" "$1" "$2" 8 8 $((1 + drawn)) $((1 + drawn % 3)) $((depth > 2 ? 15 : 3))
            tileset "$name" "bpp = $depth" 'flip = true'
            member background "$name.png"
        done
        member sprite hero.png
        run opensnes-assets scene res/s.toml
        if [ "$status" -ne 0 ]; then
            contains "$output" 'no room in VRAM'
            continue
        fi
        {
            placements "${names[@]}"
            sed -n 's/keep-vram = \[\(.*\), \(.*\)\]/\1 \2/p' res/s.toml |
                awk '{ print "vram", $1, $2 - $1 + 1, 1; print "cgram 144 7 1" }'
        } | expect_sound
        placed=$((placed + 1))
    done
    [ "$placed" -ge 18 ]
}

@test "VRAM filled to the last word still shows the right picture" {
    picture a 256 256 8 8 1000 2 15 # 0x4000 words
    picture b 248 80 8 8 1001 1 14  # with a blank tile, 0x1370
    picture c 256 256 8 8 1002 1 3  # 0x2000, and the three maps 0xC00
    tileset a 'no-reduce = true'
    tileset b 'no-reduce = true'
    tileset c 'no-reduce = true' 'bpp = 2'
    scene 'backdrop = "#000000"' 'keep-vram = [0x7F6F, 0x7FFF]'
    member background a.png
    member background b.png
    member background c.png
    refused 'no room in VRAM'
    sed -i.old s/0x7F6F/0x7F70/ res/s.toml
    LAYERS=1 show
    shows bg1 a
    shows_at bg2 b 0 0
    shows bg3 c
}

@test "members are not assets by themselves, and an edit to one reaches the ROM" {
    picture a 256 224 8 8 40 2 15
    tileset a 'flip = true'
    scene 'backdrop = "#000000"'
    member background a.png
    show
    [ ! -e res/a.pic ]
    make -s # the preview was made by a command, whose outputs a build does not trust
    make -q
    local headers
    headers=$(cat res/s.inc res/s.i65)
    picture a 256 224 8 8 45 2 15
    show
    shows frame a
    [ "$headers" = "$(cat res/s.inc res/s.i65)" ]
}

@test "a scene loaded after another leaves nothing of it" {
    picture a 256 224 8 8 40 2 15
    picture b 256 224 8 8 41 1 14
    paint_with res/mask.png 64 64 'x < y ? 0 : clear'
    window mask
    write_settings res/sway.toml image wave
    scene
    member background b.png
    member background a.png
    member effect mask.png
    member effect sway.toml
    mv res/s.toml res/first.toml
    scene 'backdrop = "#000000"'
    member background a.png
    write_makefile
    write_main first s <<'END'
        first_load
        lda #15
        sta INIDISP
        rep #$20
        s_load
        lda #15         ; 16 bits still
        sep #$20
        sta INIDISP
END
    make -s
    emulate game.sfc 20 frame.png
    shows frame a
}

@test "a scene says what its members lost, and --json says where all is" {
    paint_with res/rich.png 64 64 'rgb(x % 32, y % 32, (x + y) % 32)'
    picture a 256 224 8 8 40 2 15
    tileset rich 'quantize = true' 'palettes = 2'
    scene
    member background a.png
    member background rich.png
    run -0 opensnes-assets scene res/s.toml
    contains "$output" 'PSNR' 'dB in rich'
    run -0 opensnes-assets scene res/s.toml --json
    contains "${output// /}" '"psnr":' '{"owner":"richcolours","start":32,"size":32}'
}

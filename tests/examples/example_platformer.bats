# examples/platformer, on each toolchain.
load ../support/common
load ../support/rom

build_platformer() {
    copy_example platformer
    make -s LD65FLAGS='-Ln platformer.labels' >make.log 2>&1 || { cat make.log; false; }
}

# Where a variable of the game is in work RAM, by ld65's labels or WLA-DX's.
offset_of() {
    local address
    address=$(cat platformer.labels platformer.sym 2>/dev/null |
        awk -v name="$1" '$NF == name || $NF == "." name { print $(NF - 1); exit }')
    echo "0x${address: -4}"
}

# play LAST_FRAME [ARGUMENT]...: a line for each run of frames in which `ticks` rose every time, which
# a late frame would end. It has the run's frames, and the level and the score at its end.
play() {
    emulate --word "$(offset_of ticks)" --word "$(offset_of level)" --word "$(offset_of score)" \
        platformer.sfc "1-$1" game.words "${@:2}"
    awk 'function end() { if (frames) print frames, level, score; frames = 0 }
        $1 == ticks + 1 { frames++; level = $2; score = $3 }
        $1 != ticks + 1 { end() }
        { ticks = $1 }
        END { end() }' game.words
}

# Right and B are held from the first level on. The runs are the title, each level whole, and the
# first frame of the title again, which the buttons end. main.s and main.c play alike.
plays_through() {
    build_platformer
    play 1320 --hold right+b:149-1320 100 title.png 400 meadow.png 1000 cave.png >runs
    head -n 4 runs | diff - <(printf '%s\n' '120 0 0' '542 1 300' '561 2 580' '1 0 0')

    opensnes-assets scene res/intro.toml --preview
    same-pixels res/intro.preview.png title.png
    run -1 same-pixels --region 0,32,256,192 meadow.png cave.png
}

@test "platformer with ca65: both levels, with no late frame" {
    plays_through
}

@test "platformer with OpenSNES" {
    use_opensnes
    plays_through
}

@test "platformer with PVSnesLib" {
    use_pvsneslib
    plays_through
}

title_leaves_on() {
    local button frames
    build_platformer
    for button; do
        read -r frames _ < <(play 45 --hold "$button:36-45")
        echo "$button: $frames frames"
        [ "$frames" -le "$(awk 'NR == 38 { print $1 }' game.words)" ]
    done
}

@test "any button leaves the title" {
    title_leaves_on a b x y l r start select up down left right
}

@test "Start leaves it with OpenSNES" {
    use_opensnes
    title_leaves_on start
}

@test "Start leaves it with PVSnesLib" {
    use_pvsneslib
    title_leaves_on start
}

@test "the platformer's maps open in Tiled, which draws their ground as we do" {
    command -v tmxrasterizer >/dev/null || skip "tmxrasterizer is not on PATH"
    copy_example platformer
    for map in meadow:240 cave:304; do
        last_row=${map#*:} map=${map%:*}
        QT_QPA_PLATFORM=offscreen run -0 tmxrasterizer --no-smoothing "res/$map.tmx" tiled.png
        lacks "$output" rror
        opensnes-assets map "res/$map.tmx" --preview
        same-pixels --region "0,$last_row,1168,16" "res/$map.preview.png" tiled.png
    done
}

@test "the platformer's source has no address and no table" {
    cd "$ROOT/examples/platformer"
    run -1 grep -E '0x[0-9A-Fa-f]{3}|\$[0-9A-F]{3}[^0]|\.(byte|word|incbin)|-at *=|\] = \{' main.c main.s res/*.toml
}

@test "after each kind of edit the ROM is that of a clean build, and routines are assembled only if they change" {
    local object=build/.opensnes-assets/steps/platformer.sfc-routines.o
    PATH=$BUILD/bench:$PATH
    build_platformer
    touch stamp
    retouch res/coin.aseprite 1
    echo 'priority = 3' >>res/common.toml
    make -s
    [ ! "$object" -nt stamp ]
    sed -i.old '/^# The waterfall/,$d' res/meadow.toml res/cave.toml
    make -s
    [ "$object" -nt stamp ]
    rm build/.opensnes-assets/routines.s
    make -s
    mv platformer.sfc edited.sfc
    rm -r build
    make -s
    cmp platformer.sfc edited.sfc
}

@test "its levels leave time in VBlank for a second streamed hero" {
    copy_example platformer
    awk '{ print } /^stream/ { print "count = 2" }' "$ROOT/examples/platformer/res/common.toml" >res/common.toml
    opensnes-assets scene res/meadow.toml res/cave.toml
}

# add_objects CLASS COUNT: in the meadow, just after the start.
add_objects() {
    awk -v class="$1" -v count="$2" '/<\/objectgroup>/ {
            for (i = 0; i < count; i++)
                printf "<object id=\"%d\" type=\"%s\" x=\"%d\" y=\"208\"/>\n", 100 + i, class, 56 + i
        } { print }' "$ROOT/examples/platformer/res/meadow.tmx" >res/meadow.tmx
}

@test "a level with more coins than actors, two flags or no start is refused" {
    copy_example platformer
    add_objects coin 5
    opensnes-assets scene res/meadow.toml
    add_objects Coin 6
    run -1 opensnes-assets scene res/meadow.toml
    contains "$output" 'meadow.tmx has 21 objects of the class "coin"' 'of the base has count = 20' 'remove 1 '
    add_objects flag 1
    run -1 opensnes-assets scene res/meadow.toml
    contains "$output" '2 objects of the class "flag"'
    sed 's/type="start"/name="start"/' "$ROOT/examples/platformer/res/meadow.tmx" >res/meadow.tmx
    run -1 opensnes-assets scene res/meadow.toml
    contains "$output" 'meadow.tmx needs an object of the class "start"'
}

survives_edits() {
    build_platformer
    emulate platformer.sfc 200 before.png
    add_objects note 40
    make -s >make.log
    emulate platformer.sfc 200 after.png
    same-pixels --region 0,0,128,224 before.png after.png

    # With no solid ground, each fall ends a run of frames.
    sed -i.old '/id="21"/!s/"solid"/"water"/' res/tiles.tsx
    make -s LD65FLAGS='-Ln platformer.labels' >make.log
    [ "$(play 300 | wc -l)" -ge 4 ]
}

@test "objects of other classes are passed over, and a fall starts the level again" {
    survives_edits
}

@test "the same with OpenSNES" {
    use_opensnes
    survives_edits
}

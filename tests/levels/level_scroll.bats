# Levels in the emulator: every frame against the picture that it must show.
load ../support/common
load ../support/rom
load ../support/scene
load ../support/level

TILES='<tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
<tile id="1" type="ladder"><properties><property name="hurt" type="int" value="-3"/></properties></tile>
<tile id="2"><properties><property name="solid" type="bool" value="false"/>
<property name="hurt" type="int" value="500"/></properties></tile>'

# Three backgrounds, a hidden layer that adds flags, and a jump in the middle of the path.
case_parallax() {
    use_toolchain "$1"
    paint_level res/far.png 88 48 '(int(x / 4) + int(y / 6)) % 3 * 40 + 2129920'
    paint_level res/mid.png 64 120 'y > x / 2 ? art(int(y / 40), x, y, 0) : -1'
    {
        image_layer far 'parallaxx="0.2" parallaxy="0" repeatx="1" repeaty="1"'
        image_layer mid 'parallaxx="0.6" parallaxy="0.75" repeatx="1" offsetx="5.5" offsety="131"'
        main_layer 70 40
        tile_layer walls 70 40 'column % 3 == 0' 'visible="0"'
    } | write_map 70 40 16 "$TILES"
    paint_level main.png 592 368 'level(x, y, 16)'
    scene
    member level map.tmx 'flags = ["solid", "ladder"]' 'numbers = ["hurt"]'
    { wander 1 60 1120 640 37 5; wander 2 60 1120 640 850 400; } | walk "${@:2}"
    sed '61,80s/.*/-/' path >views
    same-views frames.rgb views res/far.png:parallax=0.2,0:repeat=1,1 \
        res/mid.png:parallax=0.6,0.75:repeat=1,0:at=5.5,131 main.png:repeat=1,1

    [ "$(ram_words 0x1800 2)" = "1120 640" ]
    awk "$LEVEL_AWK"' { column = int(($1 + 100) / 16); t = tile(column, int(($2 + 50) / 16))
        print (t == 1 || column % 3 == 0) + 2 * (t == 2), t == 2 ? 65533 : t == 3 ? 500 : 0 }' path >cells
    ram_words 0x1804 240 | diff - cells
    [ "$(sort -u cells | wc -l)" -ge 5 ]
}

@test "parallax, flags and a jump, on ca65" { case_parallax ca65; }
@test "the same on fast HiROM" { case_parallax ca65 'USE_HIROM := 1' 'USE_FASTROM := 1'; }
@test "the same on OpenSNES" { case_parallax opensnes; }
@test "the same on PVSnesLib" { case_parallax pvsneslib; }

# flat_scene COLUMNS ROWS SIDE [ENTRY LINE]...: one layer, which main.png shows if it is repeated.
flat_scene() {
    main_layer "$1" "$2" | write_map "$1" "$2" "$3" "$TILES"
    paint_level main.png $(($3 * ($1 < 37 ? $1 : 37))) $(($3 * ($2 < 23 ? $2 : 23))) "level(x, y, $3)"
    scene
    member level map.tmx "${@:4}"
}

@test "the far corner of a level of 32768 pixels a side, whose map takes several banks" {
    # The second layer makes each row of pages differ, far from where the screen goes.
    { main_layer 1024 1024; tile_layer marks 1024 1024 'column < 7 && int(row / 8 / 2^column) % 2'; } |
        write_map 1024 1024 32
    paint_level main.png 1184 736 'level(x, y, 32)'
    scene
    member level map.tmx
    { wander 3 70 32768 32768 32400 32450; wander 4 50 32768 32768 16300 16000; } | walk
    sed '71,78s/.*/-/' path >views
    same-views frames.rgb views main.png:repeat=1,1
    [ "$(ram_words 0x1800 2)" = "32768 32768" ]
    contains "$(cat res/s_data.as)" s_map_1_pages_2: s_map_1_row_pages_2:
    grep -qx '32512 [0-9]*' path
}

@test "a place outside the level is the nearest inside, and 32 pixels a frame still work" {
    flat_scene 40 30 24
    printf '%s\n' '-5 -300' '20 20' '52 52' '84 84' '52 116' '-1 84' | walk
    printf '%s\n' '0 0' '20 20' '52 52' '84 84' '52 116' - >views
    same-views frames.rgb views main.png:repeat=1,1
    printf '%s\n' '30000 30000' '700 30000' '9999 490' | walk
    printf '%s\n' '704 496' '700 496' '704 490' >views
    same-views frames.rgb views main.png:repeat=1,1
}

@test "a level smaller than the screen stands still" {
    flat_scene 9 7 8
    printf '%s\n' '0 0' '10 10' | walk
    printf '%s\n' '0 0' '0 0' >views
    same-views frames.rgb views main.png
}

@test "loading alone shows the level at its start, as the preview does" {
    flat_scene 60 40 16 'start = [333, 217]'
    show
    emulate game.sfc 24 frames.rgb
    same-views frames.rgb <(echo 333 217) main.png:repeat=1,1
}

# Tile 3 is animated and lies over another, in every flip. Tile 4 keeps another time.
ANIMATED='<tile id="3"><animation><frame tileid="0" duration="100"/><frame tileid="3" duration="50"/>
<frame tileid="9" duration="70"/></animation></tile>
<tile id="4"><animation><frame tileid="1" duration="33"/><frame tileid="7" duration="34"/></animation></tile>'

# animated_frame NAME TILE FRAME: of the places where the map has that tile.
animated_frame() {
    paint_level "$1.png" 296 184 "tile(int(x / 8), int(y / 8)) == $2 + 1 ? level(x, y, 8, $3 + 1) : -1"
}

case_animation() {
    use_toolchain "$1"
    { tile_layer under "$2" 50 1; main_layer "$2" 50; } | write_map "$2" 50 8 "$ANIMATED"
    paint_level under.png 8 8 'art(0, x, y, 8)'
    paint_level main.png 296 184 'tile(int(x / 8), int(y / 8)) ~ /^[45]$/ ? -1 : level(x, y, 8)'
    animated_frame a 3 0
    animated_frame b 3 3
    animated_frame c 3 9
    animated_frame d 4 1
    animated_frame e 4 7
    scene "${@:3}"
    member level map.tmx
    wander 5 45 $((8 * $2)) 400 | walk ${REGION:+"ROM_REGION := $REGION"}
    local when=repeat=1,1:hz=${HZ:-60}:during
    same-views frames.rgb path {under,main}.png:repeat=1,1 "a.png:$when=0,6,13" \
        "b.png:$when=6,9,13" "c.png:$when=9,13,13" "d.png:$when=0,2,4" "e.png:$when=2,4,4"
}

@test "tile animations keep Tiled's time, on ca65" { case_animation ca65 80; }
@test "and at 50 Hz" { HZ=50 REGION=pal case_animation ca65 80; }
@test "parallax and tile animations in a scene that is packed" {
    PACKED=1 case_parallax ca65
    rm res/*
    PACKED=1 case_animation ca65 80
}
@test "tile animations on OpenSNES" { case_animation opensnes 80; }
@test "tile animations on PVSnesLib" { case_animation pvsneslib 80; }
@test "tile animations at 8 bpp, moved past the game's colours" {
    case_animation ca65 80 'mode = 3' 'keep-cgram = [1, 40]'
}

@test "Mode 0 has four backgrounds with their own colours, one of them twice as fast" {
    local i layers=()
    for i in 1 2 3 4; do
        paint_level "res/p$i.png" 48 40 "$i == 1 || (x + y * $i) % 24 < 7 ? (x % 3 + $i * 4) * 2056 + $i * 2^21 : -1"
        layers+=("res/p$i.png:repeat=1,1:parallax=$((i / 2)).$((i % 2 * 5)),$((i / 2)).$((i % 2 * 5))")
        image_layer "p$i" "repeatx=\"1\" repeaty=\"1\" parallaxx=\"$((i / 2)).$((i % 2 * 5))\" parallaxy=\"$((i / 2)).$((i % 2 * 5))\""
    done >layers
    write_map 100 60 8 <layers
    scene 'mode = 0'
    member level map.tmx
    refused 'too fast together'
    sed -i 's/parallaxy="[12].[05]"/parallaxy="1"/' res/map.tmx
    wander 6 50 800 480 | walk
    layers=("${layers[@]/%,1.5/,1}")
    same-views frames.rgb path "${layers[@]/%,2.0/,1}"
}

@test "a picture too large for a layer scrolls, with cells of either size" {
    paint_level res/wide.png 1072 304 'level(x, y, 16)'
    for size in 8 16; do
        tileset wide 'flip = true' 'colors = "auto"' "size = $size"
        scene
        member background wide.png
        wander 7 70 1072 304 300 | walk
        same-views frames.rgb path res/wide.png
        [ "$(ram_words 0x1800 2)" = "1072 304" ]
    done
    echo 'scroll = [700, 50]' >>res/s.toml
    show
    shows frame wide 700 50
}

@test "a large picture behind a level moves with it, and ends where it ends" {
    flat_scene 50 30 16
    paint_level res/back.png 560 240 'art(int(x / 80), x % 16, y % 16, 0)'
    member background back.png
    wander 8 60 800 480 | walk
    same-views frames.rgb path res/back.png main.png:repeat=1,1
}

@test "a Mode 7 ground shows the map, and has its flags" {
    tile_layer main 32 32 'tile(column, row) ? tile(column, row) : 1' | write_map 32 32 16 "$TILES"
    paint_level main.png 512 512 'art((t = tile(int(x / 16), int(y / 16))) ? t - 1 : 0, x % 16, y % 16, 16)'
    scene 'mode = 7'
    member level map.tmx 'flags = ["solid", "ladder"]' 'start = [100, 60]'
    show
    same-pixels --at 100,60 frame.png main.png
    write_main s <<END
        s_load
.repeat 40, i
        scene_cell #i * 13, #i * 11
        stx \$1800 + i * 4
        scene_level_width
        stx \$1802 + i * 4
.endrepeat
END
    make -s >make.log
    emulate game.sfc 12 end.ram
    awk "$LEVEL_AWK"' BEGIN { for (i = 0; i < 40; i++) {
        t = tile(int(i * 13 / 16), int(i * 11 / 16)); print (t <= 1) + 2 * (t == 2), 512 } }' |
        diff - <(ram_words 0x1800 80)
}

# case_front TILE BACKGROUNDS: a sprite under a front layer of that tile, which lies on solid ground.
case_front() {
    { tile_layer ground 40 30 1; tile_layer roof 40 30 "column % 2 * $1"; } | write_map 40 30 16
    paint_level ground.png 16 16 'art(0, x, y, 16)'
    paint_level roof.png 32 16 "x < 16 ? -1 : art($1 - 1, x - 16, y, 16)"
    paint_level res/hero.png 32 32 'x + y ? 16777215 : -1'
    sheet hero 'size = 32' 'priority = 2'
    scene
    member level map.tmx 'front = "roof"'
    member sprite hero.png 'at = [40, 40]'
    show
    emulate game.sfc 24 frames.rgb
    same-views frames.rgb <(echo 0 0) ground.png:repeat=1,1 res/hero.png:at=40,40 roof.png:repeat=1,1
    [ "$(grep -c 'S_MAP_._LAYER' res/s.inc)" -eq "$2" ]
}

@test "a front layer of whole cells shares its background" { case_front 2 1; }
@test "a front layer with holes gets a background of its own" { case_front 5 2; }

# budget: what the build allows scene_vblank, in tenths of a scanline.
budget() {
    opensnes-assets scene res/s.toml --json | sed -n 's/.*"vblank_clocks": *\([0-9]*\).*/\1/p' |
        awk '{ print int($1 / 136.4) }'
}

@test "a step of 16 pixels both ways takes at most 22 scanlines in slow ROM" {
    flat_scene 60 50 16 'flags = ["solid"]'
    read -r scroll _ < <(diagonal | time_steps)
    [ "$scroll" -gt 100 ]
    [ "$scroll" -le 220 ]
    paint_level res/far.png 32 32 'art(0, x, y, 0)'
    { image_layer far 'parallaxx="0.9" parallaxy="0.9" repeatx="1" repeaty="1"'; main_layer 60 50; } |
        write_map 60 50 16 "$TILES"
    read -r both _ < <(diagonal | time_steps)
    echo "$scroll, and $both with a second layer"
    [ "$both" -gt 300 ]
    [ "$both" -le 440 ]
}

@test "scene_vblank keeps to its budget, and comes near it" {
    local vblank
    paint_level res/far.png 32 32 'art(0, x, y, 0)'
    for more in none parallax animation; do
        {
            [ $more = none ] || image_layer far 'parallaxx="0.9" parallaxy="0.9" repeatx="1" repeaty="1"'
            main_layer 120 100
        } | write_map 120 100 8 "$([ $more != animation ] || echo "$ANIMATED")"
        scene
        member level map.tmx
        read -r _ vblank _ < <(for i in {0..20}; do echo $((i % 2 * 300)) 9; done | time_steps)
        [ "$vblank" -le "$(budget)" ]
        [ "$vblank" -ge $(($(budget) * 8 / 10)) ]
    done
}

# The NMI comes at another point of scene_scroll in each step, and of scene_jump.
@test "an NMI that multiplies and uses DMA spoils nothing, and a second call replaces the first" {
    paint_level res/far.png 40 24 'art(1, x, y, 0)'
    { image_layer far 'parallaxx="0.7" parallaxy="0.3" repeatx="1" repeaty="1"'; main_layer 70 50; } |
        write_map 70 50 16
    paint_level main.png 592 368 'level(x, y, 16)'
    scene
    member level map.tmx
    wander 11 50 1120 800 300 300 >path
    write_makefile
    {
        cat <<'END'
        jmp begin
.export nmi
nmi:    rep #$30
        pha
        phx
        phy
        sep #$20
        ldx #$7777
        stx WRMPYA
        stx VMADDL
        dma_to_vram $7F00, $8000, 16
        lda $1800
        beq :+
        scene_vblank
        lda #15
        sta INIDISP
        stz $1800
:       rep #$20
        ply
        plx
        pla
        rti
.a8
.macro step line, at_x, at_y
        scene_scroll #at_x ^ 48, #at_y ^ 16
:       lda SLHV
        lda STAT78
        lda OPVCT
        cmp #line
        bne :-
        scene_scroll #at_x, #at_y
:       lda SLHV
        lda STAT78
        lda OPVCT
        cmp #100
        bne :-
        inc $1800
:       lda $1800
        bne :-
.endmacro
begin:  stz $1800
        lda #$80
        sta NMITIMEN
        s_load
END
        awk 'NR == 1 { print "scene_jump #" $1 ", #" $2 } { print "step " 175 + NR ", " $1 ", " $2 }' path
    } | write_main s
    make -s >make.log
    emulate game.sfc 3-130 frames.rgb
    same-views frames.rgb <(sed p path) res/far.png:parallax=0.7,0.3:repeat=1,1 main.png:repeat=1,1
}

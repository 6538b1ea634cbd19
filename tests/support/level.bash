# For the tests of levels. The scene is res/s.toml. Load it after common, rom and scene.

# Awk for a made-up level, which gives both its files and the picture that it must show.
# art(TILE, X, Y, SIDE) is a pixel of a tile, and a tile's own number is 1 more in the map.
LEVEL_AWK='
    function hash(a, b) { return (a * a * 31 + b * b * 17 + a * b * 7 + a * 13 + b * 29) % 1009 }
    function art(t, x, y, side) {
        if (t % 5 == 4 && x + y < side) return -1
        c = 1 + hash(t + int(x / 3), t * 2 + int(y / 2)) % 6
        return ((t % 3 * 9 + c) * 65536 + c * 4 * 256 + 31 - c * 3) * 8
    }
    function tile(column, row) { return hash(column % 37, row % 23) % 13 }
    function flips(column, row) { return hash(row % 23 + 3, column % 37) % 8 }
    function level(x, y, side, instead,    column, row, f, swap) {
        column = int(x / side); row = int(y / side); f = flips(column, row); x %= side; y %= side
        if (!tile(column, row)) return -1
        if (f >= 4) x = side - 1 - x
        if (f % 4 >= 2) y = side - 1 - y
        if (f % 2) { swap = x; x = y; y = swap }
        return art((instead ? instead : tile(column, row)) - 1, x, y, side)
    }'

# paint_level FILE WIDTH HEIGHT EXPRESSION: as paint_with, with the functions above.
paint_level() {
    mkdir -p res
    awk "$LEVEL_AWK"' BEGIN { for (y = 0; y < '"$3"'; y++) for (x = 0; x < '"$2"'; x++)
        printf "%d\n", ('"$4"') }' | paint "$2" "$3" "$1"
}

# tile_layer NAME COLUMNS ROWS CELL [ATTRIBUTES]: awk gives the CELL at column, row.
tile_layer() {
    printf '<layer name="%s" %s><data encoding="csv">\n' "$1" "${5:-}"
    awk "$LEVEL_AWK"' BEGIN { for (row = 0; row < '"$3"'; row++) for (column = 0; column < '"$2"'; column++)
        printf "%s%.0f", row + column ? "," : "", ('"$4"') }'
    echo '</data></layer>'
}

# main_layer COLUMNS ROWS: the layer that level() draws. It repeats after 37x23 tiles.
main_layer() {
    tile_layer main "$1" "$2" 'tile(column, row) ? tile(column, row) + flips(column, row) * 2^29 : 0'
}

# write_map COLUMNS ROWS SIDE [TILE ELEMENTS] <LAYERS: res/map.tmx, with a tileset of 12 tiles.
write_map() {
    paint_level res/tiles.png $((12 * $3)) "$3" "art(int(x / $3), x % $3, y, $3)"
    printf '%s\n' "<tileset name=\"t\" tilewidth=\"$3\" tileheight=\"$3\">" \
        '<image source="tiles.png"/>' "${4:-}" '</tileset>' >res/tiles.tsx
    {
        echo "<map width=\"$1\" height=\"$2\" tilewidth=\"$3\" tileheight=\"$3\">"
        echo '<tileset firstgid="1" source="tiles.tsx"/>'
        cat
        echo '</map>'
    } >res/map.tmx
}

# image_layer NAME [ATTRIBUTES]: of res/NAME.png.
image_layer() {
    echo "<imagelayer name=\"$1\" ${2:-}><image source=\"$1.png\"/></imagelayer>"
}

# wander SEED FRAMES WIDTH HEIGHT [X Y]: steps of up to 16 pixels, half of them at full speed, that
# turn at the edges of a level of that size.
wander() {
    awk -v seed="$1" -v frames="$2" -v right=$(($3 - 256)) -v bottom=$(($4 - 224)) \
        -v x="${5:-0}" -v y="${6:-0}" '
        function random(n) { seed = (seed * 75 + 74) % 65537; return seed % n }
        function speed(way) { return way * (random(2) ? 16 : random(17)) }
        function within(v, last) { return v > last ? last : v < 0 ? 0 : v }
        BEGIN {
            if (right < 0) right = 0
            if (bottom < 0) bottom = 0
            for (across = down = 1; frames--;) {
                if (x == right || x == 0 || !random(40)) across = x == 0 ? 1 : x == right ? -1 : -across
                if (y == bottom || y == 0 || !random(20)) down = y == 0 ? 1 : y == bottom ? -1 : -down
                print x = within(x + speed(across), right), y = within(y + speed(down), bottom)
            }
        }'
}

# write_walk <PATH: a game in both languages that loads the scene over rubbish, jumps to the path's
# first place, and scrolls along it. From $1800 it leaves the level's size, and from $1804 what
# scene_cell and scene_cell_number give at 100,50 on each frame's screen.
write_walk() {
    cat >path
    local steps
    steps=$(wc -l <path)
    write_makefile 'LIB_MODULES := console dma' "$@"
    write_main s <<END
        dma_to_vram 0, \$8000, \$8000
        dma_to_vram \$4000, \$8000, \$8000
        s_load
        scene_jump path, path + 2
        scene_level_width
        stx \$1800
        scene_level_height
        stx \$1802
        ldx #0
step:   stx at
        ldy path,x
        sty place_x
        ldy path + 2,x
        sty place_y
        scene_scroll place_x, place_y
        rep #\$21
        lda scene_view_x
        adc #100
        sta place_x
        lda scene_view_y
        adc #50
        sta place_y
        sep #\$20
        scene_cell place_x, place_y
        stx found
        scene_cell_number place_x, place_y, #0
        rep #\$21
        txa
        ldx at
        sta \$1806,x
        lda found
        sta \$1804,x
        sep #\$20
:       bit HVBJOY
        bmi :-
:       bit HVBJOY
        bpl :-
        scene_vblank
        lda #15
        sta INIDISP
        ldx at
        inx
        inx
        inx
        inx
        cpx #$((4 * steps))
        bcs forever
        jmp step
.pushseg
.segment "BSS"
at:      .res 2
place_x: .res 2
place_y: .res 2
found:   .res 2
.segment "RODATA"
path:
$(awk '{ print ".word " ($1 + 65536) % 65536 ", " ($2 + 65536) % 65536 }' path)
.popseg
END
    cat >main.c <<END
#include <snes.h>
#include "res/s.inc"
static const s16 path[] = {$(awk '{ printf "%d, %d, ", $1, $2 }' path)};
#define OUT ((volatile u16 *)0x1800)
int main(void)
{
    u16 i;
#ifndef __TINYC__
    consoleInit();
#endif
    s_load();
    scene_jump(path[0], path[1]);
    OUT[0] = scene_level_width();
    OUT[1] = scene_level_height();
    for (i = 0; i < $((2 * steps)); i += 2) {
        scene_scroll(path[i], path[i + 1]);
        OUT[i + 2] = scene_cell(scene_view_x + 100, scene_view_y + 50);
        OUT[i + 3] = scene_cell_number(scene_view_x + 100, scene_view_y + 50, 0);
        WaitForVBlank();
        scene_vblank();
        REG_INIDISP = 15;
    }
    while (1)
        WaitForVBlank();
    return 0;
}
END
}

# walk [MAKEFILE LINE]... <PATH: builds and runs that game. Leaves frames.rgb and end.ram.
walk() {
    local first=3 last
    write_walk "$@"
    [ -z "${PVSNESLIB_HOME:-}" ] || cp "$PVSNESLIB_HOME/devkitsnes/include/hdr.asm" .
    make -s >make.log 2>&1 || { tail -n 8 make.log; return 1; }
    last=$(($(wc -l <path) + 40))
    emulate game.sfc "$first-$last" frames.rgb "$last" end.ram
}

# ram_words OFFSET COUNT: two to a line.
ram_words() {
    od -An -v -tu2 -w4 -j "$(($1))" -N "$((2 * $2))" end.ram | awk '{ print $1, $2 }'
}

# use_toolchain ca65|opensnes|pvsneslib
use_toolchain() {
    [ "$1" = ca65 ] || "use_$1"
}

# time_steps [MAKEFILE LINE]... <PATH: a ca65 game jumps to the path's first place, and then times
# scene_scroll and scene_vblank at each of up to 20 more. Prints the most that each took, and what
# scene_cell takes, in tenths of a scanline.
time_steps() {
    local x y slot=0 i most=(0 0) time
    read -r x y
    write_makefile "$@"
    {
        echo ".include \"$ROOT/tests/support/stopwatch.i65\""
        printf '%s\n' s_load "scene_jump #$x, #$y"
        while read -r x y; do
            printf '%s\n' ': bit HVBJOY' 'bmi :-' "stopwatch_start $slot" "scene_scroll #$x, #$y" \
                "stopwatch_stop $slot" ': bit HVBJOY' 'bpl :-' "stopwatch_start $((slot + 1))" \
                scene_vblank "stopwatch_stop $((slot + 1))"
            slot=$((slot + 2))
        done
        printf '%s\n' 'stopwatch_start 40' 'scene_cell #63, #63' 'stopwatch_stop 40'
    } >steps
    write_main s <steps
    make -s >make.log
    emulate game.sfc 60 end.ram
    for ((i = 0; i < slot; i++)); do
        time=$(scanlines end.ram "$i")
        most[i % 2]=$((time > most[i % 2] ? time : most[i % 2]))
    done
    echo "${most[@]}" "$(scanlines end.ram 40)"
}

# diagonal: steps of 16 pixels on both axes, out and back, through every way that pages are cut.
diagonal() {
    awk 'BEGIN { for (i = 0; i <= 20; i++) { step = i <= 17 ? i : 34 - i; print 40 + 16 * step, 24 + 16 * step } }'
}

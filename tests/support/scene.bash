# For the tests of scenes and effects. The scene is res/s.toml. Load it after common and rom.

# picture NAME WIDTH HEIGHT CELL_WIDTH CELL_HEIGHT SHAPES BANKS COLORS [opaque]
picture() {
    mkdir -p res
    draw-cells "${@:2:7}" "res/$1.png" "${@:9}"
}

# paint_with FILE WIDTH HEIGHT EXPRESSION: awk gives the colour at x, y as rgb(R, G, B) or clear.
paint_with() {
    mkdir -p "$(dirname "$1")"
    awk -v width="$2" -v height="$3" '
        function rgb(r, g, b) { return r * 8 * 65536 + g * 8 * 256 + b * 8 }
        function nearest(v) { return v < 0 ? -int(0.5 - v) : int(v + 0.5) }
        BEGIN {
            clear = -1; pi = atan2(0, -1)
            for (y = 0; y < height; y++) for (x = 0; x < width; x++) printf "%d\n", ('"$4"')
        }' | paint "$2" "$3" "$1"
}

# Each of these three takes a picture's name, and then the lines of its own settings.
tileset() { write_settings "res/$1.png.toml" tileset convert "${@:2}"; }
sheet() { write_settings "res/$1.png.toml" sprite sheet "${@:2}"; }
window() { write_settings "res/$1.png.toml" image window "${@:2}"; }

# scene [LINE]... starts the scene, and member LIST FILE [LINE]... adds to it.
# With PACKED set, it has `compress`.
scene() { write_settings res/s.toml assets scene ${PACKED:+'compress = true'} "$@"; }
member() { printf '%s\n' "[[$1]]" "file = \"$2\"" "${@:3}" >>res/s.toml; }

constant() {
    local value
    value=$(awk -v name="S_$1" '$2 == name { print $3 }' res/s.inc)
    echo $((${value:?the header has no S_$1}))
}

# refused PART...: the scene is refused with all of those words, and nothing is written.
refused() {
    local before output status=0
    before=$(ls res)
    output=$(opensnes-assets scene res/s.toml 2>&1) || status=$?
    contains "$output" "$@"
    [ "$status" -eq 1 ]
    [ "$before" = "$(ls res)" ]
}

# A game that loads the scene over a VRAM full of rubbish. While a button is held, it shows one layer
# alone: the pad's high byte, which has Right, Left, Down, Up and Start from bit 0, goes to TM.
write_scene_game() {
    write_makefile 'LIB_MODULES := console dma input' "$@"
    write_main s <<'END'
        dma_to_vram 0, $8000, $8000
        dma_to_vram $4000, $8000, $8000
        s_load
        lda #1
        sta NMITIMEN
        lda #15
        sta INIDISP
:       lda JOY1H
        beq :-
        sta TM
        sta TS
        bra :-
END
    local start='consoleInit();' pad=padHeld
    [ -z "${PVSNESLIB_HOME:-}" ] || start='' pad=padsCurrent
    cat >main.c <<END
#include <snes.h>
#include "res/s.inc"
int main(void)
{
    $start
    s_load();
    setScreenOn();
    while (1) {
        u8 layers;
        WaitForVBlank();
        layers = $pad(0) >> 8;
        if (layers) {
            REG_TM = layers;
            REG_TS = layers;
        }
    }
}
END
}

# show [MAKEFILE LINE]...: builds and runs the game, and expects frame.png to equal the preview.
# Leaves bg1.png to bg4.png and sprites.png if LAYERS is set. WIDE is for Modes 5 and 6.
show() {
    local frame=24 holds=() shots=() shot
    write_scene_game "$@"
    make -s >make.log
    shots=("$frame" frame.png)
    for shot in ${LAYERS:+right:bg1 left:bg2 down:bg3 up:bg4 start:sprites}; do
        holds+=(--hold "${shot%:*}:$((frame + 1))-$((frame + 3))")
        shots+=($((frame += 3)) "${shot#*:}.png")
    done
    emulate ${WIDE:+--wide} "${holds[@]}" game.sfc "${shots[@]}"
    opensnes-assets scene res/s.toml --preview
    mv res/s.preview.png preview.png
    same-pixels preview.png frame.png
}

# shows FRAME PICTURE [X Y]: the frame is that part of the picture, over a black backdrop.
shows() {
    same-pixels --at "${3:-0},${4:-0}" "$1.png" "res/$2.png"
}

# shows_at FRAME PICTURE X Y: the whole picture is there on the frame.
shows_at() {
    same-pixels --at "$3,$4" "res/$2.png" "$1.png"
}

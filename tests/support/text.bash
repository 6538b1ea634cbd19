# For the tests of fonts and text. Load it after common, rom and scene. Each picture is a formula, so
# the screen that a test expects is worked out with no help from the tool.
# shellcheck disable=SC2016  # a $ in quotes is for awk

FORMULAS='
    function rgb(r, g, b) { return r * 8 * 65536 + g * 8 * 256 + b * 8 }
    function glyph(n, u, v,    ink) {
        ink = n ? (n * (u + 17 * v + 3) + u * u * v) * (u + 3 * v + n) % 1009 % 4 : 0
        return ink ? rgb(10 * ink, 31 - ink, 31) : -1
    }
    function world(x, y) { return rgb(4 + (x + 2 * y) % 8, 9, 2) }
    function hud(x, y) { return y < 32 && (x + y) % 4 ? rgb(31, (x + y) % 4 * 7, 0) : -1 }'

# paint_formula FILE WIDTH HEIGHT EXPRESSION
paint_formula() {
    mkdir -p "$(dirname "$1")"
    awk -v width="$2" -v height="$3" "$FORMULAS"'
        BEGIN { for (y = 0; y < height; y++) for (x = 0; x < width; x++) printf "%d\n", ('"$4"') }' |
        paint "$2" "$3" "$1"
}

# font NAME CELL_WIDTH CELL_HEIGHT ROWS [LINE]...: 16 glyphs to a row, of which the first is empty.
font() {
    paint_formula "res/$1.png" $((16 * $2)) $(($4 * $3)) \
        "glyph(int(y / $3) * 16 + int(x / $2), x % $2, y % $3)"
    [ $# -eq 4 ] || write_settings "res/$1.png.toml" text font "${@:5}"
}

strings() { write_settings "res/$1.toml" text strings "${@:2}"; }

# written COLUMN ROW CELL_WIDTH CELL_HEIGHT GLYPH...: notes a line that the screen is to show.
written() {
    local column=$1 glyph x y
    for glyph in "${@:5}"; do
        for ((x = 0; x < $3; x += 8, column++)); do
            for ((y = 0; y < $4; y += 8)); do
                echo "$column $(($2 + y / 8)) $glyph $x $y"
            done
        done
    done >>written
}

# glyphs_of TEXT: their places in $CHARS.
glyphs_of() {
    local LC_ALL=C.UTF-8 i before
    for ((i = 0; i < ${#1}; i++)); do
        before=${CHARS%%"${1:i:1}"*}
        echo "${#before}"
    done
}

# line COLUMN ROW CELL_WIDTH CELL_HEIGHT TEXT
line() {
    local glyphs
    mapfile -t glyphs < <(glyphs_of "$5")
    written "${@:1:4}" "${glyphs[@]}"
}

# expect_screen FRAME UNDER [FILL]: what is written, over the HUD that UNDER gives, over the world.
expect_screen() {
    awk "$FORMULAS"'
        { cell[$1, $2] = $3; left[$1, $2] = $4; top[$1, $2] = $5 }
        END {
            for (y = 0; y < 224; y++) for (x = 0; x < 256; x++) {
                at = int(x / 8) SUBSEP int(y / 8)
                color = at in cell ? glyph(cell[at], left[at] + x % 8, top[at] + y % 8) : '"$2"'
                if (color < 0 && at in cell) color = '"${3:--1}"'
                printf "%d\n", color < 0 ? world(x, y) : color
            }
        }' written | paint 256 224 expected.png
    same-pixels expected.png "$1"
}

# text_game [MAKEFILE LINE]... <CALLS: for any toolchain. It loads the scene s, makes the calls, each
# a name and its arguments, and then calls scene_vblank in every frame.
text_game() {
    local calls start='consoleInit();'
    calls=$(cat)
    [ -z "${PVSNESLIB_HOME:-}" ] || start=''
    write_makefile 'LIB_MODULES := console dma' "$@"
    write_main s <<END
        s_load
$(sed 's/ \+/, #/g; s/,//; s/^/        /' <<<"$calls")
        lda #15
        sta INIDISP
:       lda HVBJOY
        bmi :-
:       lda HVBJOY
        bpl :-
        scene_vblank
        bra :--
END
    cat >main.c <<END
#include <snes.h>
#include "res/s.inc"
int main(void)
{
    $start
    s_load();
$(sed 's/ \+/, /g; s/, /(/; s/$/);/; s/^/    /' <<<"$calls")
    setScreenOn();
    while (1) {
        WaitForVBlank();
        scene_vblank();
    }
}
END
    make -s >make.log
}

# The gradient, window and wave kinds by themselves.
load ../support/common
load ../support/rom
load ../support/scene

# values TABLE SIZE: the bytes in force on each of 224 lines, as the hardware plays the table.
values() {
    od -An -v -tu1 "$1" | awk -v size="$2" '
        { for (i = 1; i <= NF; i++) byte[count++] = $i }
        END {
            at = 0
            for (line = 0; line < 224; line++) {
                if (!left && byte[at]) { left = byte[at] % 128; each = byte[at++] > 128; fresh = 1 }
                if (left && (fresh || each))
                    for (i = 0; i < size; i++) held = (i ? held " " : "") byte[at++]
                if (left) left--
                fresh = 0
                print held
            }
            if (!left && byte[at] != "0") exit 1
        }'
}

line_of() {
    values "$1" "$2" | sed -n "$(($3 + 1))p"
}

# effect_refused TABLE FILE PART...
effect_refused() {
    run -1 opensnes-image "$1" "$2"
    contains "$output" "${@:3}"
    [ -z "$(find . -name '*.hdma')" ]
}

@test "listed colours are blended between their stops, and held outside them" {
    write_settings g.toml image gradient 'colors = ["#000000", "#f80000", "#f8f800"]' \
        'stops = [10, 41, 103]' 'entry = 5'
    opensnes-image gradient g.toml
    values g.hdma 4 >got
    awk 'BEGIN { for (y = 0; y < 224; y++) {
        red = y < 10 ? 0 : y < 41 ? y - 10 : 31; green = y < 41 ? 0 : y < 103 ? int((y - 40) / 2) : 31
        word = red + 32 * green; print 5, 5, word % 256, int(word / 256) } }' | diff - got
}

@test "colours with no stops are spread over the lines, and runs are packed" {
    opensnes-image gradient g.toml --colors '#000000,#000008' --lines 100
    [ "$(hex_at g.hdma 0 99)" = 3200000000010000000400 ]
}

@test "a strip lying down or standing up is stretched to the lines" {
    paint_with tall.png 3 4 'rgb(y + 1, 0, 0)'
    paint_with wide.png 4 1 'rgb(x + 1, 0, 0)'
    opensnes-image gradient tall.png wide.png
    cmp tall.hdma wide.hdma
    [ "$(values tall.hdma 4 | uniq -c | tr -s ' \n' ' ')" = \
        ' 56 0 0 1 0 56 0 0 2 0 56 0 0 3 0 56 0 0 4 0 ' ]
}

@test "a gradient that cannot be made says why" {
    effect_refused gradient none.toml 'needs colours'
    write_settings g.toml image gradient 'colors = ["#000000", "#ffffff"]' 'stops = [5]'
    effect_refused gradient g.toml 'line 4' '1 stops for 2 colors'
    write_settings g.toml image gradient 'colors = ["#000000", "#ffffff"]' 'stops = [5, 5]'
    effect_refused gradient g.toml 'stop 5 follows stop 5'
    write_settings g.toml image gradient 'colors = ["#000000"]' 'stops = [50]' 'lines = 50'
    effect_refused gradient g.toml 'below the last line, 49'
    write_settings g.toml image gradient 'colors = ["#000000", "#ffffff"]' 'lines = 1'
    effect_refused gradient g.toml '2 colors for 1 lines'
    paint_with dither.png 4 4 'rgb(x == 2 && y == 3, 0, 0)'
    effect_refused gradient dither.png 'pixel (2, 3) differs'
    paint_with hole.png 1 4 'y == 1 ? clear : 0'
    effect_refused gradient hole.png 'pixel (0, 1) is transparent'
    write_settings hole.png.toml image gradient 'colors = ["#000000"]'
    effect_refused gradient hole.png 'the colours come from hole.png'
}

@test "a mask is its light part, or its opaque part if it has transparency" {
    local shape='y < 2 && (x >= 3 && x <= 5 || y == 1 && x >= 250)'
    paint_with light.png 256 8 "$shape ? rgb(25, 25, 25) : rgb(5, 5, 5)"
    paint_with cut.png 256 8 "$shape ? 0 : clear"
    paint_with dark.png 256 8 "$shape ? 0 : rgb(31, 31, 31)"
    opensnes-image window light.png cut.png
    opensnes-image window dark.png --invert
    cmp light.hdma cut.hdma
    cmp light.hdma dark.hdma
    [ "$(values light.hdma 4 | uniq -c | tr -s ' \n' ' ')" = \
        ' 1 3 5 255 0 1 3 5 250 255 222 255 0 255 0 ' ]
}

@test "the header gives the mode and the register" {
    paint_with mask.png 16 16 'x == y ? 0 : clear'
    opensnes-image window mask.png --windows 1
    [ "$(line_of mask.hdma 2 9)" = '9 9' ]
    contains "$(cat mask.inc)" '#define MASK_HDMA_MODE 1' '#define MASK_HDMA_REGISTER 0x26'
    opensnes-image wave w.toml --layer 3 --axis y
    contains "$(cat w.i65)" 'W_HDMA_MODE = 2' "W_HDMA_REGISTER = \$12"
}

@test "a mask with too many spans, or too large, is refused" {
    paint_with comb.png 16 16 'y >= 7 && x % 2 && x < 6 ? 0 : clear'
    effect_refused window comb.png 'row 7 has 3 separate spans' 'too many: 9'
    write_settings comb.png.toml image window 'windows = 1'
    effect_refused window comb.png 'set windows = 2'
    paint_with big.png 257 2 0
    effect_refused window big.png 257x2 256x224
}

@test "each frame of a wave is the sine, moved on" {
    opensnes-image wave w.toml --amplitude 200 --period 60 --frames 7 --top 20 --bottom 180
    local stride frame
    stride=$(awk '$2 == "W_STRIDE" { print $3 }' w.inc)
    [ "$(wc -c <w.hdma)" -eq $((7 * stride)) ]
    for frame in 0 3 6; do
        tail -c "+$((frame * stride + 1))" w.hdma | head -c "$stride" >table
        values table 2 >got
        awk -v frame="$frame" 'BEGIN { for (y = 0; y < 224; y++) {
            v = y < 20 || y > 180 ? 0 : 200 * sin(2 * atan2(0, -1) * ((y - 20) / 60 + frame / 7))
            v = int(v + 65536.5) % 65536; print v % 256, int(v / 256) } }' | diff - got
    done
}

@test "a wave that ends above its start is refused" {
    write_settings w.toml image wave 'top = 100' 'bottom = 99'
    effect_refused wave w.toml 'line 3' 'top (100) is below bottom (99)'
}

@test "a gradient started by hand from its header equals its preview" {
    write_makefile
    write_settings res/g.toml image gradient 'colors = ["#102060", "#f0a070", "#00f800"]'
    write_main g <<'END'
        hdma_point 3, G_HDMA_MODE, G_HDMA_REGISTER, g_hdma
:       lda HVBJOY
        bpl :-
        lda #1 << 3
        sta HDMAEN
        lda #15
        sta INIDISP
END
    make -s
    emulate game.sfc 12 frame.png
    opensnes-image gradient res/g.toml --preview
    same-pixels res/g.preview.png frame.png
}

@test "an effect's own preview over a ground is what the console shows" {
    picture ground 256 256 8 8 50 2 50
    tileset ground 'mode = 7'
    paint_with res/mask.png 200 180 'x % 100 < y / 2 ? 0 : clear'
    window mask
    write_settings res/sway.toml image wave 'amplitude = 20' 'frames = 2'
    write_settings res/split.toml image horizon
    write_settings res/turn.toml image perspective
    for effect in window:mask.png wave:sway.toml horizon:split.toml perspective:turn.toml; do
        scene 'mode = 7'
        member background ground.png
        member effect "${effect#*:}"
        show
        opensnes-image "${effect%:*}" "res/${effect#*:}" --preview --ground res/ground.png --out own
        same-pixels own/*.preview.png frame.png
        rm -r own
    done
}

#!/usr/bin/env bats
# opensnes-image hicolor and inspect. Errors are measured on the decoded files, by other code.
load ../support/common

PATH=$BUILD/bench:$PATH

# screen EXPRESSION: photo.png, with the colour that awk works out for each x and y.
screen() {
    awk "function rgb(r, g, b) { return int(r * 33 / 4) * 65536 + int(g * 33 / 4) * 256 + int(b * 33 / 4) }
         BEGIN { for (y = 0; y < 224; y++) for (x = 0; x < 256; x++) print ($1) }" |
        paint 256 224 photo.png
}

# error_with [OPTION]...: converts photo.png, and prints the mean squared error.
error_with() {
    rm -f photo.map
    opensnes-image hicolor -q photo.png "$@" && decode --hicolor photo shown.png &&
        error photo.png shown.png
}

@test "the files have the SDK's layout and names" {
    draw photo 256 224 8 16 1 photo.png
    opensnes-image hicolor photo.png
    [ "$(wc -c <photo.pic)" -eq 28672 ]
    [ "$(wc -c <photo.pal)" -eq 3584 ]
    [ ! -e photo.map ]
    [ "$(od -An -v -tu1 photo.pal | awk 'NR % 2 { sum += $1 + $2 } END { print sum }')" -eq 0 ]
    contains "$(cat photo.inc)" 'photo_tiles[], photo_tiles_end[]' 'photo_pal[], photo_pal_end[]' \
        'PHOTO_ROWS 28' 'PHOTO_SEGMENTS 4' 'PHOTO_TILES_SIZE 28672' 'PHOTO_PAL_SIZE 3584'
}

@test "no pixel is on index 0, and the reported PSNR is that of the files" {
    draw photo 256 224 8 16 2 photo.png
    for layout in fixed adaptive; do
        for dither in none ordered diffusion; do
            json=$(opensnes-image hicolor photo.png --layout $layout --dither $dither --json)
            decode --hicolor --transparent photo shown.png
            decode --hicolor photo opaque.png
            same-pixels --backdrop ff00ff shown.png opaque.png
            psnr=${json##*\"psnr\":}
            holds "(${psnr%%[,\}]*} - 10 * log(65025 / $(error photo.png opaque.png)) / log(10)) ^ 2 < 0.0001"
        done
    done
}

@test "error never rises with passes, and the adaptive layout is never worse" {
    draw photo 256 224 8 16 3 photo.png
    cut=$(error_with --passes 0)
    last_fixed=$cut last_adaptive=$cut
    for passes in 0 1 2 3 4 5; do
        fixed=$(error_with --passes $passes)
        adaptive=$(error_with --passes $passes --layout adaptive)
        holds "$fixed <= $last_fixed && $adaptive <= $last_adaptive && $adaptive <= $fixed"
        last_fixed=$fixed last_adaptive=$adaptive
    done
    holds "$fixed < 0.95 * $cut && $adaptive < 0.95 * $fixed"
}

@test "15 real colours to a segment are kept exactly, and so is a flat screen" {
    for colour in 'rgb((x + y) % 15 * 2, int(y / 8), int(x / 64) * 10)' 'rgb(0, 0, 0)'; do
        screen "$colour"
        for options in '--passes 0' '--dither ordered' '--dither diffusion --layout adaptive'; do
            # shellcheck disable=SC2086  # several words
            [ "$(error_with $options)" = 0.0000 ]
        done
    done
}

@test "the adaptive layout finds tiles that belong together, wherever they lie" {
    screen 'rgb((x + y) % 15 * 2, (int(x / 8) + int(y / 8)) % 4 * 10, 7)'
    holds "$(error_with) > 50"
    [ "$(error_with --layout adaptive)" = 0.0000 ]
    contains "$(cat photo.inc)" 'photo_map[], photo_map_end[]'
    # Each word has its own tile, and a bank of its row's half.
    od -An -v -tu1 photo.map | awk '
        { for (i = 1; i < NF; i += 2) {
              word = $i + 256 * $(i + 1)
              wrong += word % 1024 != n || int(word / 4096) != int(n / 32) % 2
              n++ } }
        END { exit wrong || n != 896 }'
}

@test "the adaptive layout parts two busy tiles in a row that is otherwise flat" {
    screen 'x < 16 ? rgb((x + y % 8) % 12 * 2, int(x / 8) * 31, 31) : 0'
    holds "$(error_with) > 0"
    [ "$(error_with --layout adaptive)" = 0.0000 ]
}

@test "threads and vector instructions do not change a byte" {
    draw photo 256 224 8 16 4 photo.png
    for options in '--passes 4' '--layout adaptive --passes 1 --dither diffusion'; do
        for level in 0 1 2; do
            # shellcheck disable=SC2086  # several words
            OPENSNES_ASSETS_VECTOR=$level OPENSNES_ASSETS_THREADS=$((5 - 2 * level)) \
                opensnes-image hicolor -q photo.png $options
            cat photo.pic photo.pal >"level$level"
        done
        cmp level0 level1
        cmp level0 level2
    done
}

@test "an indexed picture of 15 colours loses only its low bits" {
    draw indexed 256 224 300 15 5 photo.png
    holds "$(error_with) < 16"
}

@test "a wrong size or a transparent pixel is refused, and nothing is written" {
    draw photo 256 240 8 16 1 photo.png
    run -1 opensnes-image hicolor photo.png
    contains "$output" photo.png 256x240 256x224 'scale or crop'
    screen 'y == 9 && x >= 20 && x < 30 ? -1 : 0'
    run -1 opensnes-image hicolor photo.png
    contains "$output" '(20, 9) is transparent' '10 in all' flatten 'marked in'
    run -1 opensnes-image hicolor photo.png --passes 65
    contains "$output" passes 64
    [ "$(ls)" = photo.png ]
}

@test "inspect counts colours, and finds the busiest segment" {
    screen 'int(x / 64) == 2 && int(y / 8) == 5 ? rgb(x % 20, y % 2 * 31, 0) : x == 0'
    run -0 opensnes-image inspect photo.png
    [ "$output" = 'photo.png: 256x224 px, 41 distinct colours, a HiColor screen, busiest segment at 128,40, 40 colours there, 15 kept' ]
    contains "$(opensnes-image inspect photo.png --json)" '"distinct_15_bit_colors":40'
    printf '%s\n' 255 -1 255 7 | paint 2 2 small.png
    run -0 opensnes-image inspect small.png --json
    contains "${output// /}" '"distinct_colors":2' '"transparent_pixels":1' '"hicolor":false' is2x2
    run -1 opensnes-image inspect missing.png
}

# mean_ratio [OPTION]...: of the error to the proven least of the fixed layout, over the photographs.
mean_ratio() {
    local name bound
    tail -n +2 "$CORPUS/photos/figures.tsv" | while read -r name bound _; do
        cat "$CORPUS/photos/$name" >photo.png
        echo "$(error_with "$@") $bound"
    done | awk 'NF != 2 { sum = 1e9 } { sum += $1 / $2 } END { print sum / NR }'
}

@test "photographs come close to the proven bound, and adaptive ones go below it" {
    need_corpus
    ratio=$(mean_ratio)
    holds "1 <= $ratio && $ratio <= 1.025"
    holds "$(mean_ratio --layout adaptive) <= 0.93"
}

@test "photographs all but reach the bound with 64 passes" {
    need_corpus
    ratio=$(mean_ratio --passes 64)
    holds "1 <= $ratio && $ratio <= 1.003"
}

#!/usr/bin/env bats
# Backgrounds that need packing, `quantize = true` or `max-tiles`, decoded from their final bytes.

load ../support/common

PATH=$PATH:$BUILD/bench

# reports_psnr JSON SOURCE RESULT: the figure is that of the two pictures.
reports_psnr() {
    [[ $1 =~ \"psnr\":\ ?([0-9.]+) ]]
    holds "(${BASH_REMATCH[1]} - 10 * log(255 * 255 / $(error "$2" "$3")) / log(10)) ^ 2 < 0.0001"
}

@test "each screen of the corpus packs without loss into as many banks as it was made with" {
    need_corpus
    local source banks count=0
    for source in "$CORPUS"/packing/fits*.png; do
        banks=${source##*/fits}
        banks=${banks%_*}
        cp "$source" a.png
        opensnes-tileset convert a.png --colors auto
        holds "$(wc -c <a.pal) <= 32 * $banks"
        decode --transparent a shown.png
        same-pixels --backdrop 123456 a.png shown.png
        count=$((count + 1))
    done
    [ "$count" -ge 9 ]
}

@test "photographs have a tenth less error than tiledpalettequant gives them" {
    need_corpus
    local name peer count=0
    while read -r name _ _ _ peer; do
        [[ $peer == [0-9]* ]] || continue
        cp "$CORPUS/photos/$name" a.png
        opensnes-tileset convert a.png --quantize
        decode a shown.png
        holds "$(error a.png shown.png) < 0.9 * $peer"
        count=$((count + 1))
    done <"$CORPUS/photos/figures.tsv"
    [ "$count" -ge 2 ]
}

@test "a quantised screen, saved as RGB, packs again without loss" {
    local seed
    for seed in 1 2 3; do
        draw photo 256 224 12 40 "$seed" "a$seed.png"
        opensnes-tileset convert "a$seed.png" --quantize
        decode "a$seed" "b$seed.png"
        opensnes-tileset convert "b$seed.png"
        decode "b$seed" shown.png
        same-pixels "b$seed.png" shown.png
    done
}

@test "more palettes give less error, and the PSNR is that of the bytes" {
    draw photo 256 224 12 40 1 a.png
    local banks json last=9999 now
    for banks in 1 2 4 8; do
        json=$(opensnes-tileset convert a.png --quantize --palettes "$banks" --colors auto --json)
        [ "$(wc -c <a.pal)" -eq $((32 * banks)) ]
        decode a shown.png
        reports_psnr "$json" a.png shown.png
        now=$(error a.png shown.png)
        holds "$now < 0.9 * $last"
        last=$now
    done
}

@test "a painted Mode 7 ground fits 256 colours and 256 tiles" {
    draw photo 512 512 6 60 2 a.png
    run -1 opensnes-tileset convert a.png --bpp 8 --mode 7 --quantize
    contains "$output" max-tiles
    local json
    json=$(opensnes-tileset convert a.png --bpp 8 --mode 7 --quantize --max-tiles 256 --json)
    holds "$(wc -c <a.pc7) <= 256 * 64 && $(wc -c <a.pc7) > 240 * 64"
    decode --mode7 --bpp 8 --size 512x512 a shown.png
    reports_psnr "$json" a.png shown.png
}

@test "flips make max-tiles lose less" {
    draw photo 256 224 4 20 3 a.png
    local json plain
    opensnes-tileset convert a.png --quantize --max-tiles 100
    decode a shown.png
    plain=$(error a.png shown.png)
    json=$(opensnes-tileset convert a.png --quantize --max-tiles 100 --flip --dither ordered --json)
    holds "$(wc -c <a.pic) <= 100 * 32"
    decode a shown.png
    reports_psnr "$json" a.png shown.png
    holds "$(error a.png shown.png) < $plain"
}

@test "[quantize] writes an indexed picture that a sprite sheet takes whole" {
    draw photo 64 48 12 20 4 a.png
    local json
    json=$(opensnes-palette quantize a.png --round --json)
    contains "$json" '"colors":15' '"path":"a_indexed.png"'
    reports_psnr "$json" a.png a_indexed.png
    [ ! -e a_data.as ]
    opensnes-sprite sheet a_indexed.png
    decode --sheet 16 --size 64x48 --transparent a_indexed shown.png
    same-pixels --backdrop 123456 a_indexed.png shown.png

    mv a_indexed.png plain.png
    json=$(opensnes-palette quantize a.png --dither diffusion --json)
    reports_psnr "$json" a.png a_indexed.png
    run -1 same-pixels plain.png a_indexed.png
    opensnes-palette quantize a.png --colors 256
    holds "$(error a.png a_indexed.png) < $(error a.png plain.png) / 2"
}

@test "[quantize] keeps colours that fit, and transparency" {
    printf '%s\n' $((0xF8F8F8)) -1 0 $((0xF00808)) | paint 2 2 a.png
    run -0 opensnes-palette quantize a.png --colors 4
    lacks "$output" PSNR
    same-pixels --backdrop 123456 a.png a_indexed.png
    run -0 opensnes-palette quantize a.png --colors 2
    contains "$output" '1 colour,' PSNR
    same-pixels --backdrop 123456 --region 1,0,1,1 a.png a_indexed.png
}

@test "[quantize] scales without blending, then pads with transparency" {
    printf '%s\n' 255 65280 | paint 2 1 a.png
    printf '%s\n' 255 255 65280 65280 -1 -1 255 255 65280 65280 -1 -1 -1 -1 -1 -1 -1 -1 |
        paint 6 3 expected.png
    opensnes-palette quantize a.png --scale 200 --align 3
    same-pixels --backdrop 123456 expected.png a_indexed.png
    echo 255 | paint 1 1 expected.png
    opensnes-palette quantize a.png --scale 1
    same-pixels expected.png a_indexed.png
    run -1 opensnes-palette quantize a.png --scale 1000000
    contains "$output" a.png 20000x10000 scale
    run -1 opensnes-palette quantize a.png --align 16384
    contains "$output" 16384x16384 megapixels
}

@test "[quantize] follows a palette, but not to its entry 0 or its padding" {
    # Green, red, blue, then thirteen times white, then a bank of black.
    { printf '\xe0\x03\x1f\x00\x00\x7c' && printf '\xff\x7f%.0s' {1..13} &&
        printf '\0\0%.0s' {1..16}; } >hero.pal
    printf '%s\n' $((0x100000)) $((0x00FF20)) -1 $((0xF0F0F0)) | paint 4 1 a.png
    printf '%s\n' $((0xFF0000)) $((0x0000FF)) -1 $((0xFFFFFF)) | paint 4 1 expected.png
    opensnes-palette quantize a.png --palette hero.pal
    same-pixels --backdrop 123456 expected.png a_indexed.png

    mkdir again && cp expected.png again/a.png
    opensnes-palette quantize again/a.png --palette a_indexed.png
    cmp a_indexed.png again/a_indexed.png
    run -0 opensnes-palette quantize a.png --palette hero.pal --colors 2
    contains "$output" '1 colour,'
    printf '\0\0' >one.pal
    run -1 opensnes-palette quantize a.png --palette one.pal
    contains "$output" one.pal 'only entry 0'
}

@test "one make quantises a picture and converts the result" {
    write_makefile
    draw photo 32 32 12 20 5 res/hero.png
    printf '%s\n' 'tool = "opensnes-palette"' '[quantize]' >res/hero.png.toml
    printf '%s\n' 'tool = "opensnes-sprite"' '[sheet]' >res/hero_indexed.png.toml
    make assets
    decode --sheet 16 --size 32x32 res/hero_indexed shown.png
    same-pixels res/hero_indexed.png shown.png
    make -q assets

    rm res/hero_indexed.png.toml
    make assets
    make -q assets
    [ ! -e res/hero_indexed.pic ]
}

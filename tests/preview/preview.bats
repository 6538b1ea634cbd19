#!/usr/bin/env bats
# --preview, and the copy of a refused picture with its tiles marked.

load ../support/common

# shows_source OPTION...: a.png converts with those options, and its preview has its pixels.
shows_source() {
    rm -f a.preview.png
    opensnes-tileset convert a.png --preview "$@"
    same-pixels --backdrop 123456 a.png a.preview.png
}

@test "a background's preview is its source, in every layout of the map" {
    draw-cells 512 512 8 8 60 5 15 a.png
    shows_source
    shows_source --flip --lz --blank
    shows_source --flip --offset 300 --palette-entry 3 --priority
    shows_source --flip --metatiles 16 --offset 7 --palette-entry 1
    draw-cells 320 272 8 8 60 5 15 a.png
    shows_source --flip --pages
    shows_source --flip --column-major
}

@test "and at every depth and size of cell" {
    draw-cells 256 224 8 8 60 7 3 a.png
    shows_source --bpp 2 --flip
    draw-cells 256 224 8 8 50 1 200 a.png
    shows_source --bpp 8 --flip
    shows_source --bpp 8 --mode 7 --offset 9
    draw-cells 256 224 16 16 40 4 15 a.png
    shows_source --size 16 --flip --offset 32
    draw-cells 512 224 16 8 40 4 15 a.png
    shows_source --mode 5 --flip
    draw-cells 256 224 8 8 60 1 15 a.png opaque
    shows_source
}

@test "a preview shows what was lost, and greys for a palette that is not written" {
    draw-cells 256 224 8 8 60 4 15 a.png
    opensnes-tileset convert a.png --preview --max-tiles 20
    run -1 same-pixels a.png a.preview.png
    cp a.preview.png merged.png
    run -0 opensnes-tileset convert merged.png --json
    [[ $output =~ \"tiles\":([0-9]+) ]]
    [ "${BASH_REMATCH[1]}" -le 20 ]

    opensnes-tileset convert a.png --preview --no-palette
    run -0 opensnes-image inspect a.preview.png --json
    contains "$output" '"distinct_colors":15,'
}

@test "HiColor's preview is what another decoder makes of the files" {
    draw-cells 256 224 8 8 200 8 30 a.png opaque
    opensnes-image hicolor a.png --preview
    decode --hicolor a decoded.png
    same-pixels decoded.png a.preview.png
    opensnes-image hicolor a.png --preview --layout adaptive
    decode --hicolor a decoded.png
    same-pixels decoded.png a.preview.png
}

@test "a sheet's preview is its source, however its blocks are stored" {
    draw-cells 192 96 32 32 5 3 15 a.png
    for options in "--size 32 --palette-entry 2 --lz" "--size 32 --compact --flip" \
        "--size 16 --blank --flip --metasprite 32x48" "--size 8 --compact --bpp 8"; do
        # shellcheck disable=SC2086  # several words
        opensnes-sprite sheet a.png --preview $options
        same-pixels --backdrop 123456 a.png a.preview.png
    done
}

@test "a font, a palette plan and a quantised picture have previews" {
    draw-cells 128 48 8 8 96 1 15 a.png opaque
    opensnes-palette quantize a.png --colors 4 --preview
    same-pixels a_indexed.png a.preview.png

    opensnes-text font a_indexed.png --preview
    decode --sheet 8 --size 128x48 --bpp 2 --transparent a_indexed decoded.png
    same-pixels --backdrop 123456 decoded.png a_indexed.preview.png

    printf '\0\0\x1f\0' >red.pal
    printf '\x1f\0\0\0' >other.pal
    opensnes-palette plan one.toml --bg red.pal --cgram --preview
    opensnes-palette plan two.toml --sprite other.pal --cgram --preview
    same-pixels --region 16,0,16,16 --at 0,128 one.preview.png two.preview.png
    run -1 same-pixels --region 16,0,16,16 one.preview.png two.preview.png
}

@test "a horizon is drawn over the ground that is named" {
    draw-cells 256 256 8 8 50 1 200 ground.png opaque
    opensnes-image horizon flat.toml --far-x 1 --far-y 1 --near-x 1 --near-y 1 --preview --ground ground.png
    same-pixels --region 0,96,256,128 flat.preview.png ground.png
    run -1 same-pixels --region 0,0,256,96 flat.preview.png ground.png
    opensnes-image horizon deep.toml --preview --ground ground.png
    run -1 same-pixels --region 0,96,256,128 deep.preview.png ground.png
}

@test "perspective is drawn at scale 1 on the line that zoom names, over any ground" {
    draw-cells 256 256 8 8 50 1 200 ground.png opaque
    opensnes-image perspective road.toml --zoom 100 --preview
    cp road.preview.png chequered.png
    opensnes-image perspective road.toml --zoom 100 --preview --ground ground.png
    same-pixels --region 0,99,256,1 road.preview.png ground.png
    run -1 same-pixels --region 0,50,256,1 road.preview.png ground.png
    run -1 same-pixels road.preview.png chequered.png
}

@test "a preview that cannot be drawn is refused, and nothing is written" {
    draw-cells 64 64 8 8 20 1 15 a.png
    run -2 opensnes-tileset convert a.png --preview --ground a.png
    contains "$output" "leave --ground out"
    printf 'tool = "opensnes-tileset"\n[convert]\n' >a.png.toml
    run -1 opensnes-image horizon sky.toml --preview --ground a.png
    contains "$output" "mode = 7"
    echo data >b.bin
    run -1 opensnes-assets binary b.bin --preview
    contains "$output" "nothing to see"
    [ "$(echo *)" = "a.png a.png.toml b.bin" ]
}

@test "a refusal for certain tiles names an enlarged copy" {
    draw-cells 256 224 8 8 5 1 40 a.png
    run -1 opensnes-tileset convert a.png
    contains "$output" .opensnes-assets/marked/a.png
    run -0 opensnes-image inspect .opensnes-assets/marked/a.png --json
    contains "$output" '"width":1024,"height":896'
}

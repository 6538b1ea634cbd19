#!/usr/bin/env bats
# Outputs depend on neither threads, vector instructions, the compiler nor the processor.
load ../support/common

JOBS=(
    'image hicolor photo.png'
    'image hicolor photo.png --passes 6 --layout adaptive --dither ordered'
    'image hicolor photo.png --passes 0 --dither diffusion'
    'tileset convert photo.png --quantize --flip --max-tiles 500'
    'tileset convert photo.png --quantize --bpp 2 --dither diffusion'
    'tileset convert photo.png --quantize --bpp 8 --mode 7 --max-tiles 256'
    'palette quantize photo.png --colors 40 --scale 60'
    'tileset convert banks.png --flip --lz'
    'tileset convert level.png --flip --column-major'
    'sprite sheet sheet.png --flip --compact --metasprite 32x32'
    'image perspective turn.toml --angles 97 --zoom 113'
    'image horizon sky.toml --far-x 3.3'
    'image wave sea.toml --frames 7 --period 37'
    'image gradient dusk.toml --colors 102050,f07030,ffe0a0 --stops 0,141,200'
    'sample encode chirp.wav --rate 22050 --treble'
    'sample encode chirp.wav --loop 37,2040'
    'sprite animation starter/hero.aseprite --stream --sizes 8,32 --scales 100,60'
    'scene starter/screen.toml'
)

# convert_all TOOL THREADS VECTOR_LEVEL FOLDER
convert_all() {
    local job
    rm -rf out
    for job in "${!JOBS[@]}"; do
        mkdir -p "out/$job"
        # shellcheck disable=SC2086  # a job is a list of words
        OPENSNES_ASSETS_THREADS=$2 OPENSNES_ASSETS_VECTOR=$3 "$1" ${JOBS[job]} --out "out/$job"
        [ -n "$(ls "out/$job")" ]
    done
    mv out "$4"
}

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    "$BUILD/bench/draw" photo 256 224 8 16 1 photo.png
    "$BUILD/bench/draw" rgb 256 224 300 96 2 banks.png
    "$BUILD/bench/draw" flipped 2048 512 900 16 3 level.png
    "$BUILD/bench/draw" flipped 128 128 6 16 4 sheet.png
    synth chirp.wav format=0x10003 rate=32000 channels=2 length=4000 hz=1234 fall=0.8
    cp -R "$ROOT/templates/starter/res" starter
    cp photo.png starter/picture.png
    convert_all opensnes-assets 1 0 plain
}

# matches_plain TOOL THREADS:VECTOR_LEVEL...
matches_plain() {
    local tool=$1 setting
    shift
    cd "$BATS_FILE_TMPDIR" || return
    for setting; do
        rm -rf other
        convert_all "$tool" "${setting%:*}" "${setting#*:}" other
        diff -r plain other
    done
}

@test "threads and vector instructions change no byte" {
    matches_plain opensnes-assets 2:1 5:2
}

@test "another compiler or processor gives the same bytes" {
    [ -n "${OTHER_TOOL:-}" ] || skip "OTHER_TOOL is not set; make test-clang and test-arm64 set it"
    matches_plain "$OTHER_TOOL" 1:0 3:0 1:1 3:1 1:2 3:2
}

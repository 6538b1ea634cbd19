# Every kind that we convert, small and large: as a command, and through `make` in a new game.

# kind_row JOB FILE TOOL TABLE [SETTINGS_LINE]...: FILE is in ours/res, unless it is the settings file.
kind_row() {
    local job=$1 file=$2
    shift 2
    settings "ours/res/${file%.toml}.toml" "$@"
    rm -rf peer && cp -R ours peer
    race 11 remove_outputs "${MAKE_ASSETS[@]}" -- opensnes-assets "$1" "$2" "res/$file"
    diff -r ours/res peer/res >&2
    row_share "$job, through \`make\`" "$OURS_MS" "as a command" "$PEER_MS" " ms"
    new_game ours
}

# picture_row JOB 'DRAW_ARGUMENTS' TOOL TABLE [SETTINGS_LINE]...
picture_row() {
    local job=$1 drawing
    read -ra drawing <<<"$2"
    shift 2
    draw "${drawing[@]}" ours/res/in.png
    kind_row "$job, ${drawing[1]}x${drawing[2]}" in.png "$@"
}

bench_kinds() {
    local photo='photo 256 224 8 16 1' bytes count i
    new_game ours
    picture_row Background 'indexed 256 224 300 16 1' tileset convert
    picture_row "Level with flips" 'flipped 4096 1024 900 16 3' tileset convert 'flip = true'
    picture_row "Mode 7" 'indexed 1024 1024 250 256 2' tileset convert 'bpp = 8' 'mode = 7'
    picture_row "RGB art" 'rgb 256 224 400 64 4' tileset convert
    picture_row "\`quantize\`" "$photo" tileset convert 'quantize = true'
    picture_row "Mode 7 with \`max-tiles\`" 'photo 1024 1024 8 16 2' tileset convert 'bpp = 8' \
        'mode = 7' 'quantize = true' 'max-tiles = 256'
    picture_row Sprites 'indexed 32 32 16 16 5' sprite sheet
    picture_row Metasprites 'indexed 128 128 256 16 6' sprite sheet 'metasprite = [32, 64]'
    picture_row Font 'indexed 128 48 96 4 7' text font
    picture_row HiColor "$photo" image hicolor
    picture_row "\`palette quantize\`" "$photo" palette quantize
    picture_row "\`palette quantize\`" 'photo 1920 1080 8 64 1' palette quantize 'colors = 256'
    picture_row Gradient 'photo 1 224 8 16 1' image gradient
    picture_row Window 'indexed 256 224 1 2 1' image window
    for count in 2 128; do
        for ((i = 0; i < count; i++)); do
            printf '%032d' $((i % 8)) >"ours/res/p$i.raw"
        done
        kind_row "Plan of $count palettes" in.toml palette plan 'cgram = true' \
            "bg = [$(seq -s , -f '"p%g.raw"' 0 $((count - 1)))]"
    done
    kind_row "Perspective, 48 angles" in.toml image perspective
    kind_row "Perspective, 360 angles" in.toml image perspective 'angles = 360'
    kind_row Horizon in.toml image horizon
    kind_row "Wave, 1 frame" in.toml image wave
    kind_row "Wave, 32 frames" in.toml image wave 'frames = 32'
    for bytes in 1000 40000; do
        seq 20000 >numbers
        head -c $bytes numbers >ours/res/in.raw
        kind_row "Raw file with \`lz\`, $bytes bytes" in.raw assets binary 'lz = true'
    done
}

# The exact converters against their peers, and how each job grows.

# against_gfx4snes JOB RUNS LEAST_TIMES 'OUR ARGUMENTS' 'ITS OPTIONS' [SUFFIX]...
# Both convert in.png, and their files with those suffixes must be equal.
against_gfx4snes() {
    local job=$1 runs=$2 target=$3 ours theirs suffix
    read -ra ours <<<"$4"
    read -ra theirs <<<"$5"
    shift 5
    have gfx4snes "$job" || return 0
    race "$runs" remove_outputs opensnes-assets "${ours[@]}" -q in.png -- \
        gfx4snes -q "${theirs[@]}" -i in.png
    for suffix; do
        cmp {ours,peer}/"in.$suffix" >&2
    done
    row_faster "$job" "$OURS_MS" gfx4snes "$PEER_MS" "$target"
}

# tile_rows JOB RUNS LEAST_TIMES 'OUR ARGUMENTS' ...: as against_gfx4snes, then against the limit.
tile_rows() {
    local ours
    read -ra ours <<<"$4"
    against_gfx4snes "$@"
    race "$2" remove_outputs opensnes-assets "${ours[@]}" in.png -- read-png in.png
    row_share "$1" "$OURS_MS" "decoding the PNG alone" "$PEER_MS" " ms"
}

bench_tiles() {
    share_drawn in.png indexed 256 224 300 16 1
    tile_rows "256x224 background" 101 1.5 'tileset convert --colors 16' \
        '-s 8 -u 16 -o 16 -p -m' pic pal
    share_drawn in.png indexed 256 224 4 16 1
    against_gfx4snes "256x224 background of 4 tiles" 101 1 'tileset convert --colors 16' \
        '-s 8 -u 16 -o 16 -p -m' pic pal
    share_drawn in.png indexed 1024 1024 250 256 2
    tile_rows "1024x1024 Mode 7" 51 2.5 'tileset convert --bpp 8 --mode 7' \
        '-s 8 -u 256 -o 256 -p -m -M 7' pc7 mp7 pal
    share_drawn in.png flipped 4096 1024 900 16 3
    tile_rows "4096x1024 level with flips" 21 3 'tileset convert --colors 16 --flip' \
        '-s 8 -u 16 -o 16 -p -m -F' pic pal
    row_under "4096x1024 level with flips: memory" "$OURS_MB" MB 32
}

bench_packing() {
    local size
    have superfamiconv "RGB art packed without loss" || return 0
    for size in "256 224" "1024 512"; do
        share_drawn in.png rgb "${size% *}" "${size#* }" 400 64 4
        race 21 remove_outputs opensnes-tileset convert --flip in.png -- \
            superfamiconv -i in.png -p in.pal -t in.pic -m in.map
        decode --size "${size/ /x}" ours/in decoded.png
        same-pixels ours/in.png decoded.png >/dev/null
        row_faster "RGB art packed without loss, ${size/ /x}" "$OURS_MS" SuperFamiconv "$PEER_MS" 5
    done
}

bench_small() {
    share_drawn in.png indexed 32 32 16 16 5
    against_gfx4snes "One 32x32 sprite" 101 1 'sprite sheet --size 32 --colors 16' \
        '-s 32 -u 16 -o 16 -p' pal
    share_drawn in.png indexed 128 512 1024 16 6
    against_gfx4snes "128x512 sheet with metasprites" 101 1 \
        'sprite sheet --size 16 --colors 16 --metasprite 32x64' \
        '-s 16 -u 16 -o 16 -p -T -X 32 -Y 64' pic pal
    share_drawn in.png indexed 128 48 96 4 7
    against_gfx4snes Font 101 1 'text font' '-s 8 -u 4 -o 4 -p' pic
    # It has no such command; reading a picture must not take longer than converting it.
    share_drawn in.png indexed 256 224 300 16 1
    against_gfx4snes "\`inspect\`, against a conversion" 101 1 'tileset inspect' \
        '-s 8 -u 16 -o 16 -p -m'
}

bench_lz() {
    local options=('tileset convert --colors 16 --lz' '-s 8 -u 16 -o 16 -p -m -z') name
    local our_bytes=0 their_bytes=0
    share_drawn in.png indexed 256 224 300 16 1
    against_gfx4snes "\`lz\`, 300 tiles" 51 1 "${options[@]}"
    share_drawn in.png indexed 256 256 1000 16 8
    against_gfx4snes "\`lz\`, 1000 tiles" 51 1 "${options[@]}"
    have_corpus "\`lz\` size" && have gfx4snes "\`lz\` size" || return 0
    for name in scene ships_packed sprites; do
        share "$CORPUS/pixel-art/$name.png" in.png
        against_gfx4snes "\`lz\`, $name.png" 51 1 "${options[@]}"
        our_bytes=$((our_bytes + $(wc -c <ours/in.pic)))
        their_bytes=$((their_bytes + $(wc -c <peer/in.pic)))
    done
    row_share "\`lz\` size, those three" $our_bytes gfx4snes $their_bytes " bytes" 0.985
}

# grows JOB 'DRAW_SMALL' 'DRAW_LARGE' ARGUMENTS...: the small picture stands in for the peer.
# shellcheck disable=SC2086  # the two are lists of words
grows() {
    local job=$1
    draw $2 peer/in.png
    draw $3 ours/in.png
    shift 3
    race 5 remove_outputs opensnes-assets "$@" in.png -- opensnes-assets "$@" in.png
    row_share "Ten times the pixels, $job: time" "$OURS_MS" "usual size" "$PEER_MS" " ms" 10
    row_share "Ten times the pixels, $job: memory" "$OURS_MB" "usual size" "$PEER_MB" " MB" 10
}

bench_growth() {
    local photo=('photo 256 224 8 16 1' 'photo 1280 448 8 16 1')
    grows "level with flips" 'flipped 4096 1024 900 16 3' 'flipped 8192 5120 900 16 3' \
        tileset convert --flip
    grows "RGB packing" 'rgb 256 224 100 128 4' 'rgb 1280 448 1000 128 4' tileset convert --flip
    grows sprites 'indexed 128 128 256 16 6' 'indexed 128 1280 2560 16 6' \
        sprite sheet --flip --compact
    grows "\`lz\`" 'indexed 80 80 100 16 8' 'indexed 400 160 1000 16 8' tileset convert --lz
    grows "\`quantize\` and \`max-tiles\`" "${photo[@]}" tileset convert --quantize --max-tiles 512
    grows "Mode 7 \`max-tiles\`" 'photo 320 320 8 16 2' 'photo 1024 1000 8 16 2' \
        tileset convert --mode 7 --bpp 8 --quantize --max-tiles 256
    grows "\`palette quantize\`" "${photo[@]}" palette quantize --colors 256
}

# The kinds of a whole game, small and large: through `make`, as a command, and how the command's CPU
# time grows. The inputs are made up here, and no search was tuned on them.

# Each of these takes a size, writes into res/, and sets COMMAND.

# A figure whose limbs and spots differ in each frame of 32x48.
make_figure() {
    paint_with res/in.png $((32 * $1)) 48 "(f = int(x / 32)) < 0 || (u = x % 32 - 16) > 99 ? 0 : \\
        u * u + (y - 12) ^ 2 < 70 ? rgb(28, 8 + (u * u + y) % 3 * 8, 4) : \\
        y > 18 && (u - sin(f * 1.7) * (y - 18) / 3) ^ 2 < 12 + f % 7 * 5 ? \\
        rgb(4, 4 + int(rand() * 4) * 6, 24) : clear"
    settings res/in.png.toml sprite animation 'frame = [32, 48]' "${@:2}"
    COMMAND=(sprite animation res/in.png)
}

make_streamed() { make_figure "$1" 'stream = true'; }

# So many screens of 16x16 tiles, with four objects on each.
make_map() {
    local columns=$((4 * $1)) i
    {
        main_layer $columns 64
        echo '<objectgroup>'
        for ((i = 0; i < 4 * $1; i++)); do
            echo "<object id=\"$((i + 1))\" type=\"c$((i % 9))\" x=\"$((i * 6))\" y=\"9\"/>"
        done
        echo '</objectgroup>'
    } | write_map $columns 64 16
    settings res/map.tmx.toml assets map
    COMMAND=(assets map res/map.tmx)
}

make_camera() {
    settings res/in.toml image camera "angles = $1" 'fog = "#c0e0ff"'
    COMMAND=(image camera res/in.toml)
}

make_sounds() {
    local i
    for ((i = 0; i < $1; i++)); do
        synth "res/s$i.wav" rate=44100 length=2200 hz=$((200 + 37 * i)) fall=1
    done
    settings res/in.toml sample sounds "files = [$(seq -s , -f '"s%g.wav"' 0 $(($1 - 1)))]"
    COMMAND=(sample sounds res/in.toml)
}

make_strings() {
    paint_with res/font.png 128 48 '(x * y + x) % 5 ? clear : rgb(31, 31, 31)'
    settings res/in.toml text strings 'font = "font.png"' 'width = 12' \
        "$(seq "$1" | sed 's/.*/s& = "Room & is shut."/')"
    COMMAND=(text strings res/in.toml)
}

make_packed_file() {
    awk -v size=$(($1 * 1024)) 'BEGIN { while (size--) printf "%c", 65 + int(rand() ^ 4 * 9) }' >res/in.raw
    settings res/in.raw.toml assets binary 'compress = true'
    COMMAND=(assets binary res/in.raw)
}

make_packed_picture() {
    draw rgb 256 256 "$1" 64 9 res/in.png
    settings res/in.png.toml tileset convert 'compress = true'
    COMMAND=(tileset convert res/in.png)
}

# grows JOB MAKER UNIT SMALL LARGE
grows() {
    local size cpu=()
    for size in "$4" "$5"; do
        new_game ours
        cd ours || return
        "$2" "$size"
        cd ..
        rm -rf peer && cp -R ours peer
        race 5 remove_build opensnes-assets "${COMMAND[@]}" --out build -- \
            "${MAKE_ASSETS[@]}" ASSET_OUT=build
        row_share "$1, $size $3, through \`make\`" "$PEER_MS" "as a command" "$OURS_MS" " ms"
        cpu+=("$OURS_CPU_MS")
    done
    row_share "$1, $(($5 / $4)) times the $3: CPU" "${cpu[1]}" "$4" "${cpu[0]}" " ms" $(($5 * 5 / 4 / $4))
}

bench_sizes() {
    . "$ROOT/tests/support/scene.bash"
    . "$ROOT/tests/support/level.bash"
    grows "Streamed animation" make_streamed frames 16 128
    grows "Resident animation" make_figure frames 4 32
    grows "Tiled map" make_map screens 16 256
    grows Camera make_camera angles 64 1024
    grows Sounds make_sounds sounds 3 48
    grows Strings make_strings strings 100 1600
    grows "Packed file" make_packed_file KB 4 64
    grows "Packed picture" make_packed_picture tiles 60 960
}

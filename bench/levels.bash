# `levels`: Tiled maps on the host, their size in the ROM, and scrolling in the emulator. The SDK's
# scanlines are those of its `map` module on bsnes in slow ROM.

# row_lines JOB TENTHS [LIMIT [SDK]]
row_lines() {
    local lines
    lines=$(calculate "$2 / 10")
    table_line "$1" "$lines scanlines" "${4:+the SDK: $4}" \
        "${4:+$(rounded "$(calculate "${4:-1} / $lines")")x as fast}" "${3:+$3 or less}" \
        "${3:+$(verdict "$lines <= $3")}"
}

level_stat() {
    opensnes-assets "$2" "$3" --json "${@:4}" 2>/dev/null | grep -o "\"$1\":[0-9]*" |
        awk -F : '{ sum += $2 } END { print sum }'
}

# bench_level_sizes JOB EDIT: the real levels, after that sed command.
bench_level_sizes() {
    local map bytes=0 cells=0
    rm -rf res && cp -R "$CORPUS/tiled" res && chmod -R u+w res
    while read -r map; do
        sed -i.old "$2" "res/$map"
        scene 'mode = 1'
        member level "$map" 'quantize = true'
        bytes=$((bytes + $(level_stat map_bytes scene res/s.toml)))
        cells=$((cells + $(level_stat cells map "res/$map" --quantize)))
    done < <(awk '$2 == "game" { print $1 }' res/maps.tsv)
    row_share "$1" "$bytes" "a word a cell" $((2 * cells)) " bytes" 0.2
}

bench_level_steps() {
    local scroll vblank cell both
    main_layer 60 50 | write_map 60 50 16 '<tile id="0" type="solid"/>'
    scene 'mode = 1'
    member level map.tmx 'flags = ["solid"]'
    read -r scroll vblank cell < <(diagonal | time_steps 'USE_FASTROM := 0')
    row_lines "\`scene_scroll\`, 16 pixels both ways" "$scroll" 22 610
    row_lines "Its \`scene_vblank\`" "$vblank"
    row_lines "\`scene_cell\`" "$cell"
    paint_level res/far.png 32 32 'art(0, x, y, 0)'
    { image_layer far 'parallaxx="0.9" parallaxy="0.9" repeatx="1" repeaty="1"'; main_layer 60 50; } |
        write_map 60 50 16 '<tile id="0" type="solid"/>'
    read -r both _ < <(diagonal | time_steps 'USE_FASTROM := 0')
    row_lines "The same step for a layer with parallax both ways" $((both - scroll)) 22
}

# Changes the first cell of the map's first layer.
edit_level() {
    sed -i.old "/\"csv\">/{n;s/^[0-9]*/$((1 + ++EDITS % 12))/;}" "$1/res/map.tmx"
}

bench_level_builds() {
    local side EDITS=0
    for side in ours:200:160 peer:640:500; do
        IFS=: read -r side columns rows <<<"$side"
        (
            cd "$side" || exit
            main_layer "$columns" "$rows" | write_map "$columns" "$rows" 16 '<tile id="0" type="solid"/>'
            scene 'mode = 1'
            member level map.tmx 'flags = ["solid"]'
            write_makefile
            write_main s <<<s_load
            make -s >/dev/null
        )
    done
    race 11 edit_level make -s
    row_under "A level of 3200x2560, from an edit to the ROM" "$OURS_MS" ms 100
    race 11 edit_level opensnes-assets map res/map.tmx -- opensnes-assets map res/map.tmx
    row_share "A level of ten times that area, time" "$PEER_MS" "that level" "$OURS_MS" " ms" 12
    row_share "The same, memory" "$PEER_MB" "that level" "$OURS_MB" " MB" 12
}

bench_levels() {
    # shellcheck source=../tests/support/rom.bash
    . "$ROOT/tests/support/rom.bash"
    # shellcheck source=../tests/support/scene.bash
    . "$ROOT/tests/support/scene.bash"
    # shellcheck source=../tests/support/level.bash
    . "$ROOT/tests/support/level.bash"
    write_makefile() { printf '%s\n' "$@" "include $ROOT/opensnes.mk" >Makefile; }
    bench_level_steps
    bench_level_builds
    have_corpus "Maps of the real levels" || return 0
    bench_level_sizes "Maps of the seven real levels" ''
    bench_level_sizes "Their tile layers alone" 's/"[^"]*back.png"/""/; s/"[^"]*middle.png"/""/'
    have tmx2snes "The SDK's town" || return 0
    cp res/opensnes-rpg/* ours && cp res/opensnes-rpg/* peer
    have gfx4snes "The SDK's town" || return 0
    race 21 true true -- gfx4snes -s 8 -o 16 -u 16 -p -m -i tileset.png
    local tiles=$PEER_MS
    race 21 true opensnes-assets map town.tmj -- tmx2snes town.tmj tileset.map
    row_faster "The SDK's town" "$OURS_MS" "gfx4snes and tmx2snes" "$(calculate "$tiles + $PEER_MS")"
}

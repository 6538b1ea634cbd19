# `calls`: the console calls that no feature's group times, and each routine's ROM and RAM.

# Twenty coins of two properties each, and then a door.
write_objects() {
    local id
    echo '<objectgroup>'
    for id in {1..20}; do
        echo "<object id=\"$id\" type=\"coin\" x=\"8\" y=\"8\"><properties>"
        echo '<property name="a" type="int" value="1"/><property name="b" type="int" value="2"/>'
        echo '</properties></object>'
    done
    echo '<object id="21" type="door" x="8" y="8"/></objectgroup>'
}

write_calls_game() {
    new_game game
    cd game || return
    cp "$ROOT/templates/starter/res/hero.aseprite" res
    cp res/hero.aseprite res/same.aseprite
    draw indexed 128 48 96 4 7 res/font.png
    draw indexed 512 224 256 16 1 res/wide.png res/packed.png
    settings res/packed.png.toml tileset convert 'compress = true'
    synth res/beep.wav length=3200
    printf '%s\n' '[sounds]' 'files = ["beep.wav"]' >res/sfx.toml
    { main_layer 60 50; write_objects; } | write_map 60 50 16 '<tile id="0" type="solid">
        <properties><property name="hurt" type="int" value="3"/></properties>
        <animation><frame tileid="0" duration="99"/><frame tileid="0" duration="99"/></animation></tile>'
    write_settings res/s.toml assets scene
    member level map.tmx 'flags = ["solid"]' 'numbers = ["hurt"]'
    member sprite hero.aseprite 'variants = ["same.aseprite"]' 'scales = [100, 50]'
    paint_level res/three.png 256 224 '(1 + x % 3) * 66 * 65536'
    printf '%s\n' '[scene]' '[[background]]' 'file = "three.png"' '[[cycle]]' 'milliseconds = 17' \
        'colors = ["#420000", "#840000", "#c60000"]' >res/cycling.toml
    printf '%s\n' '[scene]' '[[text]]' 'file = "font.png"' >res/words.toml
}

# Each line is a call, and after | what its row adds. A line without | is not timed.
calls_to_time() {
    cat <<'END'
wide_tiles_load $0000|, 8 KB
sfx_load
sfx_play #0
sfx_stop #0|
s_load
scene_level_width|
scene_level_height|
scene_cell_number #40, #40, #0|
scene_object_count|
scene_object #19, #OBJECT_X|, a field
scene_object #19, #PROPERTY_A|, one of two properties
scene_object #19, #PROPERTY_B|, the other
scene_find_object #CLASS_COIN, #0|, the first object
scene_find_object #CLASS_DOOR, #0|, past 20 others
scene_pose #0, #1|
scene_variant #0, #1|
scene_frame #0|
scene_ended #0|
scene_draw #0, #100, #100, #0|, the starter's hero
scene_vblank
scene_draw_scaled #0, #100, #100, #0, #100|, the same
cycling_load
scene_vblank
scene_vblank|, a cycle of three colours steps
END
}

time_other_calls() {
    local call note slot=0
    write_main s cycling wide sfx < <(
        echo ".include \"$ROOT/tests/support/stopwatch.i65\""
        while IFS= read -r call; do
            [[ $call != *\|* ]] || call="stopwatch_start $slot|${call%|*}|stopwatch_stop $((slot++))"
            tr '|' '\n' <<<"$call"
        done < <(calls_to_time)
    )
    make -s >/dev/null
    emulate game.sfc 60 end.ram
    while IFS='|' read -r call note; do
        row_lines "\`${call%% *}\`$note" "$(scanlines end.ram $slot)"
        slot=$((slot + 1))
    done < <(calls_to_time | grep '|')
}

# The routines, each after those that it needs.
routine_names() {
    (cd "$ROOT/runtime" && awk '$2 == "needs" { for (i = 3; i <= NF; i++) print $i ".s", FILENAME }' ./*.s) |
        sed 's|\./||; s/\.s//g' | tsort
}

# Has ca65 assemble every routine, and print a row for each. Buffers that grow with a game are at
# their largest.
routine_sizes() {
    local name segment segments=(CODE ZEROPAGE BSS BSS7E BSS7F)
    {
        grep -oh 'osa_each_[a-z]*' "$ROOT"/runtime/*.s | sort -u | awk '{ print ".macro " $0 "\n.endmacro" }'
        printf '%s\n' 'OSA_CA65 = 1' '.autoimport' '.smart' '.segment "BSS7E": far' '.segment "BSS7F": far'
        routine_names | sed 's/.*/OSA_HAS_& = 1/'
        for name in $(routine_names); do
            for segment in "${segments[@]}"; do
                printf '%s\n' ".segment \"$segment\"" "from_${name}_$segment:"
            done
            printf '%s\n' .code .a16 .i16 ".include \"$ROOT/runtime/$name.s\""
            for segment in "${segments[@]}"; do
                printf '%s\n' ".segment \"$segment\"" "in_$segment .set * - from_${name}_$segment"
            done
            echo ".out .sprintf(\"$name %d %d %d\", in_CODE, in_ZEROPAGE + in_BSS, in_BSS7E + in_BSS7F)"
        done
    } >sizes.s
    ca65 --cpu 65816 sizes.s
}

bench_calls() {
    local name rom low high
    . "$ROOT/tests/support/rom.bash"
    . "$ROOT/tests/support/scene.bash"
    . "$ROOT/tests/support/level.bash"
    routine_sizes >sizes
    while read -r name rom low high; do
        table_line "\`runtime/$name.s\`" "$rom bytes of ROM, $low of low RAM, $high of other RAM" "" "" "" ""
    done <sizes
    write_calls_game
    time_other_calls
}

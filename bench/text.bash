# The calls that print text and load a map, in the emulator.

bench_text() {
    local slot=0 job
    . "$ROOT/tests/support/rom.bash"
    new_game game
    cd game || return
    draw indexed 128 48 96 4 7 res/font.png
    draw indexed 512 224 300 16 1 res/wide.png
    printf '%s\n' '[strings]' 'font = "font.png"' 'line = "Twenty-eight letters of text"' \
        "page = \"$(printf 'x\\n%.0s' {1..28})\"" >res/t.toml
    printf '%s\n' '[scene]' '[[text]]' 'file = "t.toml"' >res/s.toml
    write_main s wide <<END
.include "$ROOT/tests/support/stopwatch.i65"
.macro timed slot, call
:       lda HVBJOY
        bpl :-
:       lda HVBJOY
        bmi :-
        stopwatch_start slot
        call
        stopwatch_stop slot
.endmacro
        s_load
        timed 0, scene_vblank
        timed 1, {scene_print #2, #5, #S_T_STRING_LINE}
        timed 2, scene_vblank
        timed 3, {scene_print_number #3, #3, #12345, #5}
        timed 4, {scene_print_glyph #3, #3, #7}
        timed 5, {scene_erase #2, #5, #28, #1}
        scene_print #0, #0, #S_T_STRING_PAGE
        timed 6, scene_vblank
        timed 7, wide_map_load \$7000
END
    make -s >&2
    emulate game.sfc 30 end.ram
    for job in 'scene_vblank`, no text changed' 'scene_print`, 28 letters' 'scene_vblank`, one row' \
        'scene_print_number`, 5 digits' 'scene_print_glyph`' 'scene_erase`, 28 cells' \
        'scene_vblank`, 28 rows' 'NAME_map_load`, 64x28 cells by rows'; do
        table_line "\`$job" "$(calculate "$(scanlines end.ram $slot) / 10") lines" "" "" "" ""
        slot=$((slot + 1))
    done
}

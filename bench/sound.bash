# BRR's quality and speed, and the calls of [sounds] in the emulator.

remove_samples() {
    rm -rf "$1"/out "$1"/.opensnes-assets
    mkdir "$1"/out
}

# row_over JOB OURS UNIT LEAST
row_over() {
    table_line "$1" "$2 $3" "" "" "$4 $3 or more" "$(verdict "$2 >= $4")"
}

sound_quality() {
    local noise least heard pops
    . "$ROOT/tests/support/samples.bash"
    read -r noise least heard pops < <(margins_over_peers)
    [ "$pops" = 0 ]
    row_over "BRR \`noise\` above the best peer's, mean of 17" "$noise" dB 2.3
    row_over "The same, least" "$least" dB 1.5
    row_over "BRR \`heard\` with \`treble\`, above the best peer's" "$heard" dB 3.6
}

sound_speed() {
    local job='BRR, 3.5 s in one file' peer
    synth in.wav rate=16000 length=56000 fall=1
    [ ! -f "$CORPUS/samples/reading.wav" ] || {
        job='BRR, 2 s of speech'
        cp "$CORPUS/samples/reading.wav" in.wav
    }
    share in.wav in.wav
    for peer in wav2brr brr_encoder; do
        have $peer "$job" || continue
        race 11 remove_samples opensnes-sample encode in.wav --out out -- $peer in.wav out/in.brr
        row_faster "$job" "$OURS_MS" $peer "$PEER_MS" 2
    done
    synth ours/in.wav length=56000 fall=1
    race 11 remove_samples opensnes-sample encode in.wav --out out
    row_faster "BRR, 1.75 s at 32000 Hz" "$OURS_MS" "its own length" 1750 30
    synth ours/in.wav rate=44100 channels=2 length=77175 fall=1
    race 11 remove_samples opensnes-sample encode in.wav --out out --rate 32000
    row_faster "The same, from stereo at 44100 Hz" "$OURS_MS" "its own length" 1750
}

# The NMI counts the frames of the load.
sound_calls() {
    local slot most=0
    . "$ROOT/tests/support/rom.bash"
    new_game game
    cd game || return
    for slot in 0 1 2 3 4 5 6 7; do
        synth res/s$slot.wav length=14000 hz=$((200 + slot * 100))
    done
    printf '%s\n' '[sounds]' "files = [$(seq -s , -f '"s%g.wav"' 0 7)]" >res/sfx.toml
    write_main sfx <<END
.include "$ROOT/tests/support/stopwatch.i65"
.export nmi
        lda #\$80
        sta NMITIMEN
        sfx_load
        stz NMITIMEN
        .repeat 8, slot
        stopwatch_start slot
        sfx_play #slot
        stopwatch_stop slot
        .endrepeat
:       bra :-
nmi:    php
        sep #\$20
        inc a:\$1D00
        plp
        rti
END
    make -s >&2
    emulate game.sfc 90 end.ram
    for slot in 0 1 2 3 4 5 6 7; do
        ((most > $(scanlines end.ram $slot))) || most=$(scanlines end.ram $slot)
    done
    table_line "\`sfx_play\`, alone" "$(calculate "$(scanlines end.ram 0) / 10") lines" "" "" "" ""
    table_line "\`sfx_play\`, the slowest of eight in a row" "$(calculate "$most / 10") lines" "" "" "" ""
    table_line "\`sfx_load\` of $(cat res/*.wav | wc -c | awk '{ printf "%d", $1 * 9 / 32000 }') kB" \
        "$((0x$(hex_at end.ram 0x1D00 1))) frames" "" "" "" ""
}

bench_sound() {
    ! have_corpus "BRR's quality" || sound_quality
    sound_speed
    sound_calls
}

#!/usr/bin/env bats
# [sounds] and [encode] in the emulator, whose audio must equal that of tests/support/dsp.c.
load ../support/common
load ../support/rom

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir res
}

list() {
    printf '%s\n' '[sounds]' "${@:2}" >"res/$1.toml"
}

# write_game [MAKEFILE LINE]... <STEPS: a game in ca65 and in C. A step is `wait FRAMES` or a call.
write_game() {
    local call argument name lists=() c='' code=''
    for name in res/*.toml; do
        ! grep -q '^\[sounds' "$name" || lists+=("$(basename "$name" .toml)")
    done
    while read -r call argument; do
        if [ "$call" = wait ]; then
            c+="pause($argument);"$'\n' code+="ldx #$argument"$'\njsr pause\n'
        else
            c+="$call($argument);"$'\n' code+="$call ${argument:+#$argument}"$'\n'
        fi
    done
    write_makefile 'LIB_MODULES := console dma' "$@"
    write_main "${lists[@]}" <<END
.include "$ROOT/tests/support/stopwatch.i65"
$code
:       bra :-
pause:  bit HVBJOY
        bmi pause
:       bit HVBJOY
        bpl :-
        dex
        bne pause
        rts
END
    {
        echo '#include <snes.h>'
        printf '#include "res/%s.inc"\n' "${lists[@]}"
        echo 'static void pause(u16 frames) { while (frames--) WaitForVBlank(); }'
        echo "int main(void) { ${OPENSNES:+consoleInit();} $c while (1) WaitForVBlank(); }"
    } >main.c
}

listen() {
    make -s
    emulate --audio audio.raw ./*.sfc "$1" end.ram
}

# heard FILE SAMPLES VOLUME [OPTION]...: where the audio is exactly that file, encoded by itself.
heard() {
    local json loop=-1
    json=$(opensnes-sample encode "res/$1" --out alone --json "${@:4}")
    [[ $json =~ \"loops\":([a-z]+),\"loop_offset\":([0-9]+),\"pitch\":([0-9]+) ]] || return
    [ "${BASH_REMATCH[1]}" = false ] || loop=${BASH_REMATCH[2]}
    hear find "alone/${1%.*}.brr" "$loop" "${BASH_REMATCH[3]}" "$2" "$3" audio.raw
}

# A sound that ends loudly, a resampled one, a stretched loop, and a second list that shares one.
case_every_sample() {
    synth res/jump.wav length=2001 hz=700 level=1
    synth res/1up.flac format=0x170003 rate=44100 channels=2 length=4000 hz=1500 fall=1
    synth res/engine.wav rate=11025 length=1200 hz=220.28 start=99 end=1100
    list sfx 'files = ["jump.wav", "1up.flac"]' '[[sound]]' 'file = "engine.wav"' 'loop = true' \
        'name = "hum"' 'volume = 127' 'treble = true'
    list more 'rate = 16000' 'files = ["1up.flac"]' '[[sound]]' 'file = "jump.wav"' 'rate = 32000'
    write_game "$@" <<'END'
sfx_play SFX_JUMP
sfx_load
sfx_play SFX_JUMP
wait 6
sfx_play SFX_1UP
wait 8
sfx_play SFX_HUM
wait 10
sfx_play SFX_HUM
wait 20
sfx_stop SFX_HUM
wait 3
sfx_play SFX_HUM
wait 8
more_load
sfx_play SFX_1UP
more_play MORE_COUNT
more_play 64
more_play 255
wait 2
more_play MORE_1UP
wait 8
more_play MORE_JUMP
END
    listen 130
    local jumps hum
    read -ra jumps < <(heard jump.wav 2400 64)
    [ "${#jumps[@]}" = 2 ]
    heard 1up.flac 3400 64 --rate 32000
    heard 1up.flac 3400 64 --rate 16000
    hum=$(heard engine.wav 15000 127 --loop --treble)
    [ "$(heard engine.wav 3000 127 --loop --treble | wc -w)" = 2 ]
    [ "$(hear tone audio.raw $((hum + 16600)) 700 220)" = '0 0' ]
    [ "$(hear tone audio.raw 0 "${jumps[0]}" 220)" = '0 0' ]
}

# refused PART...
refused() {
    run -1 opensnes-sample sounds res/sfx.toml
    contains "$output" "$@"
}

@test "ca65: every sample is as decoded, through loops, stops and a second list" {
    case_every_sample
    # The sound that both lists have is linked once.
    [ "$(hex_at game.sfc 0 1000000 | grep -o "$(hex_at alone/jump.brr 0 64)" | wc -l)" = 1 ]
}

@test "ca65: the same on fast HiROM" {
    case_every_sample 'USE_HIROM := 1' 'USE_FASTROM := 1'
}

@test "OpenSNES: the same" {
    use_opensnes
    case_every_sample
}

@test "OpenSNES: the same on HiROM" {
    use_opensnes
    case_every_sample 'USE_HIROM := 1'
}

@test "PVSnesLib: the same" {
    use_pvsneslib
    cp "$PVSNESLIB_HOME/devkitsnes/include/hdr.asm" .
    case_every_sample
}

@test "eight sounds in one frame all sound, at once; a ninth replaces the oldest that does not loop" {
    files=''
    for i in 1 2 3 4 5 6 7 8; do
        synth res/t$i.wav rate=8000 length=4000 hz=$((100 + i * 100)) level=0.2
        files+="\"t$i.wav\", "
    done
    synth res/t0.wav rate=8000 length=800 hz=100 level=0.2 end=800
    list sfx "files = [$files]" '[[sound]]' 'file = "t0.wav"' 'loop = true'
    {
        echo sfx_load
        for i in 0 1 2 3 4 5 6 7; do
            printf '%s\n' "stopwatch_start@$i" "sfx_play SFX_T$i" "stopwatch_stop@$i"
        done
        printf '%s\n' 'wait 12' 'sfx_play SFX_T8'
    } | write_game
    sed -i.old 's/@/ /' main.s
    listen 70
    start=$(od -An -v -tu4 -w4 audio.raw | awk '$1 { print NR; exit }')
    tones=(100 200 300 400 500 600 700 800 900)
    sounding() { hear tone audio.raw $((start + $1)) 3200 "${tones[@]}" | tr ' ' '\n' | awk '{ printf "%d", ($1 > 2500) }'; }
    [ "$(sounding 300)" = 1111111100 ]
    [ "$(sounding 7000)" = 1011111110 ]
    for i in 0 1 2 3 4 5 6 7; do
        [ "$(scanlines end.ram $i)" -le 35 ]
    done
}

@test "a list that fills audio RAM arrives whole" {
    synth res/long.wav length=100000 hz=333 fall=0.9
    synth res/rest.wav length=14592 hz=555 fall=0.9
    list sfx 'files = ["long.wav", "rest.wav"]'
    printf '%s\n' sfx_load 'sfx_play SFX_REST' 'wait 30' 'sfx_play SFX_LONG' | write_game
    listen 295
    contains "$(cat res/sfx.inc)" 'SFX_FREE 2 '
    heard rest.wav 15000 64
    # Too long to be encoded by itself, so its end is known by its tone.
    end=$(od -An -v -tu4 -w4 audio.raw | awk '$1 { last = NR } END { print last }')
    for back in 3300 45000 90000; do
        read -r tone rest < <(hear tone audio.raw $((end - back)) 3200 333)
        ((tone > 600 && rest * 15 < tone))
    done
}

@test "an NMI may play sounds while the game does, and with another driver nothing hangs" {
    synth res/a.wav hz=300 length=1600
    synth res/b.wav hz=500 length=1600
    list sfx 'files = ["a.wav", "b.wav"]'
    write_makefile
    write_main sfx <<'END'
.export nmi
        sfx_load
        stx $1D00
        lda #$80
        sta NMITIMEN
:       sfx_stop #SFX_COUNT
        lda $1D02
        cmp #20
        bne :-
        stz NMITIMEN
; Back to the boot ROM, which is sent to its own last byte, a STOP.
        lda #$FF
        sta APUIO0
        ldx #$BBAA
:       cpx APUIO0
        bne :-
        ldx #$FFFF
        stx APUIO2
        ldx #$00CC
        stx APUIO0
        txa
:       cmp APUIO0
        bne :-
        sfx_play #SFX_A
        sfx_load
        inx
        stx $1D04
:       bra :-
nmi:    rep #$30
        pha
        phx
        phy
        sep #$20
        inc $1D02
        lda $1D02
        and #3
        cmp #1
        bne :+
        sfx_play #SFX_B
:       rep #$30
        ply
        plx
        pla
        rti
END
    listen 60
    [ "$(hex_at end.ram 0x1D00 6)" = 010014000100 ]
    [ "$(heard b.wav 1700 64 | wc -w)" -ge 4 ]
}

@test "a sample plays through OpenSNES's audio calls" {
    use_opensnes
    synth res/flute.wav rate=16000 length=1100 hz=500 start=76 end=1100
    write_settings res/flute.wav.toml sample encode 'loop = true'
    write_makefile 'LIB_MODULES := console dma audio'
    cat >main.c <<'END'
#include <snes.h>
#include <snes/audio.h>
#include "res/flute.h"
int main(void)
{
    consoleInit();
    audioInit();
    audioLoadSample(0, flute_brr, flute_brr_size, flute_brr_loop);
    audioPlaySampleEx(0, 127, AUDIO_PAN_CENTER, flute_pitch);
    while (1) WaitForVBlank();
}
END
    listen 90
    read -r tone rest < <(hear tone audio.raw 36000 9600 500)
    echo "$tone $rest"
    ((tone > 3000 && rest * 50 < tone))
}

@test "a sample plays through PVSnesLib's audio calls" {
    use_pvsneslib
    cp "$PVSNESLIB_HOME/devkitsnes/include/hdr.asm" .
    synth res/jump.wav rate=44100 length=44100 hz=500
    write_settings res/jump.wav.toml sample encode 'rate = 8000'
    write_makefile
    cat >main.c <<'END'
#include <snes.h>
#include "res/jump.h"
brrsamples entry;
int main(void)
{
    spcBoot();
    spcAllocateSoundRegion(39);
    spcSetSoundEntry(15, 8, jump_rate / 2000, jump_brr_size, jump_brr, &entry);
    spcPlaySound(0);
    while (1) { spcProcess(); WaitForVBlank(); }
}
END
    listen 120
    start=$(od -An -v -tu4 -w4 audio.raw | awk '$1 { print NR; exit }')
    read -r tone rest < <(hear tone audio.raw $((start + 2000)) 9600 500)
    echo "$tone $rest"
    ((tone > 1000 && rest * 20 < tone))
}

@test "an edit of a sound, or new settings for it, reaches the list" {
    synth res/a.wav
    list sfx 'files = ["a.wav"]'
    write_makefile
    make assets
    synth res/a.wav length=6400
    make assets
    contains "$(cat res/sfx.inc)" '0.20 s at 32000 Hz'
    printf '%s\n' '[encode]' 'rate = 8000' >res/a.wav.toml
    make assets
    contains "$(cat res/sfx.inc)" '0.20 s at 8000 Hz'
    make -q assets
}

@test "the report plays what the console does" {
    synth res/a.wav rate=22050 length=2000 start=100 end=1900
    printf '%s\n' '[encode]' 'loop = true' >res/a.wav.toml
    synth res/b.wav
    list sfx 'files = ["b.wav"]'
    write_makefile
    make assets
    opensnes-assets report
    grep -oh 'audio/wav;base64,[^"]*' assets-report.html | cut -d, -f2 >sounds
    [ "$(wc -l <sounds)" = 2 ]
    head -n 1 sounds | base64 -d >a.wav
    contains "$(opensnes-sample inspect a.wav --json)" '"rate":32000'
    hear wav a.wav >report.raw
    number() { sed -n "s/^#define a_$1 \([0-9]*\).*/\1/p" res/a.h; }
    hear play res/a.brr "$(number brr_loop)" "$(number pitch)" $(($(wc -c <report.raw) / 4)) | cmp - report.raw
}

@test "a list that cannot work is refused, saying what to do" {
    synth res/a.wav length=64000
    synth res/b.wav length=70000
    mkdir res/more
    cp res/a.wav res/more/A.wav
    list sfx
    refused 'lists no sound'
    list sfx 'files = ["a.wav", "more/A.wav"]'
    refused 'sfx.toml: line 2' res/more/A.wav res/a.wav SFX_A
    list sfx '[[sound]]' 'file = "a.wav"' 'name = "count"'
    refused SFX_COUNT
    list sfx 'files = ["gone.wav"]'
    refused gone.wav
    list sfx 'files = ["sfx.toml"]'
    refused 'is no sound'
    list sfx '[[sound]]' 'file = "a.wav"' 'loop = [9, 3]'
    refused 'sfx.toml: line 4' 'give its start first'
    list sfx "files = [$(seq -s , -f '"%g.wav"' 65)]"
    refused '64 sounds'
    list sfx 'files = ["a.wav", "b.wav"]'
    refused 'the largest is res/b.wav' 'rate = 27000'
    opensnes-sample sounds res/sfx.toml --rate 27000
}

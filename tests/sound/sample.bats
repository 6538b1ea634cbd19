#!/usr/bin/env bats
# opensnes-sample encode and inspect. What is heard comes from tests/support/dsp.c.
load ../support/common
load ../support/rom

# constant FILE.h NAME
constant() {
    sed -n "s/^#define $2 \([0-9]*\).*/\1/p" "$1"
}

# play STEM [SAMPLES]: the voice's output in STEM.raw, at its own pitch.
play() {
    local loop=-1
    [ "$(constant "$1.h" "$1_brr_loops")" = 0 ] || loop=$(constant "$1.h" "$1_brr_loop")
    hear play "$1.brr" "$loop" "$(constant "$1.h" "$1_pitch")" "${2:-8000}" >"$1.raw"
}

# expect_tone STEM FIRST COUNT HZ LEAST MOST_REST
expect_tone() {
    local tone rest
    read -r tone rest < <(hear tone "$1.raw" "$2" "$3" "$4")
    echo "$1: $tone at $4 Hz, and $rest besides"
    [ "$tone" -ge "$5" ] && [ "$rest" -le "$6" ]
}

# refused FILE PART...
refused() {
    run -1 timeout 20 opensnes-sample encode "$1"
    contains "$output" "$@"
    [ ! -e "${1%.*}.brr" ]
}

@test "the files and names are the SDK's, with no SDK" {
    synth coin.wav rate=16000 length=1000
    opensnes-sample encode coin.wav --loop 100 900
    contains "$(cat coin.h)" 'u8 coin_brr[], coin_brr_end[];'
    contains "$(cat coin_data.as)" coin_brr: coin_brr_end: coin.brr
    for pair in brr_size=513 brr_loop=63 brr_loops=1 tuning=4096 rate=16000 pitch=2048; do
        [ "$(constant coin.h "coin_${pair%=*}")" = "${pair#*=}" ]
    done
    [ "$(wc -c <coin.brr)" = 513 ]
}

@test "any depth, count of channels and container gives the same tone" {
    # WAV of 8, 24 and 32 bits, floats and ADPCM; extensible WAV, AIFF and FLAC.
    for format in 0x10005 0x10003 0x10004 0x10006 0x10012 0x130002 0x20002 0x170003; do
        synth a.wav format=$format channels=2 level=0.4
        opensnes-sample encode a.wav
        play a
        expect_tone a 400 2400 440 12900 250
    done
    synth a.wav channels=6 level=0.1
    opensnes-sample encode a.wav
    play a
    expect_tone a 400 2400 440 3200 30
}

@test "Ogg and MP3 are read, with a warning that their bytes may vary" {
    for format in 0x200060 0x230082; do
        synth a.wav format=$format length=16000
        run -0 opensnes-sample encode a.wav
        contains "$output" 'another machine'
        play a
        expect_tone a 4000 2400 440 12000 600
    done
}

@test "rate keeps the pitch, and what lies above half of it does not fold back" {
    synth a.wav rate=44100 length=8820 hz=1000
    synth b.wav rate=44100 length=8820 hz=11000
    run -0 opensnes-sample encode a.wav
    contains "$output" '44100 Hz' 'rate = 32000'
    run -0 opensnes-sample encode a.wav b.wav --rate 16000
    lacks "$output" warning
    [ "$(constant a.h a_rate)" = 16000 ]
    play a
    play b
    expect_tone a 1000 4000 1000 12000 200
    expect_tone b 1000 4000 5000 0 10
}

@test "floats beyond full scale are turned down, not clipped" {
    synth a.wav format=0x10006 level=3
    opensnes-sample encode a.wav
    play a
    expect_tone a 400 2400 440 32000 300
}

@test "a loop of any length is seamless, and within three cents without its tuning" {
    for case in 16:1 25:1 127:2 133:1 1001:13 2003:29 5003:70 '441:5:--rate 22050' '97:1:--rate 11025'; do
        IFS=: read -r length cycles options <<<"$case"
        hz=$(awk "BEGIN { printf \"%.9f\", 32000 * $cycles / $length }")
        synth a.wav length=$((length + 150)) hz="$hz" start=37 end=$((length + 37))
        # shellcheck disable=SC2086  # the options are words
        opensnes-sample encode a.wav --loop $options
        tuning=$(constant a.h a_tuning)
        ((tuning >= 4089 && tuning <= 4103))
        # A pitch is a whole number, so the tone is played at one, and sought where that puts it.
        blocks=$((($(constant a.h a_brr_size) - $(constant a.h a_brr_loop)) / 9))
        hear play a.brr "$(constant a.h a_brr_loop)" 4096 40000 >a.raw
        played=$(awk "BEGIN { turns = int($blocks * 16 * $hz / $(constant a.h a_rate) + 0.5)
                              printf \"%.9f\", 32000 * turns / ($blocks * 16) }")
        expect_tone a 2000 32000 "$played" 12000 150
        awk "BEGIN { off = $played * $(constant a.h a_rate) / 32000 * $tuning / 4096 / $hz - 1
                     exit !(off < 0.0002 && off > -0.0002) }"
    done
}

@test "the last samples of a sound are not among those that the chip drops" {
    for length in 1 16 17 1000; do
        synth a.wav length=$((length + 1)) hz=3000
        opensnes-sample encode a.wav
        [ $(($(wc -c <a.brr) * 16 / 9 - 25)) -gt $((length + 2)) ]
    done
}

@test "loop = true is saved, and needs a loop in the file that the console can play" {
    synth a.wav start=160 end=3200
    opensnes-sample encode --loop a.wav --save
    contains "$(cat a.wav.toml)" 'loop = true'
    [ "$(constant a.h a_brr_loop)" = 90 ]
    opensnes-sample encode a.wav --loop=false
    [ "$(constant a.h a_brr_loops)" = 0 ]
    synth a.wav
    run -1 opensnes-sample encode a.wav
    contains "$output" a.wav 'no loop points' 'loop = [0, 3200]'
    synth a.wav start=160 end=3200 mode=803
    run -1 opensnes-sample encode a.wav
    contains "$output" 'to and fro' 'loop = [160, 3200]'
    run -1 opensnes-sample encode a.wav --loop 5,3201
    contains "$output" 'has 3200 samples'
    run -1 opensnes-sample encode a.wav --loop 9,3
    contains "$output" 'give its start first'
}

@test "cut-off, empty, huge and misnamed files are refused, saying why" {
    for format in 0x10002 0x20002 0x170002; do
        synth whole.wav format=$format length=20000
        for size in 30 $(($(wc -c <whole.wav) / 2)) $(($(wc -c <whole.wav) - 400)); do
            head -c "$size" whole.wav >cut.wav
            refused cut.wav 'cut off'
        done
    done
    : >empty.wav
    refused empty.wav 'is empty'
    synth none.wav length=0
    refused none.wav 'no samples'
    seq 1000 >text.wav
    refused text.wav 'no sound file'
    synth nan.wav format=0x10006 level=nan
    refused nan.wav 'not a usable number'
    synth long.wav length=320000
    refused long.wav '10.0 s' 'rate = '
    synth bank.wav length=64000
    refused bank.wav '32768' 'rate = ' '[sounds]'

    # Three hours, most of which is a hole in the file.
    synth huge.wav
    printf '\0\0\0\060' | dd of=huge.wav bs=1 seek=40 conv=notrunc 2>/dev/null
    dd of=huge.wav bs=1 seek=$((0x30000000 + 44)) count=0 2>/dev/null
    refused huge.wav 'shorten it'
}

@test "a silent file, one that came through a pipe and a FLAC named .wav are converted" {
    synth silent.wav level=0
    run -0 opensnes-sample encode silent.wav
    contains "$output" 'is silent'
    play silent
    expect_tone silent 0 4000 440 0 0

    synth a.wav
    synth flac.wav format=0x170002
    cp a.wav piped.wav
    printf '\377\377\377\377' | dd of=piped.wav bs=1 seek=40 conv=notrunc 2>/dev/null
    opensnes-sample encode a.wav flac.wav piped.wav
    cmp a.brr flac.brr
    cmp a.brr piped.brr
}

@test "without its reader the tool says what is missing" {
    [ "$(head -c 2 "$BUILD/opensnes-assets")" != '#!' ] || skip "the tool is run through a script"
    synth a.wav
    cp "$BUILD/opensnes-assets" .
    run -3 ./opensnes-assets sample encode a.wav
    contains "$output" opensnes-sound-reader 'install opensnes-assets again'
}

@test "inspect gives a line for each file" {
    synth a.wav rate=44100 channels=2 length=22050 start=10 end=2000
    synth b.flac format=0x170002
    run -0 opensnes-sample inspect a.wav b.flac
    [ "${lines[0]}" = 'a.wav: WAV, 44100 Hz, 2 channels, 0.50 s, loops from 10 to 2000, 12429 bytes as BRR' ]
    [ "${lines[1]}" = 'b.flac: FLAC, 32000 Hz, 1 channel, 0.10 s, no loop, 1818 bytes as BRR' ]
    run -0 opensnes-sample inspect b.flac --loop
    contains "$output" 'cannot be converted: has no loop points'
    [ "$(echo *)" = 'a.wav b.flac' ]
}

@test "on the corpus, noise and heard beat the best peer by the promised margins" {
    need_corpus
    load ../support/samples
    read -r noise least heard pops < <(margins_over_peers)
    echo "$noise $least $heard $pops"
    awk "BEGIN { exit !($noise >= 2.3 && $least >= 1.5 && $heard >= 3.6 && $pops == 0) }"
}

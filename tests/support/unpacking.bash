# For the tests and the benchmark of compression. Load it after rom.

# clocks_to_load 'ASSET...' [MAKEFILE_LINE]... <CODE: builds a game that runs the code, in FastROM
# and with a short NMI, and prints how many master clocks the code took. Leaves game.vram.
clocks_to_load() {
    local assets
    read -ra assets <<<"$1"
    mkdir -p res
    printf '%s\n' 'USE_FASTROM := 1' "${@:2}" "include $ROOT/opensnes.mk" >Makefile
    cp "$ROOT/tests/support/stopwatch.i65" .
    write_main "${assets[@]}" <<END
.include "stopwatch.i65"
.export nmi
FRAMES = STOPWATCH + 8
        lda #\$80
        sta NMITIMEN
        wai
        stz FRAMES
        stopwatch_start 0
$(cat)
        stopwatch_stop 0
        stz NMITIMEN
        inc FRAMES + 1
:       bra :-
nmi:    php
        sep #\$20
        inc FRAMES
        plp
        rti
END
    make -s >make.log
    emulate game.sfc "${FRAMES:-40}" game.ram "${FRAMES:-40}" game.vram
    od -An -v -tu2 -j $((0x1E00)) -N 10 game.ram | awk '$5 < 256 { exit 1 } {
        lines = $5 % 256 * 262 + ($4 % 512 + 37) % 262 - ($2 % 512 + 37) % 262
        print lines * 1364 + ($3 % 512 - $1 % 512) * 4 }'
}

# pack_corpus: converts the pictures of the corpus's blobs into res/, each by its own command and
# with `compress`. Writes the files `assets`, `loads` (a call for each blob) and `blobs` (their paths).
pack_corpus() {
    local file picture command label words
    mkdir -p res
    rm -f assets loads blobs
    while IFS=$'\t' read -r file picture command; do
        read -ra words <<<"$command"
        [ -e "res/${file%.*}.png" ] || {
            cp "$CORPUS/blobs/$picture" "res/${file%.*}.png"
            "${words[@]}" --compress --save "res/${file%.*}.png" >/dev/null
            printf '%s ' "${file%.*}" >>assets
        }
        [[ $file == *.m* ]] && label=map || label=tiles
        echo "${file%.*}_${label}_load 0" >>loads
        echo "res/$file" >>blobs
    done < <(tail -n +2 "$CORPUS/blobs/figures.tsv" | cut -f 1,20,21)
}

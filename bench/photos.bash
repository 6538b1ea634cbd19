# The quantisers, on the photographs in CORPUS. An error is the mean squared error of the written
# files, as read by the tests' decoder.

# The proven least error of a HiColor screen in the fixed layout.
bound_of() {
    awk -v name="${1##*/}" '$1 == name { print $2 }' "$CORPUS/photos/figures.tsv"
}

# our_error [DECODE_OPTION]...
our_error() {
    decode "$@" ours/photo decoded.png && error ours/photo.png decoded.png
}

# mean FILE AWK_EXPRESSION
mean() {
    awk "{ sum += $2 } END { printf \"%.10g\n\", sum / NR }" "$1"
}

# most FILE AWK_EXPRESSION
most() {
    awk "{ n = $2 } NR == 1 || n > most { most = n } END { printf \"%.10g\n\", most }" "$1"
}

# hicolor_error JOB MOST OPTION...: leaves each picture's time in column 3 of `results`.
# shellcheck disable=SC2016  # awk's columns
hicolor_error() {
    local job=$1 target=$2 photo figure
    shift 2
    for photo in "$CORPUS"/photos/*.png; do
        share "$photo" photo.png
        race 3 remove_outputs opensnes-image hicolor "$@" photo.png
        figure=$(our_error --hicolor)
        echo "$figure $(bound_of "$photo") $OURS_MS"
    done >results
    row_share "$job" "$(mean results '$1')" "the fixed layout's bound" "$(mean results '$2')" "" \
        "$target" "$(mean results '$1 / $2')"
}

# shellcheck disable=SC2016  # awk's columns
bench_hicolor() {
    local photo ours theirs
    have_corpus HiColor || return 0
    hicolor_error "HiColor error, default" 1.025
    hicolor_error 'HiColor error, `--passes 64`' 1.003 --passes 64
    row_under 'HiColor time, `--passes 64`, slowest picture' "$(most results '$3')" ms 1000
    hicolor_error 'HiColor error, `--layout adaptive`' 0.93 --layout adaptive
    row_plain 'HiColor time, `--layout adaptive`' "$(mean results '$3')"

    have imagequant "HiColor time, default" || return 0
    for photo in "$CORPUS"/photos/*.png; do
        share "$photo" photo.png
        race 9 remove_outputs opensnes-image hicolor photo.png -- imagequant photo.png
        imagequant peer/photo.png peer.png
        ours=$(our_error --hicolor)
        theirs=$(error peer/photo.png peer.png)
        echo "$OURS_MS $PEER_MS $ours $theirs"
    done >results
    row_faster "HiColor time, default" "$(mean results '$1')" libimagequant "$(mean results '$2')" 15
    row_share "HiColor error, default" "$(mean results '$3')" libimagequant "$(mean results '$4')" \
        "" 1 "$(mean results '$3 / $4')"
}

# shellcheck disable=SC2016  # awk's columns
bench_quantize() {
    local job='`quantize`, 8 palettes' peer=tiledpalettequant photo ours theirs
    have_corpus "$job" && have $peer "$job" || return 0
    for photo in "$CORPUS"/photos/*.png; do
        share "$photo" photo.png
        race 1 remove_outputs opensnes-tileset convert --quantize photo.png -- \
            $peer photo.png result.png
        ours=$(our_error)
        theirs=$(error peer/photo.png peer/result.png)
        echo "$OURS_MS $PEER_MS $ours $theirs"
    done >results
    row_share "$job: mean error" "$(mean results '$3')" $peer "$(mean results '$4')" "" 0.9 \
        "$(mean results '$3 / $4')"
    read -r _ ours theirs < <(awk '{ print $3 / $4, $3, $4 }' results | sort -g | tail -n 1)
    row_share "$job: error on our worst picture" "$ours" $peer "$theirs" "" 1
    row_faster "$job: time" "$(mean results '$1')" $peer "$(mean results '$2')" 40
}

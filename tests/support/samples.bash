# For the tests and the benchmark.

# Prints, in dB above the best peer's figure for each of the corpus's samples: the mean and the least
# of `noise`, and the mean of `heard` with `treble`. Then the count of pops.
margins_over_peers() {
    local file loop noise heard treble
    awk -F '\t' 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
        { print $1, $5 == "" ? -1 : $5 / 16 * 9, $at["best_peer_noise"], $at["best_peer_heard"] }' \
        "$CORPUS/samples/figures.tsv" |
        while read -r file loop noise heard; do
            echo "$noise $heard"
            for treble in false true; do
                opensnes-sample encode "$CORPUS/samples/$file" --out encoded --treble=$treble \
                    --loop="$([ "$loop" = -1 ] && echo false || echo true)" -q 2>/dev/null
                hear quality "encoded/${file%.wav}.brr" "$loop" "$CORPUS/samples/$file"
            done
        done | xargs -n 8 | awk '
        { noise += $3 - $1; heard += $7 - $2; pops += $5 + $8 }
        NR == 1 || $3 - $1 < least { least = $3 - $1 }
        END { printf "%.2f %.2f %.2f %d\n", noise / NR, least, heard / NR, pops }'
}

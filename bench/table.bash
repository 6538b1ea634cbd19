# The rows of the Markdown table. A verdict is taken before its figure is rounded.

table_line() {
    printf '| %s ' "$@"
    echo '|'
}

table_head() {
    table_line Job Ours Against Ratio Target Result
    echo '|---|--:|---|--:|---|---|'
}

calculate() {
    awk "BEGIN { printf \"%.10g\n\", ($1) }"
}

# About four digits, without an exponent.
rounded() {
    awk -v n="$1" 'BEGIN { printf(n >= 1000 ? "%.0f" : n >= 100 ? "%.1f" : n >= 10 ? "%.2f" : "%.3f", n) }'
}

verdict() {
    if [ "$(calculate "$1")" = 1 ]; then echo met; else echo MISSED; fi
}

# row_faster JOB OURS_MS PEER PEER_MS [LEAST_TIMES]
row_faster() {
    local ratio target='' result=''
    ratio=$(calculate "$4 / $2")
    if [ $# -gt 4 ]; then
        target="$5x or more"
        result=$(verdict "$ratio >= $5")
    fi
    table_line "$1" "$(rounded "$2") ms" "$3: $(rounded "$4") ms" "$(rounded "$ratio")x as fast" \
        "$target" "$result"
}

# row_share JOB OURS OTHER_NAME OTHER UNIT [MOST [RATIO]]: ours as a multiple of the other. A mean
# of ratios is given as RATIO.
row_share() {
    local ratio=${7:-$(calculate "$2 / $4")}
    table_line "$1" "$(rounded "$2")$5" "$3: $(rounded "$4")$5" "$(printf '%.4f' "$ratio")x" \
        "${6:+$6x or less}" "${6:+$(verdict "$ratio <= $6")}"
}

# row_under JOB OURS UNIT LIMIT
row_under() {
    table_line "$1" "$(rounded "$2") $3" "" "" "under $4 $3" "$(verdict "$2 < $4")"
}

# row_plain JOB OURS_MS
row_plain() {
    table_line "$1" "$(rounded "$2") ms" "" "" "" ""
}

# have PROGRAM JOB: whether the peer is there; if not, says that the job is skipped.
have() {
    command -v "$1" >/dev/null || { table_line "$2" "" "$1 is not on PATH" "" "" skipped; false; }
}

have_corpus() {
    [ -d "$CORPUS/photos" ] || { table_line "$1" "" "CORPUS is not set" "" "" skipped; false; }
}

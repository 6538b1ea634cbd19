# Timing. A group works in a folder that holds ours/ and peer/, one for each side.
# shellcheck disable=SC2034  # the results are for the groups

CORES=$(getconf _NPROCESSORS_ONLN)

# Each side starts without outputs, so that neither gains by finding them unchanged.
remove_outputs() {
    rm -rf "$1"/.opensnes-assets "$1"/.ninja_{log,deps}
    find "$1" -type f ! -name '*.png' ! -name '*.toml' ! -name '*.raw' ! -name Makefile \
        ! -name build.ninja -delete
}

# sample SIDE PREPARE COMMAND...
sample() {
    local side=$1 prepare=$2
    shift 2
    "$prepare" "$side"
    measure "$side" "$@" >>"$side.samples" 2>"$side.log" || { cat "$side.log" >&2; return 1; }
}

median_ms() {
    sort -n "$1" | awk '{ us[NR] = $1 } END { print (us[int((NR + 1) / 2)] + us[int(NR / 2) + 1]) / 2000 }'
}

peak_mb() {
    awk '$2 > most { most = $2 } END { print most * 1024 / 1e6 }' "$1"
}

# race RUNS PREPARE OUR_COMMAND... [-- PEER_COMMAND...]
# The sides take turns, and swap who goes first. PREPARE is called, untimed, with the side's folder
# before each run. A slow race ends after three runs. Sets OURS_MS, OURS_MB, OURS_CPU_MS,
# PEER_MS and PEER_MB.
race() {
    local runs=$1 prepare=$2 ours=() run deadline=$((SECONDS + 5))
    shift 2
    while [ $# -gt 0 ] && [ "$1" != -- ]; do
        ours+=("$1")
        shift
    done
    [ $# -eq 0 ] || shift
    rm -f {ours,peer}.samples
    for ((run = 0; run < runs && (run < 3 || SECONDS < deadline); run++)); do
        ((run % 2)) || sample ours "$prepare" "${ours[@]}"
        [ $# -eq 0 ] || sample peer "$prepare" "$@"
        ((run % 2 == 0)) || sample ours "$prepare" "${ours[@]}"
    done
    OURS_MS=$(median_ms ours.samples) OURS_MB=$(peak_mb ours.samples)
    OURS_CPU_MS=$(median_ms <(cut -d ' ' -f 3 ours.samples))
    [ $# -eq 0 ] || PEER_MS=$(median_ms peer.samples) PEER_MB=$(peak_mb peer.samples)
}

# share FILE NAME: gives both sides a copy.
share() {
    cp "$1" "ours/$2" && cp "$1" "peer/$2" && chmod u+w {ours,peer}/"$2"
}

# share_drawn NAME DRAW_ARGUMENTS...
share_drawn() {
    local name=$1
    shift
    draw "$@" drawn.png && share drawn.png "$name"
}

# settings FILE TOOL TABLE [LINE]...
settings() {
    local file=$1 tool=$2 table=$3
    shift 3
    printf '%s\n' "tool = \"opensnes-$tool\"" "[$table]" "$@" >"$file"
}

new_game() {
    rm -rf "$1" && mkdir -p "$1/res"
    echo "include $ROOT/opensnes.mk" >"$1/Makefile"
}

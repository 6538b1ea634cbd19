# `compress`: sizes, packing on the host, and unpacking in the emulator. The peers' sizes and clocks
# on the corpus are those of its figures.tsv. ART may name a folder of other pictures.

corpus_total() {
    awk -F '\t' -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) column = i }
        NR > 1 { sum += $column } END { print sum }' "$CORPUS/blobs/figures.tsv"
}

total_size() {
    cat "$@" | wc -c
}

# row_speed JOB BYTES CLOCKS [PEER PEER_CLOCKS [LEAST]]
row_speed() {
    local ours=$(($2 * 357366 / $3))
    table_line "$1" "$ours bytes a frame" "${4:+$4: $(($2 * 357366 / ${5:-1}))}" \
        "${4:+$(rounded "$(calculate "${5:-1} / $3")")x as fast}" "${6:+$6 or more}" \
        "${6:+$(verdict "$ours >= $6")}"
}

# user_ms COMMAND...
user_ms() {
    local TIMEFORMAT=%U
    calculate "1000 * $({ time "$@" >/dev/null 2>&1; } 2>&1)"
}

convert_corpus() {
    local file
    for file in res/*.png.toml; do
        "$(sed -n 's/^tool = "\(.*\)"/\1/p' "$file")" "$(sed -n 's/^\[\(.*\)\]/\1/p' "$file")" \
            "${file%.toml}"
    done
}

bench_corpus_packing() {
    local bytes size packing
    bytes=$(corpus_total bytes)
    pack_corpus
    size=$(xargs cat <blobs | wc -c)
    table_line "Corpus, from its pictures" "$size bytes" "ZX0: $(corpus_total zx0)" \
        "$(rounded "$(calculate "$size / $(corpus_total zx0)")")x" "108000 or less" \
        "$(verdict "$size <= 108000")"
    row_speed "Corpus to VRAM" "$bytes" "$(FRAMES=100 clocks_to_load "$(cat assets)" <loads)" \
        LZ4 "$(corpus_total clocks_shvc_lz4)" 4000
    row_speed "The same in slow ROM" "$bytes" \
        "$(FRAMES=120 clocks_to_load "$(cat assets)" 'USE_FASTROM := 0' <loads)"
    row_speed "Corpus to work RAM" "$bytes" \
        "$(sed "s/_load 0/_unpack \$7F0000/" loads | FRAMES=200 clocks_to_load "$(cat assets)")"
    packing=$(user_ms convert_corpus)
    sed -i.old '/^compress/d' res/*.toml
    row_under "Reordering and packing the corpus, CPU" \
        "$(calculate "$packing - $(user_ms convert_corpus)")" ms 1000
}

# kept_rows JOB FILE...: packs those files as they are, beside the peers.
kept_rows() {
    local job=$1 file names=()
    shift
    rm -rf res && mkdir res
    for file; do
        names+=("b${#names[@]}")
        cp "$file" "res/${names[-1]}.bin"
    done
    opensnes-assets binary --compress --save res/*.bin >/dev/null
    row_share "$job" "$(total_size res/*.dat)" ZX0 "$ZX0" " bytes" 1
    row_speed "The same to VRAM" "$(total_size "$@")" \
        "$(printf '%s_data_load 0\n' "${names[@]}" | FRAMES=250 clocks_to_load "${names[*]}")"
}

# Each picture that converts as a background of one bank of ROM, with its indices ours to choose: the
# picture is first saved as RGB.
bench_other_art() {
    local picture file size count=0 lz=0 options=(--flip --quantize --colors auto --quiet)
    mkdir plain packed
    while read -r _ picture; do
        cp "$picture" in.png
        opensnes-tileset convert "${options[@]}" in.png 2>/dev/null || continue
        size=$(od -An -tu1 -j 16 -N 8 in.png | awk '{ print $3 * 256 + $4 "x" $7 * 256 + $8 }')
        decode --transparent --size "$size" in rgb.png || continue
        cp rgb.png "plain/$count.png" && cp rgb.png "packed/$count.png"
        opensnes-tileset convert "${options[@]}" "plain/$count.png" 2>/dev/null || continue
        [ "$(total_size "plain/$count.map")" -le 32768 ] || { rm "plain/$count".*; continue; }
        opensnes-tileset convert "${options[@]}" --compress "packed/$((count++)).png" 2>/dev/null
    done < <(find "$ART" -name '*.png' -path '*/res/*' -exec cksum {} + | sort -u -k1,1 | cut -d' ' -f2-)
    ZX0=0
    for file in plain/*.{pic,map}; do
        salvador "$file" zx0 >/dev/null && ZX0=$((ZX0 + $(total_size zx0)))
        cp "$file" in.bin && opensnes-assets binary --quiet --lz in.bin
        lz=$((lz + $(total_size in.lz)))
    done
    row_share "$count other pictures" "$(total_size packed/*.{pic,map})" ZX0 $ZX0 " bytes"
    row_share "The same" "$(total_size packed/*.{pic,map})" "\`lz\`" $lz " bytes"
    kept_rows "The same, indices kept" plain/*.{pic,map}
}

bench_compress() {
    # shellcheck source=../tests/support/rom.bash
    . "$ROOT/tests/support/rom.bash"
    # shellcheck source=../tests/support/unpacking.bash
    . "$ROOT/tests/support/unpacking.bash"
    if have_corpus "\`compress\`"; then
        bench_corpus_packing
        ZX0=$(corpus_total zx0) kept_rows "Corpus, indices kept" "$CORPUS"/blobs/*.{pic,map,pc7,mp7}
    fi
    [ -z "${ART:-}" ] || ! have salvador "Other pictures" || bench_other_art
}

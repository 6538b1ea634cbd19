# For the tests that build ROMs. Load it after common.

# copy_example NAME: its sources, in the working folder, with no outputs of an earlier build.
copy_example() {
    local example=$ROOT/examples/$1
    mkdir -p res
    find "$example" -maxdepth 1 \( -name '*.[cs]' -o -name '*.asm' \) -exec cp {} . \;
    cp -R "$example"/res/* res
    sed "s|\.\./\.\./opensnes\.mk|$ROOT/opensnes.mk|" "$example/Makefile" >Makefile
}

# write_settings FILE TOOL TABLE [LINE]...
write_settings() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "tool = \"opensnes-$2\"" "[$3]" "${@:4}" >"$1"
}

# write_main [ASSET]... <CODE: a main.s that includes those assets, runs the code and then waits.
write_main() {
    {
        printf '.include "%s"\n' snes.i65
        [ $# -eq 0 ] || printf '.include "res/%s.i65"\n' "$@"
        printf '%s\n' '.export main' .a8 .i16 main:
        cat
        printf '%s\n' 'forever: bra forever'
    } >main.s
}

# hex_at FILE OFFSET COUNT
hex_at() {
    od -An -v -tx1 -j "$(($2))" -N "$3" "$1" | tr -d ' \n'
}

# expect_header ROM BASE MAP_MODE: the header is at file offset BASE + $7FC0, and true of the file.
expect_header() {
    local header=$(($2 + 0x7FC0)) sum
    [ "$(hex_at "$1" "$header + 0x15" 1)" = "$3" ]
    [ $((1024 << 0x$(hex_at "$1" "$header + 0x17" 1))) -eq "$(wc -c <"$1")" ]
    sum=$(od -An -v -tu1 "$1" | awk '{ for (i = 1; i <= NF; i++) s += $i } END { print s % 65536 }')
    [ "$(hex_at "$1" "$header + 0x1C" 4)" = \
        "$(printf %02x $((~sum & 255)) $((~sum >> 8 & 255)) $((sum & 255)) $((sum >> 8)))" ]
}

# expect_in_ram DUMP OFFSET FILE: work RAM holds the whole file from that offset on.
expect_in_ram() {
    tail -c "+$(($2 + 1))" "$1" | head -c "$(wc -c <"$3")" | cmp - "$3"
}

# noise SIZE SEED: bytes that do not repeat.
noise() {
    LC_ALL=C awk -v size="$1" -v seed="$2" \
        'BEGIN { srand(seed); while (size--) printf "%c", 1 + int(rand() * 255) }'
}

# scanlines DUMP SLOT: how long stopwatch.i65 ran, less its own 96 dots, in tenths of a line.
scanlines() {
    od -An -v -tu2 -j "$((0x1E00 + $2 * 8))" -N 8 "$1" | awk '{
        dots = ($4 % 512 - $2 % 512) * 341 + $3 % 512 - $1 % 512
        print int(((dots < 0 ? dots + 262 * 341 : dots) - 96) / 34.1 + 0.5) }'
}

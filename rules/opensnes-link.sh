#!/bin/sh
# opensnes-link.sh WLALINK LIBRARY_FOLDER ROM SCRATCH_FOLDER BANK_SETTING [LINE]...
# Links by those lines and ./linkfile. If a label is unknown, says what would supply it.
# BANK_SETTING is the variable that gives more banks; it is empty if the SDK has none.
linker=$1
library=$2
rom=$3
work=$4
bank_setting=$5
shift 5

mkdir -p "$work" || exit
trap 'rm -rf "$work"' EXIT
{ printf '%s\n' "$@" && cat linkfile; } >"$work/objects" || exit
if "$linker" -S "$work/objects" "$work/rom.sfc" 2>"$work/log"; then
    cat "$work/log" >&2
    mv -f "$work/rom.sym" "${rom%.*}.sym" && mv -f "$work/rom.sfc" "$rom"
    exit
fi
cat "$work/log" >&2
sed -n 's/.*No room for section "asset\.\([^"]*\)".*/\1/p' "$work/log" | while read -r name; do
    echo "opensnes-assets: no bank has room for $name beside the library, the music and the" \
        "game's own data; ${bank_setting:+raise $bank_setting, or }shrink assets (see make report)" >&2
done

# The linker stops at the first.
unknown_label() {
    sed -n 's/.*unknown label "\([^"]*\)".*/\1/p' "$work/log" | head -n 1
}

# An object names the labels that it uses as well as those that it defines. Only the linker can
# tell which, whatever the version of the format.
supplies() {
    { cat "$work/objects" && printf '%s\n' "$1"; } >"$work/trial"
    "$linker" "$work/trial" "$work/rom.sfc" >/dev/null 2>"$work/log" && return
    [ -n "$(unknown_label)" ] && [ "$(unknown_label)" != "$2" ]
}

find_supplier() {
    for object in "$library"/*.o; do
        grep -q -F -e "$1" "$object" && supplies "$object" "$1" && return
    done
    return 1
}

while label=$(unknown_label) && [ -n "$label" ] && find_supplier "$label"; do
    mv "$work/trial" "$work/objects"
    module=$(basename "$object" .o)
    echo "opensnes-assets: $label is in the library; add ${module%-asm} to LIB_MODULES" >&2
done

# A source is linked only if it is listed, which a second file's author may not expect.
[ -n "$label" ] || exit 1
for source in *.c */*.c; do
    if ! grep -q -x -F -e "$source.o" -e "./$source.o" linkfile &&
        grep -q -s -w -F -e "$label" -- "$source"; then
        echo "opensnes-assets: $source has $label but is not linked; add it to CSRC" >&2
    fi
done
exit 1

#!/bin/sh
# link.sh TOOL TITLE BOARD LIBRARY_FOLDER BANK_SETTING WLALINK [OPTION]... LINKFILE ROM
# Runs an SDK's link and gives the ROM its title. If the link fails, says what would mend it.
# BANK_SETTING is what gives more banks. All of the first five but TOOL may be empty.
tool=$1 title=$2 board=$3 library=$4 bank_setting=$5
shift 5
left=$#
for word; do
    shift
    case $((left -= 1)) in 1) list=$word ;; 0) rom=$word ;; *) set -- "$@" "$word" ;; esac
done
if ! grep -q -s '^\[objects\]' "$list"; then
    echo "opensnes-assets: this SDK's link does not end with a linkfile and a ROM; update us" >&2
    exit 1
fi
work=$(mktemp -d) || exit
trap 'rm -rf "$work"' EXIT

# Left alone, wlalink fills banks with assets (SEMISUPERFREE) before it places the sections that
# name their bank, such as OpenSNES's arithmetic in bank 7, and then fails.
grep -q '^\[sectionwriteorder\]' "$list" || printf '%s\n' '[sectionwriteorder]' FORCE SEMISUBFREE \
    SEMIFREE FREE SEMISUPERFREE SUPERFREE OVERWRITE >"$work/objects"
cat "$list" >>"$work/objects"
if "$@" "$work/objects" "$rom" 2>"$work/log"; then
    cat "$work/log" >&2
    [ -z "$title" ] || "$tool" sdk title "$rom" "$title" ${board:+"$board"}
    exit
fi
cat "$work/log" >&2
sed -n 's/.*No room for section "asset\.\([^"]*\)".*/\1/p' "$work/log" | while read -r name; do
    echo "opensnes-assets: no bank has room for $name beside the library, the music and the" \
        "game's own data; ${bank_setting:+raise $bank_setting, or }shrink assets (see make report)" >&2
done
[ -n "$library" ] || exit 1

# The linker stops at the first.
unknown_label() {
    sed -n 's/.*unknown label "\([^"]*\)".*/\1/p' "$work/log" | head -n 1
}

# An object names the labels that it uses as well as those that it defines. Only the linker can
# tell which, whatever the version of the format.
find_supplier() {
    for object in "$library"/*.o; do
        grep -q -F -e "$label" "$object" || continue
        { cat "$work/objects" && printf '%s\n' "$object"; } >"$work/trial"
        "$@" "$work/trial" "$work/rom.sfc" >/dev/null 2>"$work/log" && return
        [ -n "$(unknown_label)" ] && [ "$(unknown_label)" != "$label" ] && return
    done
    return 1
}

while label=$(unknown_label) && [ -n "$label" ] && find_supplier "$@"; do
    mv "$work/trial" "$work/objects"
    module=$(basename "$object" .o)
    echo "opensnes-assets: $label is in the library; add ${module%-asm} to LIB_MODULES" >&2
done

# A source is linked only if it is listed, which a second file's author may not expect.
[ -n "$label" ] || exit 1
for source in *.c */*.c; do
    if ! grep -q -x -F -e "$source.o" -e "./$source.o" "$list" &&
        grep -q -s -w -F -e "$label" -- "$source"; then
        echo "opensnes-assets: $source has $label but is not linked; add it to CSRC" >&2
    fi
done
exit 1

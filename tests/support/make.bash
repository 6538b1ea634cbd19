# For the tests of the Make rules. Load it after common and rom.

# draw FILE SHAPES [COLORS]: a small background. Pictures with the same COLORS share their colours.
draw() {
    mkdir -p "$(dirname "$1")"
    draw-cells 32 32 8 8 "$2" 1 "${3:-3}" "$1"
}

# new_game [MAKEFILE_LINE]...: four assets, of which main.s includes two and other.s a third.
new_game() {
    write_makefile "$@"
    draw res/town.png 4
    draw res/sky.png 2
    write_settings res/sky.png.toml tileset convert 'bpp = 2' 'colors = 4'
    write_settings res/plane.toml image perspective 'angles = 4' 'zoom = 80'
    printf 'level one' >res/level.bin
    write_settings res/level.bin.toml assets binary
    write_main town plane <<<'ldx #PLANE_ZOOM'
    printf '%s\n' '.include "res/level.i65"' '.word LEVEL_SIZE' >other.s
}

# built_game [MAKEFILE_LINE]...
built_game() {
    new_game "$@"
    make -s
}

# reading_palette NAME FROM: res/NAME.png, mapped onto the palette of res/FROM.png.
reading_palette() {
    draw "res/$1.png" 3
    write_settings "res/$1.png.toml" tileset convert "palette = \"$2.pal\"" 'colors = 16'
}

# same_as_clean [MAKE_ARGUMENT]...: every file here is as a build from the sources alone leaves it,
# and Make has nothing more to do. KEEP names a source with an output's extension, SKIP a file that
# is not compared, and OUT the game's ASSET_OUT.
same_as_clean() {
    local clean=$BATS_TEST_TMPDIR.clean
    rm -rf "$clean" && mkdir "$clean"
    local state=${OUT:-.}/.opensnes-assets
    find . \( -name .opensnes-assets -o -name .git \) -prune -o ! -name '*_indexed.png' \( -iname '*.png' -o \
        -name '*.toml' -o -name '*.bin' -o -name '*.s' -o -name Makefile -o -name "${KEEP:-none}" -o \
        -type d \) -print0 | tar -c --null --no-recursion -T - | tar -x -m -C "$clean"
    (cd "$clean" && make -s "$@") || return
    diff -r -x .opensnes-assets -x '.git*' -x "${SKIP:-none}" . "$clean" || return
    diff "$state/assets.asm" "$clean/$state/assets.asm" || return
    make -q "$@" || { make why; return 1; }
    rm -rf "$clean"
}

# rebuilds_exactly [MAKE_ARGUMENT]...
rebuilds_exactly() {
    make -s "$@" && same_as_clean "$@"
}

# quietly [MAKE_ARGUMENT]...: a build that succeeds with no warning.
quietly() {
    local said
    said=$(make -s "$@" 2>&1) && [ -z "$said" ] && return
    echo "$said"
    return 1
}

commit_all() {
    [ -d .git ] || git init -q
    git add -A
    git -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m next
}

# steps [MAKE_ARGUMENT]...: what a build converts, assembles and links, sorted, on one line.
steps() {
    { make --no-print-directory "$@" || echo FAILED; } | sed -e '/^make/d' -e 's/:.*//' |
        LC_ALL=C sort | paste -sd, -
}

# snapshot: the name, date and content of every file.
snapshot() {
    find . -type f -printf '%p %T@\n' | sort
    find . -type f -exec cksum {} + | sort
}

# later FILE...: touches them with a date that even a coarse clock tells from the last.
later() {
    touch -d "$((1000 * ++touches)) seconds ago" "$@"
}

need_permissions() {
    touch .probe && chmod 400 .probe
    [ "$(stat -c %a .probe && rm -f .probe)" = 400 ] || skip "this disk has no permissions"
}

# Root may write anywhere, unless it gives that right up.
unprivileged() {
    if [ "$(id -u)" -eq 0 ]; then setpriv --bounding-set=-dac_override,-dac_read_search "$@"; else "$@"; fi
}

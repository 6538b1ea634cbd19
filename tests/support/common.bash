# Loaded by every bats file. Each test starts in an empty folder of its own, with the tool, its
# links and tests/tools on PATH, and with no SDK selected.
# shellcheck disable=SC2034  # the variables are for the tests
bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=${BUILD:-$ROOT/build}
CORPUS=${CORPUS:-}
PATH=$BUILD:$BUILD/tests/tools:$PATH

# Kept aside so that a test chooses its toolchain.
export REAL_OPENSNES=${REAL_OPENSNES:-${OPENSNES:-}}
export REAL_PVSNESLIB=${REAL_PVSNESLIB:-${PVSNESLIB_HOME:-}}
unset OPENSNES PVSNESLIB_HOME

# Games use the binary under test, whichever build it is.
export OPENSNES_ASSETS_TOOL=$BUILD/opensnes-assets

# TEST_DISK is a folder on another file system for the tests to work in: see dev/on-exfat.
setup() {
    [ -z "${TEST_DISK:-}" ] || BATS_TEST_TMPDIR=$(mktemp -d "$TEST_DISK/XXXXXX")
    cd "$BATS_TEST_TMPDIR" || return
}

need_corpus() {
    [ -n "$CORPUS" ] || skip "CORPUS is not set"
}

use_opensnes() {
    [ -n "$REAL_OPENSNES" ] || skip "OPENSNES is not set"
    export OPENSNES=$REAL_OPENSNES
}

use_pvsneslib() {
    [ -n "$REAL_PVSNESLIB" ] || skip "PVSNESLIB_HOME is not set"
    export PVSNESLIB_HOME=$REAL_PVSNESLIB
}

# write_makefile [LINE]...: a game's Makefile, with those lines before the include.
write_makefile() {
    mkdir -p res
    printf '%s\n' "$@" "include $ROOT/opensnes.mk" >Makefile
}

# contains TEXT PART...: fails, showing the text, unless every part is in it.
contains() {
    local text=$1 part
    shift
    for part; do
        [[ $text == *"$part"* ]] || { printf 'no "%s" in:\n%s\n' "$part" "$text"; return 1; }
    done
}

lacks() {
    [[ $1 != *"$2"* ]] || { printf '"%s" is in:\n%s\n' "$2" "$1"; return 1; }
}

# distinct_banks COUNT: so many times 32 KB, no two alike, since equal bytes are linked once.
distinct_banks() {
    # shellcheck disable=SC2046  # a word for each bank
    printf '%32768d' $(seq "$1")
}

# holds EXPRESSION: a comparison of numbers that may have fractions.
holds() {
    awk "BEGIN { exit !($1) }" || { echo "not so: $1"; return 1; }
}

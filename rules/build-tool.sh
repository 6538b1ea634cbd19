#!/bin/sh
# build-tool.sh CHECKOUT MAKE: builds the tool for a game that includes opensnes.mk from a checkout,
# and prints a word if that worked. Several games may ask at once.
cd "$1" && lock=$(sh rules/lock.sh build/lock $$) || exit
trap 'rmdir "$lock"' EXIT
trap 'exit 1' HUP INT TERM

# The game's options and flags are for the console's compiler.
unset MAKEFLAGS MFLAGS GNUMAKEFLAGS MAKEFILES MAKELEVEL BUILD CC AR CFLAGS CPPFLAGS LDFLAGS
if ! "$2" -q; then
    echo "Building opensnes-assets in $1" >&2
    "$2" -s -j"$(getconf _NPROCESSORS_ONLN)" >/dev/null || exit
fi
echo built

#!/usr/bin/env bats
# An SDK whose path starts with a ~ that no shell has expanded.
load ../support/common

# builds_from_home VARIABLE: given on the command line, and then in the Makefile.
builds_from_home() {
    local sdk=${!1}
    unset "$1"
    opensnes-assets init game
    HOME=$(dirname "$sdk") make -s -C game "$1=~/$(basename "$sdk")"
    rm game/game.sfc
    printf '%s\n' "$1 := ~/$(basename "$sdk")" "$(cat game/Makefile)" >game/Makefile
    HOME=$(dirname "$sdk") make -s -B -C game
    [ -s game/game.sfc ]
}

@test "OPENSNES may start with ~" {
    use_opensnes
    builds_from_home OPENSNES
}

@test "PVSNESLIB_HOME may start with ~" {
    use_pvsneslib
    builds_from_home PVSNESLIB_HOME
}

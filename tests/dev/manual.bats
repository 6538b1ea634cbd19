#!/usr/bin/env bats
load ../support/common

need() {
    command -v "$1" >/dev/null || skip "$1 is not on PATH"
}

# expect VERDICT JSON: one more case, in a file named for its verdict.
expect() {
    cases+=(-i "$1-${#cases[@]}.json")
    echo "$2" >"${cases[${#cases[@]} - 1]}"
}

@test "docs/settings.md is current (if not, run: make docs)" {
    opensnes-assets manual markdown | diff -u "$ROOT/docs/settings.md" -
}

@test "the man page is clean roff, with the public commands and the keys" {
    need mandoc
    opensnes-assets manual man >page.1
    mandoc -T lint -W warning page.1
    text=$(mandoc -T ascii -O width=200 page.1 | sed $'s/.\b//g')
    contains "$text" "init DIR" "opensnes-image hicolor" --passes "Takes 0 to 64; the default is 3."
    # Each option that --help gives for a kind.
    for option in $(opensnes-image hicolor --help | grep -o -- '--[a-z-]*'); do
        contains "$text" "$option"
    done
}

@test "an independent validator takes the schema, and agrees with the keys" {
    need jsonschema
    opensnes-assets manual schema >schema.json
    cases=()
    tileset='"tool": "opensnes-tileset", "convert"'
    expect valid "{$tileset: {\"bpp\": 8, \"colors\": \"auto\", \"flip\": false}, \"name\": \"a\"}"
    expect valid '{"tool": "opensnes-sprite", "sheet": {"metasprite": [32, 48]}}'
    expect valid '{"tool": "opensnes-image", "horizon": {"far-x": 1.5}}'
    expect valid '{"tool": "opensnes-level", "convert": {"tileset": "a.map"}}'
    expect valid '{"tool": "opensnes-assets", "scene": {}, "sprite": [{"file": "a", "at": [1, -2]}]}'
    expect wrong '{"tool": "opensnes-assets", "scene": {}, "sprite": [{"at": [1, 2]}]}'
    expect wrong "{$tileset: {\"bpp\": 3}}"
    expect wrong "{$tileset: {\"flips\": true}}"
    expect wrong "{$tileset: {\"transparent\": \"pink\"}}"
    expect wrong '{"tool": "opensnes-sprite", "sheet": {"metasprite": [32]}}'
    expect wrong '{"tool": "opensnes-image", "perspective": {"zoom": 128}}'
    expect wrong '{"tool": "opensnes-level", "convert": {}}'
    expect wrong '{"tool": "opensnes-text", "hicolor": {}}'
    run -1 jsonschema --output pretty "${cases[@]}" schema.json
    [ "$(sed -n 's/^===\[SUCCESS\]===(\(.*\))===$/\1/p' <<<"$output" | sort)" = "$(ls valid-*)" ]
}

@test "manual names its forms, and reports a full disk" {
    run -2 opensnes-assets manual html
    contains "$output" "man, markdown or schema"
    [ -e /dev/full ] || skip "there is no /dev/full"
    run -3 sh -c 'opensnes-assets manual schema >/dev/full'
}

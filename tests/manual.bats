#!/usr/bin/env bats
load common

need() {
    command -v "$1" >/dev/null || skip "$1 is not on PATH"
}

# schema_says STATUS JSON
schema_says() {
    echo "$2" >settings.json
    run "-$1" jsonschema -i settings.json schema.json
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
    tileset='"tool": "opensnes-tileset", "convert"'
    schema_says 0 "{$tileset: {\"bpp\": 8, \"colors\": \"auto\", \"flip\": false}, \"name\": \"a\"}"
    schema_says 0 '{"tool": "opensnes-sprite", "sheet": {"metasprite": [32, 48]}}'
    schema_says 0 '{"tool": "opensnes-image", "horizon": {"far-x": 1.5}}'
    schema_says 0 '{"tool": "opensnes-level", "convert": {"tileset": "a.map"}}'
    schema_says 1 "{$tileset: {\"bpp\": 3}}"
    schema_says 1 "{$tileset: {\"flips\": true}}"
    schema_says 1 "{$tileset: {\"transparent\": \"pink\"}}"
    schema_says 1 '{"tool": "opensnes-sprite", "sheet": {"metasprite": [32]}}'
    schema_says 1 '{"tool": "opensnes-image", "perspective": {"zoom": 128}}'
    schema_says 1 '{"tool": "opensnes-level", "convert": {}}'
    schema_says 1 '{"tool": "opensnes-text", "hicolor": {}}'
}

@test "manual names its forms, and reports a full disk" {
    run -2 opensnes-assets manual html
    contains "$output" "man, markdown or schema"
    [ -e /dev/full ] || skip "there is no /dev/full"
    run -3 sh -c 'opensnes-assets manual schema >/dev/full'
}

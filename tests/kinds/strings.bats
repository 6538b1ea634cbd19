#!/usr/bin/env bats
# [strings] and a font's `chars`, from the command line. scene_text.bats has them on the screen.
# shellcheck disable=SC2016  # backquotes are a message's
load ../support/common
load ../support/rom
load ../support/text

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    font font 8 8 6
}

# Each string of res/t.str, whose font is ASCII, on a line of its own with | for its line ends.
decoded() {
    od -An -v -tu1 res/t.str | awk '{ for (i = 1; i <= NF; i++) bytes[n++] = $i } END {
        for (string = 0; 2 * string < bytes[0] + 256 * bytes[1]; string++) {
            for (at = bytes[2 * string] + 256 * bytes[2 * string + 1]; bytes[at] != 255; at++)
                printf "%c", bytes[at] == 254 ? 124 : bytes[at] + 32
            print ""
        } }'
}

# refused_text LINE PART...
refused_text() {
    run -1 opensnes-text strings res/t.toml
    contains "$output" "line $1:" "${@:2}"
}

@test "texts are wrapped between words, after hyphens, and never before French marks" {
    strings t 'font = "font.png"' 'width = 10' 'exact = "0123456789"' 'empty = ""' \
        'words = "one two three   four"' 'hyphen = "a well-meaning"' 'french = "Oh, mon dieu !"' \
        'tied = "see page\u00A012"' 'lines = """' '  a' '' "b \\" '   c' '"""' 'erasing = "ab        "' \
        'narrow = { text = "to be", width = 3 }' '[[string]]' 'name = "last-one"' 'text = "z"'
    opensnes-text strings res/t.toml
    diff <(decoded) <(printf '%s\n' 0123456789 '' 'one two|three|four' 'a well-|meaning' \
        'Oh, mon|dieu !' 'see|page 12' '  a||b c' 'ab        ' 'to|be' z)
    contains "$(cat res/t.inc)" 'T_STRING_EXACT 0' 'T_STRING_LAST_ONE 9' 't_tiles[]' 't_strings[]'
}

@test "a missing glyph, a long word and a long text are refused with their own line" {
    strings t 'font = "font.png"' 'a = """' 'fine' 'café' '"""'
    refused_text 6 '`é` (U+00E9)' res/font.png chars
    strings t 'font = "font.png"' 'a = "cafe\u0301"'
    refused_text 4 'a combining mark'
    strings t 'font = "font.png"' 'width = 5' 'a = """' 'ok' 'no chance' '"""'
    refused_text 7 'wider than its box of 5' '`chanc`'
    strings t 'font = "font.png"' 'width = 5' 'height = 2' 'a = """' 'one' 'two more' 'last"""'
    refused_text 8 'takes 4 lines of 5 characters, and its box has 2'
}

@test "names, keys and sizes that cannot work are refused" {
    strings t 'font = "font.png"' 'a-b = "x"' 'A_B = "y"'
    refused_text 5 'line 4' STRING_A_B
    strings t 'font = "font.png"' '"a b" = "x"'
    refused_text 4 'becomes a constant'
    strings t 'font = "font.png"' 'widht = 5'
    refused_text 4 'the nearest is `width`'
    strings t 'font = "font.png"' 'a = { width = 5 }'
    refused_text 4 'needs the key `text`'
    font font 16 16 6 'cell = 16'
    strings t 'font = "font.png"' 'width = 28' 'a = "x"'
    refused_text 4 'holds 16'
    write_settings res/font.png.toml sprite sheet
    refused_text 3 'is no font'
    font font 8 8 6 'bpp = 2'
    strings t 'font = "font.png"'
    seq -f 's%g = "Thirty letters in each of them"' 1100 >>res/t.toml
    refused_text 990 'pass 32768 bytes'
}

@test "a line of chars is a row of the picture, and its slips are refused" {
    font font 8 8 3 "chars = '''" ' AB' '  C' "D'''"
    strings t 'font = "font.png"' 'a = "ABCD "'
    opensnes-text strings res/t.toml
    [ "$(hex_at res/t.str 2 6)" = 0102122000ff ]
    font font 8 8 2 'chars = "xAB"'
    strings t 'font = "font.png"' 'a = "A B"'
    opensnes-text strings res/t.toml
    [ "$(hex_at res/t.str 2 4)" = 010302ff ]
    [ "$(hex_at res/t.pic 48 99)" = "$(printf '0%.0s' {1..32})" ]
    font font 8 8 2 "chars = '''" ' AB' "CA'''"
    refused_text 5 '`A` is in `chars` twice'
    font font 8 8 2 "chars = '''" ' ABCDEFGHIJKLMNOP' "Q'''"
    refused_text 4 'longer than a row'
    font font 8 8 1 'chars = " ABCDEFGHIJKLMNOP"'
    refused_text 3 '16 cells end before `P`'
}

@test "the preview of a font is its picture, at any cell size" {
    font font 16 8 6 'cell = [16, 8]'
    opensnes-text font res/font.png --preview
    same-pixels res/font.png res/font.preview.png
    font font 16 16 6 'bpp = 2'
    run -1 opensnes-text font res/font.png
    contains "$output" '384 cells of 8x8' 'cell = [16, 16]'
}

@test "a change to the font or its settings converts the strings again" {
    write_makefile
    strings t 'font = "font.png"' 'a = "A"'
    make assets
    [ "$(hex_at res/t.str 2 1)" = 21 ]
    write_settings res/font.png.toml text font 'first-char = 64'
    make assets
    [ "$(hex_at res/t.str 2 1)" = 01 ]
}

@test "an accent finds its glyph, whether it is typed with its letter or after it" {
    local composed='\u00E9\u1EC7\u304C\uD55C' apart='e\u0301e\u0302\u0323\u304B\u3099\u1112\u1161\u11AB' chars
    for chars in "$composed" "$apart"; do
        font font 8 8 1 "chars = \" e$chars\""
        strings t 'font = "font.png"' "a = \"e$composed\"" "b = \"e$apart\""
        opensnes-text strings res/t.toml
        diff <(decoded) <(printf '%s\n' '!"#$%' '!"#$%')
    done
    font font 8 8 1 "chars = \"$composed$apart\""
    run -1 opensnes-text font res/font.png
    contains "$output" twice
}

#!/usr/bin/env bats
# Follows each page of the manual as a reader would: see tests/support/follow-page.
load ../support/common

# follow PAGE checkout|game: starts in a copy of the project that is already built, or in a new game.
follow() {
    local home=$BATS_TEST_TMPDIR/home
    rm -rf "$home"
    mkdir -p "$home/$2"
    (
        cd "$home/$2" || exit
        if [ "$2" = game ]; then
            write_makefile
            printf '%s\n' '.export main' 'main: bra main' >main.s
        else
            cp -R "$ROOT"/{Makefile,opensnes.mk,LICENSE,dev,docs,examples,rules,runtime,src} .
            cp -R "$ROOT"/{templates,tests,bench} .
            mkdir build
            cp -PR "$BUILD"/opensnes-* build
        fi
        HOME=$home PATH=$BUILD/bench:$PATH env -u BUILD "$ROOT/tests/support/follow-page" "$1"
    )
}

# As GitHub names them.
anchors_of() {
    sed -n 's/^##* //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

broken_links() {
    local link file
    while read -r link; do
        file=${link%%#*}
        file=$(dirname "$1")/${file:-$(basename "$1")}
        [[ -e $file && ($link != *#* || $'\n'$(anchors_of "$file")$'\n' == *$'\n'${link#*#}$'\n'*) ]] ||
            echo "$1: $link"
    done < <(grep -oE '\]\([^):]+\)' "$1" | sed 's/^](//; s/)$//')
}

@test "the README" {
    follow "$ROOT/README.md" checkout
}

@test "the tutorial ends in the game that it describes" {
    follow "$ROOT/docs/tutorial.md" checkout
    emulate "$(cat home/last-folder)/game.sfc" 30 frame.png
    same-pixels "$(cat home/last-folder)/res/screen.preview.png" frame.png
}

@test "the pages about the checkout" {
    for page in install performance architecture; do
        follow "$ROOT/docs/$page.md" checkout
    done
}

@test "the pages about a game" {
    for page in "$ROOT"/docs/*.md; do
        [[ $page =~ /(tutorial|install|performance|architecture)\.md$ ]] || follow "$page" game
    done
}

@test "a page with a wrong key, command or goal fails" {
    printf '%s\n' '```toml' '# res/a.png.toml' 'tool = "opensnes-text"' '[font]' 'bbp = 2' '```' >key.md
    run ! follow "$PWD/key.md" game
    contains "$output" bbp
    printf '%s\n' '```toml' '[font]' '```' >unnamed.md
    run ! follow "$PWD/unnamed.md" game
    contains "$output" "first line"
    printf '%s\n' '```sh' 'opensnes-image wavy' true '```' >command.md
    run ! follow "$PWD/command.md" game
    contains "$output" wavy
    printf '%s\n' '```sh' 'make test-nothing' '```' >goal.md
    run ! follow "$PWD/goal.md" checkout
    contains "$output" test-nothing
}

@test "each link leads to a file, and to a heading that is in it" {
    cd "$ROOT"
    broken=$(for page in *.md docs/*.md examples/*/*.md; do broken_links "$page"; done)
    [ -z "$broken" ] || { echo "$broken"; false; }

    cd "$BATS_TEST_TMPDIR"
    printf '%s\n' '# A title, too' '[a](#a-title-too) [b](p.md#gone) ![c](no.png)' >p.md
    [ "$(broken_links p.md | xargs)" = "p.md: p.md#gone p.md: no.png" ]
}

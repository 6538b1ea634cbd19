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

# runs_and_jumps ROM: the hero rests in the tutorial's picture. Then B lifts the view and plays a sound,
# and Right scrolls it.
runs_and_jumps() {
    local hills=128,64,128,64 size
    emulate --audio quiet.raw "$1" 100 start.png
    same-pixels --region $hills "$ROOT/docs/tutorial.png" start.png
    emulate --audio jump.raw --hold b:91-92 --hold right:141-200 "$1" 108 up.png 140 down.png 200 on.png
    run -1 same-pixels --region $hills start.png up.png
    same-pixels --region $hills start.png down.png
    run -1 same-pixels --region $hills start.png on.png
    size=$(tr -d '\0' <jump.raw | wc -c)
    [ "$size" -gt $(($(tr -d '\0' <quiet.raw | wc -c) + 4000)) ]
}

@test "the tutorial ends in the game that it describes, also in C" {
    follow "$ROOT/docs/tutorial.md" checkout
    game=$(cat home/last-folder)
    runs_and_jumps "$game/game.sfc"
    for sdk in ${REAL_OPENSNES:+"OPENSNES=$REAL_OPENSNES"} ${REAL_PVSNESLIB:+"PVSNESLIB_HOME=$REAL_PVSNESLIB"}; do
        make -C "$game" "$sdk"
        runs_and_jumps "$game/game.sfc"
    done
}

@test "every call and variable of a routine is on the page of calls" {
    names=$(sed -nE 's/^;; (call|variable) [a-z0-9]+ ([a-z_]+).*/\2/p' "$ROOT"/runtime/*.s)
    [ "$(wc -l <<<"$names")" -eq "$(cat "$ROOT"/runtime/*.s | grep -cE '^;; (call|variable)')" ]
    for name in $names; do
        grep -q "^| [^|]*\`${name}[(\`]" "$ROOT/docs/calls.md" || { echo "no row for $name"; false; }
    done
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

#!/usr/bin/env bats
# Options take their values either way, and help lists those that apply.
load ../support/common

@test "a command's options take --name value and --name=value alike" {
    mkdir art more
    draw-cells 16 16 8 8 2 1 3 art/a.png
    draw-cells 16 16 8 8 2 1 3 art/b.png
    for command in rules why report clean; do
        run -0 opensnes-assets "$command" --dirs='art more' --ignore=art/b.png
        attached=$output
        run -0 opensnes-assets "$command" --dirs 'art more' --ignore art/b.png
        [ "$output" = "$attached" ]
        [[ $command != rules || ($output == *art/a.png* && $output != *b.pic*) ]]
    done
    run -2 opensnes-assets rules --dirs
    contains "$output" '--dirs needs a value'
    run -0 opensnes-assets why --dirs art -h
    contains "$output" '--ignore PATTERNS'
}

@test "every option in every kind's help takes its value either way" {
    count=0
    while read -ra command; do
        while read -r option; do
            # With no file named, a value that was not taken would pass for one.
            for words in "$option 7" "$option=7"; do
                # shellcheck disable=SC2086  # one word or two
                said=$(opensnes-assets "${command[@]}" $words 2>&1) || true
                contains "$said" 'name a file'
            done
            count=$((count + 1))
        done < <(opensnes-assets "${command[@]}" --help |
            grep -oE -- '--[a-z-]+ \[?[A-Z]+[]. ]' | cut -d' ' -f1)
    done < <(opensnes-assets manual markdown | sed -n 's/^## opensnes-\([a-z]*\) .\[\([a-z]*\)\]./\1 \2/p')
    [ $count -gt 60 ]
}

@test "help lists only what applies, and says what needs the SDK" {
    lacks "$(opensnes-tileset convert --help)" --ground
    contains "$(opensnes-image perspective --help)" --ground --preview
    lacks "$(opensnes-palette quantize --help)" --round
    lacks "$(opensnes-sample encode --help)" --preview
    help=$(opensnes-tileset inspect --help)
    contains "$help" --bpp --json
    for option in --out --save --preview --ground; do
        lacks "$help" "$option"
        run -2 opensnes-tileset inspect a.png "$option"
        contains "$output" 'inspect writes nothing'
    done
    help=$(opensnes-assets help music bank)
    contains "$help" "SDK's opensnes-music" '  inputs '
    lacks "$help" --inputs
    lacks "$help" --out
    lacks "$help" 'no effect'

    help=$(opensnes-assets --help)
    contains "${help%need OPENSNES*}" 'sample encode' 'sample sounds'
    contains "${help#*need OPENSNES}" 'music bank' 'tilering convert'
    lacks "${help#*need OPENSNES}" sample
}

@test "a word that is like no option or command gets no guess" {
    run -2 opensnes-image hicolor a.png --zzzzzzzz
    lacks "$output" 'did you mean'
    run -2 opensnes-image zzzzzzzz
    lacks "$output" 'did you mean'
}

@test "--no-FLAG, and a file in a command's place, are told the right form" {
    run -2 opensnes-tileset convert a.png --no-flip
    contains "$output" 'write --flip=false'
    run -2 opensnes-tileset res/a.png
    contains "$output" 'a command comes before the file' 'inspect res/a.png'
}

#!/usr/bin/env bats
# With no `tool`, a slip in a table's name must not make a settings file pass for someone else's.
load ../support/common

# says FILE CONTENT PART: `make assets` is refused so.
says() {
    printf '%b\n' "$2" >"res/$1"
    run -2 make assets
    contains "$output" "res/$1" "$3"
    rm "res/$1"
}

@test "a table that is misspelt or left out is refused, with the one that is meant" {
    write_makefile
    draw-cells 16 16 8 8 2 1 3 res/a.png
    echo data >res/b.col
    says s.toml '[scen]\n[[background]]\nfile = "a.png"' 'the nearest is [scene]'
    says s.toml '[[background]]\nfile = "a.png"' 'add the line [scene]'
    says s.toml '[gradiant]\ncolors = ["#000000"]' 'the nearest is [gradient]'
    says b.col.toml '[binery]' 'the nearest is [binary]'
    says a.png.toml '[tileset]' 'the nearest is [convert]'
    says a.png.toml '[sprite]' 'use one of [sheet], [animation], [anim], or'
}

@test "a game's own data with names like ours is passed over" {
    write_makefile
    printf '%s\n' '[[level]]' 'file = "a.txt"' 'boss = 3' >res/levels.toml
    printf '%s\n' '[[level]]' 'name = "cave"' >res/names.toml
    printf '%s\n' 'sprite = [1, 2]' 'text = []' '[waves]' 'enemies = 3' '[maps]' >res/waves.toml
    make assets
}

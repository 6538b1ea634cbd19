#!/usr/bin/env bats
load ../support/common
load ../support/starter

# The folder's game plays, and all that its build wrote is ignored by git.
builds_cleanly() {
    git init -q
    git add .
    make
    plays .
    make report
    run -0 git ls-files --others --exclude-standard
    [ -z "$output" ]
}

@test "the new game plays, and git sees only its sources" {
    opensnes-assets init "my game"
    cd "my game"
    builds_cleanly
}

@test "the same with OpenSNES" {
    use_opensnes
    opensnes-assets init game
    cd game
    builds_cleanly
}

@test "the same with PVSnesLib" {
    use_pvsneslib
    opensnes-assets init game
    cd game
    builds_cleanly
}

@test "git hides no source, and no edit that a build set aside" {
    opensnes-assets init .
    make -s assets
    touch res/a.{pal,map,pic,inc,obj,dat,lz,hdma,ps} project_notes.md
    echo mine >>build/res/screen.inc
    make -s assets
    git init -q
    git clean -qfdX
    [ "$(echo res/a.* | wc -w)" -eq 9 ]
    ls project_notes.md build/res/screen.inc.orig
    [ ! -e build/res/screen.inc ]
}

@test "a photograph in the picture's place reaches the screen" {
    opensnes-assets init .
    make
    "$BUILD/bench/draw" photo 256 224 8 16 1 res/picture.png
    sed -i.old 's/^at = .*/at = [0, 0]/' res/screen.toml
    make
    emulate game.sfc 20 frame.png
    error=$("$BUILD/bench/error" res/picture.png frame.png)
    # 28 dB. The old picture, or one palette for the whole screen, is far worse.
    [ "${error%.*}" -lt 100 ]
}

@test "a file in the way, or a link to nothing, stops init before it writes" {
    mkdir -p game/res linked
    echo mine >game/res/screen.toml
    run -1 opensnes-assets init game
    contains "$output" game/res/screen.toml "nothing was written"
    [ "$(find game -type f -exec cat {} +)" = mine ]

    ln -s nowhere linked/main.s
    run -1 opensnes-assets init linked/
    contains "$output" linked/main.s
    [ "$(ls linked)" = main.s ]
}

@test "an existing .gitignore is kept" {
    echo mine >.gitignore
    run -0 opensnes-assets init .
    contains "$output" .gitignore "kept as it is"
    [ "$(cat .gitignore)" = mine ]
    [ -f main.s ]
}

@test "init wants one folder that can be made" {
    run -2 opensnes-assets init
    run -2 opensnes-assets init a b
    run -2 opensnes-assets init ""
    run -2 opensnes-assets init --force
    touch file
    run -3 opensnes-assets init file/game
    [ "$(ls)" = file ]
}

@test "a binary without its files, or where Make cannot follow, says so" {
    mkdir -p "a b/bin"
    cp "$BUILD/opensnes-assets" "a b/bin"
    run -1 "a b/bin/opensnes-assets" init game
    contains "$output" "has no opensnes.mk"

    cp -R "$ROOT"/{opensnes.mk,templates} "a b"
    run -1 "a b/bin/opensnes-assets" init game
    contains "$output" "Make cannot include a path with ' '"
    [ ! -e game ]
}

@test "a hero of any size moves as one" {
    opensnes-assets init .
    local shape
    for shape in '64 96' '16 16'; do
        # shellcheck disable=SC2086  # a width and a height
        draw-cells $shape 8 8 4 1 14 hero.png opaque
        make-aseprite hero.png res/hero.aseprite 100 tag idle 0,0,0,0 tag fly 0,0,0,0
        make
        emulate --hold left+up:41-170 --hold right:171-171 game.sfc 175 end.png
        same-pixels --at 1,0 hero.png end.png
        same-pixels --region 65,0,191,224 res/picture.png end.png
    done
}

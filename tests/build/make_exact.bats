#!/usr/bin/env bats
# After any change, one make gives what a clean build gives.
# shellcheck disable=SC2016  # Make expands what is in single quotes
load ../support/common
load ../support/rom
load ../support/make

@test "the comparison with a clean build can fail" {
    built_game
    draw res/town.png 9
    run ! same_as_clean
    contains "$output" town.pic
}

@test "a source or its settings edited" {
    built_game
    draw res/town.png 9
    rebuilds_exactly
    sed -i 's/80/60/' res/plane.toml
    rebuilds_exactly
}

@test "assets added, renamed, moved to a folder and removed" {
    built_game
    draw res/cave.png 5
    rebuilds_exactly
    grep -q cave_tiles .opensnes-assets/assets.asm
    mv res/cave.png res/grotto.png
    rebuilds_exactly
    mkdir -p res/a/b
    mv res/grotto.png res/a/b
    rebuilds_exactly
    rm res/a/b/grotto.png res/sky.png res/sky.png.toml
    rebuilds_exactly
    [ ! -e res/sky.pic ]
}

@test "a settings file added, changed to other outputs, and removed" {
    built_game
    write_settings res/town.png.toml tileset convert 'mode = 7' 'bpp = 8'
    rebuilds_exactly
    [ -e res/town.pc7 ]
    [ ! -e res/town.pic ]
    write_settings res/town.png.toml sprite sheet
    rebuilds_exactly
    rm res/town.png.toml
    rebuilds_exactly
}

@test "a source replaced by an older file" {
    built_game
    draw old.png 9
    touch -d 2001-01-01 old.png
    mv old.png res/town.png
    rebuilds_exactly
}

@test "an edit that keeps size and date, straight after a build" {
    built_game
    for word in two six ten one; do
        touch -r res/level.bin "$BATS_TEST_TMPDIR.date"
        printf 'level %s' "$word" >res/level.bin
        touch -r "$BATS_TEST_TMPDIR.date" res/level.bin
        make -s assets
        [ "$(cat res/level.dat)" = "level $word" ]
    done
    rebuilds_exactly
}

@test "a source dated in the future is converted once" {
    built_game
    draw res/town.png 9
    touch -d '+1 year' res/town.png
    rebuilds_exactly
    draw res/town.png 6
    rebuilds_exactly
}

@test "a source edited all through its own conversion" {
    built_game
    for round in 1 2 3 4 5; do
        (for ((n = 10000; n < 10000 + 700 * round; n++)); do echo "$n" 1<>res/level.bin; done) &
        while kill -0 $! 2>/dev/null; do make -s assets; done
        make -s assets
        cmp res/level.bin res/level.dat
    done
}

@test "each output deleted, and each damaged" {
    built_game
    for file in res/town{.pic,.map,.pal,.inc,.i65,_data.as} .opensnes-assets/assets.asm; do
        rm "$file"
        rebuilds_exactly
        touch -r "$file" "$BATS_TEST_TMPDIR.date"
        printf '?' 1<>"$file"
        touch -r "$BATS_TEST_TMPDIR.date" "$file"
        SKIP='*.orig' rebuilds_exactly
        [[ $file == .* ]] || rm "$file.orig"
    done
}

@test "the state deleted, cut short, scrambled or from another version" {
    local log=.opensnes-assets/log
    built_game
    rm -r .opensnes-assets res/sky.png.toml
    rebuilds_exactly
    truncate -s -50 $log
    draw res/town.png 9
    rebuilds_exactly
    noise 3000 1 >$log
    draw res/town.png 6
    rebuilds_exactly
    sed -i 's/OSAlog./OSAlog0/' $log
    sed -i 's/80/60/' res/plane.toml
    rebuilds_exactly
}

@test "the tool replaced by one with an older date" {
    export OPENSNES_ASSETS_TOOL=$BATS_TEST_TMPDIR.tool
    cp "$BUILD/opensnes-assets" "$OPENSNES_ASSETS_TOOL"
    built_game
    cp "$BUILD/opensnes-assets" "$OPENSNES_ASSETS_TOOL"
    touch -d 2001-01-01 "$OPENSNES_ASSETS_TOOL"
    contains "$(make why)" "res/town.png: opensnes-assets was replaced"
    [ "$(steps assets)" = res/level.bin,res/plane.toml,res/sky.png,res/town.png ]
    rebuilds_exactly
}

@test "the game moved, and copied" {
    mkdir first
    cd first
    built_game
    cd "$BATS_TEST_TMPDIR"
    mv first 'second home'
    cp -a 'second home' third
    before=$(cd 'second home' && snapshot)
    cd third
    draw res/town.png 9
    rm res/sky.png*
    rebuilds_exactly
    cd '../second home'
    [ "$(snapshot)" = "$before" ]
    rebuilds_exactly
}

@test "a chain of palettes builds at the first -j8, and a change runs down it" {
    new_game
    from=town
    for name in f e d c b a; do
        reading_palette $name $from
        from=$name
    done
    rebuilds_exactly -j8
    draw res/town.png 9 7
    rebuilds_exactly -j8
    cmp res/town.pal res/a.pal
    later res/town.png
    [ "$(steps -j8)" = res/town.png ]
}

@test "a cycle is refused with its path" {
    new_game
    reading_palette a b
    reading_palette b c
    reading_palette c a
    run ! make
    contains "$output" cycle \
        "res/a.png reads res/b.pal from res/b.png reads res/c.pal from res/c.png reads res/a.pal"
}

@test "a picture made by the game's own rule, from another asset's output" {
    new_game 'ASSET_GENERATED := res/made.png'
    printf '%s\n' 'res/made.png: res/shapes.dat' \
        $'\t''draw-cells 32 32 8 8 `cat $<` 1 3 $@' >>Makefile
    echo 3 >res/shapes.bin
    write_settings res/shapes.bin.toml assets binary
    reading_palette reader made
    make -s -j8
    [ "$(wc -c <res/made.pic)" -eq 96 ]
    make -q
    [ "$(steps)" = "" ]
    echo 2 >res/shapes.bin
    run -1 make -q
    make -s -j8
    [ "$(wc -c <res/made.pic)" -eq 64 ]
    make -q
}

@test "a picture that another asset writes is a source only with settings, and leaves with it" {
    built_game
    draw res/photo.png 8 40
    write_settings res/photo.png.toml palette quantize
    rebuilds_exactly
    [ -e res/photo_indexed.png ]
    [ ! -e res/photo_indexed.pic ]
    make -s clean
    write_settings res/photo_indexed.png.toml tileset convert
    rebuilds_exactly -j8
    [ -e res/photo_indexed.pic ]
    rm res/photo.png res/photo*.toml
    rebuilds_exactly
    [ ! -e res/photo_indexed.png ]
}

@test "a removed asset leaves the ROM, and code that includes it fails at once" {
    built_game
    grep -q 'level one' game.sfc
    rm res/level.bin res/level.bin.toml
    run ! make
    contains "$output" res/level.i65
    rm other.s
    rebuilds_exactly
    run ! grep -q 'level one' game.sfc
}

@test "a picture that becomes ignored, or another's input, loses its outputs" {
    built_game
    draw res/cave.png 4
    draw res/swatch.png 4
    make -s
    write_settings res/town.png.toml tileset convert 'palette = "swatch.png"'
    rebuilds_exactly ASSET_IGNORE=cave.png
    [ ! -e res/cave.pic ]
    [ ! -e res/swatch.pic ]
}

@test "a scene notices when a member gains or loses a settings file" {
    write_makefile
    draw-cells 256 224 8 8 9 1 3 res/back.png
    printf '%s\n' 'tool = "opensnes-assets"' '[scene]' 'mode = 1' '[[background]]' \
        'file = "back.png"' >res/stage.toml
    make -s assets
    first=$(cat res/stage* | cksum)
    write_settings res/back.png.toml tileset convert 'no-reduce = true'
    rebuilds_exactly assets
    [ ! -e res/back.pic ]
    [ "$(cat res/stage* | cksum)" != "$first" ]
    rm res/back.png.toml
    rebuilds_exactly assets
}

# stop_build SIGNAL SECONDS: returns when the stopped jobs have let go of their files.
stop_build() {
    timeout -s "$1" "$2" make -s -j4 2>&1 | cat >/dev/null
    find . -name '.opensnes-draft-*' -exec flock {} true \;
}

# stop_builds SIGNAL: each build is stopped a little later than the last.
stop_builds() {
    new_game
    for n in $(seq 40); do draw "res/extra$n.png" "$n"; done
    for delay in 004 007 010 014 018 024 030 040 055 070 090; do
        make -s clean
        stop_build "$1" "0.$delay"
        quietly
        same_as_clean
        for n in $(seq 40); do cp res/sky.png "res/extra$n.png"; done
        stop_build "$1" "0.$delay"
        for n in $(seq 40); do cp res/town.png "res/extra$n.png"; done
        quietly
        same_as_clean
    done
}

@test "kill -9 at any moment" {
    stop_builds KILL
}

@test "Ctrl-C at any moment" {
    stop_builds INT
}

@test "a file that a killed build left half written is removed, but not one being written" {
    built_game
    echo half >res/.opensnes-draft-1-0
    flock res/.opensnes-draft-1-0 make -s
    [ -e res/.opensnes-draft-1-0 ]
    rebuilds_exactly
}

@test "a full disk changes no output, and the next build mends it" {
    built_game
    sed -i 's/angles = 4/angles = 40/' res/plane.toml
    before=$(cd res && snapshot)
    run ! bash -c 'ulimit -f 8 && make'
    contains "$output" "res/plane_cos.hdma: cannot write"
    [ "$(cd res
    snapshot)" = "$before" ]
    rebuilds_exactly
}

@test "a read-only game builds if it is up to date, and says what is wrong if not" {
    need_permissions
    built_game
    chmod a-w . res .opensnes-assets .opensnes-assets/{log,lock}
    unprivileged make -s
    chmod u+w . res .opensnes-assets .opensnes-assets/{log,lock}
    draw res/town.png 9
    chmod a-w res
    run ! unprivileged make
    contains "$output" "cannot write" "Permission denied"
    chmod u+w res
    rebuilds_exactly
}

@test "a folder or settings file that cannot be read loses no output" {
    need_permissions
    built_game
    draw res/deep/cave.png 4
    make -s
    for locked in res/deep res/plane.toml; do
        chmod a-r $locked
        run ! unprivileged make
        contains "$output" "$locked" "Permission denied"
        chmod u+r $locked
        [ -e res/deep/cave.pic ]
        [ -e res/plane.inc ]
    done
}

@test "several makes at once" {
    new_game
    for round in 1 2 3 4; do
        rm -f res/extra*.png
        for n in $(seq 15); do draw "res/extra$((n * round)).png" $((n + round)); done
        pids=()
        for _ in 1 2 3; do
            make -s -j2 &
            pids+=($!)
        done
        for pid in "${pids[@]}"; do wait "$pid"; done
        rebuilds_exactly
    done
}

@test "the log does not grow without end" {
    built_game
    for _ in $(seq 40); do make -s -B assets; done
    [ "$(wc -c <.opensnes-assets/log)" -lt 24000 ]
    rebuilds_exactly
}

@test "an edit straight after a build that stopped before its link" {
    new_game
    for shapes in 5 6 7; do
        rm -f game.sfc
        draw res/town.png $shapes
        run ! make LD65=false
        draw res/town.png 9
        rebuilds_exactly
    done
}

@test "the tool works without /proc" {
    [[ $BUILD != */sanitized ]] || skip "the sanitizers need it"
    new_game
    unshare -m mount -t tmpfs none /proc 2>/dev/null || skip "/proc cannot be hidden here"
    unshare -m sh -c 'mount -t tmpfs none /proc && make -s && make -q'
    make -q
}

#!/usr/bin/env bats
# What the command line does alike for every kind: options, --save, --json, messages, exit codes.
load ../support/common
load ../support/rom
load ../support/make

# refuses STATUS PART... -- COMMAND...: one line with those parts, that status, and no file changed.
refuses() {
    local wanted=$1 parts=() before
    shift
    while [ "$1" != -- ]; do parts+=("$1") && shift; done
    before=$(snapshot)
    run "-$wanted" "${@:2}"
    contains "$output" "${parts[@]}"
    [ "${#lines[@]}" -eq 1 ]
    [ "$(snapshot)" = "$before" ]
}

@test "a link and the subcommand are the same call" {
    draw a.png 4
    [ "$(opensnes-tileset convert a.png --json)" = "$(opensnes-assets tileset convert a.png --json)" ]
    [[ $(opensnes-image --version) == "opensnes-assets "[0-9]*.*.* ]]
}

@test "every command in --help has help of its own" {
    count=0
    while read -r command; do
        read -ra words <<<"$command"
        run -0 opensnes-assets "${words[@]}" --help
        contains "$output" Usage: "${words[-1]}"
        count=$((count + 1))
    done < <(opensnes-assets --help | sed -n 's/^  \([a-z]\+\( [a-z]\+\)\?\) .*/\1/p')
    [ $count -gt 20 ]
    contains "$(opensnes-image --help)" hicolor inspect
    contains "$(opensnes-image perspective -h)" "--zoom N" "default 80"
}

@test "bad usage exits 2 and suggests the nearest word" {
    refuses 2 "name a command" -- opensnes-assets
    refuses 2 hicolor -- opensnes-image highcolor a.png
    refuses 2 "image hicolor" -- opensnes-assets hicolor a.png
    refuses 2 --passes -- opensnes-image hicolor a.png --pases 2
    refuses 2 "needs a value" -- opensnes-image hicolor a.png --passes
    refuses 2 "needs a DIR" -- opensnes-image hicolor a.png --out
    refuses 2 "takes no value" -- opensnes-image hicolor a.png --save=yes
    refuses 2 "name a file" -- opensnes-image hicolor
    refuses 2 plane.toml -- opensnes-image perspective plane.png
    refuses 2 --dris -- opensnes-assets rules --dris=art
}

@test "a wrong size, a damaged PNG, a bad key and a missing source: one message, exit 1, no change" {
    draw-cells 256 224 8 8 9 1 3 good.png opaque
    opensnes-image hicolor -q good.png
    draw small.png 2
    refuses 1 small.png 32x32 256x224 -- opensnes-image hicolor small.png
    refuses 1 "gone.png: no such file" -- opensnes-image hicolor gone.png
    refuses 1 passes 64 -- opensnes-image hicolor good.png --passes 65 --save
    write_settings good.png.toml image hicolor 'pases = 2'
    refuses 1 "good.png.toml: line 3: " pases passes -- opensnes-image hicolor good.png
    write_settings good.png.toml image hicolor
    refuses 1 "opensnes-image hicolor" -- opensnes-tileset convert good.png
    truncate -s 900 good.png
    refuses 1 "good.png: " -- opensnes-image hicolor good.png
    rm good.png
    refuses 1 "good.png is missing" -- opensnes-image hicolor good.png
}

@test "a place that cannot be written exits 3" {
    draw a.png 2
    touch file
    refuses 3 "cannot" -- opensnes-tileset convert a.png --out file/out
    run -3 bash -c 'opensnes-tileset convert a.png --json >/dev/full'
}

@test "options override the settings file for one run, and --save keeps them" {
    opensnes-image perspective plane.toml --zoom 60
    [ ! -e plane.toml ]
    opensnes-image perspective plane.toml --zoom=60 --save
    echo '# mine' >>plane.toml
    opensnes-image perspective plane.toml --angles 4
    grep -q 'PLANE_ZOOM *60' plane.inc
    grep -q 'PLANE_ANGLES *4\b' plane.inc
    run ! grep -q angles plane.toml
    chmod 640 plane.toml
    opensnes-image perspective --lines 100 --save -- plane.toml
    contains "$(cat plane.toml)" 'zoom = 60' 'lines = 100' '# mine'
    [ "$(stat -c %a plane.toml)" = 640 ]
}

@test "--out writes there and nowhere else" {
    draw art/a.png 2
    opensnes-tileset convert art/a.png --out gen/tiles
    [ "$(ls art)" = a.png ]
    grep -q '"gen/tiles/a.pic"' gen/tiles/a_data.as
}

@test "two inputs with one output are refused, and the first keeps its files" {
    draw one/a.png 2
    draw two/a.png 5
    run -1 opensnes-tileset convert one/a.png ./one/a.png two/a.png --out gen
    contains "$output" "two/a.png: it and one/a.png would both write gen/a.inc"
    lacks "$output" "one/a.png: it and"
    opensnes-tileset convert one/a.png
    cmp one/a.pic gen/a.pic
}

@test "one refused input does not stop the others, and --json stays whole" {
    draw 'a "b.png' 2
    draw c.png 2
    run -1 --separate-stderr opensnes-tileset convert 'a "b.png' c.png --json
    [ "${#lines[@]}" -eq 1 ]
    contains "${output// /}" '"pictures":[{"input":"a\"b.png","error":1},{"input":"c.png"' \
        '{"path":"c.pic","kind":"tiles"'
    [ -e c.pic ]
}

@test "colour appears only on a terminal, and NO_COLOR turns it off" {
    on_terminal() { TERM=xterm script -qc 'opensnes-image hicolor gone.png' /dev/null </dev/null; }
    contains "$(NO_COLOR='' on_terminal)" $'\033['
    lacks "$(NO_COLOR=1 on_terminal)" $'\033['
    lacks "$(opensnes-image hicolor gone.png 2>&1)" $'\033['
}

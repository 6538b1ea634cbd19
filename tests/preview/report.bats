#!/usr/bin/env bats
# `make report`.

load ../support/common
load ../support/rom
load ../support/sdk

REPORT=assets-report.html

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    write_makefile
}

# picture CAPTION OUT.png: the first picture in the report whose description starts so.
picture() {
    grep -F -m1 "<img alt=\"$1" $REPORT | sed 's/.*;base64,\([^"]*\)".*/\1/' | base64 -d >"$2"
}

page() {
    sed 's/;base64,[^"]*//' $REPORT
}

@test "an asset's card has its source, result, tiles, palette and bytes" {
    draw-cells 256 224 8 8 40 3 15 res/town.png
    run -0 make -s report
    contains "$output" "$REPORT: 1 asset"
    picture res/town.png source.png
    picture Result result.png
    cmp source.png res/town.png
    same-pixels --backdrop 123456 result.png res/town.png
    picture "Tiles: 40 of 4 bpp" tiles.png
    same-pixels --region 0,0,8,8 tiles.png res/town.png
    picture "Palette: " palette.png
    run -0 opensnes-image inspect palette.png --json
    contains "$output" '"width":16,"height":3,' '"distinct_colors":46,'
    contains "$(page)" '<td>town.pic<td><code>town_tiles</code><td class="n">1,280<' \
        "The ROM is not built"
    # Nothing is fetched, and the same assets give the same page.
    run -1 grep -E '<script|<link|url\(|src="[^d]|href="[^#]' $REPORT
    cp $REPORT first.html
    OPENSNES_ASSETS_THREADS=1 make -s report
    cmp first.html $REPORT
}

@test "the PSNR is the conversion's, and the ROM's use is that of the linked files" {
    draw-cells 256 224 8 8 200 8 30 res/photo.png opaque
    write_settings res/photo.png.toml image hicolor
    for i in $(seq 14); do write_settings "res/t$i.toml" image perspective 'angles = 2' "lines = $i"; done
    head -c 262144 /dev/zero >game.sfc
    run -0 make report
    [[ $output =~ PSNR\ ([0-9.]+\ dB) ]]
    total=$(cat res/*.{pic,pal,hdma} | wc -c)
    contains "$(page)" "<td class=\"n\">${BASH_REMATCH[1]}<td class=\"n\">32,256" \
        "$((total / 1000)),$(printf %03d $((total % 1000))) of 262,144 bytes" \
        '3 others <small>126<'
}

@test "a scene has its screen, and bars for VRAM and CGRAM" {
    draw-cells 256 224 8 8 40 2 15 res/hills.png
    write_settings res/level.toml assets scene '[[background]]' 'file = "hills.png"' \
        'tiles-at = 0x2000' 'colors-at = 32'
    make -s report
    picture "The screen" screen.png
    opensnes-assets scene res/level.toml --preview --out out
    same-pixels screen.png out/level.preview.png
    last=$(printf %X $((0x2000 + $(wc -c <res/level_hills.pic) / 2 - 1)))
    contains "$(page)" "\$2000–\$$last" '32–63' 'left:12.500%;width:12.500%' '32 of 256 colours'
}

@test "names stay text" {
    draw-cells 8 8 8 8 1 1 3 "res/<i>a&lt b.png"
    run -0 opensnes-assets report "--rom=<b>'\"&.sfc"
    contains "$(page)" "<title>Assets of &lt;b&gt;&#39;&quot;&amp;.sfc<" "res/&lt;i&gt;a&amp;lt b.png"
    lacks "$(page)" "<i>a"
}

@test "errors and warnings are shown in their places, and the command fails" {
    draw-cells 64 64 8 8 4 1 40 res/rich.png
    draw-cells 64 64 8 8 4 1 15 whole.png
    head -c $(($(wc -c <whole.png) - 12)) whole.png >res/short.png
    write_settings res/bad.toml image perspective 'zoom = "<hr>"'
    run -2 make report
    contains "$output" res/rich.png res/bad.toml "shows 2 errors"
    contains "$(page)" '<p class="error">res/bad.toml: line 3: zoom' '&lt;hr&gt;' \
        '<p class="error">res/rich.png: ' '<p class="warning">res/short.png: is cut off'
    picture "The tiles at fault" marked.png
    same-pixels --region 8,8,1,1 --at 0,0 marked.png res/rich.png
}

@test "an asset that reads another's output is shown before any build" {
    draw-cells 64 64 8 8 4 1 15 res/a.png
    cp res/a.png res/b.png
    write_settings res/a.png.toml tileset convert 'palette = "b.pal"'
    make -n report
    [ ! -e res/b.pal ]
    make -s report
    picture Result result.png
    same-pixels result.png res/a.png
}

@test "an asset of the SDK's tools is listed with what it links" {
    make_double
    draw-cells 64 64 8 8 4 1 3 res/world.png
    write_settings res/world.png.toml tilering convert
    make -s report OPENSNES="$DOUBLE"
    contains "$(page)" "by opensnes-tilering" \
        "<td>world.chr<td><code>world_chr</code><td class=\"n\">$(wc -c <res/world.chr | tr -d " " | sed "s/...$/,&/")<"
}

@test "a BMP source is shown as PNG" {
    printf 'BM\0\0\0\0\0\0\0\0\x20\0\0\0\x0c\0\0\0\x08\0\x08\0\1\0\1\0\0\0\0\xff\x80\0' >res/a.bmp
    for i in 1 2 3 4 5 6 7 8; do printf '%s\0\0\0' "$i"; done >>res/a.bmp
    write_settings res/a.bmp.toml tileset convert
    make -s report
    picture res/a.bmp source.png
    picture Result result.png
    same-pixels source.png result.png
}

@test "a page of the user's with that name is kept, and an empty project says what to do" {
    echo mine >$REPORT
    make -s report
    [ "$(<$REPORT.orig)" = mine ]
    contains "$(page)" "no assets yet"
    run -2 opensnes-assets report --room=1
}

#!/usr/bin/env bats
# One of the SDK's games, moved over as docs/moving.md says. Skipped without the SDK.
load common
load rom

# The game shows a row of its first map on the last line, but never writes it. So that line is noise
# from power-on, and the original does not match even itself until the map is cleared.
copy_tetris() {
    cp -R "$OPENSNES/examples/games/tetris" "$1"
    sed -i.old '/tilemap_bg1, VRAM_BG3_MAP/{p;s/BG3/BG1/;}' "$1/render.c"
}

move_tetris() {
    sed -i.old '/^include /,$d' Makefile
    echo "include $ROOT/opensnes.mk" >>Makefile
    sed -i.old '/^tiles_gfx:/,/^font2bpp_gfx_end:/d' data.asm
    write_settings res/tiles.png.toml sprite sheet 'size = 8' 'colors = 16'
    write_settings res/font2bpp.bin.toml assets binary
    sed -i.old -e 's,^extern u8 \([a-z2]*\)_gfx.*,#include "res/\1.inc",' -e '/^extern u8 tiles_pal/d' \
        -e 's/tiles_gfx/tiles_tiles/g; s/font2bpp_gfx/font2bpp_data/g' render.c
}

@test "a game with music shows the same frames without its conversion rules" {
    use_opensnes
    copy_tetris theirs
    copy_tetris ours
    (cd ours && move_tetris)
    for copy in theirs ours; do
        make -C $copy OPENSNES="$OPENSNES"
        emulate --hold start:130-135 --hold left:200-230 --hold down:260-400 $copy/tetris.sfc \
            120 $copy-1.png 250 $copy-2.png 400 $copy-3.png
    done
    for frame in 1 2 3; do
        same-pixels theirs-$frame.png ours-$frame.png
    done
    run -1 same-pixels ours-2.png ours-3.png
}

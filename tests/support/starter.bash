# For the tests of the game that `opensnes-assets init` writes.

# plays FOLDER: the ROM shows the picture with the hero on it, and the D-pad takes him to a corner.
plays() {
    local start=$BATS_TEST_TMPDIR/start.png end=$BATS_TEST_TMPDIR/end.png
    local cabin=12,10,8,10 # an opaque part of the hero
    emulate --hold left+up:41-160 "$1/game.sfc" 40 "$start" 165 "$end"
    same-pixels --region 0,0,256,76 "$1/res/picture.png" "$start"
    same-pixels --region $cabin --at 124,86 "$1/res/hero.png" "$start"
    same-pixels --region 0,32,256,192 "$1/res/picture.png" "$end"
    same-pixels --region $cabin "$1/res/hero.png" "$end"
}

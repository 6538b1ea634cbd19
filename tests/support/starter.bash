# For the tests of the game that `opensnes-assets init` writes.

# plays FOLDER: the ROM shows the picture with the hero on it. The D-pad takes him to a corner, in his
# other clip, and there he rests facing left.
plays() {
    local start=$BATS_TEST_TMPDIR/start.png flying=$BATS_TEST_TMPDIR/flying.png end=$BATS_TEST_TMPDIR/end.png
    local hull=116,92,24,3 # opaque, and the same both ways round
    emulate --hold left+up:41-160 "$1/game.sfc" 40 "$start" 158 "$flying" 165 "$end"
    same-pixels --region 0,0,256,76 "$1/res/picture.png" "$start"
    run -1 same-pixels --region $hull "$1/res/picture.png" "$start"
    same-pixels --region 0,32,256,192 "$1/res/picture.png" "$end"
    same-pixels --region $hull --at 8,16 "$start" "$end"
    run -1 same-pixels --region $hull --at 8,16 "$start" "$flying"
}

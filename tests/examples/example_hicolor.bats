#!/usr/bin/env bats
# examples/hicolor_1792, in the emulator, on each toolchain.
load ../support/common
load ../support/rom

# By then either toolchain's start-up is over.
READY=24

expect_hicolor_frame() {
    make "$@"
    decode --hicolor build/res/sunset decoded.png
    emulate hicolor_1792.sfc $READY even.png $((READY + 1)) odd.png
    for frame in even odd; do
        [ "$(same-pixels $frame.png decoded.png)" = "0 of 57344 pixels differ" ]
    done
}

check_hicolor() {
    copy_example hicolor_1792
    expect_hicolor_frame
    expect_header hicolor_1792.sfc 0 20

    # Noise, in which a palette that comes a line early or late shows.
    draw-cells 256 224 8 8 896 100 300 noise.png opaque
    for layout in fixed adaptive; do
        cp noise.png res/sunset.png
        write_settings res/sunset.png.toml image hicolor "layout = \"$layout\""
        expect_hicolor_frame
    done
    [ -e build/res/sunset.map ]
    expect_hicolor_frame USE_HIROM=1 USE_FASTROM=1
}

@test "ca65: the HiColor frame equals the decoded files, for any picture and layout" {
    check_hicolor
}

@test "C: the HiColor frame equals the decoded files, for any picture and layout" {
    use_opensnes
    check_hicolor
}

@test "the HiColor frame equals the decoded files for each photograph" {
    need_corpus
    copy_example hicolor_1792
    for photo in "$CORPUS"/photos/*.png; do
        cp "$photo" res/sunset.png
        expect_hicolor_frame
    done
}

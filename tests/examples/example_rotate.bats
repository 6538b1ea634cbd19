#!/usr/bin/env bats
# examples/perspective_rotate, in the emulator, on each toolchain.
load ../support/common
load ../support/rom

# By then either toolchain's start-up is over.
READY=24

# With zoom 80, row 79 of the screen is the ground at its own size, 144 pixels ahead of the camera.
CAMERA_X=650
CAMERA_Y=660

# expect_row FRAME X Y: that row is the ground's, from (X, Y) eastwards.
expect_row() {
    same-pixels --region 0,79,256,1 --at "$2,$3" "$1" res/ground.png
}

# expect_column FRAME X Y STEP: it runs down (1) or up (-1) a column of the ground from (X, Y).
expect_column() {
    for ((x = 0; x < 256; x += 15)); do
        same-pixels --region "$x,79,1,1" --at "$2,$(($3 + x * $4))" "$1" res/ground.png
    done
}

check_flight() {
    copy_example perspective_rotate
    make
    expect_header perspective_rotate.sfc 0 20
    # Two pixels a frame, and a quarter turn in 36 frames.
    emulate --hold up+right:31-40 --hold down+left:51-60 --hold l:61-96 --hold up:101-105 \
        perspective_rotate.sfc $READY start.png 45 moved.png 100 west.png 110 flown.png
    expect_row start.png $((CAMERA_X - 128)) $((CAMERA_Y - 144))
    expect_row moved.png $((CAMERA_X - 108)) $((CAMERA_Y - 164))
    expect_column west.png $((CAMERA_X - 144)) $((CAMERA_Y + 128)) -1
    expect_column flown.png $((CAMERA_X - 154)) $((CAMERA_Y + 128)) -1
}

@test "ca65: the D-pad moves over the plane, and L turns it" {
    check_flight
}

@test "C: the D-pad moves over the plane, and L turns it" {
    use_opensnes
    check_flight
}

check_angles_above_one_bank() {
    copy_example perspective_rotate
    make
    emulate --hold r:31-33 perspective_rotate.sfc $READY start.png 40 one-of-48.png
    run -1 same-pixels start.png one-of-48.png
    opensnes-image perspective res/perspective.toml --angles 96 --save
    for hirom in 0 1; do
        make USE_HIROM=$hirom
        emulate --hold r:31-36 perspective_rotate.sfc 40 two-of-96.png
        same-pixels one-of-48.png two-of-96.png
    done
}

@test "ca65: R turns to angles beyond the first bank, on LoROM and HiROM" {
    check_angles_above_one_bank
}

@test "C: R turns to angles beyond the first bank, on LoROM and HiROM" {
    use_opensnes
    check_angles_above_one_bank
}

check_zoom_edit() {
    copy_example perspective_rotate
    make
    cp perspective_rotate.sfc before.sfc
    sed 's/zoom = 80/zoom = 64/' res/perspective.toml >edited
    mv edited res/perspective.toml
    said=$(make)
    contains "$said" "zoom 64"
    lacks "$said" res/ground
    run -1 cmp -s perspective_rotate.sfc before.sfc
    make -q perspective_rotate.sfc
    emulate perspective_rotate.sfc $READY frame.png
    same-pixels --region 0,63,256,1 --at $((CAMERA_X - 128)),$((CAMERA_Y - 160)) \
        frame.png res/ground.png
}

@test "ca65: editing zoom converts that asset alone and relinks" {
    check_zoom_edit
}

@test "C: editing zoom converts that asset alone and relinks" {
    use_opensnes
    check_zoom_edit
}

# examples/kart, on each toolchain.
load ../support/common
load ../support/rom

build_kart() {
    copy_example kart
    cp "$ROOT"/examples/kart/res/*.t[ms]x res
    make -s >make.log 2>&1 || { cat make.log; false; }
}

# drive LAST_FRAME [OPTION]...: from frame 100 on, whether each frame is new, and the colours of
# the ground just behind the kart and of its engine.
drive() {
    mkfifo frames.rgb
    sample-frames 128 202 128 190 <frames.rgb &
    emulate "${@:2}" kart.sfc "100-$1" frames.rgb
    wait $!
    rm frames.rgb
}

# A frame that is late shows the one before again. Only the start line has the colour 202030, and only
# grass has more green than red and blue.
laps_at_full_speed() {
    build_kart
    drive 2300 >samples
    awk '{
        late += !$1
        hidden += $3 != "9098a8"
        grass += substr($2, 3, 2) > substr($2, 1, 2) && substr($2, 3, 2) > substr($2, 5, 2)
        if ($2 == "202030" && NR > 1000) lap = NR
    } END {
        print NR, "frames,", late, "late,", hidden, "without the kart,", grass, "on grass"
        print "over the line again at", lap
        exit NR != 2201 || late || hidden || grass > 20 || !lap
    }' samples
}

@test "kart with ca65: a lap at 60 frames a second" {
    laps_at_full_speed
}

@test "kart with OpenSNES" {
    use_opensnes
    laps_at_full_speed
    grep -q '^8[0-9]:.* scene_draw$' kart.sym # where FastROM is fast
    make -q kart.sfc
}

@test "kart with PVSnesLib" {
    use_pvsneslib
    laps_at_full_speed
}

@test "the player takes over, and the water stops the kart" {
    build_kart
    drive 500 --hold b:40-500 --hold left:40-103 | tail -n 20 >samples
    [ "$(sort -u samples)" = "$(tail -n 1 samples)" ]
    [[ $(tail -n 1 samples) == '0 '[d-f]?[b-e]???' '* ]] # still, on sand
}

@test "the kart's source has no address and no product" {
    cd "$ROOT/examples/kart"
    run -1 grep -E '0x[0-9A-Fa-f]{3}|M7[A-DXY]|HDMA|\.(byte|word)|WRMPY|[a-z)] [*/] [a-z(]' main.c main.s
}

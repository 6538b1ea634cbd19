#!/usr/bin/env bats
# scene_stand against scene_draw_scaled, called from near to far at the places that awk works out.
# shellcheck disable=SC2016  # a $ in quotes is for awk or ca65
load ../support/common
load ../support/rom
load ../support/scene
load ../support/camera

# Three actors whose frames take different numbers of sprites, of both sizes.
crowd() {
    picture ground 64 64 8 8 8 1 8 opaque
    paint_with res/things.png 120 40 \
        'x % 40 < 12 + int(x / 40) * 9 + y / 4 && y > 30 - int(x / 40) * 14 ? rgb(int(x / 40) * 15, y % 4 * 8, 20) : clear'
    write_settings res/things.png.toml sprite animation 'frame = [40, 40]' 'scales = [100, 50, 25]'
    camera 'edge = "corner"' 'full-size = 120'
    camera_scene
    member sprite things.png 'count = 16'
}

# "actor x y flip depth screen_x screen_y percent", in no order of depth. The eye is at 500, 900, and
# each place is chosen so that no rounding can go either way.
places() {
    pinhole 96 32 60 256 'BEGIN {
        for (i = 0; count < 14; i++) {
            ahead = 56 + (i * '"$1"' + 17) % 231
            x = 500 + int(ahead * (i % 4 ? (i * 7 % 13 - 7) / 60 : -0.57))
            see(500, 900, 0, x, 900 - ahead)
            percent = 12000 / ahead
            if (off(sx, int(sx + 100.5) - 100) > 0.2 || off(sy, int(sy + 0.5)) > 0.2) continue
            print count++ % 3, x, 900 - ahead, i % 2, ahead, int(sx + 100.5) - 100, int(sy + 0.5), int(percent)
        } }'
}

# calls SEED stand|draw: one frame's, as C has them. One actor is drawn before all, and one after.
calls() {
    echo 'scene_draw(1, 100, 150, 0);'
    if [ "$2" = stand ]; then
        places "$1" | awk '{ printf "scene_stand(%d, %d, %d, %d);\n", $1, $2, $3, $4 }'
        echo 'scene_stand(0, 500, 950, 0);'
    else
        places "$1" | sort -n -k5 |
            awk '{ printf "scene_draw_scaled(%d, %d, %d, %d, %d);\n", $1, $6, $7, $4, $8 }'
    fi
    echo 'scene_draw(2, 140, 130, 0);'
}

# A game that shows the calls of each file for one frame, over and over.
write_frames() {
    local file start='consoleInit();'
    write_makefile 'LIB_MODULES := console dma sprite'
    {
        printf '%s\n' 's_load();' 'scene_pose(0, 0);' 'scene_pose(1, 1);' 'scene_pose(2, 2);' \
            'scene_camera(500, 900, 0);' 'setScreenOn();' 'again:'
        for file; do
            cat "$file"
            printf '%s\n' 'WaitForVBlank();' 'scene_vblank();'
        done
        echo 'goto again;'
    } >body
    [ -z "${PVSNESLIB_HOME:-}" ] || start=''
    printf '%s\n' '#include <snes.h>' '#include "res/s.inc"' 'int main(void) {' "$start" "$(cat body)" '}' >main.c
    sed 's/^setScreenOn.*/lda #$80\nsta NMITIMEN\nlda #15\nsta INIDISP/; s/^WaitFor.*/wai/; s/^goto again;/jmp again/
        s/();//; s/(/ #/; s/, /, #/g; s/#\(-[0-9]*\)/#.loword(\1)/g; s/);$//' body | write_main s
}

# The frames of six crowds, as a sorted list of digests.
frames_of() {
    local seed files=()
    for seed in 37 59 101 149 211 293; do
        calls "$seed" "$1" >"$1$seed"
        files+=("$1$seed")
    done
    write_frames "${files[@]}"
    make -s >make.log 2>&1
    emulate game.sfc 50-73 frames.rgb
    split -b $((256 * 224 * 3)) frames.rgb "frame_$1"
    cksum "frame_$1"* | cut -d ' ' -f 1 | sort -u
}

stands_in_order() {
    crowd
    frames_of stand >stood
    frames_of draw >drawn
    [ "$(wc -l <drawn)" -eq 6 ]
    cmp stood drawn
}

@test "nearer actors are in front, at their scale, whatever the order of the calls" {
    stands_in_order
}

@test "OpenSNES: the same" {
    use_opensnes
    stands_in_order
}

@test "PVSnesLib: the same" {
    use_pvsneslib
    cp "$PVSNESLIB_HOME/devkitsnes/include/hdr.asm" .
    stands_in_order
}

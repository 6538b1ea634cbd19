# For the tests of [camera]. Load it after common, rom and scene.
# shellcheck disable=SC2016  # a $ in quotes is for awk or ca65

# camera [LINE]...: res/eye.toml, which camera_scene lists.
camera() { write_settings res/eye.toml image camera "$@"; }

# camera_scene [SKY]...: res/ground.png under those pictures.
camera_scene() {
    local name
    tileset ground 'mode = 7'
    scene 'mode = 7'
    for name in ground "$@"; do member background "$name.png"; done
    member effect eye.toml
}

# For awk: where a pinhole camera that looks level sees the point px, py. Sets depth, sx and sy.
PINHOLE='
    function see(x, y, angle, px, py,    pi, turn, focal, right) {
        pi = atan2(0, -1)
        turn = 2 * pi * angle / angles
        focal = 128 * cos(fov * pi / 360) / sin(fov * pi / 360)
        depth = (x - px) * sin(turn) + (y - py) * cos(turn)
        right = (px - x) * cos(turn) - (py - y) * sin(turn)
        if (depth < 0.001) return 0
        sx = 128 + focal * right / depth
        sy = sky + focal * height / depth
        percent = 100 * focal / depth
        return 1
    }
    function off(a, b) { return a > b ? a - b : b - a }
    function most(a, b) { return a > b ? a : b }
    function signed(word) { return word < 32768 ? word : word - 65536 }'

# pinhole SPLIT HEIGHT FOV ANGLES PROGRAM [FILE]...: runs awk with that camera.
pinhole() {
    awk -v sky="$1" -v height="$2" -v fov="$3" -v angles="$4" "$PINHOLE $5" "${@:6}"
}

# words FILE OFFSET COUNT PER_LINE: 16-bit words, in decimal.
words() {
    od -An -v -tu2 -j "$(($2))" -N "$(($3 * 2))" -w"$(($4 * 2))" "$1"
}

# A main.s that, at each change of the pad, takes the next "x y angle" of the file `views`, and projects
# each "x y" of the file `points`. From $7F0000 on it leaves x, y, the scale and scene_in_view for
# each. Its standard input is more assembly.
write_camera_game() {
    write_makefile "$@"
    {
        cat <<'END'
        s_load
        lda #$81
        sta NMITIMEN
        lda #15
        sta INIDISP
        ldx #0
        stx view
        stx result
        stz pad
wait:   wai
        scene_vblank
:       lda HVBJOY
        lsr
        bcs :-
        lda JOY1H
        cmp pad
        beq wait
        sta pad
        ldx view
        .repeat 3, i
        ldy views + 2 * i,x
        sty place + 2 * i
        .endrepeat
        scene_camera place, place + 2, place + 4
        ldx #0
next:   stx point
        ldy points,x
        sty place
        ldy points + 2,x
        sty place + 2
        scene_project place, place + 2
        rep #$21
        txa
        ldx result
        sta f:$7F0000,x
        tya
        sta f:$7F0002,x
        lda scene_scale
        sta f:$7F0004,x
        lda scene_in_view
        sta f:$7F0006,x
        txa
        adc #8
        sta result
        lda point
        adc #4
        tax
        sep #$20
        cpx #points_end - points
        bne next
        ldx view
        .repeat 6
        inx
        .endrepeat
        stx view
        jmp wait
END
        echo views:
        awk '{ printf ".word %d & $FFFF, %d & $FFFF, %d & $FFFF\n", $1, $2, $3 }' views
        echo points:
        awk '{ printf ".word %d & $FFFF, %d & $FFFF\n", $1, $2 }' points
        printf '%s\n' points_end: .bss 'view: .res 2' 'point: .res 2' 'result: .res 2' \
            'place: .res 6' 'pad: .res 1' .code
        cat
    } | write_main s
}

# run_views FRAMES EXTENSION: gives each view that many frames, and saves viewNNN.EXTENSION for each,
# and end.ram.
run_views() {
    local frame=24 options=() shots=() name i
    for ((i = 0; i < $(wc -l <views); i++)); do
        ((i % 2)) || options+=(--hold "right:$frame-$((frame + $1 - 1))")
        printf -v name 'view%03d.%s' "$i" "$2"
        shots+=($(((frame += $1) - 1)) "$name")
    done
    emulate "${options[@]}" game.sfc "${shots[@]}" $((frame - 1)) end.ram
}

# "x y angle px py", then what scene_project gave, for each view and point.
projections() {
    awk 'NR == FNR { points[count++] = $0; next } { for (i = 0; i < count; i++) print $0, points[i] }' \
        points views >cases
    words end.ram 0x10000 $((4 * $(wc -l <cases))) 4 | paste -d ' ' cases -
}

# preview_from X Y ANGLE FRAME: the scene's preview from there equals the frame.
preview_from() {
    opensnes-assets scene res/s.toml --preview --eye "$1,$2" --angle "$3" >/dev/null
    same-pixels res/s.preview.png "$4"
}

# A ground, and skies called near, far and clouds that are 512, 256 and 128 pixels wide.
landscape() {
    picture ground 256 192 8 8 40 1 24 opaque
    picture near 512 64 8 8 20 1 8
    picture far 256 96 8 8 20 1 8
    picture clouds 128 96 8 8 10 1 3
    tileset clouds 'bpp = 2'
}

# The most scanlines, in tenths, that scene_camera, scene_follow, scene_project and scene_vblank take
# in the scene s, at 32 angles in slow ROM. All but the last are timed while the ground is drawn.
camera_times() {
    write_makefile
    cp "$ROOT/tests/support/stopwatch.i65" .
    write_main s <<'END'
.include "stopwatch.i65"
        s_load
        lda #$80
        sta NMITIMEN
        lda #15
        sta INIDISP
        ldx #0
        stx angle
        stx saved
again:  wai
        stopwatch_start 3
        scene_vblank
        stopwatch_stop 3
        ldx #4800       ; to the first lines of the ground
:       dex
        bne :-
        stopwatch_start 1
        scene_follow #100, #100, angle, #255
        stopwatch_stop 1
        stopwatch_start 0
        scene_camera #100, #100, angle
        stopwatch_stop 0
        scene_follow #100, #100, angle, #120
        stopwatch_start 2
        scene_project #90, #110
        stopwatch_stop 2
        lda scene_in_view
        beq forever
        ldy #0
        ldx saved
:       lda STOPWATCH,y
        sta f:$7F0000,x
        inx
        iny
        cpy #32
        bne :-
        stx saved
        lda angle
        clc
        adc #8
        sta angle
        bcs forever
        jmp again
.bss
angle:  .res 2
saved:  .res 2
.code
END
    make -s >make.log
    emulate game.sfc 64 end.ram
    words end.ram 0x10000 $((32 * 16)) 4 | awk '{
            dots = ($4 % 512 - $2 % 512) * 341 + $3 % 512 - $1 % 512
            tenths = int((dots - 96) / 34.1 + 0.5)
            if (tenths <= 0) exit 1
            if (tenths > most[(NR - 1) % 4]) most[(NR - 1) % 4] = tenths
        } END { if (NR == 128) print most[0], most[1], most[2], most[3] }'
}

# Of the scene s at 256 angles, once it is built: the files, 16 bytes for each angle, and the setup.
camera_table_bytes() {
    echo $(($(cat res/s_eye_*.hdma | wc -c) + 256 * 16 + 74))
}

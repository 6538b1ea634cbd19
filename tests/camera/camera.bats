#!/usr/bin/env bats
# [camera] in a scene: its sky, fog and edge, its preview, its costs, and its calls from C.
# shellcheck disable=SC2016  # a $ in quotes is for awk or ca65
load ../support/common
load ../support/rom
load ../support/scene
load ../support/camera

# tour [MAKEFILE LINE]...: the preview equals the frame as loaded, and from each of `views`.
tour() {
    local x y angle i=0
    echo 0 0 >points
    write_camera_game "$@" </dev/null
    make -s >make.log
    emulate game.sfc 22 loaded.png
    opensnes-assets scene res/s.toml --preview >/dev/null
    same-pixels res/s.preview.png loaded.png
    run_views 4 png
    while read -r x y angle; do
        preview_from "$x" "$y" "$angle" "view00$((i++)).png"
    done <views
}

each_quarter() {
    printf '%s\n' '100 300 3' '300 100 70' '-30 -200 140' '700 1100 200' >views
}

@test "the preview equals the frame: two skies and fog, on five channels" {
    landscape
    camera 'fog = "#d0f0ff"' 'edge = "corner"' 'eye = [20, 400]' 'angle = 250'
    camera_scene near clouds
    each_quarter
    tour
    [ "$(constant HDMAEN)" -eq $((0x7C)) ]
}

@test "the preview equals the frame: a sky on BG1 too, which keeps its place in the list" {
    landscape
    camera 'split = 130' 'fog = "#201030"' 'sky-repeats = [5, 4]' 'edge = "backdrop"'
    camera_scene near far
    member background clouds.png 'scroll = [9, -20]'
    sed -i.old 's/^file = "near.png"/&\nscroll = [-7, -66]/' res/s.toml
    each_quarter
    tour 'USE_HIROM := 1'
    [ "$(constant NEAR_LAYER) $(constant FAR_LAYER) $(constant HDMAEN)" = "1 2 $((0x7E))" ]
}

@test "a camera on six channels outlasts an NMI that copies on channel 1, as OpenSNES's text does" {
    landscape
    camera 'fog = "#201030"'
    camera_scene near far clouds
    echo 100 300 3 >views
    echo 0 0 >points
    write_camera_game <<'END'
.export nmi
nmi:    rep #$20
        pha
        .repeat 3, word
        lda #$1801
        sta f:$4310 + 2 * word
        .endrepeat
        pla
        rti
END
    make -s >make.log
    [ "$(constant HDMAEN)" -eq $((0x7E)) ]
    run_views 4 png
    preview_from 100 300 3 view000.png
}

@test "the preview equals the frame: no sky, with fog and without" {
    landscape
    camera 'split = 0' 'height = 100' 'fog = "#ffa060"'
    camera_scene
    each_quarter
    tour 'USE_FASTROM := 1'
    camera 'split = 0' 'fov = 110'
    tour
    [ "$(constant HDMAEN)" -eq $((0x0C)) ]
}

@test "the preview equals the frame: a packed scene whose base has the camera and the sky" {
    landscape
    camera 'fog = "#d0f0ff"' 'edge = "corner"'
    camera_scene near far
    mv res/s.toml res/common.toml
    scene 'base = "common.toml"' 'compress = true' 'eye = [5, 300]' 'angle = 9'
    member background clouds.png
    each_quarter
    tour
}

@test "a scene without a camera is left alone by the one before it" {
    landscape
    camera 'fog = "#d0f0ff"' 'edge = "backdrop"'
    camera_scene near far
    write_settings res/flat.toml assets scene 'mode = 7' '[[background]]' 'file = "ground.png"'
    write_makefile
    write_main s flat <<'END'
        s_load
        flat_load
        lda #$80
        sta NMITIMEN
        lda #15
        sta INIDISP
:       scene_camera #9, #9, #99
        wai
        scene_vblank
        bra :-
END
    make -s >make.log
    emulate game.sfc 40 frame.png
    opensnes-assets scene res/flat.toml --preview
    same-pixels res/flat.preview.png frame.png
}

@test "a ca65 call takes negative numbers, and indexed words" {
    landscape
    camera
    camera_scene near
    write_makefile
    write_main s <<'END'
        s_load
        lda #$80
        sta NMITIMEN
        lda #15
        sta INIDISP
:       ldx #2
        scene_camera #-30, #20 - 220, {turns,x}
        wai
        scene_vblank
        bra :-
turns:  .word 0, 140
END
    make -s >make.log
    emulate game.sfc 40 frame.png
    preview_from -30 -200 140 frame.png
}

@test "the sky moves evenly through angle 0, to the right as the eye turns left" {
    landscape
    camera
    camera_scene near
    printf '0 0 %s\n' 254 255 0 1 >views
    tour
    # 1393 pixels would be true to a turn, and three pictures are nearest: 6 for each angle.
    same-pixels --region 0,0,256,64 view002.png res/near.png
    for i in 0 1 2; do
        same-pixels --region 0,0,250,96 --at 6,0 "view00$i.png" "view00$((i + 1)).png"
    done
}

@test "a layer with text, or with no repeats, holds still" {
    landscape
    picture odd 320 96 8 8 20 1 8
    paint_with res/font.png 128 48 'x % 8 == y % 8 ? rgb(31, 31, 31) : clear'
    write_settings res/font.png.toml text font
    camera 'sky-repeats = [0]'
    camera_scene odd
    opensnes-assets scene res/s.toml --preview --angle 99
    same-pixels --region 0,0,256,96 res/s.preview.png res/odd.png
    camera
    camera_scene clouds
    member text font.png 'on = "clouds"'
    opensnes-assets scene res/s.toml --preview --angle 99
    same-pixels --at 0,0 res/clouds.png res/s.preview.png
}

# rows_are COLOR FIRST COUNT: of the preview.
rows_are() {
    paint_with flat.png 256 "$3" "rgb($1)"
    same-pixels --at "0,$2" flat.png res/s.preview.png
}

@test "fog hides the horizon in its own colour, and leaves the near ground alone" {
    landscape
    camera
    camera_scene
    opensnes-assets scene res/s.toml --preview
    mv res/s.preview.png clear.png
    camera 'fog = "#d0f0ff"'
    opensnes-assets scene res/s.toml --preview
    rows_are '26, 30, 31' 0 101
    same-pixels --region 0,128,256,96 clear.png res/s.preview.png
    run -1 same-pixels --region 0,116,256,1 clear.png res/s.preview.png
}

@test "beyond the edge lies what the key says, for a small ground too" {
    paint_with res/ground.png 64 64 'x < 8 && y < 8 ? rgb(0, 0, 20) : rgb(0, 20, 0)'
    camera 'edge = "corner"'
    camera_scene
    sed -i.old 's/^mode = 7/&\nbackdrop = "#f80000"/' res/s.toml
    opensnes-assets scene res/s.toml --preview --eye 32,64 --angle 128
    rows_are '0, 0, 20' 96 128
    camera 'edge = "backdrop"'
    opensnes-assets scene res/s.toml --preview --eye 32,64 --angle 128
    rows_are '31, 0, 0' 96 128
    camera
    opensnes-assets scene res/s.toml --preview --eye 32,70 --angle 128
    rows_are '0, 20, 0' 223 1
}

@test "a camera alone is previewed over a ground as a scene shows it" {
    landscape
    camera 'split = 40'
    camera_scene
    opensnes-assets scene res/s.toml --preview --eye 30,900 --angle 77
    opensnes-image camera res/eye.toml --preview --eye 30,900 --angle 77 --ground res/ground.png
    same-pixels --region 0,40,256,184 res/eye.preview.png res/s.preview.png
}

@test "the tables take at most 70 KB at 256 angles" {
    landscape
    camera
    camera_scene near clouds
    echo 0 0 0 | tee views >points
    write_camera_game </dev/null
    make -s >make.log
    [ "$(camera_table_bytes)" -le $((70 * 1024)) ]
}

@test "scene_camera takes at most 6 scanlines and scene_project 12, and scene_vblank its budget" {
    landscape
    camera 'fog = "#d0f0ff"'
    camera_scene near far clouds
    read -r place follow project vblank <<<"$(camera_times)"
    echo "in tenths: $place $follow $project $vblank"
    [ "$place" -le 60 ]
    [ "$project" -le 120 ]
    budget=$(opensnes-assets scene res/s.toml --json | grep -o 'vblank_clocks[": ]*[0-9]*' | tr -dc 0-9)
    [ $((vblank * 1364)) -le $((budget * 10)) ]
}

# The game takes its second view only if the calls give what a pinhole does.
from_c() {
    landscape
    camera 'fog = "#d0f0ff"' 'edge = "corner"' 'full-size = 100'
    camera_scene near clouds
    write_makefile 'LIB_MODULES := console dma' "$@"
    local start='consoleInit();'
    [ -z "${PVSNESLIB_HOME:-}" ] || start=''
    cat >main.c <<END
#include <snes.h>
#include "res/s.inc"
int main(void)
{
    $start
    s_load();
    setScreenOn();
    scene_camera(400, 300, 64);
    if (scene_sine == 256 && scene_cosine == 0 && scene_project(199, 280) == 150 &&
        scene_screen_y == 131 && scene_scale == 49 && scene_in_view) {
        scene_project(500, 300);
        if (!scene_scale)
            scene_follow(scene_project(199, 280) - 50, 120, 160, 100);
    }
    while (1) {
        WaitForVBlank();
        scene_vblank();
    }
}
END
    make -s >make.log
    emulate game.sfc 60 frame.png
    preview_from 29 49 160 frame.png
}

@test "OpenSNES: the calls from C" {
    use_opensnes
    from_c
    from_c 'USE_HIROM := 1'
}

@test "PVSnesLib: the calls from C" {
    use_pvsneslib
    cp "$PVSNESLIB_HOME/devkitsnes/include/hdr.asm" .
    from_c
}

@test "settings that cannot work are refused" {
    landscape
    camera_scene near
    camera 'angles = 50' && refused 'eye.toml: line 3' 'give 48 or 52'
    camera 'angles = 48' 'angle = 48' && refused 'eye.toml: line 4' 'from 0 to 47'
    camera 'split = 1' && refused 'at least 2 lines'
    camera 'height = 255' 'split = 200' && refused 'past a whole ground'
    camera 'fog-range = [100, 300]' && refused 'the fog has no colour'
    camera 'fog = "#ffffff"' 'fog-range = [300, 100]' && refused 'nearer depth first'
    camera 'fog = "#ffffff"' 'fog-range = [10, 40]' && refused 'would hide all the ground'
    camera 'sky-repeats = [1, 1, 1, 1, 1]' && refused 'at most 4 pictures'
    camera 'split = 0' && refused 'near.png is not a Mode 7 picture' "raise the camera's"
}

@test "scenes that cannot work are refused" {
    landscape
    camera
    picture odd 320 96 8 8 20 1 8
    camera_scene odd && refused 'odd.png is 320 pixels wide' seam
    scene 'mode = 7' && member effect eye.toml && refused 'has no ground'
    member background odd.png && refused 'has no ground' 'own settings have `mode = 7`'
    scene 'eye = [1, 2]' && member background near.png && refused 'the scene has none'
    write_settings res/wave.toml image wave 'layer = 2'
    camera_scene near && member effect wave.toml && refused 'both drive BG2HOFS'
    write_settings res/flat.toml image horizon
    camera_scene near && member effect flat.toml && refused 'both drive'
}

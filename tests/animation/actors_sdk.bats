# The same actors, from C with the real SDKs.
load ../support/common
load ../support/rom
load ../support/scene
load ../support/actors

# own_sprite_and_next_scene CALL: the call shows sprite 0 at 30,40 in the sheet's tiles.
own_sprite_and_next_scene() {
    walker res/walker.png
    paint_with res/lamp.png 8 8 'x < y ? clear : rgb(31, 31, x % 3)'
    animation walker.png 'frame = [40, 44]'
    sheet lamp 'size = 8'
    scene
    member sprite lamp.png
    cp res/s.toml res/next.toml
    member sprite walker.png
    write_makefile 'LIB_MODULES := console dma sprite'
    cat >main.c <<END
#include <snes.h>
#include "res/s.inc"
#include "res/next.inc"
int main(void)
{
    u16 frame;
    consoleInit();
    s_load();
    setScreenOn();
    for (frame = 0; frame < 4; frame++) {
        $1;
        scene_draw(S_WALKER_ACTOR, 35, 70, 0);
        WaitForVBlank();
        scene_vblank();
    }
    WaitForVBlank();
    next_load();
    setScreenOn();
    while (1) {
        $1;
        WaitForVBlank();
        scene_vblank();
    }
}
END
    make -s >make.log 2>&1
    emulate game.sfc 2-70 frames.rgb
    printf '%s\n' 'res/lamp.png 0 0 8 8 30 40 0' 'res/walker.png 0 0 40 44 15 26 0' '' '' \
        'res/lamp.png 0 0 8 8 30 40 0' '' | same-screens frames.rgb
}

@test "OpenSNES: the game's own sprite is in front, and the next scene has no actor left over" {
    use_opensnes
    own_sprite_and_next_scene 'oamSet(0, 30, 41, S_LAMP_FIRST_TILE, S_LAMP_PALETTE, 3, 0)'
}

@test "OpenSNES: actors show in FastROM, whose .BASE moves the label of its copy of OAM" {
    use_opensnes
    case_clips 60 'USE_FASTROM := 1'
    grep -q '^80:.* FastNmi$' game.sym
}

@test "PVSnesLib: the same" {
    use_pvsneslib
    own_sprite_and_next_scene 'oamSet(0, 30, 40, 3, 0, 0, S_LAMP_FIRST_TILE, S_LAMP_PALETTE)'
}

@test "OpenSNES: every frame equals its source" {
    use_opensnes
    SLOW=110 case_every_frame
}

@test "OpenSNES: clips and boxes, on HiROM" {
    use_opensnes
    case_clips 60 'USE_HIROM := 1'
    case_boxes
}

@test "PVSnesLib: every frame equals its source" {
    use_pvsneslib
    SLOW=110 case_every_frame
}

@test "PVSnesLib: clips and boxes" {
    use_pvsneslib
    case_clips 60
    case_boxes
}

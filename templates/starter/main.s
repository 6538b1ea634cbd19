; The game in assembly. The D-pad moves the hero.
.include "snes.i65"
.include "res/screen.i65"       ; made from res/screen.toml
.export main

.zeropage
hero_x: .res 2                  ; of the middle of the hero's bottom edge
hero_y: .res 2
flip:   .res 2
clip:   .res 2                  ; one of the tags of res/hero.aseprite

; While the key is held, the hero flies: `step` (inx or dex) takes the position toward the limit.
.macro steer key, position, step, limit, facing
        lda JOY1H
        and #>key
        beq :+
        ldx #SCREEN_HERO_CLIP_FLY
        stx clip
        ldx position
        cpx #limit
        beq :+
        step
        stx position
.ifnblank facing
        ldx #facing
        stx flip
.endif
:
.endmacro

.code
.a8
.i16
main:   screen_load
        ldx #SCREEN_HERO_X
        stx hero_x
        ldx #SCREEN_HERO_Y
        stx hero_y
        lda #$81                ; an NMI at each VBlank, and read the pads
        sta NMITIMEN

frame:  scene_play #SCREEN_HERO_ACTOR, clip
        scene_draw #SCREEN_HERO_ACTOR, hero_x, hero_y, flip
        wai                     ; until VBlank
        scene_vblank
        lda #15                 ; full brightness
        sta INIDISP

:       bit HVBJOY              ; by the end of VBlank the pads have been read
        bmi :-
        ldx #SCREEN_HERO_CLIP_IDLE
        stx clip
        steer KEY_LEFT, hero_x, dex, SCREEN_HERO_WIDTH / 2, 1
        steer KEY_RIGHT, hero_x, inx, 256 - SCREEN_HERO_WIDTH / 2, 0
        steer KEY_UP, hero_y, dex, SCREEN_HERO_HEIGHT
        steer KEY_DOWN, hero_y, inx, 224
        jmp frame

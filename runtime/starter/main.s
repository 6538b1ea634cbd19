; The game in assembly. The D-pad moves the hero.
.include "snes.i65"
.include "res/screen.i65"       ; made from res/screen.toml
.export main

.zeropage
hero_x: .res 1
hero_y: .res 1

; While the key is held, `step` (inc or dec) takes the position toward the limit.
.macro steer key, position, step, limit
        lda JOY1H
        and #>key
        beq :+
        lda position
        cmp #limit
        beq :+
        step position
:
.endmacro

.code
.a8
.i16
main:   screen_load
        lda #SCREEN_HERO_X
        sta hero_x
        lda #SCREEN_HERO_Y
        sta hero_y
        lda #$81                ; an NMI at each VBlank, and read the pads
        sta NMITIMEN

frame:  wai                     ; sprites can be changed only during VBlank
        ldx #0                  ; the hero is sprite 0
        stx OAMADDL
        lda hero_x
        sta OAMDATA
        lda hero_y
        sta OAMDATA
        lda #15                 ; full brightness
        sta INIDISP

:       bit HVBJOY              ; by the end of VBlank the pads have been read
        bmi :-
        steer KEY_LEFT, hero_x, dec, 0
        steer KEY_RIGHT, hero_x, inc, 256 - SCREEN_HERO_WIDTH
        steer KEY_UP, hero_y, dec, 0
        steer KEY_DOWN, hero_y, inc, 224 - SCREEN_HERO_HEIGHT
        jmp frame

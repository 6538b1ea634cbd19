; A sky that holds still over a Mode 7 ground that recedes. The D-pad scrolls the ground.
.include "snes.i65"
.include "res/world.i65"
.export main

SPEED      = 2
PLANE_MASK = 1023       ; the ground repeats

.zeropage
ground_x: .res 2
ground_y: .res 2

; Moves a word back or on while one of two buttons is held. A has 16 bits.
.macro steer place, back, on
        lda JOY1L
        and #back
        beq :+
        lda #.loword(-SPEED)
:       tax
        lda JOY1L
        and #on
        beq :+
        ldx #SPEED
:       txa
        clc
        adc place
        and #PLANE_MASK
        sta place
.endmacro

; Sends a word plus a constant to a register that takes its two bytes in turn. A has 16 bits.
.macro send register, place, plus
        lda place
        clc
        adc #plus
        sep #$20
        sta register
        xba
        sta register
        rep #$20
.endmacro

.code
.a8
.i16
main:   ldx #.loword(WORLD_GROUND_SCROLL_X)
        stx ground_x
        ldx #.loword(WORLD_GROUND_SCROLL_Y)
        stx ground_y
        world_load
        lda #$81        ; VBlank interrupts, and reading the pads
        sta NMITIMEN
        lda #15
        sta INIDISP

frame:  wai
        rep #$20
        ; The pivot moves with the scroll, so the perspective keeps its shape.
        send WORLD_GROUND_HOFS, ground_x, 0
        send WORLD_GROUND_VOFS, ground_y, 0
        send M7X, ground_x, WORLD_GROUND_PIVOT_X
        send M7Y, ground_y, WORLD_GROUND_PIVOT_Y
:       lda HVBJOY      ; until the pads have been read
        lsr
        bcs :-
        steer ground_x, KEY_LEFT, KEY_RIGHT
        steer ground_y, KEY_UP, KEY_DOWN
        jmp frame

; A kart on an island. It drives itself until a button is pressed; then B is the throttle.
.include "snes.i65"
.include "res/race.i65"
.export main

BEHIND  = 72            ; from the eye to the kart
FINE    = 5             ; bits of a place after the point
REACHED = 90            ; the scale of a waypoint that is near enough

.enum                   ; frames of kart.png
        STRAIGHT
        LEFT
        RIGHT
.endenum

; Each pair is x, then y.
.zeropage
place:    .res 4
speed:    .res 4
target:   .res 4
pixel:    .res 4
kart:     .res 4        ; on the screen
angle:    .res 2
waypoint: .res 2
pad:      .res 2
driven:   .res 2
object:   .res 2
actor:    .res 2
prop:     .res 2        ; twice its number
prop_end: .res 2
value:    .res 2

.bss
prop_x: .res 2 * RACE_TRACK_OBJECT_COUNT
prop_y: .res 2 * RACE_TRACK_OBJECT_COUNT

; Divides the signed word in A by a power of two.
.macro shift_right bits
        .repeat bits
        cmp #$8000
        ror
        .endrepeat
.endmacro

.macro set_pixel from
        rep #$20
        .repeat 2, axis
        lda from + 2 * axis
        shift_right FINE
        sta pixel + 2 * axis
        .endrepeat
        sep #$20
.endmacro

.code
.a8
.i16
main:   race_load
        jsr read_course
        jsr follow
        scene_project pixel, pixel + 2
        stx kart
        sty kart + 2
        lda #$81        ; VBlank interrupts, and reading the pads
        sta NMITIMEN
        lda #15
        sta INIDISP

frame:  ldx driven
        bne :+
        jsr autopilot
:       jsr steer
        jsr move
        jsr follow
        scene_draw #RACE_KART_ACTOR, kart, kart + 2, #0
        jsr stand_props
        wai
        scene_vblank
:       lda HVBJOY      ; until the pads have been read
        lsr
        bcs :-
        ldx JOY1L
        beq :+
        stx driven
:       ldy driven
        beq frame
        stx pad
        bra frame

follow: set_pixel place
        scene_follow pixel, pixel + 2, angle, #BEHIND
        rts

; Sets `pixel` to the place of `object`.
locate: scene_object object, #OBJECT_X
        stx pixel
        scene_object object, #OBJECT_Y
        stx pixel + 2
        rts

read_course:
        ldx #RACE_PROPS_ACTOR
        stx actor
        scene_find_object #CLASS_WAYPOINT, #0
        stx waypoint
        scene_find_object #CLASS_START, #0
        stx object
        jsr locate
        rep #$20
        .repeat 2, axis
        lda pixel + 2 * axis
        .repeat FINE
        asl
        .endrepeat
        sta place + 2 * axis
        .endrepeat
        sep #$20
        ldx #0
@next:  stx object
        scene_find_object #CLASS_PROP, object
        cpx #RACE_TRACK_OBJECT_COUNT
        bne :+
        rts
:       stx object
        jsr locate
        scene_object object, #PROPERTY_LOOK
        stx value
        scene_pose actor, value
        ldx prop_end
        rep #$20
        inc actor
        lda pixel
        sta prop_x,x
        lda pixel + 2
        sta prop_y,x
        sep #$20
        inx
        inx
        stx prop_end
        ldx object
        inx
        jmp @next

; Sets `pad` to the buttons that keep the next waypoint in the middle of the screen.
autopilot:
        ldx waypoint
        stx object
        jsr locate
        scene_project pixel, pixel + 2
        ldy scene_scale
        beq @done
        ldy #KEY_B | KEY_LEFT
        cpx #$8000
        bcs :+
        cpx #124
        bcc :+
        ldy #KEY_B
        cpx #133
        bcc :+
        ldy #KEY_B | KEY_RIGHT
:       sty pad
        ldx scene_scale
        cpx #REACHED + 1
        bcc @done
        ldx waypoint
        inx
@find:  stx object
        scene_find_object #CLASS_WAYPOINT, object
        stx waypoint
        cpx #RACE_TRACK_OBJECT_COUNT
        bne @done
        ldx #0
        bra @find
@done:  rts

steer:  ldx angle
        ldy #STRAIGHT
        lda pad + 1
        bit #>KEY_LEFT
        beq :+
        ldy #LEFT
        inx
        bra @turn
:       bit #>KEY_RIGHT
        beq @turn
        ldy #RIGHT
        dex
@turn:  stx angle
        sty value
        scene_pose #RACE_KART_ACTOR, value
        rts

move:   rep #$20
        lda pad
        and #KEY_B
        beq :+
        lda speed
        .repeat 3
        sec
        sbc scene_sine
        .endrepeat
        sta speed
        lda speed + 2
        .repeat 3
        sec
        sbc scene_cosine
        .endrepeat
        sta speed + 2
:       .repeat 2, axis
        lda speed + 2 * axis
        shift_right 7
        clc
        adc place + 2 * axis
        sta target + 2 * axis
        .endrepeat
        set_pixel target
        scene_cell pixel, pixel + 2
        stx value
        rep #$20
        txa
        and #RACE_TRACK_FLAG_WATER
        beq :+
        stz speed
        stz speed + 2
        bra @done
:       ldx #2
; The road takes an eighth of the speed, and grass a quarter.
@axis:  lda target,x
        sta place,x
        lda speed,x
        shift_right 2
        tay
        lda value
        and #RACE_TRACK_FLAG_ROAD
        beq :+
        tya
        shift_right 1
        tay
:       tya
        eor #$FFFF
        sec
        adc speed,x
        sta speed,x
        dex
        dex
        bpl @axis
@done:  sep #$20
        rts

stand_props:
        ldx #0
        ldy #RACE_PROPS_ACTOR
@next:  stx prop
        sty actor
        ldy prop_x,x
        sty pixel
        ldy prop_y,x
        sty pixel + 2
        scene_stand actor, pixel, pixel + 2, #0
        ldy actor
        iny
        ldx prop
        inx
        inx
        cpx prop_end
        bne @next
        rts

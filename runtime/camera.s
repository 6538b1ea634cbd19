; A pinhole camera over a Mode 7 ground. src/snes/camera.h explains the matrix.
;; needs calls
;; size 720
;; call void scene_camera(s16 x, s16 y, u16 angle): Puts the eye over that point of the ground. Angle 0 looks up the picture, and rising angles turn left.
;; call void scene_follow(s16 x, s16 y, u16 angle, u16 distance): The same, with the eye up to 255 pixels behind that point.
;; variable s16 scene_sine: Of the camera's angle, times 256. A step ahead takes it off x.
;; variable s16 scene_cosine: Likewise. A step ahead takes it off y.

; The record of each angle. A factor f, from -1 to 1, is held as (f + 1) * 32768.
OSA_CAMERA_TABLES  = 0  ; far addresses, for M7A and for M7C
OSA_CAMERA_TURN    = 6  ; how far the sky has passed, of 65536; the low two bits are M7SEL's flips
OSA_CAMERA_BOUNDS  = 8  ; of what is in view: the least and the most of (the eye's x - x + 1024) / 8
OSA_CAMERA_SINE    = 10
OSA_CAMERA_AHEAD   = 12 ; the sine as a factor of depths
OSA_CAMERA_ASIDE   = 14 ; and of distances to the right

; The scene's table, which is copied to osa_camera_setup. Depths and heights are in the units of
; osa_project_dot, in which the edge of the screen is as far to the side as it is deep.
OSA_CAMERA_RECORDS     = 0
OSA_CAMERA_ANGLES      = 4
OSA_CAMERA_ANGLE_MASK  = 6
OSA_CAMERA_SPLIT       = 8
OSA_CAMERA_HALF_HEIGHT = 10
OSA_CAMERA_NEAR        = 12
OSA_CAMERA_SPAN        = 14 ; from there to the greatest depth
OSA_CAMERA_SCALE       = 16 ; the depth at which the scale is 256 percent
OSA_CAMERA_MARGIN      = 18 ; half the depth at which it is 100 percent
OSA_CAMERA_EDGE        = 20 ; bits of M7SEL; 0 if the ground repeats
OSA_CAMERA_CHANNEL     = 22 ; times 16: M7A's, which M7C's follows
OSA_CAMERA_BG1_CHANNEL = 24 ; likewise, where BG1 is in the sky too
OSA_CAMERA_SKY_END     = 26 ; 6 for each layer of the sky
OSA_CAMERA_SKY         = 28 ; for each: its BGnHOFS, its scroll at angle 0, and a turn's / 256
OSA_CAMERA_BG1_TABLE   = 52 ; for that channel: two entries of sky, one of ground, and the end
OSA_CAMERA_START       = 68 ; x, y and angle
OSA_CAMERA_SETUP_SIZE  = 74

OSA_CAMERA_EYE_LINE = 256
OSA_CAMERA_CANARY   = $7E7E ; no code runs in that bank

z_camera_record = z_scratch + 0
z_camera_turn   = z_scratch + 4
z_camera_x      = z_scratch + 8
z_camera_y      = z_scratch + 10
z_camera_depth  = z_scratch + 18
z_camera_aside  = z_scratch + 20
z_camera_bits   = z_scratch + 22

.segment "BSS"
scene_sine:       .res 2
scene_cosine:     .res 2
; For depth and then for the side: the factors of x and y, each as 6 low bits and a high byte, and
; what to add to their sum.
osa_camera_factors: .res 12
osa_camera_bounds:  .res 4      ; in x, then in y

.segment "BSS7E"
osa_camera_setup: .res OSA_CAMERA_SETUP_SIZE
osa_camera_x:     .res 2
osa_camera_y:     .res 2
osa_camera_view:  .res 8        ; the start of the angle's record
osa_camera_sky:   .res 20       ; each layer's scroll, 6 bytes apart

.segment "CODE"
.a16
.i16

; An interrupt may use the multiplier. It also leaves its return bank on the byte below the stack,
; so a subroutine that multiplies marks that byte first, and starts again if the mark has gone.
.macro osa_camera_mark
        lda #OSA_CAMERA_CANARY
        pha
        pla
.endmacro

.macro osa_camera_return_or_repeat subroutine
        lda 0,s
        eor #OSA_CAMERA_CANARY
        and #$FF
        bne :+
        rts
:       php
        sei             ; an IRQ on every line would never let it end
        jsr subroutine
        plp
        rts
.endmacro

osa_camera_reset:
        lda #0
        sta f:osa_camera_setup + OSA_CAMERA_ANGLES
        sta f:osa_camera_setup + OSA_CAMERA_SPAN
        rts

osa_camera_start:
        ldy #OSA_CAMERA_SETUP_SIZE - 2
:       tyx
        lda [z_camera_record],y
        sta f:osa_camera_setup,x
        dey
        dey
        bpl :-
        lda f:osa_camera_setup + OSA_CAMERA_START
        sta f:osa_camera_x
        lda f:osa_camera_setup + OSA_CAMERA_START + 2
        sta f:osa_camera_y
        lda f:osa_camera_setup + OSA_CAMERA_START + 4
        jmp osa_camera_face

scene_camera:
        enter
        lda OSA_ARG + 4,s
        sta f:osa_camera_x
        lda OSA_ARG + 2,s
        sta f:osa_camera_y
        lda OSA_ARG,s
        jsr osa_camera_face
        leave

scene_follow:
        enter
        lda OSA_ARG + 2,s
        jsr osa_camera_face
        lda OSA_ARG,s
        ldx scene_sine
        jsr osa_camera_times
        adc OSA_ARG + 6,s
        sta f:osa_camera_x
        lda OSA_ARG,s
        ldx scene_cosine
        jsr osa_camera_times
        adc OSA_ARG + 4,s
        sta f:osa_camera_y
        leave

; A = A's low byte * X / 256, to the nearest, with the carry clear.
osa_camera_times:
        sta z_camera_bits
        stx z_camera_x
        lda #128
        ldy #8
@bit:   lsr z_camera_bits
        bcc :+
        clc
        adc z_camera_x
:       cmp #$8000
        ror a
        dey
        bne @bit
        clc
        rts

; Puts the factor in A at that offset in osa_camera_factors, and half of it in A.
.macro osa_camera_set_factor offset
        sta osa_camera_factors + offset
        sep #$20
        lsr osa_camera_factors + offset
        lsr osa_camera_factors + offset
        rep #$20
        lsr a
.endmacro

; Turns the camera to the angle in A.
osa_camera_face:
        tax
        lda f:osa_camera_setup + OSA_CAMERA_ANGLES
        bne :+
        rts
:       sta z_camera_bits
        txa
        and f:osa_camera_setup + OSA_CAMERA_ANGLE_MASK
        bpl @above
@below: clc
        adc z_camera_bits
        bmi @below
@above: sec
:       sbc z_camera_bits
        bcs :-
        adc z_camera_bits
        asl a
        asl a
        asl a
        asl a
        sta z_camera_x
        adc f:osa_camera_setup + OSA_CAMERA_RECORDS
        sta z_camera_record
        lda f:osa_camera_setup + OSA_CAMERA_RECORDS + 2
        sta z_camera_record + 2

        .repeat 4, word
        ldy #OSA_CAMERA_TABLES + 2 * word
        lda [z_camera_record],y
        sta f:osa_camera_view + 2 * word
        .endrepeat
        sta z_camera_turn
        ldy #OSA_CAMERA_BOUNDS
        lda [z_camera_record],y
        sta osa_camera_bounds
        ldy #OSA_CAMERA_SINE
        lda [z_camera_record],y
        sta scene_sine
        ldy #OSA_CAMERA_AHEAD
        lda [z_camera_record],y
        osa_camera_set_factor 0
        sta z_camera_depth
        ldy #OSA_CAMERA_ASIDE
        lda [z_camera_record],y
        osa_camera_set_factor 8
        sta z_camera_aside

        ; The cosines are the sines of a quarter turn on.
        lda z_camera_bits
        asl a
        asl a
        sta z_camera_y
        asl a
        asl a
        sta z_camera_bits
        lda z_camera_x
        adc z_camera_y
        cmp z_camera_bits
        bcc :+
        sbc z_camera_bits
:       clc
        adc f:osa_camera_setup + OSA_CAMERA_RECORDS
        sta z_camera_record
        lda [z_camera_record],y
        eor #$FFFC      ; negates it
        osa_camera_set_factor 6
        adc z_camera_aside
        eor #$7FFF
        inc a
        sta osa_camera_factors + 10
        ldy #OSA_CAMERA_AHEAD
        lda [z_camera_record],y
        osa_camera_set_factor 2
        adc z_camera_depth
        eor #$7FFF
        inc a
        sta osa_camera_factors + 4
        ldy #OSA_CAMERA_SINE
        lda [z_camera_record],y
        sta scene_cosine
        ldy #OSA_CAMERA_BOUNDS
        lda [z_camera_record],y
        sta osa_camera_bounds + 2

        sep #$10
        jsr osa_camera_turn_sky
        rep #$10
        rts

.i8
osa_camera_turn_sky:
        osa_camera_mark
        lda f:osa_camera_setup + OSA_CAMERA_SKY_END
        beq @done
        tax
@layer: lda f:osa_camera_setup + OSA_CAMERA_SKY - 2,x
        tay
        sty WRMPYA
        ldy z_camera_turn
        sty WRMPYB
        ldy z_camera_turn + 1
        txa
        sec
        sbc #6
        tax
        lda RDMPYL
        sty WRMPYB
        xba
        and #$FF
        clc
        adc f:osa_camera_setup + OSA_CAMERA_SKY + 2,x
        clc
        adc RDMPYL
        sta f:osa_camera_sky,x
        txa
        bne @layer
@done:  osa_camera_return_or_repeat osa_camera_turn_sky

.i16
; Writes A to the register at X, low byte first.
osa_camera_send:
        sep #$20
        sta a:0,x
        xba
        sta a:0,x
        rep #$20
        rts

osa_camera_vblank:
        lda f:osa_camera_setup + OSA_CAMERA_ANGLES
        bne :+
        rts
:       lda f:osa_camera_setup + OSA_CAMERA_CHANNEL
        tax
        ; A camera with six channels starts at 1, on which OpenSNES's NMI may just have sent text.
        lda #((M7A & $FF) << 8) | 3
        sta DMAP0,x
        lda f:osa_camera_view
        sta A1T0L,x
        lda f:osa_camera_view + 3
        sta A1T0L + 16,x
        sep #$20
        lda f:osa_camera_view + 2
        sta A1B0,x
        lda f:osa_camera_view + 5
        sta A1B0 + 16,x
        lda f:osa_camera_view + OSA_CAMERA_TURN
        and #3
        ora f:osa_camera_setup + OSA_CAMERA_EDGE
        sta M7SEL
        rep #$20

        ldy #0
@layer: tya
        cmp f:osa_camera_setup + OSA_CAMERA_SKY_END
        beq @ground
        tax
        adc #6
        tay
        lda f:osa_camera_sky,x
        sta z_camera_x
        lda f:osa_camera_setup + OSA_CAMERA_SKY,x
        tax
        lda z_camera_x
        jsr osa_camera_send
        cpx #BG1HOFS
        bne @layer
        lda z_camera_x
        sta f:osa_camera_setup + OSA_CAMERA_BG1_TABLE + 1
        sta f:osa_camera_setup + OSA_CAMERA_BG1_TABLE + 6
        lda f:osa_camera_setup + OSA_CAMERA_BG1_CHANNEL
        tax
        lda #.loword(osa_camera_setup) + OSA_CAMERA_BG1_TABLE
        sta A1T0L,x
        lda #$7E
        sta A1B0,x      ; and the byte after it, which only indirect HDMA reads
        bra @layer

@ground:
        lda f:osa_camera_x
        ldx #M7X
        jsr osa_camera_send
        lda f:osa_camera_x
        sec
        sbc #128
        sta f:osa_camera_setup + OSA_CAMERA_BG1_TABLE + 11
        ldx #BG1HOFS
        jsr osa_camera_send
        lda f:osa_camera_y
        ldx #M7Y
        jsr osa_camera_send
        lda f:osa_camera_view + OSA_CAMERA_TURN
        and #2
        beq :+
        lda #2 * OSA_CAMERA_EYE_LINE - 255
:       sec
        sbc #OSA_CAMERA_EYE_LINE
        clc
        adc f:osa_camera_y
        sta f:osa_camera_setup + OSA_CAMERA_BG1_TABLE + 13
        ldx #BG1VOFS
        jmp osa_camera_send

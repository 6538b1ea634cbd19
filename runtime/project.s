; Finds where a point of a camera's ground is on the screen.
;; needs camera
;; size 660
;; call s16 scene_project(s16 x, s16 y): Finds that point of the ground on the screen. Sets the four variables that say where, and gives the first two.
;; variable s16 scene_screen_x: Where scene_project found its point.
;; variable s16 scene_screen_y: Likewise.
;; variable u16 scene_scale: In percent. 0, and no place, if the point is behind the eye, lost in fog or far off the screen.
;; variable u16 scene_in_view: 1 if the point is on the screen, or else 0.

z_project_result = z_scratch + 6
z_project_x_low  = z_scratch + 12
z_project_y_low  = z_scratch + 14
z_project_bias   = z_scratch + 16

.segment "BSS"
scene_screen_x:   .res 2
scene_screen_y:   .res 2
scene_scale:      .res 2
scene_in_view:    .res 2

.segment "CODE"
.a16
.i16
osa_project_reset:
        stz scene_scale
        stz scene_in_view
        rts

.i8
; Starts the product that is loaded, loads the next, and adds the first to A.
.macro osa_project_add_product distance, factor
        stx WRMPYB
        ldx z:distance
        stx WRMPYA
        ldx osa_camera_factors + factor,y
        adc RDMPYL
.endmacro

; z_project_result = the distances in x and y times the factors at Y, in 16ths of a pixel. The
; multiplier has no signs, so distances come with 1024 added and factors with 1, and the two biases
; take off what that adds.
osa_project_dot:
        osa_camera_mark
        ldx z_camera_x
        stx WRMPYA
        ldx osa_camera_factors,y
        lda #0
        clc
        osa_project_add_product z_project_x_low, 1
        osa_project_add_product z_camera_y, 2
        osa_project_add_product z_project_y_low, 3
        osa_project_add_product z_camera_x, 1
        .repeat 6
        lsr a
        .endrepeat
        osa_project_add_product z_camera_y, 3
        stx WRMPYB
        clc
        adc osa_camera_factors + 4,y
        sec
        sbc z_project_bias
        clc
        adc RDMPYL
        sta z_project_result
        osa_camera_return_or_repeat osa_project_dot

; A = A / z_camera_depth, which is less than 2, to so many bits, one of them before the point.
; z_camera_bits must be 0, and is left so.
.macro osa_project_divide_step
        cmp z_camera_depth
        bcc :+
        sbc z_camera_depth
:       rol z_camera_bits
        asl a
.endmacro

osa_project_divide_10:
        osa_project_divide_step
osa_project_divide_9:
        .repeat 3
        osa_project_divide_step
        .endrepeat
osa_project_divide_6:
        .repeat 6
        osa_project_divide_step
        .endrepeat
        lda z_camera_bits
        stz z_camera_bits
        rts

; Takes one coordinate from the eye's and adds 1024. Leaves its high 8 bits in the coordinate's place,
; its low 3 times 8 in `low`, and 32 times it in X; or gives up if it is out of bounds.
.macro osa_project_measure eye, high, low, axis
        lda f:eye
        sec
        sbc z:high
        cpy #0
        bne :+
        eor #512        ; of a ground that repeats, the nearest copy
        and #1023
        sec
        sbc #512
:       clc
        adc #1024
        cmp #2048
        bcs osa_project_unseen
        .repeat 5
        asl a
        .endrepeat
        cmp osa_camera_bounds + axis - 1
        bcc osa_project_unseen
        cmp osa_camera_bounds + axis
        bcs osa_project_unseen
        tax
        xba
        sta z:high
        txa
        lsr a
        lsr a
        and #$38
        sta z:low
.endmacro

.i16
scene_project:
        enter
        lda OSA_ARG + 2,s
        sta z_camera_x
        lda OSA_ARG,s
        sta z_camera_y
        jsr osa_project_point
        ldx scene_screen_x
        ldy scene_screen_y
        leave

osa_project_unseen:
        rts

; Projects z_camera_x and z_camera_y. If scene_scale is then not 0, z_camera_depth is how far it is.
osa_project_point:
        stz scene_scale
        stz scene_in_view
        lda f:osa_camera_setup + OSA_CAMERA_EDGE
        tay
        osa_project_measure osa_camera_x, z_camera_x, z_project_x_low, 0
        stx z_project_bias
        osa_project_measure osa_camera_y, z_camera_y, z_project_y_low, 2
        txa
        clc
        adc z_project_bias
        ror a
        sta z_project_bias

        sep #$10
        ldy #0
        jsr osa_project_dot
        lda z_project_result
        sta z_camera_depth
        sec
        sbc f:osa_camera_setup + OSA_CAMERA_NEAR
        cmp f:osa_camera_setup + OSA_CAMERA_SPAN
        bcs @unseen
        ldy #6
        jsr osa_project_dot
        ; A sprite may reach in from 64 pixels beside the screen, or as it shrinks, from 16.
        lda z_camera_depth
        lsr a
        cmp f:osa_camera_setup + OSA_CAMERA_MARGIN
        bcc :+
        lsr a
        lsr a
        cmp f:osa_camera_setup + OSA_CAMERA_MARGIN
        bcs :+
        lda f:osa_camera_setup + OSA_CAMERA_MARGIN
:       adc z_camera_depth
        sta z_camera_aside
        lda z_project_result
        bpl :+
        eor #$FFFF
        inc a
:       cmp z_camera_aside
        bcc @seen
@unseen:
        rep #$10
        rts

@seen:  stz z_camera_bits
        jsr osa_project_divide_9
        inc a
        lsr a
        bit z_project_result
        bpl :+
        eor #$FFFF
        inc a
:       clc
        adc #128
        sta scene_screen_x

        lda f:osa_camera_setup + OSA_CAMERA_HALF_HEIGHT
        ; Most points are far, and their quotients start with zeros.
        asl a
        asl a
        asl a
        cmp z_camera_depth
        bcs @low
        asl a
        jsr osa_project_divide_6
        bra @row
@low:   lda f:osa_camera_setup + OSA_CAMERA_HALF_HEIGHT
        jsr osa_project_divide_10
@row:   lsr a
        adc f:osa_camera_setup + OSA_CAMERA_SPLIT
        sta scene_screen_y
        cmp #224
        bcs :+
        lda scene_screen_x
        cmp #256
        bcs :+
        inc scene_in_view

:       lda f:osa_camera_setup + OSA_CAMERA_SCALE
        asl a
        asl a
        cmp z_camera_depth
        bcs @large
        asl a
        jsr osa_project_divide_6
        bra @scaled
@large: lda f:osa_camera_setup + OSA_CAMERA_SCALE
        lsr a
        cmp z_camera_depth
        bcc :+
        lda #511
        bra @scaled
:       lda f:osa_camera_setup + OSA_CAMERA_SCALE
        jsr osa_project_divide_9
@scaled:
        sta scene_scale
        rep #$10
        rts

; Plays a level's tile animations by replacing tiles in VRAM.
;
; Tiles that change at the same moments lie together and make a track. The table is a count of
; tracks times two, the offset of each one's first step, and the steps.
;; needs calls
;; size 224

OSA_TILE_ANIMATION_MOST = 32

; A step
OSA_TILE_ANIMATION_WAIT   = 0   ; 300ths of a second before it is taken: a frame is 5 or 6
OSA_TILE_ANIMATION_DMA    = 2   ; the channel's first five registers, and a spare byte
OSA_TILE_ANIMATION_SIZE   = 8
OSA_TILE_ANIMATION_VRAM   = 10
OSA_TILE_ANIMATION_NEXT   = 12

.segment "BSS7E"
osa_tile_animation_table: .res 4
osa_tile_animation_count: .res 2
osa_tile_animation_steps: .res 2 * OSA_TILE_ANIMATION_MOST
osa_tile_animation_waits: .res 2 * OSA_TILE_ANIMATION_MOST

.segment "CODE"
z_tile_animation_table = z_scratch + 0
z_tile_animation_tick  = z_scratch + 4

        .a16
        .i16
osa_tile_animation_reset:
        lda #0
        sta f:osa_tile_animation_count
        rts

osa_tile_animation_start:
        lda z_tile_animation_table
        sta f:osa_tile_animation_table
        lda z_tile_animation_table + 2
        sta f:osa_tile_animation_table + 2
        lda [z_tile_animation_table]
        sta f:osa_tile_animation_count
@track: tay
        dec a
        dec a
        tax
        lda #0
        sta f:osa_tile_animation_waits,x
        jsr osa_tile_animation_await
        txa
        bne @track
        rts

; Track X goes on to the step whose offset is at Y. The time by which its last step was late
; comes off the wait, so errors do not add up.
osa_tile_animation_await:
        lda [z_tile_animation_table],y
        sta f:osa_tile_animation_steps,x
        tay
        lda [z_tile_animation_table],y
        clc
        adc f:osa_tile_animation_waits,x
        bne :+
        inc a           ; a step is shorter than a frame at 50 Hz
:       sta f:osa_tile_animation_waits,x
        rts

.macro osa_tile_animation_copy register
        iny
        iny
        lda [z_tile_animation_table],y
        sta register
.endmacro

osa_tile_animation_vblank:
        lda f:osa_tile_animation_table
        sta z_tile_animation_table
        lda f:osa_tile_animation_table + 2
        sta z_tile_animation_table + 2
        ldy #5
        lda STAT78 - 1
        and #$1000      ; PAL
        beq :+
        iny
:       sty z_tile_animation_tick
        lda f:osa_tile_animation_count
        tax
@track: dex
        dex
        bmi @done
        lda f:osa_tile_animation_waits,x
        sec
        sbc z_tile_animation_tick
        sta f:osa_tile_animation_waits,x
        beq @step
        bcs @track
@step:  lda #$80
        sta VMAIN
        lda f:osa_tile_animation_steps,x
        tay
        osa_tile_animation_copy DMAP0
        osa_tile_animation_copy A1T0L
        osa_tile_animation_copy A1B0
        osa_tile_animation_copy DAS0L
        osa_tile_animation_copy VMADDL
        sep #$20
        lda #1
        sta MDMAEN
        rep #$20
        iny
        iny
        jsr osa_tile_animation_await
        bra @track
@done:  rts

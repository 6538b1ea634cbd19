; Colour cycles. The table is their count, and then for each: the bytes that it takes, the time of
; a step in 300ths of a second, the bytes of its colours, the count of its entries of CGRAM; then
; those entries (a byte each for the entry, and for the offset of its own colour); then the colours,
; twice over.
;; needs calls
;; size 220

OSA_CYCLES_MOST    = 8
OSA_CYCLES_PERIOD  = 2
OSA_CYCLES_SPAN    = 4
OSA_CYCLES_ENTRIES = 6
OSA_CYCLES_HEAD    = 8
z_cycles_one    = z_scratch + 0
z_cycles_colors = z_scratch + 4
z_cycles_tick   = z_scratch + 8

.segment "BSS"
osa_cycles_count: .res 2        ; doubled
osa_cycles_table: .res 4
osa_cycles_time:  .res OSA_CYCLES_MOST * 2
osa_cycles_turn:  .res OSA_CYCLES_MOST * 2      ; in bytes of colours; it counts down

.segment "CODE"
osa_cycles_reset:
        stz osa_cycles_count
        rts

osa_cycles_start:
        lda [z_scratch]
        asl a
        sta osa_cycles_count
        tax
:       stz osa_cycles_time - 2,x
        stz osa_cycles_turn - 2,x
        dex
        dex
        bne :-
        lda z_scratch
        inc a
        inc a
        sta osa_cycles_table
        lda z_scratch + 2
        sta osa_cycles_table + 2
        rts

osa_cycles_vblank:
        ldx osa_cycles_count
        bne :+
        rts
:       lda osa_cycles_table
        sta z_cycles_one
        lda osa_cycles_table + 2
        sta z_cycles_one + 2
        sta z_cycles_colors + 2
        ldy #5
        lda STAT78 - 1
        and #$1000      ; PAL
        beq :+
        iny
:       sty z_cycles_tick
@cycle: lda osa_cycles_time - 2,x
        clc
        adc z_cycles_tick
        ldy #OSA_CYCLES_PERIOD
        cmp [z_cycles_one],y
        bcc @wait
        sbc [z_cycles_one],y
        cmp [z_cycles_one],y
        bcc :+
        lda #0          ; a step is shorter than a frame at 50 Hz
:       pha
        jsr osa_cycles_step
        pla
@wait:  sta osa_cycles_time - 2,x
        lda [z_cycles_one]
        clc
        adc z_cycles_one
        sta z_cycles_one
        dex
        dex
        bne @cycle
        rts

; Keeps X.
osa_cycles_step:
        lda osa_cycles_turn - 2,x
        bne :+
        ldy #OSA_CYCLES_SPAN
        lda [z_cycles_one],y
:       dec a
        dec a
        sta osa_cycles_turn - 2,x
        ldy #OSA_CYCLES_ENTRIES
        lda [z_cycles_one],y
        asl a
        adc #OSA_CYCLES_HEAD
        tay
        adc z_cycles_one
        adc osa_cycles_turn - 2,x
        sta z_cycles_colors
        lda #0
        sep #$20
@entry: dey
        lda [z_cycles_one],y
        dey
        phy
        pha
        lda [z_cycles_one],y
        sta CGADD
        pla
        tay
        lda [z_cycles_colors],y
        sta CGDATA
        iny
        lda [z_cycles_colors],y
        sta CGDATA
        ply
        cpy #OSA_CYCLES_HEAD
        bne @entry
        rep #$20
        rts

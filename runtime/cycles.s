; Colour cycles. The table is their count, and then for each: the bytes that it takes, the time of
; a step in 300ths of a second, the bytes of its colours, the count of its entries of CGRAM; then
; those entries (a byte each for the entry, and for the offset of its own colour); then the colours,
; twice over.
;
; The steps that are due are queued after one VBlank, and sent in the next by one transfer.
;; needs calls
;; size 280

.ifndef OSA_CYCLES_ROOM
OSA_CYCLES_ROOM    = 1024
.endif
OSA_CYCLES_MOST    = 8
OSA_CYCLES_PERIOD  = 2
OSA_CYCLES_SPAN    = 4
OSA_CYCLES_ENTRIES = 6
OSA_CYCLES_HEAD    = 8
z_cycles_one    = z_scratch + 0
z_cycles_colors = z_scratch + 4
z_cycles_tick   = z_scratch + 8
z_cycles_at     = z_scratch + 10

.segment "BSS"
osa_cycles_count: .res 2        ; doubled
osa_cycles_table: .res 4
osa_cycles_time:  .res OSA_CYCLES_MOST * 2
osa_cycles_turn:  .res OSA_CYCLES_MOST * 2      ; in bytes of colours; it counts down
osa_cycles_queued: .res 2       ; bytes

.segment "BSS7E"
osa_cycles_queue: .res OSA_CYCLES_ROOM ; a spare byte, an entry's number and its colour

.segment "CODE"
osa_cycles_reset:
        stz osa_cycles_queued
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

osa_cycles_after:
        stz osa_cycles_queued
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
        phx
        ldx osa_cycles_queued
@entry: dey
        dey
        sty z_cycles_at
        lda [z_cycles_one],y
        xba
        sta f:osa_cycles_queue,x
        and #$FF
        tay
        lda [z_cycles_colors],y
        sta f:osa_cycles_queue + 2,x
        .repeat 4
        inx
        .endrepeat
        ldy z_cycles_at
        cpy #OSA_CYCLES_HEAD
        bne @entry
        stx osa_cycles_queued
        plx
        rts

osa_cycles_vblank:
        lda osa_cycles_queued
        beq @done
        sta DAS0L
        lda #((CGADD & $FF) << 8) | 3 ; twice to CGADD, then twice to CGDATA
        sta DMAP0
        lda #.loword(osa_cycles_queue)
        sta A1T0L
        sep #$20
        lda #$7E
        sta A1B0
        lda #1
        sta MDMAEN
        rep #$20
@done:  rts

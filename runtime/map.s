; Copies a map that is stored row by row, of up to 64x64 cells, into the 32x32 screens of a layer.
; The asset's table is the word for the cells around it, its height, its width and its far address.
; It needs no RAM, so that a game without scenes pays for nothing else.
;; needs quiet
;; size 256

; On the stack. The asset's table has the first four, and the call's argument is the last.
OSA_MAP_BLANK  = 1
OSA_MAP_HEIGHT = 3
OSA_MAP_WIDTH  = 5
OSA_MAP_SOURCE = 7
OSA_MAP_VRAM   = 16

.segment "CODE"
osa_map_load:
        phb
        jsr osa_quiet           ; the data bank is the table's only while no NMI can come
        tya
        sep #$20
        pha
        plb
        rep #$20
.repeat 5, field
        lda a:8 - 2 * field,x
        pha
.endrepeat
        pea 0
        plb
        plb

        ldy #$800               ; the layer's bytes
        lda OSA_MAP_WIDTH,s
        jsr osa_map_double
        lda OSA_MAP_HEIGHT,s
        jsr osa_map_double
        tya
        lsr a
        tay
        ldx #0
        jsr osa_map_fill
        inx
        jsr osa_map_fill

        ldx #0                  ; the row's place in the layer
@row:   lda OSA_MAP_WIDTH,s
        cmp #33
        bcc @narrow
        lda #32
        jsr osa_map_copy
        txa
        eor #$400               ; the screen on the right
        tax
        lda OSA_MAP_WIDTH,s
        sec
        sbc #32
        jsr osa_map_copy
        txa
        clc
        adc #32
        bit #$3E0
        beq @next               ; from the right screen's end to the lower left one
        eor #$400
        bra @next
@narrow:
        jsr osa_map_copy
        txa
        clc
        adc #32
@next:  tax
        lda OSA_MAP_HEIGHT,s
        dec a
        sta OSA_MAP_HEIGHT,s
        bne @row
        tsc
        clc
        adc #OSA_MAP_SOURCE + 3
        tcs
        plb
        plp
        rtl

; Doubles Y if a side of A cells takes two screens.
osa_map_double:
        cmp #33
        bcc :+
        tya
        asl a
        tay
:       rts

; Puts the blank word's low byte (X = 0) or high byte (X = 1) in Y words.
osa_map_fill:
        jsr osa_quiet
        lda OSA_MAP_VRAM + 2,s
        sta VMADDL
        sty DAS0L
        tsc
        clc
        adc #OSA_MAP_BLANK + 2
        phx
        adc 1,s
        plx
        sta A1T0L
        txa
        xba
        ora #$1808              ; from one address, to VMDATAL or VMDATAH
        sta DMAP0
        txa
        sep #$20
        lsr a
        ror a
        sta VMAIN
        stz A1B0
        lda #1
        sta MDMAEN
        rep #$20
        rts

; Copies the next A words to place X of the layer.
osa_map_copy:
        asl a
        tay
        jsr osa_quiet
        sty DAS0L
        txa
        clc
        adc OSA_MAP_VRAM + 2,s
        sta VMADDL
        lda OSA_MAP_SOURCE + 2,s
        sta A1T0L
        tya
        clc
        adc OSA_MAP_SOURCE + 2,s
        sta OSA_MAP_SOURCE + 2,s
        lda #$1801
        sta DMAP0
        sep #$20
        lda OSA_MAP_SOURCE + 4,s
        sta A1B0
        lda #$80
        sta VMAIN
        lda #1
        sta MDMAEN
        rep #$20
        rts

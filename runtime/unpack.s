; Unpacks the blocks of src/compress/pack.c. docs/compression.md has their format.
;
; A block's tokens are first copied by DMA to the end of the buffer, and the data grows over them
; from its start. So one MVN, within its bank, serves literals and matches alike.
;; needs calls quiet
;; size 3584

; PVSnesLib has variables from $7E8000 up, in a slot that its linker does not know to overlap ours.
.ifdef OSA_PVSNESLIB
OSA_UNPACK_BANK   = $7F
.else
OSA_UNPACK_BANK   = $7E
.endif
OSA_UNPACK_BASE   = OSA_UNPACK_BANK * $10000
OSA_UNPACK_MARGIN = 320
OSA_UNPACK_PIECE  = 512         ; bytes that DMA moves in three scanlines
OSA_UNPACK_PORT   = $8000       ; WMDATA

z_unpack_from     = z_scratch + 0       ; far
z_unpack_count    = z_scratch + 4
z_unpack_to       = z_scratch + 6       ; far
z_unpack_header   = z_scratch + 10      ; negative if the block is split
z_unpack_size     = z_scratch + 12
z_unpack_token    = z_scratch + 14      ; the address of the next
z_unpack_back     = z_scratch + 16      ; minus the last distance
z_unpack_last     = z_scratch + 18      ; a length less one
z_unpack_value    = z_scratch + 20

; The link sets it to the largest block of the game, and the margin.
.ifndef OSA_UNPACK_ROOM
OSA_UNPACK_ROOM = 32768 + OSA_UNPACK_MARGIN
.endif

.export unpack_buffer: far, unpack_buffer_end: far
.segment "BSS7E"
.ifndef OSA_PVSNESLIB
unpack_buffer: .res OSA_UNPACK_ROOM
unpack_buffer_end: .res 1       ; WLA-DX takes no label without a size
.endif
.segment "BSS7F"
.ifdef OSA_PVSNESLIB
unpack_buffer: .res OSA_UNPACK_ROOM
unpack_buffer_end: .res 1
.endif

.segment "CODE"
.macro osa_unpack_move bank
        .byte $54, bank, OSA_UNPACK_BANK ; MVN, which the two assemblers write differently
.endmacro

; Starts a DMA of Y bytes from z_unpack_from, with X for DMAP and BBAD.
osa_unpack_dma:
        stx DMAP0
        sty DAS0L
        ldx z_unpack_from
        stx A1T0L
        sep #$20
        lda z_unpack_from + 2
        sta A1B0
        lda #1
        sta MDMAEN
        rep #$20
        rts

; Copies z_unpack_count bytes from ROM to work RAM at A, in bank X. The pieces are short, so that a
; game whose screen is on gets its NMI in time.
osa_unpack_fetch:
        sta z_unpack_to
        stx z_unpack_to + 2
@piece: ldy z_unpack_count
        cpy #OSA_UNPACK_PIECE
        bcc :+
        ldy #OSA_UNPACK_PIECE
:       jsr osa_quiet
        lda z_unpack_to + 1
        sta WMADDM
        lda z_unpack_to
        sta WMADDL
        ldx #OSA_UNPACK_PORT
        jsr osa_unpack_dma
        inc z_unpack_from + 1
        inc z_unpack_from + 1
        inc z_unpack_to + 1
        inc z_unpack_to + 1
        lda z_unpack_count
        sec
        sbc #OSA_UNPACK_PIECE
        sta z_unpack_count
        beq :+
        bcs @piece
:       rts

; MVN sets the data bank, which an SDK's NMI does not mind. A ca65 game's may, so its interrupts
; come through here, and get bank 0 while ours is another. With its own link it has its own vectors.
.segment "BSS"
osa_unpack_banked: .res 2

.segment "CODE"
.ifdef OSA_CA65
.macro osa_unpack_interrupt handler
        php
        rep #$20
        pha
        lda f:osa_unpack_banked
        bne :+
        pla
        plp
        jml handler
:       pla
        plp
        phb
        pea 0
        plb
        plb
        phk
        pea .loword(osa_unpack_resume)
        php
        jml handler
.endmacro

.ifndef OSA_OWN_LINK
.import nmi, irq
.export osa_nmi, osa_irq
osa_nmi: osa_unpack_interrupt nmi
osa_irq: osa_unpack_interrupt irq
osa_unpack_resume:
        plb
        rti
.endif
.endif

osa_unpack_bank_in:
.ifdef OSA_CA65
        inc osa_unpack_banked
.endif
        pea OSA_UNPACK_BANK * $101
        plb
        plb
        rts

; Unpacks the block at z_unpack_from into the buffer. A scene's load list calls this too.
osa_unpack_block:
        ldy #2
        lda [z_unpack_from],y
        sta z_unpack_count
        lda [z_unpack_from]
        sta z_unpack_header
        and #$7FFF
        inc a
        sta z_unpack_size
        lda z_unpack_from
        clc
        adc #4
        sta z_unpack_from
        lda z_unpack_size
        clc
        adc #.loword(unpack_buffer) + OSA_UNPACK_MARGIN
        sec
        sbc z_unpack_count
        sta z_unpack_token
        ldx #OSA_UNPACK_BANK
        jsr osa_unpack_fetch
        jsr osa_unpack_bank_in
        ldy #.loword(unpack_buffer)
        jmp osa_unpack_next

osa_unpack_bank_out:
        pea 0
        plb
        plb
.ifdef OSA_CA65
        stz osa_unpack_banked
.endif
        rts

; Between tokens, Y is where the next byte goes. A token's code starts with twice its number in X,
; and the carry clear.
.macro osa_unpack_dispatch
        lda (z_unpack_token)
        and #$FF
        asl a
        tax
        jmp (.loword(osa_unpack_code),x)
.endmacro

; Leaves X at the byte after them.
.macro osa_unpack_literals count
        ldx z_unpack_token
        inx
.if count > 0
        lda #count - 1
        osa_unpack_move OSA_UNPACK_BANK
.endif
.endmacro

; The sources. A number from 1 to 128 is that distance.
OSA_UNPACK_NEAR  = 200
OSA_UNPACK_MID   = 201
OSA_UNPACK_EIGHT = 202
OSA_UNPACK_FAR   = 203
OSA_UNPACK_SAME  = 204
OSA_UNPACK_ZEROS = 205
OSA_UNPACK_ONES  = 206

; Reads what follows the literals, and leaves X at the match.
.macro osa_unpack_locate source
.if source > 128
.if source < OSA_UNPACK_SAME
        lda f:OSA_UNPACK_BASE,x
        inx
.if source = OSA_UNPACK_NEAR
        ora #$FF00
.endif
.if source = OSA_UNPACK_MID
        and #$FF
        ora #$FE00
.endif
.if source = OSA_UNPACK_EIGHT
        ora #$FF00
        asl a
        asl a
        asl a
        clc
.endif
.if source = OSA_UNPACK_FAR
        inx
.endif
        sta z_unpack_back
.endif
        stx z_unpack_token
        tya
        adc z_unpack_back
        tax
.else
        stx z_unpack_token
.if source = 1
        tyx
        dex
.else
        tya
        adc #$10000 - source
        tax
.endif
.endif
.endmacro

; Leaves in A the word to repeat. A distance of 2 is a fill too.
.macro osa_unpack_pattern source
.if source = OSA_UNPACK_ZEROS
        lda #0
.endif
.if source = OSA_UNPACK_ONES
        lda #$FFFF
.endif
.if source = 2
        tyx
        lda f:OSA_UNPACK_BASE - 2,x
.endif
.endmacro

; The commonest tokens have code of their own.
.macro osa_unpack_match count, source, length
        osa_unpack_literals count
        osa_unpack_locate source
        lda #length - 1
        jmp osa_unpack_copy
.endmacro

.macro osa_unpack_fill count, source, length
        osa_unpack_literals count
        stx z_unpack_token
.if source = 2
        osa_unpack_pattern source
        pha
.endif
        tya
        adc #length
        tax
.if source = 2
        pla
.else
        osa_unpack_pattern source
.endif
        jmp osa_unpack_filled - ((length + 1) >> 1) * 3
.endmacro

osa_unpack_01: osa_unpack_fill 0, OSA_UNPACK_ZEROS, 4
osa_unpack_02: osa_unpack_fill 0, OSA_UNPACK_ZEROS, 6
osa_unpack_03: osa_unpack_fill 0, OSA_UNPACK_ZEROS, 7
osa_unpack_04: osa_unpack_fill 0, OSA_UNPACK_ZEROS, 8
osa_unpack_05: osa_unpack_fill 0, OSA_UNPACK_ZEROS, 11
osa_unpack_06: osa_unpack_fill 0, OSA_UNPACK_ZEROS, 12
osa_unpack_07: osa_unpack_fill 0, OSA_UNPACK_ZEROS, 13
osa_unpack_08: osa_unpack_fill 0, OSA_UNPACK_ZEROS, 14
osa_unpack_09: osa_unpack_fill 0, OSA_UNPACK_ZEROS, 16
osa_unpack_10: osa_unpack_fill 0, OSA_UNPACK_ZEROS, 24
osa_unpack_11: osa_unpack_fill 1, OSA_UNPACK_ZEROS, 7
osa_unpack_12: osa_unpack_fill 1, OSA_UNPACK_ZEROS, 8
osa_unpack_13: osa_unpack_fill 1, OSA_UNPACK_ZEROS, 15
osa_unpack_14: osa_unpack_fill 2, OSA_UNPACK_ZEROS, 4
osa_unpack_15: osa_unpack_fill 2, OSA_UNPACK_ZEROS, 8
osa_unpack_16: osa_unpack_fill 3, OSA_UNPACK_ZEROS, 8
osa_unpack_17: osa_unpack_fill 4, OSA_UNPACK_ZEROS, 4
osa_unpack_18: osa_unpack_fill 4, OSA_UNPACK_ZEROS, 5
osa_unpack_19: osa_unpack_fill 4, OSA_UNPACK_ZEROS, 8
osa_unpack_20: osa_unpack_fill 4, OSA_UNPACK_ZEROS, 12
osa_unpack_21: osa_unpack_fill 5, OSA_UNPACK_ZEROS, 3
osa_unpack_22: osa_unpack_fill 5, OSA_UNPACK_ZEROS, 8
osa_unpack_23: osa_unpack_fill 8, OSA_UNPACK_ZEROS, 8
osa_unpack_24: osa_unpack_fill 0, OSA_UNPACK_ONES, 3
osa_unpack_25: osa_unpack_fill 0, OSA_UNPACK_ONES, 4
osa_unpack_26: osa_unpack_fill 0, OSA_UNPACK_ONES, 5
osa_unpack_27: osa_unpack_fill 0, OSA_UNPACK_ONES, 7
osa_unpack_28: osa_unpack_fill 0, OSA_UNPACK_ONES, 8
osa_unpack_29: osa_unpack_fill 0, OSA_UNPACK_ONES, 16
osa_unpack_30: osa_unpack_fill 1, OSA_UNPACK_ONES, 7
osa_unpack_31: osa_unpack_fill 1, OSA_UNPACK_ONES, 8
osa_unpack_32: osa_unpack_fill 2, OSA_UNPACK_ONES, 6
osa_unpack_33: osa_unpack_fill 2, OSA_UNPACK_ONES, 8
osa_unpack_34: osa_unpack_fill 4, OSA_UNPACK_ONES, 4
osa_unpack_35: osa_unpack_fill 8, OSA_UNPACK_ONES, 8
osa_unpack_36: osa_unpack_match 0, 1, 2
osa_unpack_37: osa_unpack_match 0, 1, 3
osa_unpack_38: osa_unpack_match 0, 1, 5
osa_unpack_39: osa_unpack_match 1, 1, 1
osa_unpack_40: osa_unpack_match 1, 1, 2
osa_unpack_41: osa_unpack_match 1, 1, 3
osa_unpack_42: osa_unpack_match 2, 1, 2
osa_unpack_43: osa_unpack_fill 0, 2, 16
osa_unpack_44: osa_unpack_fill 0, 2, 32
osa_unpack_45: osa_unpack_match 0, 8, 8
osa_unpack_46: osa_unpack_match 0, 64, 2
osa_unpack_47: osa_unpack_match 0, OSA_UNPACK_FAR, 4
osa_unpack_48: osa_unpack_match 0, OSA_UNPACK_FAR, 5
osa_unpack_49: osa_unpack_match 0, OSA_UNPACK_FAR, 6
osa_unpack_50: osa_unpack_match 0, OSA_UNPACK_SAME, 8

.repeat 16, word
        sta a:30 - 2 * word,y
.endrepeat
osa_unpack_filled:
        txy
osa_unpack_next:
        osa_unpack_dispatch

osa_unpack_copy:
        osa_unpack_move OSA_UNPACK_BANK
        osa_unpack_dispatch

; The others share code with all that differ only in length, which a table gives. A token with a
; count byte has in that table the place where it joins them.
OSA_UNPACK_FIRST_SHARED = 51
OSA_UNPACK_JOIN         = 6     ; bytes into osa_unpack_begin

.macro osa_unpack_begin count
        lda f:osa_unpack_lengths - 2 * OSA_UNPACK_FIRST_SHARED,x
        sta z_unpack_last
        osa_unpack_literals count
.endmacro

osa_unpack_counted:
        inc z_unpack_token
        lda (z_unpack_token)
        and #$FF
        sta z_unpack_last
        jmp (.loword(osa_unpack_lengths) - 2 * OSA_UNPACK_FIRST_SHARED,x)

.macro osa_unpack_after count, rest
        osa_unpack_begin count
        jmp rest
.endmacro

.macro osa_unpack_shared source
        osa_unpack_locate source
        lda z_unpack_last
        osa_unpack_move OSA_UNPACK_BANK
        osa_unpack_dispatch
.endmacro

.macro osa_unpack_shared_fill source
        stx z_unpack_token
        osa_unpack_pattern source
        jmp osa_unpack_spread
.endmacro

osa_unpack_zeros_8: osa_unpack_after 8, osa_unpack_zeros
osa_unpack_zeros_5: osa_unpack_after 5, osa_unpack_zeros
osa_unpack_zeros_2: osa_unpack_after 2, osa_unpack_zeros
osa_unpack_zeros_1: osa_unpack_after 1, osa_unpack_zeros
osa_unpack_zeros_0: osa_unpack_begin 0
osa_unpack_zeros: osa_unpack_shared_fill OSA_UNPACK_ZEROS

osa_unpack_ones_4: osa_unpack_after 4, osa_unpack_ones
osa_unpack_ones_1: osa_unpack_after 1, osa_unpack_ones
osa_unpack_ones_0: osa_unpack_begin 0
osa_unpack_ones: osa_unpack_shared_fill OSA_UNPACK_ONES

osa_unpack_back1_7: osa_unpack_after 7, osa_unpack_back1
osa_unpack_back1_6: osa_unpack_after 6, osa_unpack_back1
osa_unpack_back1_5: osa_unpack_after 5, osa_unpack_back1
osa_unpack_back1_4: osa_unpack_after 4, osa_unpack_back1
osa_unpack_back1_3: osa_unpack_after 3, osa_unpack_back1
osa_unpack_back1_2: osa_unpack_after 2, osa_unpack_back1
osa_unpack_back1_1: osa_unpack_after 1, osa_unpack_back1
osa_unpack_back1_0: osa_unpack_begin 0
osa_unpack_back1: osa_unpack_shared 1

osa_unpack_back2_0: osa_unpack_begin 0
osa_unpack_back2: osa_unpack_shared_fill 2

osa_unpack_back8_6: osa_unpack_after 6, osa_unpack_back8
osa_unpack_back8_1: osa_unpack_after 1, osa_unpack_back8
osa_unpack_back8_0: osa_unpack_begin 0
osa_unpack_back8: osa_unpack_shared 8

osa_unpack_back16_3: osa_unpack_after 3, osa_unpack_back16
osa_unpack_back16_2: osa_unpack_after 2, osa_unpack_back16
osa_unpack_back16_1: osa_unpack_after 1, osa_unpack_back16
osa_unpack_back16_0: osa_unpack_begin 0
osa_unpack_back16: osa_unpack_shared 16

osa_unpack_back32_2: osa_unpack_after 2, osa_unpack_back32
osa_unpack_back32_1: osa_unpack_after 1, osa_unpack_back32
osa_unpack_back32_0: osa_unpack_begin 0
osa_unpack_back32: osa_unpack_shared 32

osa_unpack_back64_3: osa_unpack_after 3, osa_unpack_back64
osa_unpack_back64_0: osa_unpack_begin 0
osa_unpack_back64: osa_unpack_shared 64

osa_unpack_back128_2: osa_unpack_after 2, osa_unpack_back128
osa_unpack_back128_0: osa_unpack_begin 0
osa_unpack_back128: osa_unpack_shared 128

osa_unpack_near_6: osa_unpack_after 6, osa_unpack_near
osa_unpack_near_2: osa_unpack_after 2, osa_unpack_near
osa_unpack_near_1: osa_unpack_after 1, osa_unpack_near
osa_unpack_near_0: osa_unpack_begin 0
osa_unpack_near: osa_unpack_shared OSA_UNPACK_NEAR

osa_unpack_mid_1: osa_unpack_after 1, osa_unpack_mid
osa_unpack_mid_0: osa_unpack_begin 0
osa_unpack_mid: osa_unpack_shared OSA_UNPACK_MID

osa_unpack_eight_4: osa_unpack_after 4, osa_unpack_eight
osa_unpack_eight_1: osa_unpack_after 1, osa_unpack_eight
osa_unpack_eight_0: osa_unpack_begin 0
osa_unpack_eight: osa_unpack_shared OSA_UNPACK_EIGHT

osa_unpack_far_8: osa_unpack_after 8, osa_unpack_far
osa_unpack_far_4: osa_unpack_after 4, osa_unpack_far
osa_unpack_far_3: osa_unpack_after 3, osa_unpack_far
osa_unpack_far_2: osa_unpack_after 2, osa_unpack_far
osa_unpack_far_1: osa_unpack_after 1, osa_unpack_far
osa_unpack_far_0: osa_unpack_begin 0
osa_unpack_far: osa_unpack_shared OSA_UNPACK_FAR

osa_unpack_same_5: osa_unpack_after 5, osa_unpack_same
osa_unpack_same_4: osa_unpack_after 4, osa_unpack_same
osa_unpack_same_3: osa_unpack_after 3, osa_unpack_same
osa_unpack_same_2: osa_unpack_after 2, osa_unpack_same
osa_unpack_same_1: osa_unpack_after 1, osa_unpack_same
osa_unpack_same_0: osa_unpack_begin 0
osa_unpack_same: osa_unpack_shared OSA_UNPACK_SAME

osa_unpack_stream_0:
        osa_unpack_begin 0
        lda z_unpack_last
        osa_unpack_move OSA_UNPACK_BANK
        stx z_unpack_token
        osa_unpack_dispatch

; Counts up from the one literal.
osa_unpack_rise_1:
        osa_unpack_begin 1
        stx z_unpack_token
        sep #$20
        lda f:OSA_UNPACK_BASE - 1,x
        ldx z_unpack_last
:       inc a
        sta a:0,y
        iny
        dex
        bpl :-
        rep #$20
        jmp osa_unpack_next

.macro osa_unpack_store first, end
.repeat (end - first) >> 1, word
        sta a:first + 2 * word,y
.endrepeat
        cpx #end
.endmacro

; Repeats the word in A, to the next multiple of 16 bytes at most.
osa_unpack_spread:
        ldx z_unpack_last
@round: osa_unpack_store 0, 8
        bcc @done
        osa_unpack_store 8, 16
        bcc @done
        osa_unpack_store 16, 32
        bcc @done
        osa_unpack_store 32, 48
        bcc @done
        osa_unpack_store 48, 64
        bcc @done
        sta z_unpack_value
        txa
        sbc #64
        tax
        stx z_unpack_last
        tya
        adc #63                 ; and the carry
        tay
        lda z_unpack_value
        jmp @round
@done:  tya
        sec
        adc z_unpack_last
        tay
        osa_unpack_dispatch

.macro osa_unpack_row code, count
.repeat count
        .addr code
.endrepeat
.endmacro

osa_unpack_code:
        .addr osa_unpack_bank_out
        .addr osa_unpack_01, osa_unpack_02, osa_unpack_03, osa_unpack_04, osa_unpack_05
        .addr osa_unpack_06, osa_unpack_07, osa_unpack_08, osa_unpack_09, osa_unpack_10
        .addr osa_unpack_11, osa_unpack_12, osa_unpack_13, osa_unpack_14, osa_unpack_15
        .addr osa_unpack_16, osa_unpack_17, osa_unpack_18, osa_unpack_19, osa_unpack_20
        .addr osa_unpack_21, osa_unpack_22, osa_unpack_23, osa_unpack_24, osa_unpack_25
        .addr osa_unpack_26, osa_unpack_27, osa_unpack_28, osa_unpack_29, osa_unpack_30
        .addr osa_unpack_31, osa_unpack_32, osa_unpack_33, osa_unpack_34, osa_unpack_35
        .addr osa_unpack_36, osa_unpack_37, osa_unpack_38, osa_unpack_39, osa_unpack_40
        .addr osa_unpack_41, osa_unpack_42, osa_unpack_43, osa_unpack_44, osa_unpack_45
        .addr osa_unpack_46, osa_unpack_47, osa_unpack_48, osa_unpack_49, osa_unpack_50
        osa_unpack_row osa_unpack_stream_0, 13
        osa_unpack_row osa_unpack_zeros_1, 1
        osa_unpack_row osa_unpack_zeros_2, 1
        osa_unpack_row osa_unpack_zeros_5, 1
        osa_unpack_row osa_unpack_zeros_8, 1
        osa_unpack_row osa_unpack_ones_0, 1
        osa_unpack_row osa_unpack_ones_1, 1
        osa_unpack_row osa_unpack_ones_4, 1
        osa_unpack_row osa_unpack_rise_1, 2
        osa_unpack_row osa_unpack_back1_1, 4
        osa_unpack_row osa_unpack_back1_2, 4
        osa_unpack_row osa_unpack_back1_3, 4
        osa_unpack_row osa_unpack_back1_4, 3
        osa_unpack_row osa_unpack_back1_5, 2
        osa_unpack_row osa_unpack_back1_6, 2
        osa_unpack_row osa_unpack_back1_7, 1
        osa_unpack_row osa_unpack_back8_0, 6
        osa_unpack_row osa_unpack_back8_1, 4
        osa_unpack_row osa_unpack_back8_6, 1
        osa_unpack_row osa_unpack_back16_0, 6
        osa_unpack_row osa_unpack_back16_1, 7
        osa_unpack_row osa_unpack_back16_2, 1
        osa_unpack_row osa_unpack_back16_3, 2
        osa_unpack_row osa_unpack_back32_0, 5
        osa_unpack_row osa_unpack_back32_1, 2
        osa_unpack_row osa_unpack_back32_2, 2
        osa_unpack_row osa_unpack_back64_0, 5
        osa_unpack_row osa_unpack_back64_3, 1
        osa_unpack_row osa_unpack_back128_0, 6
        osa_unpack_row osa_unpack_back128_2, 2
        osa_unpack_row osa_unpack_near_0, 11
        osa_unpack_row osa_unpack_near_1, 6
        osa_unpack_row osa_unpack_near_2, 3
        osa_unpack_row osa_unpack_near_6, 2
        osa_unpack_row osa_unpack_mid_0, 5
        osa_unpack_row osa_unpack_mid_1, 1
        osa_unpack_row osa_unpack_eight_0, 15
        osa_unpack_row osa_unpack_eight_1, 2
        osa_unpack_row osa_unpack_eight_4, 2
        osa_unpack_row osa_unpack_far_0, 10
        osa_unpack_row osa_unpack_far_1, 5
        osa_unpack_row osa_unpack_far_2, 3
        osa_unpack_row osa_unpack_far_3, 3
        osa_unpack_row osa_unpack_far_4, 2
        osa_unpack_row osa_unpack_far_8, 1
        osa_unpack_row osa_unpack_same_0, 9
        osa_unpack_row osa_unpack_same_1, 9
        osa_unpack_row osa_unpack_same_2, 4
        osa_unpack_row osa_unpack_same_3, 4
        osa_unpack_row osa_unpack_same_4, 3
        osa_unpack_row osa_unpack_same_5, 2
        osa_unpack_row osa_unpack_counted, 11

; Each less one, with a line for each source.
osa_unpack_lengths:
        .word 0, 1, 2, 3, 5, 8, 9, 10, 11, 18, 20, 23, 31
        .word 15, 6, 3, 3
        .word 13, 14, 7
        .word 2, 4
        .word 3, 4, 5, 6, 0, 2, 3, 5, 0, 1, 2, 4, 0, 1, 3, 0, 1, 0, 1, 0
        .word 1, 2, 3, 4, 6, 15, 1, 3, 5, 7, 1
        .word 2, 5, 7, 8, 9, 15, 1, 2, 8, 10, 12, 13, 14, 5, 4, 9
        .word 1, 4, 9, 12, 23, 6, 21, 0, 10
        .word 2, 3, 8, 13, 31, 4
        .word 1, 2, 3, 9, 11, 23, 2, 8
        .word 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 15, 2, 3, 4, 5, 6, 22, 2, 3, 5, 1, 2
        .word 2, 3, 4, 5, 7, 2
        .word 2, 3, 4, 5, 6, 7, 9, 10, 12, 13, 16, 17, 19, 23, 31, 10, 14, 3, 11
        .word 2, 6, 7, 8, 10, 11, 15, 20, 23, 31, 3, 4, 5, 6, 7, 3, 4, 5, 3, 4, 6, 3, 4, 3
        .word 1, 2, 3, 4, 5, 6, 10, 15, 23, 1, 2, 3, 4, 5, 6, 7, 9, 14, 1, 4, 5, 7, 1, 2
        .word 3, 4, 1, 3, 11, 1, 2
        .addr osa_unpack_stream_0 + OSA_UNPACK_JOIN, osa_unpack_zeros_0 + OSA_UNPACK_JOIN
        .addr osa_unpack_zeros_1 + OSA_UNPACK_JOIN, osa_unpack_zeros_2 + OSA_UNPACK_JOIN
        .addr osa_unpack_ones_0 + OSA_UNPACK_JOIN, osa_unpack_rise_1 + OSA_UNPACK_JOIN
        .addr osa_unpack_back2_0 + OSA_UNPACK_JOIN, osa_unpack_back16_0 + OSA_UNPACK_JOIN
        .addr osa_unpack_eight_0 + OSA_UNPACK_JOIN, osa_unpack_same_0 + OSA_UNPACK_JOIN
        .addr osa_unpack_same_2 + OSA_UNPACK_JOIN

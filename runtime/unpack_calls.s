; The calls that unpack an asset which is in no scene.
;; needs unpack
;; size 400
;; call void unpack_to_vram(const u8 *packed, u16 vram): Unpacks to VRAM from that word address on. The screen must be off.
;; call void unpack_to_ram(const u8 *packed, u8 *ram): Unpacks into work RAM, within one bank and outside unpack_buffer.

OSA_UNPACK_LOW    = $1800       ; for DMAP and BBAD: the low bytes of VRAM
OSA_UNPACK_HIGH   = $1900

z_unpack_parts    = z_scratch + 22      ; far
z_unpack_target   = z_scratch + 26      ; a VRAM address, or a far one
z_unpack_mode     = z_scratch + 30

.segment "CODE"
; The data of `N_label_packed`: DMAP and BBAD for VRAM, and then a row for each part. A row has
; the part's size, a byte that is 0 if it is not packed, and its far address. A size of 0 ends it.
.macro osa_unpack_open argument
        lda OSA_ARG + argument + 2,s
        sta z_unpack_parts + 2
        lda OSA_ARG + argument,s
        sta z_unpack_parts
        lda [z_unpack_parts]
        sta z_unpack_mode
.endmacro

unpack_to_vram:
        enter
        osa_unpack_open 2
        lda OSA_ARG,s
        sta z_unpack_target
@part:  jsr osa_unpack_part
        beq @end
        ldx z_unpack_mode
        bit z_unpack_header
        bpl @whole
        lsr z_unpack_count
        ldx #OSA_UNPACK_LOW
        jsr osa_unpack_send
        lda z_unpack_from
        clc
        adc z_unpack_count
        sta z_unpack_from
        ldx #OSA_UNPACK_HIGH
@whole: jsr osa_unpack_send
        lda z_unpack_size
        lsr a
        adc z_unpack_target
        sta z_unpack_target
        bra @part
@end:   leave

; From the buffer to the target in that bank, joining the halves of a split block.
.macro osa_unpack_deliver bank
        lda z_unpack_header
        bmi :+
        ldx #.loword(unpack_buffer)
        ldy z_unpack_target
        osa_unpack_move bank
        rts
:       lda z_unpack_size
        lsr a
        tay
        adc #.loword(unpack_buffer)
        sta z_unpack_from
        lda z_unpack_target
        adc z_unpack_size
        tax
        sep #$20
        dey
:       dex
        dex
        lda .loword(unpack_buffer),y
        sta f:bank * $10000,x
        lda (z_unpack_from),y
        sta f:bank * $10000 + 1,x
        dey
        bpl :-
        rep #$20
        rts
.endmacro

unpack_to_ram:
        enter
        osa_unpack_open 4
        lda OSA_ARG,s
        sta z_unpack_target
        lda OSA_ARG + 2,s       ; any bank but $7F is $7E, or a mirror of its start
        and #$FF
        cmp #$7F
        beq :+
        lda #$7E
:       sta z_unpack_target + 2
@part:  jsr osa_unpack_part
        beq @end
        bcs @packed
        lda z_unpack_target
        ldx z_unpack_target + 2
        jsr osa_unpack_fetch
        bra @next
@packed:
        jsr osa_unpack_bank_in
        jsr @deliver
        jsr osa_unpack_bank_out
@next:  lda z_unpack_target
        clc
        adc z_unpack_size
        sta z_unpack_target
        bra @part
@end:   leave

@deliver:
        lda z_unpack_target + 2
        lsr a
        bcs @upper
        osa_unpack_deliver $7E
@upper: osa_unpack_deliver $7F

; Sets z_unpack_from and z_unpack_count to the next part's data, in the buffer if the carry is set
; and else in ROM. Sets the zero flag if there is no more.
osa_unpack_part:
        ldy #2
        lda [z_unpack_parts],y
        beq @done
        sta z_unpack_size
        ldy #5
        lda [z_unpack_parts],y
        sta z_unpack_from
        iny
        lda [z_unpack_parts],y
        sta z_unpack_from + 1
        stz z_unpack_header
        ldy #4
        lda [z_unpack_parts],y
        tax
        lda z_unpack_parts
        clc
        adc #6
        sta z_unpack_parts
        txa
        lsr a
        bcc @ready
        jsr osa_unpack_block
        lda #.loword(unpack_buffer)
        sta z_unpack_from
        lda #OSA_UNPACK_BANK
        sta z_unpack_from + 2
        sec
@ready: lda z_unpack_size
        sta z_unpack_count
@done:  rts

; Sends z_unpack_count bytes to VRAM, as X says.
osa_unpack_send:
        jsr osa_quiet
        lda z_unpack_target
        sta VMADDL
        lda #$80
        cpx #OSA_UNPACK_LOW
        bne :+
        asl a
:       jsr @step
        ldy z_unpack_count
        jsr osa_unpack_dma
        lda #$80
@step:  sep #$20
        sta VMAIN
        rep #$20
        rts

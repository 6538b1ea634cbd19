; Prints on a scene's text layer. The calls change a copy of the layer's first 32x32 cells, and queue
; each row that really changed; scene_vblank sends the queue.
;
; The scene's table is the layer's address in VRAM, the most rows to send at once, the first font, the one
; for numbers and its ten digits, and a record for each set of strings: how many it has, their far address,
; and their font. A count of 0 ends the table. A font is the map word of glyph 0, and a shape. A set
; of strings starts with the offset of each; kinds/text/wrap.h has their bytes.
;; needs calls quiet
;; size 900
;; call void scene_print(u16 column, u16 row, u16 string): Writes one of the scene's strings on its text layer.
;; call void scene_print_number(u16 column, u16 row, u16 number, u16 digits): Writes so many digits, with zeros in front; or, for 0, as many as it has.
;; call void scene_print_glyph(u16 column, u16 row, u16 glyph): Writes one glyph of the first font, by its place in the picture.
;; call void scene_erase(u16 column, u16 row, u16 width, u16 height): Puts back what those cells showed when the scene was loaded.

OSA_TEXT_WIDE = 1               ; bits of a shape
OSA_TEXT_TALL = 2
OSA_TEXT_ROW_BYTES = 64
OSA_TEXT_MAP_BYTES = $800
OSA_TEXT_QUEUE_BYTES = 128      ; twice the rows, so that a full queue does not look empty
OSA_TEXT_LONG = $F8
OSA_TEXT_NEW_LINE = $FE

OSA_TEXT_ROWS_AT = 2            ; places in the table
OSA_TEXT_FONT_AT = 4
OSA_TEXT_NUMBER_FONT_AT = 8
OSA_TEXT_DIGITS_AT = 12
OSA_TEXT_STRINGS_AT = 32
OSA_TEXT_RECORD_BYTES = 10

z_text_pointer = z_scratch + 0
z_text_base    = z_scratch + 4
z_text_shape   = z_scratch + 6
z_text_column  = z_scratch + 8
z_text_row     = z_scratch + 10
z_text_left    = z_scratch + 12 ; bytes to the line's start
z_text_end     = z_scratch + 14 ; and to where it is cut off
z_text_changed = z_scratch + 16
z_text_number  = z_scratch + 18
z_text_cell    = z_scratch + 20
z_text_place   = z_scratch + 22 ; of a digit, from the right
z_text_power   = z_scratch + 24
z_text_word    = z_scratch + 26
z_text_small_end = z_scratch + 28 ; the line's end for glyphs of one tile, and 0 for larger ones

.segment "BSS7E"
osa_text_cells:  .res OSA_TEXT_MAP_BYTES
osa_text_loaded: .res OSA_TEXT_MAP_BYTES
osa_text_queue:  .res OSA_TEXT_QUEUE_BYTES ; of each row, its words from the start of the map
osa_text_table:  .res 4         ; the address is 0 in a scene without text
osa_text_first:  .res 2         ; places in the queue
osa_text_last:   .res 2

.segment "CODE"
.a16
.i16
osa_text_reset:
        lda #0
        sta f:osa_text_table
        sta f:osa_text_table + 2
        sta f:osa_text_first
        sta f:osa_text_last
        rts

; The map is read back from VRAM, so it does not matter how it came there.
osa_text_start:
        lda z_text_pointer
        sta f:osa_text_table
        lda z_text_pointer + 2
        sta f:osa_text_table + 2
        ldx #.loword(osa_text_cells)
        jsr osa_text_read_back
        ldx #.loword(osa_text_loaded)
osa_text_read_back:
        jsr osa_quiet_blank
        stx A1T0L
        ldx #$3981              ; from the two registers that read VRAM
        stx DMAP0
        ldx #OSA_TEXT_MAP_BYTES
        stx DAS0L
        lda [z_text_pointer]
        tax
        sep #$20
        lda #$7E
        sta A1B0
        lda #$80
        sta VMAIN
        stx VMADDL
        ldx $2139               ; the first word is given twice
        lda #1
        sta MDMAEN
        rep #$20
        rts

; Points at the scene's table. Sets the zero flag if there is none.
osa_text_find_table:
        lda f:osa_text_table + 2
        sta z_text_pointer + 2
        lda f:osa_text_table
        sta z_text_pointer
        ora z_text_pointer + 2
        rts

osa_text_vblank:
        lda f:osa_text_first
        cmp f:osa_text_last
        bne :+
        rts
:       tax
        jsr osa_text_find_table
        lda [z_text_pointer]
        sta z_text_base
        ldy #OSA_TEXT_ROWS_AT
        lda [z_text_pointer],y
        tay
        lda #$1801
        sta DMAP0
        sep #$20
        lda #$7E
        sta A1B0
        lda #$80
        sta VMAIN
        rep #$20
@row:   lda f:osa_text_queue,x
        ora z_text_base
        sta VMADDL
        eor z_text_base
        asl a
        adc #.loword(osa_text_cells)
        sta A1T0L
        lda #OSA_TEXT_ROW_BYTES
        sta DAS0L
        sep #$20
        lda #1
        sta MDMAEN
        rep #$21
        txa
        adc #2
        and #OSA_TEXT_QUEUE_BYTES - 1
        tax
        dey
        beq @done
        cmp f:osa_text_last
        bne @row
@done:  sta f:osa_text_first
        rts

; Queues the row that is A bytes into the map, unless it is waiting already. Keeps Y.
osa_text_queue_row:
        lsr a
        and #$3E0
        sta z_text_word
        lda f:osa_text_first
@look:  tax
        cmp f:osa_text_last
        beq @add
        lda f:osa_text_queue,x
        cmp z_text_word
        beq @done
        txa
        inc a
        inc a
        and #OSA_TEXT_QUEUE_BYTES - 1
        bra @look
@add:   inc a
        inc a
        and #OSA_TEXT_QUEUE_BYTES - 1
        sta f:osa_text_last
        lda z_text_word
        sta f:osa_text_queue,x
@done:  rts

; The start of every call: column in X, row in Y. Sets the zero flag if there is no text layer.
osa_text_open:
        stx z_text_column
        sty z_text_row
        lda osa_calls_ready
        and #$FFF0
        cmp #OSA_READY
        bne :+
        jmp osa_text_find_table
:       lda #0
        rts

; Takes the font at Y in the table.
osa_text_take_font:
        lda [z_text_pointer],y
        sta z_text_base
        iny
        iny
        lda [z_text_pointer],y
        sta z_text_shape
        rts

; Puts the first cell of the line in X. A line that is off the map ends where it starts.
osa_text_begin_line:
        stz z_text_changed
        stz z_text_end
        stz z_text_small_end
        lda z_text_shape
        and #OSA_TEXT_TALL
        lsr a
        adc z_text_row
        ora z_text_row
        ora z_text_column
        cmp #32
        bcs @off
        lda z_text_row
        xba
        lsr a
        lsr a
        sta z_text_left
        adc #OSA_TEXT_ROW_BYTES
        sta z_text_end
        ldx z_text_shape
        bne :+
        sta z_text_small_end
:       txa
        and #OSA_TEXT_WIDE
        beq :+
        dec z_text_end
        dec z_text_end
:       lda z_text_column
        asl a
        adc z_text_left
@off:   tax
        rts

; Queues the line's rows if they changed, and goes down past them. Keeps Y.
osa_text_end_line:
        jsr @row
        lda z_text_shape
        and #OSA_TEXT_TALL
        beq @done
        lda z_text_left
        clc
        adc #OSA_TEXT_ROW_BYTES
        sta z_text_left
@row:   inc z_text_row
        lda z_text_changed
        beq @done
        lda z_text_left
        jmp osa_text_queue_row
@done:  rts

; Y is never 0 here.
.macro osa_text_put offset
        cmp f:osa_text_cells + offset,x
        beq :+
        sta f:osa_text_cells + offset,x
        sty z_text_changed
:
.endmacro

; Writes glyph A at X, and moves X on. A glyph's tiles follow each other, a column at a time. Keeps Y.
osa_text_glyph:
        cpx z_text_small_end
        bcs @large
        adc z_text_base
        bra @put
@large: cpx z_text_end
        bcs @done
        pei (z_text_shape)
        lsr z_text_shape
        bcc :+
        asl a
:       lsr z_text_shape
        bcc :+
        asl a
:       clc
        adc z_text_base
        sta z_text_word
        pla
        sta z_text_shape
        lsr a
        bcc @column
        jsr @column
@column:
        lda z_text_shape
        cmp #OSA_TEXT_TALL
        lda z_text_word
        bcc @top
        inc a
        osa_text_put OSA_TEXT_ROW_BYTES
        lda z_text_word
        inc z_text_word
@top:   inc z_text_word
@put:   osa_text_put 0
        inx
        inx
@done:  rts

; For a call whose column is at that place on the stack, and whose row comes next.
.macro osa_text_enter column
        enter
        lda column,s
        tax
        lda column - 2,s
        tay
        jsr osa_text_open
.endmacro

scene_print:
        osa_text_enter OSA_ARG + 4
        beq @done
        ldy #OSA_TEXT_STRINGS_AT
@set:   lda [z_text_pointer],y
        beq @done
        lda OSA_ARG,s
        sec
        sbc [z_text_pointer],y
        bcc @found
        sta OSA_ARG,s
        tya
        adc #OSA_TEXT_RECORD_BYTES - 1
        tay
        bra @set

@found: iny
        iny
        lda [z_text_pointer],y
        tax
        iny
        iny
        lda [z_text_pointer],y
        pha
        iny
        iny
        jsr osa_text_take_font
        pla
        sta z_text_pointer + 2
        stx z_text_pointer
        lda OSA_ARG,s
        asl a
        tay
        lda [z_text_pointer],y
        tay
@line:  jsr osa_text_begin_line
@next:  lda [z_text_pointer],y
        iny
        and #$FF
        cmp #OSA_TEXT_LONG
        bcs @code
        cpx z_text_small_end
        bcs @glyph
        adc z_text_base
        osa_text_put 0
        inx
        inx
        bra @next
@glyph: jsr osa_text_glyph
        bra @next
@code:  cmp #OSA_TEXT_NEW_LINE
        bcs @end
        dey
        lda [z_text_pointer],y
        iny
        iny
        xba
        and #$3FF
        bra @glyph
@end:   php
        jsr osa_text_end_line
        plp
        beq @line
@done:  leave

scene_print_glyph:
        osa_text_enter OSA_ARG + 4
        beq @done
        ldy #OSA_TEXT_FONT_AT
        jsr osa_text_take_font
        jsr osa_text_begin_line
        lda OSA_ARG,s
        jsr osa_text_glyph
        jsr osa_text_end_line
@done:  leave

; By subtraction, since a game's NMI may use the divider.
scene_print_number:
        osa_text_enter OSA_ARG + 6
        beq @done
        ldy #OSA_TEXT_NUMBER_FONT_AT
        jsr osa_text_take_font
        lda OSA_ARG + 2,s
        sta z_text_number
        lda OSA_ARG,s
        and #31
        asl a
        tax
        bne @limit
@count: inx
        inx
        jsr osa_text_compare
        bcs @count
@limit: jsr osa_text_compare
        bcc :+
        dec a                   ; too large for its digits: all nines
        sta z_text_number
:       stx z_text_place
        jsr osa_text_begin_line
        stx z_text_cell

@digit: ldx z_text_place
        dex
        dex
        bmi @end
        stx z_text_place
        ldy #OSA_TEXT_DIGITS_AT
        jsr osa_text_compare
        bcc @show
        lda z_text_number
:       iny
        iny
        sbc z_text_power
        cmp z_text_power
        bcs :-
        sta z_text_number
@show:  lda [z_text_pointer],y
        ldx z_text_cell
        jsr osa_text_glyph
        stx z_text_cell
        bra @digit
@end:   jsr osa_text_end_line
@done:  leave

; Sets carry if the number has reached ten to the power X / 2, which is then in A and z_text_power.
osa_text_compare:
        cpx #10
        bcs @never
        lda f:osa_text_powers,x
        sta z_text_power
        lda z_text_number
        cmp z_text_power
        lda z_text_power
        rts
@never: clc
        rts

osa_text_powers:
        .word 1, 10, 100, 1000, 10000

scene_erase:
        osa_text_enter OSA_ARG + 6
        beq @done
        stz z_text_shape
@line:  lda OSA_ARG,s
        beq @done
        dec a
        sta OSA_ARG,s
        lda OSA_ARG + 2,s
        tay
        jsr osa_text_begin_line
        lda z_text_end
        beq @done
        iny
@cell:  dey
        beq @end
        lda f:osa_text_loaded,x
        osa_text_put 0
        inx
        inx
        cpx z_text_end
        bcc @cell
@end:   jsr osa_text_end_line
        bra @line
@done:  leave

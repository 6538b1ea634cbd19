; The loaded level's size, and what its tiles say of each place.
;
; A map is a tree in which equal parts are kept once:
;   rows       for each 256 pixels down, the far address of a row of pages' far addresses
;   page       256x256 pixels: 8x8 blocks
;   block      32x32 pixels: 2x2 metatiles
;   metatile   16x16 pixels: 2x2 cells
; Blocks and metatiles are four arrays of words, one for each corner, which may overlap. A word that
; names one is its offset in them. Here a cell is the offset of a record: the flags, then each number.
;; needs calls
;; size 400
;; call u16 scene_level_width(): Gives the loaded level's width in pixels.
;; call u16 scene_level_height(): Gives its height.
;; call u16 scene_cell(u16 x, u16 y): Gives the flags of the level's tiles at that pixel; 0 outside the level.
;; call s16 scene_cell_number(u16 x, u16 y, u16 which): Gives a number property of the tile there, counting in `numbers` from 0.

; The table. Each address takes four bytes.
OSA_LEVEL_WIDTH   = 0
OSA_LEVEL_HEIGHT  = 2
OSA_LEVEL_RECORD  = 4           ; the size of one; if 0, nothing below is used
OSA_LEVEL_RECORDS = 6
OSA_LEVEL_ROWS    = 10
OSA_LEVEL_BLOCKS  = 14
OSA_LEVEL_CELLS   = 30
OSA_LEVEL_SIZE    = 46

.segment "BSS7E"
osa_level_table: .res OSA_LEVEL_SIZE

.segment "CODE"
z_level_from  = z_scratch + 0
z_level_x     = z_scratch + 4
z_level_y     = z_scratch + 6
z_level_field = z_scratch + 8
z_level_part  = z_scratch + 10

        .a16
        .i16
osa_level_reset:
        lda #0
        sta f:osa_level_table + OSA_LEVEL_WIDTH
        sta f:osa_level_table + OSA_LEVEL_HEIGHT
        rts

osa_level_start:
        ldx #OSA_LEVEL_SIZE - 2
:       txy
        lda [z_level_from],y
        sta f:osa_level_table,x
        dex
        dex
        bpl :-
        rts

scene_level_width:
        enter
        lda f:osa_level_table + OSA_LEVEL_WIDTH
        tax
        leave

scene_level_height:
        enter
        lda f:osa_level_table + OSA_LEVEL_HEIGHT
        tax
        leave

scene_cell_number:
        enter
        lda OSA_ARG,s
        inc a
        asl a
        sta z_level_field
        lda OSA_ARG + 4,s
        sta z_level_x
        lda OSA_ARG + 2,s
        bra osa_level_look

; Replaces Y, which names a block or a metatile, by its corner under the pixel.
.macro osa_level_corner arrays, side
        ldx #0
        lda z_level_x
        and #side
        beq :+
        ldx #4
:       lda z_level_y
        and #side
        beq :+
        txa
        ora #8
        tax
:       lda f:osa_level_table + arrays,x
        sta z_level_from
        lda f:osa_level_table + arrays + 2,x
        sta z_level_from + 2
        lda [z_level_from],y
.endmacro

; Replaces the pointer by the one that it points at, for that page across or down.
.macro osa_level_follow
        xba
        and #$FF
        asl a
        asl a
        tay
        lda [z_level_from],y
        tax
        iny
        iny
        lda [z_level_from],y
        stx z_level_from
        sta z_level_from + 2
.endmacro

osa_level_outside:
        ldx #0
        leave

scene_cell:
        enter
        stz z_level_field
        lda OSA_ARG + 2,s
        sta z_level_x
        lda OSA_ARG,s
osa_level_look:
        sta z_level_y
        cmp f:osa_level_table + OSA_LEVEL_HEIGHT
        bcs osa_level_outside
        lda z_level_x
        cmp f:osa_level_table + OSA_LEVEL_WIDTH
        bcs osa_level_outside
        lda z_level_field
        cmp f:osa_level_table + OSA_LEVEL_RECORD
        bcs osa_level_outside

        lda f:osa_level_table + OSA_LEVEL_ROWS
        sta z_level_from
        lda f:osa_level_table + OSA_LEVEL_ROWS + 2
        sta z_level_from + 2
        lda z_level_y
        osa_level_follow
        lda z_level_x
        osa_level_follow
        lda z_level_x
        and #$E0
        lsr a
        lsr a
        lsr a
        sta z_level_part
        lda z_level_y
        and #$E0
        ora z_level_part
        lsr a
        tay
        lda [z_level_from],y
        tay
        osa_level_corner OSA_LEVEL_BLOCKS, 16
        tay
        osa_level_corner OSA_LEVEL_CELLS, 8
        clc
        adc z_level_field
        tay
        lda f:osa_level_table + OSA_LEVEL_RECORDS
        sta z_level_from
        lda f:osa_level_table + OSA_LEVEL_RECORDS + 2
        sta z_level_from + 2
        lda [z_level_from],y
        tax
        leave

; A flight over a Mode 7 plane. The D-pad moves, and L and R turn.
.include "snes.i65"
.include "res/ground.i65"
.include "res/perspective.i65"
.export main

START_X    = 650
START_Y    = 660
FRACTION   = 6                  ; bits of a position below the pixel, so a word spans the plane
TURN_DELAY = 3                  ; frames for each step of a turn

; The word of a table for the line where the scale is 1: the plain sine or cosine, times 256.
UNIT_AT = 3 * PERSPECTIVE_ZOOM - 2
.assert PERSPECTIVE_ZOOM <= PERSPECTIVE_LINES, error, "this example needs zoom <= lines"

.zeropage
camera_x:  .res 2
camera_y:  .res 2
angle:     .res 2
turn_wait: .res 2
sine:      .res 2               ; of one frame's travel
cosine:    .res 2
table:     .res 4

.rodata
cos_tables:  perspective_cos_addresses
sin_tables:  perspective_sin_addresses
nsin_tables: perspective_nsin_addresses

; Points an HDMA channel, and `table`, at the table whose address is at tables + X.
.macro aim channel, register, tables
        lda #2 | <register << 8 ; one register, written twice
        sta DMAP0 + channel * $10
        lda tables + 1,x
        sta A1T0H + channel * $10
        sta table + 1
        lda tables,x
        sta A1T0L + channel * $10
        sta table
.endmacro

.macro read_step variable
        ldy #UNIT_AT
        lda [table],y
        cmp #$8000
        ror                     ; halved, with its sign: two pixels a frame
        sta variable
.endmacro

.macro add_if key, position, step
        lda JOY1L
        and #key
        beq :+
        clc
        lda position
        adc step
        sta position
:
.endmacro

.macro subtract_if key, position, step
        lda JOY1L
        and #key
        beq :+
        sec
        lda position
        sbc step
        sta position
:
.endmacro

.macro write_twice register
        sep #$20
        sta register
        xba
        sta register
        xba
        rep #$20
.endmacro

; The plane turns about `position`, which is shown `offset` pixels into the screen.
.macro place position, centre, scroll, offset
        lda position
.repeat FRACTION
        lsr
.endrepeat
        write_twice centre
        sec
        sbc #offset
        write_twice scroll
.endmacro

.code
.a8
.i16
main:   dma_to_mode7 ground_map, ground_map_end - ground_map, ground_tiles, ground_tiles_end - ground_tiles
        dma_to_cgram 0, ground_pal, ground_pal_end - ground_pal
        lda #7
        sta BGMODE
        lda #1                  ; BG1
        sta TM
        ldx #START_X << FRACTION
        stx camera_x
        ldx #START_Y << FRACTION
        stx camera_y
        lda #$81                ; NMI, and read the pads
        sta NMITIMEN

frame:  wai
        rep #$20
        jsr show
        sep #$20
        lda #%1111
        sta HDMAEN
        lda #15
        sta INIDISP
:       lda HVBJOY              ; until the pads have been read
        lsr
        bcs :-
        rep #$20
        jsr move
        jsr turn
        bra frame

.a16
show:   place camera_x, M7X, BG1HOFS, 128
        place camera_y, M7Y, BG1VOFS, PERSPECTIVE_LINES
        lda angle
        asl
        adc angle
        tax
        aim 0, M7A, cos_tables
        aim 1, M7B, sin_tables
        read_step sine
        aim 2, M7C, nsin_tables
        aim 3, M7D, cos_tables
        read_step cosine
        rts

move:   subtract_if KEY_UP, camera_x, sine
        subtract_if KEY_UP, camera_y, cosine
        add_if KEY_DOWN, camera_x, sine
        add_if KEY_DOWN, camera_y, cosine
        subtract_if KEY_LEFT, camera_x, cosine
        add_if KEY_LEFT, camera_y, sine
        add_if KEY_RIGHT, camera_x, cosine
        subtract_if KEY_RIGHT, camera_y, sine
        rts

turn:   dec turn_wait
        bpl @done
        stz turn_wait
        lda JOY1L
        and #KEY_L | KEY_R
        beq @done
        ldx #TURN_DELAY - 1
        stx turn_wait
        ldx #1
        and #KEY_L
        bne :+
        ldx #PERSPECTIVE_ANGLES - 1
:       txa
        clc
        adc angle
        cmp #PERSPECTIVE_ANGLES
        bcc :+
        sbc #PERSPECTIVE_ANGLES
:       sta angle
@done:  rts

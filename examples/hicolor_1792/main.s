; A still picture with four palettes for each row of tiles. CGRAM holds those of two rows: while one
; row is drawn, an IRQ on each of its 8 lines sends 16 bytes of the next row's.
.include "snes.i65"
.include "res/sunset.i65"
.export main, irq

TILES_AT   = $0000              ; VRAM words
MAP_AT     = $3C00
LINES      = SUNSET_ROWS * 8
LINE_BYTES = 16
IRQ_DOT    = 40                 ; early enough for the handler to be ready at H-blank

.code
.a8
.i16
main:   sunset_tiles_load TILES_AT
.ifdef SUNSET_MAP_SIZE          ; layout = "adaptive" brings its own map
        sunset_map_load MAP_AT
.else
        dma_to_vram MAP_AT, map, map_end - map
.endif
        lda #1                  ; Mode 1, BG1
        sta BGMODE
        sta TM
        lda #>MAP_AT
        sta BG1SC
        lda #$FF                ; the screen starts at line 1 of the map, so scroll by -1
        sta BG1VOFS
        sta BG1VOFS

        stz DMAP0
        lda #<CGDATA
        sta BBAD0
        lda #^sunset_pal
        sta A1B0
        ldx #IRQ_DOT
        stx HTIMEL
        stz VTIMEL              ; unused, but with any other value bsnes gives no IRQ on line 0
        stz VTIMEH
        lda #$10                ; an IRQ on every line
        sta NMITIMEN
        cli

        ldx #2 * 262            ; lines: a whole frame sends the first row's palettes
:       wai
        dex
        bne :-
:       bit HVBJOY
        bpl :-
        lda #15
        sta INIDISP
:       wai
        bra :-

irq:    rep #$20
        pha
        sep #$20
        lda TIMEUP
        lda HVBJOY
        bmi @done               ; VBlank
        lda SLHV                ; latches the beam's place
        lda STAT78              ; makes OPVCT give its low byte
        lda OPVCT
        cmp #LINES
        bcs @done
        adc #8                  ; one row ahead; the last row sends the next frame's first
        cmp #LINES
        bcc :+
        sbc #LINES
:       rep #$20
        and #$FF
        asl
        asl
        asl                     ; in colours
        pha
        asl                     ; in bytes
        adc #.loword(sunset_pal)
        sta A1T0L
        lda #LINE_BYTES
        sta DAS0L
        pla
        sep #$20
        and #127
        sta CGADD
        lda #1
:       bit HVBJOY              ; CGRAM can be written only during H-blank
        bvc :-
        sta MDMAEN
@done:  rep #$20
        pla
        rti

.ifndef SUNSET_MAP_SIZE
; Tiles in order; a palette for each 8 of them, from banks 0-3 on even rows and 4-7 on odd ones.
.rodata
map:
.repeat SUNSET_ROWS * 32, tile
        .word tile | (tile / 8 .mod 8) << 10
.endrepeat
map_end:
.endif

; A balloon drifts over two backgrounds that scroll at different speeds. The D-pad steers it.
.include "snes.i65"
.include "res/dusk.i65"
.export main

LAST_X    = 256 - DUSK_BALLOON_WIDTH
LAST_Y    = 216 - DUSK_BALLOON_HEIGHT
FRAME_END = <-128       ; as an item's dx

.struct Item            ; of a metasprite
        dx         .word
        dy         .word
        tile       .word
        attributes .word
.endstruct

.zeropage
time:      .res 2
balloon_x: .res 1
balloon_y: .res 1
top:       .res 1       ; balloon_y, with the bobbing

.rodata
        dusk_balloon_metasprite_tables

; Moves a byte by one, between 0 and `last`, while one of two buttons is held.
.macro steer place, back, on, last
        lda JOY1H
        and #>back
        beq :+
        lda place
        beq :+
        dec place
:       lda JOY1H
        and #>on
        beq :+
        lda place
        cmp #last
        beq :+
        inc place
:
.endmacro

; Sends time >> shift to a scroll register.
.macro scroll register, shift
        rep #$20
        lda time
        .repeat shift
        lsr
        .endrepeat
        sep #$20
        sta register
        xba
        sta register
.endmacro

.code
.a8
.i16
main:   lda #DUSK_BALLOON_X
        sta balloon_x
        lda #DUSK_BALLOON_Y
        sta balloon_y
        dusk_load
        lda #$81        ; VBlank interrupts, and reading the pads
        sta NMITIMEN
        lda #15
        sta INIDISP

frame:  wai
        scroll DUSK_SHORE_HOFS, 1
        scroll DUSK_MOUNTAINS_HOFS, 3
        jsr draw_balloon
:       lda HVBJOY      ; until the pads have been read
        lsr
        bcs :-
        steer balloon_x, KEY_LEFT, KEY_RIGHT, LAST_X
        steer balloon_y, KEY_UP, KEY_DOWN, LAST_Y
        ldx time
        inx
        stx time
        jmp frame

; The frames have their tile numbers and palette already, and the scene has set the sprites' size.
draw_balloon:
        lda time
        lsr
        lsr
        lsr
        and #15
        cmp #8          ; 0 to 7 and back
        bcc :+
        eor #15
:       clc
        adc balloon_y
        sta top

        ldx #.loword(dusk_balloon_metasprite0)
        lda time
        and #8
        beq :+
        ldx #.loword(dusk_balloon_metasprite1)
:       stz OAMADDL
        stz OAMADDH
item:   lda a:Item::dx,x
        cmp #FRAME_END
        beq done
        clc
        adc balloon_x
        sta OAMDATA
        lda a:Item::dy,x
        clc
        adc top
        sta OAMDATA
        lda a:Item::tile,x
        sta OAMDATA
        lda a:Item::tile+1,x
        ora a:Item::attributes,x
        sta OAMDATA
        .repeat .sizeof(Item)
        inx
        .endrepeat
        bra item
done:   rts

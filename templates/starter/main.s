; The game in assembly. The D-pad moves the hero.
.include "snes.i65"
.include "res/screen.i65"       ; made from res/screen.toml
.export main

.zeropage
hero_x: .res 1
hero_y: .res 1

.bss
sprites: .res 4 * SCREEN_HERO_SPRITES   ; the hero's entries for OAM: x, y, tile and attributes

.rodata
        screen_hero_metasprite_tables

.struct Item                    ; one sprite of a metasprite
        dx         .word
        dy         .word
        tile       .word
        attributes .word
.endstruct

; While the key is held, `step` (inc or dec) takes the position toward the limit.
.macro steer key, position, step, limit
        lda JOY1H
        and #>key
        beq :+
        lda position
        cmp #limit
        beq :+
        step position
:
.endmacro

.code
.a8
.i16
main:   screen_load
        lda #SCREEN_HERO_X
        sta hero_x
        lda #SCREEN_HERO_Y
        sta hero_y
        lda #$81                ; an NMI at each VBlank, and read the pads
        sta NMITIMEN

frame:  ldx #.loword(screen_hero_metasprite0)
        jsr draw_hero
        wai                     ; sprites can be changed only during VBlank
        ldx #0                  ; the hero's come first
        stx OAMADDL
        dma_copy 0, OAMDATA, sprites, 4 * SCREEN_HERO_SPRITES
        lda #15                 ; full brightness
        sta INIDISP

:       bit HVBJOY              ; by the end of VBlank the pads have been read
        bmi :-
        steer KEY_LEFT, hero_x, dec, 0
        steer KEY_RIGHT, hero_x, inc, 256 - SCREEN_HERO_WIDTH
        steer KEY_UP, hero_y, dec, 0
        steer KEY_DOWN, hero_y, inc, 224 - SCREEN_HERO_HEIGHT
        jmp frame

; Fills `sprites` from the metasprite that X points at. The scene has set their size.
draw_hero:
        ldy #0
:       lda a:Item::dx,x
        clc
        adc hero_x
        sta sprites,y
        lda a:Item::dy,x
        clc
        adc hero_y
        sta sprites+1,y
        lda a:Item::tile,x
        sta sprites+2,y
        lda a:Item::tile+1,x    ; the tile's ninth bit
        ora a:Item::attributes,x
        sta sprites+3,y
        .repeat .sizeof(Item)
        inx
        .endrepeat
        .repeat 4
        iny
        .endrepeat
        cpy #4 * SCREEN_HERO_SPRITES
        bne :-
        rts

; From power-on to the game's `main`, and the vectors. The header before them is filled in after
; the link, by `opensnes-assets rom finish`.
.include "snes.i65"

.import main, osa_nmi, osa_irq, __DATA_LOAD__, __DATA_RUN__, __DATA_SIZE__
.export ignore_irq, ignore_interrupt

FORCED_BLANK = $80
FIXED_SOURCE = $08      ; in DMAP0
STACK_TOP    = $1FFF
BELOW_SCREEN = 224

.segment "DATA"          ; so that the linker defines its place even if the game has none
.segment "STARTUP"

reset:  sei
        clc
        xce
        jml start       ; into the fast banks, if the ROM is linked there

start:  rep #$38        ; 16-bit registers, and no decimal mode
        ldx #STACK_TOP
        txs
        lda #0
        tcd
        phk
        plb
        sep #$20
        stz NMITIMEN
        stz HDMAEN
        lda #^start >> 7
        sta MEMSEL
        lda #FORCED_BLANK
        sta INIDISP

        ; Twice each, since the scroll and matrix registers take two bytes.
        ldx #SETINI - OBSEL
:       stz OBSEL,x
        stz OBSEL,x
        dex
        bpl :-
        lda #$E0        ; all three channels of the fixed colour
        sta COLDATA
        lda #1
        stz M7A
        sta M7A
        stz M7D
        sta M7D
        lda #$FF        ; bit 7 lets SLHV latch the beam's place
        sta WRIO

        ; A size of 0 is 65536.
        lda #$80
        sta VMAIN
        dma_copy FIXED_SOURCE | 1, VMDATAL, zero, 0
        dma_copy FIXED_SOURCE, CGDATA, zero, 512
        stz OAMADDL
        dma_copy FIXED_SOURCE, OAMDATA, hidden, 512
        dma_copy FIXED_SOURCE, OAMDATA, zero, 32
        stz OAMADDL
        stz WMADDL
        stz WMADDM
        stz WMADDH
        dma_copy FIXED_SOURCE, WMDATA, zero, 0
        sta MDMAEN      ; the second half of work RAM

        ldx #__DATA_SIZE__
        bra @test
@copy:  lda f:__DATA_LOAD__,x
        sta f:__DATA_RUN__,x
@test:  dex
        bpl @copy
        jml main

zero:   .byte 0
hidden: .byte BELOW_SCREEN

; These are the game's nmi and irq, unless unpack.s is linked.
on_nmi: jml osa_nmi
on_irq: jml osa_irq

; These stand in for the handlers that the game does not export. An IRQ that is not acknowledged
; comes again at once.
ignore_irq:
        sep #$20
        pha
        lda f:TIMEUP
        pla
ignore_interrupt:
return: rti

.segment "VECTORS"
        ;     unused  COP     BRK     ABORT   NMI     RESET  IRQ
        .addr 0, 0,   return, return, return, on_nmi, 0,     on_irq     ; native
        .addr 0, 0,   return, 0,      return, return, reset, return     ; emulation

; The IRQ handler of main.c, which has no time for a C function's prologue. On each line it sends
; 16 bytes of the next row's palettes, on DMA channel 6. The data bank is unknown: addresses are long.
.DEFINE LINES 224

.SECTION "stream" SUPERFREE
stream_palettes:
        rep #$20
        .ACCU 16
        pha
        sep #$20
        .ACCU 8
        lda.l $4211             ; TIMEUP
        lda.l $4212             ; HVBJOY
        bmi _done               ; VBlank
        lda.l $2137             ; SLHV latches the beam's place
        lda.l $213F             ; STAT78 makes OPVCT give its low byte
        lda.l $213D             ; OPVCT
        cmp #LINES
        bcs _done
        adc #8                  ; one row ahead; the last row sends the next frame's first
        cmp #LINES
        bcc +
        sbc #LINES
+       rep #$20
        .ACCU 16
        and #$00FF
        asl
        asl
        asl                     ; in colours
        pha
        asl                     ; in bytes
        adc #sunset_pal & $FFFF
        sta.l $4362             ; A1T6
        lda #16
        sta.l $4365             ; DAS6
        pla
        sep #$20
        .ACCU 8
        and #127
        sta.l $2121             ; CGADD
        lda #:sunset_pal
        sta.l $4364             ; A1B6
-       lda.l $4212             ; CGRAM can be written only during H-blank
        and #$40                ; which is also channel 6's bit
        beq -
        sta.l $420B             ; MDMAEN
_done:  rep #$20
        .ACCU 16
        pla
        rti
.ENDS

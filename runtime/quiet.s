; Keeps a game's NMI out of a transfer. NMITIMEN cannot be read, so the NMI cannot be turned off and
; back on; but it comes only as VBlank begins.
;; needs registers
;; size 64

OSA_QUIET_LATE_LINE = 219

.segment "CODE"
; Returns when no NMI can come for five scanlines. Changes only A.
osa_quiet:
        php
        sep #$20
@look:  lda f:SLHV
        lda f:STAT78
        lda f:OPVCT
        xba
        lda f:OPVCT     ; so that the next reader gets the low byte first
        xba
        cmp #OSA_QUIET_LATE_LINE
        bcc @done
        lda f:HVBJOY
        bpl @look
        lda f:HVBJOY    ; again, since the NMI comes just after the flag, and may outlast VBlank
        bpl @look
@done:  plp
        rts

; The same, in forced blank, which a game's NMI may have ended.
osa_quiet_blank:
        jsr osa_quiet
        php
        sep #$20
        lda #$80
        sta f:INIDISP
        plp
        rts

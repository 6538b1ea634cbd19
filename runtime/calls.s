; The way into and out of a call, and the scratch that it may use.
;; needs registers

OSA_ARG   = 8           ; where the last argument is on the stack, after `enter`
OSA_READY = $5CE0       ; unlikely in RAM that nothing has written

; Only ca65 gets this segment. C callers have the same 32 bytes free, their compiler's own scratch.
.segment "ZEROPAGE"
z_scratch: .res 32

.segment "BSS"
osa_calls_ready: .res 2 ; OSA_READY once a scene is loaded, and one more while a call runs

.segment "CODE"
.ifndef OSA_CA65
z_scratch = 0
.endif

; Keeps X and Y, which hold the address and the bank of an asset's own table.
.macro enter_table
        .a16
        .i16
        phb
        phd
.ifdef OSA_CA65
        pea 0
        pld
.endif
        pea 0
        plb
        plb
        inc osa_calls_ready
.endmacro

.macro enter
        php
        rep #$30
        enter_table
.endmacro

; With 16-bit registers. OpenSNES takes a result from A, and PVSnesLib from its first scratch word.
.macro leave
        dec osa_calls_ready
.ifndef OSA_CA65
        txa
        sta z_scratch
.endif
        pld
        plb
        plp
        rtl
.endmacro

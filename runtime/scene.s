; Loads a scene, and runs the other routines' hooks. By itself it needs no RAM.
;
; A load list is a row of groups. A group is a count and so many writes of three bytes: a register's
; address, and a value. No NMI comes within a group, and a DMA ends one. A count of $FF is a call:
; the routine's address less one, then the far address that it gets. A count of 0 ends the list, and
; HDMAEN's value follows.
;; needs quiet
;; size 256
;; call void scene_vblank(): Sends what was prepared. Call it once, at the start of VBlank.

OSA_SCENE_NO_IRQ = $04

.segment "CODE"
osa_scene_load:
.ifdef OSA_HAS_calls
        enter_table
        sei
        lda #OSA_READY + 1
        sta osa_calls_ready
        phx
        phy
        osa_each_reset
        ply
        plx
.else
        .a16
        .i16
        sei
.endif
        phy             ; the list's bank
        txy
        sep #$20

; The data bank is the list's only while no NMI can come.
@group: jsr osa_quiet_blank
        phb
        lda 2,s
        pha
        plb
        ldx a:0,y
        iny
.ifdef OSA_HAS_calls
        txa
        inc a
        beq @call
.endif
        plb
        txa
        beq @end
@write: pha
        phb
        lda 3,s
        pha
        plb
        ldx a:0,y
        lda a:2,y
        plb
        sta f:0,x
        iny
        iny
        iny
        pla
        dec a
        bne @write
        bra @group

.ifdef OSA_HAS_calls
@call:  ldx a:2,y
        stx z_scratch
        lda a:4,y
        sta z_scratch + 2
        ldx a:0,y
        plb
        rep #$21
        tya
        adc #5
        pha
        jsr @jump
        rep #$10
        sep #$20
        ply
        bra @group
@jump:  phx
        rts
.endif

; A channel that is enabled in mid frame runs on from wherever it last was, and sends rubbish.
@end:   ply
:       lda f:HVBJOY
        bmi :-
:       lda f:HVBJOY
        bpl :-
        lda #$80
        sta f:INIDISP
        rep #$20
        txa
        xba
        sep #$20
        sta f:HDMAEN
        rep #$20
.ifdef OSA_HAS_calls
        leave
.else
        plp
        rtl
.endif

scene_vblank:
.ifdef OSA_HAS_calls
        enter
        sei
        lda osa_calls_ready
        cmp #OSA_READY + 1
        bne :+          ; no scene yet, or a call was interrupted
        osa_each_vblank
        lda 4,s         ; the caller's P
        and #OSA_SCENE_NO_IRQ
        bne @after
        cli
@after: osa_each_after
:       leave
.else
        rtl
.endif

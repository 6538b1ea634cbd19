; Sends a [sounds] to audio RAM with a small driver, and asks that driver to play them. No RAM.
;
; The table: a tag that tells it from other tables, the samples' address in audio RAM, the count of
; sounds, and eight bytes for each. All that goes to audio RAM after the driver. Then come the pieces
; of the samples, each a size and a far address, and a size of 0. They end at the top of audio RAM.
;
; The driver shows its table's tag in ports 2 and 3. A command is a byte in port 0 with a new count
; in port 1, and the driver echoes both once it has queued it.
;; needs calls
;; size 720

OSA_SOUNDS_MOST  = 64   ; a command below this plays that sound
OSA_SOUNDS_STOP  = $40  ; added to a sound
OSA_SOUNDS_QUIT  = $FF  ; back to the boot ROM
OSA_SOUNDS_HEAD  = 5    ; bytes of the table before the first sound's
OSA_SOUNDS_TABLE = $0400 - OSA_SOUNDS_HEAD

z_sounds_table = z_scratch + 0
z_sounds_piece = z_scratch + 4
z_sounds_end   = z_scratch + 8
z_sounds_sent  = z_scratch + 10 ; the last byte put in port 0
z_sounds_next  = z_scratch + 12

.segment "CODE"
osa_sounds_stop:
        enter_table
        lda #OSA_SOUNDS_STOP
        bra osa_sounds_command
osa_sounds_play:
        enter_table
        lda #0

; An NMI may play a sound too. So this leaves the scratch as it was, and repeats its command until
; it sees the echo, which takes a scanline or so. With no echo it gives up after about ten.
osa_sounds_command:
        ora OSA_ARG,s
        pha
        lda OSA_ARG + 2,s
        cmp #OSA_SOUNDS_MOST
        bcs @done
        lda z_sounds_table
        pha
        lda z_sounds_table + 2
        stx z_sounds_table
        sty z_sounds_table + 2
        tay
        lda [z_sounds_table]
        plx
        stx z_sounds_table
        sty z_sounds_table + 2
        cmp APUIO2
        bne @done
        lda APUIO0
        ora #$FF
        inc a
        ora 1,s
        ldx #100
:       sta APUIO0
        cmp APUIO0
        beq @done
        dex
        bne :-
@done:  pla
        leave

; Gives 1, or 0 if the boot ROM does not answer because another driver is running.
osa_sounds_load:
        enter_table
        stx z_sounds_table
        sty z_sounds_table + 2
        ldx #$4000      ; six frames
        lda #OSA_SOUNDS_QUIT
@boot:  sta APUIO0
        ldy APUIO0
        cpy #$BBAA
        beq @ready
        dex
        bne @boot
        leave

@ready: lda #OSA_SOUNDS_TABLE + osa_sounds_driver - osa_sounds_driver_end
        sta APUIO2
        ldy #4
        lda [z_sounds_table],y
        and #$FF
        asl a
        asl a
        asl a
        adc #OSA_SOUNDS_HEAD
        sta z_sounds_end
        sep #$20
        lda #$CC
        sta APUIO1
        jsr osa_sounds_tell
        stz z_sounds_next
        ldx #0
:       lda f:osa_sounds_driver,x
        jsr osa_sounds_boot_byte
        inx
        cpx #osa_sounds_driver_end - osa_sounds_driver
        bne :-
        ldy #0
:       lda [z_sounds_table],y
        jsr osa_sounds_boot_byte
        iny
        cpy z_sounds_end
        bne :-

; Skipping a count, with 0 in port 1, starts the driver. It waits for the low byte of each address
; in port 0, so the count that starts it must not be the first of those.
        ldx #OSA_SOUNDS_TABLE + osa_sounds_driver - osa_sounds_driver_end
        stx APUIO2
        stz APUIO1
        phy
        ldy #2
        lda z_sounds_next
        inc a
        cmp [z_sounds_table],y
        bne :+
        inc a
:       jsr osa_sounds_tell
        sta z_sounds_sent
        lda [z_sounds_table],y
        sta z_sounds_next
        ply

@piece: rep #$20
        lda [z_sounds_table],y
        beq @last
        sta z_sounds_end
        iny
        iny
        lda [z_sounds_table],y
        sta z_sounds_piece
        iny
        lda [z_sounds_table],y
        sta z_sounds_piece + 1
        iny
        iny
        phy
        ldy #0
@three: rep #$20
        lda [z_sounds_piece],y
        tax
        iny
        lda [z_sounds_piece],y
        iny
        iny
        sep #$20
        lda z_sounds_sent
:       cmp APUIO0
        bne :-
        stx APUIO1
        xba
        sta APUIO3
        lda z_sounds_next
        sta APUIO0
        sta z_sounds_sent
        adc #2          ; and the carry of the comparison
        sta z_sounds_next
        cpy z_sounds_end
        bne @three
        ply
        bra @piece

        .a16
@last:  lda [z_sounds_table]
:       cmp APUIO2
        bne :-
        ldx #1
        leave

        .a8
osa_sounds_boot_byte:
        sta APUIO1
        lda z_sounds_next
        inc z_sounds_next
osa_sounds_tell:
        sta APUIO0
:       cmp APUIO0
        bne :-
        rts
        .a16

; The driver, in the SPC700's code. Its conditional branches are the 65816's, byte for byte.
;   $00 the last command and count    $05 its sound           $10 each voice's sound
;   $02 where the queue at $100 ends  $06 the best claim      $18 the time when it started
;   $03 where it starts               $07 the voice with it   $20 $7F, or 0 while it loops
;   $04 the command in hand           $08 the time, in sounds $0A the sound's eight bytes
; Those are the sample's start and loop, as the DSP reads them; $7F or 0; the volume; and the pitch.
.macro osa_sounds_at opcode, place, plus
        .byte opcode
        .word OSA_SOUNDS_TABLE + plus + place - osa_sounds_driver_end
.endmacro

osa_sounds_driver:
        .byte $CD, 20                           ; mov x,#20
:       osa_sounds_at $F5, osa_sounds_setup, 0  ; mov a,!setup+x
        .byte $C4, $F2                          ; mov $F2,a
        osa_sounds_at $F5, osa_sounds_setup, 1  ; mov a,!setup+1+x
        .byte $C4, $F3                          ; mov $F3,a
        .byte $1D, $1D                          ; dec x, twice
        bpl :-
        .byte $E5, $FE, $03                     ; mov a,!$03FE      the samples' page
        osa_sounds_at $C5, osa_sounds_first, 2  ; mov !first+2,a
        osa_sounds_at $C5, osa_sounds_second, 2 ; mov !second+2,a
        osa_sounds_at $C5, osa_sounds_third, 2  ; mov !third+2,a
        .byte $EC, $FD, $03                     ; mov y,!$03FD
osa_sounds_take:
        .byte $7E, $F4                          ; cmp y,$F4
        bne osa_sounds_take
        .byte $E4, $F5                          ; mov a,$F5
osa_sounds_first:
        .byte $D6, 0, 0                         ; mov !page+y,a
        .byte $E4, $F6                          ; mov a,$F6
osa_sounds_second:
        .byte $D6, 1, 0                         ; mov !page+1+y,a
        .byte $E4, $F7                          ; mov a,$F7
        .byte $CB, $F4                          ; mov $F4,y
osa_sounds_third:
        .byte $D6, 2, 0                         ; mov !page+2+y,a
        .byte $DD, $88, 2, $FD                  ; mov a,y; adc a,#2; mov y,a    the carry is set
        bcc osa_sounds_take
        osa_sounds_at $AC, osa_sounds_first, 2  ; inc !first+2
        osa_sounds_at $AC, osa_sounds_second, 2 ; inc !second+2
        osa_sounds_at $AC, osa_sounds_third, 2  ; inc !third+2
        bne osa_sounds_take
        .byte $8F, $20, $F3                     ; mov $F3,#$20      FLG: sound, and no echo
        .byte $BA, $F4, $DA, $00, $DA, $F4      ; movw ya,$F4; movw $00,ya; movw $F4,ya
        .byte $E5, $FB, $03, $EC, $FC, $03      ; mov a,!$03FB; mov y,!$03FC
        .byte $DA, $F6                          ; movw $F6,ya       the tag

osa_sounds_idle:
        osa_sounds_at $3F, osa_sounds_poll, 0   ; call !poll
        .byte $EB, $03, $7E, $02                ; mov y,$03; cmp y,$02
        beq osa_sounds_idle
        .byte $AB, $03, $38, $7F, $03           ; inc $03; and $03,#$7F
        .byte $F6, $00, $01, $C4, $04           ; mov a,!$0100+y; mov $04,a
        .byte $28, $3F, $65, $FF, $03           ; and a,#$3F; cmp a,!$03FF
        bcs osa_sounds_idle
        .byte $C4, $05, $8F, 0, $06             ; mov $05,a; mov $06,#0

; A sound takes its own voice if it has one, else a silent one, else the oldest that does not loop.
        .byte $CD, 7                            ; mov x,#7
osa_sounds_scan:
        osa_sounds_at $3F, osa_sounds_poll, 0   ; call !poll
        .byte $7D, $9F, $08, 8, $C4, $F2        ; mov a,x; xcn a; or a,#8; mov $F2,a    ENVX
        .byte $F4, $10, $64, $05                ; mov a,$10+x; cmp a,$05
        beq osa_sounds_own
        .byte $E8, $FF, $EB, $F3                ; mov a,#$FF; mov y,$F3
        beq :+
        .byte $E4, $08, $80, $B4, $18, $34, $20 ; mov a,$08; setc; sbc a,$18+x; and a,$20+x
:       .byte $64, $06                          ; cmp a,$06
        bcc :+
        .byte $C4, $06, $D8, $07                ; mov $06,a; mov $07,x
:       .byte $1D                               ; dec x
        bpl osa_sounds_scan
        .byte $F8, $07, $78, $40, $04           ; mov x,$07; cmp $04,#$40
        bcc osa_sounds_start
        bcs osa_sounds_idle

osa_sounds_own:
        .byte $78, $40, $04                     ; cmp $04,#$40
        bcc :+
        .byte $E8, $7F, $D4, $20, $8D, $5C      ; mov a,#$7F; mov $20+x,a; mov y,#$5C   KOFF
        bcs osa_sounds_key
:       .byte $F4, $20                          ; mov a,$20+x
        bne osa_sounds_start
        .byte $E4, $F3                          ; mov a,$F3         a loop that sounds goes on
        bne osa_sounds_idle

osa_sounds_start:
        osa_sounds_at $3F, osa_sounds_poll, 0   ; call !poll
        .byte $E4, $08, $D4, $18, $AB, $08      ; mov a,$08; mov $18+x,a; inc $08
        .byte $E4, $05, $D4, $10                ; mov a,$05; mov $10+x,a
        .byte $8D, 8, $CF                       ; mov y,#8; mul ya
        .byte $DA, $0A, $18, 4, $0B             ; movw $0A,ya; or $0B,#4
        osa_sounds_at $3F, osa_sounds_poll, 0   ; call !poll
        .byte $8D, 4, $F7, $0A, $D4, $20        ; mov y,#4; mov a,[$0A]+y; mov $20+x,a
        .byte $7D, $9F, $C4, $F2                ; mov a,x; xcn a; mov $F2,a
        .byte $FC, $F7, $0A, $C4, $F3, $AB, $F2 ; inc y; mov a,[$0A]+y; mov $F3,a; inc $F2
        .byte $C4, $F3, $AB, $F2                ; mov $F3,a; inc $F2        both volumes
        .byte $FC, $F7, $0A, $C4, $F3, $AB, $F2 ; inc y; mov a,[$0A]+y; mov $F3,a; inc $F2
        .byte $FC, $F7, $0A, $C4, $F3, $AB, $F2 ; likewise                  the pitch
        osa_sounds_at $3F, osa_sounds_poll, 0   ; call !poll
        .byte $E4, $05, $1C, $C4, $F3, $AB, $F2 ; mov a,$05; asl a; mov $F3,a; inc $F2  SRCN
        .byte $8F, 0, $F3, $AB, $F2, $AB, $F2   ; mov $F3,#0; inc $F2, twice    ADSR1
        .byte $8F, $7F, $F3, $8D, $4C           ; mov $F3,#$7F; mov y,#$4C      GAIN, then KON

; The DSP takes nine samples to show that the voice sounds.
osa_sounds_key:
        .byte $CB, $F2                          ; mov $F2,y
        osa_sounds_at $F5, osa_sounds_bits, 0   ; mov a,!bits+x
        .byte $C4, $F3, $CD, 12                 ; mov $F3,a; mov x,#12
:       osa_sounds_at $3F, osa_sounds_poll, 0   ; call !poll
        .byte $1D                               ; dec x
        bne :-
        .byte $D8, $F3                          ; mov $F3,x
        osa_sounds_at $5F, osa_sounds_idle, 0   ; jmp !idle

; Queues a new command. The ports are read twice, as they may be changing. Keeps X.
osa_sounds_poll:
        .byte $BA, $F4, $5A, $00                ; movw ya,$F4; cmpw ya,$00
        beq :+
        .byte $5A, $F4                          ; cmpw ya,$F4
        bne osa_sounds_poll
        .byte $DA, $F4, $DA, $00                ; movw $F4,ya; movw $00,ya
        .byte $68, OSA_SOUNDS_QUIT              ; cmp a,#QUIT
        beq osa_sounds_quit
        .byte $EB, $02, $D6, $00, $01           ; mov y,$02; mov !$0100+y,a
        .byte $AB, $02, $38, $7F, $02           ; inc $02; and $02,#$7F
:       .byte $6F                               ; ret

; The voices take 8 ms to fade.
osa_sounds_quit:
        .byte $8F, $5C, $F2, $C4, $F3           ; mov $F2,#$5C; mov $F3,a       KOFF
        .byte $E8, 0, $FD, $DA, $F6, $CD, 6     ; mov a,#0; mov y,a; movw $F6,ya; mov x,#6
:       .byte $FE, $FE, $1D                     ; dbnz y,itself; dec x
        bne :-
        .byte $5F, $C0, $FF                     ; jmp !$FFC0

osa_sounds_bits:
        .byte 1, 2, 4, 8, 16, 32, 64, 128
; DSP registers and their values, set from the last to the first, which stays selected.
osa_sounds_setup:
        .byte $6C, $E0, $4C, 0, $5C, 0, $5D, 4  ; FLG: all stopped; KON, KOFF, DIR
        .byte $0C, 127, $1C, 127, $2C, 0, $3C, 0 ; the main volumes, and the echo's
        .byte $2D, 0, $3D, 0, $4D, 0            ; PMON, NON, EON
osa_sounds_driver_end:

; Draws actors that stand on a camera's ground. Each is drawn as any actor is, behind the earlier
; ones, and its sprites are then moved in OAM to just before those of the next farther.
;; needs project actors
;; size 420
;; call void scene_stand(u16 actor, s16 x, s16 y, u16 flip): Draws the actor at that point of the ground, at the nearest of its `scales`, and in front of those that stand farther away. Sets what scene_project does.

OSA_STAND_MOST = 128    ; each has a sprite at least

; Places are bytes of OAM, four to a sprite.
z_stand_from  = z_scratch + 0
z_stand_to    = z_scratch + 4
z_stand_depth = z_scratch + 8
z_stand_new   = z_scratch + 10  ; where the actor was drawn
z_stand_size  = z_scratch + 12
z_stand_place = z_scratch + 14  ; where it belongs
z_stand_shift = z_scratch + 16
z_stand_keep  = z_scratch + 18
z_stand_end   = z_scratch + 20

.segment "BSS7E"
osa_stand_end:  .res 2                  ; of the list, in bytes
osa_stand_list: .res OSA_STAND_MOST * 4 ; a depth and a place for each, the nearest first
osa_stand_copy: .res OSA_STAND_MOST * 4

.segment "CODE"
.a16
.i16
osa_stand_reset:
osa_stand_vblank:
        lda #0
        sta f:osa_stand_end
        rts

scene_stand:
        enter
        lda OSA_ARG + 4,s
        sta z_camera_x
        lda OSA_ARG + 2,s
        sta z_camera_y
        jsr osa_project_point
        ldy scene_scale
        beq @done
        lda OSA_ARG,s
        tax
        lda OSA_ARG + 6,s
        pei (z_camera_depth)
        stx z_actors_flip
        ldx scene_screen_x
        stx z_actors_x
        ldx scene_screen_y
        stx z_actors_y
        ldx osa_actors_next
        phx
        jsr osa_actors_draw_scaled
        plx
        pla
        cpx osa_actors_next
        beq @done
        jsr osa_stand_sort
@done:  leave

; Lists the actor that was drawn at X, at the depth in A, and moves it to its place.
osa_stand_sort:
        sta z_stand_depth
        stx z_stand_new
        stx z_stand_place
        lda osa_actors_next
        sec
        sbc z_stand_new
        sta z_stand_size
        lda f:osa_stand_end
        tax
        clc
        adc #4
        sta f:osa_stand_end
        txa
        beq @found
@later: lda f:osa_stand_list - 4,x
        cmp z_stand_depth
        bcc @found
        beq @found
        sta f:osa_stand_list,x
        lda f:osa_stand_list - 2,x
        sta z_stand_place
        clc
        adc z_stand_size
        sta f:osa_stand_list + 2,x
        .repeat 4
        dex
        .endrepeat
        bne @later
@found: lda z_stand_depth
        sta f:osa_stand_list,x
        lda z_stand_place
        sta f:osa_stand_list + 2,x
        cmp z_stand_new
        bne :+
        rts

:       lda #$7E
        sta z_stand_from + 2
        sta z_stand_to + 2
        lda z_stand_new
        clc
        adc #.loword(oamMemory)
        ldx #.loword(osa_stand_copy)
        ldy z_stand_size
        jsr osa_stand_move
        lda z_stand_new
        sec
        sbc z_stand_place
        tay
        lda z_stand_place
        clc
        adc #.loword(oamMemory)
        pha
        adc z_stand_size
        tax
        lda 1,s
        jsr osa_stand_move
        plx
        lda #.loword(osa_stand_copy)
        ldy z_stand_size
        jsr osa_stand_move

        ; The same for each sprite's two bits of the high table, from a copy of the words concerned.
        lda z_stand_place
        jsr osa_stand_high_byte
        and #$1E
        sta z_stand_end
        lda osa_actors_next
        dec a
        jsr osa_stand_high_byte
        and #$1E
        tax
:       lda f:OSA_ACTORS_RAM + .loword(oamMemory) + OSA_ACTORS_HIGH_TABLE,x
        sta f:osa_stand_copy + 1,x
        dex
        dex
        cpx z_stand_end
        bpl :-
        lda z_stand_place
        clc
        adc z_stand_size
        pha
        tay
        ldx z_stand_place
        lda z_stand_new
        jsr osa_stand_move_bits
        plx
        ldy osa_actors_next
        lda z_stand_place

; Gives the sprites from place X up to place Y the bits that the copy has from place A on. Those of
; later sprites in the last byte are lost.
osa_stand_move_bits:
        sta z_stand_from
        txa
        and #$0C
        sta z_stand_keep
        lda z_stand_from
        clc
        adc #16         ; the copy starts a byte in, since this may reach before it
        sec
        sbc z_stand_keep
        sta z_stand_from
        and #$0C
        sta z_stand_shift
        tya
        dec a
        jsr osa_stand_high_byte
        sta z_stand_end
        txa
        jsr osa_stand_high_byte
        tay
        lda z_stand_keep
        lsr a
        tax
        lda f:osa_actors_earlier,x
        sta z_stand_keep
        lda z_stand_from
        jsr osa_stand_high_byte
        tax
        lda #.loword(oamMemory) + OSA_ACTORS_HIGH_TABLE
        sta z_stand_to
@byte:  lda f:osa_stand_copy,x
        phx
        ldx z_stand_shift
        beq @merge
:       lsr a
        lsr a
        .repeat 4
        dex
        .endrepeat
        bne :-
@merge: plx
        sep #$20
        sta z_stand_from
        eor [z_stand_to],y
        and z_stand_keep
        eor z_stand_from
        sta [z_stand_to],y
        rep #$20
        stz z_stand_keep
        inx
        cpy z_stand_end
        bcs :+
        iny
        bra @byte
:       rts

; From a place in A to its byte of the high table.
osa_stand_high_byte:
        .repeat 4
        lsr a
        .endrepeat
        rts

; Moves Y bytes, whole sprites, from A to X in bank $7E, the last first.
osa_stand_move:
        sta z_stand_from
        stx z_stand_to
        dey
        dey
:
        .repeat 2
        lda [z_stand_from],y
        sta [z_stand_to],y
        dey
        dey
        .endrepeat
        bpl :-
        rts

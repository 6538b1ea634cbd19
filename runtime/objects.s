; The objects of the loaded scene's level: src/kinds/level/object_tables.c has their rows.
;; needs calls
;; size 280
;; call u16 scene_object_count(): Gives how many objects the loaded level has.
;; call s16 scene_object(u16 index, u16 key): Gives an object's OBJECT_x or PROPERTY_x, or 0 if it has none.
;; call u16 scene_find_object(u16 wanted, u16 first): Gives the first object of that CLASS_x from `first` on, or else their count.

OSA_OBJECTS_CLASS     = 4       ; offsets in an object's row
OSA_OBJECTS_FIRST     = 20
OSA_OBJECTS_OWN       = 22
OSA_OBJECTS_ROW       = 24
OSA_OBJECTS_KEY       = 4       ; and in a property's
OSA_OBJECTS_PROPERTY  = 8
z_objects_table = z_scratch + 0
z_objects_sum   = z_scratch + 4

.segment "BSS"
osa_objects_count:      .res 2
osa_objects_rows:       .res 4
osa_objects_properties: .res 4

.segment "CODE"
osa_objects_reset:
        stz osa_objects_count
        rts

osa_objects_start:
        ldy #8
:       lda [z_scratch],y
        sta osa_objects_count,y
        dey
        dey
        bpl :-
        rts

; Points z_objects_table at the row of object A.
osa_objects_seek:
        asl a
        asl a
        asl a
        sta z_objects_sum
        asl a
        adc z_objects_sum
        adc osa_objects_rows
        sta z_objects_table
        lda osa_objects_rows + 2
        sta z_objects_table + 2
        rts

scene_object_count:
        enter
        ldx osa_objects_count
        leave

scene_object:
        enter
        ldx #0
        lda OSA_ARG + 2,s
        cmp osa_objects_count
        bcs @done
        jsr osa_objects_seek
        lda OSA_ARG,s
        tay
        cmp #OSA_OBJECTS_ROW
        bcc @read
        ldy #OSA_OBJECTS_OWN
        lda [z_objects_table],y
        beq @done
        tax
        ldy #OSA_OBJECTS_FIRST
        lda [z_objects_table],y
        asl a
        asl a
        asl a
        adc #OSA_OBJECTS_KEY
        tay
        lda osa_objects_properties
        sta z_objects_table
        lda osa_objects_properties + 2
        sta z_objects_table + 2
@look:  lda [z_objects_table],y
        cmp OSA_ARG,s
        beq @found
        tya
        clc
        adc #OSA_OBJECTS_PROPERTY
        tay
        dex
        bne @look
        bra @done
@found: iny
        iny
@read:  lda [z_objects_table],y
        tax
@done:  leave

scene_find_object:
        enter
        lda OSA_ARG,s
        tax
        ldy #OSA_OBJECTS_CLASS
@look:  cpx osa_objects_count
        bcs @none
        txa
        jsr osa_objects_seek
        lda [z_objects_table],y
        cmp OSA_ARG + 2,s
        beq @done
        inx
        bra @look
@none:  ldx osa_objects_count
@done:  leave

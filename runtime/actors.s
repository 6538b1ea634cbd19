; Plays a scene's animations, and draws their actors into a copy of OAM. docs/animations.md describes
; an animation's table; src/kinds/scene/actors.c writes the scene's.
;; needs calls
;; size 1350
;; call void scene_play(u16 actor, u16 clip): Starts a clip, unless the actor is in that one already.
;; call void scene_pose(u16 actor, u16 frame): Holds one frame.
;; call void scene_variant(u16 actor, u16 variant): Gives the actor other colours; 0 is its own.
;; call void scene_draw(u16 actor, s16 x, s16 y, u16 flip): Shows the actor in this frame with its origin there, and moves its clip on. Flip is 1 in x, 2 in y.
;; call void scene_draw_scaled(u16 actor, s16 x, s16 y, u16 flip, u16 percent): The same, with the nearest of its `scales`.
;; call u16 scene_frame(u16 actor): Gives the frame that is showing.
;; call u16 scene_ended(u16 actor): Gives 1 once a clip that does not loop has had all its time, else 0.
;; call u16 scene_box(u16 actor, u16 box, s16 x, s16 y, u16 flip): Places a box of the frame that is showing, as scene_draw would. Gives 0 if the frame has none.
;; variable u16 scene_actors: How many actors the loaded scene has.
;; variable s16 scene_box_left: The first column of the last box that scene_box gave.
;; variable s16 scene_box_top: Its first row.
;; variable s16 scene_box_right: The column after its last.
;; variable s16 scene_box_bottom: The row after its last.

.ifndef OSA_ACTORS_MOST
OSA_ACTORS_MOST       = 128
.endif
OSA_ACTORS_RAM = $7E0000        ; an SDK's label has another bank where FastROM sets a .BASE
OSA_ACTORS_HIGH_TABLE = 512
OSA_ACTORS_OAM_SIZE   = 544
OSA_ACTORS_WIDTH      = 256
OSA_ACTORS_HEIGHT     = 224
OSA_ACTORS_HIDDEN     = $E0E0   ; x and y below the screen, from where 32 rows do not wrap to the top
OSA_ACTORS_ALL_LARGE  = $AAAA
OSA_ACTORS_ALL_LEFT   = $5555
OSA_ACTORS_ONE_SOURCE = $08     ; in DMAP0: the same byte again and again
OSA_ACTORS_NTSC_TICK  = 50      ; in thirds of a millisecond
OSA_ACTORS_PAL_TICK   = 60

; An animation's table.
OSA_ACTORS_FRAME_COUNT = 0
OSA_ACTORS_CLIPS       = 2
OSA_ACTORS_BOXES       = 4
OSA_ACTORS_SCALES      = 6
OSA_ACTORS_DRAWINGS    = 8

; A sprite is its tile and flips, its x, that when mirrored, its y, and that when mirrored.
OSA_ACTORS_DY          = 6
OSA_ACTORS_SPRITE_SIZE = 10

; An actor's 32 bytes. The first half comes from the scene's table.
OSA_ACTORS_TABLE    = 0
OSA_ACTORS_BASE     = 4         ; added to each sprite's tile and attributes
OSA_ACTORS_OWN_BASE = 6         ; that of variant 0
OSA_ACTORS_VARIANTS = 8
OSA_ACTORS_ROOM     = 10        ; in VRAM, if it is streamed
OSA_ACTORS_PARTS    = 12        ; where the scene's table lists the parts of its tiles
OSA_ACTORS_STREAMED = 14        ; the next actor that is
OSA_ACTORS_CLIP     = 16
OSA_ACTORS_STEP     = 18        ; 0 while a frame is held
OSA_ACTORS_LEFT     = 20        ; of the step's time, less one
OSA_ACTORS_FRAME    = 22        ; times two
OSA_ACTORS_WANTED   = 24        ; a list of transfers
OSA_ACTORS_SENT     = 26

z_actors_table  = z_scratch + 0
z_actors_x      = z_scratch + 4
z_actors_y      = z_scratch + 6
z_actors_flip   = z_scratch + 8
z_actors_dx     = z_scratch + 10 ; the table's address, moved to a sprite's x or its mirrored x
z_actors_dy     = z_scratch + 14
z_actors_base   = z_scratch + 18
z_actors_end    = z_scratch + 20
z_actors_edge   = z_scratch + 22 ; 1 less the sprites' side: the last place that is not off screen
z_actors_high   = z_scratch + 24 ; a word of OAM's high table
z_actors_last   = z_scratch + 26 ; the last byte of that table that the drawing may reach, plus one
z_actors_spare  = z_scratch + 28
z_actors_run_x  = z_scratch + 30
z_actors_scene  = z_scratch + 4

.segment "BSS"
; These are copied from the start of the scene's table.
scene_actors:        .res 2
osa_actors_first:    .res 2     ; the byte of OAM at which the actors' sprites start
osa_actors_small:    .res 2     ; for z_actors_edge
osa_actors_large:    .res 2
osa_actors_streamed: .res 2     ; the first actor that is

osa_actors_scene:    .res 4
osa_actors_next:     .res 2     ; the byte of OAM for the next sprite
osa_actors_shown:    .res 2     ; the same, as the last frame ended
osa_actors_tick:     .res 2
scene_box_left:      .res 2
scene_box_top:       .res 2
scene_box_right:     .res 2
scene_box_bottom:    .res 2
.ifdef OSA_CA65
oamMemory:           .res OSA_ACTORS_OAM_SIZE ; as both SDKs call theirs
.endif

.segment "BSS7E"
osa_actors_all: .res OSA_ACTORS_MOST * 32

.segment "CODE"
.ifdef OSA_CA65
.export oamMemory
.endif

.a16
.i16
osa_actors_reset:
        stz scene_actors
.ifndef OSA_CA65
        ; The SDK would go on sending the last scene's actors.
        ldx #OSA_ACTORS_OAM_SIZE - 2
@hide:  lda #0
        cpx #OSA_ACTORS_HIGH_TABLE
        bcs :+
        lda #OSA_ACTORS_HIDDEN
:       sta f:OSA_ACTORS_RAM + .loword(oamMemory),x
        dex
        dex
        bpl @hide
.endif
        rts

; The scene's table has five words, the address of the first OAM, and then the actors.
osa_actors_start:
        lda z_scratch
        sta osa_actors_scene
        sta z_actors_scene
        lda z_scratch + 2
        sta osa_actors_scene + 2
        sta z_actors_scene + 2
        ldy #0
:       lda [z_actors_scene],y
        sta scene_actors,y
        iny
        iny
        cpy #10
        bne :-
        lda osa_actors_first
        sta osa_actors_next
        sta osa_actors_shown
        ldx #OSA_ACTORS_NTSC_TICK
        lda f:STAT77            ; and STAT78, which says if the console is PAL
        and #$1000
        beq :+
        ldx #OSA_ACTORS_PAL_TICK
:       stx osa_actors_tick

        lda [z_actors_scene],y
        sta z_actors_table
        iny
        iny
        lda [z_actors_scene],y
        sta z_actors_table + 2
        iny
        iny
        phy
        ldx #OSA_ACTORS_OAM_SIZE - 2
@oam:   txy
        lda [z_actors_table],y
        sta f:OSA_ACTORS_RAM + .loword(oamMemory),x
        dex
        dex
        bpl @oam
        ply

        lda #0
@actor: pha
        jsr osa_actors_find
        phx
@word:  lda [z_actors_scene],y
        sta f:osa_actors_all,x
        lda #0
        sta f:osa_actors_all + OSA_ACTORS_CLIP,x
        iny
        iny
        inx
        inx
        txa
        and #OSA_ACTORS_CLIP
        beq @word
        plx
        jsr osa_actors_open
        phy
        lda #0
        jsr osa_actors_play
        ply
        pla
        inc a
        cmp scene_actors
        bne @actor
        rts

; From an actor's number in A to its bytes at X, and its table. Sets carry if there is no such actor.
osa_actors_find:
        cmp scene_actors
        bcs osa_actors_return
        .repeat 5
        asl a
        .endrepeat
        tax
osa_actors_open:
        lda f:osa_actors_all + OSA_ACTORS_TABLE,x
        sta z_actors_table
        lda f:osa_actors_all + OSA_ACTORS_TABLE + 2,x
        sta z_actors_table + 2
osa_actors_return:
        rts

; Gives item A of the list that word Y of the table names, or sets carry. A list starts with its count.
osa_actors_item:
        pha
        lda [z_actors_table],y
        tay
        pla
        cmp [z_actors_table],y
        bcs @none
        inc a
        asl a
        sty z_actors_spare
        adc z_actors_spare
        tay
        lda [z_actors_table],y
@none:  rts

; Starts clip A. The first scene_draw takes a tick off before it shows anything.
osa_actors_play:
        sta z_actors_end
        ldy #OSA_ACTORS_CLIPS
        jsr osa_actors_item
        bcs @none
        ldy osa_actors_tick
        dey
        sty z_actors_spare
        jsr osa_actors_step
        sta f:osa_actors_all + OSA_ACTORS_LEFT,x
        lda z_actors_end
        sta f:osa_actors_all + OSA_ACTORS_CLIP,x
@none:  rts

; Goes to step A, and gives its time plus z_actors_spare. A step is the next one, a frame and a time.
osa_actors_step:
        sta f:osa_actors_all + OSA_ACTORS_STEP,x
        tay
        iny
        iny
        lda [z_actors_table],y
        sta f:osa_actors_all + OSA_ACTORS_FRAME,x
        iny
        iny
        lda [z_actors_table],y
        clc
        adc z_actors_spare
        rts

scene_play:
        enter
        lda OSA_ARG + 2,s
        jsr osa_actors_find
        bcs @done
        lda OSA_ARG,s
        cmp f:osa_actors_all + OSA_ACTORS_CLIP,x
        beq @done
        jsr osa_actors_play
@done:  leave

scene_pose:
        enter
        lda OSA_ARG + 2,s
        jsr osa_actors_find
        bcs @done
        lda OSA_ARG,s
        cmp [z_actors_table]
        bcs @done
        asl a
        sta f:osa_actors_all + OSA_ACTORS_FRAME,x
        lda #0
        sta f:osa_actors_all + OSA_ACTORS_STEP,x
        dec a
        sta f:osa_actors_all + OSA_ACTORS_CLIP,x
@done:  leave

scene_variant:
        enter
        lda OSA_ARG + 2,s
        jsr osa_actors_find
        bcs @done
        lda OSA_ARG,s
        cmp f:osa_actors_all + OSA_ACTORS_VARIANTS,x
        bcs @done
        xba
        asl a
        adc f:osa_actors_all + OSA_ACTORS_OWN_BASE,x
        sta f:osa_actors_all + OSA_ACTORS_BASE,x
@done:  leave

scene_frame:
        enter
        lda OSA_ARG,s
        jsr osa_actors_find
        lda #0
        bcs :+
        lda f:osa_actors_all + OSA_ACTORS_FRAME,x
        lsr a
:       tax
        leave

scene_ended:
        enter
        lda OSA_ARG,s
        jsr osa_actors_find
        bcs @yes
        lda f:osa_actors_all + OSA_ACTORS_STEP,x
        beq @yes
        tay
        lda [z_actors_table],y
        bne @no
        lda f:osa_actors_all + OSA_ACTORS_LEFT,x
        cmp osa_actors_tick
        bcc @yes
@no:    ldx #0
        bra @done
@yes:   ldx #1
@done:  leave

; A box has a word for each frame, which names its left, right, top and bottom, or is 0.
scene_box:
        enter
        lda OSA_ARG + 8,s
        jsr osa_actors_find
        bcs @none
        lda OSA_ARG + 6,s
        ldy #OSA_ACTORS_BOXES
        jsr osa_actors_item
        bcs @none
        adc f:osa_actors_all + OSA_ACTORS_FRAME,x
        tay
        lda [z_actors_table],y
        beq @none
        tay
        lda OSA_ARG,s
        sta z_actors_flip
        lda OSA_ARG + 4,s
        ldx #0
        jsr @axis
        lda OSA_ARG + 2,s
        ldx #2
        jsr @axis
        ldx #1
        bra @done
@none:  ldx #0
@done:  leave
@axis:  sta z_actors_x
        lsr z_actors_flip
        bcs @flip
        adc [z_actors_table],y
        sta scene_box_left,x
        iny
        iny
        lda z_actors_x
        clc
        adc [z_actors_table],y
        sta scene_box_right,x
        bra @next
@flip:  sbc [z_actors_table],y
        sta scene_box_right,x
        iny
        iny
        lda z_actors_x
        sec
        sbc [z_actors_table],y
        sta scene_box_left,x
@next:  iny
        iny
        rts

scene_draw:
        enter
        lda OSA_ARG + 4,s
        sta z_actors_x
        lda OSA_ARG + 2,s
        sta z_actors_y
        lda OSA_ARG,s
        sta z_actors_flip
        lda OSA_ARG + 6,s
        jsr osa_actors_find
        bcs :+
        lda #OSA_ACTORS_DRAWINGS
        jsr osa_actors_show
:       leave

scene_draw_scaled:
        enter
        lda OSA_ARG + 6,s
        sta z_actors_x
        lda OSA_ARG + 4,s
        sta z_actors_y
        lda OSA_ARG + 2,s
        sta z_actors_flip
        lda OSA_ARG,s
        tay
        lda OSA_ARG + 8,s
        jsr osa_actors_draw_scaled
        leave

; Draws actor A at Y percent, by z_actors_x, z_actors_y and z_actors_flip. Uses all of the scratch.
; Each scale has the least percentage for which it is the nearest, and then its drawings.
osa_actors_draw_scaled:
        sty z_actors_spare
        jsr osa_actors_find
        bcc :+
        rts
:       ldy #OSA_ACTORS_SCALES
        lda [z_actors_table],y
        tay
        lda z_actors_spare
@scale: cmp [z_actors_table],y
        iny
        iny
        bcs @found
        iny
        iny
        bra @scale
@found: lda [z_actors_table],y

; Moves the clip of actor X on, and draws its frame from the list of drawings at A.
osa_actors_show:
        sta z_actors_end
        lda f:osa_actors_all + OSA_ACTORS_STEP,x
        beq @draw
        lda f:osa_actors_all + OSA_ACTORS_LEFT,x
        sec
        sbc osa_actors_tick
        bpl @stay
@late:  sta z_actors_spare
        lda f:osa_actors_all + OSA_ACTORS_STEP,x
        tay
        lda [z_actors_table],y
        bne @step
        sta f:osa_actors_all + OSA_ACTORS_STEP,x
        bra @draw
@step:  jsr osa_actors_step
        bmi @late
@stay:  sta f:osa_actors_all + OSA_ACTORS_LEFT,x

@draw:  lda f:osa_actors_all + OSA_ACTORS_FRAME,x
        clc
        adc z_actors_end
        tay
        lda [z_actors_table],y
        tay
        lda [z_actors_table],y
        adc osa_actors_next
        cmp #OSA_ACTORS_HIGH_TABLE + 1
        bcc :+
        rts                     ; OAM is full
:       adc #15
        .repeat 4
        lsr a
        .endrepeat
        sta z_actors_last
        iny
        iny
        lda [z_actors_table],y
        sta f:osa_actors_all + OSA_ACTORS_WANTED,x
        iny
        iny
        lda f:osa_actors_all + OSA_ACTORS_BASE,x
        sta z_actors_base

.ifdef OSA_OPENSNES
        sep #$20
        lda #^oamMemory
        bmi :+                  ; osa_actors_vblank sends it
        lda #1
        sta oam_update_flag
:       rep #$20
.endif

        lda z_actors_table + 2
        sta z_actors_dx + 2
        sta z_actors_dy + 2
        lda z_actors_flip
        and #2
        clc
        adc #OSA_ACTORS_DY
        adc z_actors_table
        sta z_actors_dy
        lda z_actors_flip
        and #1
        inc a
        asl a
        adc z_actors_table
        sta z_actors_dx
        lda z_actors_flip
        and #3
        ror a
        ror a
        ror a                   ; to where OAM has them
        sta z_actors_flip

        lda #OSA_ACTORS_ALL_LARGE
        sta z_actors_high
        ldx osa_actors_next
        lda osa_actors_large
        jsr @run
        stz z_actors_high
        lda osa_actors_small

; Writes the sprites of one size, from byte Y of the table to byte X of OAM. A is for z_actors_edge.
@run:   sta z_actors_edge
        lda [z_actors_table],y
        sta z_actors_end
        iny
        iny
        cpy z_actors_end
        bcc :+
        rts
:       lda z_actors_x
        sta z_actors_run_x
        adc [z_actors_dx],y
        cmp z_actors_edge
        bcc @high

        ; Left of the screen, x counts from -256 and has its ninth bit set. The sprites are in order of
        ; x, so that changes once at most.
@left:  lda #OSA_ACTORS_WIDTH - 1 ; and the carry
@cross: adc z_actors_run_x
        sta z_actors_run_x
        lda z_actors_high
        eor #OSA_ACTORS_ALL_LEFT
        sta z_actors_high

        ; The high bits of all the sprites that may follow, at once; any beyond them are hidden.
@high:  phx
        txa
        lsr a
        and #$0E
        tax
        lda f:osa_actors_earlier,x
        sta z_actors_spare
        lda 1,s
        .repeat 4
        lsr a
        .endrepeat
        and #$1E
        tax
        lda f:OSA_ACTORS_RAM + .loword(oamMemory) + OSA_ACTORS_HIGH_TABLE,x
        eor z_actors_high
        and z_actors_spare
        eor z_actors_high
@word:  sta f:OSA_ACTORS_RAM + .loword(oamMemory) + OSA_ACTORS_HIGH_TABLE,x
        lda z_actors_high
        inx
        inx
        cpx z_actors_last
        bcc @word
        plx
        clc

@sprite:
        lda [z_actors_dx],y
        adc z_actors_run_x
        cmp #OSA_ACTORS_WIDTH
        bcs @beside
        sta f:OSA_ACTORS_RAM + .loword(oamMemory),x
        lda [z_actors_dy],y
        adc z_actors_y
        cmp #OSA_ACTORS_HEIGHT
        bcs @above
@has_y: sta f:OSA_ACTORS_RAM + .loword(oamMemory) + 1,x
        lda [z_actors_table],y
        adc z_actors_base
        eor z_actors_flip
        sta f:OSA_ACTORS_RAM + .loword(oamMemory) + 2,x
        .repeat 4
        inx
        .endrepeat
@next:  tya
        adc #OSA_ACTORS_SPRITE_SIZE
        tay
        cpy z_actors_end
        bcc @sprite
        stx osa_actors_next
        rts

@above: cmp z_actors_edge
        bcc @hide
        clc
        bra @has_y
@hide:  lda #OSA_ACTORS_HIDDEN
        sta f:OSA_ACTORS_RAM + .loword(oamMemory),x
@aside: clc
        bra @next

@beside:
        bit z_actors_high
        bvs @right
        cmp z_actors_edge
        bcc @aside
        jmp @left
@right: cmp #2 * OSA_ACTORS_WIDTH
        bcs @aside
        lda #$10000 - OSA_ACTORS_WIDTH
        jmp @cross

; In a word of the high table, the bits of the sprites before each.
osa_actors_earlier:
        .word $0000, $0003, $000F, $003F, $00FF, $03FF, $0FFF, $3FFF

osa_actors_hidden:
        .byte OSA_ACTORS_HIDDEN & $FF

; Hides, in the copy of OAM, the sprites that the last frame had beyond this one's.
osa_actors_after:
        lda scene_actors
        beq @done
        ldx osa_actors_next
        bra @test
@hide:  lda #OSA_ACTORS_HIDDEN
        sta f:OSA_ACTORS_RAM + .loword(oamMemory),x
        txa
        adc #4
        tax
@test:  cpx osa_actors_shown
        bcc @hide
        lda osa_actors_next
        sta osa_actors_shown
        lda osa_actors_first
        sta osa_actors_next
@done:  rts

; Sends OAM, unless an SDK's NMI has; hides those sprites in OAM itself; and sends the tiles.
osa_actors_vblank:
        lda scene_actors
        bne :+
        rts
:
; With FastROM, v0.35.0 gives its copy the bank $FE, so what its own NMI would send is ROM.
.ifdef OSA_OPENSNES
        lda #^oamMemory
        bit #$80
        beq @sent
.endif
.ifndef OSA_PVSNESLIB
        stz OAMADDL
        lda #(OAMDATA & $FF) << 8
        sta DMAP0
        lda #.loword(oamMemory)
        sta A1T0L
        lda #OSA_ACTORS_OAM_SIZE
        sta DAS0L
        sep #$20
        stz A1B0
        lda #1
        sta MDMAEN
        rep #$20
.endif
@sent:  lda osa_actors_shown
        clc                     ; takes one more off
        sbc osa_actors_next
        bcc @tiles
        inc a
        sta DAS0L
        lda osa_actors_next
        lsr a
        sta OAMADDL
        lda #((OAMDATA & $FF) << 8) | OSA_ACTORS_ONE_SOURCE
        sta DMAP0
        lda #.loword(osa_actors_hidden)
        sta A1T0L
        sep #$20
        phk
        pla
        sta A1B0
        lda #1
        sta MDMAEN
        rep #$20
        stz OAMADDL

@tiles: ldx osa_actors_streamed
        bpl :+
        rts
:       lda #((VMDATAL & $FF) << 8) | 1
        sta DMAP0
        sep #$20
        lda #$80
        sta VMAIN
        rep #$20
        lda osa_actors_scene
        sta z_actors_scene
        lda osa_actors_scene + 2
        sta z_actors_scene + 2
@actor: lda f:osa_actors_all + OSA_ACTORS_WANTED,x
        cmp f:osa_actors_all + OSA_ACTORS_SENT,x
        beq @same
        sta f:osa_actors_all + OSA_ACTORS_SENT,x
        tay
        jsr osa_actors_send
@same:  lda f:osa_actors_all + OSA_ACTORS_STREAMED,x
        tax
        bpl @actor
        rts

; The list at Y has a part of the tiles and an offset in it, then sizes and places until a size of 0.
osa_actors_send:
        jsr osa_actors_open
        phy
        lda [z_actors_table],y
        clc
        adc f:osa_actors_all + OSA_ACTORS_PARTS,x
        tay
        lda [z_actors_scene],y
        sta z_actors_spare
        iny
        iny
        lda [z_actors_scene],y
        sta A1B0
        ply
        iny
        iny
        lda [z_actors_table],y
        adc z_actors_spare
        sta A1T0L
        bra @next
@copy:  sta DAS0L
        iny
        iny
        lda [z_actors_table],y
        clc
        adc f:osa_actors_all + OSA_ACTORS_ROOM,x
        sta VMADDL
        sep #$20
        lda #1
        sta MDMAEN
        rep #$20
@next:  iny
        iny
        lda [z_actors_table],y
        bne @copy
        rts

; Scrolls layers whose maps are larger than VRAM's. level.s describes the maps; here a cell is the
; word that VRAM gets.
;
; A layer has a map of 64x32 cells, which wraps. The 17x15 metatiles from the one at the screen's top
; left are kept right in it. scene_scroll queues the columns and rows that come into that window, as
; strips of 2x32 or 32x2 cells. When they do not fit the queue, the layer's 16 rows are all stale,
; and are sent again as the queue has room. Stale rows count down in VRAM's order, not the level's,
; so the count stays true while the layer moves on.
;; needs level quiet
;; size 2560
;; call void scene_scroll(s16 x, s16 y): Puts that pixel of the level at the screen's top left, or the nearest that keeps the screen within the level. Call it in every frame.
;; call void scene_jump(s16 x, s16 y): The same, however far it is, and at once. It turns the screen off, as loading does.
;; variable u16 scene_view_x: The pixel of the level that is at the screen's left edge.
;; variable u16 scene_view_y: The one at its top edge.

; The table: these words, each layer, and the steps of those with parallax.
OSA_SCROLL_START_X = 0
OSA_SCROLL_START_Y = 2
OSA_SCROLL_LAST_X  = 4
OSA_SCROLL_LAST_Y  = 6
OSA_SCROLL_ROOM    = 8          ; one more than the bytes of the queue that a VBlank has time for
OSA_SCROLL_END     = 10         ; of the last layer
OSA_SCROLL_SIZE    = 12
OSA_SCROLL_LAYERS  = 14

; A layer. Its addresses take three bytes.
OSA_SCROLL_CELLS    = 0         ; the metatiles' four corners
OSA_SCROLL_ROWS     = 12
OSA_SCROLL_ACROSS   = 16        ; the blocks' two corners that an even row meets, and an odd one
OSA_SCROLL_DOWN     = 28        ; the same for columns
OSA_SCROLL_VRAM     = 40        ; a multiple of $800
OSA_SCROLL_REGISTER = 42        ; past BG1HOFS
OSA_SCROLL_STEPS    = 44        ; for x and y: where in the table they are; 0 without parallax
OSA_SCROLL_SEEN     = 48        ; for x and y: the view that its place is for, less 16
OSA_SCROLL_FRACTION = 52        ; for x and y: of that place
OSA_SCROLL_X        = 56        ; these three are as prepared, and the next as VRAM has them
OSA_SCROLL_Y        = 58
OSA_SCROLL_STALE    = 60
OSA_SCROLL_HAD_COLUMN = 62
OSA_SCROLL_HAD_ROW    = 64
OSA_SCROLL_HAD_STALE  = 66
OSA_SCROLL_LAYER    = 68

; Steps are how far a layer moves for each move of the view from -16 to 16: a fraction and a whole.
OSA_SCROLL_STEP_COUNT = 33

; A strip is a VRAM address, with bit 15 set for a column, and two lines of 32 words.
OSA_SCROLL_STRIP = 130
OSA_SCROLL_MOST_STRIPS = 18

OSA_SCROLL_COPY = 63            ; bytes of the code that copies a block
OSA_SCROLL_BACK = 127           ; its index into a page is so far ahead, and the address as far back

.segment "BSS"
scene_view_x: .res 2
scene_view_y: .res 2
osa_scroll_queued: .res 2       ; bytes
osa_scroll_stale:  .res 2       ; not 0 if any layer has stale rows
osa_scroll_layer:  .res 2
osa_scroll_column: .res 2       ; the window's top left, in metatiles
osa_scroll_row:    .res 2

.segment "BSS7E"
osa_scroll_table: .res OSA_SCROLL_LAYERS + 4 * (OSA_SCROLL_LAYER + 8 * OSA_SCROLL_STEP_COUNT)
osa_scroll_queue: .res OSA_SCROLL_MOST_STRIPS * OSA_SCROLL_STRIP

.segment "CODE"
z_scroll_cells  = z_scratch + 0
z_scroll_rows   = z_scratch + 12
z_scroll_first  = z_scratch + 16
z_scroll_second = z_scratch + 19
z_scroll_page   = z_scratch + 22
z_scroll_next   = z_scratch + 26
z_scroll_line   = z_scratch + 28
z_scroll_back   = z_scratch + 30

        .a16
        .i16
osa_scroll_reset:
        lda #0
        sta f:osa_scroll_table + OSA_SCROLL_LAST_X
        sta f:osa_scroll_table + OSA_SCROLL_LAST_Y
        sta f:osa_scroll_table + OSA_SCROLL_END
        stz osa_scroll_queued
        stz scene_view_x
        stz scene_view_y
        rts

osa_scroll_start:
        ldy #OSA_SCROLL_SIZE
        lda [z_scratch],y
        tax
:       dex
        dex
        txy
        lda [z_scratch],y
        sta f:osa_scroll_table,x
        txa
        bne :-
        lda f:osa_scroll_table + OSA_SCROLL_START_X
        sta scene_view_x
        lda f:osa_scroll_table + OSA_SCROLL_START_Y
        sta scene_view_y

; Sends every layer's whole window, in forced blank.
osa_scroll_redraw:
        ldx #OSA_SCROLL_LAYERS
        bra @test
@forget:
        lda #16
        sta f:osa_scroll_table + OSA_SCROLL_HAD_STALE,x
        txa
        clc
        adc #OSA_SCROLL_LAYER
        tax
@test:  txa
        cmp f:osa_scroll_table + OSA_SCROLL_END
        bcc @forget
@more:  jsr osa_scroll_prepare
        ldx #0
        bra @left
@send:  jsr osa_quiet_blank
        jsr osa_scroll_send
@left:  cpx osa_scroll_queued
        bcc @send
        phx
        jsr osa_quiet_blank
        jsr osa_scroll_show
        pla
        bne @more
        rts

.macro osa_scroll_clamp argument, last, view
        lda OSA_ARG + argument,s
        bpl :+
        lda #0
:       cmp f:osa_scroll_table + last
        bcc :+
        lda f:osa_scroll_table + last
:       sta view
.endmacro

scene_jump:
        enter
        sei
        osa_scroll_clamp 2, OSA_SCROLL_LAST_X, scene_view_x
        osa_scroll_clamp 0, OSA_SCROLL_LAST_Y, scene_view_y
        jsr osa_scroll_redraw
        leave

scene_scroll:
        enter
        osa_scroll_clamp 2, OSA_SCROLL_LAST_X, scene_view_x
        osa_scroll_clamp 0, OSA_SCROLL_LAST_Y, scene_view_y
        jsr osa_scroll_prepare
        leave

; Moves layer X along one axis by the step at offset A, and leaves its place in A. Needs the carry
; clear.
.macro osa_scroll_add_step axis
        adc f:osa_scroll_table + OSA_SCROLL_STEPS + axis,x
        tax
        lda f:osa_scroll_table + 2,x
        tay
        lda f:osa_scroll_table,x
        ldx osa_scroll_layer
        adc f:osa_scroll_table + OSA_SCROLL_FRACTION + axis,x
        sta f:osa_scroll_table + OSA_SCROLL_FRACTION + axis,x
        tya
        adc f:osa_scroll_table + OSA_SCROLL_X + axis,x
        sta f:osa_scroll_table + OSA_SCROLL_X + axis,x
.endmacro

; Takes layer X 16 pixels of the view along one axis, backwards if A is negative.
.macro osa_scroll_stride axis
        asl a
        lda #$FFF0
        ldy #0
        bcs :+
        lda #16
        ldy #4 * (OSA_SCROLL_STEP_COUNT - 1)
:       clc
        adc f:osa_scroll_table + OSA_SCROLL_SEEN + axis,x
        sta f:osa_scroll_table + OSA_SCROLL_SEEN + axis,x
        tya
        clc
        osa_scroll_add_step axis
        rts
.endmacro

osa_scroll_stride_x:
        osa_scroll_stride 0
osa_scroll_stride_y:
        osa_scroll_stride 2

.macro osa_scroll_in_metatiles place
        lsr a
        lsr a
        lsr a
        lsr a
        sta place
.endmacro

; Sets the window from layer X's place. Leaves its column in A.
.macro osa_scroll_find_window
        lda f:osa_scroll_table + OSA_SCROLL_Y,x
        osa_scroll_in_metatiles osa_scroll_row
        lda f:osa_scroll_table + OSA_SCROLL_X,x
        osa_scroll_in_metatiles osa_scroll_column
.endmacro

; Brings layer X, which has parallax, up to the view along one axis. Sums of steps are exact, so it
; is where a multiplication would put it, and the game's NMI may have the multiplier.
.macro osa_scroll_follow axis, view, stride, window
        .a16
:       lda view
        sec
        sbc f:osa_scroll_table + OSA_SCROLL_SEEN + axis,x
        cmp #OSA_SCROLL_STEP_COUNT
        bcc :+
        jsr stride
        bra :-
:       tay
        lda view
        sbc #16 - 1
        sta f:osa_scroll_table + OSA_SCROLL_SEEN + axis,x
        tya
        asl a
        asl a
        osa_scroll_add_step axis
        osa_scroll_in_metatiles window
.endmacro

.macro osa_scroll_take_addresses
        .repeat 8, index
        lda f:osa_scroll_table + OSA_SCROLL_CELLS + index * 2,x
        sta z_scroll_cells + index * 2
        .endrepeat
.endmacro

; Fills the queue anew, from what VRAM has, so a second call in a frame replaces the first.
osa_scroll_prepare:
        stz osa_scroll_queued
        stz osa_scroll_stale
        lda #OSA_SCROLL_LAYERS
        cmp f:osa_scroll_table + OSA_SCROLL_END
        bcc @layer
        rts
@to_far:
        jmp @far
@layer: tax
        stx osa_scroll_layer
        lda f:osa_scroll_table + OSA_SCROLL_STEPS,x
        bne @to_far
        lda scene_view_y
        sta f:osa_scroll_table + OSA_SCROLL_Y,x
        osa_scroll_in_metatiles osa_scroll_row
        lda scene_view_x
        sta f:osa_scroll_table + OSA_SCROLL_X,x
        osa_scroll_in_metatiles osa_scroll_column
@placed:
        cmp f:osa_scroll_table + OSA_SCROLL_HAD_COLUMN,x
        bne @moved
        lda osa_scroll_row
        cmp f:osa_scroll_table + OSA_SCROLL_HAD_ROW,x
        bne @moved
        jmp @kept_up
@moved: osa_scroll_take_addresses
        lda f:osa_scroll_table + OSA_SCROLL_HAD_COLUMN,x
        cmp osa_scroll_column
        beq @rows
@across:
        bcc @right
        dec a
        pha
        bra @column
@right: inc a
        pha
        adc #16
@column:
        jsr osa_scroll_queue_column
        pla
        ldx osa_scroll_layer
        bcs @lost
        cmp osa_scroll_column
        bne @across
@rows:  lda f:osa_scroll_table + OSA_SCROLL_HAD_ROW,x
        cmp osa_scroll_row
        beq @kept_up
@down:  bcc @lower
        dec a
        pha
        bra @row
@lower: inc a
        pha
        adc #14
@row:   jsr osa_scroll_queue_row
        pla
        ldx osa_scroll_layer
        bcs @lost
        cmp osa_scroll_row
        bne @down
@kept_up:
        lda f:osa_scroll_table + OSA_SCROLL_HAD_STALE,x
        beq @note
        bra @stale
@lost:  lda #16
@stale: sta osa_scroll_stale
@note:  sta f:osa_scroll_table + OSA_SCROLL_STALE,x
        txa
        clc
        adc #OSA_SCROLL_LAYER
        cmp f:osa_scroll_table + OSA_SCROLL_END
        bcs @last
        jmp @layer
@last:  lda osa_scroll_stale
        bne @mend
        rts
@mend:  jmp osa_scroll_mend
@far:   osa_scroll_follow 2, scene_view_y, osa_scroll_stride_y, osa_scroll_row
        osa_scroll_follow 0, scene_view_x, osa_scroll_stride_x, osa_scroll_column
        jmp @placed

osa_scroll_mend:
        lda #OSA_SCROLL_LAYERS
@layer: tax
        stx osa_scroll_layer
        osa_scroll_find_window
        osa_scroll_take_addresses
@row:   lda f:osa_scroll_table + OSA_SCROLL_STALE,x
        beq @next
        clc                     ; takes one more off
        sbc osa_scroll_row
        and #15
        clc
        adc osa_scroll_row
        jsr osa_scroll_queue_row
        bcs @done
        ldx osa_scroll_layer
        lda f:osa_scroll_table + OSA_SCROLL_STALE,x
        dec a
        sta f:osa_scroll_table + OSA_SCROLL_STALE,x
        bra @row
@next:  txa
        clc
        adc #OSA_SCROLL_LAYER
        cmp f:osa_scroll_table + OSA_SCROLL_END
        bcs @done
        jmp @layer
@done:  rts

; Starts on the line in A for layer X, or returns with the carry set if the queue has not so many
; strips left. Leaves the layer's VRAM address in z_scroll_next, and X at the first strip.
.macro osa_scroll_begin strips, corners
        sta z_scroll_line
        lsr a
        lda f:osa_scroll_table + OSA_SCROLL_VRAM,x
        sta z_scroll_next
        bcc :+
        txa
        adc #6 - 1
        tax
:       lda f:osa_scroll_table + corners,x
        sta z_scroll_first
        lda f:osa_scroll_table + corners + 2,x
        sta z_scroll_first + 2
        lda f:osa_scroll_table + corners + 4,x
        sta z_scroll_first + 4
        lda osa_scroll_queued
        tax
        adc #strips * OSA_SCROLL_STRIP
        cmp f:osa_scroll_table + OSA_SCROLL_ROOM
        bcc :+
        rts
:       sta osa_scroll_queued
.endmacro

; Four times the page that has that metatile.
.macro osa_scroll_page_of line
        lda line
        lsr a
        lsr a
        and #$FFFC
.endmacro

; Points z_scroll_page at the row of pages whose address is at Y.
.macro osa_scroll_take_row
        lda [z_scroll_rows],y
        sta z_scroll_page
        iny
        lda [z_scroll_rows],y
        sta z_scroll_page + 1
.endmacro

; Of that row's page at Y, less z_scroll_back: pushes the address, and leaves the bank in A.
.macro osa_scroll_take_page
        lda [z_scroll_page],y
        sec
        sbc z_scroll_back
        pha
        iny
        iny
        lda [z_scroll_page],y
        sbc #0
.endmacro

; Runs from entry X with A as its index. Then runs from entry z_scroll_line, in the page that is on
; the stack, and returns.
.macro osa_scroll_run_both entries
        tay
        jsr :+
        pla
        sta z_scroll_page + 2
        pla
        sta z_scroll_page
        ldx z_scroll_line
        ldy osa_scroll_queued
:       lda f:entries,x
        pha
        tyx
        rts
.endmacro

; A line runs through two pages. The first is copied from the window's block to its last. The second
; is copied from its first block on, by entering the same run of code late, with the page's address
; and X moved back by as much. That X is the strip's end, and not its start, so that it
; never falls below zero. Takes A and X as osa_scroll_begin does, or else clears the carry.
osa_scroll_queue_column:
        osa_scroll_begin 1, OSA_SCROLL_DOWN
        lda z_scroll_line
        and #31
        asl a
        cmp #$20
        bcc :+
        eor #$420               ; the right screen
:       ora z_scroll_next
        ora #$8000
        sta f:osa_scroll_queue,x
        and #$1C
        lsr a
        eor #OSA_SCROLL_BACK
        sta z_scroll_back
        osa_scroll_page_of z_scroll_line
        tax
        osa_scroll_page_of osa_scroll_row
        sta z_scroll_next
        tay
        osa_scroll_take_row
        txy
        osa_scroll_take_page
        pha
        lda z_scroll_next
        clc
        adc #4
        tay
        osa_scroll_take_row
        txy
        lda osa_scroll_row
        and #14
        sta z_scroll_line       ; twice the window's block
        eor #14
        adc #2
        tax                     ; twice the blocks that are passed over
        asl a
        asl a
        sta z_scroll_next
        asl a
        adc z_scroll_back
        sta z_scroll_back
        osa_scroll_take_page
        sta z_scroll_page + 2
        pla
        sta z_scroll_page
        lda osa_scroll_queued
        sec
        sbc z_scroll_next
        osa_scroll_run_both osa_scroll_down_entries

; The two pages go to the two screens. The rest of both strips is outside the window, so it may be
; anything.
osa_scroll_queue_row:
        osa_scroll_begin 2, OSA_SCROLL_ACROSS
        lda z_scroll_line
        eor osa_scroll_column
        and #15
        eor osa_scroll_column
        and #31                 ; the row, and above it the screen
        xba
        lsr a
        lsr a
        ora z_scroll_next
        sta f:osa_scroll_queue + OSA_SCROLL_STRIP,x
        eor #$400
        sta f:osa_scroll_queue,x
        and #$380
        lsr a
        lsr a
        lsr a
        eor #OSA_SCROLL_BACK
        sta z_scroll_back
        osa_scroll_page_of z_scroll_line
        tay
        osa_scroll_take_row
        osa_scroll_page_of osa_scroll_column
        tay
        osa_scroll_take_page
        pha
        iny
        iny
        lda osa_scroll_column
        and #14
        sta z_scroll_line       ; twice the window's block
        eor #14
        tax                     ; twice the blocks that are passed over
        clc
        adc z_scroll_back
        sta z_scroll_back
        osa_scroll_take_page
        sta z_scroll_page + 2
        pla
        sta z_scroll_page
        lda z_scroll_line
        asl a
        asl a
        adc osa_scroll_queued
        sbc #OSA_SCROLL_STRIP + 7 * 8 - 1
        osa_scroll_run_both osa_scroll_across_entries

.macro osa_scroll_metatile at, top_right, bottom_left
        lda [z_scroll_cells],y
        sta f:osa_scroll_queue + 2 - OSA_SCROLL_STRIP + at,x
        lda [z_scroll_cells + 3],y
        sta f:osa_scroll_queue + 2 - OSA_SCROLL_STRIP + at + top_right,x
        lda [z_scroll_cells + 6],y
        sta f:osa_scroll_queue + 2 - OSA_SCROLL_STRIP + at + bottom_left,x
        lda [z_scroll_cells + 9],y
        sta f:osa_scroll_queue + 2 - OSA_SCROLL_STRIP + at + 66,x
.endmacro

; Copies the two metatiles of a page's block that the line meets. OSA_SCROLL_COPY bytes long.
.macro osa_scroll_block number, step, right, lower
        ldy #OSA_SCROLL_BACK + number * step
        lda [z_scroll_page],y
        tay
        lda [z_scroll_second],y
        sta z_scroll_next
        lda [z_scroll_first],y
        tay
        osa_scroll_metatile number * 8, right, lower
        ldy z_scroll_next
        osa_scroll_metatile number * 8 + 4, right, lower
.endmacro

osa_scroll_down:
        .repeat 8, index
        osa_scroll_block index, 16, 64, 2
        .endrepeat
        clc
        rts

osa_scroll_across:
        .repeat 8, index
        osa_scroll_block index, 2, 2, 64
        .endrepeat
        clc
        rts

; For `rts`, by the first block to copy.
osa_scroll_down_entries:
        .repeat 9, index
        .addr osa_scroll_down + index * OSA_SCROLL_COPY - 1
        .endrepeat
osa_scroll_across_entries:
        .repeat 8, index
        .addr osa_scroll_across + index * OSA_SCROLL_COPY - 1
        .endrepeat

; Sends the strip at X, and moves X to the next.
osa_scroll_send:
        lda #$1801              ; words, to VMDATAL and VMDATAH
        sta DMAP0
        txa
        clc
        adc #.loword(osa_scroll_queue) + 2
        sta A1T0L
        lda f:osa_scroll_queue,x
        tay
        sep #$20
        lda #^osa_scroll_queue
        sta A1B0
        lda #128
        stz DAS0H
        sty VMADDL
        cpy #$8000
        bcc @last
        inc a                   ; steps of 32 words
        sta VMAIN
        lda #64
        sta DAS0L
        lda #1
        sta MDMAEN
        iny
        sty VMADDL
        lda #64
        bra @go
@last:  sta VMAIN
@go:    sta DAS0L
        lda #1
        sta MDMAEN
        rep #$21
        txa
        adc #OSA_SCROLL_STRIP
        tax
        rts

osa_scroll_vblank:
        ldx #0
        bra @left
@send:  jsr osa_scroll_send
@left:  cpx osa_scroll_queued
        bcc @send

; Once the queue is sent, scrolls the layers and notes what VRAM has. It does so in every frame, since
; an SDK's NMI may have written its own idea of the scroll.
osa_scroll_show:
        stz osa_scroll_queued
        lda #$80
        sta VMAIN
        lda #OSA_SCROLL_LAYERS
        bra @test
@layer: tax
        lda f:osa_scroll_table + OSA_SCROLL_REGISTER,x
        tay
        lda f:osa_scroll_table + OSA_SCROLL_X,x
        sep #$20
        sta BG1HOFS,y
        xba
        sta BG1HOFS,y
        rep #$20
        lda f:osa_scroll_table + OSA_SCROLL_Y,x
        dec a                   ; the first line shown is line 1
        sep #$20
        sta BG1VOFS,y
        xba
        sta BG1VOFS,y
        rep #$20
        lda f:osa_scroll_table + OSA_SCROLL_STALE,x
        sta f:osa_scroll_table + OSA_SCROLL_HAD_STALE,x
        osa_scroll_find_window
        sta f:osa_scroll_table + OSA_SCROLL_HAD_COLUMN,x
        lda osa_scroll_row
        sta f:osa_scroll_table + OSA_SCROLL_HAD_ROW,x
        txa
        clc
        adc #OSA_SCROLL_LAYER
@test:  cmp f:osa_scroll_table + OSA_SCROLL_END
        bcc @layer
        rts

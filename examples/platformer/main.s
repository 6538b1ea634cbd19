; The game in assembly. The D-pad runs, and B jumps.
.include "snes.i65"
.include "res/intro.i65"
.include "res/common.i65"
.include "res/meadow.i65"
.include "res/cave.i65"
.include "res/sfx.i65"
.export main, level, ticks, score

LEVELS       = 2
TITLE_FRAMES = 120
MOST_THINGS  = COMMON_SLIME_COUNT + COMMON_COIN_COUNT + 1
HERO         = COMMON_HERO_ACTOR
SOLID        = MEADOW_MAP_FLAG_SOLID    ; the same in both levels
WATER        = MEADOW_MAP_FLAG_WATER

; Speeds up and down are in 16ths of a pixel a frame.
GRAVITY      = 4
JUMP         = -88
BOUNCE       = -56
FASTEST_FALL = 96
REACH        = 5                ; from the hero's middle to a wall
HEIGHT       = 24
SAFE_FRAMES  = 90

.bss
level:   .res 2
ticks:   .res 2
score:   .res 2
pad:     .res 2
done:    .res 2
hero_x:  .res 2                 ; of the feet
hero_y:  .res 2
bottom:  .res 2                 ; a hero below this has fallen out of the level
fall:    .res 2
facing:  .res 2
safe:    .res 2
clip:    .res 2
step:    .res 2
at_x:    .res 2                 ; arguments for a call
at_y:    .res 2
actor:   .res 2
object:  .res 2
slime:   .res 2                 ; the next free actors
coin:    .res 2

; Slimes, coins and the flag. A class of 0 is gone. `thing` and `things` count bytes.
thing:       .res 2
things:      .res 2
thing_class: .res 2 * MOST_THINGS
thing_actor: .res 2 * MOST_THINGS
thing_x:     .res 2 * MOST_THINGS
thing_y:     .res 2 * MOST_THINGS
thing_step:  .res 2 * MOST_THINGS

.macro set variable, value
        lda value
        sta variable
.endmacro

; variable = value + amount
.macro sum variable, value, amount
        lda value
        clc
        adc amount
        sta variable
.endmacro

; variable = value - amount
.macro difference variable, value, amount
        lda value
        sec
        sbc amount
        sta variable
.endmacro

.code
.a8
.i16
main:   sfx_load
        lda #$81                ; an NMI at each VBlank, and read the pads
        sta NMITIMEN
        rep #$20                ; from here on, so a call's result is in A too
game:   intro_load
        stz ticks
:       jsr next_frame
        lda ticks
        cmp #TITLE_FRAMES
        bcs :+
        lda pad
        beq :-
:       stz score
        stz level
:       jsr play_level
        inc level
        lda level
        cmp #LEVELS
        bne :-
        bra game

next_frame:
        wai
        scene_vblank
        sep #$20
        set INIDISP, #15
:       lda HVBJOY              ; the pads are being read
        lsr a
        bcs :-
        rep #$20
        set pad, JOY1L
        inc ticks
        rts

; Adds A, unless that would take the score below 0.
add_points:
        clc
        adc score
        bmi :+
        sta score
:       scene_print_number #9, #1, score, #5
        rts

; Sets at_x and at_y to the view that has the hero in the middle.
aim:    difference at_x, hero_x, #128
        difference at_y, hero_y, #144
        rts

play_level:
        jsr start_level
:       jsr move_hero
        jsr aim
        scene_scroll at_x, at_y
        jsr draw_hero
        jsr update_things
        jsr next_frame
        lda bottom
        cmp hero_y
        bpl @alive
        sfx_play #SFX_HURT
        bra play_level
@alive: lda done
        beq :-
        sfx_play #SFX_GOAL
        rts

start_level:
        lda level
        bne :+
        meadow_load
:       lda level
        cmp #1
        bne :+
        cave_load
:       jsr place_things
        scene_level_height
        clc
        adc #HEIGHT
        sta bottom
        stz fall
        stz facing
        stz safe
        stz done
        jsr aim
        scene_jump at_x, at_y
        scene_print #3, #1, #COMMON_WORDS_STRING_SCORE
        sum clip, level, #COMMON_WORDS_STRING_MEADOW
        scene_print #24, #1, clip
        lda #0
        jmp add_points

place_things:
        set slime, #COMMON_SLIME_ACTOR
        set coin, #COMMON_COIN_ACTOR
        stz things
        stz object
:       jsr place_object
        inc object
        scene_object_count
        cmp object
        bne :-
        rts

place_object:
        scene_object object, #OBJECT_X
        stx at_x
        scene_object object, #OBJECT_Y
        stx at_y
        scene_object object, #OBJECT_CLASS
        cmp #CLASS_START
        bne :+
        set hero_x, at_x
        set hero_y, at_y
        rts
:       cmp #CLASS_COIN
        bne :+
        ldy coin
        inc coin
        bra @add
:       cmp #CLASS_SLIME
        bne :+
        ldy slime
        inc slime
        bra @add
:       ldy #COMMON_FLAG_ACTOR
        cmp #CLASS_FLAG
        beq @add
        rts
@add:   sty actor
        ldx things
        sta thing_class,x
        set {thing_actor,x}, actor
        set {thing_x,x}, at_x
        set {thing_y,x}, at_y
        set {thing_step,x}, #.loword(-1)
        inc things
        inc things
        scene_object object, #PROPERTY_RED
        beq :+
        scene_variant actor, #COMMON_SLIME_VARIANT_RED
:       rts

; Gives the level's flags at at_x, at_y.
flags:  scene_cell at_x, at_y
        rts

; Clears Z if either side of the hero is in something solid at the height A.
is_floor:
        sta at_y
        difference at_x, hero_x, #REACH
        jsr flags
        and #SOLID
        bne :+
        sum at_x, hero_x, #REACH
        jsr flags
        and #SOLID
:       rts

run:    set facing, #0
        set step, #2
        sum at_x, hero_x, #2 + REACH
        lda pad
        bit #KEY_LEFT
        beq :+
        inc facing
        set step, #.loword(-2)
        difference at_x, hero_x, #2 + REACH
:       scene_level_width
        cpx at_x
        bcc @stay
        difference at_y, hero_y, #HEIGHT / 2
        jsr flags
        and #SOLID
        bne @stay
        difference at_y, hero_y, #1
        jsr flags
        bit #SOLID
        bne @stay
        bit #WATER
        beq @go
        lda ticks
        lsr a
        bcc @stay
@go:    sum hero_x, hero_x, step
@stay:  rts

move_hero:
        set clip, #COMMON_HERO_CLIP_IDLE
        lda pad
        bit #KEY_LEFT | KEY_RIGHT
        beq :+
        jsr run
        set clip, #COMMON_HERO_CLIP_RUN
:       lda fall
        cmp #FASTEST_FALL
        beq :+
        sum fall, fall, #GRAVITY
:       .repeat 4
        cmp #$8000
        ror a
        .endrepeat
        clc
        adc hero_y
        sta hero_y
        ldx fall
        bpl @down
        sec
        sbc #HEIGHT
        jsr is_floor
        beq :+
        stz fall
:       set clip, #COMMON_HERO_CLIP_JUMP
        bra @play
@down:  jsr is_floor
        bne @land
        set clip, #COMMON_HERO_CLIP_FALL
        bra @play
@land:  lda #15
        trb hero_y
        stz fall
        lda pad
        bit #KEY_B
        beq @play
        set fall, #.loword(JUMP)
        sfx_play #SFX_JUMP
@play:  scene_play #HERO, clip
        rts

; The hero blinks while it cannot be hurt.
draw_hero:
        lda safe
        beq :+
        dec safe
        and #4
        bne :++
:       difference at_x, hero_x, scene_view_x
        difference at_y, hero_y, scene_view_y
        scene_draw #HERO, at_x, at_y, facing
:       rts

; Moves and draws those that are in view.
update_things:
        stz thing
:       ldx thing
        lda thing_class,x
        beq :+
        difference at_x, {thing_x,x}, scene_view_x
        clc
        adc #16
        cmp #256 + 32
        bcs :+
        jsr update_thing
:       sum thing, thing, #2
        cmp things
        bne :--
        rts

update_thing:
        difference at_y, {thing_y,x}, scene_view_y
        stz step
        lda thing_class,x
        cmp #CLASS_SLIME
        bne :+
        lda thing_step,x
        asl a
        rol step                ; mirrored while it goes left
:       scene_draw {thing_actor,x}, at_x, at_y, step
        ldx thing
        lda thing_class,x
        cmp #CLASS_FLAG
        bne :+
        lda hero_x
        cmp thing_x,x
        rol done
        rts
:       cmp #CLASS_SLIME
        bne :+
        lda ticks
        lsr a
        bcc :+
        jsr crawl
:       difference at_x, hero_x, {thing_x,x}
        clc
        adc #12
        cmp #24
        bcs :+
        difference at_y, hero_y, {thing_y,x}
        clc
        adc #12
        cmp #12 + HEIGHT
        bcc touch
:       rts

touch:  lda thing_class,x
        cmp #CLASS_COIN
        bne @slime
        stz thing_class,x
        sfx_play #SFX_COIN
        lda #10
        jmp add_points
@slime: lda fall
        cmp #GRAVITY + 1
        bmi @hurt
        stz thing_class,x
        set fall, #.loword(BOUNCE)
        sfx_play #SFX_STOMP
        lda #100
        jmp add_points
@hurt:  lda safe
        beq :+
        rts
:       set safe, #SAFE_FRAMES
        sfx_play #SFX_HURT
        lda #.loword(-50)
        jmp add_points

; A slime turns at a wall or an edge. Leaves `thing` in X.
crawl:  lda thing_step,x
        asl a
        asl a
        asl a
        clc
        adc thing_x,x
        sta at_x
        set at_y, {thing_y,x}
        jsr flags
        and #SOLID
        beq @turn
        dec at_y
        jsr flags
        and #SOLID
        beq @go
@turn:  ldx thing
        difference {thing_step,x}, #0, {thing_step,x}
@go:    ldx thing
        sum {thing_x,x}, {thing_x,x}, {thing_step,x}
        rts

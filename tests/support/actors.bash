# For the tests of animations. Load it after common, rom and scene.

# walker FILE [RED]: six frames of 40x44 side by side. The head bobs, the legs swing, one arm is the
# other's mirror image, and a spark flies off. RED changes every colour.
walker() {
    paint_with "$1" 240 44 "\\
        (f = int(x / 40)) < 0 || (u = x % 40 - 19.5) > 99 || (v = y - f % 2) > 99 ? 0 : \\
        u * u + (v - 10) * (v - 10) < 90 ? rgb(${2:-0} + 10, 4 + (x % 40 * 3 + v * v) % 5 * 6, 9) : \\
        v > 18 && v < 26 && u * u < 300 - f * 40 ? rgb(${2:-0} + 2, 20, 5 + int(u * u + v) % 4 * 7) : \\
        v >= 26 && (w = u - (f - 2.5) * (v - 26) / 4) * w < 30 ? rgb(${2:-0} + 5, 5 + (x + y) % 3 * 9, 28) : \\
        x % 40 == 37 + f % 3 && y == f * 7 ? rgb(${2:-0} + 11, 31, 31) : clear"
}

# dot FILE: two frames of 7x7.
dot() {
    paint_with "$1" 14 7 'x % 7 + y > 9 ? clear : rgb(30, 8 + x * 2 % 5 * 4, 3 + y % 2 * 20)'
}

# The corpus's characters: a file, the width and height of a frame, and how many there are.
sprite_figures() {
    tail -n +2 "$CORPUS/sprites/figures.tsv" | cut -f 1-4
}

animation() { write_settings "res/$1.toml" sprite animation "${@:2}"; }

# write_player [MAKEFILE LINE]... <CALLS: a game in both languages that loads the scene s and makes
# those calls. Each line is a call and its arguments, or `vblank`. What a call gives, and then what
# `keep VARIABLE` names, goes to the next word of `results`, which starts with $C0DE $F00D.
write_player() {
    write_makefile 'LIB_MODULES := console dma' "$@"
    cat >calls.txt
    awk '
        function bind(name, count, gives,   i, c, s) {
            number[name] = ++calls
            for (i = 1; i <= count; i++) {
                c = c (i > 1 ? ", " : "") "script[at + " i "]"
                s = s (i > 1 ? ", " : "") "arguments + " 2 * i
            }
            in_c = in_c "if (call == " calls ") " (gives ? "results[kept++] = " : "") name "(" c ");\n"
            in_s = in_s "call" calls ": " name " " s "\n" (gives ? "jmp keep\n" : "rts\n")
        }
        function keep(name) {
            number[name] = ++calls
            in_c = in_c "if (call == " calls ") results[kept++] = " name ";\n"
            in_s = in_s "call" calls ": ldx " name "\njmp keep\n"
        }
        BEGIN {
            number["vblank"] = 0
            bind("scene_play", 2); bind("scene_pose", 2); bind("scene_variant", 2)
            bind("scene_draw", 4); bind("scene_draw_scaled", 5)
            bind("scene_frame", 1, 1); bind("scene_ended", 1, 1); bind("scene_box", 5, 1)
            keep("scene_box_left"); keep("scene_box_top"); keep("scene_box_right")
            keep("scene_box_bottom"); keep("scene_actors")
        }
        {
            row = number[$1 == "keep" ? $2 : $1]
            for (i = 2; i <= 6; i++) row = row ", " (i > NF || $1 == "keep" ? 0 : $i)
            c_rows = c_rows row ",\n"
            s_rows = s_rows ".word " row "\n"
        }
        END {
            print "#include <snes.h>\n#include \"res/s.inc\"\nconst s16 script[] = {\n" c_rows "};" >"main.c"
            print "u16 results[600];\nint main(void) {\nu16 at, call, kept = 2;" >"main.c"
            print "results[0] = 0xC0DE; results[1] = 0xF00D;\nconsoleInit(); s_load(); setScreenOn();" >"main.c"
            print "for (at = 0; at < " 6 * NR "; at += 6) {\ncall = script[at];" >"main.c"
            print "if (call == 0) { WaitForVBlank(); scene_vblank(); }\n" in_c "}" >"main.c"
            print "while (1) WaitForVBlank();\n}" >"main.c"

            print ".include \"snes.i65\"\n.include \"res/s.i65\"\n.export main\n.feature force_range" >"main.s"
            print ".bss\nresults: .res 1200\narguments: .res 12\nat: .res 2\nkept: .res 2\n.code\n.a8\n.i16" >"main.s"
            print "main: ldx #$C0DE\njsr keep\nldx #$F00D\njsr keep\ns_load\nlda #$80\nsta NMITIMEN" >"main.s"
            print "lda #15\nsta INIDISP\nnext: ldx at\nldy #0\n: lda f:script,x\nsta arguments,y\ninx\niny" >"main.s"
            print "cpy #12\nbne :-\nstx at\nlda #0\nxba\nlda arguments\nasl a\ntax\njsr (.loword(calls),x)" >"main.s"
            print "ldx at\ncpx #" 12 * NR "\nbne next\nforever: bra forever" >"main.s"
            print "keep: ldy kept\nrep #$20\ntxa\nsta results,y\nsep #$20\niny\niny\nsty kept\nrts" >"main.s"
            print "call0: wai\nscene_vblank\nrts\n" in_s "calls:" >"main.s"
            for (i = 0; i <= calls; i++) print ".addr call" i >"main.s"
            print "script:\n" s_rows >"main.s"
        }' calls.txt
    make -s >make.log 2>&1 || { cat make.log; return 1; }
}

# results FRAME COUNT: so many of the player's results, signed, once it has run so long.
results() {
    emulate game.sfc "$1" work.ram
    od -An -v -td2 -w2 work.ram | awk -v count="$2" '
        left > 0 { printf "%s%d", left-- < count ? " " : "", $1 }
        !found && last == -16162 && $1 == -4083 { found = 1; left = count }
        { last = $1 }'
}

# expect_screens [MAKEFILE LINE]... <SCRIPT: the game draws the script's screens, and the emulator
# shows just those. An empty line ends a screen, and any other is
#   ACTOR VARIANT FRAME X Y FLIP PICTURE WIDTH HEIGHT ORIGIN_X ORIGIN_Y
expect_screens() {
    cat >script.txt
    awk '!NF { print "vblank"; next }
        { print "scene_pose", $1, $3; if ($2) print "scene_variant", $1, $2; print "scene_draw", $1, $4, $5, $6 }
        $2 { print "scene_variant", $1, 0 }' script.txt | write_player "$@"
    emulate game.sfc "2-$((${SLOW:-15} + $(grep -c '^$' script.txt)))" frames.rgb
    awk '!NF { print; next }
        { print $7, $3 * $8, 0, $8, $9, $4 - ($6 % 2 ? $8 - $10 : $10), $5 - ($6 > 1 ? $9 - $11 : $11), $6 }' \
        script.txt | same-screens frames.rgb
}

# case_every_frame [MAKEFILE LINE]...: resident and streamed actors, in two colours and each way round,
# in the middle, across each edge and far away; then a crowd, fewer, and none.
case_every_frame() {
    walker res/walker.png
    walker res/red.png 18
    cp res/walker.png res/runner.png
    dot res/dot.png
    animation walker.png 'frame = [40, 44]' 'variants = ["red.png"]'
    animation runner.png 'frame = [40, 44]' 'stream = true' 'origin = [3, -5]'
    animation dot.png 'frame = [7, 7]'
    scene ${SIZES:+"sprite-sizes = $SIZES"}
    member sprite walker.png 'count = 2'
    member sprite runner.png 'count = 2'
    member sprite dot.png 'count = 70'
    awk 'function near(edge) { return edge + int(rand() * 90) - 45 }
        function put(actor, x, y, flip,   red) {
            red = actor < 2 && rand() < 0.5
            print actor, red, (screen + actor) % 6, x, y, flip,
                "res/" (red ? "red" : "walker") ".png 40 44", (actor < 2 ? "20 44" : "3 -5")
        }
        BEGIN {
            srand(1)
            for (screen = 0; screen < 60; screen++) {
                print 4, 0, screen % 2, 100 + screen, 112, 0, "res/dot.png 7 7 3 7"
                for (i = 0; i < 4 - (screen % 5 == 4) * 2; i++) {
                    side = (i + int(screen / 6)) % 4
                    if (screen < 24) put((i + screen) % 4, 90 + i * 25, 70 + i * 20, int(screen / 6))
                    else if (screen == 24) put(i, i % 2 ? 100 : 356 - i * 256, i % 2 ? 612 - i * 256 : 100, 0)
                    else put(i, side < 2 ? near(side * 256) : int(rand() * 300) - 20,
                        side < 2 ? int(rand() * 270) - 20 : near((side - 2) * 224), int(rand() * 4))
                }
                print ""
            }
            for (crowd = 70; crowd >= 0; crowd -= 35) {
                for (i = 0; i < crowd; i++)
                    print 4 + i, 0, i % 2, i % 10 * 28 + crowd / 35, 2 + int(i / 10) * 37, i % 4, "res/dot.png 7 7 3 7"
                print ""
            }
        }' | expect_screens "$@"
}

# The hero's frames last 100, 50, 200, 20, 5 and 12000 ms. Its pivot is at 14,40, and 15,40 from frame 2.
write_hero() {
    walker strip.png
    mkdir -p res
    make-aseprite strip.png res/hero.aseprite 100,50,200,20,5,12000 \
        tag idle 0,1,0,0 tag 'jump up' 0,2,1,1 tag wave 0,2,2,0 tag nod 0,2,3,3 tag blur 3,4,0,0 tag idle 5,5,0,1 \
        pivot body 0,10,4,20,40,4,36,2,11,4,20,40,4,36 slice fist 1,30,20,6,4,2,0,0,0,0
    scene
    member sprite hero.aseprite 'count = 5'
}

# frames_by_tick HERTZ TICKS LOOPS FRAME...: what a clip of the hero shows at each tick, from the durations
# alone, and whether it has ended.
frames_by_tick() {
    awk -v hertz="$1" -v ticks="$2" -v loops="$3" -v list="${*:4}" 'BEGIN {
        split("100 50 200 20 5", lasts); count = split(list, frames)
        for (i = 1; i <= count; i++) { total += lasts[frames[i] + 1] * hertz; ends[i] = total }
        for (tick = 0; tick < ticks; tick++) {
            time = loops ? (tick * 1000) % total : tick * 1000
            for (i = 1; i < count && ends[i] <= time;) i++
            printf "%d %d ", frames[i], (!loops && time + 1000 >= total)
        } }'
}

# case_clips HERTZ [MAKEFILE LINE]...
case_clips() {
    local clip tick actor expected=''
    write_hero
    for clip in IDLE JUMP_UP WAVE NOD BLUR; do
        actor=$((${actor:--1} + 1))
        for ((tick = 0; tick < 54; tick++)); do
            printf '%s\n' "scene_play $actor S_HERO_CLIP_$clip" "scene_draw $actor 0 -99 0" \
                "scene_frame $actor" "scene_ended $actor"
        done
    done | write_player "${@:2}"
    # The header's region, which the emulator follows.
    [ -z "${PAL:-}" ] || printf '\2' | dd of=game.sfc bs=1 seek=$((0x7FD9)) conv=notrunc 2>/dev/null
    for clip in '1 0 1' '0 2 1 0' '1 0 1 2 1' '0 2 1 0 1 2 1 0' '1 3 4'; do
        # shellcheck disable=SC2086  # a word for each frame
        expected+=$(frames_by_tick "$1" 54 $clip)
    done
    diff <(tr ' ' '\n' <<<"${expected% }") <(results 110 540 | tr ' ' '\n' && echo)
}

# case_boxes [MAKEFILE LINE]...: also the calls that name what is not there.
case_boxes() {
    local edges=('keep scene_box_left' 'keep scene_box_top' 'keep scene_box_right' 'keep scene_box_bottom')
    write_hero
    printf '%s\n' 'keep scene_actors' \
        'scene_box 0 S_HERO_BOX_BODY 1000 -50 0' "${edges[@]}" 'scene_box 0 S_HERO_BOX_FIST 0 0 0' \
        'scene_pose 0 1' 'scene_box 0 S_HERO_BOX_FIST 100 100 1' "${edges[@]}" \
        'scene_box 0 S_HERO_BOX_FIST 100 100 2' "${edges[@]}" \
        'scene_pose 0 2' 'scene_box 0 S_HERO_BOX_FIST 0 0 0' \
        'scene_pose 0 6' 'scene_play 0 6' 'scene_play 5 0' 'scene_draw 5 0 0 0' 'scene_frame 0' \
        'scene_box 0 2 0 0 0' 'scene_box 5 0 0 0 0' | write_player "$@"
    [ "$(results 40 21)" = '5 1 996 -86 1016 -46 0 1 78 80 84 84 1 116 116 122 120 0 2 0 0' ]
}

# time_calls DOTS: leaves work.ram with the stopwatch's slots. A streamed frame of 10 sprites, of both
# sizes, is drawn in 0; in 1, mirrored, as its clip moves on; and likewise in 8 to 19, across the left
# and top edges. 2 is scene_pose, 3 scene_play, 4 scene_box, 7 scene_ended, and 5 scene_vblank with nothing new. In 6 that has two
# such frames to send, and so many dots to hide.
time_calls() {
    mkdir -p res
    paint_with ten.png 64 72 'x % 32 >= 8 && x % 32 < 24 && y >= 64 ? clear : rgb(3 + int(rand() * 5) * 6, 8 + int(rand() * 3) * 8, 9)'
    make-aseprite ten.png res/ten.aseprite 17,17 tag a 0,1,0,0 tag b 1,1,0,0 slice box 0,0,0,8,8
    dot res/dot.png
    animation dot.png 'frame = [7, 7]'
    scene
    member sprite ten.aseprite 'stream = true' 'count = 2'
    member sprite dot.png "count = $1"
    echo "include $ROOT/opensnes.mk" >Makefile
    cp "$ROOT/tests/support/stopwatch.i65" .
    write_main s <<END
.include "stopwatch.i65"
        s_load
        scene_draw #0, #100, #100, #0
        scene_vblank
        stopwatch_start 5
        scene_vblank
        stopwatch_stop 5
        stopwatch_start 2
        scene_pose #1, #0
        stopwatch_stop 2
        stopwatch_start 7
        scene_ended #0
        stopwatch_stop 7
        stopwatch_start 0
        scene_draw #1, #100, #100, #0
        stopwatch_stop 0
        scene_vblank
        scene_draw #0, #100, #100, #0
        scene_vblank
        stopwatch_start 1
        scene_draw #0, #100, #100, #3
        stopwatch_stop 1
        .repeat 12, case
        scene_vblank
        stopwatch_start 8 + case
        scene_draw #0, #case / 2 * 4, #70 - case, #case & 3
        stopwatch_stop 8 + case
        .endrepeat
        stopwatch_start 3
        scene_play #0, #1
        stopwatch_stop 3
        stopwatch_start 4
        scene_box #0, #0, #0, #0, #1
        stopwatch_stop 4
        scene_vblank
        scene_pose #0, #0
        scene_draw #0, #100, #100, #0
        scene_draw #1, #100, #100, #0
        .repeat $1, dot
        scene_draw #2 + dot, #100, #100, #0
        .endrepeat
        scene_vblank
        scene_pose #0, #1
        scene_pose #1, #1
        scene_draw #0, #500, #100, #0
        scene_draw #1, #500, #100, #0
        stopwatch_start 6
        scene_vblank
        stopwatch_stop 6
END
    make -s >make.log
    emulate game.sfc 15 work.ram
}

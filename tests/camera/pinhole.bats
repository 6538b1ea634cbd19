#!/usr/bin/env bats
# The ground in the emulator, and scene_project, against a pinhole camera worked out in awk.
# shellcheck disable=SC2016  # a $ in quotes is for awk or ca65
load ../support/common
load ../support/rom
load ../support/scene
load ../support/camera

# 64 marks of 2x2 pixels, 32 apart, each with its column in red and its row in green.
setup_file() {
    paint_with "$BATS_FILE_TMPDIR/ground.png" 256 256 \
        'int((x + 13) % 32 / 2) || int((y + 13) % 32 / 2) ? 0 : rgb(int(x / 32), int(y / 32), 31)'
}

# marks SPLIT HEIGHT FOV ANGLES VIEWS: seeded views of the marks, at angles spread round the turn.
marks() {
    mkdir -p res
    cp "$BATS_FILE_TMPDIR/ground.png" res
    camera "split = $1" "height = $2" "fov = $3" "angles = $4" 'edge = "backdrop"'
    camera_scene
    awk 'BEGIN { for (i = 0; i < 64; i++) print i % 8 * 32 + 20, int(i / 8) * 32 + 20 }' >points
    pinhole "${@:1:4}" 'BEGIN {
        see(0, 1, 0, 0, 0)
        back = (sy - sky) / (224 - sky) + 40
        for (i = 0; i < '"$5"'; i++) {
            angle = i * (int(angles / '"$5"') + 1) % angles
            turn = 8 * atan2(1, 1) * angle / angles
            print int(108 + i * 7 % 41 + back * sin(turn)), int(108 + i * 13 % 41 + back * cos(turn)), angle
        } }' >views
    write_camera_game </dev/null
    make -s >make.log
    run_views 6 rgb
    projections >projected
    find-marks view*.rgb >found
    pinhole "${@:1:4}" '
        NR == FNR { mark[$1 * 64 + $3 * 8 + $2] = $5 " " $6 " " $7; next }
        see($1, $2, $3, $4, $5) && sx > 0 && sx < 256 && sy < 224 {
            # A mark that is thinner than a line may lie between two.
            lines = (sy - sky) * 2 / depth
            if (!((FNR - 1) in mark)) { lost += lines > 1.5; next }
            split(mark[FNR - 1], at)
            if (at[3]) next
            # Or a line cuts it off centre, and it slants towards the middle of the horizon.
            if (lines < 3) at[1] -= (sx - 128) * (at[2] - sy) / (sy - sky)
            model = most(model, most(off(at[1], sx), off(at[2], sy)))
            call = most(call, most(off(at[1], $6), off(at[2], $7)))
            seen++
        }
        END {
            printf "%d marks, %d lost: at most %.2f from the model and %.2f from scene_project\n",
                seen, lost, model, call
            exit seen < 5 * '"$5"' || lost || model > 2 || call > 2
        }' found projected
}

@test "marks lie within 2 pixels of the model and of scene_project" {
    marks 96 32 60 256 64
}

@test "the same from a low eye with a wide view" {
    marks 112 24 100 128 24
}

@test "the same from a high eye with a narrow view, and angles that are no power of two" {
    marks 64 64 40 60 24
}

@test "the same with no sky" {
    marks 0 96 80 360 24
}

# projects SPLIT HEIGHT FOV ANGLES EDGE <ASSEMBLY: seeded points all over the ground and beyond it.
projects() {
    picture ground 64 64 8 8 8 1 8 opaque
    camera "split = $1" "height = $2" "fov = $3" "angles = $4" "edge = \"$5\""
    camera_scene
    awk 'BEGIN { for (i = 0; i < 200; i++) print i * i * 37 % 1300 - 138, i * i * i * 11 % 1291 - 133 }' >points
    awk 'BEGIN { for (i = 0; i < 12; i++) print i * 397 % 1100 - 40, i * 613 % 1100 - 40, i * 107 - 400 }' >views
    write_camera_game "${@:6}"
    make -s >make.log
    run_views 12 rgb
    projections | pinhole "${@:1:4}" '
        function nearest(from, to) { return from - (from - to + 512 + 4096) % 1024 + 512 }
        {
            if ("'"$5"'" == "repeat") { $4 = nearest($1, $4); $5 = nearest($2, $5) }
            ahead = see($1, $2, $3, $4, $5)
            near = off($1, $4) < 1016 && off($2, $5) < 1016
            margin = percent > 100 ? 64 : most(0.64 * percent, 16)
            if (!$8) {
                wrong = $9 || ahead && near && off(sx, 128) < 126 + margin && sy < 280
            } else {
                wrong = !ahead || off(signed($6), sx) > 1.25 || off($7, sy) > 1.25 ||
                    off($8, percent > 511 ? 511 : percent) > 1 + percent / 50 || $9 != ($6 < 256 && $7 < 224)
                placed++
            }
            if (wrong) { print "wrong:", $0, "for", sx, sy, percent; failed = 1 }
        }
        END { print placed, "placed"; exit failed || placed < 50 }'
}

@test "scene_project is right for any point, and takes any angle" {
    projects 96 32 60 256 backdrop </dev/null
    projects 40 100 120 100 backdrop 'USE_HIROM := 1' 'USE_FASTROM := 1' </dev/null
}

@test "scene_project is right at the ends of each setting" {
    projects 0 255 120 4 backdrop </dev/null
    projects 100 16 20 1024 backdrop </dev/null
}

@test "on a ground that repeats, scene_project finds the nearest copy" {
    projects 96 32 60 64 repeat </dev/null
}

@test "interrupts that multiply do not spoil scene_project" {
    projects 96 32 60 256 backdrop <<'END'
.export nmi, irq
; From the first NMI on there is an IRQ on every fifth line.
nmi:
irq:    sep #$20
        pha
        lda TIMEUP
        lda #$A5
        sta WRMPYA
        sta WRMPYB
        lda #$A1
        sta NMITIMEN
        lda line
        clc
        adc #5
        cmp #220
        bcc :+
        lda #3
:       sta line
        sta VTIMEL
        stz VTIMEH
        lda 2,s
        and #<~4
        sta 2,s
        pla
        rti
.bss
line:   .res 1
.code
END
}

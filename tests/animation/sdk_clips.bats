# The SDK's [anim]: its header, as the SDK's rules give it, on each toolchain.
load ../support/common
load ../support/rom

write_clips() {
    write_settings res/My-hero.v2.json.toml sprite anim 'stride = 4' "$@"
    cat >res/My-hero.v2.json <<'END'
{"frames": {"z": {"duration": 100}, "a": {}, "m": {"duration": 25}, "b": {"duration": 1}},
 "meta": {"frameTags": [
   {"name": "Walk Left", "from": 0, "to": 1},
   {"name": "2nd", "from": 1, "direction": "pingpong_reverse", "repeat": "1"}]}}
END
}

# The ROM has the second clip's frames, its durations, and the end of its structure.
expect_clip_in_rom() {
    contains "$(od -An -v -tx1 game.sfc | tr -d ' \n')" 0c00080004000800 01020602 04000100
}

write_c_game() {
    write_clips
    write_makefile 'LIB_MODULES := console dma'
    printf '%s\n' '#include <snes.h>' '#ifndef __TINYC__' '#include <snes/anim.h>' '#endif' \
        '#include "res/My-hero.v2_anim.h"' 'const AnimClip *clip; u16 which;' \
        'int main(void) { clip = my_hero_anims[which + MY_HERO_ANIM__2ND]; return 0; }' >main.c
}

@test "the header has the SDK's names and values" {
    write_clips
    opensnes-sprite anim res/My-hero.v2.json
    contains "$(cat res/My-hero.v2_anim.h)" '#ifndef MY_HERO_ANIM_H' \
        'static const u16 my_hero_walk_left_frames[] = {0, 4};' \
        'static const AnimClip my_hero_walk_left = {my_hero_walk_left_frames, 0, 2, 6, ANIM_LOOP, 0};' \
        'static const u16 my_hero__2nd_frames[] = {12, 8, 4, 8};' \
        'static const u8 my_hero__2nd_durations[] = {1, 2, 6, 2};' \
        '{my_hero__2nd_frames, my_hero__2nd_durations, 4, 0, ANIM_ONCE, 0};' \
        'MY_HERO_ANIM__2ND = 1,' 'static const AnimClip *const my_hero_anims[MY_HERO_ANIM_COUNT]'
    write_clips 'prefix = "Foe"' 'fps = 50'
    opensnes-sprite anim res/My-hero.v2.json
    grep -qF 'foe__2nd_durations[] = {1, 1, 5, 1};' res/My-hero.v2_anim.h
}

@test "what an AnimClip cannot hold is refused or told of" {
    local frames status tags words
    while IFS='|' read -r status frames tags words; do
        jq -n "{frames: [range($frames) | {duration: 9000}], meta: {frameTags: [$tags]}}" >a.json
        run "-$status" opensnes-sprite anim a.json
        contains "$output" a.json "$words"
    done <<'END'
0|2||its one clip is "all"
0|2|{name: "a"}|cut to 255 ticks
0|2|{name: "a", repeat: 3}|cannot count repeats
0|2|{name: "a", direction: "up"}|unknown direction
1|0||has 0 frames
1|256|{name: "a"}|an AnimClip holds 255
1|2|{name: "a", to: 2}|is not within its 2 frames
1|2|{name: "a b"}, {name: "A-b"}|rename it
END
    echo '{"frames": [' >a.json
    run -1 opensnes-sprite anim a.json
    contains "$output" 'cannot be read as JSON'
}

@test "ca65 gets the same clips, and clean removes them" {
    write_clips
    write_makefile
    printf '%s\n' '.include "res/My-hero.v2_anim.i65"' '.export main' 'main: bra main' my_hero_anim_tables >main.s
    make
    expect_clip_in_rom
    make clean
    [ "$(find res -type f | wc -l)" -eq 2 ]
}

@test "OpenSNES compiles them" {
    use_opensnes
    write_c_game
    make
    expect_clip_in_rom
}

@test "PVSnesLib compiles them" {
    use_pvsneslib
    write_c_game
    make
    expect_clip_in_rom
}

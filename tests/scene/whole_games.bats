#!/usr/bin/env bats
# Games of many scenes: members converted and linked once, bases, and names that clash.
# shellcheck disable=SC2016,SC2030,SC2031  # backquotes are a message's; helpers share $output
load ../support/common
load ../support/rom
load ../support/scene

# listing NAME LIST:FILE...: the scene res/NAME.toml, after the keys in $KEYS.
listing() {
    local entry
    printf '[scene]\n%b\n' "${KEYS:-}" >"res/$1.toml"
    for entry in "${@:2}"; do
        printf '[[%s]]\nfile = "%s"\n' "${entry%:*}" "${entry#*:}" >>"res/$1.toml"
    done
}

# The inode and date of each member's conversion.
conversions() {
    stat -c '%n %i %y' .opensnes-assets/cache/* | sort
}

@test "twenty scenes quantise and link their picture once, and a sprite's edit quantises nothing" {
    write_makefile
    paint_with res/photo.png 256 224 'rgb(int(x / 8), int(y / 7), (x * y + x) % 32)'
    tileset photo 'quantize = true' 'palettes = 7'
    picture hero 16 16 16 16 1 1 5
    sheet hero
    KEYS='backdrop = "#000000"'
    for n in {1..20}; do
        picture "hud$n" 8 8 8 8 1 1 $((1 + n % 3))
        tileset "hud$n" 'bpp = 2'
        listing "s$n" "background:hud$n.png" background:photo.png sprite:hero.png
    done
    rm res/hud{11..20}.png*
    for n in {11..20}; do listing "s$n" background:photo.png sprite:hero.png; done
    write_main s20 <<<'s20_load'
    make -j2
    [ "$(wc -c <game.sfc)" -eq 131072 ]
    [ "$(grep -c '^.incbin ".*_photo.pic"' .opensnes-assets/assets.asm)" -eq 1 ]

    conversions >before
    picture hero 16 16 16 16 1 1 6
    run -0 make
    [ "$(grep -c '^res/s[0-9]*.toml:' <<<"$output")" -eq 20 ]
    [ "$(conversions | comm -13 before - | wc -l)" -eq 1 ]
    cp game.sfc cached.sfc
    make clean
    make
    cmp game.sfc cached.sfc
}

@test "a damaged conversion in the cache is made again" {
    write_makefile
    picture town 64 64 8 8 9 2 7
    listing s background:town.png
    make assets
    cp res/s_town.pic good.pic
    for entry in .opensnes-assets/cache/*; do
        printf XXXXXXXX | dd of="$entry" bs=1 seek=700 conv=notrunc
    done
    rm res/s_town.pic
    make assets
    cmp res/s_town.pic good.pic
}

@test "an 8 bpp picture has the same bytes beside others of any number of colours" {
    write_makefile
    picture ground 256 224 8 8 300 6 15
    tileset ground 'bpp = 8'
    for n in 1 2; do
        picture "front$n" 64 64 8 8 9 "$n" 15
        KEYS='mode = 3' listing "s$n" "background:front$n.png" background:ground.png
    done
    make assets
    cmp res/s1_ground.pic res/s2_ground.pic
}

write_base() {
    picture hud 256 32 8 8 20 1 3
    tileset hud 'bpp = 2' 'priority = true'
    picture hero 32 16 16 16 2 1 9
    sheet hero
    KEYS='bg3-in-front = true' listing common background:hud.png sprite:hero.png
    echo 'at = [40, 100]' >>res/common.toml
}

@test "a base's members keep their constants and bytes, and are loaded with each scene" {
    write_base
    picture cave 512 224 8 8 400 5 15
    picture bat 128 96 16 16 48 2 15
    sheet bat 'metasprite = [16, 16]'
    KEYS='base = "common.toml"' listing s background:cave.png sprite:bat.png
    printf '%s\n' 'at = [80, 100]' 'frame = 47' >>res/s.toml
    picture boss 16 16 16 16 1 1 4
    sheet boss
    KEYS='base = "s.toml"' listing last sprite:boss.png
    LAYERS=1 show
    shows bg1 cave
    shows_at bg3 hud 0 0
    for scene in s last; do
        diff <(sed -n 's/^#define COMMON_\(HUD\|HERO\)_/\1_/p' res/common.inc | sort) \
            <(sed -n "s/^#define ${scene^^}_\(HUD\|HERO\)_/\1_/p" "res/$scene.inc" | sort)
    done
    [ "$(grep -c '^#define COMMON_H' res/common.inc)" -gt 20 ]
    [ "$(constant BGMODE)" -eq 9 ]
    [ "$(grep -c '^.incbin ".*_\(hero\|hud\).\(pic\|map\)"' .opensnes-assets/assets.asm)" -eq 3 ]

    picture hero 32 16 16 16 2 1 8
    run -0 make
    contains "$output" res/common.toml res/s.toml res/last.toml
}

@test "what would move a base's members, and a base that is none, are refused" {
    write_base
    picture boss 32 32 32 32 1 1 4
    sheet boss 'size = 32'
    KEYS='base = "common.toml"' listing s sprite:boss.png
    refused 'set sprite-sizes in the base'
    sed -i 's/^bg3.*/sprite-sizes = [16, 32]/' res/common.toml
    opensnes-assets scene res/s.toml
    echo 'share-palette = "hero"' >>res/s.toml
    refused 'hero is in the base'
    KEYS='base = "common.toml"' listing s sprite:hero.png
    refused 'line 5 of the base would both be HERO'
    KEYS='base = "common.toml"\nkeep-vram = [0, 255]' listing s
    refused 'would overlap hero tiles' 'pin that one there'
    KEYS='base = "s.toml"' listing s
    refused 'line 2' 'go round in a circle'
    KEYS='base = "hero.png"' listing s
    refused 'res/hero.png is no [scene]'
    KEYS='base = "gone.toml"' listing s
    refused 'res/gone.toml is missing'
}

# clash PART...: the build stops with those words, before anything is assembled.
clash() {
    run -2 make
    contains "$output" "$@"
    lacks "$output" 'ca65 '
    run -2 make
}

@test "symbols and constants that clash are refused, naming both assets" {
    write_makefile
    write_main </dev/null
    mkdir res/x
    printf '[wave]\n' | tee res/Sea.toml >res/x/sea.toml
    clash res/Sea.toml res/x/sea.toml
    rm res/Sea.toml res/x/sea.toml

    picture town 8 8 8 8 1 1 3
    listing level background:town.png
    picture x/level_town 8 8 8 8 1 1 2
    clash res/level.toml res/x/level_town.png '`level_town_tiles`'
    mv res/x/level_town.png res/x/LEVEL_town.png
    clash res/level.toml res/x/LEVEL_town.png 'but for its capitals'
    rm res/x/LEVEL_town.png

    picture x/level_load 256 256 8 8 2 1 2
    clash res/level.toml res/x/level_load.png '`level_load`'
    mv res/x/level_load.png res/x/scene_vblank.png
    clash res/x/scene_vblank.png 'one of our calls'
    rm res/x/scene_vblank.png
    make
}

@test "two parts of one scene with the same constant are refused" {
    picture a 8 8 8 8 1 1 3
    picture a_scroll 16 16 16 16 1 1 3
    sheet a_scroll
    listing s background:a.png sprite:a_scroll.png
    echo 'at = [0, 0]' >>res/s.toml
    refused 'two of its parts' S_A_SCROLL_X
}

@test "stem tells two sources with one stem apart, and equal bytes are linked once" {
    write_makefile
    printf same | tee res/level1.col >res/level1.obj
    echo '[binary]' | tee res/level1.col.toml >res/level1.obj.toml
    write_main level1 level1_obj <<<$'dma_copy 0, WMDATA, level1_data, 4\ndma_copy 0, WMDATA, level1_obj_data, 4'
    run -2 make
    contains "$output" 'stem = "..."'
    printf '%s\n' 'stem = "level1_obj"' '[binary]' >res/level1.obj.toml
    make
    emulate game.sfc 10 game.ram
    [ "$(head -c 8 game.ram)" = samesame ]
    [ "$(grep -ao same game.sfc | wc -l)" -eq 1 ]
    printf '%s\n' 'stem = "../x"' '[binary]' >res/level1.obj.toml
    run -2 make
    contains "$output" 'line 1' 'no folder'
}

@test "tool may be left out where the table and the source decide" {
    write_makefile
    picture hero 16 16 16 16 1 1 3
    picture town 16 16 8 8 1 1 3
    echo '[sheet]' >res/hero.png.toml
    echo '[convert]' >res/town.png.toml
    run -0 make assets
    contains "$output" '1 sprite of 16x16' 'res/town.png: '
    echo x >res/notes.txt
    echo '[convert]' >res/notes.txt.toml
    run -2 make assets
    contains "$output" 'has no `tool`, and its source'
}

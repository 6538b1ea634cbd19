#!/usr/bin/env bats
# A level's objects: their tables, and the calls that read them in whichever level is loaded.
# shellcheck disable=SC2016  # $ starts a number in assembly
load ../support/common
load ../support/rom
load ../support/scene

# write_level NAME <OBJECTS: res/NAME.tmx, and the scene res/NAME_scene.toml.
write_level() {
    picture tiles 32 16 16 16 2 1 5
    cat >"res/$1.tmx" <<END
<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
 <layer name="ground" width="2" height="1"><data encoding="csv">1,2</data></layer>
 <objectgroup name="things" offsetx="100">$(cat)</objectgroup>
</map>
END
    printf '%s\n' '[scene]' '[[level]]' "file = \"$1.tmx\"" >"res/$1_scene.toml"
}

write_two_levels() {
    write_level cave <<'END'
<object id="4" name="Say &quot;hi&quot;" type="bat" x="10.6" y="-20" width="8" height="9"><properties>
 <property name="speed" type="float" value="1.5"/><property name="facing" value="left"/></properties></object>
<object id="5" class="slime" gid="2147483650" x="40" y="50" width="16" height="16"><properties>
 <property name="speed" type="int" value="-3"/><property name="tint" type="color" value="#ffff0008"/></properties></object>
<object id="6" type="path" x="1" y="2"><polyline points="0,0 30,40"/></object>
END
    write_level peak <<'END'
<object id="1" type="door" x="0" y="0"><point/></object>
<object id="2" type="slime" x="7" y="8"><properties><property name="angry" type="bool" value="true"/></properties></object>
END
    cat >game.tiled-project <<'END'
{"propertyTypes": [{"type": "enum", "name": "Side", "values": ["left"]}, {"type": "class", "name": "slime",
  "members": [{"name": "speed", "type": "int", "value": 2}, {"name": "angry", "type": "bool", "value": false}]}]}
END
}

# Each line is a call and what it must give. The same lines become main.s and main.c.
QUESTIONS='cave_scene_load
scene_object_count | 3
scene_object 0, OBJECT_X | 111
scene_object 0, OBJECT_Y | -20
scene_object 0, OBJECT_HEIGHT | 9
scene_object 0, PROPERTY_SPEED_FIXED | 384
scene_object 0, PROPERTY_FACING | WORD_LEFT
scene_object 0, PROPERTY_ANGRY | 0
scene_find_object CLASS_SLIME, 0 | 1
scene_find_object CLASS_SLIME, 2 | 3
scene_object 1, OBJECT_CLASS | CLASS_SLIME
scene_object 1, OBJECT_ID | 5
scene_object 1, OBJECT_Y | 34
scene_object 1, OBJECT_FLIP | 1
scene_object 1, PROPERTY_SPEED | -3
scene_object 1, PROPERTY_TINT | 1055
scene_object 2, OBJECT_POINTS | 2
scene_object 2, OBJECT_POINT_X + 2 | 131
scene_object 2, OBJECT_POINT_Y + 2 | 42
scene_object 3, OBJECT_X | 0
peak_scene_load
scene_find_object CLASS_SLIME, 0 | 1
scene_object 1, PROPERTY_SPEED | 2
scene_object 1, PROPERTY_ANGRY | 1
plain_load
scene_object_count | 0'

# ask [MAKEFILE LINE]...: the game leaves 1 for each right answer, and 2 for a wrong one.
ask() {
    write_two_levels
    printf '%s\n' '[scene]' '[[background]]' 'file = "tiles.png"' >res/plain.toml
    write_makefile 'LIB_MODULES := console dma' "$@"
    {
        awk -F ' [|] ' 'NF == 1 { print; next } {
            call = $1; sub(/ /, " #", call); gsub(/, /, ", #", call)
            printf "%s\nlda #1\ncpx #.loword(%s)\nbeq :+\ninc a\n: sta $1800 + %d\n", call, $2, n++ }' <<<"$QUESTIONS"
        echo 'lda f:cave_scene_cave_objects + .sizeof(LevelObject) + LevelObject::x_'
        echo 'sta $17FF'
    } | write_main cave_scene peak_scene plain
    {
        printf '#include %s\n' '<snes.h>' '"res/cave_scene.inc"' '"res/peak_scene.inc"' '"res/plain.inc"'
        echo 'int main(void) {'
        awk -F ' [|] ' 'NF == 1 { print $1 "();"; next } { call = $1 " "; sub(/ /, "(", call)
            printf "*(u8 *)%d = %s) == %s ? 1 : 2;\n", 6144 + n++, call, $2 }' <<<"$QUESTIONS"
        echo '*(u8 *)0x17FF = cave_scene_cave_objects[1].x;'
        echo 'while (1) {} return 0; }'
    } >main.c
    make -s >make.log 2>&1 || { cat make.log && false; }
    emulate game.sfc 60 game.ram
    [ "$(hex_at game.ram 0x17FF 24)" = "8c$(printf '01%.0s' {1..23})" ]
}

@test "one loop reads the objects of two levels: ca65" {
    ask
    ask 'USE_HIROM := 1' 'USE_FASTROM := 1'
    grep -aq 'Say "hi"' game.sfc
}

@test "one loop reads the objects of two levels: OpenSNES" {
    use_opensnes
    ask
}

@test "one loop reads the objects of two levels: PVSnesLib" {
    use_pvsneslib
    ask
}

@test "an edit to a class's defaults in the project is built" {
    write_two_levels
    write_makefile
    make assets
    cp .opensnes-assets/assets.asm before
    sed -i 's/"value": 2/"value": 4/' game.tiled-project
    make assets
    run ! cmp -s before .opensnes-assets/assets.asm
}

@test "a number past 16 bits, and names that a game could not tell apart, are refused" {
    write_makefile
    write_level cave <<<'<object id="7" x="0" y="0"><properties><property name="gold" type="int" value="70000"/></properties></object>'
    run -2 make assets
    contains "$output" res/cave.tmx 'object 7 has 70000 as its gold'
    write_level cave <<<'<object id="1" type="a b" x="0" y="0"/><object id="2" type="a-b" x="0" y="0"/>'
    run -2 make assets
    contains "$output" 'object 2' '"a-b"' CLASS_A_B
    write_level cave <<<'<object id="1" type="a b" x="0" y="0"/>'
    write_level peak <<<'<object id="2" type="a-b" x="0" y="0"/>'
    run -2 make assets
    contains "$output" res/cave_scene.toml res/peak_scene.toml CLASS_A_B
}

@test "a class on a sheet is refused, since it has no actors to count" {
    write_level cave <<<'<object id="1" type="coin" x="0" y="0"/>'
    picture coin 16 16 16 16 1 1 5
    printf '%s\n' '[sheet]' 'size = 16' >res/coin.png.toml
    printf '%s\n' '[[sprite]]' 'file = "coin.png"' 'class = "coin"' >>res/cave_scene.toml
    run -1 opensnes-assets scene res/cave_scene.toml
    contains "$output" 'coin.png is a [sheet]' 'remove its class key'
}

@test "a fault that stops several scenes is told once" {
    write_makefile
    write_level cave </dev/null
    cp res/cave_scene.toml res/again.toml
    sed -i.old 's/1,2/1,x/' res/cave.tmx
    run -2 make -s -j1 assets
    [ "$(grep -c 'cave.tmx' <<<"$output")" -eq 1 ]
}

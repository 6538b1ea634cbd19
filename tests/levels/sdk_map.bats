#!/usr/bin/env bats
# opensnes-level's [convert], for the SDKs' own map module.
load ../support/common
load ../support/rom

# write_map [SED]: a map of 3x2 cells, with that edit. The tileset's .map has banks and a mirror.
write_map() {
    printf '\x00\x00\x01\x04\x01\x40\x02\x00' >tiles.map
    printf '%s\n' '[convert]' 'tileset = "tiles.map"' 'collision = true' 'entities = true' >town.tmj.toml
    sed "${1:-}" >town.tmj <<'END'
{"type": "map", "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8,
 "tilesets": [{"firstgid": 1, "name": "t", "image": "tiles.png", "tilewidth": 8, "tileheight": 8, "tilecount": 4,
   "tiles": [{"id": 1, "properties": [{"name": "attribute", "type": "string", "value": "FF00"}]},
             {"id": 3, "properties": [{"name": "attribute", "type": "int", "value": 16},
                                      {"name": "palette", "type": "string", "value": "2"},
                                      {"name": "priority", "type": "string", "value": "1"}]}]}],
 "layers": [{"type": "tilelayer", "name": "BG1", "width": 3, "height": 2,
             "data": [0, 2, 3, 2147483651, 1073741828, 1]},
            {"type": "objectgroup", "name": "Notes", "objects": [{"id": 9, "x": 1, "y": 1}]},
            {"type": "objectgroup", "name": "Entities", "objects": [
              {"id": 1, "type": "7", "x": 17.9, "y": 8, "properties": [
                {"name": "maxx", "type": "string", "value": "300"}, {"name": "minx", "type": "int", "value": 5}]},
              {"id": 2, "type": "sign", "x": 8, "y": 0, "properties": [
                {"name": "Says", "type": "string", "value": "a \"b\"\n"}]}]}]}
END
}

words() {
    od -An -v -tx2 "$1" | xargs
}

@test "a map gives its layers, tiles and objects, also where the SDK's converter crashes" {
    write_map
    run -0 opensnes-level convert town.tmj
    contains "$output" '3x2 cells, 1 layer, 2 objects'
    [ "$(words BG1.m16)" = '0018 0010 000c 0000 0001 4002 0002 8003 0000' ]
    [ "$(words town.b16)" = '0000 ff00 0000 0010' ]
    [ "$(words town.t16)" = '0000 0401 0001 2802' ]
    [ "$(words town.o16)" = '0011 0008 0007 0005 012c 0008 0000 0000 0000 0000 ffff' ]
    [ "$(hex_at BG1.c16 0 6)" = 000100000100 ]
    contains "$(cat town.inc)" town_BG1_map town_BG1_cells town_tileattr town_tiledef town_objects
    cat >use.c <<'END'
#include <string.h>
typedef unsigned char u8;
#include "town_entities.inc"
static const struct { SIGN_FIELDS } signs[SIGN_COUNT] = SIGN_TABLE;
int main(void) { return strcmp(signs[0].says, "a \"b\"\n") || _7_TX != 2 || _7_MINX != 5; }
END
    cc -o use use.c
    ./use
}

@test "a tileset that does not count its tiles has those of its .map" {
    write_map 's/, "tilecount": 4//'
    opensnes-level convert town.tmj
    [ "$(words town.t16)" = '0000 0401 0001 2802' ]
}

@test "what the module cannot show is refused" {
    for case in 's/1073741828/536870916/|cell 1,1 of "BG1" is turned' 's/"BG1"/"..\/x"/|cannot name a file' \
        's/"height": 2, "tilewidth": 8/"height": 2, "tilewidth": 16/|tiles of 8x8' \
        's/"tilecount": 4/"tilecount": 2000/|at most 1024 tiles'; do
        write_map "${case%|*}"
        run -1 opensnes-level convert town.tmj
        contains "$output" town.tmj "${case#*|}"
    done
    write_map
    run -1 opensnes-level convert --quadrant town.tmj
    contains "$output" 64x64
    cp tiles.map tiles.png
    run -1 opensnes-level convert --tileset tiles.png town.tmj
    contains "$output" 'must be the .map'
    head -c 6 tiles.map >short.map
    run -1 opensnes-level convert --tileset short.map town.tmj
    contains "$output" 'cell 1,1 of "BG1" is tile 3' short.map
}

@test "a layer that is renamed takes its file along" {
    write_makefile
    (cd res && write_map)
    make assets
    sed -i s/BG1/sky/ res/town.tmj
    make assets
    [ -f res/sky.m16 ]
    [ ! -e res/BG1.m16 ]
}

@test "the SDKs' own maps give tmx2snes's bytes" {
    command -v tmx2snes >/dev/null || skip "tmx2snes is not on PATH"
    use_opensnes
    local count=0 map file
    while read -r map; do
        count=$((count + 1))
        mkdir -p "$count"/{ours,theirs}
        for ((tile = 0; tile < 1024; tile++)); do printf '\\%o\\%o' $((tile * 7 % 256)) $((tile % 4)); done >escapes
        printf '%b' "$(cat escapes)" | tee "$count/ours/t.map" >"$count/theirs/t.map"
        cp "$map" "$count/ours/m.tmj"
        cp "$map" "$count/theirs/m.tmj"
        (cd "$count/theirs" && tmx2snes -q -C m.tmj t.map)
        opensnes-level convert -q --collision --tileset "$count/ours/t.map" "$count/ours/m.tmj"
        for file in "$count"/theirs/*16; do
            cmp "$file" "${file/theirs/ours}"
        done
    done < <(find "$OPENSNES/examples" ${REAL_PVSNESLIB:+"$REAL_PVSNESLIB/snes-examples"} -name '*.tmj')
    [ "$count" -ge 4 ]
}

@test "the SDK's own map game shows the same frames on it" {
    use_opensnes
    cp -R "$OPENSNES/examples/maps/tiled" theirs
    cp -R theirs ours
    make -s -C theirs OPENSNES="$OPENSNES" >log
    cd ours
    rm data.asm
    write_makefile 'TARGET := tiled.sfc' 'LIB_MODULES := console sprite dma input background map'
    printf '%s\n' '[convert]' 'colors = 48' >res/tileslevel1.png.toml
    printf '%s\n' '[convert]' 'tileset = "tileslevel1.map"' >res/maplevel01.tmj.toml
    sed -i -E -e '/^extern /d' -e '/^#include <snes.h>/a #include "res/tileslevel1.inc"\n#include "res/maplevel01.inc"' \
        -e 's/\btileset(_end)?\b/(u8 *)tileslevel1_tiles\1/g; s/\btilesetpal(_end)?\b/(u8 *)tileslevel1_pal\1/g' \
        -e 's/\bmapdata\b/(u8 *)maplevel01_BG1_map/; s/\btilesetdef\b/(u8 *)maplevel01_tiledef/' \
        -e 's/\btilesetatt\b/(u8 *)maplevel01_tileattr/' main.c
    make -s >log
    for game in . ../theirs; do
        emulate --hold right:20-200 "$game/tiled.sfc" 30 "$game/first.png" 220 "$game/later.png"
    done
    same-pixels first.png ../theirs/first.png
    same-pixels later.png ../theirs/later.png
    run ! same-pixels first.png later.png
}

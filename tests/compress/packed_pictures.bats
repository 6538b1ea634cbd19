# Backgrounds, sheets, fonts and Mode 7 grounds with `compress`, outside a scene.
load ../support/common
load ../support/rom
load ../support/scene
load ../support/unpacking

# rings FILE WIDTH HEIGHT COLORS BANKS: art that packs better in some orders of its colours.
rings() {
    paint_with "$1" "$2" "$3" "(c = int(sqrt((x - 50)^2 + (y - 30)^2) / 2) * 7 % $4) == 3 ? clear : \
        rgb(c % 32, 1 + int(c / 32) + 8 * (int(y / 32) % $5), 9)"
}

# both TOOL COMMAND [OPTION]...: converts in.png into plain/, and with `compress` into packed/ and
# then, by the manual's decoder, into unpacked/.
both() {
    local file
    rm -rf plain packed unpacked
    mkdir plain packed unpacked
    cp in.png plain && cp in.png packed
    "opensnes-$1" "${@:2}" plain/in.png >/dev/null
    "opensnes-$1" "${@:2}" --compress packed/in.png >/dev/null
    cp packed/* unpacked
    for file in packed/in.{pic,map,pc7,mp7,mtl,mtm,cmap}; do
        [ ! -e "$file" ] || [ "$(wc -c <"$file")" -eq "$(wc -c <"plain/${file#*/}")" ] ||
            unpack "$ROOT/docs/compression.md" <"$file" >"unpacked/${file#*/}" 2>/dev/null
    done
}

# reordered [DECODE_OPTION]...: other indices, smaller for it, and the same picture. A packed map is
# laid out in screens, unless PAGES names another option.
reordered() {
    decode --transparent "$@" plain/in plain.png
    decode --transparent "$@" "${PAGES:---pages}" unpacked/in unpacked.png
    same-pixels plain.png unpacked.png
    run -1 cmp plain/in.pic unpacked/in.pic
    cp plain/in.pic kept.bin
    opensnes-assets binary --compress kept.bin
    [ "$(wc -c <packed/in.pic)" -lt "$(wc -c <kept.dat)" ]
}

kept() {
    local file
    for file in plain/in.{pic,pal}; do [ ! -e "$file" ] || cmp "$file" "unpacked/${file#*/}"; done
}

@test "our own indices are reordered, and the picture stays" {
    rings in.png 128 128 16 3
    both tileset convert --flip
    reordered --size 128x128
    both tileset convert --size 16 --palette-entry 2 --offset 32 --colors auto
    reordered --size 128x128 --cell 16x16 --palette-entry 2 --offset 32
    both tileset convert --metatiles 16
    PAGES=--transparent reordered --size 128x128 --metatiles
    both tileset convert --max-tiles 100 --column-major
    PAGES=--transparent reordered --size 128x128 --columns
    both sprite sheet --size 16 --metasprite 32,32
    PAGES=--transparent reordered --size 128x128 --sheet 16 --metasprite 32x32
    rings in.png 128 128 100 1
    both tileset convert --bpp 8
    reordered --size 128x128 --bpp 8
}

@test "a tile that two banks show, and a palette that ends within a bank, keep their colours" {
    paint_with in.png 128 128 'rgb(1 + int(sqrt((x - 50)^2 + (y % 64 - 30)^2) / 2) * 7 % 15, int(y / 64), 9)'
    both tileset convert
    reordered --size 128x128
    rings in.png 128 128 11 1
    both tileset convert --colors 11
    reordered --size 128x128
}

@test "a file's own indices, a given palette and one that is not written stay as they are" {
    rings art.png 128 128 16 1
    opensnes-tileset convert art.png
    cp art.png in.png
    both tileset convert --palette "$PWD/art.pal"
    kept
    both tileset convert --no-palette
    kept
    opensnes-palette quantize art.png --out indexed
    cp indexed/*.png in.png
    both tileset convert
    kept
}

@test "each _load call unpacks to VRAM, and each _unpack call to work RAM" {
    rings res/town.png 256 96 16 2
    rings res/hero.png 64 32 16 1
    paint_with res/letters.png 128 48 '(x + y) % 5 ? clear : rgb(31, 31, 31)'
    paint_with res/ground.png 1024 256 'rgb(int(x / 24) % 5, int(y / 12) % 3, 9)'
    tileset town 'compress = true'
    sheet hero 'compress = true'
    write_settings res/letters.png.toml text font 'compress = true'
    tileset ground 'mode = 7' 'compress = true'
    FRAMES=30 clocks_to_load 'town hero letters ground' >/dev/null <<'END'
        ground_tiles_load 0
        ground_map_load 0
        town_tiles_load $4000
        town_map_load $6000
        hero_tiles_load $6800
        letters_tiles_load $7000
        town_map_unpack $7F0000
        ground_tiles_unpack $7F1000
        .assert TOWN_MAP_SIZE = 2048, error
END
    for file in town.pic:0x8000 town.map:0xC000 hero.pic:0xD000 letters.pic:0xE000 ground.pc7 ground.mp7; do
        unpack "$ROOT/docs/compression.md" <"res/${file%:*}" >"${file%:*}" 2>/dev/null
        [[ $file != *:* ]] || expect_in_ram game.vram "${file#*:}" "${file%:*}"
    done
    expect_in_ram game.ram 0x10000 town.map
    expect_in_ram game.ram 0x11000 ground.pc7
    od -An -v -tx1 game.vram | xargs -n 4096 printf '%s %s\n' >words
    cut -d' ' -f1 words | head -n "$(wc -c <ground.mp7)" | cmp - <(od -An -v -tx1 ground.mp7 | tr -s ' ' '\n' | grep .)
    cut -d' ' -f2 words | head -n "$(wc -c <ground.pc7)" | cmp - <(od -An -v -tx1 ground.pc7 | tr -s ' ' '\n' | grep .)
}

@test "the preview shows the picture, and the report both sizes" {
    rings res/town.png 128 128 16 2
    opensnes-tileset convert --preview res/town.png
    mv res/town.preview.png plain.png
    opensnes-tileset convert --compress --save --preview res/town.png
    same-pixels plain.png res/town.preview.png
    write_makefile
    write_main town </dev/null
    make -s report
    contains "$(cat ./*.html)" ">$(wc -c <res/town.map)<td>2048 bytes, packed" 'frames to load'
}

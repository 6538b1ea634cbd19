#!/usr/bin/env bats
# The right answers of CORPUS for backgrounds and sprite sheets, and gfx4snes's bytes.
load ../support/common

# The decoder's --size, from a PNG's header.
size_of() {
    od -An -j16 -N8 -tu1 "$1" | awk '{ print $3 * 256 + $4 "x" $7 * 256 + $8 }'
}

@test "every saved form shows its picture, with no settings" {
    need_corpus
    write_makefile
    cp "$CORPUS"/saved-forms/*.[pP][nN][gG] res
    make assets
    local input expected count=0
    while IFS=$'\t' read -r input expected; do
        expected=$CORPUS/saved-forms/$expected
        # Only the last picture has transparency, which a backdrop of its own tells from a colour.
        if [[ $expected == */7.png ]]; then
            decode --size "$(size_of "$expected")" --transparent "res/${input%.*}" decoded.png
        else
            decode --size "$(size_of "$expected")" "res/${input%.*}" decoded.png
        fi
        same-pixels --backdrop 08f808 "$expected" decoded.png || { echo "$input"; false; }
        count=$((count + 1))
    done < <(tail -n +2 "$CORPUS/saved-forms/cases.tsv")
    [ "$count" -eq 22 ]
}

@test "fitsN pictures convert without loss into N palettes" {
    need_corpus
    local picture banks
    for picture in "$CORPUS"/packing/fits*.png; do
        banks=${picture##*/fits}
        cp "$picture" art.png
        opensnes-tileset convert art.png --colors auto
        [ "$(wc -c <art.pal)" -le $((${banks%_*} * 32)) ]
        decode --size "$(size_of art.png)" --transparent art decoded.png
        same-pixels --backdrop 08f808 art.png decoded.png
    done
}

@test "pixel art gives the SDK's bytes" {
    need_corpus
    cp "$CORPUS"/pixel-art/*.png .
    local input command file sum words count=0
    while IFS=$'\t' read -r input command file _ sum; do
        read -ra words <<<"$command"
        [[ $command == *--colors* ]] || words+=(--colors 256)
        opensnes-assets "${words[@]}" "$input"
        if [ "$file" = sprites.mp7 ]; then
            # The SDK's rows are as long as the picture's 24 cells, and the plane's are 128.
            for ((row = 0; row < 6; row++)); do
                dd if=sprites.mp7 bs=4 skip=$((32 * row)) count=6 2>/dev/null
            done >rows.mp7
            mv rows.mp7 sprites.mp7
        fi
        if [[ $command == *--blank* && $file == scene.pic ]]; then
            # This picture starts with a blank tile. The SDK adds another that its map does not
            # count, so its files show the wrong tiles; ours are the same without it.
            decode --size 256x512 --offset 64 scene decoded.png
            same-pixels scene.png decoded.png
            { head -c 32 /dev/zero && cat scene.pic; } >longer.pic
            mv longer.pic scene.pic
            decode --size 256x512 --offset 64 scene decoded.png
            run -1 same-pixels scene.png decoded.png
        fi
        sha256sum -c <<<"$sum  $file"
        count=$((count + 1))
    done < <(tail -n +2 "$CORPUS/pixel-art/expected.tsv")
    [ "$count" -eq 28 ]
}

@test "each PngSuite file converts, or is refused for a hardware limit" {
    need_corpus
    local picture converted=0
    for picture in "$CORPUS"/pngsuite/*.png; do
        cp "$picture" art.png
        run opensnes-tileset convert art.png
        if [ "$status" -ne 0 ]; then
            [ "$status" -eq 1 ]
            [[ $output == *"palette holds 15"* || $output == *"the console has 8"* ]]
            opensnes-tileset convert art.png --quantize
        else
            converted=$((converted + 1))
        fi
        decode --size 32x32 art decoded.png
    done
    [ "$converted" -gt 0 ]
}

# like_gfx4snes PICTURE 'OUR ARGUMENTS' 'ITS OPTIONS' SUFFIX...
like_gfx4snes() {
    local ours theirs suffix
    read -ra ours <<<"$2"
    read -ra theirs <<<"$3"
    mkdir -p ours peer
    cp "$CORPUS/pixel-art/$1.png" ours
    cp "$CORPUS/pixel-art/$1.png" peer
    opensnes-assets "${ours[@]}" --colors 256 "ours/$1.png"
    gfx4snes -q "${theirs[@]}" -i "peer/$1.png"
    for suffix in "${@:4}"; do
        cmp {ours,peer}/"$1.$suffix"
    done
}

@test "other settings give the bytes of gfx4snes" {
    need_corpus
    command -v gfx4snes || skip "gfx4snes is not on PATH"
    like_gfx4snes scene 'tileset convert --pages' '-s 8 -u 16 -o 256 -p -m -y' pic map pal
    like_gfx4snes scene 'tileset convert --mode 5' '-s 8 -u 16 -o 256 -p -m -M 5' pic map pal
    like_gfx4snes ground 'tileset convert --bpp 8 --flip' '-s 8 -u 256 -o 256 -p -m -F' pic map pal
    like_gfx4snes ground 'tileset convert --bpp 8 --blank' '-s 8 -u 256 -o 256 -p -m -b' pic map pal
    like_gfx4snes player 'sprite sheet --blank' '-s 16 -u 16 -o 256 -p -b' pic pal
}

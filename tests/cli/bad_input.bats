#!/usr/bin/env bats
# Files that are not what their names say, or are past the limits; and files as people save them.

load ../support/common

# refused FILE PART...: exits with 1, says so in one line, and writes nothing.
refused() {
    local file=$1 before
    shift
    before=$(ls -A)
    run -1 opensnes-tileset convert "$file"
    contains "$output" "$file" "$@"
    [ "${#lines[@]}" -eq 1 ]
    [ "$(ls -A)" = "$before" ]
}

@test "another kind of file is refused for what it is" {
    local start part
    while IFS='|' read -r start part; do
        printf '%b' "$start" >a.png
        refused a.png "$part"
    done <<'END'
\xff\xd8\xff\xe0\x00\x10JFIF|a JPEG file that is cut off
version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n|git lfs pull
GIF89a|a GIF file
RIFF\x00\x00\x00\x00WEBPVP8|a WebP file
8BPS\x00\x01|Photoshop
\x10\x00\x00\x00\xe0\xa5|Aseprite
<!DOCTYPE html>|a web page
\x89PNG\n\x1a\n\x00\x00\x00|line ends were changed
hello|not a PNG, BMP or JPEG
|is empty
END
}

@test "a picture that is cut off or damaged is refused" {
    draw-cells 128 128 8 8 200 1 15 whole.png
    head -c 2000 whole.png >cut.png
    refused cut.png "cut off"
    cp whole.png damaged.png
    printf 'dust' | dd of=damaged.png bs=1 seek=2000 conv=notrunc 2>/dev/null
    refused damaged.png "damaged PNG"
}

@test "a picture that lacks only its closing chunk converts, with a warning" {
    draw-cells 64 64 8 8 20 1 15 whole.png
    head -c $(($(wc -c <whole.png) - 12)) whole.png >a.png
    opensnes-tileset convert whole.png
    run -0 opensnes-tileset convert a.png
    contains "$output" warning "the picture is whole"
    cmp a.pic whole.pic
}

@test "UTF-16 settings are refused for what they are" {
    draw-cells 64 64 8 8 20 1 15 a.png
    printf 'tool = "opensnes-tileset"\n[convert]\n' | iconv -t UTF-16 >a.png.toml
    refused a.png "a.png.toml: is saved as UTF-16"
}

@test "files past the limits are refused within 64 MB" {
    printf 'BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\0\x40\0\0\0\x40\0\0\1\0\x20\0' >a.bmp
    draw-cells 64 64 8 8 20 1 15 b.png
    dd if=/dev/null of=a.bmp bs=1 seek=$((1 << 30)) 2>/dev/null
    dd if=/dev/null of=b.png.toml bs=1 seek=$((1 << 30)) 2>/dev/null
    # AddressSanitizer sets terabytes of address space aside.
    if (ulimit -v 65536 && opensnes-assets --version) &>/dev/null; then ulimit -v 65536; fi
    refused a.bmp "is 16384x16384 pixels" "64 megapixels"
    refused b.png b.png.toml limit
}

@test "settings typed in other ways give the bytes of clean ones" {
    draw-cells 128 128 8 8 30 1 15 a.png
    printf 'tool = "opensnes-tileset"\n\n[convert]\noffset = 16\n' >a.png.toml
    opensnes-tileset convert a.png --out clean
    printf '\xef\xbb\xbf# Caf\xc3\xa9\r\n tool='\''opensnes-tileset'\''\r\n[ convert ] # x\r\n' >a.png.toml
    printf '\toffset=0x10 # y\r\n  flip = false' >>a.png.toml
    opensnes-tileset convert a.png --out typed
    cmp clean/a.pic typed/a.pic
    cmp clean/a.map typed/a.map
    opensnes-tileset convert a.png --flip --out flipped
    run -1 cmp clean/a.pic flipped/a.pic
}

@test "--save changes only the values given, and only after a conversion that worked" {
    draw-cells 64 64 8 8 20 1 15 a.png
    printf 'tool = "opensnes-tileset"\r\n[convert]\r\n  offset=1 # font\r\n# end\r\n' >a.png.toml
    cp a.png.toml before
    run -1 opensnes-tileset convert a.png --bpp 2 --save
    cmp a.png.toml before
    opensnes-tileset convert a.png --offset 96 --flip --save --out first
    printf 'tool = "opensnes-tileset"\r\n[convert]\r\n  offset=96 # font\r\nflip = true\r\n# end\r\n' |
        cmp - a.png.toml
    opensnes-tileset convert a.png --out second
    cmp first/a.map second/a.map
}

@test "each picture of PngSuite shows as it is, or is refused for a hardware limit" {
    need_corpus
    local file name word shown=0
    for file in "$CORPUS"/pngsuite/*.png; do
        name=$(basename "$file" .png)
        cp "$file" .
        run -0 opensnes-image inspect "$name.png" --json
        contains "$output" '"width":32,"height":32'
        run opensnes-tileset convert "$name.png" --bpp 8 --preview
        if [ "$status" -ne 0 ]; then
            [ "$status" -eq 1 ]
            contains "$output" colours quantize
        elif [[ $name == *08 ]]; then
            # same-pixels would apply the gamma chunk, which conversions ignore.
            LC_ALL=C sed 's/gAMA/gaMA/' "$file" >plain.png
            # Index 0 of an indexed picture is left to the backdrop, the palette's first word.
            word=$(od -An -tu2 -N2 "$name.pal")
            same-pixels --backdrop "$(printf %02x $((word << 3 & 248)) $((word >> 2 & 248)) \
                $((word >> 7 & 248)))" plain.png "$name.preview.png"
            shown=$((shown + 1))
        fi
        # The interlaced copy comes after its picture; an indexed one may have another palette.
        [[ $name != i* || $name == *3p* || ! -e ${name#i}.pic ]] || cmp "$name.pic" "${name#i}.pic"
    done
    [ "$shown" -ge 10 ]
}

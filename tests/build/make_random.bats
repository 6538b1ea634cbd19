#!/usr/bin/env bats
# Seeded random edits, each followed by one make and a comparison with a clean build.
load ../support/common
load ../support/rom
load ../support/make

# shellcheck disable=SC2016  # a name with a $ in it
NAMES=(cave 'old map (2)' deep/er/tree 2nd.stage héros 'a#b$c' town)

write_random_settings() {
    case $((RANDOM % 7)) in
    0) write_settings "$1" tileset convert "bpp = $((2 << RANDOM % 3))" ;;
    1) write_settings "$1" tileset convert 'mode = 7' 'bpp = 8' ;;
    2) write_settings "$1" tileset convert 'lz = true' 'no-palette = true' ;;
    3) write_settings "$1" sprite sheet 'metasprite = [32, 32]' ;;
    4) write_settings "$1" assets binary ;;
    *) write_settings "$1" tileset convert \
        "palette = \"$(realpath -m --relative-to="$(dirname "$1")" res/base.pal)\"" ;;
    esac
}

# Prints what it did, for the log of a failure.
edit() {
    local start=res/${NAMES[RANDOM % ${#NAMES[@]}]} other=res/${NAMES[RANDOM % ${#NAMES[@]}]}
    local action=$((RANDOM % 14)) outputs=(res/*.{pic,pal,inc,i65,as,hdma} .opensnes-assets/assets.asm)
    local victim=${outputs[RANDOM % ${#outputs[@]}]}
    echo "edit $action of $start, $other, $victim"
    [ -e "$start.png" ] || action=0
    case $action in
    0 | 1) draw "$start.png" $((2 + RANDOM % 12)) ;;
    2) draw "$start.png" $((2 + RANDOM % 12)) && touch -d "$((1990 + RANDOM % 45))-01-01" "$start.png" ;;
    3 | 4) write_random_settings "$start.png.toml" ;;
    5) rm -f "$start.png.toml" ;;
    6) [ "$start" = res/town ] || rm -f "$start.png" "$start.png.toml" ;;
    7) [ "$start" = res/town ] || [ "$start" = "$other" ] ||
        { mkdir -p "$(dirname "$other")" && mv "$start.png" "$other.png" && rm -f "$start.png.toml"; } ;;
    8) rm -f "$victim" ;;
    9) [ ! -e "$victim" ] || echo damage >>"$victim" ;;
    10) draw res/base.png $((2 + RANDOM % 12)) $((3 + RANDOM % 3)) ;;
    11) write_settings res/plane.toml image perspective 'angles = 4' "zoom = $((1 + RANDOM % 127))" ;;
    12) echo "$RANDOM" >res/level.bin ;;
    13) if ((RANDOM % 2)); then rm -r .opensnes-assets; else truncate -s "$((RANDOM % 2000))" .opensnes-assets/log; fi ;;
    esac
}

@test "300 random edits" {
    built_game
    draw res/base.png 4
    RANDOM=${SEED:-1}
    for step in $(seq 300); do
        edit
        # Mostly the assets alone, which is quicker; the ROM then has several edits to catch up with.
        if ((step % 5)); then
            make -s -j$((1 + step % 3)) assets
            SKIP=game.sfc same_as_clean assets
        else
            rebuilds_exactly -j$((1 + step % 3))
        fi
    done
}

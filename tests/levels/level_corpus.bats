# Levels that people drew, in the emulator, against Tiled's own pictures of them.
load ../support/common
load ../support/rom
load ../support/scene
load ../support/level

# real_level FOLDER MAP WIDTH HEIGHT ENTRY_LINE LAYER...
real_level() {
    rm -rf res
    mkdir res
    cp -R "$CORPUS/tiled/$1" res
    chmod -R u+w res
    scene
    member level "$1/$2" "$5"
    wander "$3" "${LEVEL_FRAMES:-40}" "$3" "$4" $(($3 / 2 - 128)) 0 | walk "ASSET_IGNORE := *.png"
    same-views frames.rgb path "${@:6}"
}

case_real_levels() {
    need_corpus
    use_toolchain "$1"
    local pictures=$CORPUS/tiled/expected layers=$CORPUS/tiled/sunnyland/textures/Layers
    local sky=("$layers/back.png:parallax=0.2,1:repeat=1,0:lossy=8"
        "$layers/middle.png:parallax=0.6,1:repeat=1,0:at=0,96")
    real_level sunnyland maps/level1.tmj 1456 464 'quantize = true' "${sky[@]}" "$pictures/sunnyland-level1.png"
    real_level sunnyland maps/level2.tmj 928 400 'quantize = true' "${sky[@]}" "$pictures/sunnyland-level2.png"
    real_level church maps/map.json 4160 224 'flags = ["collides"]' "$pictures/church-map.png"
    real_level dungeon Tiled/sampleMap.tmx 512 320 '' "$pictures/dungeon-sampleMap.png"
    real_level overworld overworld.tmx 480 320 'quantize = true' "$pictures/overworld-overworld.png:lossy=6"
    real_level opensnes-rpg town.tmj 512 512 'flags = ["attribute"]' "$pictures/opensnes-rpg-town.png"
    real_level opensnes-rpg house.tmj 256 256 '' "$pictures/opensnes-rpg-house.png"
}

@test "seven real levels, on ca65" { case_real_levels ca65; }
@test "seven real levels, on OpenSNES" { case_real_levels opensnes; }
@test "seven real levels, on PVSnesLib" { case_real_levels pvsneslib; }

# Scenes in the emulator, built from C with the real SDKs.
load ../support/common
load ../support/rom
load ../support/scene
load ../support/scene_cases

@test "OpenSNES: three backgrounds and two sprite sheets" {
    use_opensnes
    case_three_layers_and_sprites
}

@test "OpenSNES: tiles above one bank, on LoROM and on HiROM" {
    use_opensnes
    case_mode3
    case_mode3 'USE_HIROM := 1'
}

@test "OpenSNES: a sky and a sprite over a horizon" {
    use_opensnes
    case_horizon
}

@test "OpenSNES: a perspective" {
    use_opensnes
    case_perspective
}

@test "OpenSNES: a gradient" {
    use_opensnes
    case_gradient
}

@test "OpenSNES: a window" {
    use_opensnes
    case_window
}

@test "OpenSNES: waves on a scrolled layer" {
    use_opensnes
    case_wave
}

# It sends its own OAM in every frame, so these have no sprites.
@test "PVSnesLib: tiles above one bank, and a window" {
    use_pvsneslib
    cp "$PVSNESLIB_HOME/devkitsnes/include/hdr.asm" .
    case_mode3
    rm res/*.png res/*.toml
    case_window
}

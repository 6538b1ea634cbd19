# Scenes in the emulator, built with ca65.
load ../support/common
load ../support/rom
load ../support/scene
load ../support/scene_cases

@test "three backgrounds and two sprite sheets" {
    case_three_layers_and_sprites
}

@test "a scene loads on HiROM and FastROM" {
    case_mode3 'USE_HIROM := 1' 'USE_FASTROM := 1'
}

@test "Mode 0 gives each layer its own colours" {
    case_mode0
}

@test "Mode 3 shares CGRAM between 8 and 4 bpp" {
    case_mode3
}

@test "Modes 2 and 4 start with no column scrolled" {
    case_column_scroll_modes
}

@test "Modes 5 and 6" {
    case_wide_modes
}

@test "16x16 cells" {
    case_large_cells
}

@test "a Mode 7 plane, with its colours moved" {
    case_mode7
}

@test "a sky and a sprite over a horizon" {
    case_horizon
}

@test "a perspective" {
    case_perspective
}

@test "a gradient" {
    case_gradient
}

@test "a window" {
    case_window
}

@test "waves on a scrolled layer" {
    case_wave
}

@test "a shared tileset and a shared palette" {
    case_sharing
}

@test "every address pinned" {
    case_pins
}

@test "pictures of different depths share a palette" {
    case_depths_share_a_palette
}

@test "pictures from one master palette" {
    case_master_palette
}

@test "sprites that are partly off the screen" {
    case_sprites_at_the_edges
}

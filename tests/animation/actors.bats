# Actors in the emulator, with ca65. What the screen should show is pasted from the source pictures.
load ../support/common
load ../support/rom
load ../support/scene
load ../support/actors

@test "every frame equals its source: mirrored, across each edge, in a crowd" {
    case_every_frame
}

@test "the same with sprites of 16 and 32, on fast HiROM" {
    SIZES='[16, 32]' case_every_frame 'USE_HIROM := 1' 'USE_FASTROM := 1'
}

@test "the same in a scene that is packed" {
    PACKED=1 case_every_frame
}

@test "clips keep their direction, repeats and time at 60 Hz" {
    case_clips 60
}

@test "boxes follow the frame, the pivot and the flip" {
    case_boxes
}

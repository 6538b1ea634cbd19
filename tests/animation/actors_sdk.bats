# The same actors, from C with the real SDKs.
load ../support/common
load ../support/rom
load ../support/scene
load ../support/actors

@test "OpenSNES: every frame equals its source" {
    use_opensnes
    SLOW=110 case_every_frame
}

@test "OpenSNES: clips and boxes, on HiROM" {
    use_opensnes
    case_clips 60 'USE_HIROM := 1'
    case_boxes
}

@test "PVSnesLib: every frame equals its source" {
    use_pvsneslib
    SLOW=110 case_every_frame
}

@test "PVSnesLib: clips and boxes" {
    use_pvsneslib
    case_clips 60
    case_boxes
}

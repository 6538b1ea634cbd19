# The camera's tables, and its calls in the emulator. No other tool makes either.

bench_camera() {
    local place follow project vblank
    . "$ROOT/tests/support/rom.bash"
    . "$ROOT/tests/support/scene.bash"
    . "$ROOT/tests/support/camera.bash"
    # shellcheck disable=SC2317  # camera_times calls it
    write_makefile() { echo "include $ROOT/opensnes.mk" >Makefile; }
    landscape
    camera 'angles = 256'
    camera_scene near far clouds
    read -r place follow project vblank <<<"$(camera_times)"
    row_under "\`scene_camera\`, three layers of sky" "$(calculate "$place / 10")" scanlines 6
    row_under "\`scene_project\`, a point in view" "$(calculate "$project / 10")" scanlines 12
    table_line "\`scene_follow\`" "$(calculate "$follow / 10") scanlines" "" "" "" ""
    table_line "The camera's \`scene_vblank\`" "$(calculate "$vblank / 10") scanlines" "" "" "" ""
    row_under "A camera's tables, 256 angles" "$(calculate "$(camera_table_bytes) / 1024")" KB 70
}

# For the tests of the ca65 toolchain. Load it after rom.

add_binary() {
    write_settings "res/$1.bin.toml" assets binary
    cat >"res/$1.bin"
}

small_game() {
    write_makefile "$@"
    printf abc | add_binary small
    write_main small <<<'lda f:small_data'
}

up_to_date() {
    make -q "$@"
    lacks "$(make "$@")" "65 "
}

#!/usr/bin/env bats
# The ca65 toolchain rebuilds all that it must, and no more.
# shellcheck disable=SC2016  # a $ in quotes is for ca65 or Make
load ../support/common
load ../support/rom
load ../support/ca65

@test "each change redoes what it must, and no more" {
    small_game
    printf '%s\n' '.include "speed.i65"' '.byte SPEED' >other.s
    echo 'SPEED = 1' >speed.i65
    make
    up_to_date

    echo '# a comment' >>res/small.bin.toml
    run -0 make
    lacks "$output" "65 "

    printf xyz >res/small.bin
    run -0 make
    contains "$output" "ld65 game.sfc"
    lacks "$output" "ca65 "
    grep -q xyz game.sfc

    echo 'SPEED = 2' >speed.i65
    run -0 make
    contains "$output" "ca65 other.s" "ld65 game.sfc"
    lacks "$output" main.s

    for change in USE_HIROM=1 USE_SRAM=1 CODE_BANKS=2 ROM_NAME=NEW ASMSRC=main.s LD65FLAGS=-DX=1; do
        run -0 make "$change"
        contains "$output" "ld65 game.sfc"
        lacks "$output" "ca65 "
        up_to_date "$change"
        make
    done
    run -0 make CA65FLAGS=-DX=1
    contains "$output" "ca65 main.s" "ca65 other.s"

    rm other.s speed.i65
    make
    mv game.sfc incremental
    make clean all
    cmp game.sfc incremental
    make clean
    [ ! -e game.sfc ]
}

@test "a new file that is included in an old one's place is noticed" {
    small_game 'CA65FLAGS := -I early --include-dir late'
    mkdir -p early late/parts
    printf '%s\n' '.include "parts/word.i65"' >other.s
    for folder in late early .; do
        mkdir -p $folder/parts
        echo ".byte \"from $folder\"" >$folder/parts/word.i65
        make
        grep -qF "from $folder" game.sfc
        up_to_date
    done
}

expect_clean_result() {
    make
    up_to_date
    cp game.sfc incremental
    make clean all
    cmp game.sfc incremental
}

@test "changes that dates do not show are seen" {
    small_game
    printf '%s\n' '.include "word.i65"' >other.s
    echo '.byte "older"' >older
    echo '.byte "first"' >word.i65
    make
    mv older word.i65
    expect_clean_result
    grep -q older game.sfc

    touch -r word.i65 date
    echo '.byte "again"' >word.i65
    touch -r date word.i65
    expect_clean_result
    grep -q again game.sfc
}

@test "a source that is saved while it is being assembled is assembled again" {
    small_game 'CA65 := ./racing'
    echo '.byte "first"' >other.s
    cat >racing <<'END'
#!/bin/sh
ca65 "$@" || exit
case "$*" in *other.s) grep -q later other.s || { sleep 0.05; echo '.byte "later"' >other.s; } esac
END
    chmod +x racing
    make
    grep -q first game.sfc
    expect_clean_result
    grep -q later game.sfc
}

@test "a damaged ROM, object or record is made again" {
    small_game
    make
    cp game.sfc clean.sfc
    for file in game.sfc .opensnes-assets/steps/*.{o,step}; do
        for size in 20 0; do
            head -c $size "$file" >short
            cat short >"$file"
            run -1 make -q
            make
            cmp game.sfc clean.sfc
        done
    done
    up_to_date
}

@test "a file that the game's own rule makes is assembled in the same run" {
    small_game 'all:' 'word.i65: word ; cp word $@' 'TARGET := ./game.sfc'
    echo '.include "word.i65"' >other.s
    echo '.byte "first"' >word
    make word.i65 all
    sleep 1 # Make 3.81 may compare whole seconds
    echo '.byte "later"' >word
    make -j4
    grep -q later game.sfc
    up_to_date

    rm word.i65
    make -j4
    up_to_date
}

@test "sources in other folders, and awkward asset names" {
    mkdir -p game/src shared
    cd game
    write_makefile 'ASMSRC := src/main.s ../shared/main.s'
    echo '.byte "shared"' >../shared/main.s
    local name='é (1) #2 $(x), a+b'
    printf '%s\n' 'tool = "opensnes-assets"' 'name = "odd"' '[binary]' >"res/$name.bin.toml"
    printf first >"res/$name.bin"
    write_main "$name" <<<'lda f:odd_data'
    mv main.s src
    make -j4
    up_to_date
    grep -q shared game.sfc
    noise 40000 1 >"res/$name.bin"
    run -0 make
    contains "$output" "ca65 src/main.s"
    up_to_date
}

@test "a source's name is never evaluated" {
    small_game
    echo '.byte "odd one"' >'$(error)`false`#'\''.s'
    make
    grep -q 'odd one' game.sfc
    up_to_date
}

@test "code that includes a removed asset's header fails, until it stops" {
    small_game
    write_main small </dev/null
    make
    rm res/small.bin res/small.bin.toml
    run -2 make
    contains "$output" res/small.i65
    run -2 make
    write_main </dev/null
    make
    run -1 grep -q abc game.sfc
}

@test "a build that is killed leaves nothing that passes for good" {
    small_game
    make
    mv game.sfc clean.sfc
    # Stands in for a program that dies with its output half written, and Make with it.
    mkdir bin
    cat >bin/dying <<'END'
#!/bin/sh
while [ "$1" != -o ]; do shift; done
echo half >"$2"
kill -9 "$(cat make.pid)" $PPID $$
END
    chmod +x bin/dying
    for program in ca65 ld65; do
        make clean
        cp bin/dying bin/$program
        run -137 sh -c 'echo $$ >make.pid; PATH=$PWD/bin:$PATH exec make'
        rm bin/$program
        [ ! -e game.sfc ]
        make
        cmp game.sfc clean.sfc
    done
}

@test "two builds at once, -n and -B" {
    small_game
    run -0 make -n
    contains "$output" --create-dep ld65
    [ ! -e .opensnes-assets ]
    make -j4 &
    make -j4
    wait $!
    expect_clean_result
    run -0 make -B
    contains "$output" "ca65 main.s" "ld65 game.sfc"
    up_to_date
}

@test "flags count below the include, for one goal and on the command line" {
    small_game
    printf '%s\n' 'CA65FLAGS += -DSPEED=$(SPEED)' 'SPEED := 65' 'debug: SPEED := 66' 'debug: all' >>Makefile
    echo '.byte "speed", SPEED' >other.s
    for case in A:all B:debug C:SPEED=67; do
        make "${case#*:}"
        grep -q "speed${case%:*}" game.sfc
        up_to_date "${case#*:}"
    done
}

@test "two makes with other targets and flags each get their own ROM" {
    small_game
    printf '%s\n' 'both: 65.rom 66.rom' '%.rom: ; $(MAKE) TARGET=$*.sfc CA65FLAGS=-DSPEED=$*' >>Makefile
    echo '.byte "speed", SPEED' >other.s
    for _ in 1 2 3 4 5; do
        touch other.s
        make -j2 both
        grep -q speedA 65.sfc
        grep -q speedB 66.sfc
    done
    lacks "$(make both)" 'ld65 '
}

@test "a TARGET of two words is refused, and blanks before a comment are dropped" {
    small_game 'TARGET := notes v2.sfc'
    echo mine >notes
    run -2 make
    contains "$output" 'TARGET is "notes v2.sfc"'
    [ "$(cat notes)" = mine ]
    write_makefile 'TARGET := kart.sfc   # the ROM'
    make
    [ -f kart.sfc ]
    up_to_date
    make clean
    [ ! -e kart.sfc ]
}

@test "make why explains the objects and the ROM" {
    small_game
    run -0 make why
    contains "$output" 'main.s.o: no build has finished it yet'
    make
    [ "$(make -s why)" = 'Every asset is up to date.' ]
    run -0 make why ROM_NAME=OTHER
    contains "$output" 'game.sfc: its flags'
    lacks "$output" main.s
    printf longer >res/small.bin
    run -0 make why
    contains "$output" 'main.s.o: res/small.i65, which it reads, may change'
    echo >>game.sfc
    contains "$(make why)" 'game.sfc: game.sfc, which it writes, was changed'
}

@test "a TARGET that names a file of the user's is refused, and a ROM may have any name" {
    small_game 'TARGET := notes.txt'
    echo mine >notes.txt
    run -2 make
    contains "$output" 'is no ROM'
    run -2 make clean
    [ "$(cat notes.txt)" = mine ]
    write_makefile 'TARGET := kart.bin'
    make
    up_to_date
}

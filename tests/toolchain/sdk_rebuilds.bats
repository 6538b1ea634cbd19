#!/usr/bin/env bats
# The Make wiring of the OpenSNES toolchain: on the real SDK if OPENSNES is set, else on the test
# double.
load ../support/common
load ../support/sdk

setup() {
    make_double
    OPENSNES=$(reword "${REAL_OPENSNES:-$DOUBLE}" make/common.mk)
    export OPENSNES
    # The real SDK's checks after a link start Python several times; sdk_opensnes.bats keeps them.
    export SKIP_{LINT,BANK0_CHECK,RAM_CHECK,ASSET_BUDGET,BANKREAD_CHECK}=1
    enter_game
    write_makefile 'CSRC := main.c other.c' 'LIB_MODULES := console dma'
    write_c_game
}

build() {
    make "$@" >/dev/null
    wait_for_clock
}

@test "-n and -q write nothing, and a second make does nothing" {
    before=$(snapshot)
    run -0 make -n
    run -1 make -q
    [ "$(snapshot)" = "$before" ]
    build
    expect_no_step
    [ "${WORDING:-}" = november ] || make -q game.sfc
}

@test "new data links and compiles nothing; a comment does not even link" {
    build
    printf ONE >res/first.bin
    expect_change
    lacks "$output" '[CC]'
    echo '# a note' >>res/first.bin.toml
    touch res/second.bin
    run -0 make
    lacks "$output" '[LD]'
}

@test "a changed header compiles the files that include it, in the same run, under -j too" {
    build -j4
    printf longer >res/second.bin
    expect_change -j4
    contains "$output" '[CC] other.c'
    lacks "$output" '[CC] main.c'
    echo '#define LIVES 4' >game.h
    expect_change
    contains "$output" '[CC] main.c'
    lacks "$output" '[CC] other.c'
}

@test "a header reached through .. is waited for" {
    mkdir src
    sed 's,"res/,"../res/,' other.c >src/other.c
    write_makefile 'CSRC := main.c src/other.c'
    build
    printf longer >res/second.bin
    expect_change -j4
    contains "$output" '[CC] src/other.c'
}

@test "each variable reaches the ROM from the command line, and leaves it again" {
    build
    cp game.sfc ../first.sfc
    for setting in ROM_NAME=OTHER USE_HIROM=1 USE_SRAM=1 CFLAGS=-DSPEED=2 LIB_MODULES=sprite; do
        expect_change "$setting"
        build
        cmp game.sfc ../first.sfc
    done
}

@test "a change of LIB_MODULES in the Makefile only links" {
    build
    write_makefile 'CSRC := main.c other.c' 'LIB_MODULES := console dma mode7'
    expect_change
    lacks "$output" '[CC]'
}

@test "a removed asset leaves the ROM, and code that includes it fails" {
    add_binary third three
    build
    rm res/third.bin*
    expect_change
    rm res/second.bin*
    run -2 make
    contains "$output" res/second.inc
}

@test "the game's own assembly follows what it includes" {
    printf '%s\n' '.include "own part.asm"' >data.asm
    printf '%s\n' '.section "own" superfree keep' 'own: .incbin "own.dat"' .ends >'own part.asm'
    echo 1 >own.dat
    build ASMSRC=data.asm
    echo 2 >own.dat
    expect_change ASMSRC=data.asm
    lacks "$output" '[CC]'
}

@test "a file that was cut short, or a lost state folder, is made good" {
    build
    for file in game.sfc main.c.o crt0.o project_hdr.asm linkfile; do
        echo cut >$file
        touch -t 200001010000 $file
        expect_exact
    done
    rm -r .opensnes-assets
    echo '#define LIVES 4' >game.h
    expect_change
}

@test "a header put back with an older date, and flags below the include, are noticed" {
    build
    echo '#define LIVES 4' >game.h
    touch -t 200001010000 game.h
    expect_change
    lacks "$output" '[CC] other.c'
    echo 'CFLAGS += -DSPEED=5' >>Makefile
    expect_change
}

@test "a new file that is included in an old one's place is noticed" {
    mkdir early late
    mv game.h late
    write_makefile 'CSRC := main.c other.c' 'CFLAGS += -Iearly -I ./late/'
    build
    echo '#define LIVES 4' >early/game.h
    expect_change
    lacks "$output" '[CC] other.c'
    echo '#define LIVES 5' >game.h
    expect_change

    [ -n "$REAL_OPENSNES" ] || return 0 # the double's assembler has one search folder
    echo 'ASFLAGS += -I early -I late' >>Makefile
    printf '%s\n' '.section "own" superfree keep' '.include "own.inc"' .ends >data.asm
    echo '.db 1' >late/own.inc
    build ASMSRC=data.asm
    echo '.db 2' >early/own.inc
    expect_change ASMSRC=data.asm
}

@test "two makes at once both succeed" {
    make >../first.log 2>&1 &
    make
    wait $!
    expect_exact
}

@test "clean leaves only the sources, and clean all builds" {
    before=$(snapshot)
    build
    make -j4 clean all
    expect_no_step
    make clean
    [ "$(snapshot)" = "$before" ]
}

@test "clean removes what earlier settings made, unless it was changed; a lost .sym returns" {
    build TARGET=old.sfc
    build TARGET=patched.sfc
    echo mine >>patched.sfc
    rm patched.sym
    build CSRC=main.c
    rm game.sym
    build CSRC=main.c
    [ -f game.sym ]
    make clean CSRC=main.c
    [ "$(echo other.* ./*.s[fy]*)" = 'other.c ./patched.sfc' ]
}

@test "a chip that the SDK has only for LoROM is refused on HiROM" {
    run -2 make USE_HIROM=1 USE_SA1=1
    contains "$output" 'USE_SA1 cannot go with USE_HIROM'
    make clean USE_HIROM=1 USE_SA1=1
}

@test "ROM_NAME is text" {
    build "ROM_NAME=A/B & 'C' \`touch x\`"
    grep -aqF "A/B & 'C' \`touch x\`" game.sfc
    [ ! -e x ]
    build 'ROM_NAME="QUOTED  NAME   "'
    grep -aq 'QUOTED  NAME  ' game.sfc
}

@test "an unknown module is refused with the nearest, but does not stop clean" {
    run -2 make LIB_MODULES='console sprit'
    contains "$output" '"sprit"' 'did you mean "sprite"'
    make clean LIB_MODULES=sprit
}

@test "make modules says why each is linked" {
    add_binary packed aaaaaaaaaaaaaaaa 'lz = true'
    write_makefile 'CSRC := main.c other.c' 'LIB_MODULES := sprite'
    run -0 make modules USE_SRAM=1
    contains "$(tr -s ' ' <<<"$output")" 'sprite LIB_MODULES' 'dma needed by sprite' \
        'sram USE_SRAM' 'lzss asset packed'
    build
    grep -q lzss linkfile
    rm res/packed.bin*
    expect_change
    run -1 grep -q lzss linkfile
}

@test "a failed link names every module that is missing" {
    echo 'void f(int); int main(void) { f(0); return 0; }' >main.c
    echo 'void mode7Init(void), mosaicInit(void); void f(int n) { mode7Init(); mosaicInit(); }' >other.c
    run -2 make
    contains "$output" 'add mode7 to LIB_MODULES' 'add mosaic to LIB_MODULES'
    echo 'void nowhere(void); void f(int n) { nowhere(); }' >other.c
    wait_for_clock && touch other.c
    run -2 make
    contains "$output" nowhere
    lacks "$output" LIB_MODULES
    lacks "$output" CSRC
    echo 'void nowhere(void) {}' >unlisted.c
    run -2 make
    contains "$output" 'unlisted.c has nowhere' CSRC
}

@test "assets that cannot fit are refused before the link, the largest first" {
    seq 99999 | head -c 200000 >res/first.bin
    seq 5 99999 | head -c 40000 >res/second.bin
    run -2 make
    contains "$output" 'largest are res/first'
    lacks "$output" '[LD]'
    build USE_HIROM=1
}

@test "a folder that is no SDK, and an SDK that is too old, are refused" {
    run -2 make OPENSNES=/nowhere
    contains "$output" OPENSNES make/common.mk
    rm "$DOUBLE/templates/assets.inc"
    run -2 make OPENSNES="$DOUBLE"
    contains "$output" 'too old' v0.35.0
}

@test "flags count below the include, for one goal and for one object" {
    flags_count_everywhere main.c.o
}

@test "a build that is killed leaves nothing that passes for good" {
    survives_a_kill CC AS LD
}

@test "two makes with other targets and flags each get their own ROM" {
    each_gets_its_own_rom
}

@test "a header that the game's own rule makes is compiled once" {
    printf '%s\n' 'main.c.o: game.h' 'game.h: lives ; sleep 0.1 && cp lives $@' >>Makefile
    mv game.h lives
    expect_exact
    echo '#define LIVES 4' >lives
    expect_change
}

@test "make why explains the objects and the ROM" {
    build
    run -0 make -s why
    [ "$output" = 'Every asset is up to date.' ] || [ "${WORDING:-}" = november ]
    echo '#define LIVES 4' >game.h
    run -0 make why
    contains "$output" 'main.c.o: game.h changed' 'game.sfc: '
    lacks "$output" other.c.o
    run -0 make why CFLAGS=-DSPEED=2
    contains "$output" 'other.c.o: its flags'
}

@test "a ROM's name that the SDK would run as code is refused" {
    run -2 make 'TARGET=a&b.sfc'
    contains "$output" 'choose a plain name'
}

@test "only the decoder of v0.35.0 is changed, and an unknown one is refused" {
    local entry='\010\213\332\132\170\342\040\251\176\110\253\302\040\243\014\215\315\315\342\040'
    printf '%b' "${entry//\\/\\0}" '\0251\0000' >near.o
    opensnes-assets sdk far-lzss near.o far.o
    [ "$(cmp -l near.o far.o | tr -s ' \n' ' ')" = '21 251 243 22 0 16 ' ]
    opensnes-assets sdk far-lzss far.o again.o
    cmp far.o again.o
    tail -c 12 near.o >other.o
    cat near.o near.o >twice.o
    for object in other.o twice.o; do
        run -1 opensnes-assets sdk far-lzss $object far.o
        contains "$output" 'not one that we know' 'update the SDK'
    done
    run -2 opensnes-assets sdk
}

@test "a descriptor's label, and nothing else, is made one object's own" {
    draw-cells 256 256 8 8 4 1 3 res/sec.png
    cp res/sec.png res/a.png
    make assets
    lister='echo one.o: main.c res/first.inc res/sec.inc res/a.inc'
    others=$(printf '\t%s\n' sec '.db "a \" sec"' '.dl sec_tiles' 'lda 0,sec' 'jmp f@sec' 'inc a')
    printf '%s\n' 'sec:' ' pea.w :sec+2' first: "$others" | tee one.asm >two.asm
    opensnes-assets sdk compile one.o "$lister" true -o one.asm
    opensnes-assets sdk compile two.o "$lister" true -o two.asm
    label=$(head -n 1 one.asm | tr -d :)
    [[ $label == sec_* ]]
    [ "$(cat one.asm)" = "$(printf '%s\n' "$label:" " pea.w :$label+2" first: "$others")" ]
    run -1 cmp one.asm two.asm
}

@test "modules on the command line get those that they need" {
    [[ $(make --version) != *' 3.81'* ]] || skip "Make 3.81 has no undefine"
    build LIB_MODULES=sprite
    grep -q '/dma' linkfile
}

@test "the turn of a Make that has ended holds nobody up, even if its number is used again" {
    command -v ps || skip "there is no ps"
    mkdir -p .opensnes-turn{0,1}/{$$,4194303}
    MAKELEVEL=0 timeout 60 make
    [ ! -e .opensnes-turn0 ]
}

@test "a linker that would replace ours unseen is refused" {
    echo "LD := $OPENSNES/bin/wlalink" >>Makefile
    run -2 make
    contains "$output" 'Set LD on the command line'
}

#!/usr/bin/env bats
# A kind with a table, a routine and an input that its source names is two files and one line.
load ../support/common
load ../support/rom

# [sum]: the source is the name of a file, whose bytes become a table that a routine adds up.
setup_file() {
    local tree=$BATS_FILE_TMPDIR
    [ -f "$BUILD/libopensnes-assets.a" ] && [[ $BUILD == "$ROOT/build" ]] || return 0
    cp -pR "$ROOT"/{Makefile,dev,runtime,src} "$tree"
    mkdir "$tree/build"
    cp -pR "$BUILD/obj" "$tree/build"
    sed -i 's/X(KIND_BINARY)/& X(KIND_SUM)/' "$tree/src/kinds/list.c"
    cat >"$tree/src/kinds/sum.c" <<'END'
#include "base/file.h"
#include "base/path.h"
#include "product/kind.h"

static bool plan_sum(Task *task, const Asset *asset, Plan *plan)
{
    Bytes name;
    if (!file_read(task, asset->path, 100, &name))
        return false;
    plan->detail = path_join(&task->arena, path_folder(&task->arena, asset->path), (const char *)name.data);
    ARRAY_PUSH(&task->arena, &plan->references, plan->detail);
    return true;
}

static bool convert_sum(Task *task, const Asset *asset, Product *product)
{
    Bytes terms;
    if (!file_read(task, asset->plan.detail, 2, &terms))
        return false;
    DataTable *table = product_add_table(product, "terms", NULL);
    table_add_field(table, "term", FIELD_U16);
    for (size_t i = 0; i < terms.size; i++)
        table_add(table, FIELD_U16, terms.data[i]);
    product_add_routine(product, "sum");
    product_add_call(product, (Call){"sum", "u16", "u16 more, u16 less", "Adds up."}, "osa_sum", (Address){"terms"});
    return true;
}

const Kind KIND_SUM = {"assets", {"sum"}, "Adds", "FILE", .plan = plan_sum, .convert = convert_sum};
END
    cat >"$tree/runtime/sum.s" <<'END'
;; needs calls
;; size 60
.segment "CODE"
osa_sum:
        enter_table
        stx z_scratch
        sty z_scratch + 2
        ldy #2
        lda [z_scratch]
        clc
        adc [z_scratch],y
        adc OSA_ARG + 2,s
        sec
        sbc OSA_ARG,s
        tax
        leave
END
    env -u BUILD make -s -C "$tree" build/opensnes-assets >/dev/null
}

expect_sums() {
    export OPENSNES_ASSETS_TOOL=$BATS_FILE_TMPDIR/build/opensnes-assets
    [ -x "$OPENSNES_ASSETS_TOOL" ] || skip "only the ordinary build is copied"
    write_makefile 'LIB_MODULES := console dma'
    printf pair.bin >res/two.txt
    echo '[sum]' >res/two.txt.toml
    write_main two <<<$'two_sum #$40, #1\nstx $1800'
    printf '%s\n' '#include <snes.h>' '#include "res/two.inc"' \
        'int main(void) { *(u16 *)0x1800 = two_sum(0x40, 1); while (1) {} return 0; }' >main.c
    for second in 2 7; do
        printf '%b' "\\x10\\x0$second" >res/pair.bin
        make -s >make.log 2>&1 || { cat make.log && false; }
        emulate game.sfc 30 game.ram
        [ "$(hex_at game.ram 0x1800 2)" = "5$((second - 1))00" ]
    done
}

@test "it works with ca65, and follows its input" {
    expect_sums
}

@test "and with OpenSNES" {
    use_opensnes
    expect_sums
}

@test "and with PVSnesLib" {
    use_pvsneslib
    expect_sums
}

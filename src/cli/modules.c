/* Steps of the OpenSNES toolchain:
 *
 *   modules check NAME KNOWN...        refuses a name that is not known
 *   modules far-lzss IN.o OUT.o        the SDK's LZ77 decoder, made to read from any bank
 *   modules localize ASM OBJECT LIST   see toolchain/descriptors.h; LIST is a receipt's */
#include "base/file.h"
#include "cli/command.h"
#include "state/receipt.h"
#include "toolchain/descriptors.h"

#include <string.h>

/* Where each word is. */
enum { VERB, NAME, FIRST_KNOWN };
enum { INPUT = NAME, OUTPUT = FIRST_KNOWN, LIST };

enum { LARGEST_OBJECT = 16 * 1024 * 1024 };

static bool check_name(Task *task, const Texts *words)
{
    const char *name = words->items[NAME];
    const char *nearest =
        text_nearest(name, words->items + FIRST_KNOWN, words->count - FIRST_KNOWN);
    if (text_equal(name, nearest))
        return true;

    Buffer known = {.arena = &task->arena};
    for (size_t i = FIRST_KNOWN; i < words->count; i++)
        buffer_printf(&known, " %s", words->items[i]);
    return task_refuse(task, "LIB_MODULES",
                       "there is no module \"%s\"; did you mean \"%s\"? The SDK has:%s", name,
                       nearest, buffer_text(&known));
}

/* The decoder of v0.35.0 takes bank 0 for granted, though its caller passes the bank, and so
 * unpacks nothing of an asset. The SDK's releases have no library sources, so the one instruction
 * is changed in a copy of the object. A decoder without that code is copied as it is. */
static bool write_far_lzss(Task *task, const Texts *words)
{
    /* lda 12,s; sta ADDRESS; sep #$20; lda #0. WLA-DX leaves $CD where the linker will write. */
    static const uint8_t NEAR[] = {0xA3, 12, 0x8D, 0xCD, 0xCD, 0xE2, 0x20, 0xA9, 0};
    static const uint8_t LOAD_BANK[] = {0xA3, 14}; /* lda 14,s */
    Bytes original;
    if (!file_read(task, words->items[INPUT], LARGEST_OBJECT, &original))
        return false;
    Buffer copy = {.arena = &task->arena};
    buffer_add(&copy, original.data, original.size);
    for (size_t end = sizeof NEAR; end <= copy.size; end++)
        if (memcmp(copy.data + end - sizeof NEAR, NEAR, sizeof NEAR) == 0)
            memcpy(copy.data + end - sizeof LOAD_BANK, LOAD_BANK, sizeof LOAD_BANK);
    return file_write(task, words->items[OUTPUT], buffer_bytes(&copy));
}

static bool run(Task *task, const Texts *words)
{
    const char *verb = words->count > FIRST_KNOWN ? words->items[VERB] : "";
    if (text_equal(verb, "check"))
        return check_name(task, words);
    if (text_equal(verb, "far-lzss"))
        return write_far_lzss(task, words);
    Texts inputs = {0};
    if (text_equal(verb, "localize") && words->count > LIST)
        return receipt_read_list(task, words->items[LIST], &inputs) &&
               descriptors_localize(task, words->items[INPUT], words->items[OUTPUT], &inputs);
    return task_misuse(task, "modules takes check, far-lzss or localize, and their words");
}

const Command COMMAND_MODULES = {.name = "modules",
                                 .arguments = "check|far-lzss|localize ...",
                                 .summary = "Steps that the OpenSNES toolchain needs",
                                 .internal = true,
                                 .run = run};

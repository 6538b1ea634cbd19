/* What the SDKs' builds need of us, for the files in rules/sdk:
 *
 *   sdk module NAME KNOWN...                refuses a module's name that is not known
 *   sdk far-lzss IN.o OUT.o                 the LZ77 decoder, made to read from any bank
 *   sdk compile OBJECT LISTER COMPILER...   see toolchain/descriptors.h and state/includes.h
 *   sdk link TITLE HIROM LIBRARY BANK_SETTING WLALINK...    see toolchain/wlalink.h */
#include "base/file.h"
#include "base/process.h"
#include "cli/command.h"
#include "state/includes.h"
#include "toolchain/cartridge.h"
#include "toolchain/descriptors.h"
#include "toolchain/wlalink.h"

#include <string.h>

enum { VERB, FIRST, SECOND, REST };
enum { LARGEST_FILE = 16 * 1024 * 1024 };

static bool check_module(Task *task, const Texts *words)
{
    const char *name = words->items[FIRST];
    const char *nearest = text_nearest(name, words->items + SECOND, words->count - SECOND);
    Buffer known = {.arena = &task->arena};
    for (size_t i = SECOND; i < words->count; i++)
        buffer_printf(&known, " %s", words->items[i]);
    return text_equal(name, nearest) ||
           task_refuse(task, "LIB_MODULES",
                       "there is no module \"%s\"; did you mean \"%s\"? The SDK has:%s", name,
                       nearest, buffer_text(&known));
}

/* Where the bytes end, if the object has them exactly once; else 0. */
static size_t find_once(Bytes object, const char *bytes, size_t size)
{
    size_t found = 0, count = 0;
    for (size_t end = size; end <= object.size; end++)
        if (memcmp(object.data + end - size, bytes, size) == 0) {
            found = end;
            count++;
        }
    return count == 1 ? found : 0;
}

/* The decoder of v0.35.0 takes bank 0 for granted, though its caller passes the bank. The SDK's
 * releases have no library sources, so one instruction is changed in a copy of the object. Later
 * versions have that change, and later still a new name. */
static bool write_far_lzss(Task *task, const char *path, const char *copy_path)
{
/* From the decoder's entry to where it stores the source's address. The linker fills in $CD. */
#define ENTRY "\x08\x8B\xDA\x5A\x78\xE2\x20\xA9\x7E\x48\xAB\xC2\x20\xA3\x0C\x8D\xCD\xCD\xE2\x20"
#define LOAD_BANK "\xA3\x0E" /* lda 14,s */
#define FIND(bytes) find_once(object, bytes, sizeof(bytes) - 1)
    Bytes object;
    if (!file_read(task, path, LARGEST_FILE, &object))
        return false;
    Buffer copy = {.arena = &task->arena};
    buffer_add(&copy, object.data, object.size);
    size_t end = FIND(ENTRY "\xA9\x00"); /* lda #0 */
    if (end)
        memcpy(copy.data + end - strlen(LOAD_BANK), LOAD_BANK, sizeof LOAD_BANK - 1);
    else if (!FIND(ENTRY LOAD_BANK) && !FIND("lzssDecodeVram"))
        return task_refuse(task, path,
                           "this LZ77 decoder is not one that we know, and may read only bank 0, "
                           "where assets never are; update the SDK, or remove `lz = true`");
    return file_write(task, copy_path, buffer_bytes(&copy));
}

static bool compile(Task *task, const Texts *words)
{
    const char *assembly = NULL;
    for (size_t i = REST; i + 1 < words->count; i++)
        if (text_equal(words->items[i], "-o"))
            assembly = words->items[i + 1];
    if (!assembly)
        return task_refuse(task, words->items[FIRST],
                           "this SDK runs its compiler without -o; update opensnes-assets");
    if (!process_run(words->items + REST, NULL))
        return task_refuse(task, words->items[FIRST], "%s failed", words->items[REST]);
    Texts read = {0};
    return !includes_list(&task->arena, words->items[SECOND], &read) ||
           descriptors_localize(task, assembly, words->items[FIRST], &read);
}

static bool write_title(Task *task, const char *path, const char *name, Cartridge cartridge)
{
    /* OpenSNES's manual shows the name in quotes. */
    const char *last_quote = strrchr(name, '"');
    if (name[0] == '"' && last_quote > name && !last_quote[1 + strspn(last_quote + 1, " ")])
        name = text_copy(&task->arena, name + 1, (size_t)(last_quote - name) - 1);
    Bytes rom;
    if (!file_read(task, path, LARGEST_FILE, &rom))
        return false;
    if (rom.size < cartridge_bank_size(cartridge))
        return task_refuse(task, path, "is too short for a ROM; see that the disk is not full");
    return file_write(
        task, path,
        cartridge_retitle(&task->arena, cartridge, cartridge_title(&task->arena, name), rom));
}

static bool link_rom(Task *task, const Texts *words)
{
    enum { TITLE = FIRST, HIROM, LIBRARY, BANK_SETTING, LINKER };
    if (words->count <= LINKER)
        return task_misuse(task, "sdk link takes four words, and then the linker's");
    const char **word = words->items;
    return wlalink_run(task, (Texts){word + LINKER, words->count - LINKER, 0}, word[LIBRARY],
                       word[BANK_SETTING]) &&
           (!*word[TITLE] || write_title(task, word[words->count - 1], word[TITLE],
                                         (Cartridge){.hirom = text_equal(word[HIROM], "1")}));
}

static bool run(Task *task, const Texts *words)
{
    const char *verb = words->count > SECOND ? words->items[VERB] : "";
    if (text_equal(verb, "module"))
        return check_module(task, words);
    if (text_equal(verb, "far-lzss"))
        return write_far_lzss(task, words->items[FIRST], words->items[SECOND]);
    if (text_equal(verb, "compile"))
        return compile(task, words);
    if (text_equal(verb, "link"))
        return link_rom(task, words);
    return task_misuse(task, "sdk takes module, far-lzss, compile or link, and their words");
}

const Command COMMAND_SDK = {"sdk", "module|far-lzss|compile|link ...",
                             "Steps that the SDKs' toolchains need", true, run};

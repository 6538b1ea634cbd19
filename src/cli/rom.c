/* The steps between the assets and a ROM, for the files in rules/:
 *
 *   rom assets OUT.s SETTING...     the assets as a ca65 source
 *   rom config OUT.cfg SETTING...   the configuration for ld65
 *   rom finish LINKED SETTING...    gives the linked file its padding, header and checksum
 *   rom fits BANKS BANK_SIZE [MORE] refuses assets too large for so many banks
 *
 * A setting is a variable of the game's Makefile, as NAME=VALUE. BANKS counts only those that
 * assets may use, and MORE is the setting that gives the game more of them. */
#include "base/file.h"
#include "base/path.h"
#include "cli/command.h"
#include "toolchain/banks.h"
#include "toolchain/ld65.h"
#include "toolchain/ld65_config.h"

#include <stdlib.h>

/* Where each word is. */
enum { VERB, PATH, FIRST_SETTING };
enum { FITS_BANKS = PATH, FITS_BANK_SIZE, FITS_MORE };

enum { MOST_BANKS = 256, LARGEST_BANK = 65536 };

/* "" if it is not set. */
static const char *setting(const Texts *words, const char *name)
{
    for (size_t i = FIRST_SETTING; i < words->count; i++)
        if (command_option(words->items[i], name))
            return command_option(words->items[i], name);
    return "";
}

static bool read_count(Task *task, const char *name, const char *text, size_t least, size_t most,
                       size_t *count)
{
    char *end;
    *count = strtoul(text, &end, 10);
    if (end == text || *end || *count < least || *count > most)
        return task_refuse(task, NULL, "%s is \"%s\"; give a number from %zu to %zu", name, text,
                           least, most);
    return true;
}

static Cartridge read_board(const Texts *words)
{
    return (Cartridge){text_equal(setting(words, "USE_HIROM"), "1"),
                       text_equal(setting(words, "USE_FASTROM"), "1"),
                       text_equal(setting(words, "USE_SRAM"), "1")};
}

static bool read_segments(Task *task, const Texts *words, RomLayout *layout)
{
    layout->renames = text_split(&task->arena, setting(words, "ASSET_RAM_SEGMENTS"), " ");
    Texts ours = text_split(&task->arena, "ZEROPAGE BSS BSS7E BSS7F", " ");
    FOR_EACH (rename, layout->renames) {
        Texts sides = text_split(&task->arena, *rename, "=");
        if (sides.count != 2 || !texts_contain(&ours, sides.items[0]))
            return task_refuse(
                task, NULL,
                "ASSET_RAM_SEGMENTS has \"%s\"; write ZEROPAGE, BSS, BSS7E or BSS7F, "
                "then = and the game's name for it",
                *rename);
    }
    return read_count(task, "ASSET_SEGMENT_SIZE", setting(words, "ASSET_SEGMENT_SIZE"), 1,
                      LARGEST_BANK, &layout->segment_size);
}

static bool write_for_ld65(Task *task, const Texts *words,
                           void (*write)(Buffer *, const RomLayout *))
{
    RomLayout layout = {read_board(words),
                        .segments =
                            text_split(&task->arena, setting(words, "ASSET_SEGMENTS"), " ")};
    size_t most_banks = CARTRIDGE_LARGEST / cartridge_bank_size(layout.cartridge);
    if (!(layout.segments.count ? read_segments(task, words, &layout)
                                : read_count(task, "CODE_BANKS", setting(words, "CODE_BANKS"), 1,
                                             most_banks, &layout.code_banks)) ||
        !ld65_lay_out(task, &layout))
        return false;
    Buffer ours = {.arena = &task->arena}, merged = ours;
    write(&ours, &layout);
    const char *extra = setting(words, "LD65_EXTRA");
    return (!*extra || ld65_config_merge(task, buffer_text(&ours), extra, &merged)) &&
           file_write(task, words->items[PATH], buffer_bytes(*extra ? &merged : &ours));
}

static bool finish(Task *task, const Texts *words)
{
    Arena *arena = &task->arena;
    const char *name = setting(words, "ROM_NAME"), *rom = setting(words, "TARGET");
    const char *region = setting(words, "ROM_REGION");
    Cartridge cartridge = read_board(words);
    if (text_equal(region, "pal") || text_equal(region, "jp"))
        cartridge.region = region[0] == 'p' ? REGION_PAL : REGION_JAPAN;
    else if (!text_equal(region, "ntsc"))
        return task_refuse(task, NULL, "ROM_REGION is \"%s\"; it can be ntsc, pal or jp", region);
    Bytes linked;
    if (!file_read(task, words->items[PATH], CARTRIDGE_LARGEST, &linked))
        return false;
    if (linked.size == 0 || linked.size % cartridge_bank_size(cartridge) != 0)
        return task_refuse(task, rom,
                           "is not a whole number of banks; give each memory area that LD65_EXTRA "
                           "adds `file = \"\"`, or see that the disk is not full");
    /* With no ROM_NAME the file's name stands in, and is made to fit without a word. */
    const char *title =
        cartridge_title(arena, *name ? name : text_upper(arena, path_stem(arena, rom)));
    if (*name && !text_equal(name, title))
        task_warn(task, rom, "its title is \"%s\"; keep ROM_NAME to %d ASCII characters", title,
                  CARTRIDGE_TITLE_LENGTH);
    return file_write(task, words->items[PATH], cartridge_finish(arena, cartridge, title, linked));
}

static bool fits(Task *task, const Texts *words)
{
    Banks banks = {.advice = "remove some, or shrink them (lz = true)"};
    if (words->count > FITS_MORE)
        banks.advice =
            text_printf(&task->arena, "raise %s, %s", words->items[FITS_MORE], banks.advice);
    Log log = log_read(&task->arena);
    Link link;
    size_t routines_bank, used;
    return read_count(task, "the number of banks for assets", words->items[FITS_BANKS], 0,
                      MOST_BANKS, &banks.count) &&
           read_count(task, "the size of a bank", words->items[FITS_BANK_SIZE], 1, LARGEST_BANK,
                      &banks.size) &&
           link_read(task, &log, &link) && banks_place(task, &link, banks, &routines_bank, &used);
}

static bool run(Task *task, const Texts *words)
{
    const char *verb = words->count > FIRST_SETTING ? words->items[VERB] : "";
    if (text_equal(verb, "fits"))
        return fits(task, words);
    if (text_equal(verb, "assets"))
        return write_for_ld65(task, words, ld65_write_assets);
    if (text_equal(verb, "config"))
        return write_for_ld65(task, words, ld65_write_config);
    if (text_equal(verb, "finish"))
        return finish(task, words);
    return task_misuse(task, "rom takes assets, config, finish or fits, and their words");
}

const Command COMMAND_ROM = {"rom", "assets|config|finish|fits ...", "Steps of a ROM build", true,
                             run};

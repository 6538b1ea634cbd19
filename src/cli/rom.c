/* The steps between the assets and a ROM, for the files in rules/:
 *
 *   rom assets GATHERED OUT.s CODE_BANKS [BOARD]...    the assets as a ca65 source
 *   rom config GATHERED OUT.cfg CODE_BANKS [BOARD]...  the configuration for ld65
 *   rom finish LINKED ROM.sfc TITLE [BOARD]...         gives LINKED padding, header and checksum
 *   rom fits GATHERED BANKS BANK_SIZE [SETTING]        refuses assets too large for so many banks
 *
 * BOARD is hirom, fastrom or sram. BANKS counts only those that assets may use, and
 * SETTING is what gives the game more of them. */
#include "base/file.h"
#include "base/path.h"
#include "cli/command.h"
#include "toolchain/banks.h"
#include "toolchain/ld65.h"

#include <stdlib.h>

/* Where each word is. */
enum { VERB, INPUT, OUTPUT, DETAIL, FIRST_BOARD_WORD };
enum { FITS_BANKS = OUTPUT, FITS_BANK_SIZE = DETAIL, FITS_SETTING };

enum { MOST_BANKS = 256, LARGEST_BANK = 65536 };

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

static bool read_board(Task *task, const Texts *words, Cartridge *cartridge)
{
    for (size_t i = FIRST_BOARD_WORD; i < words->count; i++) {
        const char *word = words->items[i];
        if (text_equal(word, "hirom"))
            cartridge->hirom = true;
        else if (text_equal(word, "fastrom"))
            cartridge->fast = true;
        else if (text_equal(word, "sram"))
            cartridge->sram = true;
        else
            return task_misuse(task, "\"%s\" is not hirom, fastrom or sram", word);
    }
    return true;
}

static bool write_for_ld65(Task *task, const Texts *words, Cartridge cartridge,
                           void (*write)(Buffer *, const RomLayout *))
{
    RomLayout layout = {.cartridge = cartridge};
    size_t most_banks = CARTRIDGE_LARGEST / cartridge_bank_size(cartridge);
    if (!read_count(task, "CODE_BANKS", words->items[DETAIL], 1, most_banks, &layout.code_banks) ||
        !ld65_lay_out(task, &layout))
        return false;
    Buffer text = {.arena = &task->arena};
    write(&text, &layout);
    return file_write(task, words->items[OUTPUT], buffer_bytes(&text));
}

/* With no ROM_NAME the file's name stands in, and is made to fit without a word. */
static const char *choose_title(Task *task, const char *name, const char *rom)
{
    const char *wanted = *name ? name : text_upper(&task->arena, path_stem(&task->arena, rom));
    Buffer title = {.arena = &task->arena};
    for (const char *next = wanted; *next && title.size < CARTRIDGE_TITLE_LENGTH; next++) {
        uint8_t byte = (uint8_t)*next;
        bool continues_character = (byte & 0xC0) == 0x80;
        if (!continues_character)
            buffer_add_byte(&title, byte >= ' ' && byte <= '~' ? byte : '?');
    }
    if (*name && !text_equal(name, buffer_text(&title)))
        task_warn(task, rom, "its title is \"%s\"; keep ROM_NAME to %d ASCII characters",
                  buffer_text(&title), CARTRIDGE_TITLE_LENGTH);
    return buffer_text(&title);
}

static bool finish(Task *task, const Texts *words, Cartridge cartridge)
{
    Bytes linked;
    if (!file_read(task, words->items[INPUT], CARTRIDGE_LARGEST, &linked))
        return false;
    if (linked.size == 0 || linked.size % cartridge_bank_size(cartridge) != 0)
        return task_refuse(task, words->items[INPUT],
                           "is not a whole number of banks; see that the disk is not full");
    const char *title = choose_title(task, words->items[DETAIL], words->items[OUTPUT]);
    return file_write(task, words->items[INPUT],
                      cartridge_finish(&task->arena, cartridge, title, linked));
}

static bool fits(Task *task, const Texts *words)
{
    Banks banks = {.advice = "remove some, or shrink them (lz = true)"};
    if (words->count > FITS_SETTING)
        banks.advice =
            text_printf(&task->arena, "raise %s, %s", words->items[FITS_SETTING], banks.advice);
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
    const char *verb = words->count >= FIRST_BOARD_WORD ? words->items[VERB] : "";
    if (text_equal(verb, "fits"))
        return fits(task, words);
    Cartridge cartridge = {0};
    if (!read_board(task, words, &cartridge))
        return false;
    if (text_equal(verb, "assets"))
        return write_for_ld65(task, words, cartridge, ld65_write_assets);
    if (text_equal(verb, "config"))
        return write_for_ld65(task, words, cartridge, ld65_write_config);
    if (text_equal(verb, "finish"))
        return finish(task, words, cartridge);
    return task_misuse(task, "rom takes assets, config, finish or fits, and three more words");
}

const Command COMMAND_ROM = {.name = "rom",
                             .arguments = "assets|config|finish|fits ...",
                             .summary = "Steps of a ROM build",
                             .internal = true,
                             .run = run};

#include "toolchain/ld65.h"

#include "base/text.h"
#include "base/version.h"
#include "toolchain/banks.h"

#include <stdlib.h>
#include <string.h>

enum { FAST_MIRROR = 0x800000, BANK_END = 0x10000 };

bool ld65_lay_out(Task *task, RomLayout *layout)
{
    size_t bank_size = cartridge_bank_size(layout->cartridge);
    Banks banks = {.count = CARTRIDGE_LARGEST / bank_size - layout->code_banks,
                   .size = bank_size,
                   .advice =
                       "a ROM holds 4 MB at most, so remove some, or shrink them (lz = true)"};
    if (layout->segments.count)
        banks = (Banks){layout->segments.count, layout->segment_size,
                        "add to ASSET_SEGMENTS, or shrink them (lz = true)"};
    Log log = log_read(&task->arena);
    return link_read(task, &log, &layout->link) &&
           banks_place(task, &layout->link, banks, &layout->routines_bank, &layout->asset_banks);
}

/* Ours are ASSETS0 and up, ROUTINES, and those of RAM. */
static const char *game_segment(Arena *arena, const RomLayout *layout, const char *ours)
{
    if (text_equal(ours, "ROUTINES"))
        return layout->segments.items[layout->routines_bank];
    if (text_starts_with(ours, "ASSETS"))
        return layout->segments.items[strtoul(ours + strlen("ASSETS"), NULL, 10)];
    FOR_EACH (rename, layout->renames)
        if (text_starts_with(*rename, text_join(arena, ours, "=")))
            return strchr(*rename, '=') + 1;
    return ours;
}

/* The game may use the segments too, so they have ca65's usual address size. Only the linker can
 * tell whether one crosses a bank, which DMA cannot. */
static void write_in_game_segments(Buffer *out, const RomLayout *layout, const char *source)
{
    static const char OPEN[] = ".segment \"";
    buffer_add_text(out, "OSA_OWN_LINK = 1\n");
    for (size_t i = 0; i < layout->asset_banks; i++)
        buffer_printf(out, "%s%s\"\nosa_segment%zu:\n", OPEN, layout->segments.items[i], i);
    Texts lines = text_split(out->arena, source, "\n");
    FOR_EACH (line, lines) {
        if (!text_starts_with(*line, OPEN)) {
            buffer_printf(out, "%s\n", *line);
            continue;
        }
        const char *name = *line + strlen(OPEN);
        name = text_copy(out->arena, name, strcspn(name, "\""));
        buffer_printf(out, "%s%s\"%s\n", OPEN, game_segment(out->arena, layout, name),
                      text_equal(name, "ZEROPAGE") ? ": zeropage" : "");
    }
    for (size_t i = 0; i < layout->asset_banks; i++)
        buffer_printf(
            out,
            "%s%s\"\n.assert * = osa_segment%zu || ^osa_segment%zu = ^(* - 1), lderror, "
            "\"the assets in %s cross a bank; give the segment a memory area within one\"\n",
            OPEN, layout->segments.items[i], i, i, layout->segments.items[i]);
}

void ld65_write_assets(Buffer *out, const RomLayout *layout)
{
    const Unit *unit = &layout->link.unit;
    buffer_add_text(out, "; " GENERATED_MARK ": every asset, in its bank.\n");
    if (!layout->segments.count) {
        unit_write_ca65_sections(out, unit, layout->code_banks);
        return;
    }
    Buffer source = {.arena = out->arena};
    unit_write_ca65_routines(&source, unit);
    unit_write_ca65_sections(&source, unit, layout->code_banks);
    write_in_game_segments(out, layout, buffer_text(&source));
}

static void write_rom_area(Buffer *out, const char *name, uint32_t start, size_t size)
{
    buffer_printf(out, "    %s: start = $%06X, size = $%zX, fill = yes;\n", name, start, size);
}

/* The areas that have a place in the file come in its order. */
static void write_memory(Buffer *out, const RomLayout *layout)
{
    Cartridge cartridge = layout->cartridge;
    buffer_add_text(out, "MEMORY {\n"
                         "    DIRECT_PAGE: start = $000000, size = $100, file = \"\";\n"
                         "    LOW_RAM: start = $000100, size = $1D00, file = \"\";\n"
                         "    HIGH_RAM: start = $7E2000, size = $E000, file = \"\";\n"
                         "    EXTRA_RAM: start = $7F0000, size = $10000, file = \"\";\n");
    if (cartridge.sram)
        buffer_printf(out, "    SAVE_RAM: start = $%06X, size = $%X, file = \"\";\n",
                      cartridge_sram_address(cartridge), CARTRIDGE_SRAM_SIZE);
    if (cartridge.hirom)
        write_rom_area(out, "ROM0_LOW", cartridge_bank_address(cartridge, 0), CARTRIDGE_CODE_AT);
    uint32_t mirror = cartridge.fast ? FAST_MIRROR : 0;
    write_rom_area(out, "ROM0", mirror + CARTRIDGE_CODE_AT,
                   CARTRIDGE_HEADER_AT - CARTRIDGE_CODE_AT);
    write_rom_area(out, "ROM0_HEADER", mirror + CARTRIDGE_HEADER_AT,
                   CARTRIDGE_VECTORS_AT - CARTRIDGE_HEADER_AT);
    write_rom_area(out, "ROM0_VECTORS", mirror + CARTRIDGE_VECTORS_AT,
                   BANK_END - CARTRIDGE_VECTORS_AT);
    for (size_t bank = 1; bank < layout->code_banks + layout->asset_banks; bank++)
        write_rom_area(out, text_printf(out->arena, "ROM%zu", bank),
                       cartridge_bank_address(cartridge, bank), cartridge_bank_size(cartridge));
    buffer_add_text(out, "}\n");
}

static void write_segments(Buffer *out, const RomLayout *layout)
{
    buffer_add_text(out, "SEGMENTS {\n"
                         "    ZEROPAGE: load = DIRECT_PAGE, type = zp, optional = yes;\n"
                         "    BSS: load = LOW_RAM, type = bss, optional = yes;\n"
                         "    BSS7E: load = HIGH_RAM, type = bss, optional = yes;\n"
                         "    BSS7F: load = EXTRA_RAM, type = bss, optional = yes;\n"
                         "    STARTUP: load = ROM0, type = ro;\n"
                         "    CODE: load = ROM0, type = ro, optional = yes;\n"
                         "    RODATA: load = ROM0, type = ro, optional = yes;\n"
                         "    DATA: load = ROM0, run = LOW_RAM, type = rw, define = yes;\n"
                         "    VECTORS: load = ROM0_VECTORS, type = ro;\n");
    if (layout->cartridge.sram)
        buffer_add_text(out, "    SRAM: load = SAVE_RAM, type = bss, optional = yes;\n");
    for (size_t bank = 1; bank < layout->code_banks + layout->asset_banks; bank++)
        buffer_printf(out, "    %s%zu: load = ROM%zu, type = ro, optional = yes;\n",
                      bank < layout->code_banks ? "BANK" : "ASSETS", bank, bank);
    if (layout->link.routines_size)
        buffer_printf(out, "    ROUTINES: load = ROM%zu, type = ro;\n",
                      layout->code_banks + layout->routines_bank);
    buffer_add_text(out, "}\n");
}

void ld65_write_config(Buffer *out, const RomLayout *layout)
{
    buffer_add_text(out, "# " GENERATED_MARK ".\n");
    write_memory(out, layout);
    write_segments(out, layout);
    buffer_add_text(out, "SYMBOLS {\n"
                         "    nmi: type = weak, value = ignore_interrupt;\n"
                         "    irq: type = weak, value = ignore_irq;\n"
                         "    osa_nmi: type = weak, value = nmi;\n"
                         "    osa_irq: type = weak, value = irq;\n"
                         "}\n");
}

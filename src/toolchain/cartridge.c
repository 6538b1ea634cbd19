#include "toolchain/cartridge.h"

#include <string.h>

enum { LOROM_BANK_SIZE = 0x8000, HIROM_BANK_SIZE = 0x10000, SMALLEST_ROM = 128 * 1024 };
enum { LOROM_AT = 0x808000, HIROM_AT = 0xC00000 };
enum { LOROM_SRAM_AT = 0x700000, HIROM_SRAM_AT = 0x306000 };

/* The header's fields, by their addresses in bank 0. */
enum {
    TITLE_AT = 0xFFC0,
    MAP_MODE_AT = 0xFFD5,
    CHIPS_AT = 0xFFD6,
    ROM_SIZE_AT = 0xFFD7,
    SRAM_SIZE_AT = 0xFFD8,
    REGION_AT = 0xFFD9,
    COMPLEMENT_AT = 0xFFDC,
    CHECKSUM_AT = 0xFFDE
};
enum { MAP_MODE_BASE = 0x20, MAP_MODE_HIROM = 0x01, MAP_MODE_FAST = 0x10 };
enum { CHIPS_BATTERY_RAM = 0x02 };
static const uint8_t REGION_CODES[] = {[REGION_JAPAN] = 0, [REGION_NTSC] = 1, [REGION_PAL] = 2};

size_t cartridge_bank_size(Cartridge cartridge)
{
    return cartridge.hirom ? HIROM_BANK_SIZE : LOROM_BANK_SIZE;
}

uint32_t cartridge_bank_address(Cartridge cartridge, size_t bank)
{
    return (cartridge.hirom ? HIROM_AT : LOROM_AT) + ((uint32_t)bank << 16);
}

uint32_t cartridge_sram_address(Cartridge cartridge)
{
    return cartridge.hirom ? HIROM_SRAM_AT : LOROM_SRAM_AT;
}

/* The header gives a size as the n of 1024 << n. */
static uint8_t size_code(size_t size)
{
    uint8_t code = 0;
    while ((size_t)1024 << code < size)
        code++;
    return code;
}

static uint8_t *header_field(uint8_t *rom, Cartridge cartridge, size_t address)
{
    return rom + address % cartridge_bank_size(cartridge);
}

static void put_checksum(uint8_t *rom, Cartridge cartridge, uint16_t sum)
{
    uint8_t *checksum = header_field(rom, cartridge, CHECKSUM_AT);
    uint8_t *complement = header_field(rom, cartridge, COMPLEMENT_AT);
    for (unsigned i = 0; i < 2; i++) {
        checksum[i] = (uint8_t)(sum >> 8 * i);
        complement[i] = (uint8_t)~checksum[i];
    }
}

const char *cartridge_title(Arena *arena, const char *name)
{
    Buffer title = {.arena = arena};
    for (; *name && title.size < CARTRIDGE_TITLE_LENGTH; name++) {
        uint8_t byte = (uint8_t)*name;
        bool continues_character = (byte & 0xC0) == 0x80;
        if (!continues_character)
            buffer_add_byte(&title, byte >= ' ' && byte <= '~' ? byte : '?');
    }
    return buffer_text(&title);
}

static void put_title(uint8_t *field, const char *title)
{
    memset(field, ' ', CARTRIDGE_TITLE_LENGTH);
    memcpy(field, title, strnlen(title, CARTRIDGE_TITLE_LENGTH));
}

Bytes cartridge_retitle(Arena *arena, Cartridge cartridge, const char *title, Bytes original)
{
    uint8_t *rom = memcpy(ARENA_RAW(arena, uint8_t, original.size), original.data, original.size);
    uint8_t *field = header_field(rom, cartridge, TITLE_AT);
    const uint8_t *checksum = header_field(rom, cartridge, CHECKSUM_AT);
    int sum = checksum[0] | checksum[1] << 8;
    put_title(field, title);
    for (size_t i = 0; i < CARTRIDGE_TITLE_LENGTH; i++)
        sum += field[i] - original.data[field - rom + (ptrdiff_t)i];
    put_checksum(rom, cartridge, (uint16_t)sum);
    return (Bytes){rom, original.size};
}

Bytes cartridge_finish(Arena *arena, Cartridge cartridge, const char *title, Bytes linked)
{
    uint8_t rom_size_code = size_code(MAX(linked.size, SMALLEST_ROM));
    size_t size = (size_t)1024 << rom_size_code;
    uint8_t *rom = ARENA_NEW(arena, uint8_t, size);
    memcpy(rom, linked.data, linked.size);

    put_title(header_field(rom, cartridge, TITLE_AT), title);
    *header_field(rom, cartridge, MAP_MODE_AT) =
        (uint8_t)(MAP_MODE_BASE | (cartridge.hirom ? MAP_MODE_HIROM : 0) |
                  (cartridge.fast ? MAP_MODE_FAST : 0));
    *header_field(rom, cartridge, ROM_SIZE_AT) = rom_size_code;
    *header_field(rom, cartridge, REGION_AT) = REGION_CODES[cartridge.region];
    if (cartridge.sram) {
        *header_field(rom, cartridge, CHIPS_AT) = CHIPS_BATTERY_RAM;
        *header_field(rom, cartridge, SRAM_SIZE_AT) = size_code(CARTRIDGE_SRAM_SIZE);
    }

    /* Any checksum and its complement add the same to the sum. */
    put_checksum(rom, cartridge, 0);
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += rom[i];
    put_checksum(rom, cartridge, (uint16_t)sum);
    return (Bytes){rom, size};
}

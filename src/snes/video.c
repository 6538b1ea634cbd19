#include "snes/video.h"

#include "snes/map.h"

#include <string.h>

unsigned video_depth(unsigned mode, unsigned layer)
{
    static const uint8_t DEPTHS[][LAYER_COUNT] = {{2, 2, 2, 2}, {4, 4, 2}, {4, 4}, {8, 4},
                                                  {8, 2},       {4, 2},    {4},    {8}};
    return DEPTHS[mode][layer];
}

unsigned video_rank(uint8_t bgmode, unsigned layer, unsigned priority)
{
    /* For BG1 to BG4 and the sprites, by priority. */
    typedef uint8_t Ranks[SPRITE_LAYER + 1][4];
    static const Ranks UP_TO_MODE1 = {{8, 11}, {7, 10}, {2, 5}, {1, 4}, {3, 6, 9, 12}};
    static const Ranks FROM_MODE2 = {{3, 7}, {1, 5}, {0}, {0}, {2, 4, 6, 8}};
    enum { IN_FRONT_OF_ALL = 13 };

    unsigned mode = bgmode & BGMODE_MODE_MASK;
    if (mode == 1 && bgmode & BGMODE_BG3_IN_FRONT && layer == BG3 && priority)
        return IN_FRONT_OF_ALL;
    return mode <= 1 ? UP_TO_MODE1[layer][priority] : FROM_MODE2[layer][priority];
}

unsigned video_sprite_side(unsigned pair, bool large)
{
    static const uint8_t SIDES[SPRITE_SIZE_PAIRS][2] = {{8, 16},  {8, 32},  {8, 64},
                                                        {16, 32}, {16, 64}, {32, 64}};
    return SIDES[pair][large];
}

unsigned video_transfer_step(HdmaMode mode, size_t index)
{
    static const uint8_t STEPS[][4] = {[HDMA_TWO_REGISTERS] = {0, 1, 0, 1},
                                       [HDMA_TWO_REGISTERS_TWICE] = {0, 0, 1, 1},
                                       [HDMA_FOUR_REGISTERS] = {0, 1, 2, 3}};
    return STEPS[mode][index % 4];
}

void video_table_values(Bytes table, HdmaMode mode, uint8_t *values)
{
    size_t size = hdma_line_size(mode);
    const uint8_t *next = table.data, *held = next + 1;
    uint8_t counter = 0;
    for (size_t row = 0; row < SCREEN_HEIGHT; row++, counter--) {
        bool sends = counter & HDMA_EVERY_LINE;
        if (counter % HDMA_EVERY_LINE == 0) {
            sends = *next != 0;
            counter = sends ? *next++ : 1;
        }
        if (sends) {
            held = next;
            next += size;
        }
        memcpy(values + row * size, held, size);
    }
}

Bytes video_mode7_plane(Arena *arena, Bytes map, size_t width, size_t height, unsigned offset)
{
    size_t stride = map.size > width * height ? MAX(width, MODE7_SIDE) : width;
    Buffer plane = {.arena = arena};
    for (size_t y = 0; y < MODE7_SIDE; y++) {
        uint8_t *row = buffer_extend(&plane, MODE7_SIDE);
        for (size_t x = 0; x < MODE7_SIDE; x++)
            row[x] = (uint8_t)(map.data[y % height * stride + x % width] - offset);
    }
    return buffer_bytes(&plane);
}

const char *video_register_name(unsigned address)
{
    static const char *const NAMES[PPU_REGISTER_COUNT] = {
        "INIDISP", "OBSEL",   "OAMADDL", "OAMADDH", "OAMDATA", "BGMODE",  "MOSAIC",  "BG1SC",
        "BG2SC",   "BG3SC",   "BG4SC",   "BG12NBA", "BG34NBA", "BG1HOFS", "BG1VOFS", "BG2HOFS",
        "BG2VOFS", "BG3HOFS", "BG3VOFS", "BG4HOFS", "BG4VOFS", "VMAIN",   "VMADDL",  "VMADDH",
        "VMDATAL", "VMDATAH", "M7SEL",   "M7A",     "M7B",     "M7C",     "M7D",     "M7X",
        "M7Y",     "CGADD",   "CGDATA",  "W12SEL",  "W34SEL",  "WOBJSEL", "WH0",     "WH1",
        "WH2",     "WH3",     "WBGLOG",  "WOBJLOG", "TM",      "TS",      "TMW",     "TSW",
        "CGWSEL",  "CGADSUB", "COLDATA", "SETINI"};
    return NAMES[address];
}

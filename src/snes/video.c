#include "snes/video.h"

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
    enum { BG3 = 2, IN_FRONT_OF_ALL = 13 };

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

void video_table_rows(Bytes table, HdmaMode mode, size_t offsets[SCREEN_HEIGHT])
{
    enum { EVERY_LINE = 0x80 };
    size_t next = 0;
    uint8_t counter = 0;
    for (size_t row = 0; row < SCREEN_HEIGHT; row++) {
        bool sends = counter & EVERY_LINE;
        if (counter % EVERY_LINE == 0) {
            sends = table.data[next] != 0;
            counter = sends ? table.data[next++] : 1;
        }
        offsets[row] = sends ? next : 0;
        next += sends ? hdma_line_size(mode) : 0;
        counter--;
    }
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

#include "compress/tokens.h"

#include <stdbool.h>

/* The tokens before this one have code of their own in the decoder; the others share it. */
enum { FIRST_SHARED = 51 };

/* Of 2,400 candidates, these saved most in the best parses of some 60 tilesets, maps, sheets and
 * fonts. */
/* clang-format off */
const Token TOKENS[TOKEN_COUNT] = {
    [TOKEN_END] = {0},
    {0, FROM_ZEROS, 4},    {0, FROM_ZEROS, 6},    {0, FROM_ZEROS, 7},    {0, FROM_ZEROS, 8},
    {0, FROM_ZEROS, 11},   {0, FROM_ZEROS, 12},   {0, FROM_ZEROS, 13},   {0, FROM_ZEROS, 14},
    {0, FROM_ZEROS, 16},   {0, FROM_ZEROS, 24},   {1, FROM_ZEROS, 7},    {1, FROM_ZEROS, 8},
    {1, FROM_ZEROS, 15},   {2, FROM_ZEROS, 4},    {2, FROM_ZEROS, 8},    {3, FROM_ZEROS, 8},
    {4, FROM_ZEROS, 4},    {4, FROM_ZEROS, 5},    {4, FROM_ZEROS, 8},    {4, FROM_ZEROS, 12},
    {5, FROM_ZEROS, 3},    {5, FROM_ZEROS, 8},    {8, FROM_ZEROS, 8},    {0, FROM_ONES, 3},
    {0, FROM_ONES, 4},     {0, FROM_ONES, 5},     {0, FROM_ONES, 7},     {0, FROM_ONES, 8},
    {0, FROM_ONES, 16},    {1, FROM_ONES, 7},     {1, FROM_ONES, 8},     {2, FROM_ONES, 6},
    {2, FROM_ONES, 8},     {4, FROM_ONES, 4},     {8, FROM_ONES, 8},     {0, FROM_BACK1, 2},
    {0, FROM_BACK1, 3},    {0, FROM_BACK1, 5},    {1, FROM_BACK1, 1},    {1, FROM_BACK1, 2},
    {1, FROM_BACK1, 3},    {2, FROM_BACK1, 2},    {0, FROM_BACK2, 16},   {0, FROM_BACK2, 32},
    {0, FROM_BACK8, 8},    {0, FROM_BACK64, 2},   {0, FROM_FAR, 4},      {0, FROM_FAR, 5},
    {0, FROM_FAR, 6},      {0, FROM_SAME, 8},     {0, FROM_STREAM, 1},   {0, FROM_STREAM, 2},
    {0, FROM_STREAM, 3},   {0, FROM_STREAM, 4},   {0, FROM_STREAM, 6},   {0, FROM_STREAM, 9},
    {0, FROM_STREAM, 10},  {0, FROM_STREAM, 11},  {0, FROM_STREAM, 12},  {0, FROM_STREAM, 19},
    {0, FROM_STREAM, 21},  {0, FROM_STREAM, 24},  {0, FROM_STREAM, 32},  {1, FROM_ZEROS, 16},
    {2, FROM_ZEROS, 7},    {5, FROM_ZEROS, 4},    {8, FROM_ZEROS, 4},    {0, FROM_ONES, 14},
    {1, FROM_ONES, 15},    {4, FROM_ONES, 8},     {1, FROM_RISE, 3},     {1, FROM_RISE, 5},
    {1, FROM_BACK1, 4},    {1, FROM_BACK1, 5},    {1, FROM_BACK1, 6},    {1, FROM_BACK1, 7},
    {2, FROM_BACK1, 1},    {2, FROM_BACK1, 3},    {2, FROM_BACK1, 4},    {2, FROM_BACK1, 6},
    {3, FROM_BACK1, 1},    {3, FROM_BACK1, 2},    {3, FROM_BACK1, 3},    {3, FROM_BACK1, 5},
    {4, FROM_BACK1, 1},    {4, FROM_BACK1, 2},    {4, FROM_BACK1, 4},    {5, FROM_BACK1, 1},
    {5, FROM_BACK1, 2},    {6, FROM_BACK1, 1},    {6, FROM_BACK1, 2},    {7, FROM_BACK1, 1},
    {0, FROM_BACK8, 2},    {0, FROM_BACK8, 3},    {0, FROM_BACK8, 4},    {0, FROM_BACK8, 5},
    {0, FROM_BACK8, 7},    {0, FROM_BACK8, 16},   {1, FROM_BACK8, 2},    {1, FROM_BACK8, 4},
    {1, FROM_BACK8, 6},    {1, FROM_BACK8, 8},    {6, FROM_BACK8, 2},    {0, FROM_BACK16, 3},
    {0, FROM_BACK16, 6},   {0, FROM_BACK16, 8},   {0, FROM_BACK16, 9},   {0, FROM_BACK16, 10},
    {0, FROM_BACK16, 16},  {1, FROM_BACK16, 2},   {1, FROM_BACK16, 3},   {1, FROM_BACK16, 9},
    {1, FROM_BACK16, 11},  {1, FROM_BACK16, 13},  {1, FROM_BACK16, 14},  {1, FROM_BACK16, 15},
    {2, FROM_BACK16, 6},   {3, FROM_BACK16, 5},   {3, FROM_BACK16, 10},  {0, FROM_BACK32, 2},
    {0, FROM_BACK32, 5},   {0, FROM_BACK32, 10},  {0, FROM_BACK32, 13},  {0, FROM_BACK32, 24},
    {1, FROM_BACK32, 7},   {1, FROM_BACK32, 22},  {2, FROM_BACK32, 1},   {2, FROM_BACK32, 11},
    {0, FROM_BACK64, 3},   {0, FROM_BACK64, 4},   {0, FROM_BACK64, 9},   {0, FROM_BACK64, 14},
    {0, FROM_BACK64, 32},  {3, FROM_BACK64, 5},   {0, FROM_BACK128, 2},  {0, FROM_BACK128, 3},
    {0, FROM_BACK128, 4},  {0, FROM_BACK128, 10}, {0, FROM_BACK128, 12}, {0, FROM_BACK128, 24},
    {2, FROM_BACK128, 3},  {2, FROM_BACK128, 9},  {0, FROM_NEAR, 2},     {0, FROM_NEAR, 3},
    {0, FROM_NEAR, 4},     {0, FROM_NEAR, 5},     {0, FROM_NEAR, 6},     {0, FROM_NEAR, 7},
    {0, FROM_NEAR, 8},     {0, FROM_NEAR, 9},     {0, FROM_NEAR, 10},    {0, FROM_NEAR, 12},
    {0, FROM_NEAR, 16},    {1, FROM_NEAR, 3},     {1, FROM_NEAR, 4},     {1, FROM_NEAR, 5},
    {1, FROM_NEAR, 6},     {1, FROM_NEAR, 7},     {1, FROM_NEAR, 23},    {2, FROM_NEAR, 3},
    {2, FROM_NEAR, 4},     {2, FROM_NEAR, 6},     {6, FROM_NEAR, 2},     {6, FROM_NEAR, 3},
    {0, FROM_MID, 3},      {0, FROM_MID, 4},      {0, FROM_MID, 5},      {0, FROM_MID, 6},
    {0, FROM_MID, 8},      {1, FROM_MID, 3},      {0, FROM_EIGHT, 3},    {0, FROM_EIGHT, 4},
    {0, FROM_EIGHT, 5},    {0, FROM_EIGHT, 6},    {0, FROM_EIGHT, 7},    {0, FROM_EIGHT, 8},
    {0, FROM_EIGHT, 10},   {0, FROM_EIGHT, 11},   {0, FROM_EIGHT, 13},   {0, FROM_EIGHT, 14},
    {0, FROM_EIGHT, 17},   {0, FROM_EIGHT, 18},   {0, FROM_EIGHT, 20},   {0, FROM_EIGHT, 24},
    {0, FROM_EIGHT, 32},   {1, FROM_EIGHT, 11},   {1, FROM_EIGHT, 15},   {4, FROM_EIGHT, 4},
    {4, FROM_EIGHT, 12},   {0, FROM_FAR, 3},      {0, FROM_FAR, 7},      {0, FROM_FAR, 8},
    {0, FROM_FAR, 9},      {0, FROM_FAR, 11},     {0, FROM_FAR, 12},     {0, FROM_FAR, 16},
    {0, FROM_FAR, 21},     {0, FROM_FAR, 24},     {0, FROM_FAR, 32},     {1, FROM_FAR, 4},
    {1, FROM_FAR, 5},      {1, FROM_FAR, 6},      {1, FROM_FAR, 7},      {1, FROM_FAR, 8},
    {2, FROM_FAR, 4},      {2, FROM_FAR, 5},      {2, FROM_FAR, 6},      {3, FROM_FAR, 4},
    {3, FROM_FAR, 5},      {3, FROM_FAR, 7},      {4, FROM_FAR, 4},      {4, FROM_FAR, 5},
    {8, FROM_FAR, 4},      {0, FROM_SAME, 2},     {0, FROM_SAME, 3},     {0, FROM_SAME, 4},
    {0, FROM_SAME, 5},     {0, FROM_SAME, 6},     {0, FROM_SAME, 7},     {0, FROM_SAME, 11},
    {0, FROM_SAME, 16},    {0, FROM_SAME, 24},    {1, FROM_SAME, 2},     {1, FROM_SAME, 3},
    {1, FROM_SAME, 4},     {1, FROM_SAME, 5},     {1, FROM_SAME, 6},     {1, FROM_SAME, 7},
    {1, FROM_SAME, 8},     {1, FROM_SAME, 10},    {1, FROM_SAME, 15},    {2, FROM_SAME, 2},
    {2, FROM_SAME, 5},     {2, FROM_SAME, 6},     {2, FROM_SAME, 8},     {3, FROM_SAME, 2},
    {3, FROM_SAME, 3},     {3, FROM_SAME, 4},     {3, FROM_SAME, 5},     {4, FROM_SAME, 2},
    {4, FROM_SAME, 4},     {4, FROM_SAME, 12},    {5, FROM_SAME, 2},     {5, FROM_SAME, 3},
    {0, FROM_STREAM, 0},   {0, FROM_ZEROS, 0},    {1, FROM_ZEROS, 0},    {2, FROM_ZEROS, 0},
    {0, FROM_ONES, 0},     {1, FROM_RISE, 0},     {0, FROM_BACK2, 0},    {0, FROM_BACK16, 0},
    {0, FROM_EIGHT, 0},    {0, FROM_SAME, 0},     {2, FROM_SAME, 0},
};
/* clang-format on */

unsigned source_distance(Source source)
{
    static const uint8_t DISTANCES[SOURCE_COUNT] = {
        [FROM_BACK1] = 1,   [FROM_BACK2] = 2,   [FROM_BACK8] = 8,    [FROM_BACK16] = 16,
        [FROM_BACK32] = 32, [FROM_BACK64] = 64, [FROM_BACK128] = 128};
    return DISTANCES[source];
}

unsigned source_operand_size(Source source)
{
    return source == FROM_FAR ? 2 : source >= FROM_NEAR && source <= FROM_EIGHT;
}

unsigned token_size(unsigned token, unsigned length)
{
    Token shape = TOKENS[token];
    return 1U + (shape.length == TOKEN_COUNTED) + shape.literals +
           source_operand_size(shape.source) + (shape.source == FROM_STREAM ? length : 0);
}

/* Counted from runtime/unpack.s. */
enum {
    DISPATCH = 162,
    LITERALS = 18,
    MOVE_BYTE = 46,
    RISE_BYTE = 86,
    STORE_WORD = 40,
    OWN_MOVE = 36,
    OWN_FILL = 72,
    SHARED = 92,
    JUMP = 18,
    COUNT_BYTE = 112,
};

static const uint8_t SETUP[SOURCE_COUNT] = {
    [FROM_STREAM] = 28, [FROM_ZEROS] = 46,  [FROM_ONES] = 46,    [FROM_RISE] = 170,
    [FROM_BACK1] = 52,  [FROM_BACK2] = 80,  [FROM_BACK8] = 70,   [FROM_BACK16] = 70,
    [FROM_BACK32] = 70, [FROM_BACK64] = 70, [FROM_BACK128] = 70, [FROM_NEAR] = 178,
    [FROM_MID] = 196,   [FROM_EIGHT] = 226, [FROM_FAR] = 172,    [FROM_SAME] = 80};

/* The shared fill tests for its end after every 16 bytes, and loops after 64. */
static unsigned shared_fill_clocks(unsigned length)
{
    enum { ROUND = 1620, SIXTEEN = 350, FINISH = 118 };
    unsigned rounds = (length - 1) / 64, rest = (length - 1) % 64;
    return rounds * ROUND + (rest / 16 + 1) * SIXTEEN + FINISH - (rest < 8 ? SIXTEEN / 2 : 0);
}

unsigned token_clocks(unsigned token, unsigned length)
{
    Token shape = TOKENS[token];
    bool fills =
        shape.source == FROM_ZEROS || shape.source == FROM_ONES || shape.source == FROM_BACK2;
    unsigned clocks = DISPATCH + SETUP[shape.source];
    if (shape.literals > 0)
        clocks += LITERALS + MOVE_BYTE * (unsigned)shape.literals;
    if (token < FIRST_SHARED)
        return clocks +
               (fills ? OWN_FILL + (length + 1) / 2 * STORE_WORD : OWN_MOVE + length * MOVE_BYTE);
    clocks += SHARED + (shape.literals > 0 ? JUMP : 0U);
    if (shape.length == TOKEN_COUNTED)
        clocks += COUNT_BYTE;
    if (fills)
        return clocks + shared_fill_clocks(length);
    return clocks + length * (shape.source == FROM_RISE ? RISE_BYTE : MOVE_BYTE);
}

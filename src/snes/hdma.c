/* An entry either holds one value for up to 127 lines, or gives a value for each of up to 127.
 * Where to change from one form to the other is a shortest path, found from the last line up. */
#include "snes/hdma.h"

#include <string.h>

enum { LONGEST_ENTRY = 127, TABLE_END = 0 };

/* The best way on from a line. */
typedef struct {
    size_t cost;    /* in bytes, to the end */
    uint8_t header; /* of its first entry */
} Step;

size_t hdma_line_size(HdmaMode mode)
{
    if (mode == HDMA_ONE_REGISTER)
        return 1;
    return mode == HDMA_TWO_REGISTERS || mode == HDMA_ONE_REGISTER_TWICE ? 2 : 4;
}

static bool repeats(const uint8_t *values, size_t size, size_t line)
{
    return memcmp(values + line * size, values + (line - 1) * size, size) == 0;
}

static Step best_step(const Step *steps, const uint8_t *values, size_t size, size_t line,
                      size_t lines)
{
    Step best = {.cost = SIZE_MAX};
    bool steady = true;
    for (size_t count = 1; count <= LONGEST_ENTRY && line + count <= lines; count++) {
        steady = steady && (count == 1 || repeats(values, size, line + count - 1));
        size_t cost = 1 + (steady ? size : count * size) + steps[line + count].cost;
        if (cost <= best.cost)
            best = (Step){cost, (uint8_t)(steady ? count : HDMA_EVERY_LINE | count)};
    }
    return best;
}

Bytes hdma_table(Arena *arena, HdmaMode mode, const uint8_t *values, size_t lines)
{
    size_t size = hdma_line_size(mode);
    while (lines > 1 && repeats(values, size, lines - 1))
        lines--;

    Step *steps = ARENA_NEW(arena, Step, lines + 1);
    for (size_t line = lines; line-- > 0;)
        steps[line] = best_step(steps, values, size, line, lines);

    Buffer table = {.arena = arena};
    for (size_t line = 0; line < lines;) {
        uint8_t header = steps[line].header;
        size_t count = header & LONGEST_ENTRY;
        buffer_add_byte(&table, header);
        buffer_add(&table, values + line * size, header & HDMA_EVERY_LINE ? count * size : size);
        line += count;
    }
    buffer_add_byte(&table, TABLE_END);
    return buffer_bytes(&table);
}

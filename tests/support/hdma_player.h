/* An HDMA channel, as the hardware runs it. */
#ifndef SUPPORT_HDMA_PLAYER_H
#define SUPPORT_HDMA_PLAYER_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { PLAYED_LINES = 224 };

/* Fills `lines` with the `size` bytes in force on each line. Returns how much of the table it read.
 * The table must not be empty. */
static inline size_t hdma_play(const uint8_t *table, size_t size, uint8_t *lines)
{
    const uint8_t *next = table, *value = table;
    uint8_t counter = *next++;
    bool ended = false, writes = true;
    for (size_t line = 0; line < PLAYED_LINES; line++) {
        if (!ended && writes) {
            value = next;
            next += size;
        }
        memcpy(lines + line * size, value, size);
        counter--;
        writes = counter & 0x80;
        if (!ended && (counter & 0x7F) == 0) {
            counter = *next++;
            ended = counter == 0;
            writes = true;
        }
    }
    return (size_t)(next - table);
}

#endif

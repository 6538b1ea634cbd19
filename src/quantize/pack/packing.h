/* Fitting the colours of every cell into palette banks, without loss and in few banks. */
#ifndef QUANTIZE_PACK_PACKING_H
#define QUANTIZE_PACK_PACKING_H

#include "snes/color.h"

/* Distinct colours, in any order. Transparency is not one of them. */
typedef struct {
    const Color *colors;
    uint16_t count;
} ColorSet;

/* The backdrop is one colour that lies on index 0, so every bank has it without giving it room. */
typedef enum {
    BACKDROP_NONE,
    BACKDROP_GIVEN,
    BACKDROP_IF_NEEDED /* chosen here, and only if the cells do not fit without one */
} BackdropRule;

typedef struct {
    const ColorSet *cells; /* repeated and empty sets are welcome */
    size_t cell_count;
    unsigned capacity;   /* colours in a bank besides index 0: 1 to 255 */
    unsigned most_banks; /* 1 to PACKING_MOST_BANKS */
    BackdropRule backdrop_rule;
    Color backdrop; /* for BACKDROP_GIVEN */
} PackingInput;

/* The search gives up counting here. */
enum { PACKING_MOST_BANKS = 64 };

typedef struct {
    /* Banks are in the order of their first cells, and their colours in the order in which the
     * cells list them. The backdrop is in none. There is at least one bank, which may be empty. */
    ColorSet *banks;
    unsigned bank_count;
    uint8_t *cell_banks; /* one per cell; 0 for a cell that needs no colour */
    bool has_backdrop;
    Color backdrop;

    /* When the cells do not fit, only these are set. */
    size_t *left_over; /* cells without which the rest would fit, ascending */
    size_t left_over_count;
    bool overfull;         /* the cells left over are those that alone exceed a bank */
    unsigned banks_needed; /* so many would do; 0 if overfull or above PACKING_MOST_BANKS */
} Packing;

/* Whether the cells fit. The work is bounded, and the result depends on the input alone. */
bool packing_solve(Arena *arena, const PackingInput *input, Packing *packing);

#endif

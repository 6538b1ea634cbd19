/* Banks whose colours are changed until each colour set lies within one, for
 * quantize/pack/packing.c. */
#ifndef QUANTIZE_PACK_BANK_SEARCH_H
#define QUANTIZE_PACK_BANK_SEARCH_H

#include "quantize/pack/color_sets.h"

/* A bit for each bank. A layout is one of these per colour: the banks that hold it. */
typedef uint64_t BankMask;

typedef struct BankSearch BankSearch;

/* Fills one bank after another, until no set is left out or PACKING_MOST_BANKS are full. */
BankSearch *bank_search_start(Arena *arena, const ColorSets *sets);

unsigned bank_search_bank_count(const BankSearch *search);

/* Gives up the bank that the fewest sets depend on. */
void bank_search_drop_bank(BankSearch *search);

/* Searches until no set is left out or about `effort` elementary steps are spent. Writes the best
 * layout seen, and returns how many sets that leaves out. More effort only prolongs the same
 * search. */
uint32_t bank_search_run(BankSearch *search, uint64_t effort, BankMask *layout);

#endif

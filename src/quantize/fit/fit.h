/* Choosing several palettes, and the one that each cell uses, for quantize/fit/tiled.c. */
#ifndef QUANTIZE_FIT_FIT_H
#define QUANTIZE_FIT_FIT_H

#include "quantize/fit/tiled.h"

/* Writes every entry of every bank to `palette`, and returns each cell's bank. Entry 0 is one
 * colour in all banks if `use_backdrop` is set, and is left alone otherwise. The picture must have
 * an opaque pixel. */
uint8_t *fit_banks(Task *task, const TiledInput *input, Color *palette);

#endif

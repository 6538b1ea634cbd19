/* Choosing a row's four palettes and the tiles that use each, together. */
#ifndef QUANTIZE_HICOLOR_ADAPTIVE_H
#define QUANTIZE_HICOLOR_ADAPTIVE_H

#include "quantize/hicolor/row.h"

/* `whole` has room for a row's pixels. More passes never give more error. */
RowLayout row_adapt(Row *row, Cluster *whole, unsigned passes);

#endif

#include "quantize/hicolor/row.h"

_Static_assert(offsetof(ClusterPoint, b) == offsetof(Rgba, b) &&
                   offsetof(ClusterPoint, weight) == sizeof(Rgba),
               "a point starts as a pixel does");

void row_read(Row *row, const Rgba *pixels)
{
    ClusterPoint *point = row->pixels;
    for (size_t left = 0; left < HICOLOR_WIDTH; left += TILE_SIDE)
        for (size_t y = 0; y < TILE_SIDE; y++)
            for (size_t x = 0; x < TILE_SIDE; x++) {
                /* Alpha lands on padding, and makes the copy one word. */
                memcpy(point, &pixels[y * HICOLOR_WIDTH + left + x], sizeof(Rgba));
                point++->weight = 1;
            }
}

bool row_load(Row *row, const uint8_t *choices, unsigned palette)
{
    ClusterPoint points[ROW_PIXELS];
    size_t count = 0;
    for (size_t column = 0; column < HICOLOR_COLUMNS; column++)
        if (choices[column] == palette) {
            memcpy(points + count, row->pixels + column * TILE_PIXELS,
                   TILE_PIXELS * sizeof *points);
            count += TILE_PIXELS;
        }
    if (count)
        cluster_load(row->cluster, points, count);
    return count;
}

void row_fit(Row *row, RowPalette *palette, unsigned passes)
{
    if (palette->count < SEGMENT_COLORS) {
        RowPalette cut = {0};
        cut.count = cluster_cut(row->cluster, cut.colors, SEGMENT_COLORS);
        if (!palette->count ||
            cluster_assign(row->cluster, palette->colors, palette->count, NULL, NULL) >
                cluster_assign(row->cluster, cut.colors, cut.count, NULL, NULL))
            *palette = cut;
    }
    /* With a colour to spare, the cut gave each pixel its nearest, which nothing can improve. */
    if (palette->count == SEGMENT_COLORS)
        cluster_refine(row->cluster, palette->colors, palette->count, passes);
}

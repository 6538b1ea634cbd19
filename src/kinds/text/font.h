/* What [font] gives to [strings], and both to a scene's text layer. */
#ifndef KINDS_TEXT_FONT_H
#define KINDS_TEXT_FONT_H

#include "formats/picture.h"
#include "kinds/text/charset.h"
#include "product/kind.h"

#include <string.h>

enum { DIGIT_COUNT = 10 };

/* The product's ROLE_DETAILS blob. A glyph's tiles follow each other, a column at a time. */
typedef struct {
    uint16_t columns, rows; /* of tiles in a glyph: 1 or 2 */
    uint16_t glyph_count;
    uint16_t digits[DIGIT_COUNT]; /* their glyphs; the space for one that the font lacks */
    uint16_t has_digits;
    uint16_t string_count; /* the product's last constants are their numbers */
} TextDetails;

static inline TextDetails text_details(const Product *product)
{
    TextDetails details;
    memcpy(&details, product_find(product, ROLE_DETAILS)->bytes.data, sizeof details);
    return details;
}

/* The kinds that a scene lists as [[text]]. */
#define TEXT_LIST "text"

/* Plans the tiles and the palette, unless the asset is a scene's, which has those in its own. */
void font_plan_blobs(Task *task, const Asset *asset, Plan *plan);

/* Adds the tiles, the palette and their constants. `details` must last as long as the product. */
bool font_convert(Task *task, const Asset *font, Product *product, Charset *charset,
                  TextDetails *details);

/* The strings of a product as they will show, or else its glyphs. */
bool text_draw(Task *task, const Asset *asset, const Product *product, Picture *picture);

#endif

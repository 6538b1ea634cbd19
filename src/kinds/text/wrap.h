/* A text as the glyph numbers and line ends that runtime/text.s reads. */
#ifndef KINDS_TEXT_WRAP_H
#define KINDS_TEXT_WRAP_H

#include "kinds/text/charset.h"

/* A byte below TEXT_LONG is a glyph. One from there on holds a glyph's high bits, and the next byte
 * has its low ones. */
enum { TEXT_LONG = 0xF8, TEXT_NEW_LINE = 0xFE, TEXT_END = 0xFF };

typedef struct {
    const char *path; /* of the settings file */
    const char *name, *font_path;
    const Value *text;
    const Charset *charset; /* has a space */
    unsigned width, height; /* of the box, in characters */
} TextBox;

/* Adds the text to `out`. Refuses a character that the font lacks, and what does not fit the box.
 */
bool text_wrap(Task *task, const TextBox *box, Buffer *out);

#endif

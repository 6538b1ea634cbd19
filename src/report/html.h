/* The pieces of a web page that needs no other file. */
#ifndef REPORT_HTML_H
#define REPORT_HTML_H

#include "product/figure.h"

/* Adds `markup`, with the next argument in place of each `%s` and `%n`. `%s` takes a string,
 * which stays text in an element or in a quoted attribute; `%n` a size_t, written as 12,345. */
void html_add(Buffer *out, const char *markup, ...);

/* An <img> that holds the PNG file, at a whole multiple of its size. */
void html_add_png(Buffer *out, Bytes file, unsigned scale, const char *description);

/* A figure that moves or sounds. `file` is its PNG or WAV file. */
void html_add_playing(Buffer *out, const Figure *figure, Bytes file);

/* "file: line 3: text", as a paragraph of that class. */
void html_add_message(Buffer *out, const char *class, const Message *message);

/* A stretch of a bar. */
typedef struct {
    const char *owner;
    const char *place; /* for the legend: "$2000-$27FF"; or NULL */
    size_t start, size;
} BarPart;

typedef struct {
    const char *title, *unit, *rest; /* "VRAM", "words", "free" */
    size_t size;
    ARRAY(BarPart) parts; /* none overlapping */
} Bar;

void html_add_bar(Buffer *out, const Bar *bar);

#endif

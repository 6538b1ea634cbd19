/* For a picture that does not fit: the settings with which it would, losing nothing. */
#ifndef GRAPHICS_REMEDIES_H
#define GRAPHICS_REMEDIES_H

#include "product/kind.h"

typedef struct {
    const char *key, *word;
    const char *remark; /* follows it in the message; or "" */
} Remedy;

typedef bool Conversion(Task *task, const Asset *asset, Product *product);

/* Tries each in turn, and adds the first that works to the task's error. */
void remedies_suggest(Task *task, const Asset *asset, Conversion *convert, const Remedy *remedies,
                      size_t count);

#endif

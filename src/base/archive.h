/* Structures as bytes, for this program to read back. One function describes a structure, and
 * serves for both writing and reading. What is read is trusted, so it must have been checksummed.
 */
#ifndef BASE_ARCHIVE_H
#define BASE_ARCHIVE_H

#include "base/text.h"

/* Starts as `{{arena}}` to write, or `{{arena}, bytes}` to read. */
typedef struct {
    Buffer out;
    const uint8_t *in;
} Archive;

void archive_value(Archive *archive, void *value, size_t size);
void archive_text(Archive *archive, const char **text); /* which may be NULL */
void archive_texts(Archive *archive, Texts *texts);
void archive_bytes(Archive *archive, Bytes *bytes); /* read into memory that suits any type */

/* Stores the count. When reading, gives that many zeroed items in place of `items`. */
void *archive_items(Archive *archive, void *items, size_t *count, size_t *capacity, size_t size);

/* A structure's pointers mean nothing when read back, so each must be archived after it. */
#define ARCHIVE_VALUE(archive, value) archive_value(archive, &(value), sizeof(value))

/* Loops over an ARRAY, in which the body archives each `item`. */
#define ARCHIVE_EACH(archive, item, array)                                                         \
    (array).items = archive_items(archive, (array).items, &(array).count, &(array).capacity,       \
                                  sizeof(__typeof__(*(array).items)));                             \
    FOR_EACH (item, array)

#endif

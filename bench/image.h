/* PNG files for the benchmark's programs, which share no code with the product. */
#ifndef BENCH_IMAGE_H
#define BENCH_IMAGE_H

#include <stddef.h>
#include <stdint.h>

enum { TILE_SIDE = 8, CHANNELS = 3 };

typedef struct {
    unsigned width, height;
    uint8_t *pixels; /* red, green, blue; or one index each, if there is a palette */
    const uint8_t *palette;
    unsigned palette_size;
} Image;

/* Each of these ends the program if it fails. */
Image image_read(const char *path);
void image_write(const Image *image, const char *path);
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
_Noreturn void die(const char *subject, const char *reason);

/* What the console shows for a channel's top five bits. */
static inline int shown(unsigned channel)
{
    return (int)((channel & 0xF8) | channel >> 5);
}

#endif

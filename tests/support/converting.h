/* Converting pictures that a test draws in memory, and decoding the products. */
#ifndef SUPPORT_CONVERTING_H
#define SUPPORT_CONVERTING_H

#include "formats/picture.h"
#include "kinds/list.h"
#include "product/asset.h"
#include "snes/color.h"
#include "support/decoder.h"
#include "support/unit.h"

extern const Kind KIND_TILESET, KIND_SHEET;

/* The cmocka state is a Task, and the test runs in an empty folder. */
int converting_start(void **state);
int converting_end(void **state);
#define CONVERTING_TEST(name)                                                                      \
    cmocka_unit_test_setup_teardown(name, converting_start, converting_end)

/* All transparent. */
Picture new_rgba(Task *task, uint32_t width, uint32_t height);

/* All index 0, with 256 opaque entries, of which entry i is test_color(i). */
Picture new_indexed(Task *task, uint32_t width, uint32_t height);

/* A square of smooth colours, too many for any palette. */
Picture new_photo(Task *task, uint32_t side);

/* Tile number `tile` of the top row takes indices, or test colours, `first` to `last` in turn. */
void fill_tile(Picture *picture, unsigned tile, unsigned first, unsigned last);

/* Different for each number below COLOR_COUNT, and never black for one below 256. */
Color test_color(unsigned number);

void save_picture(Task *task, const char *path, const Picture *picture);

/* Saves the picture, and plans it with `settings`, which are words such as "bpp=2 flip". */
bool plan_picture(Task *task, const Kind *kind, const char *path, const Picture *picture,
                  const char *settings, Asset *asset);

/* As art.png. Asserts that the product has the files of the plan. */
bool convert_picture(Task *task, const Kind *kind, const Picture *picture, const char *settings,
                     Product *product);

/* Asserts that the conversion succeeds. */
Product converted(Task *task, const Kind *kind, const Picture *picture, const char *settings);

/* Asserts that it is refused with a message that has `part` in it. */
void expect_refusal(Task *task, const Kind *kind, const Picture *picture, const char *settings,
                    const char *part);

void expect_text(const char *text, const char *part);

/* Of the last conversion. NULL means that there was none. */
void expect_warning(const Task *task, const char *part);

/* With no data if the product has no such file. */
Bytes product_file(const Product *product, const char *suffix);
uint16_t product_word(const Product *product, const char *suffix, size_t number);

/* Fields of `encoding` that are 0 stand for the picture's size, 4 bpp and 8x8 cells. */
const uint16_t *decode_product(Task *task, const Product *product, Encoding encoding,
                               const Picture *picture);

/* Asserts that every pixel is the picture's, transparency included. An opaque one may lie on
 * index 0 only if the product asks for the backdrop. */
void expect_shown(Task *task, const Product *product, Encoding encoding, const Picture *picture);

/* Asserts that the reported PSNR is that of the decoded files, and returns it. */
double expect_true_psnr(Task *task, const Product *product, Encoding is, const Picture *picture);

#endif

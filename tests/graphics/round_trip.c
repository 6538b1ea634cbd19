/* Random pictures, saved in random forms and converted with random settings, decode to themselves.
 * A failure's seed is the last one printed with SEEDS=1 in the environment. */
#include "formats/picture.h"
#include "support/converting.h"

#include "base/random.h"

#include <stdlib.h>

enum { ROUNDS = 400, LONGEST_CELL = 64 };

typedef enum { RGBA, OPAQUE, KEYED, INDEXED, SHUFFLED, FORM_COUNT } Form;

typedef struct {
    Task *task;
    Random random;
    Encoding is;
    Buffer settings;
    unsigned banks;
} Round;

static unsigned below(Round *round, unsigned limit)
{
    return random_below(&round->random, limit);
}

/* Sets the flag one time in `odds`. */
static bool maybe(Round *round, unsigned odds, const char *flag)
{
    bool on = below(round, odds) == 0;
    if (on)
        buffer_printf(&round->settings, " %s", flag);
    return on;
}

static unsigned set(Round *round, const char *key, unsigned number)
{
    buffer_printf(&round->settings, " %s=%u", key, number);
    return number;
}

static Round start_round(Task *task, unsigned seed)
{
    if (getenv("SEEDS"))
        print_message("seed %u\n", seed);
    task_free(task);
    return (Round){task, {seed}, .settings = {.arena = &task->arena}};
}

/* Cells are mirror images of a few shapes, each in one bank and with some transparency. */
static Picture draw(Round *round, unsigned shapes, bool opaque)
{
    const Encoding *is = &round->is;
    Picture picture = new_indexed(round->task, is->width, is->height);
    uint64_t salt = random_next(&round->random);
    unsigned colors = 1 + below(round, (1U << is->bpp) - 1);
    for (unsigned top = 0; top < is->height; top += is->cell_height)
        for (unsigned left = 0; left < is->width; left += is->cell_width) {
            unsigned shape = below(round, shapes), flips = below(round, 4);
            unsigned bank = (shape + (below(round, 8) == 0)) % round->banks;
            for (unsigned v = 0; v < is->cell_height && top + v < is->height; v++)
                for (unsigned u = 0; u < is->cell_width && left + u < is->width; u++) {
                    unsigned x = flips & 1 ? is->cell_width - 1 - u : u;
                    unsigned y = flips & 2 ? is->cell_height - 1 - v : v;
                    Random pixel = {salt + (shape * LONGEST_CELL + y) * LONGEST_CELL + x};
                    unsigned entry = shape ? random_below(&pixel, colors + 1) : 0;
                    entry += opaque && entry == 0;
                    picture.indices[(top + v) * is->width + left + u] =
                        (uint8_t)(entry ? bank << is->bpp | entry : 0);
                }
        }
    return picture;
}

/* The same look, with the palette in another order and the transparent entry anywhere. */
static void shuffle(Round *round, Picture *picture)
{
    uint8_t moved[CGRAM_COLORS] = {0};
    for (unsigned i = 0; i < CGRAM_COLORS; i++) {
        unsigned other = below(round, i + 1);
        moved[i] = moved[other];
        moved[other] = (uint8_t)i;
    }
    for (unsigned i = 0; i < CGRAM_COLORS; i++)
        picture->palette[moved[i]] = color_to_rgba(test_color(i));
    picture->palette[moved[0]].a = 0;
    picture->has_alpha = true;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++)
        picture->indices[i] = moved[picture->indices[i]];
}

/* Noise fills what the console cannot show: low bits, alpha and hidden colours. */
static Picture as_rgba(Round *round, const Picture *indexed, bool keyed)
{
    Picture picture = new_rgba(round->task, indexed->width, indexed->height);
    for (size_t i = 0; i < (size_t)picture.width * picture.height; i++) {
        Rgba *pixel = &picture.pixels[i];
        *pixel = indexed->palette[indexed->indices[i]];
        if (keyed)
            continue;
        pixel->g ^= (uint8_t)below(round, indexed->indices[i] ? 8 : 256);
        pixel->a = (uint8_t)(below(round, 128) + (indexed->indices[i] ? 128 : 0));
    }
    return picture;
}

static void check(Round *round, const Kind *kind, Form form, unsigned shapes)
{
    Picture drawn = draw(round, shapes, form == OPAQUE), saved = drawn;
    /* An opaque RGB sheet is refused, so make sure of one transparent pixel. */
    drawn.indices[0] = form == OPAQUE ? drawn.indices[0] : 0;
    if (form == SHUFFLED) {
        shuffle(round, &drawn);
        saved = drawn;
    } else if (form != INDEXED) {
        saved = as_rgba(round, &drawn, form == KEYED);
    }
    Rgba key = drawn.palette[0];
    if (form == KEYED)
        buffer_printf(&round->settings, " transparent=#%02x%02x%02x", key.r, key.g, key.b);
    maybe(round, 2, "colors=auto");
    maybe(round, 4, "quantize");
    Product product = converted(round->task, kind, &saved, buffer_text(&round->settings));
    expect_shown(round->task, &product, round->is, &drawn);
}

static void choose_banks(Round *round, unsigned most)
{
    round->banks = round->is.bpp == 8 ? 1 : 1 + below(round, most);
    if (round->is.bpp < 8 && below(round, 3) == 0)
        round->is.palette_entry = set(round, "palette-entry", below(round, 9 - round->banks));
}

static void choose_map(Round *round, unsigned mode)
{
    static const unsigned SIDES[] = {1, 2, 3, 7, 10, 32, 33, 64};
    Encoding *is = &round->is;
    unsigned columns = SIDES[below(round, COUNT_OF(SIDES))],
             rows = SIDES[below(round, COUNT_OF(SIDES))];
    rows = columns * rows * is->cell_width * is->cell_height > 64 * 32 * 64 ? 2 : rows;
    is->width = columns * is->cell_width;
    is->height = rows * is->cell_height;
    if (columns * rows <= 100)
        maybe(round, 4, "no-reduce");
    if (mode == 7)
        return;
    is->pages = maybe(round, 3, "pages");
    is->packed = maybe(round, 10, "pack");
    is->columns = !is->pages && !is->packed && maybe(round, 4, "column-major");
    is->metatiles = !is->pages && is->cell_width == 8 && columns % 2 == 0 && rows % 2 == 0 &&
                    maybe(round, 2, "metatiles=16");
    is->lz = !is->packed && maybe(round, 4, "lz");
    maybe(round, 2, "flip");
    maybe(round, 2, "priority");
}

static void backgrounds(void **state)
{
    static const unsigned MODES[] = {1, 1, 1, 1, 5, 6, 7};
    for (unsigned seed = 0; seed < ROUNDS; seed++) {
        Round round = start_round(*state, seed);
        Encoding *is = &round.is;
        unsigned mode = set(&round, "mode", MODES[below(&round, COUNT_OF(MODES))]);
        is->mode7 = mode == 7;
        is->bpp = set(&round, "bpp",
                      mode == 7   ? 8
                      : mode == 6 ? 4
                                  : 2U << below(&round, mode == 5 ? 2 : 3));
        is->cell_height = set(&round, "size", mode != 7 && below(&round, 3) == 0 ? 16 : 8);
        is->cell_width = mode == 5 || mode == 6 ? 16 : is->cell_height;
        is->offset = below(&round, 3) ? 0 : set(&round, "offset", below(&round, 90));
        choose_banks(&round, 8);
        choose_map(&round, mode);
        maybe(&round, 3, "blank");
        maybe(&round, 4, "rearrange");
        check(&round, &KIND_TILESET, (Form)below(&round, FORM_COUNT), 1 + below(&round, 20));
    }
}

static void sheets(void **state)
{
    static const Form FORMS[] = {RGBA, KEYED, INDEXED, SHUFFLED};
    for (unsigned seed = 0; seed < ROUNDS; seed++) {
        Round round = start_round(*state, seed);
        Encoding *is = &round.is;
        Form form = FORMS[below(&round, COUNT_OF(FORMS))];
        is->sheet = true;
        is->bpp = set(&round, "bpp", below(&round, 4) ? 4 : 2U << below(&round, 3));
        unsigned size = is->cell_width = is->cell_height =
            set(&round, "size", 8U << below(&round, 4));
        if (below(&round, 2)) {
            is->frame_width = size * (1 + below(&round, 2));
            is->frame_height = size * (1 + below(&round, 2));
            buffer_printf(&round.settings, " metasprite=%ux%u", is->frame_width, is->frame_height);
            is->width = is->frame_width * (1 + below(&round, 3));
            is->height = is->frame_height * (1 + below(&round, 2));
            choose_banks(&round, 8);
        } else {
            is->width = 8 * (1 + below(&round, 24));
            is->height = 8 * (1 + below(&round, 12));
            round.banks = 1;
            /* Without metasprites, nothing would say which bank a sprite has. */
            set(&round, "palettes", 1);
        }
        is->compact = maybe(&round, 2, "compact");
        is->blank = maybe(&round, 4, "blank");
        is->packed = maybe(&round, 10, "pack");
        is->lz = !is->packed && size < 32 && maybe(&round, 4, "lz");
        maybe(&round, 2, "flip");
        check(&round, &KIND_SHEET, form, 1 + below(&round, 8));
    }
}

/* Pictures of one to three depths, whose colours overlap, share a palette and maybe tiles. */
static void pictures_together(void **state)
{
    enum { COUNT = 3 };
    for (unsigned seed = 0; seed < ROUNDS / 4; seed++) {
        Round round = start_round(*state, seed);
        Task *task = round.task;
        bool one_depth = below(&round, 2);
        Picture drawn[COUNT];
        Encoding encodings[COUNT];
        Asset assets[COUNT];
        Product products[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            round.settings.size = 0;
            unsigned bpp = set(&round, "bpp", one_depth ? 4 : 2U << below(&round, 3));
            round.is = encodings[i] = (Encoding){40, 24, bpp, .cell_width = 8, .cell_height = 8};
            round.banks = bpp == 8 ? 1 : 1 + below(&round, 3);
            round.is.bpp = MIN(bpp, 6U);
            drawn[i] = draw(&round, 6, false);
            Picture saved = below(&round, 2) ? drawn[i] : as_rgba(&round, &drawn[i], false);
            maybe(&round, 2, "flip");
            maybe(&round, 4, "blank");
            assert_true(plan_picture(task, &KIND_TILESET, text_printf(&task->arena, "%zu.png", i),
                                     &saved, buffer_text(&round.settings), &assets[i]));
            assets[i].membership =
                (Membership){i ? 0 : COUNT - 1, .tiles_group = one_depth ? 0 : (uint32_t)i};
        }
        if (!asset_convert(task, assets, products))
            fail_msg("%s", task->error.text);
        for (size_t i = 1; i < COUNT; i++) {
            assert_ptr_equal(product_file(products, ".pal").data,
                             product_file(&products[i], ".pal").data);
            assert_int_equal(product_file(products, ".pic").data ==
                                 product_file(&products[i], ".pic").data,
                             one_depth);
        }
        for (size_t i = 0; i < COUNT; i++)
            expect_shown(task, &products[i], encodings[i], &drawn[i]);
    }
}

/* Whatever the keys allow to be lost, the result keeps to their limits or is refused. */
static void any_limits(void **state)
{
    static const char *const FLAGS[] = {"flip", "blank", "round", "dither=ordered",
                                        "palette=given.png"};
    unsigned done = 0;
    for (unsigned seed = 0; seed < ROUNDS; seed++) {
        Round round = start_round(*state, seed);
        Task *task = round.task;
        round.is = (Encoding){32, 32, 2U << below(&round, 3), .cell_width = 8, .cell_height = 8};
        round.banks = MIN(1 + below(&round, 12), 256U >> round.is.bpp);
        Picture picture = draw(&round, 1 + below(&round, 12), below(&round, 2)),
                given = new_indexed(task, 8, 8);
        picture = below(&round, 2) ? picture : as_rgba(&round, &picture, false);
        given.palette_size = 1 + below(&round, 40);
        save_picture(task, "given.png", &given);

        bool sheet = below(&round, 4) == 0,
             quantize = maybe(&round, 1 + (seed % 4 == 0), "quantize");
        set(&round, "bpp", 2U << below(&round, 3));
        set(&round, "size", 8U << below(&round, sheet ? 4 : 2));
        for (size_t i = 0; i < COUNT_OF(FLAGS); i++)
            maybe(&round, 4, FLAGS[i]);
        unsigned palettes = set(&round, "palettes", 1 + below(&round, 8));
        unsigned colors =
            below(&round, 2) ? CGRAM_COLORS : set(&round, "colors", below(&round, 20));
        unsigned tiles =
            sheet || below(&round, 2) ? 1024 : set(&round, "max-tiles", 1 + below(&round, 24));
        if (below(&round, 4) == 0)
            set(&round, "palette-entry", below(&round, 8));
        if (!sheet)
            maybe(&round, 4, "rearrange");

        Product product;
        if (!convert_picture(task, sheet ? &KIND_SHEET : &KIND_TILESET, &picture,
                             buffer_text(&round.settings), &product)) {
            assert_int_equal(task->status, STATUS_REFUSED);
            continue;
        }
        done++;
        assert_in_range(product_find(&product, ROLE_TILES)->tiles.count, 1, tiles);
        assert_in_range(strtol(stats_value(&product.stats, "palettes"), NULL, 10), 1, palettes);
        if (quantize && colors > 1)
            assert_in_range(product_find(&product, ROLE_PALETTE)->palette.used, 1, colors);
    }
    assert_true(done > ROUNDS / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {CONVERTING_TEST(backgrounds), CONVERTING_TEST(sheets),
                                       CONVERTING_TEST(pictures_together),
                                       CONVERTING_TEST(any_limits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* [animation]: frames, cut into freely placed sprites, with the clips that play them. */
#include "base/cache.h"
#include "base/path.h"
#include "kinds/animation/colors.h"
#include "kinds/animation/table.h"
#include "snes/video.h"

enum { MOST_SCALES = 16, LONGEST_DURATION = 65535 };

static const Key KEYS[] = {
    ANIMATION_SCENE_KEYS(0),
    [ANIMATION_FRAME] = {"frame", KEY_INTS,
                         "Width and height of each frame in a picture of several", .min = 1,
                         .max = PICTURE_LONGEST_SIDE, .length = 2, .optional = true},
    [ANIMATION_DURATION] = {"duration", KEY_INT,
                            "Milliseconds for each frame, in place of Aseprite's", 100, 1,
                            LONGEST_DURATION},
    [ANIMATION_PALETTE] = {"palette", KEY_PATH, "A .pal file or a picture whose palette to use",
                           .optional = true},
    [ANIMATION_DITHER] = {"dither", KEY_WORD, "How quantize hides lost colours",
                          .words = DITHER_WORDS},
};

static const Key CLIP_KEYS[] = {
    [CLIP_NAME] = {"name", KEY_TEXT, "The end of its constant", .required = true},
    [CLIP_FRAMES] = {"frames", KEY_INTS, "Its frames in order, counted from 0",
                     .max = ASEPRITE_MOST_FRAMES - 1, .required = true},
    [CLIP_DURATION] = {"duration", KEY_INT,
                       "Milliseconds for each frame; the animation's if not given", .min = 1,
                       .max = LONGEST_DURATION, .optional = true},
    [CLIP_DURATIONS] = {"durations", KEY_INTS, "Milliseconds for each frame in turn", .min = 1,
                        .max = LONGEST_DURATION, .optional = true},
    [CLIP_DIRECTION] = {"direction", KEY_WORD, "The order in which they play",
                        .words = (const char *const[]){"forward", "reverse", "pingpong",
                                                       "pingpong-reverse", NULL}},
    [CLIP_REPEAT] = {"repeat", KEY_INT, "How often it plays, or how many legs; 0 loops",
                     .max = 1000},
};

static const KeyTable CLIP_LIST = {"clip", CLIP_KEYS, .key_count = COUNT_OF(CLIP_KEYS)};

static bool is_side(int32_t number)
{
    return (number & (number - 1)) == 0;
}

static bool plan_animation(Task *task, const Asset *asset, Plan *plan)
{
    const Value *values = asset->settings.values;
    const Value *sizes = &values[ANIMATION_SIZES], *scales = &values[ANIMATION_SCALES];
    plan->reorders = true;
    if (sizes->given && !(is_side(sizes->numbers[0]) && is_side(sizes->numbers[1]) &&
                          sizes->numbers[0] < sizes->numbers[1]))
        return animation_refuse_key(task, asset, sizes,
                                    "`sizes` is two of 8, 16, 32 and 64, the smaller first");
    bool falling = scales->count <= MOST_SCALES;
    for (size_t i = 1; i < scales->count; i++)
        falling &= scales->numbers[i] < scales->numbers[i - 1];
    if (!falling)
        return animation_refuse_key(task, asset, scales,
                                    "`scales` is up to %d percentages, the largest first, as in "
                                    "[100, 75, 50, 25]",
                                    MOST_SCALES);
    if (values[ANIMATION_VARIANTS].count >= PALETTE_BANKS)
        return animation_refuse_key(
            task, asset, &values[ANIMATION_VARIANTS],
            "sprites have %d palettes, so there can be %d `variants`; remove some", PALETTE_BANKS,
            PALETTE_BANKS - 1);
    if (values[ANIMATION_DITHER].number != DITHER_NONE && !values[ANIMATION_QUANTIZE].number)
        return animation_refuse_key(task, asset, &values[ANIMATION_DITHER],
                                    "`dither` only acts on lost colours; add `quantize = true`, or "
                                    "remove it");
    plan_add(task, plan, &BLOB_TILES);
    plan_add(task, plan, &ANIMATION_TABLE);
    plan_add(task, plan, &BLOB_PALETTE);
    return true;
}

static int count_tiles(const Squares *squares)
{
    int tiles = 0;
    FOR_EACH (square, *squares)
        tiles += square->side * square->side / TILE_PIXELS;
    return tiles;
}

/* `leeway` is how many times over the limits the cover may be: a grid is only a rough guide. */
static bool check_cover(Task *task, const Asset *asset, const Drawings *drawings, size_t drawing,
                        const Squares *squares, int leeway)
{
    const struct {
        int need, most;
        const char *what, *way_out;
    } limits[] = {
        {(int)squares->count, SPRITE_COUNT, "sprites", "raise `sizes`, or make it smaller"},
        {count_tiles(squares), SPRITE_TILES, "tiles", "make it smaller, or make it a background"},
        {cover_slivers(squares), LINE_MOST_SLIVERS, "slivers of 8 pixels on one line",
         "make it narrower"},
        {cover_sprites_on_a_line(squares), LINE_MOST_SPRITES, "sprites on one line",
         "make it narrower"},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        if (limits[i].need <= limits[i].most * leeway)
            continue;
        size_t pose = 0;
        while (drawings->poses[pose].drawing != drawing)
            pose++;
        return task_refuse(task, asset->path, "%s needs %s%d %s, and the console has %d; %s%s",
                           drawings_name(&task->arena, drawings, pose), leeway > 1 ? "about " : "",
                           limits[i].need, limits[i].what, limits[i].most,
                           drawings->frame_count == 1
                               ? "if it is a sheet, set `frame = [WIDTH, HEIGHT]`; or else "
                               : "",
                           limits[i].way_out);
    }
    return true;
}

static bool refuse_tiles(Task *task, const Asset *asset, const char *how_many)
{
    return task_refuse(task, asset->path,
                       "its frames need %s tiles, and sprites have %d; set `stream = true`, which "
                       "keeps one frame in VRAM",
                       how_many, SPRITE_TILES);
}

static bool refuse_table(Task *task, const Asset *asset)
{
    return task_refuse(task, asset->path,
                       "the table of its frames, clips and boxes is over %d bytes, which is one "
                       "bank; split it into several animations",
                       PART_SIZE);
}

/* Cutting is the slow step, and new colours, times or settings mostly leave the drawings alone. */
static bool cut_once(Task *task, const Asset *asset, const Drawings *drawings,
                     const AnimationDetails *details, Cut *cut)
{
    Arena *arena = &task->arena;
    const Bitmap *bitmaps = drawings->drawings.items;
    size_t count = drawings->drawings.count;
    bool *shrunk = memset(ARENA_RAW(arena, bool, count), true, count);
    for (size_t frame = 0; frame < drawings->frame_count; frame++)
        shrunk[drawings->poses[frame].drawing] = false;
    Buffer place = {.arena = arena}, key = place;
    buffer_printf(&place, "cut %s %d %d %d %zu", asset->path, details->streamed,
                  details->sizes.small, details->sizes.large, drawings->scale_count);
    for (size_t i = 0; i < count; i++) {
        buffer_printf(&key, "%d %d %d ", bitmaps[i].width, bitmaps[i].height, shrunk[i]);
        buffer_add(&key, bitmaps[i].pixels, (size_t)(bitmaps[i].width * bitmaps[i].height));
    }
    CacheEntry entry = cache_open(task, buffer_bytes(&place), bytes_hash(key.data, key.size));
    bool done = entry.archive.in || details->streamed ||
                cut_together(task, bitmaps, shrunk, count, details->sizes, SPRITE_TILES, cut);
    if (!entry.archive.in && details->streamed)
        *cut = cut_apart(arena, bitmaps, count, details->sizes);
    if (done)
        cut_archive(&entry.archive, cut, count);
    cache_close(&entry);
    return done;
}

static bool cut_drawings(Task *task, const Asset *asset, const Drawings *drawings,
                         const AnimationDetails *details, Cut *cut)
{
    enum { GRID_LEEWAY = 4 };
    Arena *arena = &task->arena;
    const Bitmap *bitmaps = drawings->drawings.items;
    size_t count = drawings->drawings.count, sprites = 0;
    for (size_t i = 0; i < count; i++) {
        Mask mask = cover_mask(arena, bitmaps[i].pixels, bitmaps[i].width, bitmaps[i].height);
        Squares grid = cover_by_grid(arena, &mask, details->sizes.large);
        /* Crumbs that are far apart take a small sprite each, and not the grid's large one. */
        FOR_EACH (square, grid)
            square->side = details->sizes.small;
        if (!check_cover(task, asset, drawings, i, &grid, GRID_LEEWAY))
            return false;
        sprites += grid.count;
        if (sprites * TABLE_SPRITE_SIZE > 2 * (size_t)PART_SIZE)
            return refuse_table(task, asset);
    }
    if (!cut_once(task, asset, drawings, details, cut))
        return refuse_tiles(task, asset, "far too many");
    for (size_t i = 0; i < count; i++)
        if (!check_cover(task, asset, drawings, i, &cut->drawings[i], 1))
            return false;
    return true;
}

static const char *counted(Arena *arena, size_t count, const char *thing)
{
    return text_printf(arena, "%zu %s%s", count, thing, count == 1 ? "" : "s");
}

static void describe(Product *product, const Drawings *drawings, const Cut *cut, int tile_count,
                     AnimationDetails *details)
{
    Arena *arena = product->arena;
    Stats *stats = &product->stats;
    int room = details->cells * details->sizes.large * details->sizes.large / TILE_PIXELS,
        most_slivers = 0;
    stats_flag(stats, "stream", details->streamed);
    stats_int(stats, "tiles", tile_count);
    stats_int(stats, "vram_tiles", room);
    Stats *sizes = stats_list(stats, "sizes"), *scales = stats_list(stats, "scales");
    stats_int(sizes, NULL, details->pair[0]);
    stats_int(sizes, NULL, details->pair[1]);
    for (size_t i = 0; i < drawings->scale_count; i++)
        stats_int(scales, NULL, drawings->scales[i]);
    Stats *frames = stats_list(stats, "frames");
    for (size_t pose = 0; pose < drawings->frame_count * drawings->scale_count; pose++) {
        const Squares *squares = &cut->drawings[drawings->poses[pose].drawing];
        Stats *frame = stats_group(frames, NULL);
        int slivers = cover_slivers(squares);
        stats_int(frame, "sprites", (int64_t)squares->count);
        stats_int(frame, "tiles", count_tiles(squares));
        stats_int(frame, "slivers", slivers);
        details->most_sprites = MAX(details->most_sprites, (int)squares->count);
        most_slivers = MAX(most_slivers, slivers);
    }
    product->summary = text_printf(
        arena, "%s, %s%s, up to %s and %s", counted(arena, drawings->frame_count, "frame"),
        counted(arena, (size_t)tile_count, "tile"),
        details->streamed ? text_printf(arena, " streamed through %d", room) : "",
        counted(arena, (size_t)details->most_sprites, "sprite"),
        counted(arena, (size_t)most_slivers, "sliver"));
}

static void add_name(Product *product, const char *prefix, const char *name, size_t number,
                     const char *note)
{
    product_add_constant(product, text_join(product->arena, prefix, name), (int32_t)number, note);
}

/* `owner` has the variants. */
static void add_names(Product *product, const Asset *owner, const AnimationSource *source)
{
    Arena *arena = product->arena;
    Stats *clips = stats_list(&product->stats, "clips");
    for (size_t i = 0; i < source->clips.count; i++) {
        const Clip *clip = &source->clips.items[i];
        add_name(product, "CLIP_", clip->name, i, i ? NULL : "for scene_play");
        int64_t milliseconds = 0;
        FOR_EACH (step, clip->steps)
            milliseconds += step->milliseconds;
        Stats *stats = stats_group(clips, NULL);
        stats_text(stats, "name", clip->name);
        stats_int(stats, "milliseconds", milliseconds);
        stats_flag(stats, "loops", clip->loops);
    }
    product_add_constant(product, "FRAMES", (int32_t)source->frames.count, NULL);
    product_add_constant(product, "WIDTH", (int32_t)source->frames.width, "of a frame");
    product_add_constant(product, "HEIGHT", (int32_t)source->frames.height, NULL);
    for (size_t i = 0; i < source->boxes.count; i++)
        add_name(product, "BOX_", source->boxes.items[i].name, i, i ? NULL : "for scene_box");
    const Value *variants = &owner->settings.values[ANIMATION_VARIANTS];
    Texts taken = {0};
    for (size_t i = 0; i < variants->count; i++)
        add_name(product, "VARIANT_",
                 animation_symbol(arena, path_stem(arena, variants->texts[i]), &taken), i + 1,
                 i ? NULL : "for scene_variant");
}

static AnimationDetails *start_details(Arena *arena, const Asset *asset)
{
    const Value *values = asset->settings.values, *sizes = &values[ANIMATION_SIZES];
    AnimationDetails *details = ARENA_NEW(arena, AnimationDetails, 1);
    int small = details->pair[0] = sizes->given ? sizes->numbers[0] : TILE_SIDE;
    int large = details->pair[1] = sizes->given ? sizes->numbers[1] : 2 * TILE_SIDE;
    details->sizes = (SpriteSizes){small, large > COVER_LARGEST_SIDE ? small : large};
    details->streamed = values[ANIMATION_STREAM].number;
    details->priority = values[ANIMATION_PRIORITY].number;
    return details;
}

/* Of the asset `owner + partner`. */
static bool finish(Task *task, const Asset *owner, size_t partner, const AnimationSource *source,
                   const AnimationColors *colors, Product *product)
{
    Arena *arena = &task->arena;
    const Asset *asset = owner + partner;
    AnimationDetails *details = start_details(arena, asset);
    Drawings drawings;
    Cut cut;
    if (!drawings_list(task, asset, source, &colors->sheets[partner], &drawings) ||
        !cut_drawings(task, asset, &drawings, details, &cut))
        return false;
    EncodedAnimation encoded = animation_encode(arena, source, &drawings, &cut, details);
    if (!details->streamed && encoded.tile_count > SPRITE_TILES)
        return refuse_tiles(task, asset, text_printf(arena, "%d", encoded.tile_count));
    if (encoded.table.size > PART_SIZE)
        return refuse_table(task, asset);
    details->frame_count = (int)source->frames.count;
    details->scale_count = (int)drawings.scale_count;
    details->clip_count = (int)source->clips.count;
    details->variant_count = (int)colors->banks;
    describe(product, &drawings, &cut, encoded.tile_count, details);
    add_names(product, owner, source);
    if (colors->pictures[partner].lossy)
        product_set_loss(product, colors->pictures[partner].psnr);

    const char *note = details->streamed ? "each frame's tiles in turn" : "4 bpp tiles, for VRAM";
    product_add(product, &BLOB_TILES, encoded.tiles, note)->tiles =
        (TileGeometry){SPRITE_BPP, .count = (uint32_t)(encoded.tiles.size / tile_size(SPRITE_BPP))};
    product_add(product, &ANIMATION_TABLE, encoded.table, NULL);
    Color entries[PALETTE_BANKS * ANIMATION_BANK_SIZE];
    memcpy(entries, colors->entries, sizeof entries);
    size_t used = colors->banks * ANIMATION_BANK_SIZE;
    product_add(product, &BLOB_PALETTE, palette_encode(arena, entries, used),
                "its colours, then each variant's")
        ->palette =
        (PaletteGeometry){(uint16_t)used, .own_order = colors->pictures->regrouped &&
                                                       !colors->pictures->rules.palette};
    product_add(product, &ANIMATION_DETAILS, (Bytes){(const uint8_t *)details, sizeof *details},
                NULL);
    ARRAY_PUSH(arena, &product->usage, "To play it, list it in a scene as a [[sprite]].");
    return true;
}

static bool convert_animation(Task *task, const Asset *asset, Product *product)
{
    size_t count = asset->membership.partners + 1;
    AnimationSource *sources = ARENA_NEW(&task->arena, AnimationSource, count);
    for (size_t i = 0; i < count; i++)
        if (!animation_read(task, &asset[i], &sources[i]))
            return false;
    AnimationColors colors;
    if (!animation_color(task, asset, sources, &colors))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!finish(task, asset, i, &sources[i], &colors, &product[i]))
            return false;
    return true;
}

const Kind KIND_ANIMATION = {
    .tool = "sprite",
    .table = {"animation", KEYS, COUNT_OF(KEYS), &CLIP_LIST, .list_count = 1},
    .summary = "An animated sprite, cut into few sprites and tiles, for a scene to play",
    .source = "PICTURE",
    .json_list = "animations",
    .implied = ".aseprite .ase",
    .scene_list = "sprite",
    .plan = plan_animation,
    .convert = convert_animation,
    .draw = animation_draw,
    .show = animation_show,
};

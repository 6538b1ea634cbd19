/* A scene's text layer. Its host is the background that `on` names, or else the first [[text]]
 * itself, which then becomes a background with an empty map. Each font's tiles go after the host's,
 * and it has a palette bank of its own. runtime/text.s describes the table that is written here. */
#include "kinds/scene/layout.h"
#include "kinds/text/font.h"
#include "snes/tile.h"

/* What scene_vblank takes, measured in the emulator by tests/scene/scene_text.bats. */
enum { START_CLOCKS = 1140, ROW_CLOCKS = 1160, FEWEST_ROWS = 2 };
enum { SHAPE_WIDE = 1, SHAPE_TALL = 2 };

/* NULL for a layer of a level, which the scene does not list. */
static const Entry *entry_of(const Scene *scene, const Member *member)
{
    size_t place = (size_t)(member - scene->members);
    return place < scene->roster->entries.count ? &scene->roster->entries.items[place] : NULL;
}

/* A host has left its list, so the roster says which members are texts. */
static bool is_text(const Scene *scene, const Member *member)
{
    const Entry *entry = entry_of(scene, member);
    return entry && entry->list == TEXTS;
}

#define FOR_EACH_TEXT(member, scene)                                                               \
    for (Member * (member) = (scene)->members; (member) < (scene)->end; (member)++)                \
        if (is_text(scene, member))

static Bytes deepened(Arena *arena, const Blob *tiles, unsigned bpp)
{
    Buffer deep = {.arena = arena};
    for (size_t i = 0; i < tiles->tiles.count; i++) {
        Tile tile = tiles_decode(tiles->bytes, i, tiles->tiles.bpp, false);
        tile_encode(&tile, bpp, buffer_extend(&deep, tile_size(bpp)));
    }
    return buffer_bytes(&deep);
}

static void append_tiles(Arena *arena, Blob *tiles, Bytes more)
{
    Buffer all = {.arena = arena};
    buffer_add(&all, tiles->bytes.data, tiles->bytes.size);
    buffer_add(&all, more.data, more.size);
    tiles->bytes = buffer_bytes(&all);
    tiles->tiles.count = (uint32_t)(all.size / tile_size(tiles->tiles.bpp));
}

static unsigned count_layers(unsigned mode, unsigned bpp)
{
    unsigned count = 0;
    for (unsigned layer = 0; layer < LAYER_COUNT; layer++)
        count += video_depth(mode, layer) == bpp;
    return count;
}

static bool check_free_layer(Scene *scene, const Member *text, unsigned bpp)
{
    unsigned left = count_layers(scene->mode, bpp);
    const Member *last = NULL;
    FOR_EACH_MEMBER (other, scene, BACKGROUNDS) {
        if (other->tiles.tiles.bpp == bpp && !other->tiles.tiles.packed && left) {
            left--;
            last = other;
        }
    }
    if (!last && !left)
        return scene_refuse(scene, text->line,
                            "%s is %u bpp, and Mode %u has no such layer; set `bpp = 2` in the "
                            "font's settings",
                            text->asset->path, text->tiles.tiles.bpp, scene->mode);
    if (left)
        return true;
    const Entry *listed = entry_of(scene, last);
    return scene_refuse(scene, text->line, "Mode %u has no layer of %u bpp left for the text; %s",
                        scene->mode, bpp,
                        listed ? text_printf(&scene->task->arena, "to print on %s, set on = \"%s\"",
                                             last->asset->path, listed->given_name)
                               : "change the font's `bpp`, or give the level fewer layers");
}

static bool become_host(Scene *scene, Member *text)
{
    static const uint8_t BLANK[TILE_PIXELS];
    Arena *arena = &scene->task->arena;
    Blob *tiles = &text->tiles;
    unsigned bpp = count_layers(scene->mode, tiles->tiles.bpp) ? tiles->tiles.bpp : 4;
    if (!check_free_layer(scene, text, bpp))
        return false;
    tiles->bytes = deepened(arena, tiles, bpp);
    tiles->tiles.bpp = (uint8_t)bpp;
    tiles->suffix = NULL;
    uint16_t blank = 0;
    while (!tiles_are_blank(tiles, (CellShape){TILE_SIDE, TILE_SIDE}, blank))
        blank++;
    if (blank == tiles->tiles.count)
        append_tiles(arena, tiles, (Bytes){BLANK, tile_size(bpp)});

    Buffer map = {.arena = arena};
    buffer_add_word(&map, blank | MAP_PRIORITY);
    Product *product = memcpy(ARENA_RAW(arena, Product, 1), text->product, sizeof *product);
    product->arena = arena;
    product->blobs.capacity = product->blobs.count; /* so that the member's own list stays */
    product_add(product, &(Blob){"map", .role = ROLE_MAP}, buffer_bytes(&map), NULL)->map =
        (MapGeometry){MAP_ROWS, 1, 1, TILE_SIDE, .cell_height = TILE_SIDE};
    Value *values = settings_defaults(arena, &SCENE_LISTS[BACKGROUNDS]).values;
    values[MEMBER_COLORS_AT] = text->values[MEMBER_COLORS_AT];
    values[MEMBER_MASKED] = text->values[MEMBER_MASKED];
    values[BG_LAYER] = text->values[TEXT_LAYER];
    text->list = BACKGROUNDS;
    text->values = values;
    text->product = product;
    text->host = text->font_owner = text;
    return true;
}

static bool find_host(Scene *scene, Member *text, const Member *first)
{
    const Value *on = &text->values[TEXT_ON], *layer = &text->values[TEXT_LAYER];
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        const Entry *entry = entry_of(scene, member);
        if (on->given && entry && text_equal(entry->given_name, on->text))
            text->host = member;
    }
    if (on->given && !text->host)
        return scene_refuse(scene, on->line,
                            "no [[background]] is called \"%s\"; give its file's name without the "
                            "extension, or its name key",
                            on->text);
    if (first && text->host && text->host != first->host)
        return scene_refuse(scene, on->line,
                            "a scene has one text layer, and that is %s's; remove `on`",
                            first->host->name);
    if (layer->given && (first || on->given))
        return scene_refuse(scene, layer->line, "this text is on the layer of %s; remove `layer`",
                            (first ? first : text)->host->name);
    text->host = first ? first->host : text->host;
    return text->host || become_host(scene, text);
}

static bool same_blob(const Member *a, const Member *b, Role role)
{
    return bytes_equal(product_find(a->product, role)->bytes,
                       product_find(b->product, role)->bytes);
}

static bool add_font(Scene *scene, Member *text)
{
    const Member *host = text->host;
    Blob *tiles = &host->tiles_owner->tiles;
    FOR_EACH_TEXT (earlier, scene)
        if (earlier < text && same_blob(earlier, text, ROLE_TILES) &&
            same_blob(earlier, text, ROLE_PALETTE)) {
            text->font_owner = earlier->font_owner;
            text->palette_owner = NULL;
            text->tiles = (Blob){0};
            return true;
        }
    const MapGeometry *map = background_geometry(host);
    if (!map_fits_a_layer(map->width, map->height))
        return scene_refuse(scene, text->line,
                            "%s is larger than a layer, so its cells are replaced as it scrolls; "
                            "remove `on`, to give the text a layer of its own",
                            host->asset->path);
    if (tiles->tiles.bpp == 8 || tiles->tiles.packed || map->cell_height != TILE_SIDE)
        return scene_refuse(scene, text->line,
                            "text needs a layer of 8x8 cells at 2 or 4 bpp, and %s is none; remove "
                            "`on`, to give the text a layer of its own",
                            host->asset->path);
    if (text->tiles.tiles.bpp > tiles->tiles.bpp)
        return scene_refuse(scene, text->line,
                            "the font of %s is 4 bpp, and its layer, %s, is 2 bpp; give both the "
                            "same `bpp`",
                            text->asset->path, host->asset->path);
    text->font_owner = text;
    text->first_glyph_tile = tiles->tiles.count;
    append_tiles(&scene->task->arena, tiles,
                 deepened(&scene->task->arena, &text->tiles, tiles->tiles.bpp));
    text->tiles.tiles.bpp = tiles->tiles.bpp;
    return true;
}

bool text_claim(Scene *scene)
{
    const Member *first = NULL;
    FOR_EACH_TEXT (text, scene) {
        if (scene->mode == MODE7 || video_is_wide(scene->mode))
            return scene_refuse(
                scene, text->line, "text needs a layer of 8x8 cells, and Mode %u has none; %s",
                scene->mode,
                scene->mode == MODE7 ? "add a [horizon] effect, and print on the sky above it"
                                     : "use a mode from 0 to 4");
        if (!find_host(scene, text, first) || (text->host != text && !add_font(scene, text)))
            return false;
        uint32_t count = text->host->tiles_owner->tiles.tiles.count;
        if (count > MAP_MOST_TILES)
            return scene_refuse(scene, text->line,
                                "with this font the layer of %s has %u tiles, and a map can name "
                                "%d; use fewer glyphs, or fewer tiles in the picture",
                                text->host->name, count, MAP_MOST_TILES);
        first = first ? first : text;
    }
    return true;
}

/* Text is there to be read, so its layer goes in front unless the scene says otherwise. */
bool text_follow_host(Scene *scene)
{
    FOR_EACH_TEXT (text, scene) {
        text->mode = text->host->mode;
        text->layer = text->host->layer;
        if (text->mode != 1 || text->layer != BG3 || scene->values[SCENE_BG3_IN_FRONT].given)
            continue;
        Value *values = values_copy(&scene->task->arena, scene->values, SCENE_KEY_COUNT);
        scene->values = values;
        values[SCENE_BG3_IN_FRONT] = (Value){true, text->line, .given = true};
    }
    return true;
}

static void add_font_words(DataTable *table, const Member *text)
{
    const Member *font = text->font_owner;
    TextDetails details = text_details(text->product);
    uint32_t tiles_at = text->host->tiles_owner->tiles_claim->start;
    size_t first = tiles_at % TILE_BASE_STEP * 2 / tile_size(font->tiles.tiles.bpp);
    table_add(table, FIELD_U16,
              (int32_t)(first + font->first_glyph_tile) | colors_shift(font) << MAP_BANK_SHIFT |
                  MAP_PRIORITY);
    table_add(table, FIELD_U16,
              (details.columns > 1 ? SHAPE_WIDE : 0) | (details.rows > 1 ? SHAPE_TALL : 0));
}

/* Unless a key says how many, all that so many clocks are enough for. */
static int32_t choose_rows(const Scene *scene, int32_t clocks)
{
    int32_t left = clocks - START_CLOCKS;
    int32_t rows = MAX(MIN(left / ROW_CLOCKS, SCREEN_SIDE), FEWEST_ROWS);
    FOR_EACH_TEXT (text, scene) {
        const Value *key = &scene->roster->entries.items[text - scene->members].values[TEXT_ROWS];
        rows = key->given ? key->number : rows;
    }
    return rows;
}

int32_t text_least_clocks(const Scene *scene)
{
    FOR_EACH (entry, scene->roster->entries)
        if (entry->list == TEXTS)
            return START_CLOCKS + choose_rows(scene, 0) * ROW_CLOCKS;
    return 0;
}

/* Strings are numbered through all the scene's files, so those of a base keep their numbers. */
static void add_strings(Scene *scene, DataTable *table)
{
    int32_t first_string = 0;
    FOR_EACH_TEXT (text, scene) {
        const Product *own = text->product;
        size_t count = text_details(own).string_count;
        for (size_t i = 0; i < own->constants.count; i++) {
            const Constant *constant = &own->constants.items[i];
            scene_add_number(scene, text, constant->name,
                             constant->value +
                                 (i + count >= own->constants.count ? first_string : 0),
                             constant->note);
        }
        if (!count)
            continue;
        Blob strings = scene_add_blob(scene, text, *product_find(own, ROLE_DATA));
        table_add(table, FIELD_U16, (int32_t)count);
        table_add_address(table, FIELD_POINTER, blob_address(&scene->task->arena, &strings, 0));
        add_font_words(table, text);
        first_string += (int32_t)count;
    }
    table_add(table, FIELD_U16, 0);
}

bool text_load(Scene *scene)
{
    const Member *first = NULL, *numbers = NULL;
    FOR_EACH_TEXT (text, scene) {
        first = first ? first : text;
        numbers = !numbers && text_details(text->product).has_digits ? text : numbers;
    }
    if (!first)
        return true;
    numbers = numbers ? numbers : first;
    int32_t rows = choose_rows(scene, scene_vblank_left(scene));
    DataTable *table = product_add_table(scene->product, "text_layer", NULL);
    table_add(table, FIELD_U16, (int32_t)first->host->map_claim->start);
    table_add(table, FIELD_U16, rows);
    add_font_words(table, first);
    add_font_words(table, numbers);
    for (size_t digit = 0; digit < DIGIT_COUNT; digit++)
        table_add(table, FIELD_U16, text_details(numbers->product).digits[digit]);
    add_strings(scene, table);
    scene_add_number(scene, NULL, "TEXT_ROWS_PER_FRAME", rows,
                     "changed rows that one scene_vblank sends");
    scene_spend_vblank(scene, "text", (uint32_t)(START_CLOCKS + rows * ROW_CLOCKS));
    product_add_routine(scene->product, "text");
    load_call(scene->list, "osa_text_start", (Address){.label = table->label});
    return true;
}

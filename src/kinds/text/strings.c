/* [strings]: a game's texts by name, encoded for a font and wrapped to a box. */
#include "base/names.h"
#include "kinds/text/font.h"
#include "kinds/text/wrap.h"
#include "product/asset.h"
#include "snes/tile.h"
#include "snes/video.h"

enum { FONT, WIDTH, HEIGHT };
enum { STRING_NAME, STRING_TEXT, STRING_WIDTH, STRING_HEIGHT };
enum { SCREEN_ROWS = SCREEN_HEIGHT / TILE_SIDE };

static const Key KEYS[] = {
    [FONT] = {"font", KEY_PATH, "The font's picture", .required = true},
    [WIDTH] = {"width", KEY_INT, "Characters in a line; what the screen holds if not given",
               .min = 1, .max = SCREEN_SIDE, .optional = true},
    [HEIGHT] = {"height", KEY_INT, "The most lines in a text; what the screen holds if not given",
                .min = 1, .max = SCREEN_SIDE, .optional = true},
};

static const Key STRING_KEYS[] = {
    [STRING_NAME] = {"name", KEY_TEXT, "Its part of the constant NAME_STRING_...",
                     .required = true},
    [STRING_TEXT] = {"text", KEY_TEXT,
                     "The text; name = \"text\" below [strings] is short for both",
                     .required = true},
    [STRING_WIDTH] = {"width", KEY_INT, "In place of the file's width", .min = 1,
                      .max = SCREEN_SIDE, .optional = true},
    [STRING_HEIGHT] = {"height", KEY_INT, "In place of the file's height", .min = 1,
                       .max = SCREEN_SIDE, .optional = true},
};

static const KeyTable STRING = {"string", STRING_KEYS, .key_count = COUNT_OF(STRING_KEYS)};

static const Blob STRINGS = {"strings", ".str", "strings",
                             "the offset of each string, then their glyphs", .role = ROLE_DATA};

static const char *constant_of(Arena *arena, const SettingsEntry *entry)
{
    char *name = text_upper(arena, text_join(arena, "STRING_", entry->values[STRING_NAME].text));
    for (char *dash; (dash = strchr(name, '-'));)
        *dash = '_';
    return name;
}

static bool check_names(Task *task, const Asset *asset)
{
    Table seen = {0};
    FOR_EACH (entry, asset->settings.entries) {
        const char *name = entry->values[STRING_NAME].text;
        const char *constant = constant_of(&task->arena, entry);
        if (!*name || constant[strspn(constant, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")])
            return task_refuse_line(task, asset->path, entry->line,
                                    "a text's name becomes a constant in C and assembly; use only "
                                    "ASCII letters, digits, - and _");
        void **slot = table_slot(&task->arena, &seen, constant);
        if (*slot)
            return task_refuse_line(task, asset->path, entry->line,
                                    "this text and the one on line %u would both be %s; rename one",
                                    ((const SettingsEntry *)*slot)->line, constant);
        *slot = (void *)entry;
    }
    return seen.count || task_refuse(task, asset->path,
                                     "has no texts; add lines such as hello = \"Hello!\" below "
                                     "[strings]");
}

static bool plan_strings(Task *task, const Asset *asset, Plan *plan)
{
    const Value *key = &asset->settings.values[FONT];
    Asset *font = ARENA_NEW(&task->arena, Asset, 1);
    if (!asset_read(task, asset->kinds, name_in_project(&task->arena, key->text), TEXT_LIST, font))
        return false;
    if (font->kind != kind_find(asset->kinds, "text", "font"))
        return task_refuse_line(task, asset->path, key->line,
                                "%s is no font; name a picture that has no settings, or a [font] "
                                "table in them",
                                key->text);
    if (!asset_plan(task, font))
        return false;
    plan_add_member(task, plan, font);
    plan->detail = font;
    font_plan_blobs(task, asset, plan);
    plan_add(task, plan, &STRINGS);
    return check_names(task, asset);
}

/* `tiles` is a glyph's size that way, and `screen` the size that holds if no key gives one. */
static bool find_side(Task *task, const Asset *asset, const Value *own, size_t key, unsigned tiles,
                      unsigned screen, unsigned *side)
{
    const Value *value = own->given ? own : &asset->settings.values[key];
    *side = value->given ? (unsigned)value->number : screen / tiles;
    return *side * tiles <= SCREEN_SIDE ||
           task_refuse_line(task, asset->path, value->line,
                            "%s counts characters, and a text layer holds %u of this font's; lower "
                            "it",
                            KEYS[key].name, SCREEN_SIDE / tiles);
}

static bool convert_strings(Task *task, const Asset *asset, Product *product)
{
    Arena *arena = &task->arena;
    const Asset *font = asset->plan.detail;
    TextDetails *details = ARENA_NEW(arena, TextDetails, 1);
    Charset charset;
    if (!font_convert(task, font, product, &charset, details))
        return false;
    size_t count = asset->settings.entries.count;
    Buffer offsets = {.arena = arena}, texts = offsets;
    FOR_EACH (entry, asset->settings.entries) {
        const Value *values = entry->values;
        TextBox box = {asset->path, values[STRING_NAME].text, font->path, &values[STRING_TEXT],
                       .charset = &charset};
        buffer_add_word(&offsets, (uint16_t)(2 * count + texts.size));
        if (!find_side(task, asset, &values[STRING_WIDTH], WIDTH, details->columns, SCREEN_SIDE,
                       &box.width) ||
            !find_side(task, asset, &values[STRING_HEIGHT], HEIGHT, details->rows, SCREEN_ROWS,
                       &box.height) ||
            !text_wrap(task, &box, &texts))
            return false;
        if (2 * count + texts.size > PART_SIZE)
            return task_refuse_line(task, asset->path, entry->line,
                                    "here the texts pass %d bytes, a bank of ROM; move the rest to "
                                    "another file",
                                    PART_SIZE);
        product_add_constant(product, constant_of(arena, entry), details->string_count++, NULL);
    }
    buffer_add(&offsets, texts.data, texts.size);
    product_add(product, &STRINGS, buffer_bytes(&offsets), NULL);
    stats_int(&product->stats, "strings", (int64_t)count);
    stats_int(&product->stats, "strings_bytes", (int64_t)offsets.size);
    product->summary = text_printf(arena, "%zu string%s in %zu bytes; %s", count,
                                   count == 1 ? "" : "s", offsets.size, product->summary);
    return true;
}

const Kind KIND_STRINGS = {
    .tool = "text",
    .table = {"strings", KEYS, COUNT_OF(KEYS), &STRING, 1, .has_named_entries = true},
    .summary = "A game's texts by name, encoded for a font and wrapped to a box",
    .json_list = "strings",
    .scene_list = TEXT_LIST,
    .plan = plan_strings,
    .convert = convert_strings,
    .draw = text_draw,
};

/* What a level's tiles say of each place: their flags, and their number properties. */
#include "kinds/level/draft.h"

#include "base/catalog.h"

#include <strings.h>

enum { MOST_RECORDS = 1024 };

typedef struct {
    uint16_t flags;
    uint16_t stated; /* a bit for each number that a tile gave */
    uint16_t numbers[LEVEL_MOST_NUMBERS];
} Record;

typedef struct {
    const LevelDraft *draft;
    const TiledLayer *layer;
    Catalog records;
} Finder;

static bool is_set(const TiledProperty *property)
{
    if (!property || property->type != TILED_STRING)
        return property && property->number != 0;
    return *property->text && !text_equal(property->text, "0") &&
           !text_equal(property->text, "false");
}

/* One of `own`, or else a default of the class. As in the constants, capitals do not count. */
static const TiledProperty *find_property(const LevelDraft *draft, const char *class_name,
                                          TiledProperties own, const char *name)
{
    const TiledProperty *class = tiled_property(draft->map->classes, class_name);
    const TiledProperties lists[] = {own, class ? class->members : (TiledProperties){0}};
    for (const TiledProperties *list = lists; list < lists + COUNT_OF(lists); list++)
        for (size_t i = 0; i < list->count; i++)
            if (strcasecmp(list->items[i].name, name) == 0)
                return &list->items[i];
    return NULL;
}

/* Adds what a tile or a layer says. `what` names it. */
static bool add_statements(const LevelDraft *draft, const char *class_name,
                           TiledProperties properties, const char *file, const char *what,
                           Record *record)
{
    const Level *level = &draft->level;
    for (size_t i = 0; i < level->flags.count; i++)
        if (strcasecmp(class_name, level->flags.items[i]) == 0 ||
            is_set(find_property(draft, class_name, properties, level->flags.items[i])))
            record->flags |= (uint16_t)(1U << i);
    for (size_t i = 0; i < level->numbers.count; i++) {
        const TiledProperty *property =
            find_property(draft, class_name, properties, level->numbers.items[i]);
        if (!property)
            continue;
        double number = property->number;
        if (property->type < TILED_INT || property->type > TILED_BOOL || number < INT16_MIN ||
            number > UINT16_MAX || number != (int32_t)number)
            return task_refuse(
                draft->task, file,
                "`%s` of %s is \"%s\", but `numbers` takes whole numbers from -32768 "
                "to 65535; make it an int in that range",
                property->name, what, property->text);
        record->stated |= (uint16_t)(1U << i);
        record->numbers[i] = (uint16_t)(int32_t)number;
    }
    return true;
}

static bool number_record(Finder *finder, const Record *record, uint16_t *number)
{
    *number = (uint16_t)catalog_add(&finder->records, record);
    return finder->records.count <= MOST_RECORDS ||
           task_refuse(finder->draft->task, finder->draft->map->path,
                       "its tiles have more than %d different mixes of `flags` and `numbers`; list "
                       "fewer of them",
                       MOST_RECORDS);
}

/* What each tile of the map says in this layer, by the tile's number. */
typedef struct {
    uint16_t plain; /* of those past `count` */
    uint16_t *records;
    size_t count;
} TileRecords;

static bool list_tiles(Finder *finder, TileRecords *list)
{
    enum { HIGHEST_NUMBER = 1 << 22 };
    const LevelDraft *draft = finder->draft;
    const TiledLayer *layer = finder->layer;
    const TiledMap *map = draft->map;
    Arena *arena = &draft->task->arena;
    Record shared = {0};
    if (!add_statements(draft, layer->class_name, layer->properties, map->path,
                        text_printf(arena, "layer \"%s\"", layer->name), &shared) ||
        !number_record(finder, &shared, &list->plain))
        return false;
    for (size_t i = 0; i < (size_t)map->columns * map->rows; i++)
        list->count = MAX(list->count, (size_t)(layer->cells[i] & TILED_NUMBER) + 1);
    list->count = MIN(list->count, HIGHEST_NUMBER);
    list->records = ARENA_RAW(arena, uint16_t, list->count);
    for (uint32_t number = 0; number < list->count; number++) {
        TiledTileRef ref = tiled_resolve(map, number);
        const TiledTile *tile = ref.tileset ? tiled_tile(ref.tileset, ref.id) : NULL;
        Record record = shared;
        list->records[number] = number ? list->plain : 0;
        if (tile && (!add_statements(draft, tile->class_name, tile->properties, ref.tileset->path,
                                     text_printf(arena, "tile %u", tile->id), &record) ||
                     !number_record(finder, &record, &list->records[number])))
            return false;
    }
    return true;
}

/* Flags add up, and the higher tile's number wins. */
static bool lay_over(Finder *finder, uint16_t top, uint16_t *below)
{
    if (!*below || *below == top) {
        *below = top;
        return true;
    }
    const Record *records = (const Record *)finder->records.items;
    Record both = records[*below];
    both.flags |= records[top].flags;
    both.stated |= records[top].stated;
    for (size_t i = 0; i < LEVEL_MOST_NUMBERS; i++)
        if (records[top].stated >> i & 1)
            both.numbers[i] = records[top].numbers[i];
    return number_record(finder, &both, below);
}

/* Each place takes the tile that its middle lies in. */
static bool add_layer(Finder *finder, TreeCell *cells, uint32_t columns, uint32_t rows)
{
    const TiledMap *map = finder->draft->map;
    const Level *level = &finder->draft->level;
    const TiledLayer *layer = finder->layer;
    TileRecords list = {0};
    if (!list_tiles(finder, &list))
        return false;
    uint32_t left = (uint32_t)(TILE_SIDE / 2 - tiled_round(layer->offset.x));
    uint32_t top = (uint32_t)(TILE_SIDE / 2 - tiled_round(layer->offset.y));
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++) {
            uint32_t x = left + column * TILE_SIDE, y = top + row * TILE_SIDE;
            if (x >= level->width || y >= level->height)
                continue;
            uint32_t number =
                layer->cells[(size_t)(y / map->tile_height) * map->columns + x / map->tile_width] &
                TILED_NUMBER;
            uint16_t record = number < list.count ? list.records[number] : list.plain;
            if (record && !lay_over(finder, record, &cells[(size_t)row * columns + column].record))
                return false;
        }
    return true;
}

static void note_names(Arena *arena, const char *class_name, TiledProperties properties,
                       Texts *names)
{
    if (*class_name)
        ARRAY_PUSH(arena, names, class_name);
    for (size_t i = 0; i < properties.count; i++)
        ARRAY_PUSH(arena, names, properties.items[i].name);
}

static bool has_name(const Texts *names, const char *wanted)
{
    FOR_EACH (name, *names)
        if (strcasecmp(*name, wanted) == 0)
            return true;
    return false;
}

/* Levels that share a loop list the same names, so one that this map lacks may be no mistake. */
static void warn_of_slips(const LevelDraft *draft, const Texts *wanted, const char *key)
{
    Arena *arena = &draft->task->arena;
    Texts names = {0};
    FOR_EACH (use, draft->map->tilesets)
        for (size_t i = 0; i < use->tileset->described; i++)
            note_names(arena, use->tileset->tiles[i].class_name, use->tileset->tiles[i].properties,
                       &names);
    FOR_EACH (layer, draft->map->layers)
        note_names(arena, (*layer)->class_name, (*layer)->properties, &names);
    FOR_EACH (class, draft->map->classes)
        note_names(arena, "", class->members, &names);
    bool any = false;
    FOR_EACH (name, *wanted)
        any |= has_name(&names, *name);
    FOR_EACH (name, *wanted) {
        const char *near = text_nearest(*name, names.items, names.count);
        if (has_name(&names, *name))
            continue;
        if (near && text_is_near(*name, near) && !has_name(wanted, near))
            task_warn(draft->task, draft->map->path,
                      "no tile has \"%s\", which `%s` names; did you mean \"%s\"?", *name, key,
                      near);
        else if (!any)
            task_warn(draft->task, draft->map->path,
                      "no tile has \"%s\", which `%s` names; add that property to tiles in the "
                      "tileset",
                      *name, key);
    }
}

bool level_find_records(LevelDraft *draft, TreeCell *cells, uint32_t columns, uint32_t rows)
{
    Level *level = &draft->level;
    Arena *arena = &draft->task->arena;
    Finder finder = {draft, NULL, catalog_new(arena, sizeof(Record), MOST_RECORDS + 1)};
    catalog_add(&finder.records, &(Record){0});
    FOR_EACH (layer, draft->map->layers) {
        finder.layer = *layer;
        if (finder.layer->cells && layer_follows_view(*layer) &&
            !add_layer(&finder, cells, columns, rows))
            return false;
    }
    Buffer words = {.arena = arena};
    for (size_t i = 0; i < finder.records.count; i++) {
        const Record *record = (const Record *)finder.records.items + i;
        buffer_add_word(&words, record->flags);
        for (size_t j = 0; j < level->numbers.count; j++)
            buffer_add_word(&words, record->numbers[j]);
    }
    level->records = buffer_bytes(&words);
    warn_of_slips(draft, &level->flags, "flags");
    warn_of_slips(draft, &level->numbers, "numbers");
    return true;
}

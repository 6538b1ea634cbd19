/* The chunks of an Aseprite file, after its "ase-file-specs.md". No pixel is inflated here. */
#include "base/file.h"
#include "formats/aseprite/art.h"
#include "formats/aseprite/blend.h"

enum { FILE_HEADER_SIZE = 128, FILE_MAGIC = 0xA5E0, FRAME_MAGIC = 0xF1FA };
enum { FILE_LAYER_OPACITY = 1, FILE_GROUPS_COMPOSITE = 2 };
enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_OLD_PALETTE_6_BITS = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023
};

/* Reading past the end gives zeros and sets `overrun`, so a chunk is checked once, at its end. */
typedef struct {
    Bytes rest;
    bool overrun;
} Cursor;

typedef struct {
    Task *task;
    Aseprite *file;
    AsepriteArt *art;
    uint32_t flags;
    unsigned frame;
    bool has_new_palette;
} Parser;

static Bytes take(Cursor *cursor, size_t size)
{
    cursor->overrun |= size > cursor->rest.size;
    Bytes taken = {cursor->rest.data, MIN(size, cursor->rest.size)};
    cursor->rest = (Bytes){taken.data + taken.size, cursor->rest.size - taken.size};
    return taken;
}

static uint32_t take_number(Cursor *cursor, size_t size)
{
    Bytes bytes = take(cursor, size);
    uint32_t number = 0;
    for (size_t i = 0; i < bytes.size; i++)
        number |= (uint32_t)bytes.data[i] << 8 * i;
    return number;
}

static uint8_t take_byte(Cursor *cursor)
{
    return (uint8_t)take_number(cursor, 1);
}

/* Names go into messages and reports, so they are cut where they stop being printable text. */
static const char *take_name(Parser *parser, Cursor *cursor)
{
    Bytes name = take(cursor, take_number(cursor, 2));
    size_t length = 0;
    while (length < name.size && name.data[length] >= ' ')
        length++;
    const char *text = (const char *)name.data;
    return text_copy(&parser->task->arena, text, text_utf8_prefix(text, length));
}

/* What follows a size that counts its own four bytes. */
static Cursor take_sized(Cursor *cursor)
{
    uint32_t size = take_number(cursor, 4);
    cursor->overrun |= size < 4;
    return (Cursor){take(cursor, size < 4 ? 0 : size - 4)};
}

static bool damaged(const Parser *parser, const char *what)
{
    return aseprite_refuse_damaged(
        parser->task, parser->file,
        text_printf(&parser->task->arena, "frame %u %s", parser->frame + 1, what));
}

static bool within(const Parser *parser, size_t count, size_t most, const char *things)
{
    return count <= most ||
           task_refuse(parser->task, parser->file->path,
                       "has more than %zu %s, which is the limit; remove some, or split the file",
                       most, things);
}

static bool too_new(const Parser *parser, const char *what, unsigned number)
{
    return task_refuse(parser->task, parser->file->path,
                       "has %s %u, which Aseprite 1.3 does not have; flatten the layers in a copy "
                       "of the file, or export it as PNG",
                       what, number);
}

static bool parse_layer(Parser *parser, Cursor *chunk)
{
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
    AsepriteArt *art = parser->art;
    uint32_t flags = take_number(chunk, 2), type = take_number(chunk, 2);
    if (type > LAYER_TILEMAP)
        return too_new(parser, "a layer of type", type);
    ArtLayer layer = {.type = (LayerType)type,
                      .visible = flags & VISIBLE,
                      .background = flags & BACKGROUND,
                      .reference = flags & REFERENCE};
    layer.level = take_number(chunk, 2);
    take(chunk, 4);
    layer.mode = take_number(chunk, 2);
    layer.opacity = take_byte(chunk);
    take(chunk, 3);
    layer.name = take_name(parser, chunk);
    if (type == LAYER_TILEMAP)
        layer.tileset = take_number(chunk, 4);
    bool plain = layer.background || (type == LAYER_GROUP && !art->groups_composite);
    if (plain || !(parser->flags & FILE_LAYER_OPACITY))
        layer.opacity = UINT8_MAX;
    if (plain)
        layer.mode = BLEND_NORMAL;
    if (layer.mode >= BLEND_MODE_COUNT)
        return too_new(parser, "blend mode", layer.mode);

    layer.parent = (int)art->layers.count - 1;
    while (layer.parent != NO_LAYER && art->layers.items[layer.parent].level >= layer.level)
        layer.parent = art->layers.items[layer.parent].parent;
    if (layer.level &&
        (layer.parent == NO_LAYER || art->layers.items[layer.parent].type != LAYER_GROUP))
        return damaged(parser, "has a nested layer that is in no group");
    ARRAY_PUSH(&parser->task->arena, &art->layers, layer);
    return within(parser, layer.level, ASEPRITE_MOST_NESTING, "groups one inside another") &&
           within(parser, art->layers.count, ASEPRITE_MOST_LAYERS, "layers");
}

/* Takes the image from the cel of an earlier frame. */
static bool link_cel(const Parser *parser, unsigned frame, ArtCel *cel)
{
    for (size_t i = 0; frame < parser->frame && i < parser->art->frames[frame].cels.count; i++) {
        ArtCel linked = parser->art->frames[frame].cels.items[i];
        if (linked.layer == cel->layer) {
            linked.x = cel->x, linked.y = cel->y, linked.z = cel->z, linked.opacity = cel->opacity;
            *cel = linked;
            return true;
        }
    }
    return damaged(parser, "has a link to a cel that is not there");
}

static bool parse_cel(Parser *parser, Cursor *chunk)
{
    enum { RAW, LINK, COMPRESSED, TILEMAP, TILE_BITS = 32 };
    AsepriteArt *art = parser->art;
    ArtFrame *frame = &art->frames[parser->frame];
    ArtCel cel = {.layer = take_number(chunk, 2)};
    cel.x = (int16_t)take_number(chunk, 2);
    cel.y = (int16_t)take_number(chunk, 2);
    cel.opacity = take_byte(chunk);
    uint32_t type = take_number(chunk, 2);
    cel.z = (int16_t)take_number(chunk, 2);
    take(chunk, 5);
    if (type > TILEMAP)
        return too_new(parser, "a cel of type", type);
    if (cel.layer >= art->layers.count || frame->cels.count >= art->layers.count)
        return damaged(parser, "has a cel that is on no layer");
    if (type == LINK) {
        if (!link_cel(parser, take_number(chunk, 2), &cel))
            return false;
    } else {
        if (art->layers.items[cel.layer].type != (type == TILEMAP ? LAYER_TILEMAP : LAYER_IMAGE))
            return damaged(parser, "has a cel on the wrong type of layer");
        cel.width = take_number(chunk, 2);
        cel.height = take_number(chunk, 2);
        if (type == TILEMAP) {
            if (take_number(chunk, 2) != TILE_BITS)
                return damaged(parser, "has a tilemap whose tiles are not 32 bits");
            for (size_t i = 0; i < MASK_COUNT; i++)
                cel.masks[i] = take_number(chunk, 4);
            take(chunk, 10);
        }
        cel.compressed = type != RAW;
        cel.data = chunk->rest;
    }
    ARRAY_PUSH(&parser->task->arena, &frame->cels, cel);
    return true;
}

static void set_color(Parser *parser, uint32_t index, Rgba color)
{
    ArtFrame *frame = &parser->art->frames[parser->frame];
    if (index >= COUNT_OF(frame->palette->colors))
        return;
    if (parser->frame > 0 && frame->palette == frame[-1].palette) {
        frame->palette = ARENA_RAW(&parser->task->arena, ArtPalette, 1);
        *frame->palette = *frame[-1].palette;
    }
    frame->palette->colors[index] = color;
    frame->palette->size = MAX(frame->palette->size, index + 1);
}

static void parse_palette(Parser *parser, Cursor *chunk)
{
    enum { NAMED = 1 };
    /* An older chunk before this one may list more colours than there are. */
    if (!parser->has_new_palette && parser->frame == 0)
        *parser->art->frames[0].palette = (ArtPalette){0};
    parser->has_new_palette = true;
    take(chunk, 4);
    uint32_t first = take_number(chunk, 4), last = take_number(chunk, 4);
    take(chunk, 8);
    for (uint32_t index = first; index <= last && !chunk->overrun; index++) {
        uint32_t flags = take_number(chunk, 2), rgba = take_number(chunk, 4);
        set_color(parser, index,
                  (Rgba){(uint8_t)rgba, (uint8_t)(rgba >> 8), (uint8_t)(rgba >> 16),
                         (uint8_t)(rgba >> 24)});
        if (flags & NAMED)
            take(chunk, take_number(chunk, 2));
    }
}

static void parse_old_palette(Parser *parser, Cursor *chunk, bool six_bits)
{
    uint32_t index = 0;
    for (uint32_t runs = take_number(chunk, 2); runs > 0 && !chunk->overrun; runs--) {
        index += take_byte(chunk);
        uint32_t count = take_byte(chunk);
        for (count = count ? count : 256; count > 0; count--) {
            uint8_t rgb[3];
            for (size_t i = 0; i < sizeof rgb; i++) {
                unsigned value = take_byte(chunk);
                if (six_bits)
                    value = value << 2 | value >> 4;
                rgb[i] = (uint8_t)value;
            }
            set_color(parser, index++, (Rgba){rgb[0], rgb[1], rgb[2], UINT8_MAX});
        }
    }
}

static bool parse_tags(Parser *parser, Cursor *chunk)
{
    Aseprite *file = parser->file;
    uint32_t count = take_number(chunk, 2);
    take(chunk, 8);
    if (!within(parser, file->tags.count + count, ASEPRITE_MOST_TAGS, "tags"))
        return false;
    for (; count > 0; count--) {
        AsepriteTag tag = {.first = take_number(chunk, 2)};
        tag.last = take_number(chunk, 2);
        uint8_t direction = take_byte(chunk);
        tag.repeat = take_number(chunk, 2);
        take(chunk, 10);
        tag.name = take_name(parser, chunk);
        if (tag.first > tag.last)
            return damaged(parser, "has a tag that ends before it starts");
        if (direction <= ASEPRITE_PING_PONG_REVERSE)
            tag.direction = (AsepriteDirection)direction;
        /* Aseprite can leave a tag past the end when frames are deleted. */
        tag.first = MIN(tag.first, file->frame_count - 1);
        tag.last = MIN(tag.last, file->frame_count - 1);
        ARRAY_PUSH(&parser->task->arena, &file->tags, tag);
    }
    return true;
}

static bool parse_slice(Parser *parser, Cursor *chunk)
{
    enum { NINE_PATCH = 1, PIVOT = 2 };
    uint32_t count = take_number(chunk, 4), flags = take_number(chunk, 4);
    take(chunk, 4);
    AsepriteSlice slice = {take_name(parser, chunk), flags & PIVOT};
    if (!within(parser, count, ASEPRITE_MOST_FRAMES, "keys in a slice"))
        return false;
    for (; count > 0 && !chunk->overrun; count--) {
        AsepriteKey key = {take_number(chunk, 4)};
        key.x = (int32_t)take_number(chunk, 4);
        key.y = (int32_t)take_number(chunk, 4);
        key.width = take_number(chunk, 4);
        key.height = take_number(chunk, 4);
        take(chunk, flags & NINE_PATCH ? 16 : 0);
        key.pivot_x = (int32_t)take_number(chunk, slice.has_pivot ? 4 : 0);
        key.pivot_y = (int32_t)take_number(chunk, slice.has_pivot ? 4 : 0);
        ARRAY_PUSH(&parser->task->arena, &slice.keys, key);
    }
    ARRAY_PUSH(&parser->task->arena, &parser->file->slices, slice);
    return within(parser, parser->file->slices.count, ASEPRITE_MOST_SLICES, "slices");
}

static bool parse_tileset(Parser *parser, Cursor *chunk)
{
    enum { EXTERNAL = 1, EMBEDDED = 2, ZERO_IS_EMPTY = 4 };
    ArtTileset tileset = {take_number(chunk, 4)};
    uint32_t flags = take_number(chunk, 4);
    tileset.zero_is_empty = flags & ZERO_IS_EMPTY;
    tileset.count = take_number(chunk, 4);
    tileset.width = take_number(chunk, 2);
    tileset.height = take_number(chunk, 2);
    take(chunk, 16);
    take(chunk, take_number(chunk, 2));
    take(chunk, flags & EXTERNAL ? 8 : 0);
    if (flags & EMBEDDED)
        tileset.compressed = take(chunk, take_number(chunk, 4));
    if (!tileset.width || !tileset.height)
        return damaged(parser, "has tiles of no size");
    ARRAY_PUSH(&parser->task->arena, &parser->art->tilesets, tileset);
    return within(parser, parser->art->tilesets.count, ASEPRITE_MOST_LAYERS, "tilesets");
}

static bool parse_chunk(Parser *parser, Cursor *chunk)
{
    uint32_t type = take_number(chunk, 2);
    switch (type) {
    case CHUNK_LAYER:
        return parse_layer(parser, chunk);
    case CHUNK_CEL:
        return parse_cel(parser, chunk);
    case CHUNK_TAGS:
        return parse_tags(parser, chunk);
    case CHUNK_SLICE:
        return parse_slice(parser, chunk);
    case CHUNK_TILESET:
        return parse_tileset(parser, chunk);
    case CHUNK_PALETTE:
        parse_palette(parser, chunk);
        return true;
    case CHUNK_OLD_PALETTE:
    case CHUNK_OLD_PALETTE_6_BITS:
        if (!parser->has_new_palette)
            parse_old_palette(parser, chunk, type == CHUNK_OLD_PALETTE_6_BITS);
        return true;
    default:
        return true;
    }
}

static bool parse_frame(Parser *parser, Cursor *content, uint16_t usual_duration)
{
    enum { DEFAULT_DURATION = 100 };
    Cursor frame = take_sized(content);
    if (content->overrun)
        return damaged(parser, "is cut off");
    if (take_number(&frame, 2) != FRAME_MAGIC)
        return damaged(parser, "does not start as a frame does");
    uint32_t old_count = take_number(&frame, 2), duration = take_number(&frame, 2);
    take(&frame, 2);
    uint32_t count = take_number(&frame, 4);
    duration = duration ? duration : usual_duration;
    parser->file->durations[parser->frame] = (uint16_t)(duration ? duration : DEFAULT_DURATION);
    for (count = count ? count : old_count; count > 0 && !frame.overrun; count--) {
        Cursor chunk = take_sized(&frame);
        if (!frame.overrun && !parse_chunk(parser, &chunk))
            return false;
        frame.overrun |= chunk.overrun;
    }
    return !frame.overrun || damaged(parser, "has a chunk that is cut off");
}

bool aseprite_has_extension(const char *path)
{
    return text_ends_with(path, ".aseprite") || text_ends_with(path, ".ase");
}

bool aseprite_has_signature(Bytes start)
{
    Cursor header = {start};
    take(&header, 4);
    return take_number(&header, 2) == FILE_MAGIC;
}

bool aseprite_decode(Task *task, const char *path, Bytes content, Aseprite *file)
{
    AsepriteArt *art = ARENA_NEW(&task->arena, AsepriteArt, 1);
    *file = (Aseprite){path, .art = art};
    Parser parser = {task, file, art};
    Cursor cursor = {content}, header = {take(&cursor, FILE_HEADER_SIZE)};
    if (cursor.overrun || !aseprite_has_signature(content))
        return aseprite_refuse_damaged(task, file, "it has no whole header");
    take(&header, 6);
    file->frame_count = take_number(&header, 2);
    file->width = take_number(&header, 2);
    file->height = take_number(&header, 2);
    uint32_t bits = take_number(&header, 2);
    parser.flags = take_number(&header, 4);
    uint16_t usual_duration = (uint16_t)take_number(&header, 2);
    take(&header, 8);
    art->transparent = take_byte(&header);
    art->depth = bits / 8;
    art->groups_composite = parser.flags & FILE_GROUPS_COMPOSITE;
    if (!file->frame_count || !file->width || !file->height ||
        (bits != 8 && bits != 16 && bits != 32))
        return aseprite_refuse_damaged(task, file, "its header describes no picture");
    if (!within(&parser, file->frame_count, ASEPRITE_MOST_FRAMES, "frames"))
        return false;

    file->durations = ARENA_NEW(&task->arena, uint16_t, file->frame_count);
    art->frames = ARENA_NEW(&task->arena, ArtFrame, file->frame_count);
    ArtPalette *palette = ARENA_NEW(&task->arena, ArtPalette, 1);
    for (; parser.frame < file->frame_count; parser.frame++) {
        art->frames[parser.frame].palette = palette;
        if (!parse_frame(&parser, &cursor, usual_duration))
            return false;
        palette = art->frames[parser.frame].palette;
    }
    return true;
}

bool aseprite_read(Task *task, const char *path, Aseprite *file)
{
    Bytes content;
    return file_read(task, path, ASEPRITE_MOST_BYTES, &content) &&
           aseprite_decode(task, path, content, file);
}

const AsepriteKey *aseprite_slice_at(const AsepriteSlice *slice, unsigned frame)
{
    const AsepriteKey *found = NULL;
    for (size_t i = 0; i < slice->keys.count && slice->keys.items[i].frame <= frame; i++)
        found = &slice->keys.items[i];
    return found && found->width && found->height ? found : NULL;
}

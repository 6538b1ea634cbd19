#include "kinds/animation/table.h"

#include "kinds/animation/room.h"
#include "snes/grid.h"
#include "snes/video.h"

enum { AT_FRAME_COUNT = 0, AT_CLIPS = 2, AT_BOXES = 4, AT_SCALES = 6, AT_POSES = 8 };
enum { STEP_SIZE = 6, FLIP_SHIFT = 14, TILE_BYTES = 32, PART_ADDRESS_SIZE = 4 };

/* Thirds of a millisecond make a whole tick at both 50 and 60 Hz. */
enum { TIME_UNITS = 3, LONGEST_STEP = 10000 /* milliseconds */ };

const Blob ANIMATION_TABLE = {"frames", ".frames", "frames",
                              "clips, boxes and sprites, for a scene", .role = ROLE_DATA};
const Blob ANIMATION_DETAILS = {"animation", .role = ROLE_DETAILS};

const AnimationDetails *animation_details(const Product *product)
{
    const Blob *blob = product_blob(product, ANIMATION_DETAILS.label);
    return blob ? (const AnimationDetails *)blob->bytes.data : NULL;
}

static void add(Buffer *table, int64_t word)
{
    buffer_add_word(table, (uint16_t)word);
}

/* Makes the word at `at` name an offset. */
static void set(Buffer *table, size_t at, size_t offset)
{
    table->data[at] = (uint8_t)offset;
    table->data[at + 1] = (uint8_t)(offset >> 8);
}

/* So many words to be set later. Returns where they start. */
static size_t reserve(Buffer *table, size_t count)
{
    memset(buffer_extend(table, 2 * count), 0, 2 * count);
    return table->size - 2 * count;
}

static size_t add_list(Buffer *table, size_t named_at, size_t count)
{
    set(table, named_at, table->size);
    add(table, (int64_t)count);
    return reserve(table, count);
}

static void add_clip(Buffer *table, const Clip *clip)
{
    size_t first = table->size;
    FOR_EACH (step, clip->steps)
        for (uint32_t done = 0; done < step->milliseconds; done += LONGEST_STEP) {
            add(table, (int64_t)table->size + STEP_SIZE);
            add(table, 2 * step->frame);
            add(table, TIME_UNITS * MIN(step->milliseconds - done, LONGEST_STEP));
        }
    set(table, table->size - STEP_SIZE, clip->loops ? first : 0);
}

static void add_box(Buffer *table, const AnimationSource *source, const Box *box)
{
    size_t frames = reserve(table, source->frames.count), record = 0;
    int64_t last[4] = {0};
    for (unsigned frame = 0; frame < source->frames.count; frame++) {
        const AsepriteKey *key = aseprite_slice_at(box->slice, frame);
        if (!key)
            continue;
        int64_t x = key->x - source->origins[frame].x, y = key->y - source->origins[frame].y;
        int64_t edges[4] = {x, x + key->width, y, y + key->height};
        if (memcmp(edges, last, sizeof last) != 0) {
            record = table->size;
            for (size_t i = 0; i < COUNT_OF(edges); i++)
                add(table, last[i] = edges[i]);
        }
        set(table, frames + 2 * frame, record);
    }
}

/* Adds a room's tiles to those that are streamed, and the list that sends them. */
static void add_transfers(Buffer *table, Buffer *tiles, const Room *room, AnimationDetails *details)
{
    int size = 0, transfers = 0;
    for (int row = 0; row < room->rows; row++)
        size += room->row_lengths[row] * TILE_BYTES;
    size_t left = PART_SIZE - tiles->size % PART_SIZE;
    if ((size_t)size > left)
        memset(buffer_extend(tiles, left), 0, left);
    add(table, size ? (int64_t)(tiles->size / PART_SIZE * PART_ADDRESS_SIZE) : 0);
    add(table, (int64_t)(tiles->size % PART_SIZE));
    for (int row = 0; row < room->rows; row++) {
        int first = row * TILE_ROW;
        while (row + 1 < room->rows && room->row_lengths[row] == TILE_ROW)
            row++;
        int length = (row * TILE_ROW + room->row_lengths[row] - first) * TILE_BYTES;
        if (!length)
            continue;
        buffer_add(tiles, room->image + first * TILE_BYTES, (size_t)length);
        add(table, length);
        add(table, first * TILE_BYTES / 2);
        transfers++;
    }
    add(table, 0);
    details->most_bytes = MAX(details->most_bytes, size);
    details->most_transfers = MAX(details->most_transfers, transfers);
}

/* The routine is quickest across the left edge of the screen with sprites in this order. */
static Squares from_the_left(Arena *arena, const Squares *squares)
{
    Squares sorted = {0};
    FOR_EACH (square, *squares) {
        ARRAY_PUSH(arena, &sorted, *square);
        for (Square *at = &sorted.items[sorted.count - 1];
             at > sorted.items && at[-1].x > square->x; at--)
            at[0] = at[-1], at[-1] = *square;
    }
    return sorted;
}

static void add_pose(Buffer *table, const Pose *pose, const Squares *squares, const int *tiles,
                     size_t transfers, const AnimationDetails *details)
{
    Squares sorted = from_the_left(table->arena, squares);
    add(table, (int64_t)squares->count * OAM_ENTRY_SIZE);
    add(table, (int64_t)transfers);
    for (int size = 1; size >= 0; size--) {
        size_t end = reserve(table, 1);
        FOR_EACH (square, sorted) {
            if (square->side != details->pair[size])
                continue;
            int part = square->block_y / TILE_SIDE * TILE_ROW + square->block_x / TILE_SIDE;
            int x = pose->corner.x + square->x, y = pose->corner.y + square->y;
            add(table, (tiles[square->block] + part) | square->flips << FLIP_SHIFT);
            add(table, x);
            add(table, -x - square->side);
            add(table, y);
            add(table, -y - square->side);
        }
        set(table, end, table->size);
    }
}

static size_t first_equal_pose(const Pose *poses, size_t pose)
{
    size_t first = 0;
    while (poses[first].drawing != poses[pose].drawing ||
           poses[first].corner.x != poses[pose].corner.x ||
           poses[first].corner.y != poses[pose].corner.y)
        first++;
    return first;
}

static void add_scales(Buffer *table, const Drawings *drawings)
{
    set(table, AT_SCALES, table->size);
    for (size_t i = 0; i < drawings->scale_count; i++) {
        const int32_t *scale = &drawings->scales[i];
        add(table, i + 1 < drawings->scale_count ? (scale[0] + scale[1] + 1) / 2 : 0);
        add(table, (int64_t)(AT_POSES + 2 * i * drawings->frame_count));
    }
}

EncodedAnimation animation_encode(Arena *arena, const AnimationSource *source,
                                  const Drawings *drawings, const Cut *cut,
                                  AnimationDetails *details)
{
    Buffer table = {.arena = arena}, tiles = {.arena = arena};
    size_t pose_count = drawings->frame_count * drawings->scale_count;
    reserve(&table, AT_POSES / 2 + pose_count);
    set(&table, AT_FRAME_COUNT, drawings->frame_count);
    add_scales(&table, drawings);
    for (size_t i = 0, list = add_list(&table, AT_CLIPS, source->clips.count);
         i < source->clips.count; i++) {
        set(&table, list + 2 * i, table.size);
        add_clip(&table, &source->clips.items[i]);
    }
    for (size_t i = 0, list = add_list(&table, AT_BOXES, source->boxes.count);
         i < source->boxes.count && table.size <= PART_SIZE; i++) {
        set(&table, list + 2 * i, table.size);
        add_box(&table, source, &source->boxes.items[i]);
    }

    int tile_count = 0, *block_tiles = ARENA_NEW(arena, int, cut->blocks.count + 1);
    size_t *transfers = ARENA_NEW(arena, size_t, drawings->drawings.count);
    for (size_t i = 0, first = 0; i < (details->streamed ? drawings->drawings.count : 1); i++) {
        size_t count = details->streamed ? cut->drawings[i].count : cut->blocks.count;
        Room room = room_fill(arena, cut->blocks.items + first, count, details->sizes);
        memcpy(block_tiles + first, room.tiles, count * sizeof *block_tiles);
        first += count;
        tile_count += room.tile_count;
        details->cells = MAX(details->cells, room.cells);
        transfers[i] = details->streamed ? table.size : 0;
        if (details->streamed)
            add_transfers(&table, &tiles, &room, details);
        else
            buffer_add(&tiles, room.image, (size_t)room.rows * TILE_ROW * TILE_BYTES);
    }

    for (size_t i = 0; i < pose_count && table.size <= PART_SIZE; i++) {
        const Pose *pose = &drawings->poses[i];
        size_t equal = first_equal_pose(drawings->poses, i);
        set(&table, AT_POSES + 2 * i,
            equal < i ? video_word(table.data + AT_POSES + 2 * equal) : table.size);
        if (equal == i)
            add_pose(&table, pose, &cut->drawings[pose->drawing], block_tiles,
                     transfers[pose->drawing], details);
    }
    return (EncodedAnimation){buffer_bytes(&table), buffer_bytes(&tiles), tile_count};
}

static size_t word_at(const Product *product, size_t at)
{
    return video_word(product_blob(product, ANIMATION_TABLE.label)->bytes.data + at);
}

ActorSprites animation_sprites(Arena *arena, const Product *product, size_t pose)
{
    ActorSprites sprites = {0};
    size_t at = word_at(product, AT_POSES + 2 * pose) + 4;
    for (int size = 1; size >= 0; size--) {
        size_t end = word_at(product, at);
        for (at += 2; at < end; at += TABLE_SPRITE_SIZE) {
            size_t word = word_at(product, at);
            ARRAY_PUSH(arena, &sprites,
                       (ActorSprite){(int16_t)word_at(product, at + 2),
                                     (int16_t)word_at(product, at + 6),
                                     animation_details(product)->pair[size],
                                     (int)(word % SPRITE_TILES), (int)(word >> FLIP_SHIFT)});
        }
    }
    return sprites;
}

Bytes animation_room(Arena *arena, const Product *product, size_t pose)
{
    const AnimationDetails *details = animation_details(product);
    Bytes tiles = product_find(product, ROLE_TILES)->bytes;
    if (!details->streamed)
        return tiles;
    int side = details->sizes.large / TILE_SIDE, band = TILE_ROW / side;
    size_t size = (size_t)((details->cells + band - 1) / band * side * TILE_ROW * TILE_BYTES);
    uint8_t *image = ARENA_NEW(arena, uint8_t, size);
    size_t at = word_at(product, word_at(product, AT_POSES + 2 * pose) + 2);
    size_t from = word_at(product, at) / PART_ADDRESS_SIZE * PART_SIZE + word_at(product, at + 2);
    for (at += 4; word_at(product, at); from += word_at(product, at), at += 4)
        memcpy(image + 2 * word_at(product, at + 2), tiles.data + from, word_at(product, at));
    return (Bytes){image, size};
}

void animation_steps(Arena *arena, const Product *product, size_t clip, Figure *figure)
{
    size_t at = word_at(product, word_at(product, AT_CLIPS) + 2 + 2 * clip);
    for (size_t last = 0; at > last; last = at, at = word_at(product, at))
        ARRAY_PUSH(arena, &figure->steps,
                   (FigureStep){(uint32_t)word_at(product, at + 2) / 2,
                                (uint32_t)word_at(product, at + 4) / TIME_UNITS});
}

#include "kinds/level/drawing.h"

#include "snes/video.h"

enum { MOST_PIXELS = 4 * 1024 * 1024, LONGEST_SIDE = 8192 };

static const struct {
    const char *name;
    Rgba color;
} MARKS[] = {{"red", {255, 0, 0, 255}},       {"green", {0, 255, 0, 255}},
             {"blue", {0, 80, 255, 255}},     {"yellow", {255, 255, 0, 255}},
             {"magenta", {255, 0, 255, 255}}, {"cyan", {0, 255, 255, 255}},
             {"orange", {255, 140, 0, 255}},  {"white", {255, 255, 255, 255}}};

uint32_t level_drawing_scale(const Level *level)
{
    uint32_t scale = 1;
    while (level->width / scale * (level->height / scale) > MOST_PIXELS ||
           MAX(level->width, level->height) / scale > LONGEST_SIDE)
        scale *= 2;
    return scale;
}

/* Where the plane has the level's pixel `at`, on the screen that shows that. */
static uint32_t place_in(Motion motion, uint32_t at, uint32_t length, uint32_t screen)
{
    uint32_t view = MIN(at - at % screen, level_last_view(length, screen));
    return motion_place(motion, view) + at - view;
}

static void draw_plane(Arena *arena, const Level *level, const Plane *plane, Picture *picture)
{
    size_t count = plane->tiles.size / tile_size(plane->bpp);
    Tile *tiles = ARENA_RAW(arena, Tile, count);
    for (size_t i = 0; i < count; i++)
        tiles[i] = tiles_decode(plane->tiles, i, plane->bpp, level->is_ground);
    Bytes palette = plane->palette.size ? plane->palette : level->planes.items[0].palette;
    uint32_t scale = level_drawing_scale(level);
    Rgba *pixel = picture->pixels;
    for (uint32_t row = 0; row < picture->height; row++) {
        size_t y = place_in(plane->motions[1], row * scale, level->height, SCREEN_HEIGHT);
        for (uint32_t column = 0; column < picture->width; column++, pixel++) {
            size_t x = place_in(plane->motions[0], column * scale, level->width, SCREEN_WIDTH);
            uint16_t word = map_tree_cell(&plane->tree, x / TILE_SIDE, y / TILE_SIDE).word;
            size_t across = (word & MAP_FLIP_X ? ~x : x) % TILE_SIDE;
            size_t down = (word & MAP_FLIP_Y ? ~y : y) % TILE_SIDE;
            unsigned index = tiles[word & MAP_TILE_MASK].pixels[down * TILE_SIDE + across];
            if (index)
                *pixel = color_to_rgba(
                    palette_decode(palette, (map_word_bank(word) << plane->bpp) + index));
        }
    }
}

Picture level_draw(Arena *arena, const Level *level)
{
    uint32_t scale = level_drawing_scale(level);
    Picture picture = {.width = (level->width + scale - 1) / scale,
                       .height = (level->height + scale - 1) / scale,
                       .has_alpha = true};
    size_t count = (size_t)picture.width * picture.height;
    picture.pixels = ARENA_NEW(arena, Rgba, count);
    for (size_t i = 0; level->has_background && i < count; i++)
        picture.pixels[i] = color_to_rgba(level->background);
    for (size_t i = level->planes.count; i-- > 0;)
        draw_plane(arena, level, &level->planes.items[i], &picture);
    return picture;
}

/* A place with several flags has a diagonal stripe of each. */
static Rgba mark(Rgba pixel, unsigned flags, uint32_t diagonal)
{
    if (!flags)
        return (Rgba){pixel.r / 2, pixel.g / 2, pixel.b / 2, pixel.a};
    for (uint32_t skipped = diagonal / 2 % (uint32_t)__builtin_popcount(flags); skipped; skipped--)
        flags &= flags - 1;
    Rgba color = MARKS[(size_t)__builtin_ctz(flags) % COUNT_OF(MARKS)].color;
    return (Rgba){(uint8_t)((pixel.r + color.r) / 2), (uint8_t)((pixel.g + color.g) / 2),
                  (uint8_t)((pixel.b + color.b) / 2), UINT8_MAX};
}

Figure level_draw_flags(Arena *arena, const Level *level, Picture picture)
{
    Buffer caption = {.arena = arena};
    for (size_t i = 0; i < level->flags.count; i++)
        buffer_printf(&caption, "%s%s is %s", i ? ", " : "Flags: ", level->flags.items[i],
                      MARKS[i % COUNT_OF(MARKS)].name);
    Figure figure = {buffer_text(&caption), picture};
    Rgba *pixel = figure.picture.pixels =
        ARENA_RAW(arena, Rgba, (size_t)picture.width * picture.height);
    size_t scale = level_drawing_scale(level);
    for (uint32_t y = 0; y < picture.height; y++)
        for (uint32_t x = 0; x < picture.width; x++) {
            TreeCell cell = map_tree_cell(level_record_tree(level), x * scale / TILE_SIDE,
                                          y * scale / TILE_SIDE);
            *pixel++ = mark(
                *picture.pixels++,
                video_word(level->records.data + cell.record * level_record_size(level)), x + y);
        }
    return figure;
}

/* Other people's maps, flattened, against Tiled's own pictures of them. */
#include "support/task_fixture.h"
#include "support/unit.h"

#include "base/file.h"
#include "formats/tiled/flatten.h"

#include <stdlib.h>

/* Qt keeps colours multiplied by their alpha, which rounds differently. */
enum { BLEND_ERROR = 2 };

static bool blends(const TiledMap *map, const TiledPictures *pictures)
{
    for (size_t i = 0; i < map->pictures.count; i++) {
        const Picture *picture = table_get(pictures, map->pictures.items[i]);
        for (size_t at = 0; picture && at < (size_t)picture->width * picture->height; at++)
            if (picture_pixel(picture, at).a % UINT8_MAX)
                return true;
    }
    for (size_t i = 0; i < map->layers.count; i++)
        if (map->layers.items[i]->opacity < 1 || map->layers.items[i]->tint.r % UINT8_MAX)
            return true;
    return false;
}

static bool near(Rgba a, Rgba b, int error)
{
    return abs(a.r * a.a - b.r * b.a) <= error && abs(a.g * a.a - b.g * b.a) <= error &&
           abs(a.b * a.a - b.b * b.a) <= error && abs(a.a - b.a) * UINT8_MAX <= error;
}

static int32_t round_down(int32_t value, int32_t step)
{
    return value - (value % step + step) % step;
}

/* tmxrasterizer makes room for offsets, and pads an infinite map to chunks of 16 cells. */
static FlatArea area_of(const TiledMap *map, const Picture *expected, bool padded)
{
    FlatArea area = {0, 0, (expected->width + 7) / 8, (expected->height + 7) / 8};
    for (size_t i = 0; i < map->layers.count; i++) {
        const TiledLayer *layer = map->layers.items[i];
        if (layer->kind == TILED_IMAGE_LAYER) {
            area.x = MIN(area.x, -tiled_round(0.499 - layer->offset.x - map->left));
            area.y = MIN(area.y, -tiled_round(0.499 - layer->offset.y - map->top));
        }
    }
    if (padded) {
        area.x += round_down(map->left, 16 * (int32_t)map->tile_width) - map->left;
        area.y += round_down(map->top, 16 * (int32_t)map->tile_height) - map->top;
    }
    return area;
}

static void compare(const TiledMap *map, const Picture *expected, bool derived)
{
    ARRAY(const TiledLayer *) shown = {0};
    for (size_t i = 0; i < map->layers.count; i++) {
        TiledLayer *layer = map->layers.items[i];
        if (layer->visible && !(layer->image.path && strstr(map->path, "sunnyland")))
            ARRAY_PUSH(&task.arena, &shown, layer);
    }
    Flat flat;
    TiledPictures pictures = {0};
    if (!tiled_flatten(&task, &pictures, map, shown.items, shown.count,
                       area_of(map, expected, map->infinite && !derived), &flat))
        fail_msg("%s: %s", task.error.file, task.error.text);
    int error = blends(map, &pictures) ? BLEND_ERROR * UINT8_MAX : 0;
    for (size_t y = 0; y < expected->height; y++)
        for (size_t x = 0; x < expected->width; x++) {
            const FlatLook *look =
                &flat.looks.items[flat.places[y / 8 * flat.area.columns + x / 8]];
            Rgba ours = flat.cells[look->frames[0].cell].pixels[y % 8 * 8 + x % 8];
            Rgba theirs = picture_pixel(expected, y * expected->width + x);
            if (!near(ours, theirs, error))
                fail_msg("%s at %zu,%zu: %s/%u, not %s/%u", map->path, x, y,
                         rgba_text(&task.arena, ours), ours.a, rgba_text(&task.arena, theirs),
                         theirs.a);
        }
}

static void every_map_looks_as_in_tiled(void **state)
{
    (void)state;
    const char *corpus = getenv("CORPUS");
    Task lister = {0};
    const char *folder = text_join(&lister.arena, corpus ? corpus : "", "/tiled/");
    Bytes list;
    if (!file_read(&lister, text_join(&lister.arena, folder, "maps.tsv"), 1 << 20, &list)) {
        task_free(&lister);
        skip();
        return;
    }
    Texts lines = text_split(&lister.arena, (const char *)list.data, "\n");
    for (size_t i = 1; i < lines.count; i++) {
        Texts fields = text_split(&task.arena, lines.items[i], "\t");
        TiledMap map;
        Picture expected;
        if (!tiled_read(&task, text_join(&task.arena, folder, fields.items[0]), (TiledOptions){0},
                        &map))
            fail_msg("%s: %s", task.error.file, task.error.text);
        if (text_starts_with(fields.items[3], "expected/")) {
            assert_true(
                picture_read(&task, text_join(&task.arena, folder, fields.items[3]), &expected));
            compare(&map, &expected, text_equal(fields.items[1], "derived"));
        }
        task_free(&task);
    }
    assert_true(lines.count > 56);
    task_free(&lister);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_map_looks_as_in_tiled)};
    return cmocka_run_group_tests(tests, NULL, release);
}

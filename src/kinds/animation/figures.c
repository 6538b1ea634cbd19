/* An animation as pictures, decoded from its final bytes: its clips playing, and its cut. */
#include "kinds/animation/animation.h"
#include "snes/grid.h"
#include "snes/video.h"

#include <limits.h>

enum { GAP = 2, CUT_SCALE = 3, MOST_CUT_POSES = 128 };

/* The report would shrink a wider cut beside its scroll bar, and lose some of its outlines. */
enum { PREVIEW_WIDTH = 1024, CUT_WIDTH = 480 };

static const Rgba LARGE_OUTLINE = {255, 48, 160, 255}, SMALL_OUTLINE = {0, 190, 255, 255};

/* What holds every sprite of some poses, from the origin. */
typedef struct {
    int left, top;
    uint32_t width, height;
} Bounds;

static Bounds bounds_of(Arena *arena, const Product *product, size_t pose_count)
{
    int left = INT_MAX, top = INT_MAX, right = INT_MIN, bottom = INT_MIN;
    for (size_t pose = 0; pose < pose_count; pose++) {
        ActorSprites sprites = animation_sprites(arena, product, pose);
        FOR_EACH (sprite, sprites) {
            left = MIN(left, sprite->x), right = MAX(right, sprite->x + sprite->side);
            top = MIN(top, sprite->y), bottom = MAX(bottom, sprite->y + sprite->side);
        }
    }
    return left > right ? (Bounds){0, 0, 1, 1}
                        : (Bounds){left, top, (uint32_t)(right - left), (uint32_t)(bottom - top)};
}

static bool new_picture(Task *task, const Asset *asset, uint64_t width, uint64_t height,
                        Picture *picture)
{
    if (width * height > PICTURE_MOST_PIXELS / 4)
        return task_refuse(task, asset->path,
                           "its frames are too many or too far apart to draw here");
    *picture = (Picture){.width = (uint32_t)width,
                         .height = (uint32_t)height,
                         .has_alpha = true,
                         .pixels = ARENA_NEW(&task->arena, Rgba, (size_t)(width * height))};
    return true;
}

/* The origin is at x, y of the picture before it is enlarged. An enlarged one has outlines. */
static void draw_pose(Arena *arena, const Product *product, size_t pose, int x, int y, int scale,
                      Picture *picture)
{
    Bytes room = animation_room(arena, product, pose);
    Bytes palette = product_find(product, ROLE_PALETTE)->bytes;
    ActorSprites sprites = animation_sprites(arena, product, pose);
    for (int outlines = 0; outlines <= (scale > 1); outlines++)
        FOR_EACH (sprite, sprites) {
            int side = sprite->side * scale, number = -1;
            Rgba *corner =
                picture->pixels + ((y + sprite->y) * (int)picture->width + x + sprite->x) * scale;
            Tile tile = {0};
            for (int at = 0; at < side * side; at++) {
                int u = at % side, v = at / side;
                Rgba *pixel = corner + v * (int)picture->width + u;
                if (outlines) {
                    if (MIN(u, v) == 0 || MAX(u, v) == side - 1)
                        *pixel = sprite->side == animation_details(product)->pair[1]
                                     ? LARGE_OUTLINE
                                     : SMALL_OUTLINE;
                    continue;
                }
                u = (sprite->flips & 1 ? side - 1 - u : u) / scale;
                v = (sprite->flips & 2 ? side - 1 - v : v) / scale;
                int wanted = sprite->tile + v / TILE_SIDE * TILE_ROW + u / TILE_SIDE;
                if (wanted != number)
                    tile = tiles_decode(room, (size_t)(number = wanted), SPRITE_BPP, false);
                uint8_t index = tile.pixels[v % TILE_SIDE * TILE_SIDE + u % TILE_SIDE];
                if (index)
                    *pixel = color_to_rgba(palette_decode(palette, index));
            }
        }
}

static size_t count_poses(const Product *product)
{
    return (size_t)(animation_details(product)->frame_count *
                    animation_details(product)->scale_count);
}

static bool draw_poses(Task *task, const Asset *asset, const Product *product, size_t count,
                       int scale, Picture *picture)
{
    Bounds bounds = bounds_of(&task->arena, product, count);
    size_t width = bounds.width + GAP, height = bounds.height + GAP;
    size_t room = scale > 1 ? CUT_WIDTH : PREVIEW_WIDTH;
    size_t columns = MIN(count, MAX(1, room / (width * (size_t)scale)));
    if (!new_picture(task, asset, columns * width * (size_t)scale,
                     (count + columns - 1) / columns * height * (size_t)scale, picture))
        return false;
    for (size_t pose = 0; pose < count; pose++)
        draw_pose(&task->arena, product, pose, (int)(pose % columns * width) - bounds.left,
                  (int)(pose / columns * height) - bounds.top, scale, picture);
    return true;
}

bool animation_draw(Task *task, const Asset *asset, const Product *product, Picture *picture)
{
    return draw_poses(task, asset, product, count_poses(product), 1, picture);
}

/* Its picture has only the frames that it shows. */
static bool show_clip(Task *task, const Asset *asset, const Product *product, Bounds bounds,
                      Figure *figure)
{
    size_t frame_count = (size_t)animation_details(product)->frame_count;
    uint32_t *rows = ARENA_NEW(&task->arena, uint32_t, frame_count), count = 0; /* from 1 */
    FOR_EACH (step, figure->steps) {
        rows[step->frame] = rows[step->frame] ? rows[step->frame] : ++count;
        step->frame = rows[step->frame] - 1;
    }
    figure->frame_height = bounds.height;
    if (!new_picture(task, asset, bounds.width, (uint64_t)bounds.height * count, &figure->picture))
        return false;
    for (size_t frame = 0; frame < frame_count; frame++)
        if (rows[frame])
            draw_pose(&task->arena, product, frame, -bounds.left,
                      (int)((rows[frame] - 1) * bounds.height) - bounds.top, 1, &figure->picture);
    return true;
}

bool animation_show(Task *task, const Asset *asset, const Product *product, Figures *figures)
{
    Arena *arena = &task->arena;
    Bounds bounds = bounds_of(arena, product, (size_t)animation_details(product)->frame_count);
    for (size_t i = 0; i < (size_t)animation_details(product)->clip_count; i++) {
        Figure figure = {
            text_printf(arena, "%s: %s", asset->stem, product->constants.items[i].name)};
        animation_steps(arena, product, i, &figure);
        if (!show_clip(task, asset, product, bounds, &figure))
            return false;
        ARRAY_PUSH(arena, figures, figure);
    }
    Figure cut = {text_printf(arena, "%s, as it is cut: %s", asset->stem, product->summary)};
    if (!draw_poses(task, asset, product, MIN(count_poses(product), MOST_CUT_POSES), CUT_SCALE,
                    &cut.picture))
        return false;
    ARRAY_PUSH(arena, figures, cut);
    return true;
}

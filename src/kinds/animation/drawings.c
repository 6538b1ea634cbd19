#include "kinds/animation/drawings.h"

#include <string.h>

enum { WHOLE = 100, INDICES = 16 };

/* A bitmap, and where its top left pixel is from the origin. */
typedef struct {
    Bitmap bitmap;
    Point corner;
} Placed;

/* The opaque part of an area of `from`, whose pixel 0, 0 is at `corner`. */
static Placed crop(Arena *arena, const Bitmap *from, Region area, Point corner)
{
    int left = from->width, top = from->height, right = 0, bottom = 0;
    for (int y = (int)area.y; y < (int)(area.y + area.height); y++)
        for (int x = (int)area.x; x < (int)(area.x + area.width); x++)
            if (from->pixels[y * from->width + x]) {
                left = MIN(left, x), right = MAX(right, x + 1);
                top = MIN(top, y), bottom = y + 1;
            }
    if (!right)
        return (Placed){0};
    size_t width = (size_t)(right - left);
    uint8_t *pixels = ARENA_RAW(arena, uint8_t, width * (size_t)(bottom - top));
    for (int y = top; y < bottom; y++)
        memcpy(pixels + (size_t)(y - top) * width, from->pixels + y * from->width + left, width);
    return (Placed){{right - left, bottom - top, pixels}, {corner.x + left, corner.y + top}};
}

static int floor_divide(int number, int divisor)
{
    return (number - (number < 0 ? divisor - 1 : 0)) / divisor;
}

/* How much of the copy's pixel `to` lies on the original's pixel `from`, in hundredths. */
static int overlap(int to, int from, int percent)
{
    return MIN((to + 1) * WHOLE, (from + 1) * percent) - MAX(to * WHOLE, from * percent);
}

/* The index with the most area, so that no colour is new and variants still hold. A pixel is opaque
 * from a little under half, which keeps thin parts. */
static uint8_t shrunk_pixel(const Placed *whole, int x, int y, int percent)
{
    enum { LEAST_COVERED = WHOLE * WHOLE * 2 / 5 };
    int areas[INDICES] = {0};
    for (int v = floor_divide(y * WHOLE, percent); v * percent < (y + 1) * WHOLE; v++)
        for (int u = floor_divide(x * WHOLE, percent); u * percent < (x + 1) * WHOLE; u++)
            areas[bitmap_at(&whole->bitmap, u - whole->corner.x, v - whole->corner.y)] +=
                overlap(x, u, percent) * overlap(y, v, percent);
    uint8_t most = 1;
    for (size_t index = 2; index < INDICES; index++)
        most = areas[index] > areas[most] ? (uint8_t)index : most;
    return WHOLE * WHOLE - areas[0] >= LEAST_COVERED ? most : 0;
}

/* About the origin. */
static Placed shrink(Arena *arena, const Placed *whole, int percent)
{
    if (percent == WHOLE)
        return *whole;
    Point corner = {floor_divide(whole->corner.x * percent, WHOLE),
                    floor_divide(whole->corner.y * percent, WHOLE)};
    Bitmap copy = {whole->bitmap.width * percent / WHOLE + 2,
                   whole->bitmap.height * percent / WHOLE + 2};
    copy.pixels = ARENA_RAW(arena, uint8_t, (size_t)(copy.width * copy.height));
    for (int y = 0; y < copy.height; y++)
        for (int x = 0; x < copy.width; x++)
            copy.pixels[y * copy.width + x] =
                shrunk_pixel(whole, corner.x + x, corner.y + y, percent);
    return crop(arena, &copy, (Region){0, 0, (uint32_t)copy.width, (uint32_t)copy.height}, corner);
}

static Bytes bitmap_bytes(const Bitmap *bitmap)
{
    return (Bytes){bitmap->pixels, (size_t)(bitmap->width * bitmap->height)};
}

static size_t add_drawing(Arena *arena, Drawings *drawings, const Bitmap *bitmap)
{
    FOR_EACH (known, drawings->drawings)
        if (known->width == bitmap->width && bytes_equal(bitmap_bytes(known), bitmap_bytes(bitmap)))
            return (size_t)(known - drawings->drawings.items);
    ARRAY_PUSH(arena, &drawings->drawings, *bitmap);
    return drawings->drawings.count - 1;
}

const char *drawings_name(Arena *arena, const Drawings *drawings, size_t pose)
{
    int32_t percent = drawings->scales[pose / drawings->frame_count];
    const char *name = text_printf(arena, "frame %zu (from 0)", pose % drawings->frame_count);
    return percent == WHOLE ? name : text_printf(arena, "%s at %d%%", name, percent);
}

bool drawings_list(Task *task, const Asset *asset, const AnimationSource *source,
                   const Bitmap *sheet, Drawings *drawings)
{
    static const int32_t UNSCALED[] = {WHOLE};
    Arena *arena = &task->arena;
    const Value *scales = &asset->settings.values[ANIMATION_SCALES];
    const FrameSheet *frames = &source->frames;
    *drawings = (Drawings){.frame_count = frames->count,
                           .scale_count = MAX(scales->count, 1),
                           .scales = scales->count ? scales->numbers : UNSCALED};
    drawings->poses = ARENA_NEW(arena, Pose, drawings->scale_count * frames->count);
    for (size_t frame = 0; frame < frames->count; frame++) {
        Point at = frame_corner(frames, frame), origin = source->origins[frame];
        Placed whole = crop(arena, sheet,
                            (Region){(uint32_t)at.x, (uint32_t)at.y, frames->width, frames->height},
                            (Point){-at.x - origin.x, -at.y - origin.y});
        for (size_t scale = 0; scale < drawings->scale_count; scale++) {
            size_t pose = scale * frames->count + frame;
            Placed copy = shrink(arena, &whole, drawings->scales[scale]);
            if (MAX(copy.bitmap.width, copy.bitmap.height) > DRAWING_LONGEST_SIDE)
                return task_refuse(
                    task, asset->path, "%s has pixels over %dx%d, and the limit is %d a side; %s",
                    drawings_name(arena, drawings, pose), copy.bitmap.width, copy.bitmap.height,
                    DRAWING_LONGEST_SIDE,
                    frames->count == 1 ? "if it is a sheet, set `frame = [WIDTH, HEIGHT]`"
                                       : "split it into several animations");
            drawings->poses[pose] = (Pose){add_drawing(arena, drawings, &copy.bitmap), copy.corner};
        }
        if (drawings->drawings.count > MOST_DRAWINGS)
            return task_refuse(
                task, asset->path,
                "has more than %d different frames, which is the limit; split it into "
                "several animations",
                MOST_DRAWINGS);
    }
    return drawings->drawings.count > 1 || drawings->drawings.items->width ||
           task_refuse(task, asset->path, "has nothing to show; %s",
                       drawings->scales[0] < 100 ? "draw more, or raise the first of `scales`"
                                                 : "draw something on a visible layer");
}

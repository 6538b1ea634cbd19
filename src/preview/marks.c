/* The parts at fault keep their colours and get a frame; the rest of the picture is dimmed. */
#include "preview/preview.h"

#include "preview/drawing.h"

enum { WANTED_SIDE = 1024, LARGEST_SCALE = 16, MOST_PIXELS = 16 * 1024 * 1024 };
enum { CHEQUER_SIDE = 8, FRAME_WIDTH = 2 };

static const Rgba FRAME = {255, 0, 64, 255}, FRAME_LINING = {255, 255, 255, 255};

static uint32_t choose_scale(const Picture *source)
{
    uint32_t scale = MAX(2, MIN(WANTED_SIDE / MAX(source->width, source->height), LARGEST_SCALE));
    return (uint64_t)source->width * source->height * scale * scale > MOST_PIXELS ? 1 : scale;
}

static Rgba on_chequers(Rgba color, uint32_t x, uint32_t y)
{
    uint8_t grey = (x / CHEQUER_SIDE + y / CHEQUER_SIDE) % 2 ? 0x99 : 0xBB;
    if (color.a < ALPHA_OPAQUE_FROM)
        return (Rgba){grey, grey, grey, UINT8_MAX};
    return (Rgba){color.r, color.g, color.b, UINT8_MAX};
}

static void dim(Picture *picture)
{
    Rgba *pixel = picture->pixels;
    for (uint32_t y = 0; y < picture->height; y++)
        for (uint32_t x = 0; x < picture->width; x++, pixel++) {
            Rgba color = on_chequers(*pixel, x, y);
            *pixel = (Rgba){color.r / 2, color.g / 2, color.b / 2, color.a};
        }
}

/* The mark's place in the enlarged picture, grown by `margin` and cut at the picture's edges. */
static Region place_of(const Picture *picture, Region mark, uint32_t scale, uint32_t margin)
{
    uint32_t right = MIN((mark.x + mark.width) * scale + margin, picture->width);
    uint32_t bottom = MIN((mark.y + mark.height) * scale + margin, picture->height);
    uint32_t left = MIN(MAX(mark.x * scale, margin) - margin, right);
    uint32_t top = MIN(MAX(mark.y * scale, margin) - margin, bottom);
    return (Region){left, top, right - left, bottom - top};
}

static void fill(Picture *picture, Region region, Rgba color)
{
    for (size_t y = region.y; y < region.y + region.height; y++)
        for (size_t x = region.x; x < region.x + region.width; x++)
            picture->pixels[y * picture->width + x] = color;
}

/* The lining parts marks that touch. */
static void show(Picture *picture, Region region, const Rgba *source, uint32_t scale)
{
    size_t source_width = picture->width / scale;
    fill(picture, region, FRAME_LINING);
    for (uint32_t y = region.y + 1; y + 1 < region.y + region.height; y++)
        for (uint32_t x = region.x + 1; x + 1 < region.x + region.width; x++)
            picture->pixels[(size_t)y * picture->width + x] =
                on_chequers(source[y / scale * source_width + x / scale], x, y);
}

bool preview_marks(Task *task, const Task *failed, Picture *picture)
{
    Picture source;
    if (!picture_read(task, failed->error.file, &source))
        return false;
    uint32_t scale = choose_scale(&source);
    const Rgba *colors = picture_colors(&task->arena, &source);
    *picture = drawing_enlarged(&task->arena, &source, scale);
    dim(picture);
    for (size_t i = 0; i < failed->marks.count; i++)
        fill(picture, place_of(picture, failed->marks.items[i], scale, FRAME_WIDTH), FRAME);
    for (size_t i = 0; i < failed->marks.count; i++)
        show(picture, place_of(picture, failed->marks.items[i], scale, 0), colors, scale);
    return true;
}

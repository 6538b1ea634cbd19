/* What a scene that loads well may still show otherwise than was meant. */
#include "kinds/scene/layout.h"
#include "product/sprite_tables.h"

/* Whether a picture of `size` pixels, on a layer of `whole`, reaches across so much of the screen.
 */
static bool spans(int32_t scroll, unsigned size, unsigned whole, unsigned screen)
{
    return size == whole || (uint32_t)scroll % whole + screen <= size;
}

static bool fills_screen(const Scene *scene, const Member *member)
{
    const MapGeometry *map = background_geometry(member);
    if (!member->product->solid || scene->horizon ||
        (effects_find(scene, PPU_WH0) && member->values[MEMBER_MASKED].number))
        return false;
    return member->mode == MODE7 ||
           (spans(background_scroll(member, 0), map->width * map->cell_width,
                  member->columns * map->cell_width,
                  (unsigned)SCREEN_WIDTH << video_is_wide(member->mode)) &&
            spans(background_scroll(member, 1), map->height * map->cell_height,
                  member->rows * map->cell_height, SCREEN_HEIGHT));
}

/* As video_rank. An effect is seen wherever it acts, unless it colours the backdrop. */
static unsigned rank_of(const Scene *scene, const Member *member)
{
    uint8_t bgmode = (uint8_t)backgrounds_bgmode(scene, scene->mode);
    if (member->list == SPRITES)
        return video_rank(bgmode, SPRITE_LAYER, product_sprites(member->product)->priority);
    if (member->list == BACKGROUNDS)
        return video_rank(bgmode, member->layer, member->cells && member->cells[0] & MAP_PRIORITY);
    const Blob *gradient = load_table_to(member->product, PPU_CGADD);
    return gradient && effects_first_byte(gradient) == 0 ? 0 : UINT8_MAX;
}

static void warn_if_hidden(Scene *scene, const Member *member)
{
    static const char *const WAYS_OUT[] = {[BACKGROUNDS] =
                                               ", or change their `layer` or `priority`",
                                           [SPRITES] = ", or raise the sheet's `priority`",
                                           [EFFECTS] = " where the backdrop is to show"};
    FOR_EACH_MEMBER (cover, scene, BACKGROUNDS) {
        if (fills_screen(scene, cover) && rank_of(scene, cover) > rank_of(scene, member)) {
            task_warn(scene->task, scene->path,
                      "%s is wholly hidden behind %s; give that transparent pixels%s",
                      member->asset->path, cover->asset->path, WAYS_OUT[member->list]);
            return;
        }
    }
}

bool visibility_check(Scene *scene)
{
    Product *product = scene->product;
    for (const Member *member = scene->members; member < scene->end; member++) {
        warn_if_hidden(scene, member);
        /* No warning, since most indexed art is drawn to be used so. */
        if (member->product->hollowed && member->asset->membership.no_backdrop)
            product->summary = text_printf(
                product->arena, "%s, index 0 of %s transparent (`opaque = true` shows it)",
                product->summary, member->name);
    }
    return true;
}

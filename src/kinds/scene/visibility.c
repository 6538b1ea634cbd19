/* What a scene that loads well may still show otherwise than was meant. */
#include "kinds/scene/rank.h"
#include "snes/tile.h"

/* Whether a picture of `size` pixels, on a layer of `whole`, reaches across so much of the screen.
 */
static bool spans(int32_t scroll, unsigned size, unsigned whole, unsigned screen)
{
    return size == whole || (uint32_t)scroll % whole + screen <= size;
}

static bool fills_screen(const Scene *scene, const Member *member)
{
    const MapGeometry *map = background_geometry(member);
    if (!member->product->solid || member->plane || scene->horizon ||
        (effects_find(scene, PPU_WH0) && member->values[MEMBER_MASKED].number))
        return false;
    return member->mode == MODE7 ||
           (spans(background_scroll(member, 0), map->width * map->cell_width,
                  member->columns * map->cell_width,
                  (unsigned)SCREEN_WIDTH << video_is_wide(member->mode)) &&
            spans(background_scroll(member, 1), map->height * map->cell_height,
                  member->rows * map->cell_height, SCREEN_HEIGHT));
}

/* An effect is seen wherever it acts, unless it colours the backdrop. */
static unsigned rank_of(const Scene *scene, const Member *member)
{
    if (member->list == SPRITES)
        return scene_rank(scene, SPRITE_LAYER, sprites_priority(member));
    if (member->list == BACKGROUNDS)
        return background_rank(scene, member);
    const Blob *gradient = load_table_to(member->product, PPU_CGADD);
    return gradient && effects_first_byte(gradient) == 0 ? 0 : UINT8_MAX;
}

static void warn_if_hidden(Scene *scene, const Member *member)
{
    static const char *const WAYS_OUT[] = {[BACKGROUNDS] =
                                               ", or change their `layer` or `priority`",
                                           [SPRITES] = ", or raise its `priority`",
                                           [EFFECTS] = " where the backdrop is to show"};
    if (member->list >= COUNT_OF(WAYS_OUT) || !WAYS_OUT[member->list])
        return;
    FOR_EACH_MEMBER (cover, scene, BACKGROUNDS) {
        if (fills_screen(scene, cover) && rank_of(scene, cover) > rank_of(scene, member)) {
            task_warn(scene->task, scene->path,
                      "%s is wholly hidden behind %s; give that transparent pixels%s",
                      member->asset->path, cover->asset->path, WAYS_OUT[member->list]);
            return;
        }
    }
}

/* What would show through a background's index 0 in place of its own colour 0; or NULL. */
static const char *find_behind(const Scene *scene, const Member *member)
{
    for (const Member *other = scene->members; other < scene->end; other++)
        if (other->asset->plan.sets_colors ||
            (other->list == BACKGROUNDS && other->mode == member->mode &&
             rank_of(scene, other) < rank_of(scene, member)))
            return other->asset->path;
    Color own = palette_decode(product_find(member->product, ROLE_PALETTE)->bytes, 0);
    return own != palette_decode(product_find(scene->product, ROLE_PALETTE)->bytes, 0)
               ? "the backdrop"
               : NULL;
}

static void warn_of_holes(Scene *scene, const Member *member)
{
    const char *behind = member->product->hollowed ? find_behind(scene, member) : NULL;
    if (behind)
        task_warn(scene->task, member->asset->path,
                  "has no transparency, but its index 0 makes holes in %s, where %s shows; in "
                  "%s.toml, below [convert], set `opaque = true` to fill them, or `opaque = false` "
                  "to keep them",
                  scene->path, behind, member->asset->path);
}

static void warn_if_not_in_front(Scene *scene, const Member *member)
{
    const Value *priority = settings_value(&member->asset->settings, "priority");
    if (member->mode == 1 && member->layer == BG3 && scene->values[SCENE_BG3_IN_FRONT].number &&
        member->cells && !member->plane && !(member->cells[0] & MAP_PRIORITY) &&
        !(priority && priority->given))
        task_warn(scene->task, scene->path,
                  "%s stays behind the other layers and the sprites, since BG3 comes to the front "
                  "only where its tiles have priority; set `priority = true` in %s.toml, or "
                  "`priority = false` if it is meant to be behind",
                  member->asset->path, member->asset->path);
}

static void warn_of_idle_keys(Scene *scene)
{
    const Value *values = scene->roster->values;
    if (values[SCENE_BG3_IN_FRONT].number && scene->mode != 1 && !scene->base)
        task_warn(scene->task, scene->path,
                  "`bg3-in-front` does nothing in Mode %u; set `mode = 1`, or remove it",
                  scene->mode);
    if (values[SCENE_SPRITES_AT].given && !scene->sprites_claim)
        task_warn(scene->task, scene->path,
                  "`sprites-at` does nothing in a scene with no sprite; add a [[sprite]], or leave "
                  "room for the game's own with `keep-vram`");
    FOR_EACH_MEMBER (member, scene, SPRITES) {
        if (member->values[SHEET_FRAME].given && !member->values[SHEET_AT].given)
            task_warn(scene->task, scene->path,
                      "the `frame` of %s is not shown; give it a place with `at = [x, y]`",
                      member->name);
    }
}

bool visibility_check(Scene *scene)
{
    for (const Member *member = scene->members; member < scene->end; member++)
        warn_if_hidden(scene, member);
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        warn_of_holes(scene, member);
        warn_if_not_in_front(scene, member);
    }
    warn_of_idle_keys(scene);
    return true;
}

/* Pictures that share: all are read, then coloured by palette, then stored by set of tiles. */
#include "kinds/tileset/tileset.h"

#include "graphics/background.h"
#include "kinds/sheet.h"

typedef struct {
    const SharingPicture *picture;
    Gfx *gfx;
    const GfxPalette *palette;
} Member;

typedef ARRAY(Member *) Members;

static bool is_sheet(const Member *member)
{
    return member->picture->asset->kind == &KIND_SHEET;
}

static unsigned group_number(const Member *member, bool of_tiles)
{
    if (!of_tiles)
        return member->picture->palette_group;
    return is_sheet(member) ? 0 : member->picture->tiles_group;
}

/* The group that member `first` opens; empty if an earlier member opened it. */
static Members group_of(Arena *arena, Member *members, size_t count, size_t first, bool of_tiles)
{
    unsigned number = group_number(&members[first], of_tiles);
    Members group = {0};
    for (size_t i = 0; i < count; i++) {
        if (i != first && (!number || group_number(&members[i], of_tiles) != number))
            continue;
        if (i < first)
            break;
        ARRAY_PUSH(arena, &group, &members[i]);
    }
    return group;
}

static bool color_group(Task *task, const Members *group)
{
    Gfx *pictures = ARENA_NEW(&task->arena, Gfx, group->count);
    GfxPalette *palette = ARENA_NEW(&task->arena, GfxPalette, 1);
    for (size_t i = 0; i < group->count; i++) {
        Member *member = group->items[i];
        const Asset *asset = member->picture->asset;
        GfxRules rules = is_sheet(member) ? sheet_gfx_rules(asset) : background_gfx_rules(asset);
        rules.no_backdrop |= member->picture->no_backdrop;
        rules.in_scene = true;
        rules.room = gfx_takes_what_is_left(&rules) ? member->picture->room : 0;
        if ((group->count > 1 && !gfx_rules_share(task, asset, &rules)) ||
            !gfx_read(task, asset->path, &rules, &pictures[i]))
            return false;
        member->gfx = &pictures[i];
        member->palette = palette;
    }
    return gfx_color(task, pictures, group->count, palette);
}

static const char *tile_form(Arena *arena, const Background *background)
{
    const GfxRules *rules = &background->gfx->rules;
    return text_printf(arena, "%s%ux%u tiles of %u bpp at offset %u",
                       rules->packed ? "packed " : "", rules->shape.width, rules->shape.height,
                       rules->bpp, background->rules.offset);
}

static bool finish_backgrounds(Task *task, const Members *group)
{
    Background *all = ARENA_NEW(&task->arena, Background, group->count);
    for (size_t i = 0; i < group->count; i++) {
        const Member *member = group->items[i];
        all[i] =
            (Background){member->gfx, member->palette, background_map_rules(member->picture->asset),
                         member->picture->product, NULL};
        const char *own = tile_form(&task->arena, &all[i]), *first = tile_form(&task->arena, all);
        if (!text_equal(own, first))
            return task_refuse(task, member->gfx->path,
                               "has %s, and %s has %s; give them the same settings, or do not "
                               "share their tiles",
                               own, all->gfx->path, first);
    }
    Blob tiles;
    if (!background_store(task, all, group->count, &tiles))
        return false;
    for (size_t i = 0; i < group->count; i++)
        if (!background_finish(task, &all[i], &tiles))
            return false;
    return true;
}

bool pictures_convert_together(Task *task, const SharingPicture *pictures, size_t count)
{
    Member *members = ARENA_NEW(&task->arena, Member, count);
    for (size_t i = 0; i < count; i++)
        members[i].picture = &pictures[i];
    for (size_t i = 0; i < count; i++) {
        Members group = group_of(&task->arena, members, count, i, false);
        if (group.count && !color_group(task, &group))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        Members group = group_of(&task->arena, members, count, i, true);
        if (group.count &&
            !(is_sheet(&members[i]) ? sheet_finish(task, pictures[i].asset, members[i].gfx,
                                                   members[i].palette, pictures[i].product)
                                    : finish_backgrounds(task, &group)))
            return false;
    }
    return true;
}

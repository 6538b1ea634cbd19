#include "kinds/scene/roster.h"

#include "base/file.h"
#include "base/names.h"
#include "base/path.h"
#include "snes/video.h"

#define refuse(task, roster, line, ...) task_refuse_line(task, (roster)->path, line, __VA_ARGS__)

const Blob SCENE_OAM = {"oam", ".oam", "oam", "all of OAM", .role = ROLE_DATA};

Blob roster_name_blob(Arena *arena, const char *member, Blob blob)
{
    blob.label = label_symbol(arena, member, blob.label);
    blob.suffix = blob.suffix ? text_printf(arena, "_%s%s", member, blob.suffix) : NULL;
    blob.note = NULL; /* how to load it by itself */
    return blob;
}

bool roster_check_file(Task *task, const Roster *roster, const Entry *entry)
{
    const Value *file = &entry->values[MEMBER_FILE];
    return file_find(&task->arena, file->text) ||
           refuse(task, roster, file->line,
                  "%s is missing; check the name and its capitals, and start the path at this "
                  "file's folder, %s/",
                  file->text, path_folder(&task->arena, roster->path));
}

/* The entry's value for a key that its list may not have, if it is given. */
static const Value *given(const Entry *entry, const char *name, KeyType type)
{
    const KeyTable *list = &SCENE_LISTS[entry->list];
    for (size_t key = 0; key < list->key_count; key++)
        if (text_equal(list->keys[key].name, name) && list->keys[key].type == type)
            return entry->values[key].given ? &entry->values[key] : NULL;
    return NULL;
}

static bool find_owners(Task *task, const Roster *roster, Entry *entry)
{
    const Value *tiles = given(entry, "share-tiles", KEY_TEXT);
    const Value *palette = given(entry, "share-palette", KEY_TEXT), *key = tiles ? tiles : palette;
    entry->palette_owner = entry->tiles_owner = roster->entries.count;
    if (!key)
        return true;
    const Entry *partner = NULL, *entries = roster->entries.items;
    FOR_EACH (earlier, roster->entries)
        if (earlier->list == entry->list && text_equal(earlier->given_name, key->text))
            partner = earlier;
    if (!partner)
        return refuse(task, roster, key->line,
                      "no earlier [[%s]] is called \"%s\"; give its file's name without the "
                      "extension, or its name key",
                      SCENE_LISTS[entry->list].name, key->text);
    if (partner < entries + roster->inherited)
        return refuse(task, roster, key->line,
                      "%s is in the base, whose members stay as they are; move this one there too",
                      key->text);
    if (partner->asset.kind != entry->asset.kind)
        return refuse(task, roster, key->line, "a [%s] cannot share with a [%s]; remove this key",
                      entry->asset.kind->table.name, partner->asset.kind->table.name);
    if (tiles && palette)
        return refuse(task, roster, palette->line,
                      "share-tiles shares the palette too; remove share-palette");
    entry->palette_owner = partner->palette_owner;
    entry->tiles_owner = tiles ? partner->tiles_owner : entry->tiles_owner;
    bool pins_colors = given(entry, "colors-at", KEY_INT);
    return !(pins_colors || (tiles && given(entry, "tiles-at", KEY_INT))) ||
           refuse(task, roster, key->line, "what is shared is pinned by %s; move the pin there",
                  entries[pins_colors ? entry->palette_owner : entry->tiles_owner].given_name);
}

static bool check_name(Task *task, const Roster *roster, const Entry *entry)
{
    const char *name = text_upper(&task->arena, entry->name);
    FOR_EACH (earlier, roster->entries)
        if (text_equal(text_upper(&task->arena, earlier->name), name))
            return refuse(task, roster, entry->line,
                          "this and the entry on line %u%s would both be %s; give one a name key",
                          earlier->line,
                          earlier < roster->entries.items + roster->inherited ? " of the base" : "",
                          name);
    return true;
}

static bool check_kind(Task *task, const Roster *roster, const Entry *entry)
{
    Arena *arena = &task->arena;
    const Asset *member = &entry->asset;
    const char *list = SCENE_LISTS[entry->list].name, *fitting = member->kind->scene_list;
    if (fitting && text_equal(fitting, list))
        return true;
    /* No settings make a map of a picture, or a picture of a map. */
    if (fitting && (entry->list == LEVELS || text_equal(fitting, SCENE_LISTS[LEVELS].name)))
        return roster_check_file(task, roster, entry) &&
               refuse(task, roster, entry->line,
                      "a [[level]] is a Tiled map, and %s is %s; list it as a [[%s]]", member->path,
                      entry->list == LEVELS ? "none" : "one", fitting);
    Buffer tables = {.arena = arena};
    for (Kinds kind = member->kinds; *kind; kind++)
        if ((*kind)->scene_list && text_equal((*kind)->scene_list, list))
            buffer_printf(&tables, "%s[%s]", tables.size ? " or " : "", (*kind)->table.name);
    const char *instead = member->kind->instead ? member->kind->instead : "load it from the game";
    const char *example =
        entry->list == SPRITES ? ", as with the lines `[animation]` and `frame = [32, 32]`" : "";
    return roster_check_file(task, roster, entry) &&
           refuse(task, roster, entry->line, "a [[%s]] is a %s, and %s %s; %s", list,
                  buffer_text(&tables), member->path,
                  member->settings.path ? text_printf(arena, "is a [%s]", member->kind->table.name)
                                        : "has no settings",
                  !member->settings.path
                      ? text_printf(arena, "write %s.toml%s", path_name(member->path), example)
                  : fitting ? text_printf(arena, "list it as a [[%s]]", fitting)
                            : text_join(arena, "take it out of the scene, and ", instead));
}

/* The depth of a level's backgrounds follows from the scene's mode. */
static bool give_mode(Task *task, const Roster *roster, Entry *entry)
{
    int32_t mode = roster->values[SCENE_MODE].number;
    if (video_is_wide((unsigned)mode))
        return refuse(task, roster, entry->line,
                      "a level has cells of 8x8, which Mode %d has not; use another mode", mode);
    return kind_set_key(task, &entry->asset, "mode", text_printf(&task->arena, "%d", mode));
}

static bool read_member(Task *task, const Asset *scene, const Roster *roster, Entry *entry)
{
    Asset *member = &entry->asset;
    const char *path = name_in_project(&task->arena, entry->values[MEMBER_FILE].text);
    if ((text_ends_with(path, SETTINGS_SUFFIX) && !roster_check_file(task, roster, entry)) ||
        !asset_read(task, scene->kinds, path, SCENE_LISTS[entry->list].name, member) ||
        !check_kind(task, roster, entry))
        return false;
    const KeyTable *own = member->settings.table;
    for (size_t key = 0; key < own->key_count; key++) {
        const Value *value = given(entry, own->keys[key].name, own->keys[key].type);
        if (value) {
            member->settings.values[key] = *value;
            member->settings.values[key].line = 0;
        }
    }
    member->membership.in_scene = true;
    if (entry->list == LEVELS && !give_mode(task, roster, entry))
        return false;
    if (!asset_plan(task, member))
        return false;
    member->plan.compress |= roster->values[SCENE_COMPRESS].number;
    const char *name = entry->values[MEMBER_NAME].text;
    entry->given_name = name ? name : member->settings.name ? member->settings.name : member->stem;
    entry->name = kind_symbol(&task->arena, entry->given_name);
    return !member->plan.obstacle ||
           refuse(task, roster, entry->line,
                  "a scene copies whole tiles, maps and palettes; remove %s from %s",
                  member->plan.obstacle, asset_settings_place(member));
}

static bool check_kept(Task *task, const Roster *roster, size_t key)
{
    const Value *kept = &roster->values[key];
    bool sound = kept->count % 2 == 0 && kept->count <= 2 * SCENE_MOST_KEPT;
    for (size_t i = 0; sound && i < kept->count; i += 2)
        sound = kept->numbers[i] <= kept->numbers[i + 1];
    return sound || refuse(task, roster, kept->line,
                           "%s is up to %d pairs of a first and a last, as in [16, 31]",
                           SCENE_KEYS[key].name, SCENE_MOST_KEPT);
}

/* Only the last background may leave one of its colours to the backdrop, and only if nothing else
 * says what that is. */
static void lend_backdrop(Roster *roster)
{
    bool taken = roster->cycles.count || roster->values[SCENE_BACKDROP].given;
    FOR_EACH (entry, roster->entries)
        taken |= entry->asset.plan.sets_colors;
    for (size_t i = roster->entries.count; i-- > roster->inherited;) {
        Entry *entry = &roster->entries.items[i];
        bool is_picture = entry->list != SPRITES && entry->list != EFFECTS && entry->list != TEXTS;
        entry->asset.membership.no_backdrop = taken && is_picture;
        taken |= is_picture;
    }
}

/* A colour that is named by its place has to stay there. */
static void keep_named_colors(Roster *roster)
{
    bool named = roster->cycles.count;
    FOR_EACH (entry, roster->entries)
        named |= entry->asset.plan.names_colors;
    for (size_t i = roster->inherited; named && i < roster->entries.count; i++)
        roster->entries.items[i].asset.plan.reorders = false;
}

static bool read_roster(Task *task, const Asset *scene, unsigned depth, Plan *plan, Roster *roster);

static bool read_base(Task *task, const Asset *scene, unsigned depth, Plan *plan, Roster *roster)
{
    const Value *key = &scene->settings.values[SCENE_BASE];
    const char *path = name_in_project(&task->arena, key->text);
    Roster *base = ARENA_NEW(&task->arena, Roster, 1);
    Asset asset;
    if (depth == SCENE_MOST_BASES)
        return refuse(task, roster, key->line,
                      "its bases go round in a circle, or more than %d deep; remove a base",
                      SCENE_MOST_BASES);
    if (!file_find(&task->arena, path))
        return refuse(task, roster, key->line,
                      "%s is missing; start the path at this file's folder", path);
    if (!asset_read(task, scene->kinds, path, NULL, &asset))
        return false;
    if (asset.kind != scene->kind)
        return refuse(task, roster, key->line, "%s is no [scene]; name one as the base", path);
    if (!settings_check_required(task, &asset.settings, path) ||
        !read_roster(task, &asset, depth + 1, plan, base))
        return false;
    ARRAY_PUSH(&task->arena, &plan->references, path);
    roster->base = base;
    roster->inherited = base->entries.count;
    FOR_EACH (entry, base->entries)
        ARRAY_PUSH(&task->arena, &roster->entries, *entry);
    FOR_EACH (cycle, base->cycles)
        ARRAY_PUSH(&task->arena, &roster->cycles,
                   (Entry){CYCLES, cycle->values, .line = key->line});
    for (size_t i = 0; i < SCENE_KEY_COUNT; i++)
        if (!roster->values[i].given && i != KEEP_VRAM && i != KEEP_CGRAM) {
            roster->values[i] = base->values[i];
            roster->values[i].line = key->line;
        }
    return true;
}

static bool read_roster(Task *task, const Asset *scene, unsigned depth, Plan *plan, Roster *roster)
{
    roster->path = asset_settings_place(scene);
    for (size_t i = 0; i < SCENE_KEY_COUNT; i++)
        roster->values[i] = scene->settings.values[i];
    if (roster->values[SCENE_BASE].given && !read_base(task, scene, depth, plan, roster))
        return false;
    FOR_EACH (listed, scene->settings.entries) {
        Entry entry = {(MemberList)listed->list, listed->values, listed->line};
        if (entry.list == CYCLES) {
            ARRAY_PUSH(&task->arena, &roster->cycles, entry);
            continue;
        }
        if (roster->entries.count == SCENE_MOST_MEMBERS)
            return refuse(task, roster, entry.line,
                          "a scene has at most %d members; join sprite sheets, or load some apart",
                          SCENE_MOST_MEMBERS);
        if (!read_member(task, scene, roster, &entry) || !check_name(task, roster, &entry) ||
            !find_owners(task, roster, &entry))
            return false;
        plan_add_member(task, plan, &entry.asset);
        ARRAY_PUSH(&task->arena, &roster->entries, entry);
    }
    lend_backdrop(roster);
    keep_named_colors(roster);
    return check_kept(task, roster, KEEP_VRAM) && check_kept(task, roster, KEEP_CGRAM);
}

bool roster_plan(Task *task, const Asset *scene, Plan *plan)
{
    Roster *roster = ARENA_NEW(&task->arena, Roster, 1);
    if (!read_roster(task, scene, 0, plan, roster))
        return false;
    if (!roster->entries.count)
        return refuse(task, roster, 0,
                      "the scene is empty; add a [[background]], [[sprite]] or [[effect]] with its "
                      "file");
    bool has_sprites = false;
    FOR_EACH (entry, roster->entries) {
        bool own_tiles = entry == &roster->entries.items[entry->tiles_owner];
        FOR_EACH (blob, entry->asset.plan.blobs)
            if (blob->role != ROLE_PALETTE && (blob->role != ROLE_TILES || own_tiles))
                ARRAY_PUSH(&task->arena, &plan->blobs,
                           roster_name_blob(&task->arena, entry->name, *blob));
        has_sprites |= entry->list == SPRITES;
    }
    plan_add(task, plan, &BLOB_PALETTE);
    if (has_sprites)
        plan_add(task, plan, &SCENE_OAM);
    plan->detail = roster;
    plan->standalone = true;
    return true;
}

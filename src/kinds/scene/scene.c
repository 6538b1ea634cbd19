/* [scene]: its keys, and what can be told from them without reading a picture. */
#include "kinds/scene/layout.h"

#include "base/file.h"
#include "base/path.h"
#include "kinds/tileset/tileset.h"

static const Key KEYS[] = {
    [SCENE_MODE] = {"mode", KEY_INT, "The video mode; 7 under a horizon", .fallback = 1,
                    .max = MODE7},
    [SCENE_BACKDROP] = {"backdrop", KEY_COLOR,
                        "CGRAM's colour 0; that of the rearmost background if not given",
                        .optional = true},
    [SCENE_BG3_IN_FRONT] = {"bg3-in-front", KEY_FLAG,
                            "In Mode 1, BG3's tiles with priority cover everything"},
    [SCENE_SPRITES_AT] = {"sprites-at", KEY_INT, "Pins the sprites' tiles: a word of VRAM",
                          .max = VRAM_WORDS - 1, .optional = true},
    [KEEP_VRAM] = {"keep-vram", KEY_INTS, "Pairs of first and last words to leave to the game",
                   .max = VRAM_WORDS - 1, .optional = true},
    [KEEP_CGRAM] = {"keep-cgram", KEY_INTS, "Pairs of first and last colours to leave to the game",
                    .max = CGRAM_COLORS - 1, .optional = true},
};

/* clang-format off */
#define MEMBER_KEYS(what)                                                                          \
    [MEMBER_FILE] = {"file", KEY_PATH, what, .required = true},                                    \
    [MEMBER_NAME] = {"name", KEY_TEXT, "Its part of each symbol; the file's name if not given",    \
                     .optional = true}

#define PICTURE_KEYS                                                                               \
    MEMBER_KEYS("The picture, which is converted with its own settings"),                          \
    [MEMBER_SHARE_PALETTE] = {"share-palette", KEY_TEXT,                                           \
                              "The name of an earlier one to have one palette with",               \
                              .optional = true},                                                   \
    [MEMBER_COLORS_AT] = {"colors-at", KEY_INT, "Pins its palette: a colour of CGRAM",             \
                          .max = CGRAM_COLORS - 1, .optional = true},                              \
    [MEMBER_MASKED] = {"masked", KEY_FLAG, "Seen only inside the scene's window, if it has one",   \
                       .fallback = 1}
/* clang-format on */

enum { LARGEST_SCROLL = 1023, LARGEST_FRAME = 65535 };

static const Key BACKGROUND_KEYS[] = {
    PICTURE_KEYS,
    [BG_LAYER] = {"layer", KEY_INT, "BG1 to BG4; the first free one of its depth if not given",
                  .min = 1, .max = LAYER_COUNT, .optional = true},
    [BG_SCROLL] = {"scroll", KEY_INTS, "Its pixel, x and y, at the top left of the screen",
                   .min = -LARGEST_SCROLL, .max = LARGEST_SCROLL, .length = 2, .optional = true},
    [BG_SHARE_TILES] = {"share-tiles", KEY_TEXT,
                        "The name of an earlier one to have one tileset and palette with",
                        .optional = true},
    [BG_TILES_AT] = {"tiles-at", KEY_INT, "Pins its tiles: a word of VRAM", .max = VRAM_WORDS - 1,
                     .optional = true},
    [BG_MAP_AT] = {"map-at", KEY_INT, "Pins its map: a word of VRAM", .max = VRAM_WORDS - 1,
                   .optional = true},
};

static const Key SPRITE_KEYS[] = {
    PICTURE_KEYS,
    [SHEET_AT] = {"at", KEY_INTS, "Shows one frame with its top left at this x and y",
                  .min = -SCREEN_WIDTH, .max = SCREEN_WIDTH - 1, .length = 2, .optional = true},
    [SHEET_FRAME] = {"frame", KEY_INT, "The metasprite, or else the block, that is shown",
                     .max = LARGEST_FRAME},
    [SHEET_FIRST_TILE] = {"first-tile", KEY_INT, "Pins its tiles among the sprites'",
                          .max = SPRITE_TILES - 1, .optional = true},
};

static const Key EFFECT_KEYS[] = {
    MEMBER_KEYS("The effect's picture, or its settings file if it has none"),
    [EFFECT_CHANNEL] = {"channel", KEY_INT, "Pins its HDMA channel, or the first of its four",
                        .max = HDMA_CHANNELS - 1, .optional = true},
};

extern const Kind KIND_GRADIENT, KIND_WAVE, KIND_WINDOW, KIND_HORIZON, KIND_PERSPECTIVE;

#define OWN_TABLES(...)                                                                            \
    .own_tables = (const KeyTable *const[])                                                        \
    {                                                                                              \
        __VA_ARGS__, NULL                                                                          \
    }

static const KeyTable LISTS[] = {
    [BACKGROUNDS] = {"background", BACKGROUND_KEYS, .key_count = COUNT_OF(BACKGROUND_KEYS),
                     OWN_TABLES(&KIND_TILESET.table)},
    [SPRITES] = {"sprite", SPRITE_KEYS, .key_count = COUNT_OF(SPRITE_KEYS),
                 OWN_TABLES(&KIND_SHEET.table)},
    [EFFECTS] = {"effect", EFFECT_KEYS, .key_count = COUNT_OF(EFFECT_KEYS),
                 OWN_TABLES(&KIND_GRADIENT.table, &KIND_WAVE.table, &KIND_WINDOW.table,
                            &KIND_HORIZON.table, &KIND_PERSPECTIVE.table)},
};

static const SettingsEntry *entry_of(const Asset *scene, size_t index)
{
    return &scene->settings.entries.items[index];
}

static const char *given_name(const Asset *scene, size_t index)
{
    const Asset *member = &scene->members[index];
    const char *name = entry_of(scene, index)->values[MEMBER_NAME].text;
    return name ? name : member->settings.name ? member->settings.name : member->stem;
}

const char *scene_member_name(Arena *arena, const Asset *scene, size_t index)
{
    return kind_symbol(arena, given_name(scene, index));
}

static bool shares_tiles(const Asset *scene, size_t index)
{
    const SettingsEntry *entry = entry_of(scene, index);
    return entry->list == BACKGROUNDS && entry->values[BG_SHARE_TILES].given;
}

/* The key by which a member names another, or NULL. */
static const Value *sharing_key(const Asset *scene, size_t index)
{
    const SettingsEntry *entry = entry_of(scene, index);
    if (shares_tiles(scene, index))
        return &entry->values[BG_SHARE_TILES];
    bool shares = entry->list != EFFECTS && entry->values[MEMBER_SHARE_PALETTE].given;
    return shares ? &entry->values[MEMBER_SHARE_PALETTE] : NULL;
}

/* The earlier member that a member names, or else itself. */
static size_t partner_of(const Asset *scene, size_t index)
{
    const Value *key = sharing_key(scene, index);
    for (size_t earlier = 0; key && earlier < index; earlier++)
        if (entry_of(scene, earlier)->list == entry_of(scene, index)->list &&
            text_equal(given_name(scene, earlier), key->text))
            return earlier;
    return index;
}

size_t scene_palette_owner(const Asset *scene, size_t index)
{
    size_t partner = partner_of(scene, index);
    return partner == index ? index : scene_palette_owner(scene, partner);
}

size_t scene_tiles_owner(const Asset *scene, size_t index)
{
    size_t partner = shares_tiles(scene, index) ? partner_of(scene, index) : index;
    return partner == index ? index : scene_tiles_owner(scene, partner);
}

/* Only the last background, and only if nothing else says what the backdrop is. */
bool scene_lends_backdrop(const Asset *scene, size_t index)
{
    for (size_t i = 0; i < scene->settings.entries.count; i++)
        if (scene->members[i].kind == kind_find("image", "gradient") ||
            (i > index && entry_of(scene, i)->list == BACKGROUNDS))
            return false;
    return !scene->settings.values[SCENE_BACKDROP].given;
}

#define refuse(task, scene, line, ...)                                                             \
    task_refuse_line(task, asset_settings_place(scene), line, __VA_ARGS__)

bool scene_check_file(Task *task, const Asset *scene, size_t index)
{
    const Value *file = &entry_of(scene, index)->values[MEMBER_FILE];
    return file_exists(file->text) ||
           refuse(task, scene, file->line,
                  "%s is missing; check the name and its capitals, and start the path at this "
                  "file's folder, %s/",
                  file->text, path_folder(&task->arena, asset_settings_place(scene)));
}

static bool check_sharing(Task *task, const Asset *scene, size_t index)
{
    const SettingsEntry *entry = entry_of(scene, index);
    const Value *key = sharing_key(scene, index), *values = entry->values;
    size_t owner = scene_palette_owner(scene, index);
    bool tiles = shares_tiles(scene, index);
    if (!key)
        return true;
    if (owner == index)
        return refuse(task, scene, key->line,
                      "no earlier [[%s]] is called \"%s\"; give its file's name without the "
                      "extension, or its name key",
                      LISTS[entry->list].name, key->text);
    if (tiles && values[MEMBER_SHARE_PALETTE].given)
        return refuse(task, scene, values[MEMBER_SHARE_PALETTE].line,
                      "share-tiles shares the palette too; remove share-palette");
    if (!values[MEMBER_COLORS_AT].given && !(tiles && values[BG_TILES_AT].given))
        return true;
    return refuse(task, scene, key->line, "what is shared is pinned by %s; move the pin there",
                  given_name(scene, values[MEMBER_COLORS_AT].given
                                        ? owner
                                        : scene_tiles_owner(scene, index)));
}

static bool check_name(Task *task, const Asset *scene, size_t index)
{
    Arena *arena = &task->arena;
    const char *name = text_upper(arena, scene_member_name(arena, scene, index));
    for (size_t earlier = 0; earlier < index; earlier++)
        if (text_equal(text_upper(arena, scene_member_name(arena, scene, earlier)), name))
            return refuse(task, scene, entry_of(scene, index)->line,
                          "this and the entry on line %u would both be %s; give one a name key",
                          entry_of(scene, earlier)->line, name);
    return true;
}

/* The list that an asset belongs in, or NULL. */
static const KeyTable *list_for(const Asset *member)
{
    const Texts *suffixes = &member->plan.suffixes;
    if (member->kind == &KIND_TILESET)
        return &LISTS[BACKGROUNDS];
    if (member->kind == &KIND_SHEET)
        return &LISTS[SPRITES];
    return suffixes->count && text_ends_with(suffixes->items[0], ".hdma") ? &LISTS[EFFECTS] : NULL;
}

static bool check_kind(Task *task, const Asset *scene, size_t index)
{
    static const char *const NEEDS[] = {[BACKGROUNDS] = "[convert] of opensnes-tileset",
                                        [SPRITES] = "[sheet] of opensnes-sprite",
                                        [EFFECTS] = "an HDMA table of opensnes-image"};
    const SettingsEntry *entry = entry_of(scene, index);
    const Asset *member = &scene->members[index];
    const KeyTable *fitting = list_for(member);
    if (fitting == &LISTS[entry->list])
        return true;
    if (!scene_check_file(task, scene, index))
        return false;
    return refuse(
        task, scene, entry->line, "a [[%s]] is %s, and %s %s; %s", LISTS[entry->list].name,
        NEEDS[entry->list], member->path,
        member->settings.path ? text_printf(&task->arena, "is a [%s]", member->kind->table.name)
                              : "has no settings",
        !member->settings.path ? text_printf(&task->arena, "write %s.toml", path_name(member->path))
        : fitting              ? text_printf(&task->arena, "list it as a [[%s]]", fitting->name)
        : member->kind == kind_find("image", "hicolor")
            ? "take it out of the scene, and show it from the game as docs/hicolor.md says"
            : "take it out of the scene, and load it from the game");
}

static bool plan_member(Task *task, const Asset *scene, size_t index, Plan *plan)
{
    const SettingsEntry *entry = entry_of(scene, index);
    const Asset *member = &scene->members[index];
    const Texts *suffixes = &member->plan.suffixes;
    const char *obstacle = member->plan.module                ? "lz"
                           : texts_contain(suffixes, ".mtl")  ? "metatiles"
                           : texts_contain(suffixes, ".cmap") ? "column-major"
                           : entry->list != EFFECTS && !texts_contain(suffixes, ".pal")
                               ? "no-palette"
                               : NULL;
    if (obstacle)
        return refuse(task, scene, entry->line,
                      "a scene copies whole tiles, maps and palettes; remove %s from %s", obstacle,
                      member->settings.path);
    const char *name = scene_member_name(&task->arena, scene, index);
    for (size_t i = 0; i < suffixes->count; i++) {
        const char *suffix = suffixes->items[i];
        bool is_tiles = text_equal(suffix, ".pic") || text_equal(suffix, ".pc7");
        if (!text_equal(suffix, ".pal") && !(is_tiles && shares_tiles(scene, index)))
            plan_add(task, plan, scene_suffix(&task->arena, name, suffix));
    }
    return true;
}

static bool check_kept(Task *task, const Asset *scene, size_t key)
{
    const Value *kept = &scene->settings.values[key];
    bool sound = kept->count % 2 == 0 && kept->count <= 2 * SCENE_MOST_KEPT;
    for (size_t i = 0; sound && i < kept->count; i += 2)
        sound = kept->numbers[i] <= kept->numbers[i + 1];
    return sound || refuse(task, scene, kept->line,
                           "%s is up to %d pairs of a first and a last, as in [16, 31]",
                           KEYS[key].name, SCENE_MOST_KEPT);
}

static bool plan_scene(Task *task, const Asset *scene, Plan *plan)
{
    size_t count = scene->settings.entries.count;
    if (count == 0)
        return refuse(task, scene, 0,
                      "the scene is empty; add a [[background]], [[sprite]] or [[effect]] with its "
                      "file");
    if (count > SCENE_MOST_MEMBERS)
        return refuse(task, scene, entry_of(scene, SCENE_MOST_MEMBERS)->line,
                      "a scene has at most %d members; join sprite sheets, or load some apart",
                      SCENE_MOST_MEMBERS);
    bool has_sprites = false;
    for (size_t i = 0; i < count; i++) {
        if (!check_kind(task, scene, i) || !check_name(task, scene, i) ||
            !check_sharing(task, scene, i) || !plan_member(task, scene, i, plan))
            return false;
        has_sprites |= entry_of(scene, i)->list == SPRITES;
    }
    plan_add(task, plan, ".pal");
    if (has_sprites)
        plan_add(task, plan, ".oam");
    return check_kept(task, scene, KEEP_VRAM) && check_kept(task, scene, KEEP_CGRAM);
}

const Kind KIND_SCENE = {
    .tool = "assets",
    .table = {"scene", KEYS, COUNT_OF(KEYS), LISTS, .list_count = COUNT_OF(LISTS)},
    .summary = "Places backgrounds, sprites and effects in VRAM, CGRAM and the HDMA channels",
    .json_list = "scenes",
    .has_members = true,
    .plan = plan_scene,
};

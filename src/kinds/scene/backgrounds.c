/* A scene's backgrounds: the layer of each, and its tiles and map in VRAM. */
#include "kinds/scene/levels.h"
#include "snes/tile.h"

enum { MODE7_WORDS = MODE7_SIDE * MODE7_SIDE, LARGE_CELL = 2 * TILE_SIDE };

/* Modes 2, 4 and 6 read two rows of BG3's map, whether it is shown or not. */
enum { COLUMN_SCROLL_WORDS = 2 * SCREEN_SIDE };

static bool check_mode(Scene *scene, Member *member)
{
    const char *path = member->asset->path;
    const MapGeometry *map = background_geometry(member);
    bool is_plane = map->layout == MAP_BYTES;
    member->mode = is_plane ? MODE7 : scene->mode;
    if (is_plane && scene->values[SCENE_MODE].number != MODE7)
        return scene_refuse(
            scene, member->line,
            "%s is a Mode 7 picture; set mode = 7 in [scene], or change its settings", path);
    if (!is_plane && member->mode == MODE7 && scene->camera)
        return scene_refuse(scene, member->line,
                            "%s is not a Mode 7 picture, and %s leaves no lines for a sky; set "
                            "mode = 7 in the picture's settings, or raise the camera's `split`",
                            path, scene->camera->asset->path);
    if (!is_plane && (member->mode == MODE7 || member->tiles.tiles.packed))
        return scene_refuse(scene, member->line, "%s %s", path,
                            member->mode == MODE7
                                ? "is not a Mode 7 picture; set mode = 7 in its settings, or add a "
                                  "[camera] or [horizon] effect to make it the sky"
                                : "has packed tiles, which only Mode 7 reads; remove its pack key");
    if (map->cell_width != (video_is_wide(member->mode) ? LARGE_CELL : map->cell_height))
        return scene_refuse(scene, member->line,
                            "%s has cells of %ux%u, which Mode %u has not; set mode = %u in its "
                            "settings",
                            path, map->cell_width, map->cell_height, member->mode,
                            video_is_wide(member->mode) ? member->mode : 1);
    unsigned side = is_plane ? MODE7_SIDE : 2 * SCREEN_SIDE;
    bool can_scroll = scene->values[SCENE_MODE].number != MODE7 && !video_is_wide(member->mode);
    if (MAX(map->width, map->height) > side && !can_scroll)
        return scene_refuse(scene, member->line,
                            "%s is %ux%u, and a layer holds at most %ux%u; crop it, since only "
                            "Modes 0 to 4 can scroll a larger picture",
                            path, map->width * map->cell_width, map->height * map->cell_height,
                            side * map->cell_width, side * map->cell_height);
    return true;
}

/* A member that has no layer yet is on none. */
enum { NO_LAYER = LAYER_COUNT };

static const Member *on_layer(const Scene *scene, unsigned mode, unsigned layer)
{
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        if (member->mode == mode && member->layer == layer)
            return member;
    }
    return NULL;
}

static bool refuse_layer(Scene *scene, const Member *member)
{
    Buffer layers = {.arena = &scene->task->arena};
    for (unsigned layer = 0; layer < LAYER_COUNT && video_depth(member->mode, layer); layer++) {
        const Member *user = on_layer(scene, member->mode, layer);
        buffer_printf(&layers, "%sBG%u at %u bpp (%s)", layer ? ", " : "", layer + 1,
                      video_depth(member->mode, layer), user ? user->name : "free");
    }
    const Value *wanted = &member->values[BG_LAYER];
    return scene_refuse(scene, wanted->given ? wanted->line : member->line,
                        "%s, at %u bpp, %s: Mode %u has %s; change its bpp, its layer or the mode",
                        member->plane ? text_printf(layers.arena, "layer \"%s\" of %s",
                                                    member->plane->layer_name, member->asset->path)
                                      : member->asset->path,
                        member->tiles.tiles.bpp,
                        wanted->given ? text_printf(layers.arena, "cannot be BG%d", wanted->number)
                                      : "has no layer",
                        member->mode, buffer_text(&layers));
}

static bool is_pinned(const Member *member)
{
    return member->inherited || member->values[BG_LAYER].given;
}

static bool choose_layer(Scene *scene, Member *member)
{
    const Value *wanted = &member->values[BG_LAYER];
    /* A sky tries BG1 last, since that scrolls with the ground. */
    unsigned first = member->inherited ? member->inherited->layer
                     : wanted->given   ? (unsigned)wanted->number - 1
                                       : scene->horizon != NULL;
    unsigned choices = is_pinned(member) ? 1 : LAYER_COUNT;
    if (member->plane && member->plane != scene->level->planes.items && !is_pinned(member)) {
        first = member[-1].layer + 1;
        choices = LAYER_COUNT - first;
    }
    for (unsigned i = 0; i < choices; i++) {
        unsigned layer = (first + i) % LAYER_COUNT;
        if (video_depth(member->mode, layer) == member->tiles.tiles.bpp &&
            !on_layer(scene, member->mode, layer)) {
            member->layer = layer;
            return true;
        }
    }
    return refuse_layer(scene, member);
}

static bool choose_layers(Scene *scene)
{
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        member->layer = NO_LAYER;
        if (!check_mode(scene, member))
            return false;
    }
    for (int given = 1; given >= 0; given--) {
        for (size_t i = 0; i < scene->roster->entries.count; i++) {
            /* A level's planes choose where it is listed. */
            Member *member = &scene->members[i], *end = member + 1;
            if (member == scene->level_member) {
                end = scene->end;
                member = end - scene->level->planes.count;
            }
            for (; member < end; member++)
                if (member->list == BACKGROUNDS && is_pinned(member) == given &&
                    !choose_layer(scene, member))
                    return false;
        }
    }
    return true;
}

int32_t background_scroll(const Member *member, unsigned axis)
{
    return member->values[BG_SCROLL].given ? member->values[BG_SCROLL].numbers[axis] : 0;
}

static bool check_sharing(Scene *scene, const Member *member)
{
    const Member *owner = member->palette_owner, *ground = on_layer(scene, MODE7, 0);
    if (member->mode == 0 && owner != member)
        return scene_refuse(scene, member->line,
                            "in Mode 0 each layer has colours of its own, so %s cannot share those "
                            "of %s; remove the key",
                            member->name, owner->name);
    for (unsigned axis = 0; ground && !scene->camera && member->layer == 0 && axis < 2; axis++)
        if (background_scroll(member, axis) != background_scroll(ground, axis))
            return scene_refuse(scene, member->line,
                                "%s and %s are both BG1, which has one scroll; give them the same",
                                member->name, ground->name);
    return true;
}

static unsigned tile_words(const Member *member)
{
    return (unsigned)tile_size(member->tiles.tiles.bpp) / 2;
}

static bool claim_plane(Scene *scene, Member *member)
{
    for (size_t key = BG_TILES_AT; key <= BG_MAP_AT; key++)
        if (member->values[key].number)
            return scene_refuse(scene, member->values[key].line,
                                "Mode 7 has its tiles and its map at 0; remove this key");
    Claim claim = {text_join(&scene->task->arena, member->name, " tiles and map"), MODE7_WORDS, 1,
                   .high = VRAM_WORDS, .pinned = true};
    member->tiles_claim = member->map_claim = memory_claim(&scene->vram, claim, NULL, member->line);
    return true;
}

static bool unpack(Scene *scene, Member *member)
{
    const MapGeometry *map = background_geometry(member);
    return member->plane || background_is_large(member)
               ? scrolling_unpack(scene, member)
               : map_unpack(scene, member, map->width, map->height);
}

static void claim_map(Scene *scene, Member *member)
{
    Claim claim = {text_join(&scene->task->arena, member->name, " map"),
                   member->columns * member->rows,
                   scrolling_moves(member) ? 2 * MAP_BASE_STEP : MAP_BASE_STEP, .high = VRAM_WORDS};
    member->map_claim = memory_claim(&scene->vram, claim, &member->values[BG_MAP_AT], member->line);
}

/* Tiles start at their layer's base if there is room, and else anywhere after it, since we number
 * the map to match. */
static void claim_tiles(Scene *scene, Member *member)
{
    Claim claim = {
        .owner = text_join(&scene->task->arena, member->name, " tiles"),
        .size = member->tiles.tiles.count * tile_words(member),
        .align = tile_words(member),
        .high = VRAM_WORDS,
        .base_step = TILE_BASE_STEP,
        .reach = MAP_MOST_TILES * tile_words(member),
    };
    member->tiles_claim =
        memory_claim(&scene->vram, claim, &member->values[BG_TILES_AT], member->line);
    memory_wish(&scene->vram)->align = TILE_BASE_STEP;
}

/* Maps come before tiles, so that a few more tiles move as little as can be. */
bool backgrounds_claim(Scene *scene)
{
    if (!choose_layers(scene) || !scrolling_measure(scene))
        return false;
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        if (!check_sharing(scene, member) ||
            !(member->mode == MODE7 ? claim_plane(scene, member) : unpack(scene, member)))
            return false;
        if (member->mode != MODE7)
            claim_map(scene, member);
        if (member->tiles.tiles.bpp == 8)
            map_note_deep_colors(&scene->task->arena, member);
    }
    if (video_has_column_scroll(scene->mode)) {
        Claim claim = {"column scrolls", COLUMN_SCROLL_WORDS, MAP_BASE_STEP, .high = VRAM_WORDS};
        scene->column_scroll_claim =
            memory_claim(&scene->vram, claim, NULL, scene->values[SCENE_MODE].line);
    }
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        if (member->mode != MODE7 && member->tiles_owner == member)
            claim_tiles(scene, member);
    }
    return true;
}

unsigned backgrounds_shown(const Scene *scene, unsigned mode)
{
    unsigned layers = 0;
    for (unsigned layer = 0; layer < LAYER_COUNT; layer++)
        layers |= on_layer(scene, mode, layer) ? 1U << layer : 0;
    return layers;
}

unsigned backgrounds_bgmode(const Scene *scene, unsigned mode)
{
    unsigned bgmode = mode;
    if (mode == 1 && scene->values[SCENE_BG3_IN_FRONT].number)
        bgmode |= BGMODE_BG3_IN_FRONT;
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        if (member->mode == mode && !member->plane &&
            background_geometry(member)->cell_height == LARGE_CELL)
            bgmode |= (unsigned)BGMODE_LARGE_CELLS << member->layer;
    }
    return bgmode;
}

static Blob add_tiles(Scene *scene, const Member *member)
{
    Blob tiles = member->tiles;
    tiles.bytes = map_place_pixels(&scene->task->arena, member, tiles.bytes);
    return scene_add_blob(scene, member, tiles);
}

static Blob add_map(Scene *scene, const Member *member, Bytes bytes, MapGeometry geometry)
{
    Blob map = *product_find(member->product, ROLE_MAP);
    geometry.cell_width = map.map.cell_width;
    geometry.cell_height = map.map.cell_height;
    map.bytes = bytes;
    map.map = geometry;
    return scene_add_blob(scene, member, map);
}

static void load_plane(Scene *scene, const Member *member)
{
    const Blob *own = product_find(member->product, ROLE_MAP);
    Bytes plane = video_mode7_plane(&scene->task->arena, own->bytes, own->map.width,
                                    own->map.height, own->map.tile_offset);
    Blob tiles = add_tiles(scene, member);
    Blob map = add_map(scene, member, plane,
                       (MapGeometry){MAP_BYTES, .width = MODE7_SIDE, .height = MODE7_SIDE});
    load_mode7(scene->list, &tiles, &map);

    const Member *scaler = effects_find(scene, PPU_M7A);
    int32_t pivot = scaler ? load_mode7_pivot(scaler->product) : SCREEN_HEIGHT / 2;
    load_mode7_view(scene->list, background_scroll(member, 0), background_scroll(member, 1), pivot);
    scene_add_number(scene, member, "PIVOT_X", SCREEN_WIDTH / 2, "M7X is the x scroll plus this");
    scene_add_number(scene, member, "PIVOT_Y", pivot - SCROLL_TO_TOP,
                     "M7Y is the y scroll plus this");
}

static void load_layer(Scene *scene, const Member *member)
{
    uint32_t tiles_at = member->tiles_owner->tiles_claim->start, map_at = member->map_claim->start;
    if (member->tiles_owner == member) {
        Blob tiles = add_tiles(scene, member);
        load_vram(scene->list, &tiles, tiles_at);
    }
    Bytes words = map_pack(&scene->task->arena, member);
    if (scrolling_moves(member)) {
        scene->list->preview_only = true;
        load_vram(scene->list, &(Blob){.role = ROLE_MAP, .bytes = words}, map_at);
        load_scroll(scene->list, member->layer, scrolling_start(scene, member, 0),
                    scrolling_start(scene, member, 1));
        scene->list->preview_only = false;
    } else {
        Blob map =
            add_map(scene, member, words,
                    (MapGeometry){MAP_SCREENS, .width = member->columns, .height = member->rows});
        load_vram(scene->list, &map, map_at);
        load_scroll(scene->list, member->layer, background_scroll(member, 0),
                    background_scroll(member, 1));
    }

    scene_add_hex(scene, member, "TILES_AT", tiles_at, "in VRAM, in words");
    scene_add_number(scene, member, "FIRST_TILE", map_first_tile(member), "its number in the map");
    scene_add_hex(scene, member, "MAP_AT", map_at, NULL);
    scene_set_register(scene, PPU_BG1SC + member->layer,
                       map_at / MAP_BASE_STEP << 2 | (unsigned)(member->rows > SCREEN_SIDE) << 1 |
                           (member->columns > SCREEN_SIDE));
}

static void load_column_scrolls(Scene *scene)
{
    uint32_t start = scene->column_scroll_claim->start;
    static const uint8_t ZEROS[2 * COLUMN_SCROLL_WORDS];
    load_vram(scene->list,
              product_add(scene->product, &(Blob){"column_scrolls", .role = ROLE_DATA},
                          (Bytes){ZEROS, sizeof ZEROS}, NULL),
              start);
    load_word(scene->list, PPU_BG1HOFS + 2 * BG3, 0);
    load_word(scene->list, PPU_BG1VOFS + 2 * BG3, 0);
    scene_add_hex(scene, NULL, "COLUMN_SCROLLS_AT", start, "in VRAM, in words; all off");
    scene_set_register(scene, PPU_BG1SC + BG3, start / MAP_BASE_STEP << 2);
}

static void add_scroll_constants(Scene *scene, const Member *member)
{
    scene_add_hex(scene, member, "HOFS", PPU_PAGE + PPU_BG1HOFS + 2 * member->layer,
                  "its scroll registers");
    scene_add_hex(scene, member, "VOFS", PPU_PAGE + PPU_BG1VOFS + 2 * member->layer, NULL);
    scene_add_number(scene, member, "SCROLL_X", background_scroll(member, 0),
                     "what they are loaded with");
    scene_add_number(scene, member, "SCROLL_Y", background_scroll(member, 1) + SCROLL_TO_TOP, NULL);
}

bool backgrounds_load(Scene *scene)
{
    unsigned tile_bases = 0;
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        scene_add_number(scene, member, "LAYER", member->layer + 1, "BG1 is 1");
        if (!scrolling_moves(member))
            add_scroll_constants(scene, member);
        if (member->mode == MODE7)
            load_plane(scene, member);
        else
            load_layer(scene, member);
        tile_bases |= member->tiles_owner->tiles_claim->start / TILE_BASE_STEP << 4 * member->layer;
    }
    if (scene->column_scroll_claim)
        load_column_scrolls(scene);
    scene_set_register(scene, PPU_BG12NBA, tile_bases & 255);
    scene_set_register(scene, PPU_BG34NBA, tile_bases >> 8);
    return true;
}

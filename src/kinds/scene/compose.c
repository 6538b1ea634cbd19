/* From the products of a scene's members to the scene's own. */
#include "kinds/scene/actors.h"
#include "kinds/scene/camera.h"
#include "kinds/scene/layout.h"
#include "kinds/scene/levels.h"
#include "product/packing.h"

enum { FIXED_COLOR_BLACK = 0xE0 };

static void meet_members(Scene *scene, const Product *products)
{
    const Roster *roster = scene->roster;
    scene->members = scene->end =
        ARENA_NEW(&scene->task->arena, Member, roster->entries.count + LAYER_COUNT);
    for (size_t i = 0; i < roster->entries.count; i++) {
        const Entry *entry = &roster->entries.items[i];
        const Blob *tiles = product_find(&products[i], ROLE_TILES);
        Member *member = scene->end++;
        *member = (Member){entry->list, entry->values, entry->line,
                           entry->name, &entry->asset, .product = &products[i]};
        if (i < roster->inherited) {
            member->inherited = &scene->base->members[i];
            member->line = scene->values[SCENE_BASE].line;
        }
        if (!tiles)
            continue;
        member->tiles = *tiles;
        member->palette_owner = &scene->members[entry->palette_owner];
        member->tiles_owner = &scene->members[entry->tiles_owner];
    }
}

static void keep(Memory *memory, const Value *pairs, uint32_t size)
{
    for (size_t i = 0; i < pairs->count; i += 2) {
        uint32_t first = (uint32_t)pairs->numbers[i], last = (uint32_t)pairs->numbers[i + 1];
        Claim claim = {"the game's own", last - first + 1, 1,
                       .high = size,     .pinned = true,   .start = first};
        memory_claim(memory, claim, NULL, pairs->line);
    }
}

static bool share_out_vram(Scene *scene)
{
    return memory_share_out(scene, &scene->vram);
}

static bool share_out_channels(Scene *scene)
{
    return memory_share_out(scene, &scene->channels);
}

typedef bool Step(Scene *scene);

/* clang-format off */
static Step *const PLACING[] = {
    levels_expand,
    effects_claim,
    sprites_claim,
    text_claim,
    backgrounds_claim,
    text_follow_host,
    landscape_fit,
    effects_claim_channels,
    share_out_vram,
    colors_share_out,
    share_out_channels,
};
/* clang-format on */

bool scene_place(Scene *scene, const Product *products)
{
    scene->mode = (unsigned)scene->values[SCENE_MODE].number;
    meet_members(scene, products);
    scene->vram = (Memory){
        "VRAM", "word", "set flip, share-tiles or max-tiles, or use smaller pictures", .hex = true};
    scene->cgram =
        (Memory){"CGRAM", "colour",
                 .way_out = "set share-palette, or quantize and palettes, or use fewer colours"};
    scene->channels = (Memory){"the HDMA channels", "channel",
                               .way_out = "remove an effect, or pin one to channel 7 if the game "
                                          "copies nothing on it"};
    scene->sprite_tiles =
        (Memory){"the sprites' tiles", "tile",
                 .way_out = "set compact and flip, or load some frames as they are needed"};
    if (scene->base) {
        scene->vram.base = &scene->base->vram;
        scene->cgram.base = &scene->base->cgram;
        scene->channels.base = &scene->base->channels;
        scene->sprite_tiles.base = &scene->base->sprite_tiles;
    }
    for (const Scene *keeper = scene; keeper; keeper = keeper->base) {
        keep(&scene->vram, &keeper->values[KEEP_VRAM], VRAM_WORDS);
        keep(&scene->cgram, &keeper->values[KEEP_CGRAM], CGRAM_COLORS);
    }
    for (size_t i = 0; i < COUNT_OF(PLACING); i++)
        if (!PLACING[i](scene))
            return false;
    return true;
}

/* Also undoes what an earlier screen may have turned on. */
static bool load_screen(Scene *scene)
{
    unsigned layers = backgrounds_shown(scene, scene->mode) | sprites_shown(scene);
    scene_set_register(scene, PPU_BGMODE, backgrounds_bgmode(scene, scene->mode));
    scene_set_register(scene, PPU_TM, layers);
    /* In a wide mode, every other pixel comes from the sub screen. */
    scene_set_register(scene, PPU_TS, video_is_wide(scene->mode) ? layers : 0);
    static const PpuRegister CLEARED[] = {PPU_MOSAIC, PPU_CGWSEL, PPU_CGADSUB, PPU_SETINI};
    for (size_t i = 0; i < COUNT_OF(CLEARED); i++)
        load_byte(scene->list, CLEARED[i], 0);
    load_byte(scene->list, PPU_COLDATA, FIXED_COLOR_BLACK);
    return true;
}

static uint32_t describe_memory(Scene *scene, const Memory *memory, const char *key)
{
    ScreenUses uses = memory_uses(&scene->task->arena, memory);
    Stats *list = stats_list(&scene->product->stats, key);
    uint32_t total = 0;
    for (const ScreenUse *use = uses.items; use < uses.items + uses.count; use++) {
        Stats *stats = stats_group(list, NULL);
        stats_text(stats, "owner", use->owner);
        stats_int(stats, "start", use->start);
        stats_int(stats, "size", use->size);
        total += use->size;
    }
    return total;
}

/* Of the member that lost most, if any lost colour. */
static void describe_loss(Scene *scene)
{
    const Member *worst = NULL;
    for (const Member *member = scene->members; member < scene->end; member++)
        if (member->product->psnr > 0 && (!worst || member->product->psnr < worst->product->psnr))
            worst = member;
    if (!worst)
        return;
    Product *product = scene->product;
    product_set_loss(product, worst->product->psnr);
    product->summary = text_printf(product->arena, "%s in %s", product->summary, worst->name);
}

static bool check_vblank(Scene *scene)
{
    Buffer users = {.arena = &scene->task->arena};
    uint32_t total = 0;
    FOR_EACH (use, scene->list->uses[SCREEN_VBLANK]) {
        buffer_printf(&users, "%s%s %.1f", total ? ", " : "", use->owner,
                      (double)use->size / LINE_CLOCKS);
        total += use->size;
    }
    stats_int(&scene->product->stats, "vblank_clocks", total);
    return total <= VBLANK_CLOCKS ||
           scene_refuse(scene, 0,
                        "scene_vblank could take %.1f scanlines, and has %d: %s; stream, scroll or "
                        "animate less",
                        (double)total / LINE_CLOCKS, VBLANK_CLOCKS / LINE_CLOCKS,
                        buffer_text(&users));
}

static bool describe(Scene *scene)
{
    Arena *arena = &scene->task->arena;
    int32_t mode = scene->values[SCENE_MODE].number;
    scene->list->uses[SCREEN_VRAM] = memory_uses(arena, &scene->vram);
    scene->list->uses[SCREEN_CGRAM] = memory_uses(arena, &scene->cgram);
    stats_int(&scene->product->stats, "mode", mode);
    uint32_t words = describe_memory(scene, &scene->vram, "vram");
    uint32_t colors = describe_memory(scene, &scene->cgram, "cgram");
    uint32_t channels = describe_memory(scene, &scene->channels, "channels");
    scene->product->summary =
        text_printf(arena, "Mode %d, %u%% of VRAM, %u colours, %u of %d HDMA channels", mode,
                    (words * 100 + VRAM_WORDS - 1) / VRAM_WORDS, colors, channels, HDMA_CHANNELS);
    ARRAY_PUSH(arena, &scene->product->usage,
               text_printf(arena, "Call %s_load(), then turn the screen on.", scene->name));
    describe_loss(scene);
    return true;
}

/* clang-format off */
static Step *const LOADING[] = {
    load_screen,
    backgrounds_load,
    levels_load,
    sprites_load,
    colors_load,
    effects_load,
    cycles_load,
    scrolling_take_spare,
    text_load,
    describe,
    check_vblank,
    visibility_check,
    actors_describe,
};
/* clang-format on */

bool scene_compose(Scene *scene, const char *name, Product *product)
{
    Arena *arena = &scene->task->arena;
    scene->name = name;
    scene->product = product;
    scene->list = product->load_list = ARENA_NEW(arena, LoadList, 1);
    scene->list->arena = arena;
    for (const Member *member = scene->members;
         member < scene->members + scene->roster->entries.count; member++)
        ARRAY_PUSH(arena, &product->components, (Component){member->asset, member->product});
    for (size_t i = 0; i < COUNT_OF(LOADING); i++)
        if (!LOADING[i](scene))
            return false;
    packing_pack_scene(scene->task, scene->path, scene->values[SCENE_COMPRESS].number, product);
    load_list_link(product);
    return true;
}

/* From the products of a scene's members to the scene's own. */
#include "kinds/scene/layout.h"

enum { FIXED_COLOR_BLACK = 0xE0 };

static void meet_members(Scene *scene, const Asset *asset, const Product *products)
{
    size_t count = asset->settings.entries.count;
    scene->members = ARENA_NEW(&scene->task->arena, Member, count);
    scene->end = scene->members + count;
    for (size_t i = 0; i < count; i++) {
        const SettingsEntry *entry = &asset->settings.entries.items[i];
        Member *member = &scene->members[i];
        *member = (Member){.list = (MemberList)entry->list,
                           .values = entry->values,
                           .line = entry->line,
                           .name = scene_member_name(&scene->task->arena, asset, i),
                           .asset = &asset->members[i],
                           .product = &products[i]};
        if (member->list == EFFECTS)
            continue;
        member->tiles = *product_find(member->product, ROLE_TILES);
        member->palette_owner = &scene->members[scene_palette_owner(asset, i)];
        member->tiles_owner = &scene->members[scene_tiles_owner(asset, i)];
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

static bool share_out(Scene *scene)
{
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
    keep(&scene->vram, &scene->values[KEEP_VRAM], VRAM_WORDS);
    keep(&scene->cgram, &scene->values[KEEP_CGRAM], CGRAM_COLORS);
    return effects_claim(scene) && sprites_claim(scene) && backgrounds_claim(scene) &&
           memory_share_out(scene, &scene->vram) && colors_share_out(scene) &&
           memory_share_out(scene, &scene->channels);
}

/* Also undoes what an earlier screen may have turned on. */
static void load_screen(Scene *scene)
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
    double lowest = 0;
    for (const Member *member = scene->members; member < scene->end; member++) {
        const Statistic *psnr = stats_find(&member->product->stats, "psnr");
        if (psnr && (!worst || psnr->real < lowest)) {
            worst = member;
            lowest = psnr->real;
        }
    }
    if (!worst)
        return;
    Product *product = scene->product;
    stats_real(&product->stats, "psnr", lowest);
    product->summary = text_printf(product->arena, "%s, PSNR %.2f dB in %s", product->summary,
                                   lowest, worst->name);
}

static void describe(Scene *scene)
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
}

bool scene_compose(Task *task, const Asset *asset, const Product *members, Product *product,
                   unsigned *room)
{
    Scene *scene = ARENA_NEW(&task->arena, Scene, 1);
    scene->task = task;
    scene->path = asset_settings_place(asset);
    scene->name = asset->name;
    scene->values = asset->settings.values;
    scene->mode = (unsigned)scene->values[SCENE_MODE].number;
    scene->product = product;
    scene->list = product->load_list = ARENA_NEW(&task->arena, LoadList, 1);
    scene->list->arena = &task->arena;
    meet_members(scene, asset, members);
    if (!share_out(scene)) {
        *room = scene->room;
        return false;
    }
    load_screen(scene);
    backgrounds_load(scene);
    sprites_load(scene);
    if (!colors_load(scene) || !effects_load(scene))
        return false;
    describe(scene);
    describe_loss(scene);
    visibility_check(scene, asset);
    return true;
}

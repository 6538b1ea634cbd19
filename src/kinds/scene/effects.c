/* A scene's effects: a channel for each table, and the tables rewritten to match the scene. */
#include "kinds/effects/effect.h"
#include "kinds/scene/camera.h"

/* The loader and most games copy on channel 0. OpenSNES and PVSnesLib send OAM on 7, and OpenSNES
 * its text on 1, which is therefore given out last. */
enum { FIRST_FREE_CHANNEL = 1, FIRST_QUIET_CHANNEL = 2, END_OF_FREE_CHANNELS = 7 };

static bool check_stream(Scene *scene, const Member *member, Stream stream)
{
    if (stream.address == PPU_M7A && scene->values[SCENE_MODE].number != MODE7)
        return scene_refuse(scene, member->line, "%s is for Mode 7; set mode = 7 in [scene]",
                            member->asset->path);
    for (const Member *earlier = scene->members; earlier < member; earlier++) {
        const Blob *rival = load_table_to(earlier->product, stream.address);
        if (rival && (stream.address != PPU_CGADD ||
                      effects_first_byte(rival) == effects_first_byte(stream.blob)))
            return scene_refuse(scene, member->line, "%s and %s both drive %s; remove one",
                                earlier->name, member->name,
                                stream.address == PPU_CGADD ? "the same colour"
                                                            : video_register_name(stream.address));
    }
    return true;
}

/* "CHANNEL" is enough where there is one. */
static const char *channel_name(Arena *arena, const Streams *streams, size_t index)
{
    if (streams->count == 1)
        return "CHANNEL";
    return text_join(arena, video_register_name(streams->items[index].address), "_CHANNEL");
}

static void claim_channels(Scene *scene, Member *member)
{
    const Value *pin = &member->values[EFFECT_CHANNEL];
    bool scrolls_bg1 = member == scene->camera && camera_scrolls_bg1(scene);
    Claim claim = {member->name, (uint32_t)member->streams.count + scrolls_bg1, 1,
                   FIRST_FREE_CHANNEL, .high = END_OF_FREE_CHANNELS};
    if (pin->given) {
        claim.low = 0;
        claim.high = HDMA_CHANNELS;
    }
    member->channels_claim = memory_claim(&scene->channels, claim, pin, member->line);
    memory_wish(&scene->channels)->low = FIRST_QUIET_CHANNEL;
}

bool effects_claim(Scene *scene)
{
    FOR_EACH_MEMBER (member, scene, EFFECTS) {
        member->streams = load_streams_of(&scene->task->arena, member->product);
        for (size_t i = 0; i < member->streams.count; i++)
            if (!check_stream(scene, member, member->streams.items[i]))
                return false;
        if (product_camera(member->product))
            scene->camera = member;
    }
    scene->horizon = effects_find(scene, PPU_BGMODE);
    if (scene->horizon)
        scene->mode = effects_first_byte(load_table_to(scene->horizon->product, PPU_BGMODE));
    return true;
}

bool effects_claim_channels(Scene *scene)
{
    FOR_EACH_MEMBER (member, scene, EFFECTS)
        claim_channels(scene, member);
    return true;
}

/* The horizon gives each line's mode, and the scene what is shown in that mode. */
static Bytes match_horizon(const Scene *scene, unsigned address)
{
    uint8_t lines[SCREEN_HEIGHT];
    video_table_values(load_table_to(scene->horizon->product, PPU_BGMODE)->bytes, HDMA_ONE_REGISTER,
                       lines);
    for (size_t y = 0; y < SCREEN_HEIGHT; y++)
        lines[y] = (uint8_t)(address == PPU_BGMODE
                                 ? backgrounds_bgmode(scene, lines[y])
                                 : backgrounds_shown(scene, lines[y]) | sprites_shown(scene));
    return hdma_table(&scene->task->arena, HDMA_ONE_REGISTER, lines, SCREEN_HEIGHT);
}

/* Equal lines stay equal, so every table keeps its length. */
static Bytes add_scroll(Arena *arena, const Blob *wave, int32_t scroll)
{
    size_t count = wave->bytes.size / wave->record_size;
    Bytes *tables = ARENA_NEW(arena, Bytes, count);
    for (size_t i = 0; i < count; i++) {
        uint8_t lines[TABLE_VALUES_SIZE];
        video_table_values((Bytes){wave->bytes.data + i * wave->record_size, wave->record_size},
                           HDMA_ONE_REGISTER_TWICE, lines);
        Buffer moved = {.arena = arena};
        for (size_t y = 0; y < SCREEN_HEIGHT; y++)
            buffer_add_word(&moved, (uint16_t)(video_word(lines + 2 * y) + scroll));
        tables[i] = hdma_table(arena, HDMA_ONE_REGISTER_TWICE, moved.data, SCREEN_HEIGHT);
    }
    uint32_t stride;
    return effect_join_tables(arena, tables, count, &stride);
}

static bool match_wave(Scene *scene, const Member *member, Blob *wave)
{
    unsigned layer = (wave->hdma.address - PPU_BG1HOFS) / 2U;
    FOR_EACH_MEMBER (background, scene, BACKGROUNDS) {
        if (background->layer != layer)
            continue;
        int32_t scroll = background_scroll(background, (wave->hdma.address - PPU_BG1HOFS) % 2U);
        if (scroll)
            wave->bytes = add_scroll(&scene->task->arena, wave, scroll);
        return true;
    }
    return scene_refuse(scene, member->line,
                        "%s waves BG%u, where the scene has no background; change its layer",
                        member->asset->path, layer + 1);
}

static bool match_tables(Scene *scene, const Member *member, Product *matched)
{
    FOR_EACH (own, member->product->blobs) {
        Blob table = *own;
        if (table.hdma.address == PPU_BGMODE || table.hdma.address == PPU_TM)
            table.bytes = match_horizon(scene, table.hdma.address);
        if (video_is_scroll(table.hdma.address) && !match_wave(scene, member, &table))
            return false;
        product_add_blob(matched, table);
    }
    return true;
}

static bool load_effect(Scene *scene, const Member *member)
{
    Arena *arena = &scene->task->arena;
    Product matched = product_new(arena);
    if (member == scene->camera)
        camera_match_tables(scene, &matched);
    else if (!match_tables(scene, member, &matched))
        return false;
    FOR_EACH (table, matched.blobs)
        *table = scene_add_blob(scene, member, *table);
    Streams streams = load_streams_of(arena, &matched);
    if (member == scene->camera)
        camera_load(scene, &streams);
    for (unsigned i = 0; i < streams.count; i++) {
        unsigned channel = member->channels_claim->start + i;
        load_stream(scene->list, streams.items[i], channel);
        scene_add_number(scene, member, channel_name(arena, &streams, i), channel, NULL);
    }
    FOR_EACH (own, member->product->constants)
        (own->hex ? scene_add_hex : scene_add_number)(scene, member, own->name, own->value,
                                                      own->note);
    return true;
}

static void load_mask(Scene *scene)
{
    const Member *window = effects_find(scene, PPU_WH0);
    unsigned layers = 0, windows = 0;
    if (window) {
        windows = video_windows_sent((HdmaMode)load_table_to(window->product, PPU_WH0)->hdma.mode);
        for (const Member *member = scene->members; member < scene->end; member++)
            if (member->palette_owner && member->values[MEMBER_MASKED].number)
                layers |= 1U << (member->list == SPRITES ? SPRITE_LAYER : member->layer);
        scene_add_hex(scene, NULL, "TMW", layers, NULL);
    }
    load_window_mask(scene->list, layers, windows);
}

bool effects_load(Scene *scene)
{
    load_mask(scene);
    FOR_EACH_MEMBER (member, scene, EFFECTS) {
        if (!load_effect(scene, member))
            return false;
    }
    scene_add_hex(scene, NULL, "HDMAEN", scene->list->channels, NULL);
    return true;
}

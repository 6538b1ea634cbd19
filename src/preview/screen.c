#include "preview/screen.h"

#include "product/camera_rig.h"
#include "snes/ppu.h"
#include "snes/tile.h"

typedef struct {
    const LoadStep *step;
    uint8_t values[TABLE_VALUES_SIZE];
} Channel;

static void run_step(Ppu *ppu, const LoadStep *step, Channel *channels)
{
    switch (step->action) {
    case LOAD_BYTE:
    case LOAD_WORD:
        ppu_write(ppu, step->address, (uint8_t)step->value);
        if (step->action == LOAD_WORD)
            ppu_write(ppu, step->address, (uint8_t)(step->value >> 8));
        break;
    case LOAD_COPY: {
        LoadStep seeks[LOAD_MOST_SEEKS];
        for (size_t i = 0, count = load_seek(step, 0, seeks); i < count; i++)
            ppu_write(ppu, seeks[i].address, (uint8_t)seeks[i].value);
        ppu_transfer(ppu, step->mode, step->address, step->blob.bytes);
        break;
    }
    case LOAD_CALL:
        break;
    case LOAD_STREAM:
        channels[step->value].step = step;
        video_table_values(
            (Bytes){step->blob.bytes.data + step->offset, step->blob.bytes.size - step->offset},
            step->mode, channels[step->value].values);
        break;
    }
}

static Picture draw_loaded(Arena *arena, const LoadList *list)
{
    Ppu *ppu = ARENA_NEW(arena, Ppu, 1);
    Channel *channels = ARENA_NEW(arena, Channel, HDMA_CHANNELS);
    for (size_t i = 0; i < list->steps.count; i++)
        run_step(ppu, &list->steps.items[i], channels);

    unsigned width = (unsigned)SCREEN_WIDTH
                     << video_is_wide(ppu_byte(ppu, PPU_BGMODE) & BGMODE_MODE_MASK);
    Rgba *pixels = ARENA_RAW(arena, Rgba, width * SCREEN_HEIGHT);
    for (unsigned row = 0; row < SCREEN_HEIGHT; row++) {
        for (const Channel *channel = channels; channel < channels + HDMA_CHANNELS; channel++) {
            const LoadStep *step = channel->step;
            if (!step)
                continue;
            size_t size = hdma_line_size(step->mode);
            ppu_transfer(ppu, step->mode, step->address,
                         (Bytes){channel->values + row * size, size});
        }
        ppu_draw_row(ppu, row, width, pixels + row * width);
    }
    return (Picture){.width = width, .height = SCREEN_HEIGHT, .pixels = pixels};
}

static void load_chequers(LoadList *list)
{
    enum { SQUARE = 4 /* cells */, SIDE = 2 * SQUARE };
    static const Color COLORS[] = {0x3CA3, 0x3289, 0x6BB8};
    uint8_t *tiles = ARENA_RAW(list->arena, uint8_t, 2 * TILE_PIXELS);
    for (size_t i = 0; i < 2 * TILE_PIXELS; i++)
        tiles[i] = (uint8_t)(1 + i / TILE_PIXELS);
    uint8_t cells[SIDE * SIDE];
    for (size_t i = 0; i < sizeof cells; i++)
        cells[i] = (i / SQUARE + i / SIDE / SQUARE) % 2;
    Bytes plane = video_mode7_plane(list->arena, (Bytes){cells, sizeof cells}, SIDE, SIDE, 0);
    load_mode7(list, &(Blob){.bytes = {tiles, 2 * TILE_PIXELS}}, &(Blob){.bytes = plane});
    load_cgram(list, &(Blob){.bytes = palette_encode(list->arena, COLORS, COUNT_OF(COLORS))});
}

static void load_ground(LoadList *list, const Product *ground)
{
    const Blob *map = product_find(ground, ROLE_MAP), *palette = product_find(ground, ROLE_PALETTE);
    Bytes plane = video_mode7_plane(list->arena, map->bytes, map->map.width, map->map.height,
                                    map->map.tile_offset);
    load_mode7(list, product_find(ground, ROLE_TILES), &(Blob){.bytes = plane});
    if (palette)
        load_cgram(list, palette);
}

/* A horizon's TM table with only BG1 left in it, on the rows that are in Mode 7. */
static const Blob *without_sky(Arena *arena, const Blob *layers, const Blob *modes)
{
    Blob *result = ARENA_NEW(arena, Blob, 1);
    uint8_t shown[SCREEN_HEIGHT];
    video_table_values(modes->bytes, HDMA_ONE_REGISTER, shown);
    for (size_t row = 0; row < SCREEN_HEIGHT; row++)
        shown[row] = shown[row] == MODE7;
    *result = *layers;
    result->bytes = hdma_table(arena, HDMA_ONE_REGISTER, shown, SCREEN_HEIGHT);
    return result;
}

static void load_fog_backdrop(LoadList *list, const CameraRig *rig)
{
    Color fog = color_from_hex((int32_t)rig->fog);
    if (rig->camera.fog_to)
        load_cgram(list, &(Blob){.bytes = palette_encode(list->arena, &fog, 1)});
}

/* The ground is BG1 and there is nothing else, so a table for another layer is sent to BG1. */
static void load_effect(LoadList *list, const Product *effect)
{
    enum { BG1 = 1 };
    load_byte(list, PPU_BGMODE, MODE7);
    load_byte(list, PPU_TM, BG1);
    load_mode7_view(list, 0, 0, load_mode7_pivot(effect));

    Streams streams = load_streams_of(list->arena, effect);
    const CameraRig *rig = product_camera(effect);
    if (rig) {
        load_fog_backdrop(list, rig);
        load_camera_view(list, rig, rig->start, &streams);
    }
    for (unsigned channel = 0; channel < streams.count; channel++) {
        Stream stream = streams.items[channel];
        if (video_is_scroll(stream.address))
            stream.address = (uint8_t)(PPU_BG1HOFS + (stream.address - PPU_BG1HOFS) % 2);
        if (stream.address == PPU_CGADD)
            load_byte(list, PPU_TM, 0);
        if (stream.address == PPU_WH0)
            load_window_mask(list, BG1, video_windows_sent((HdmaMode)stream.blob->hdma.mode));
        if (stream.address == PPU_TM && !rig)
            stream.blob = without_sky(list->arena, stream.blob, load_table_to(effect, PPU_BGMODE));
        load_stream(list, stream, channel);
    }
}

bool screen_can_draw(const Product *product)
{
    return product->load_list || product_find(product, ROLE_HDMA);
}

Picture screen_draw(Arena *arena, const Product *product, const Product *ground)
{
    if (product->load_list)
        return draw_loaded(arena, product->load_list);
    LoadList list = {.arena = arena};
    if (ground)
        load_ground(&list, ground);
    else
        load_chequers(&list);
    load_effect(&list, product);
    return draw_loaded(arena, &list);
}

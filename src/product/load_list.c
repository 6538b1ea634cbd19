#include "product/load_list.h"

#include "snes/mode7.h"

static void add(LoadList *list, LoadStep step)
{
    step.preview_only = list->preview_only;
    ARRAY_PUSH(list->arena, &list->steps, step);
}

void load_byte(LoadList *list, unsigned address, unsigned value)
{
    add(list, (LoadStep){LOAD_BYTE, (uint8_t)address, .value = (uint8_t)value});
}

void load_word(LoadList *list, unsigned address, int32_t value)
{
    add(list, (LoadStep){LOAD_WORD, (uint8_t)address, .value = (uint16_t)value});
}

void load_vram(LoadList *list, const Blob *blob, uint32_t word_address)
{
    add(list,
        (LoadStep){LOAD_COPY, PPU_VMDATAL, (uint16_t)word_address, HDMA_TWO_REGISTERS, *blob});
}

/* The map is in the low bytes of VRAM, and the tiles in the high ones. */
void load_mode7(LoadList *list, const Blob *tiles, const Blob *map)
{
    add(list, (LoadStep){LOAD_COPY, PPU_VMDATAL, 0, HDMA_ONE_REGISTER, *map});
    add(list, (LoadStep){LOAD_COPY, PPU_VMDATAH, 0, HDMA_ONE_REGISTER, *tiles});
}

void load_cgram(LoadList *list, const Blob *palette)
{
    add(list, (LoadStep){LOAD_COPY, PPU_CGDATA, 0, HDMA_ONE_REGISTER, *palette});
}

void load_oam(LoadList *list, const Blob *oam)
{
    add(list, (LoadStep){LOAD_COPY, PPU_OAMDATA, 0, HDMA_ONE_REGISTER, *oam});
}

void load_call(LoadList *list, const char *routine, Address data)
{
    add(list, (LoadStep){LOAD_CALL, .routine = routine, .data = data});
}

size_t load_seek(const LoadStep *copy, size_t offset, LoadStep writes[LOAD_MOST_SEEKS])
{
    bool is_vram = copy->address == PPU_VMDATAL || copy->address == PPU_VMDATAH;
    bool half_words = is_vram && copy->mode == HDMA_ONE_REGISTER;
    size_t place = copy->value + (half_words ? offset : offset / 2);
    uint8_t low = is_vram ? PPU_VMADDL : copy->address == PPU_CGDATA ? PPU_CGADD : PPU_OAMADDL;
    writes[0] = (LoadStep){LOAD_BYTE, low, .value = (uint8_t)place};
    writes[1] = (LoadStep){LOAD_BYTE, low + 1, .value = (uint8_t)(place >> 8)};
    writes[2] =
        (LoadStep){LOAD_BYTE, PPU_VMAIN,
                   .value = half_words && copy->address == PPU_VMDATAL ? 0 : VMAIN_STEP_AFTER_HIGH};
    return is_vram ? 3 : copy->address == PPU_CGDATA ? 1 : 2;
}

void load_scroll(LoadList *list, unsigned layer, int32_t x, int32_t y)
{
    load_word(list, PPU_BG1HOFS + 2 * layer, x);
    load_word(list, PPU_BG1VOFS + 2 * layer, y + SCROLL_TO_TOP);
}

void load_mode7_view(LoadList *list, int32_t x, int32_t y, int32_t pivot)
{
    load_scroll(list, 0, x, y);
    load_byte(list, PPU_M7SEL, 0);
    load_word(list, PPU_M7A, MODE7_ONE);
    load_word(list, PPU_M7B, 0);
    load_word(list, PPU_M7C, 0);
    load_word(list, PPU_M7D, MODE7_ONE);
    load_word(list, PPU_M7X, x + SCREEN_WIDTH / 2);
    load_word(list, PPU_M7Y, y + pivot);
}

const Blob *load_table_to(const Product *effect, unsigned address)
{
    FOR_EACH (blob, effect->blobs)
        if (blob->role == ROLE_HDMA && blob->hdma.address == address)
            return blob;
    return NULL;
}

/* A term's value on the first and last rows, and over how many rows it changes. */
typedef struct {
    int32_t far, near, rows;
} Recession;

static Recession recession_of(const Blob *table)
{
    uint8_t values[TABLE_VALUES_SIZE];
    video_table_values(table->bytes, HDMA_ONE_REGISTER_TWICE, values);
    Recession result = {.far = video_word(values)};
    for (size_t row = 0; row < SCREEN_HEIGHT; row++) {
        result.near = video_word(values + 2 * row);
        result.rows += result.near != result.far;
    }
    return result;
}

/* A row down the screen moves D + (row - pivot) * D' over the plane, where D' is D's change from
 * row to row. We make that equal to A on the bottom row, so that the nearest pixels are square. */
int32_t load_mode7_pivot(const Product *effect)
{
    enum { BOTTOM = SCREEN_HEIGHT - 1 };
    const Blob *across = load_table_to(effect, PPU_M7A), *down = load_table_to(effect, PPU_M7D);
    if (!across || !down)
        return BOTTOM;
    Recession a = recession_of(across), d = recession_of(down);
    if (d.far <= d.near || d.near <= a.near)
        return BOTTOM;
    int64_t above = (int64_t)(d.near - a.near) * d.far * d.rows / ((d.far - d.near) * d.near);
    return BOTTOM - (int32_t)MIN(above, d.rows);
}

void load_window_mask(LoadList *list, unsigned layers, unsigned windows)
{
    enum { OUTSIDE = WINDOW_ENABLED | WINDOW_INVERTED, AND_FOR_EVERY_LAYER = 0x55 };
    unsigned outside_all = windows == WINDOW_COUNT ? OUTSIDE << 2 | OUTSIDE : OUTSIDE;
    for (unsigned layer = 0; layer <= SPRITE_LAYER; layer += 2)
        load_byte(list, PPU_W12SEL + layer / 2,
                  (layers >> layer & 1) * outside_all | (layers >> layer & 2) * outside_all << 3);
    load_byte(list, PPU_WBGLOG, AND_FOR_EVERY_LAYER);
    load_byte(list, PPU_WBGLOG + 1, AND_FOR_EVERY_LAYER & 3); /* the sprites alone */
    load_byte(list, PPU_TMW, layers);
    load_byte(list, PPU_TSW, layers);
}

Streams load_streams_of(Arena *arena, const Product *effect)
{
    Streams streams = {0};
    FOR_EACH (blob, effect->blobs) {
        if (blob->role == ROLE_HDMA)
            ARRAY_PUSH(arena, &streams, (Stream){blob, blob->hdma.address});
        /* A table of two terms serves both rows of the matrix. */
        if (blob->role == ROLE_HDMA && blob->hdma.address == PPU_M7A &&
            blob->hdma.mode == HDMA_TWO_REGISTERS_TWICE)
            ARRAY_PUSH(arena, &streams, (Stream){blob, PPU_M7C});
    }
    /* A matrix that turns has one table, the cosine's, for two of its terms. */
    if (load_table_to(effect, PPU_M7B))
        ARRAY_PUSH(arena, &streams, (Stream){load_table_to(effect, PPU_M7A), PPU_M7D});
    return streams;
}

void load_stream(LoadList *list, Stream stream, unsigned channel)
{
    add(list, (LoadStep){LOAD_STREAM, stream.address, (uint16_t)channel,
                         (HdmaMode)stream.blob->hdma.mode, *stream.blob, stream.offset});
    list->channels |= (uint8_t)(1U << channel);
}

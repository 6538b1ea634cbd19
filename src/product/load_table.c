/* A load list as the table that runtime/scene.s runs, which describes its format. */
#include "product/load_list.h"

enum { MDMAEN = 0x420B, HDMAEN = 0x420C };
enum { DMAP = 0x4300, BBAD, A1TL, A1TH, A1B, DASL, DASH, CHANNEL_STRIDE = 0x10, COPY_CHANNEL = 0 };
enum { GROUP_END = 0, GROUP_MOST_WRITES = 12, GROUP_CALL = 0xFF };

typedef struct {
    DataTable *table;
    size_t count_at; /* of the group that is open */
    size_t room;     /* for more writes in it */
} Encoder;

/* The next so many writes will have no NMI between them. */
static void keep_together(Encoder *encoder, size_t writes)
{
    if (encoder->room >= writes)
        return;
    encoder->count_at = encoder->table->bytes.size;
    encoder->room = GROUP_MOST_WRITES;
    table_add(encoder->table, FIELD_U8, 0);
}

static void add_register(Encoder *encoder, unsigned address)
{
    encoder->table->bytes.data[encoder->count_at]++;
    encoder->room--;
    table_add(encoder->table, FIELD_U16, (int32_t)address);
}

static void add_write(Encoder *encoder, unsigned address, size_t value)
{
    add_register(encoder, address);
    table_add(encoder->table, FIELD_U8, (int32_t)value);
}

static void point_channel(Encoder *encoder, const LoadStep *step, unsigned channel, Address source)
{
    static const FieldType BYTES[] = {FIELD_U8, FIELD_HIGH, FIELD_BANK};
    add_write(encoder, DMAP + channel * CHANNEL_STRIDE, step->mode);
    add_write(encoder, BBAD + channel * CHANNEL_STRIDE, step->address);
    for (unsigned i = 0; i < COUNT_OF(BYTES); i++) {
        add_register(encoder, A1TL + i + channel * CHANNEL_STRIDE);
        table_add_address(encoder->table, BYTES[i], source);
    }
}

static void add_call(Encoder *encoder, const char *routine, Address data)
{
    table_add(encoder->table, FIELD_U8, GROUP_CALL);
    table_add_address(encoder->table, FIELD_U16, (Address){routine, -1, true});
    table_add_address(encoder->table, FIELD_FAR, data);
    encoder->room = 0;
}

/* To where the step's byte `offset` goes. */
static void add_dma(Encoder *encoder, const LoadStep *step, size_t offset, Address source,
                    size_t size)
{
    LoadStep seeks[LOAD_MOST_SEEKS];
    keep_together(encoder, GROUP_MOST_WRITES);
    for (size_t i = 0, count = load_seek(step, offset, seeks); i < count; i++)
        add_write(encoder, PPU_PAGE + seeks[i].address, seeks[i].value);
    point_channel(encoder, step, COPY_CHANNEL, source);
    add_write(encoder, DASL, size);
    add_write(encoder, DASH, size >> 8);
    add_write(encoder, MDMAEN, 1 << COPY_CHANNEL);
    encoder->room = 0;
}

/* A packed part is copied from the unpacker's buffer; a split one as its low bytes, then its high.
 */
static void add_copy(Encoder *encoder, const LoadStep *step, size_t part)
{
    const Blob *blob = &step->blob;
    size_t offset = part * blob_part_size(blob), size = blob_part_length(blob, part);
    Address source = blob_address(encoder->table->bytes.arena, blob, offset);
    Packed packed = blob->packed ? blob->packed[part] : (Packed){0};
    if (packed.block.size) {
        add_call(encoder, "osa_unpack_block", source);
        source = (Address){"unpack_buffer", .whole_name = true};
    }
    if (!pack_is_split(packed.block)) {
        add_dma(encoder, step, offset, source, size);
        return;
    }
    LoadStep half = *step;
    half.mode = HDMA_ONE_REGISTER;
    add_dma(encoder, &half, offset / 2, source, size / 2);
    half.address = PPU_VMDATAH;
    source.offset = (int32_t)(size / 2);
    add_dma(encoder, &half, offset / 2, source, size / 2);
}

static void add_step(Encoder *encoder, const LoadStep *step)
{
    switch (step->action) {
    case LOAD_BYTE:
    case LOAD_WORD:
        keep_together(encoder, 1 + (step->action == LOAD_WORD));
        add_write(encoder, PPU_PAGE + step->address, step->value);
        if (step->action == LOAD_WORD)
            add_write(encoder, PPU_PAGE + step->address, step->value >> 8);
        break;
    case LOAD_COPY:
        /* To DMA, a size of 0 is 65536. */
        for (size_t part = 0; step->blob.bytes.size && part < blob_part_count(&step->blob); part++)
            add_copy(encoder, step, part);
        break;
    case LOAD_STREAM:
        keep_together(encoder, DASL - DMAP);
        point_channel(encoder, step, step->value,
                      blob_address(encoder->table->bytes.arena, &step->blob, step->offset));
        break;
    case LOAD_CALL:
        add_call(encoder, step->routine, step->data);
        break;
    }
}

void load_list_link(Product *product)
{
    Encoder encoder = {product_add_table(product, "load_list", NULL)};
    keep_together(&encoder, 1);
    add_write(&encoder, HDMAEN, 0);
    FOR_EACH (step, product->load_list->steps)
        if (!step->preview_only)
            add_step(&encoder, step);
    table_add(encoder.table, FIELD_U8, GROUP_END);
    table_add(encoder.table, FIELD_U8, product->load_list->channels);
    Call load = {"load", "void", "",
                 "Blanks the screen, loads the scene, and returns at the start of a VBlank."};
    product_add_call(product, load, "osa_scene_load", (Address){encoder.table->label});
    product_add_routine(product, "scene");
}

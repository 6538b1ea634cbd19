#include "product/packing.h"

#include "base/cache.h"
#include "product/load_list.h"

enum { FRAME_CLOCKS = 357366 };

/* What packing did to one asset. */
typedef struct {
    Task *task;
    const char *path;
    Product *product;
    size_t size, stored;
    uint64_t clocks;
} Packer;

bool packing_plan(Task *task, const Asset *asset, size_t compress_key, bool lz, Plan *plan)
{
    const Value *value = &asset->settings.values[compress_key];
    plan->compress = value->number;
    return !plan->compress || !lz ||
           task_refuse_line(task, asset_settings_place(asset), value->line,
                            "`compress` is for our decoder and `lz` for the SDK's; remove one");
}

static Packed pack_once(const Packer *packer, const Blob *blob, size_t part, bool words)
{
    Arena *arena = &packer->task->arena;
    Bytes data = {blob->bytes.data + part * PACK_BLOCK, blob_part_length(blob, part)};
    Buffer place = {.arena = arena};
    buffer_printf(&place, "packed %s %s %zu", packer->path, blob->label, part);
    CacheEntry entry =
        cache_open(packer->task, buffer_bytes(&place), bytes_hash(data.data, data.size) + words);
    Packed packed = entry.archive.in ? (Packed){0} : pack_block(arena, data, words);
    archive_bytes(&entry.archive, &packed.block);
    ARCHIVE_VALUE(&entry.archive, packed.clocks);
    cache_close(&entry);
    return packed;
}

static void pack_blob(Packer *packer, Blob *blob, bool words)
{
    Arena *arena = &packer->task->arena;
    Packed *parts = ARENA_NEW(arena, Packed, blob_part_count(blob));
    for (size_t part = 0; blob->bytes.size && part < blob_part_count(blob); part++) {
        parts[part] = pack_once(packer, blob, part, words);
        if (!parts[part].block.size)
            continue;
        packer->clocks += parts[part].clocks;
        product_add_routine(packer->product, "unpack");
        product_reserve(packer->product, "OSA_UNPACK_ROOM",
                        (uint32_t)blob_part_length(blob, part) + PACK_MARGIN);
    }
    blob->packed = parts;
}

static void count_blob(Packer *packer, const Blob *blob)
{
    packer->size += blob->bytes.size;
    packer->stored += blob_stored_size(blob);
    packer->clocks += blob->bytes.size * BYTE_CLOCKS;
}

static void describe(const Packer *packer)
{
    Product *product = packer->product;
    uint64_t clocks = with_refresh((int64_t)packer->clocks);
    uint64_t tenths = (clocks * 10 + FRAME_CLOCKS - 1) / FRAME_CLOCKS;
    stats_int(&product->stats, "unpacked_bytes", (int64_t)packer->size);
    stats_int(&product->stats, "packed_bytes", (int64_t)packer->stored);
    stats_int(&product->stats, "load_clocks", (int64_t)clocks);
    product->summary = text_printf(
        product->arena, "%s%s%zu bytes %s, %u.%u frames to load", product->summary,
        *product->summary ? ", " : "", packer->size,
        packer->stored < packer->size ? text_printf(product->arena, "packed to %zu", packer->stored)
                                      : "that would not shrink",
        (unsigned)(tenths / 10), (unsigned)(tenths % 10));
}

/* Mode 7 has its map in the low bytes of VRAM, and its tiles in the high ones. */
static unsigned vram_mode(const Blob *blob)
{
    if (blob->role == ROLE_TILES && blob->tiles.packed)
        return PPU_VMDATAH << 8 | HDMA_ONE_REGISTER;
    if (blob->role == ROLE_MAP && blob->map.layout == MAP_BYTES)
        return PPU_VMDATAL << 8 | HDMA_ONE_REGISTER;
    return PPU_VMDATAL << 8 | HDMA_TWO_REGISTERS;
}

/* runtime/unpack_calls.s describes it. */
static void add_parts_table(Product *product, const Blob *blob)
{
    DataTable *table =
        product_add_table(product, text_join(product->arena, blob->label, PACKED_SUFFIX), NULL);
    table_add(table, FIELD_U16, (int32_t)vram_mode(blob));
    for (size_t part = 0; blob->bytes.size && part < blob_part_count(blob); part++) {
        table_add(table, FIELD_U16, (int32_t)blob_part_length(blob, part));
        table_add(table, FIELD_U8, blob->packed[part].block.size > 0);
        table_add_address(table, FIELD_FAR, blob_address(product->arena, blob, part * PACK_BLOCK));
    }
    table_add(table, FIELD_U16, 0);
}

static void add_size(Product *product, const Blob *blob)
{
    const char *name = text_upper(product->arena, text_join(product->arena, blob->label, "_SIZE"));
    FOR_EACH (constant, product->constants)
        if (text_equal(constant->name, name))
            return;
    product_add_constant(product, name, (int32_t)blob->bytes.size, "bytes once unpacked");
}

bool packing_pack_asset(Task *task, const Asset *asset, Product *product)
{
    Packer packer = {task, asset->path, product};
    FOR_EACH (blob, product->blobs) {
        if (blob->role != ROLE_TILES && blob->role != ROLE_MAP && blob->role != ROLE_DATA)
            continue;
        if (blob->bytes.size > PACKED_LARGEST)
            return task_refuse(task, asset->path,
                               "has %zu bytes of %s, and what is unpacked must fit VRAM or a bank "
                               "of work RAM, %d bytes; split it, or remove `compress`",
                               blob->bytes.size, blob->label, PACKED_LARGEST);
        pack_blob(&packer, blob, (vram_mode(blob) & 0xFF) == HDMA_TWO_REGISTERS);
        count_blob(&packer, blob);
        add_parts_table(product, blob);
        if (blob->role != ROLE_DATA)
            add_size(product, blob);
    }
    product_add_routine(product, "unpack_calls");
    product_reserve(product, "OSA_UNPACK_ROOM", PACK_MARGIN);
    describe(&packer);
    return true;
}

static bool is_part_of(Arena *arena, const Blob *blob, Address address)
{
    for (size_t part = 0; address.label && part < blob_part_count(blob); part++)
        if (!address.whole_name &&
            text_equal(address.label, blob_part_symbol(arena, "", blob, part)))
            return true;
    return false;
}

static bool is_read_from_rom(const Product *product, const Blob *blob)
{
    FOR_EACH (table, product->tables)
        FOR_EACH (reference, (*table)->references)
            if (is_part_of(product->arena, blob, reference->address))
                return true;
    FOR_EACH (step, product->load_list->steps)
        if (step->action == LOAD_CALL
                ? is_part_of(product->arena, blob, step->data)
                : step->action == LOAD_STREAM && text_equal(step->blob.label, blob->label))
            return true;
    return blob->record_size != 0;
}

static bool copies(const LoadStep *step, const Blob *blob)
{
    return step->action == LOAD_COPY && !step->preview_only &&
           text_equal(step->blob.label, blob->label);
}

/* Only whole words of VRAM can take their low bytes and their high bytes in turn. */
static void pack_copied(Packer *packer, Blob *blob, bool wanted)
{
    LoadList *list = packer->product->load_list;
    bool copied = false, words = true;
    FOR_EACH (step, list->steps)
        if (copies(step, blob)) {
            copied = true;
            words &= step->address == PPU_VMDATAL && step->mode == HDMA_TWO_REGISTERS;
            wanted &= bytes_equal(step->blob.bytes, blob->bytes);
        }
    if (!copied)
        return;
    if (wanted && !is_read_from_rom(packer->product, blob))
        pack_blob(packer, blob, words);
    count_blob(packer, blob);
    FOR_EACH (step, list->steps)
        if (copies(step, blob))
            step->blob.packed = blob->packed;
}

void packing_pack_scene(Task *task, const char *path, bool all, Product *product)
{
    Packer packer = {task, path, product};
    bool any = all;
    FOR_EACH (blob, product->blobs) {
        pack_copied(&packer, blob, blob->wish == WISH_PACKED || (all && blob->wish == WISH_UNSAID));
        any |= blob->packed != NULL;
    }
    if (any)
        describe(&packer);
}

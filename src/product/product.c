#include "product/product.h"

#include "snes/video.h"

const Blob BLOB_TILES = {"tiles", ".pic", "tiles", .role = ROLE_TILES};
const Blob BLOB_MAP = {"map", ".map", "map", .role = ROLE_MAP};
const Blob BLOB_PALETTE = {"pal", ".pal", "palette", .role = ROLE_PALETTE};

Product product_new(Arena *arena)
{
    return (Product){.arena = arena, .summary = "", .stats = {.arena = arena}};
}

void product_add_blob(Product *product, Blob blob)
{
    ARRAY_PUSH(product->arena, &product->blobs, blob);
}

Blob *product_add(Product *product, const Blob *blob, Bytes bytes, const char *note)
{
    product_add_blob(product, *blob);
    Blob *added = &product->blobs.items[product->blobs.count - 1];
    added->bytes = bytes;
    added->note = note ? note : blob->note;
    return added;
}

DataTable *product_add_table(Product *product, const char *label, const char *note)
{
    DataTable *table = ARENA_NEW(product->arena, DataTable, 1);
    *table = (DataTable){label, note, .bytes = {.arena = product->arena}};
    ARRAY_PUSH(product->arena, &product->tables, table);
    return table;
}

void product_add_call(Product *product, Call call, const char *entry, Address data)
{
    enum { PHP = 0x08, REP = 0xC2, WIDE_REGISTERS = 0x30, LDX = 0xA2, LDY = 0xA0, JML = 0x5C };
    DataTable *stub = product_add_table(product, call.label, NULL);
    buffer_add(&stub->bytes, (uint8_t[]){PHP, REP, WIDE_REGISTERS, LDX}, 4);
    table_add_address(stub, FIELD_U16, data);
    table_add(stub, FIELD_U8, LDY);
    table_add_address(stub, FIELD_BANK, data);
    buffer_add(&stub->bytes, (uint8_t[]){0, JML}, 2);
    table_add_address(stub, FIELD_FAR, (Address){entry, .whole_name = true});
    ARRAY_PUSH(product->arena, &product->calls, call);
}

void product_add_routine(Product *product, const char *name)
{
    if (!texts_contain(&product->routines, name))
        ARRAY_PUSH(product->arena, &product->routines, name);
}

void reservations_add(Arena *arena, Reservations *all, Reservation wanted)
{
    FOR_EACH (known, *all)
        if (text_equal(known->name, wanted.name)) {
            known->size = MAX(known->size, wanted.size);
            return;
        }
    ARRAY_PUSH(arena, all, wanted);
}

void reservations_archive(Archive *archive, Reservations *all)
{
    ARCHIVE_EACH (archive, reservation, *all) {
        archive_text(archive, &reservation->name);
        ARCHIVE_VALUE(archive, reservation->size);
    }
}

void product_reserve(Product *product, const char *name, uint32_t size)
{
    reservations_add(product->arena, &product->reservations, (Reservation){name, size});
}

void product_set_loss(Product *product, double psnr)
{
    product->psnr = psnr;
    stats_real(&product->stats, "psnr", psnr);
    product->summary = text_printf(product->arena, "%s, PSNR %.2f dB", product->summary, psnr);
}

void product_add_constant(Product *product, const char *name, int32_t value, const char *note)
{
    ARRAY_PUSH(product->arena, &product->constants,
               (Constant){.name = name, .value = value, .note = note});
}

const Blob *product_find(const Product *product, Role role)
{
    for (size_t i = 0; i < product->blobs.count; i++)
        if (product->blobs.items[i].role == role)
            return &product->blobs.items[i];
    return NULL;
}

const Blob *product_blob(const Product *product, const char *label)
{
    FOR_EACH (blob, product->blobs)
        if (text_equal(blob->label, label))
            return blob;
    return NULL;
}

bool product_links(const Product *product)
{
    FOR_EACH (blob, product->blobs)
        if (blob_part_count(blob))
            return true;
    return product->tables.count;
}

const char *label_symbol(Arena *arena, const char *name, const char *label)
{
    return *name && *label ? text_join(arena, text_join(arena, name, "_"), label)
                           : text_join(arena, name, label);
}

const char *constant_symbol(Arena *arena, const char *name, const Constant *constant)
{
    return constant->whole_name
               ? constant->name
               : text_printf(arena, "%s_%s", text_upper(arena, name), constant->name);
}

size_t blob_part_size(const Blob *blob)
{
    return blob->record_size ? PART_SIZE - PART_SIZE % blob->record_size : PART_SIZE;
}

size_t blob_part_count(const Blob *blob)
{
    if (blob->role > ROLE_DATA)
        return 0;
    /* An empty blob still has its labels. */
    return blob->bytes.size ? (blob->bytes.size - 1) / blob_part_size(blob) + 1 : 1;
}

bool blob_fits_vram(const Product *product, const Blob *blob)
{
    const Blob *tiles = product_find(product, ROLE_TILES), *map = product_find(product, ROLE_MAP);
    if (blob->role == ROLE_MAP && blob->map.layout == MAP_BYTES)
        return MAX(blob->map.width, blob->map.height) <= MODE7_SIDE;
    if (blob->role == ROLE_MAP && !map_fits_a_layer(blob->map.width, blob->map.height))
        return false;
    size_t least_map = map ? 2 * SCREEN_CELLS : 0;
    if (blob->role == ROLE_MAP)
        least_map *= map_screens(blob->map.width) * map_screens(blob->map.height);
    return !tiles || tiles->bytes.size + least_map <= 2 * (size_t)VRAM_WORDS;
}

Loading blob_loading(const Product *product, const Blob *blob)
{
    if (product->load_list || !blob_goes_to_vram(blob) || !blob_fits_vram(product, blob))
        return LOADING_NONE;
    return blob->role == ROLE_MAP && blob->map.by_rows ? LOADING_BY_ROWS : LOADING_WHOLE;
}

bool blob_goes_to_vram(const Blob *blob)
{
    if (blob->packed)
        return false;
    if (blob->role == ROLE_MAP)
        return blob->map.layout == MAP_ROWS || blob->map.layout == MAP_SCREENS;
    return blob->role == ROLE_TILES && !blob->codec && !blob->tiles.packed;
}

const char *blob_part_symbol(Arena *arena, const char *name, const Blob *blob, size_t part)
{
    const char *symbol = label_symbol(arena, name, blob->label);
    return part ? text_printf(arena, "%s_%zu", symbol, part) : symbol;
}

Address blob_address(Arena *arena, const Blob *blob, size_t offset)
{
    size_t size = blob_part_size(blob);
    return (Address){blob_part_symbol(arena, "", blob, offset / size), (int32_t)(offset % size)};
}

size_t blob_part_length(const Blob *blob, size_t part)
{
    return MIN(blob_part_size(blob), blob->bytes.size - part * blob_part_size(blob));
}

Bytes blob_stored_part(const Blob *blob, size_t part)
{
    size_t size = blob_part_length(blob, part);
    if (blob->packed && blob->packed[part].block.size)
        return blob->packed[part].block;
    return (Bytes){size ? blob->bytes.data + part * blob_part_size(blob) : NULL, size};
}

size_t blob_stored_size(const Blob *blob)
{
    size_t size = 0;
    for (size_t part = 0; part < blob_part_count(blob); part++)
        size += blob_stored_part(blob, part).size;
    return blob->packed ? size : blob->bytes.size;
}

Bytes blob_stored(Arena *arena, const Blob *blob)
{
    if (blob_stored_size(blob) == blob->bytes.size)
        return blob->bytes;
    Buffer stored = {.arena = arena};
    for (size_t part = 0; part < blob_part_count(blob); part++) {
        Bytes bytes = blob_stored_part(blob, part);
        buffer_add(&stored, bytes.data, bytes.size);
    }
    return buffer_bytes(&stored);
}

static void archive_blob(Archive *archive, Blob *blob)
{
    ARCHIVE_VALUE(archive, *blob);
    archive_text(archive, &blob->label);
    archive_text(archive, &blob->suffix);
    archive_text(archive, &blob->kind);
    archive_text(archive, &blob->note);
    archive_bytes(archive, &blob->bytes);
    if (blob->role == ROLE_TILES && blob->tiles.banks) {
        Bytes banks = {blob->tiles.banks, blob->tiles.count};
        archive_bytes(archive, &banks);
        blob->tiles.banks = banks.data;
    }
}

void product_archive(Archive *archive, Product *product)
{
    ARCHIVE_VALUE(archive, *product);
    product->arena = archive->out.arena;
    archive_text(archive, &product->summary);
    archive_texts(archive, &product->usage);
    archive_texts(archive, &product->routines);
    reservations_archive(archive, &product->reservations);
    stats_archive(archive, &product->stats);
    ARCHIVE_EACH (archive, blob, product->blobs)
        archive_blob(archive, blob);
    ARCHIVE_EACH (archive, table, product->tables)
        table_archive(archive,
                      *table ? *table : (*table = ARENA_NEW(product->arena, DataTable, 1)));
    ARCHIVE_EACH (archive, constant, product->constants) {
        ARCHIVE_VALUE(archive, *constant);
        archive_text(archive, &constant->name);
        archive_text(archive, &constant->note);
    }
    ARCHIVE_EACH (archive, call, product->calls) {
        archive_text(archive, &call->label);
        archive_text(archive, &call->result);
        archive_text(archive, &call->parameters);
        archive_text(archive, &call->note);
    }
}

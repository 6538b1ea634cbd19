#include "product/product.h"

Product product_new(Arena *arena)
{
    return (Product){.arena = arena, .summary = "", .stats = {.arena = arena}};
}

void product_add_blob(Product *product, Blob blob)
{
    ARRAY_PUSH(product->arena, &product->blobs, blob);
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

bool product_links(const Product *product)
{
    for (size_t i = 0; i < product->blobs.count; i++)
        if (product->blobs.items[i].role != ROLE_FILE)
            return true;
    return false;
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
    if (blob->role == ROLE_FILE)
        return 0;
    /* An empty blob still has its labels. */
    return blob->bytes.size ? (blob->bytes.size - 1) / blob_part_size(blob) + 1 : 1;
}

bool blob_goes_to_vram(const Blob *blob)
{
    if (blob->role == ROLE_MAP)
        return blob->map.layout == MAP_ROWS || blob->map.layout == MAP_SCREENS;
    return blob->role == ROLE_TILES && !blob->compressed && !blob->tiles.packed;
}

const char *blob_part_symbol(Arena *arena, const char *name, const Blob *blob, size_t part)
{
    return part ? text_printf(arena, "%s_%s_%zu", name, blob->label, part)
                : text_printf(arena, "%s_%s", name, blob->label);
}

size_t blob_part_length(const Blob *blob, size_t part)
{
    return MIN(blob_part_size(blob), blob->bytes.size - part * blob_part_size(blob));
}

#include "glue/glue.h"

#include "base/version.h"
#include "product/load_list.h"

void glue_write_wla(Buffer *out, const char *name, const Product *product, const Texts *paths)
{
    buffer_add_text(out, "; " GENERATED_MARK "; do not edit.\n\n");
    for (size_t i = 0; i < product->blobs.count; i++) {
        const Blob *blob = &product->blobs.items[i];
        for (size_t part = 0; part < blob_part_count(blob); part++) {
            const char *symbol = blob_part_symbol(out->arena, name, blob, part);
            buffer_printf(out, "ASSET_SECTION \"%s\"\n%s:\n", symbol, symbol);
            /* WLA-DX refuses to include an empty file. */
            if (blob_part_count(blob) > 1)
                buffer_printf(out, ".incbin \"%s\" skip %zu read %zu\n", paths->items[i],
                              part * blob_part_size(blob), blob_part_length(blob, part));
            else if (blob->bytes.size)
                buffer_printf(out, ".incbin \"%s\"\n", paths->items[i]);
            buffer_printf(out, "%s_end:\n.ENDS\n\n", symbol);
        }
    }
    if (product->load_list)
        load_list_write_wla(out, name, product);
}

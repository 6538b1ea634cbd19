/* A member is converted once, however many scenes list it. Its place in the cache follows from its
 * path and settings, and its key from the bytes of the files that it reads. */
#include "base/cache.h"
#include "base/file.h"
#include "product/asset.h"

static void add_values(Archive *out, const KeyTable *table, Value *values)
{
    for (size_t key = 0; key < table->key_count; key++) {
        Value *value = &values[key];
        KeyType type = table->keys[key].type;
        ARCHIVE_VALUE(out, value->given);
        ARCHIVE_VALUE(out, value->number);
        ARCHIVE_VALUE(out, value->count);
        if (type == KEY_REAL)
            ARCHIVE_VALUE(out, value->real);
        else if (type == KEY_TEXT || type == KEY_PATH)
            archive_text(out, &value->text);
        else if (type == KEY_PATHS || type == KEY_TEXTS)
            archive_texts(out, &(Texts){value->texts, value->count, 0});
        else if (value->count && (type == KEY_INTS || type == KEY_COLORS))
            archive_value(out, value->numbers, value->count * sizeof *value->numbers);
    }
}

static Bytes place_of(Arena *arena, const Asset *assets)
{
    Archive out = {{arena}};
    for (const Asset *asset = assets; asset <= assets + assets->membership.partners; asset++) {
        Membership as = asset->membership;
        const KeyTable *table = &asset->kind->table;
        buffer_printf(&out.out, "%s %s %s %u %u %d %d", asset->kind->tool, table->name, asset->path,
                      as.tiles_group, as.room, as.no_backdrop,
                      asset->plan.compress && asset->plan.reorders);
        add_values(&out, table, asset->settings.values);
        FOR_EACH (entry, asset->settings.entries)
            add_values(&out, &table->lists[entry->list], entry->values);
    }
    return buffer_bytes(&out.out);
}

/* A file that cannot be read is for the conversion to report. */
static uint64_t key_of(Arena *arena, const Asset *assets)
{
    uint64_t chain[2] = {0};
    for (const Asset *asset = assets; asset <= assets + assets->membership.partners; asset++) {
        Texts inputs = asset_inputs(arena, asset);
        FOR_EACH (input, inputs) {
            chain[1] = file_digest(*input);
            chain[0] = bytes_hash(chain, sizeof chain);
        }
    }
    return chain[0];
}

/* Warnings are not kept: the conversion gave them. */
static void archive_products(Archive *archive, const Asset *asset, Product *products)
{
    for (size_t i = 0; i <= asset->membership.partners; i++)
        product_archive(archive, &products[i]);
}

bool asset_convert_once(Task *task, const Asset *asset, Product *product)
{
    if (!task->cache.folder)
        return asset_convert(task, asset, product);
    uint64_t key = key_of(&task->arena, asset);
    CacheEntry entry = cache_open(task, place_of(&task->arena, asset), key);
    /* The other threads are likely to be waiting for this very member. */
    Cpu share = task->cpu;
    task->cpu = entry.archive.in ? share : cpu_detect();
    bool done = entry.archive.in || asset_convert(task, asset, product);
    task->cpu = share;
    /* A file that was saved meanwhile may or may not have been read. */
    if (entry.archive.in || (done && key_of(&task->arena, asset) == key))
        archive_products(&entry.archive, asset, product);
    cache_close(&entry);
    return done;
}

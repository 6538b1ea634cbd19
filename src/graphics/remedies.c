#include "graphics/remedies.h"

#include "snes/map.h"

static bool works(const Task *task, const Asset *original, Conversion *convert, Remedy remedy)
{
    Task trial = {.cpu = task->cpu};
    Asset asset = *original;
    size_t keys = asset.settings.table->key_count;
    asset.settings.values = values_copy(&trial.arena, asset.settings.values, keys);
    asset.plan = (Plan){0};
    Product product = product_new(&trial.arena);
    bool done = kind_set_key(&trial, &asset, remedy.key, remedy.word) &&
                asset.kind->plan(&trial, &asset, &asset.plan) &&
                convert(&trial, &asset, &product) && product.psnr == 0;
    task_free(&trial);
    return done;
}

void remedies_suggest(Task *task, const Asset *asset, Conversion *convert, const Remedy *remedies,
                      size_t count)
{
    /* A picture with so many faulty tiles is a photograph, and each trial would take long. */
    enum { MOST_MARKS = 4 * MAP_MOST_TILES };
    if (!task->marks.count || task->marks.count > MOST_MARKS || asset->membership.partners)
        return;
    for (const Remedy *remedy = remedies; remedy < remedies + count; remedy++)
        if (works(task, asset, convert, *remedy)) {
            task->error.text =
                text_printf(&task->arena, "%s; with `%s = %s`%s it fits without loss",
                            task->error.text, remedy->key, remedy->word, remedy->remark);
            return;
        }
}

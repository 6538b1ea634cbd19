/* [sounds]: effects laid out in audio RAM, with the table that runtime/sounds.s reads. */
#include "base/file.h"
#include "base/path.h"
#include "kinds/sound/sample.h"
#include "product/asset.h"

enum {
    MOST_SOUNDS = 64,
    DRIVER_END = 0x400, /* in audio RAM; each sound's entry follows */
    ENTRY_BYTES = 8,
    LARGEST_PIECE = PART_SIZE / BRR_BLOCK_BYTES * BRR_BLOCK_BYTES,
    AGES = 0x7F, /* a sound that the driver may replace as it gets older */
    LOUDEST = 127
};

enum { FILES, HIGHEST_RATE, TREBLE, VOLUME };
static const Key KEYS[] = {
    [FILES] = {"files", KEY_PATHS, "The sound files that need no [[sound]]"},
    [HIGHEST_RATE] = {"rate", KEY_INT, "Resample the sounds that are above so many Hz",
                      .fallback = DSP_RATE, .min = SOUND_LOWEST_RATE, .max = DSP_RATE},
    [TREBLE] = {"treble", KEY_FLAG, "Make up for the console's dull top", .max = 1},
    [VOLUME] = {"volume", KEY_INT, "How loud each is; at 64, two at full scale do not clip",
                .fallback = 64, .min = 1, .max = LOUDEST},
};

enum { SOUND_FILE = SAMPLE_KEY_COUNT, SOUND_NAME, SOUND_VOLUME };
static const Key SOUND_KEYS[] = {
    SAMPLE_KEYS,
    [SOUND_FILE] = {"file", KEY_PATH, "The sound file", .required = true},
    [SOUND_NAME] = {"name", KEY_TEXT, "The end of its constant, if not the file's name",
                    .optional = true},
    [SOUND_VOLUME] = {"volume", KEY_INT, "How loud it is, if not as the others", .min = 1,
                      .max = LOUDEST, .optional = true},
};

static const KeyTable SOUND_TABLE = {"sound", SOUND_KEYS, COUNT_OF(SOUND_KEYS)};

typedef struct {
    Asset asset;
    const char *constant; /* without the list's name */
    int32_t volume;
} Member;

typedef struct {
    Member members[MOST_SOUNDS];
    size_t count;
} List;

static bool name_member(Task *task, const Asset *asset, const List *list, const char *name,
                        unsigned line, Member *member)
{
    member->constant = text_upper(&task->arena, text_symbol(&task->arena, name));
    const char *other = NULL;
    if (!*name || text_equal(member->constant, "COUNT") || text_equal(member->constant, "FREE") ||
        text_equal(member->constant, "LOAD") || text_equal(member->constant, "PLAY") ||
        text_equal(member->constant, "STOP"))
        other = "the list itself";
    for (const Member *earlier = list->members; earlier < member; earlier++)
        if (text_equal(earlier->constant, member->constant))
            other = earlier->asset.path;
    return !other ||
           task_refuse_line(task, asset->path, line,
                            "%s and %s would both use the name %s_%s; put it in a [[sound]] "
                            "with another `name`",
                            member->asset.path, other, text_upper(&task->arena, asset->name),
                            member->constant);
}

/* `entry` is the values of its [[sound]], which come before the file's own and the list's. */
static bool add_member(Task *task, const Asset *asset, const Value *entry, unsigned line,
                       List *list)
{
    const Value *shared = asset->settings.values;
    const char *path = entry[SOUND_FILE].text;
    if (list->count == MOST_SOUNDS)
        return task_refuse_line(task, asset->path, line,
                                "a list may have %d sounds; make another list for the rest",
                                MOST_SOUNDS);
    Member *member = &list->members[list->count++];
    Asset *sample = &member->asset;
    *sample = asset_new(&task->arena, asset->kinds, &KIND_SAMPLE, path);
    if (file_exists(asset_settings_path(&task->arena, path)) &&
        !asset_read(task, asset->kinds, path, NULL, sample))
        return false;
    if (sample->kind != &KIND_SAMPLE)
        return task_refuse_line(task, asset->path, line,
                                "%s has [%s] settings, and is no sound; give it [encode], or none",
                                path, sample->kind->table.name);
    if (!sample_check_loop(task, asset->path, &entry[SAMPLE_LOOP]))
        return false;

    Value *values = sample->settings.values;
    if (!values[SAMPLE_TREBLE].given)
        values[SAMPLE_TREBLE] = shared[TREBLE];
    for (size_t key = 0; key < SAMPLE_KEY_COUNT; key++)
        if (entry[key].given)
            values[key] = entry[key];
    sample->membership.room = (uint32_t)shared[HIGHEST_RATE].number;
    member->volume = (entry[SOUND_VOLUME].given ? entry[SOUND_VOLUME] : shared[VOLUME]).number;
    const char *name = sample->settings.name ? sample->settings.name : sample->stem;
    return asset_plan(task, sample) &&
           name_member(task, asset, list, entry[SOUND_NAME].given ? entry[SOUND_NAME].text : name,
                       line, member);
}

static bool plan_sounds(Task *task, const Asset *asset, Plan *plan)
{
    List *list = ARENA_NEW(&task->arena, List, 1);
    const Value *files = &asset->settings.values[FILES];
    for (size_t i = 0; i < files->count; i++) {
        Value entry[COUNT_OF(SOUND_KEYS)] = {[SOUND_FILE] = {.text = files->texts[i]}};
        if (!add_member(task, asset, entry, files->line, list))
            return false;
    }
    FOR_EACH (entry, asset->settings.entries)
        if (!add_member(task, asset, entry->values, entry->line, list))
            return false;
    if (!list->count)
        return task_refuse(task, asset->path, "lists no sound; add files = [\"jump.wav\"]");
    for (size_t i = 0; i < list->count; i++)
        plan_add_member(task, plan, &list->members[i].asset);
    plan->detail = list;
    return true;
}

static const Product *convert_members(Task *task, const List *list)
{
    Product *products = ARENA_NEW(&task->arena, Product, list->count);
    for (size_t i = 0; i < list->count; i++)
        if (!asset_convert_once(task, &list->members[i].asset, &products[i]))
            return NULL;
    return products;
}

/* Their bytes, if none were above `rate`. */
static size_t size_at(const Product *products, size_t count, uint32_t rate)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        Sample sample = sample_of(&products[i]);
        size += sample.brr.size * MIN(rate, sample.rate) / sample.rate;
    }
    return size;
}

static bool refuse_size(Task *task, const Asset *asset, const Product *products, size_t room)
{
    enum { RATE_STEP = 1000, SPARE_BYTES = 4 * BRR_BLOCK_BYTES };
    const List *list = asset->plan.detail;
    size_t largest = 0;
    for (size_t i = 0; i < list->count; i++)
        if (sample_of(&products[i]).brr.size > sample_of(&products[largest]).brr.size)
            largest = i;
    uint32_t rate = DSP_RATE;
    while (rate > SOUND_LOWEST_RATE &&
           size_at(products, list->count, rate) + list->count * SPARE_BYTES > room)
        rate -= RATE_STEP;
    return task_refuse(
        task, asset->path,
        "the sounds take %zu bytes, and audio RAM has %zu for them; the largest is %s, "
        "with %zu. Shorten some, split the list, or set `rate = %u` under [sounds]",
        size_at(products, list->count, DSP_RATE), room, list->members[largest].asset.path,
        sample_of(&products[largest]).brr.size, rate);
}

/* Each piece is a blob of its own, so that lists with the same sound share it in the ROM. */
static void add_pieces(Product *product, DataTable *table, Bytes brr)
{
    for (size_t at = 0; at < brr.size; at += LARGEST_PIECE) {
        Blob piece = {text_printf(product->arena, "brr%zu", product->blobs.count),
                      .role = ROLE_DATA};
        Bytes bytes = {brr.data + at, MIN(brr.size - at, LARGEST_PIECE)};
        table_add(table, FIELD_U16, (int32_t)bytes.size);
        table_add_address(
            table, FIELD_FAR,
            blob_address(product->arena, product_add(product, &piece, bytes, NULL), 0));
    }
}

static void add_table(Product *product, const List *list, const Product *products, size_t address)
{
    DataTable *table = product_add_table(product, "table", NULL);
    table_add(table, FIELD_U16, 0);
    table_add(table, FIELD_U16, (int32_t)address);
    table_add(table, FIELD_U8, (int32_t)list->count);
    uint64_t hash = 0;
    for (size_t i = 0; i < list->count; i++) {
        Sample sample = sample_of(&products[i]);
        table_add(table, FIELD_U16, (int32_t)address);
        table_add(table, FIELD_U16, (int32_t)(address + sample.loop));
        table_add(table, FIELD_U8, sample.loops ? 0 : AGES);
        table_add(table, FIELD_U8, list->members[i].volume);
        table_add(table, FIELD_U16, (int32_t)sample.pitch);
        address += sample.brr.size;
        hash = hash * 3 + bytes_hash(sample.brr.data, sample.brr.size);
    }
    /* The tag is never 0, which is what the ports show with no driver. */
    hash += bytes_hash(table->bytes.data, table->bytes.size);
    table->bytes.data[0] = (uint8_t)(hash | 1);
    table->bytes.data[1] = (uint8_t)(hash >> 8);
    for (size_t i = 0; i < list->count; i++)
        add_pieces(product, table, sample_of(&products[i]).brr);
    table_add(table, FIELD_U16, 0);
}

static void add_calls(Product *product)
{
    static const Call CALLS[] = {
        {"load", "u16", "",
         "Stops all sound, and loads these. Gives 0 if another driver is running."},
        {"play", "void", "u16 sound", "Starts a sound, if these are loaded."},
        {"stop", "void", "u16 sound", "Fades a sound out."}};
    product_add_routine(product, "sounds");
    for (size_t i = 0; i < COUNT_OF(CALLS); i++)
        product_add_call(product, CALLS[i],
                         text_join(product->arena, "osa_sounds_", CALLS[i].label),
                         (Address){"table"});
}

static bool convert_sounds(Task *task, const Asset *asset, Product *product)
{
    const List *list = asset->plan.detail;
    const Product *products = convert_members(task, list);
    if (!products)
        return false;
    size_t room = AUDIO_RAM_BYTES - DRIVER_END - list->count * ENTRY_BYTES;
    size_t size = size_at(products, list->count, DSP_RATE);
    if (size > room)
        return refuse_size(task, asset, products, room);
    add_table(product, list, products, AUDIO_RAM_BYTES - size);
    add_calls(product);

    Stats *sounds = stats_list(&product->stats, "sounds");
    for (size_t i = 0; i < list->count; i++) {
        const Member *member = &list->members[i];
        product_add_constant(product, member->constant, (int32_t)i, products[i].summary);
        Stats *stats = stats_group(sounds, NULL);
        stats_text(stats, "file", member->asset.path);
        stats_append(stats, &products[i].stats);
    }
    product_add_constant(product, "COUNT", (int32_t)list->count, "sounds");
    product_add_constant(product, "FREE", (int32_t)(room - size), "bytes of audio RAM");
    stats_int(&product->stats, "bytes", (int64_t)size);
    stats_int(&product->stats, "free_bytes", (int64_t)(room - size));
    product->summary = text_printf(&task->arena, "%zu sound%s, %zu of %zu bytes of audio RAM",
                                   list->count, list->count == 1 ? "" : "s", size, room);
    return true;
}

static bool show_sounds(Task *task, const Asset *asset, const Product *product, Figures *figures)
{
    (void)product;
    const List *list = asset->plan.detail;
    const Product *products = convert_members(task, list);
    for (size_t i = 0; products && i < list->count; i++) {
        const char *caption = text_printf(
            &task->arena, "%s: %s", path_name(list->members[i].asset.path), products[i].summary);
        ARRAY_PUSH(&task->arena, figures, sample_figure(&task->arena, &products[i], caption));
    }
    return products != NULL;
}

const Kind KIND_SOUNDS = {
    .tool = "sample",
    .table = {"sounds", KEYS, COUNT_OF(KEYS), &SOUND_TABLE, 1},
    .summary = "Sound effects with their own small driver",
    .json_list = "lists",
    .instead = "load it by its own call, before or after the scene",
    .unseen = true,
    .plan = plan_sounds,
    .convert = convert_sounds,
    .show = show_sounds,
};

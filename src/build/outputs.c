#include "build/outputs.h"

#include "base/file.h"
#include "base/path.h"
#include "build/delegate.h"
#include "build/names.h"
#include "formats/png_write.h"
#include "glue/banner.h"
#include "glue/glue.h"
#include "preview/preview.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Asset *asset;
    const Texts *inputs;
    const char *start; /* the folder and the stem */
} Place;

static Place place_of(Arena *arena, const Asset *asset, const Texts *inputs, const char *folder)
{
    const char *start =
        path_join(arena, folder ? folder : path_folder(arena, asset->path), asset->stem);
    return (Place){arena, asset, inputs, name_in_project(arena, start)};
}

static const char *output_path(const Place *place, const char *suffix)
{
    const char *path = text_join(place->arena, place->start, suffix);
    if (texts_contain(place->inputs, path))
        return text_printf(place->arena, STATE_OUTPUTS "/%s%s", place->asset->name, suffix);
    return path;
}

Texts outputs_plan(Arena *arena, const Asset *asset, const Texts *inputs, const char *folder)
{
    Place place = place_of(arena, asset, inputs, folder);
    const Texts *suffixes = &asset->plan.suffixes;
    size_t most = suffixes->count + 3;
    Texts paths = {ARENA_RAW(arena, const char *, most), 0, most};
    if (!asset->kind->delegated && !asset->plan.headless) {
        ARRAY_PUSH(arena, &paths, output_path(&place, ".inc"));
        ARRAY_PUSH(arena, &paths, output_path(&place, ".i65"));
        if (!asset->plan.links_nothing)
            ARRAY_PUSH(arena, &paths, output_path(&place, FRAGMENT_SUFFIX));
    }
    for (size_t i = 0; i < suffixes->count; i++)
        ARRAY_PUSH(arena, &paths, output_path(&place, suffixes->items[i]));
    return paths;
}

static void add_text(const Place *place, Outputs *outputs, const char *suffix, const char *kind,
                     const Buffer *text)
{
    ARRAY_PUSH(place->arena, outputs,
               (Output){output_path(place, suffix), kind, buffer_bytes(text)});
}

static void emit(const Place *place, const Product *product, Outputs *outputs)
{
    Arena *arena = place->arena;
    const char *name = place->asset->name;
    Buffer header = {.arena = arena}, ca65 = header, wla = header;
    if (!place->asset->plan.headless) {
        glue_write_c(&header, name, product);
        add_text(place, outputs, ".inc", "header", &header);
        glue_write_ca65(&ca65, name, product);
        add_text(place, outputs, ".i65", "ca65", &ca65);
    }

    Texts paths = {0};
    for (size_t i = 0; i < product->blobs.count; i++)
        ARRAY_PUSH(arena, &paths, output_path(place, product->blobs.items[i].suffix));
    if (!place->asset->plan.links_nothing) {
        glue_write_wla(&wla, name, product, &paths);
        add_text(place, outputs, FRAGMENT_SUFFIX, "asm", &wla);
    }
    for (size_t i = 0; i < product->blobs.count; i++) {
        const Blob *blob = &product->blobs.items[i];
        ARRAY_PUSH(arena, outputs, (Output){paths.items[i], blob->kind, blob->bytes});
    }
}

static bool run_delegate(Task *task, const Place *place, Outputs *outputs)
{
    const Asset *asset = place->asset;
    if (!asset_check_source(task, asset) || !delegate_run(task, asset, outputs))
        return false;
    const char *header = output_path(place, asset->plan.suffixes.items[0]);
    for (size_t i = 0; i < outputs->count; i++) {
        Output output = outputs->items[i];
        if (text_equal(output.path, header)) {
            outputs->items[i] = outputs->items[0];
            outputs->items[0] = output;
            return true;
        }
    }
    return task_refuse(task, asset->path, "the SDK's tool did not write %s; update the SDK",
                       header);
}

static bool is_beside(const char *a, const char *b)
{
    size_t length = (size_t)(path_name(a) - a);
    return (size_t)(path_name(b) - b) == length && strncmp(a, b, length) == 0;
}

static void add_banner(Arena *arena, const Asset *asset, Outputs *outputs)
{
    Output *header = &outputs->items[0];
    const char *source = name_in_project(arena, asset->path);
    /* Only an asset that a build could find: it removes the outputs of a source that is gone. */
    bool findable = asset->settings.path || !text_ends_with(source, SETTINGS_SUFFIX);
    Banner banner = {.source = findable && is_beside(source, header->path) ? source : NULL};
    for (size_t i = 0; i < outputs->count; i++)
        if (is_beside(outputs->items[i].path, header->path))
            ARRAY_PUSH(arena, &banner.files, outputs->items[i].path);
    Buffer text = {.arena = arena};
    banner_write(&text, &banner);
    buffer_add(&text, header->content.data, header->content.size);
    header->content = buffer_bytes(&text);
}

bool outputs_make(Task *task, const Asset *asset, const Texts *inputs, const char *folder,
                  Product *product, Outputs *outputs)
{
    Place place = place_of(&task->arena, asset, inputs, folder);
    if (!name_check_for_source(task, place.start, place.start))
        return false;
    *outputs = (Outputs){0};
    if (asset->kind->delegated) {
        *product = product_new(&task->arena);
        product->summary = text_printf(&task->arena, "by " TOOL_PREFIX "%s", asset->kind->tool);
        if (!run_delegate(task, &place, outputs))
            return false;
    } else {
        if (!asset_convert(task, asset, product))
            return false;
        emit(&place, product, outputs);
    }
    if (!asset->plan.headless)
        add_banner(&task->arena, asset, outputs);
    return true;
}

void outputs_mark_failure(Task *task)
{
    if (!task->marks.count || !task->error.file)
        return;
    /* A picture that cannot be saved must not hide the error that it was to show. */
    Task drawing = {.cpu = task->cpu};
    const char *path = text_printf(&task->arena, STATE_MARKED "/%s.png",
                                   path_stem(&task->arena, task->error.file));
    Picture picture;
    Bytes file;
    if (preview_marks(&drawing, task, &picture) && png_encode(&drawing, &picture, &file) &&
        state_create(&drawing) && file_write(&drawing, path, file))
        task->error.text =
            text_printf(&task->arena, "%s\nThe tiles are marked in %s", task->error.text, path);
    task_free(&drawing);
}

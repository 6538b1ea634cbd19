#include "build/outputs.h"

#include "base/file.h"
#include "base/names.h"
#include "base/out.h"
#include "base/path.h"
#include "base/table.h"
#include "base/version.h"
#include "formats/png_write.h"
#include "glue/headers.h"
#include "glue/sprites.h"
#include "glue/unit.h"
#include "preview/preview.h"
#include "state/seal.h"
#include "state/state.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Asset *asset;
    const Texts *inputs;
    const char *start; /* the folder and the stem */
    const char *named; /* the same as settings name them, which is without ASSET_OUT */
} Place;

static Place place_of(Arena *arena, const Asset *asset, const Texts *inputs, const char *folder)
{
    const char *start =
        path_join(arena, folder ? folder : path_folder(arena, asset->path), asset->stem);
    start = name_in_project(arena, start);
    return (Place){arena, asset, inputs, folder ? start : out_path(arena, start), start};
}

static const char *output_path(const Place *place, const char *suffix)
{
    Arena *arena = place->arena;
    if (names_contain(place->inputs, text_join(arena, place->named, suffix)))
        return state_path(arena,
                          text_printf(arena, STATE_OUTPUTS "%s%s", place->asset->name, suffix));
    return text_join(arena, place->start, suffix);
}

static const char *blob_path(const Place *place, const Blob *blob)
{
    if (blob->whole_name)
        return path_join(place->arena, path_folder(place->arena, place->start), blob->suffix);
    return blob->suffix ? output_path(place, blob->suffix) : NULL;
}

enum { HEADER, CA65_HEADER, FRAGMENT };

/* The files that glue/ writes, in that order. */
static Texts glue_paths(const Place *place)
{
    const Plan *plan = &place->asset->plan;
    const char *const suffixes[] = {plan->header ? plan->header : ".inc", ".i65", FRAGMENT_SUFFIX};
    size_t count = plan->headless || plan->own_glue ? 0 : plan->links_nothing ? 2 : 3;
    Texts paths = {0};
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(place->arena, &paths, output_path(place, suffixes[i]));
    return paths;
}

Texts outputs_plan(Arena *arena, const Asset *asset, const Texts *inputs, const char *folder)
{
    Place place = place_of(arena, asset, inputs, folder);
    Texts paths = glue_paths(&place);
    FOR_EACH (blob, asset->plan.blobs)
        if (blob->suffix)
            ARRAY_PUSH(arena, &paths, blob_path(&place, blob));
    return paths;
}

/* Adds the names that one header defines, and refuses one that it or a section has twice. */
static bool add_names(Task *task, const Asset *asset, Glue *glue, Unit *unit, Table *seen)
{
    Texts *names = &glue->names;
    FOR_EACH (name, *names) {
        void **known = table_slot(&task->arena, seen, *name);
        if (!*known)
            ARRAY_PUSH(&task->arena, &unit->names, *name);
        *known = unit;
    }
    FOR_EACH (section, unit->sections) {
        ARRAY_PUSH(&task->arena, names, section->symbol);
        ARRAY_PUSH(&task->arena, names, text_join(&task->arena, section->symbol, "_end"));
    }
    texts_sort(names);
    for (size_t i = 1; i < names->count; i++)
        if (text_equal(names->items[i - 1], names->items[i]) && !strchr(names->items[i], '='))
            return task_refuse(task, asset_settings_place(asset),
                               "two of its parts would have the symbol `%s`; rename one of them",
                               names->items[i]);
    return true;
}

static bool emit(Task *task, const Place *place, const Product *product, Outputs *outputs,
                 Unit *unit)
{
    Arena *arena = place->arena;
    const Asset *asset = place->asset;
    Texts glue = glue_paths(place), paths = {0};
    Table seen = {0};
    FOR_EACH (blob, product->blobs)
        ARRAY_PUSH(arena, &paths, blob_path(place, blob));
    *unit = unit_of(asset_prefix(asset), product, &paths);
    for (size_t i = 0; i < glue.count; i++) {
        static const char *const KINDS[] = {"header", "ca65", "asm"};
        Glue text = {{.arena = arena}, asset->name, product};
        if (i == FRAGMENT) {
            buffer_add_text(&text.out, "; " GENERATED_MARK "; do not edit.\n\n");
            unit_write_wla(&text.out, unit);
        } else {
            if (i == HEADER)
                buffer_add_text(&text.out, "/* " GENERATED_MARK "; do not edit. */\n");
            (i == HEADER ? header_write_c : header_write_ca65)(&text);
            if (!add_names(task, asset, &text, unit, &seen))
                return false;
        }
        ARRAY_PUSH(arena, outputs, (Output){glue.items[i], KINDS[i], buffer_bytes(&text.out)});
    }
    for (size_t i = 0; i < paths.count; i++) {
        const Blob *blob = &product->blobs.items[i];
        Buffer text = {.arena = arena};
        if (paths.items[i])
            ARRAY_PUSH(arena, outputs,
                       (Output){paths.items[i], blob->kind,
                                sprites_write_c(&text, asset->name, blob)
                                    ? buffer_bytes(&text)
                                    : blob_stored(product->arena, blob)});
    }
    return true;
}

bool outputs_make(Task *task, const Asset *asset, const Texts *inputs, const char *folder,
                  Product *product, Outputs *outputs, Bytes *unit)
{
    Place place = place_of(&task->arena, asset, inputs, folder);
    if (!name_check_for_source(task, place.start, place.start))
        return false;
    *outputs = (Outputs){0};
    Unit linked;
    if (!asset_convert(task, asset, product) || !emit(task, &place, product, outputs, &linked))
        return false;
    Archive archive = {{&task->arena}};
    unit_archive(&archive, &linked);
    *unit = buffer_bytes(&archive.out);
    seal_add(&task->arena, outputs);
    return true;
}

void outputs_mark_failure(Task *task)
{
    if (!task->marks.count || !task->error.file)
        return;
    /* A picture that cannot be saved must not hide the error that it was to show. */
    Task drawing = {.cpu = task->cpu};
    const char *path = text_printf(&task->arena, "%s/%s.png", state_path(&task->arena, "marked"),
                                   path_stem(&task->arena, task->error.file));
    Picture picture;
    Bytes file;
    if (preview_marks(&drawing, task, &picture) && png_encode(&drawing, &picture, &file) &&
        state_create(&drawing) && file_write(&drawing, path, file))
        task->error.text =
            text_printf(&task->arena, "%s\nThe tiles are marked in %s", task->error.text, path);
    task_free(&drawing);
}

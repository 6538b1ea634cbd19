#include "cli/convert.h"

#include "base/names.h"
#include "base/path.h"
#include "base/version.h"
#include "build/job.h"
#include "build/outputs.h"
#include "cli/help.h"
#include "cli/inspect.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "formats/png_write.h"
#include "kinds/list.h"
#include "preview/preview.h"

#include <limits.h>
#include <stdlib.h>

typedef struct {
    const Kind *kind;
    const char *program; /* "opensnes-image" */
    Options options;
    Table writers; /* the input that each output so far came from */
    Arena *arena;  /* of that table */
    Log log;       /* of the game in the working folder, read once for all the inputs */
    bool adopted;  /* its ASSET_OUT; previews still go beside their sources, where people look */
} Request;

static bool wants(const Request *request, SharedOptionId option)
{
    return request->options.shared[option] != NULL;
}

/* The build turns a key on for a source that has no settings. A first settings file keeps that key,
 * unless the options rule it out, so that --save changes only what was asked. */
static void keep_implied_flag(Task *task, const Request *request, Asset *asset)
{
    Asset implied;
    if (asset_read(task, KINDS, asset->path, NULL, &implied) && implied.kind == asset->kind &&
        options_apply(task, &request->options, &implied) && asset_plan(task, &implied))
        asset->settings = implied.settings;
    task_clear_error(task);
}

static bool load(Task *task, const Request *request, const char *input, Asset *asset)
{
    const Kind *kind = request->kind;
    const char *settings = asset_settings_path(&task->arena, input);
    *asset = asset_new(&task->arena, KINDS, kind, input);
    if (settings != input && !text_equal(asset->path, input))
        return task_misuse(task, "%s takes a settings file, which need not exist yet: try %s%s",
                           kind->table.name, path_stem(&task->arena, input), SETTINGS_SUFFIX);
    if (file_exists(settings) && !asset_read(task, KINDS, settings, NULL, asset))
        return false;
    if (asset->kind != kind)
        return task_refuse(task, settings,
                           "this file is for `" TOOL_PREFIX "%s %s`; run that, or change the file",
                           asset->kind->tool, asset->kind->table.name);
    if (wants(request, OPTION_SAVE) && !asset->settings.path)
        keep_implied_flag(task, request, asset);
    return options_apply(task, &request->options, asset) && asset_plan(task, asset);
}

/* A picture with no settings is made to fit Mode 7, since it is only looked at. */
static bool convert_ground(Task *task, const char *path, Product *ground)
{
    Asset asset;
    if (!asset_load(task, KINDS, path, &asset))
        return false;
    if (!asset.settings.path &&
        !(kind_set_key(task, &asset, "mode", "7") && kind_set_key(task, &asset, "bpp", "8") &&
          kind_set_key(task, &asset, "flip", "false") &&
          kind_set_key(task, &asset, "quantize", "true") &&
          kind_set_key(task, &asset, "max-tiles", "256")))
        return false;
    return asset_convert(task, &asset, ground);
}

static bool draw_preview(Task *task, const Request *request, const Asset *asset,
                         const Product *product, Bytes *file)
{
    const char *ground_path = request->options.shared[OPTION_GROUND];
    Product ground;
    Picture picture;
    return (!ground_path || convert_ground(task, ground_path, &ground)) &&
           preview_draw(task, asset, product, ground_path ? &ground : NULL, &picture) &&
           png_encode(task, &picture, file);
}

static bool rewrite_settings(Task *task, const Request *request, Asset *asset, Bytes *text)
{
    const char *path = asset_settings_path(&task->arena, asset->path);
    Bytes old = {(const uint8_t *)"", 0};
    bool done = (!asset->settings.path || file_read(task, path, SETTINGS_LARGEST_FILE, &old)) &&
                settings_rewrite(task, &asset->settings, request->program, path, old, text);
    asset->settings.path = path;
    return done;
}

/* Through a link, and with the permissions that the file had. */
static bool save_settings(Task *task, const char *path, Bytes text)
{
    char real[PATH_MAX];
    struct stat status;
    if (!realpath(path, real) || stat(real, &status) != 0)
        return file_write(task, path, text);
    return file_update(task, real, text) &&
           (chmod(real, status.st_mode) == 0 || task_fail_errno(task, path, "write"));
}

static void add_stats(Stats *stats, const Outputs *outputs, const Product *product)
{
    Stats *list = stats_list(stats, "outputs");
    for (size_t i = 0; i < outputs->count; i++) {
        Stats *output = stats_group(list, NULL);
        stats_text(output, "path", outputs->items[i].path);
        stats_text(output, "kind", outputs->items[i].kind ? outputs->items[i].kind : "file");
        stats_int(output, "bytes", (int64_t)outputs->items[i].content.size);
    }
    stats_append(stats, &product->stats);
}

/* With --out, pictures of one name from several folders would replace each other's files. */
static bool claim_outputs(Task *task, Request *request, const Asset *asset, const Outputs *outputs)
{
    char *source = text_join(request->arena, name_in_project(&task->arena, asset->path), "");
    for (size_t i = 0; i < outputs->count; i++) {
        const char *path = text_join(request->arena, outputs->items[i].path, "");
        void **writer = table_slot(request->arena, &request->writers, path);
        if (*writer && !text_equal(*writer, source))
            return task_refuse(task, asset->path,
                               "it and %s would both write %s; rename one of them",
                               (const char *)*writer, path);
        *writer = source;
    }
    return true;
}

static bool convert(Task *task, Request *request, const char *input, Stats *stats)
{
    const char *folder = request->options.shared[OPTION_OUT];
    bool save = wants(request, OPTION_SAVE), preview = wants(request, OPTION_PREVIEW);
    Asset asset;
    Bytes settings = {0}, picture = {0}, unit;
    if (!load(task, request, input, &asset) ||
        (save &&
         !(asset_check_source(task, &asset) && rewrite_settings(task, request, &asset, &settings))))
        return false;
    if (asset.kind->delegated && (folder || request->options.keys.count))
        return task_misuse(task, "the SDK's tool converts this kind; give the options to that");

    Texts inputs = asset_inputs(&task->arena, &asset);
    Product product;
    Outputs outputs;
    if (!outputs_make(task, &asset, &inputs, folder, &product, &outputs, &unit) ||
        !claim_outputs(task, request, &asset, &outputs) ||
        (preview && !draw_preview(task, request, &asset, &product, &picture)) ||
        !job_commit_command(task, &request->log, &asset,
                            (Commit){.outputs = &outputs, .inputs = &inputs}) ||
        (save && !save_settings(task, asset.settings.path, settings)))
        return false;
    if (preview) {
        const char *beside = request->adopted && !folder ? asset.path : outputs.items[0].path;
        const char *path = path_join(&task->arena, path_folder(&task->arena, beside),
                                     text_join(&task->arena, asset.stem, PREVIEW_SUFFIX));
        if (!commit_generated(task, path, &picture))
            return false;
        ARRAY_PUSH(&task->arena, &outputs, (Output){path, "preview", picture});
    }
    add_stats(stats, &outputs, &product);
    if (!wants(request, OPTION_JSON) && !wants(request, OPTION_QUIET))
        messages_show_summary(asset.path, product.summary);
    return true;
}

static bool inspect(Task *task, const Request *request, const char *input, Stats *stats)
{
    if (!inspect_file(task, request->kind, &request->options, input, stats))
        return false;
    Buffer line = {.arena = &task->arena};
    if (!wants(request, OPTION_JSON))
        buffer_printf(&line, "%s: %s\n", input, inspect_line(stats));
    return messages_print(task, &line);
}

bool convert_command(Task *task, const Kind *kind, bool inspecting, const Texts *words)
{
    Request request = {kind, text_join(&task->arena, TOOL_PREFIX, kind->tool),
                       .arena = &task->arena};
    const Texts *inputs = &request.options.inputs;
    if (!options_parse(task, kind, inspecting, words, &request.options))
        return false;
    if (wants(&request, OPTION_HELP))
        return help_for_kind(task, kind, inspecting);
    if (!inputs->count)
        return task_misuse(task, "name a file; --help shows how");
    const char *list_name = kind->json_list ? kind->json_list : inspecting ? "files" : NULL;
    if (!list_name && inputs->count > 1 && wants(&request, OPTION_JSON))
        return task_misuse(task, "with --json, %s takes one file", kind->table.name);

    request.adopted = job_adopt_out(&task->arena);
    if (!inspecting)
        request.log = log_read(&task->arena);
    Stats all = {.arena = &task->arena};
    stats_text(&all, "tool", request.program);
    stats_text(&all, "version", VERSION);
    Stats *list = list_name ? stats_list(&all, list_name) : NULL;
    for (size_t i = 0; i < inputs->count; i++) {
        Task one = {.cpu = task->cpu};
        Stats stats = {.arena = &one.arena};
        stats_text(&stats, "input", inputs->items[i]);
        if (inspecting ? !inspect(&one, &request, inputs->items[i], &stats)
                       : !convert(&one, &request, inputs->items[i], &stats)) {
            stats_int(&stats, "error", one.status);
            outputs_mark_failure(&one);
        }
        messages_show(&one, request.program);
        stats_append(list ? stats_group(list, NULL) : &all, &stats);
        task->status = MAX(task->status, one.status);
        task_free(&one);
    }
    Buffer json = {.arena = &task->arena};
    if (wants(&request, OPTION_JSON))
        stats_write_json(&json, &all);
    return messages_print(task, &json) && task->status == STATUS_DONE;
}

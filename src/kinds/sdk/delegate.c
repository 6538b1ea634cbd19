/* The tool works in a scratch copy of the game's folder that holds its inputs alone. So it writes
 * the same paths into its fragments, cannot leave half a result behind, and all that is new beside
 * the source afterwards is its work, whatever the names. */
#include "kinds/sdk/delegate.h"

#include "base/file.h"
#include "base/names.h"
#include "base/path.h"
#include "product/asset.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGEST_FILE = 256 * 1024 * 1024, LONGEST_MESSAGE = 4096, EXIT_NOT_RUN = 127 };

typedef struct {
    const Asset *asset;
    const char *program; /* absolute */
    const char *source;  /* from the game's folder */
    Texts inputs;
    const char *root; /* stands for the game's folder */
    const char *log;
} Run;

const char *delegate_program(Arena *arena, const Kind *kind)
{
    const char *sdk = getenv("OPENSNES");
    return sdk && *sdk ? text_printf(arena, "%s/bin/" TOOL_PREFIX "%s", sdk, kind->tool) : NULL;
}

static bool find_program(Task *task, Run *run)
{
    const Kind *kind = run->asset->kind;
    const char *program = delegate_program(&task->arena, kind);
    if (!program)
        return task_refuse(task, run->asset->path,
                           "[%s] needs the OpenSNES SDK's " TOOL_PREFIX
                           "%s; set OPENSNES to the SDK's folder",
                           kind->table.name, kind->tool);
    char *resolved = realpath(path_folder(&task->arena, program), NULL);
    if (resolved)
        run->program = path_join(&task->arena, resolved, path_name(program));
    free(resolved);
    if (!run->program || access(run->program, X_OK) != 0)
        return task_refuse(task, run->asset->path,
                           "[%s] needs %s, which this SDK lacks; update the SDK, or remove the "
                           "settings file and convert it with a rule of your own",
                           kind->table.name, program);
    return true;
}

/* Deep enough that an input outside the game's folder is still inside the scratch folder. */
static const char *choose_root(Arena *arena, const char *scratch, const Texts *inputs)
{
    size_t depth = 0;
    for (size_t i = 0; i < inputs->count; i++)
        while (strspn(inputs->items[i], "./") > depth * strlen("../"))
            depth++;
    const char *root = text_join(arena, scratch, "/game");
    while (depth--)
        root = text_join(arena, root, "/game");
    return root;
}

/* The SDK reads a small part of TOML, and takes `flag = false` for true. So its tool gets the
 * settings written anew. */
static bool plain_settings(Task *task, const Asset *asset, const char *path, Bytes *text)
{
    Settings settings = asset->settings;
    settings.values = ARENA_NEW(&task->arena, Value, settings.table->key_count);
    for (size_t i = 0; i < settings.table->key_count; i++) {
        const Value *value = &asset->settings.values[i];
        if (settings.table->keys[i].type != KEY_FLAG || value->number)
            settings.values[i] = *value;
        settings.values[i].line = 0;
    }
    return settings_rewrite(task, &settings,
                            text_join(&task->arena, TOOL_PREFIX, asset->kind->tool), path,
                            (Bytes){0}, text);
}

static bool copy_inputs(Task *task, const Run *run)
{
    Arena *arena = &task->arena;
    const char *settings = asset_settings_path(arena, run->source);
    const char *program = name_in_project(arena, delegate_program(arena, run->asset->kind));
    Bytes content;
    for (size_t i = 0; i < run->inputs.count; i++) {
        const char *input = run->inputs.items[i];
        if (!text_equal(input, settings) && !text_equal(input, program) &&
            !(file_read(task, input, LARGEST_FILE, &content) &&
              file_write(task, path_join(arena, run->root, input), content)))
            return false;
    }
    return file_make_folders(task, run->root) &&
           plain_settings(task, run->asset, settings, &content) &&
           file_write(task, path_join(arena, run->root, settings), content);
}

static bool run_program(Task *task, const Run *run)
{
    const char *source = text_join(&task->arena, run->source[0] == '-' ? "./" : "", run->source);
    pid_t child = fork();
    if (child == 0) {
        int log = open(run->log, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
        if (dup2(log, STDOUT_FILENO) >= 0 && dup2(log, STDERR_FILENO) >= 0 && chdir(run->root) == 0)
            execl(run->program, run->program, run->asset->kind->table.name, "-q", source,
                  (char *)NULL);
        _exit(EXIT_NOT_RUN);
    }
    int status = 0;
    while (child < 0 || waitpid(child, &status, 0) < 0)
        if (child < 0 || errno != EINTR)
            return task_fail_errno(task, run->program, "run");

    char said[LONGEST_MESSAGE];
    size_t length = file_peek(run->log, said, sizeof said);
    while (length && said[length - 1] == '\n')
        said[--length] = 0;
    if (status == 0) {
        if (length)
            task_warn(task, run->source, "%s", said);
        return true;
    }
    if (WIFSIGNALED(status) || !length)
        return task_refuse(
            task, run->source, "%s stopped with %s %d; rebuild or update the SDK%s%s", run->program,
            WIFSIGNALED(status) ? "signal" : "status",
            WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status), length ? "\n" : "", said);
    task_set_error(task,
                   WEXITSTATUS(status) == STATUS_FILE_SYSTEM ? STATUS_FILE_SYSTEM : STATUS_REFUSED,
                   run->source, 0, "%s", said);
    return false;
}

static bool collect_outputs(Task *task, const Run *run, Product *product)
{
    Arena *arena = &task->arena;
    const char *folder = path_folder(arena, run->source);
    const char *copy = path_join(arena, run->root, folder);
    DIR *listing = opendir(copy);
    if (!listing)
        return task_fail_errno(task, copy, "read");
    Texts paths = {0};
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (entry->d_name[0] != '.')
            ARRAY_PUSH(arena, &paths, path_join(arena, folder, entry->d_name));
    closedir(listing);
    texts_sort(&paths);

    const char *header = text_join(arena, run->asset->stem, run->asset->plan.blobs.items[0].suffix);
    product_add_blob(product, (Blob){0});
    FOR_EACH (path, paths) {
        const char *written = path_join(arena, run->root, *path), *end = strrchr(*path, '.');
        Blob file = {"", path_name(*path), end ? end + 1 : "file", .role = ROLE_FILE,
                     .whole_name = true};
        struct stat status;
        if (texts_contain(&run->inputs, *path) || lstat(written, &status) != 0 ||
            !S_ISREG(status.st_mode))
            continue;
        if (!name_check_for_make(task, *path) ||
            !file_read(task, written, LARGEST_FILE, &file.bytes))
            return false;
        if (text_equal(file.suffix, header))
            product->blobs.items[0] = file;
        else
            product_add_blob(product, file);
    }
    return product->blobs.items[0].suffix ||
           task_refuse(task, run->source, "the SDK's tool did not write %s; update the SDK",
                       path_join(arena, folder, header));
}

static Blob *find_file(const Product *product, const char *name)
{
    FOR_EACH (blob, product->blobs)
        if (text_equal(blob->suffix, name))
            return blob;
    return NULL;
}

/* The SDK's fragments have a section for each part of a file: a label, an .incbin and an end. */
static bool link_blobs(Task *task, const Asset *asset, Product *product)
{
    Arena *arena = &task->arena;
    const Blob *fragment = find_file(product, text_join(arena, asset->stem, FRAGMENT_SUFFIX));
    Texts lines = text_split(arena, fragment ? (const char *)fragment->bytes.data : "", "\r\n");
    const char *label = NULL;
    FOR_EACH (each, lines) {
        const char *line = *each + strspn(*each, " \t"), *word = text_upper(arena, line);
        Texts quoted = text_split(arena, line, "\"");
        Blob *blob = text_starts_with(word, ".INCBIN") && quoted.count > 1
                         ? find_file(product, path_name(quoted.items[1]))
                         : NULL;
        if (*line != ';' && text_ends_with(line, ":")) {
            label = text_without_end(arena, line, ":");
        } else if (blob && label) {
            blob->label = blob->role == ROLE_DATA ? blob->label : label;
            blob->role = ROLE_DATA;
        } else if (!strchr(";", *line) && !text_starts_with(word, "ASSET_SECTION") &&
                   !text_starts_with(word, ".ENDS")) {
            return task_refuse(task, asset->path,
                               "the SDK's tool wrote `%s`, which we cannot link; convert it with a "
                               "rule of your own, and list it in ASSET_IGNORE",
                               line);
        }
    }
    return true;
}

bool delegate_convert(Task *task, const Asset *asset, Product *product)
{
    Arena *arena = &task->arena;
    Run run = {.asset = asset,
               .source = name_in_project(arena, asset->path),
               .inputs = asset_inputs(arena, asset)};
    if (!find_program(task, &run))
        return false;
    ARRAY_PUSH(arena, &run.inputs, asset_settings_path(arena, run.source));

    const char *temporary = getenv("TMPDIR");
    char *scratch =
        text_join(arena, temporary && *temporary ? temporary : "/tmp", "/opensnes-assets-XXXXXX");
    if (!mkdtemp(scratch))
        return task_fail_errno(task, scratch, "create");
    run.root = choose_root(arena, scratch, &run.inputs);
    run.log = text_join(arena, scratch, "/log");
    bool done = copy_inputs(task, &run) && run_program(task, &run) &&
                collect_outputs(task, &run, product) && link_blobs(task, asset, product);
    product->summary = text_printf(arena, "by " TOOL_PREFIX "%s", asset->kind->tool);

    Task cleaning = {0};
    file_remove(&cleaning, scratch);
    task_free(&cleaning);
    return done;
}

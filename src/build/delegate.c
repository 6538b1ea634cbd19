/* The tool works in a scratch copy of the game's folder that holds its inputs alone. So it writes
 * the same paths into its fragments, cannot leave half a result behind, and all that is new beside
 * the source afterwards is its work, whatever the names. */
#include "build/delegate.h"

#include "base/file.h"
#include "base/path.h"
#include "build/asset.h"
#include "build/names.h"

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

static bool collect_outputs(Task *task, const Run *run, Outputs *outputs)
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

    for (size_t i = 0; i < paths.count; i++) {
        Output output = {paths.items[i], strrchr(paths.items[i], '.'), {0}};
        const char *written = path_join(arena, run->root, output.path);
        struct stat status;
        if (texts_contain(&run->inputs, output.path) || lstat(written, &status) != 0 ||
            !S_ISREG(status.st_mode))
            continue;
        output.kind = output.kind ? output.kind + 1 : "file";
        if (!name_check_for_make(task, output.path) ||
            !file_read(task, written, LARGEST_FILE, &output.content))
            return false;
        ARRAY_PUSH(arena, outputs, output);
    }
    return true;
}

bool delegate_run(Task *task, const Asset *asset, Outputs *outputs)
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
    bool done =
        copy_inputs(task, &run) && run_program(task, &run) && collect_outputs(task, &run, outputs);

    Task cleaning = {0};
    file_remove(&cleaning, scratch);
    task_free(&cleaning);
    return done;
}

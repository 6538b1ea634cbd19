/* `watch`: runs Make whenever a file changes. It polls, since that works on every system and on
 * shared folders, where artists often save. */
#include "base/walk.h"
#include "cli/command.h"
#include "cli/messages.h"

#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): not in every unistd.h */

/* A large game is polled less often, so that watching takes a tenth of one processor at most. */
enum { SHORTEST_PAUSE_MS = 50, PAUSE_PER_WORK = 9 };

typedef struct {
    ProjectOptions options;
    const char *make;
    Texts inputs; /* of the assets; some may lie outside the folders */
    Arena arena;  /* of `inputs` */
    clock_t work; /* of the last poll */
} Watch;

static bool add_stamp(void *context, const char *path, const char *name, bool is_folder)
{
    uint64_t *signature = context;
    if (name[0] != '.' && !is_folder)
        *signature += file_stamp(path) ^ bytes_hash(path, strlen(path));
    return name[0] != '.';
}

static uint64_t signature_of(Watch *watch)
{
    clock_t start = clock();
    uint64_t signature = 0;
    Task task = {0};
    walk_folder(&task, ".", add_stamp, &signature);
    for (size_t i = 0; i < watch->options.folders.count; i++)
        if (text_starts_with(watch->options.folders.items[i], ".."))
            walk_folder(&task, watch->options.folders.items[i], add_stamp, &signature);
    for (size_t i = 0; i < watch->inputs.count; i++)
        signature += file_stamp(watch->inputs.items[i]);
    task_free(&task);
    watch->work = clock() - start;
    return signature;
}

static void find_outside_inputs(Watch *watch)
{
    Task task = {0};
    Project project;
    project_discover(&task, &watch->options, &project);
    arena_free(&watch->arena);
    watch->inputs = (Texts){0};
    for (size_t i = 0; i < project.nodes.count; i++) {
        const Texts *inputs = &project.nodes.items[i]->inputs;
        for (size_t input = 0; input < inputs->count; input++)
            if (inputs->items[input][0] == '.')
                ARRAY_PUSH(&watch->arena, &watch->inputs,
                           text_join(&watch->arena, inputs->items[input], ""));
    }
    task_free(&task);
}

static bool run_script(const Watch *watch, const char *script)
{
    const char *arguments[] = {"sh", "-c", script, watch->make, NULL};
    pid_t child;
    int status;
    return posix_spawnp(&child, "sh", NULL, NULL, (char *const *)arguments, environ) == 0 &&
           waitpid(child, &status, 0) == child && status == 0;
}

static bool is_built(const Watch *watch)
{
    return run_script(watch, "eval \"$0 -q\" >/dev/null 2>&1");
}

/* Gives the signature to compare with from now on. The build changes files too, and those cannot be
 * told from a save in the meantime: so Make is asked once more, but no further. */
static uint64_t build(Watch *watch)
{
    uint64_t signature = 0;
    for (int round = 0; round < 2; round++) {
        find_outside_inputs(watch);
        signature = signature_of(watch);
        if (is_built(watch))
            break;
        bool done = run_script(watch, "eval \"$0\"");
        messages_show_summary("watch", done ? "built; waiting for changes"
                                            : "the build failed; waiting for changes");
        uint64_t before = signature;
        if ((signature = signature_of(watch)) == before)
            break;
    }
    return signature;
}

static bool run(Task *task, const Texts *words)
{
    Watch watch = {0};
    Texts rest;
    if (!command_project_options(task, words, &watch.options, &rest))
        return false;
    if (rest.count != 1)
        return task_misuse(task, "give watch the Make command, as one word");
    watch.make = rest.items[0];
    messages_show_summary("watch", "every save starts a build; Ctrl-C stops");
    /* It ends with the Make that started it, however that was stopped. */
    pid_t parent = getppid();
    for (uint64_t built = build(&watch), seen = built; getppid() == parent;) {
        long pause =
            MAX(SHORTEST_PAUSE_MS, PAUSE_PER_WORK * (long)watch.work / (CLOCKS_PER_SEC / 1000));
        nanosleep(&(struct timespec){pause / 1000, pause % 1000 * 1000000}, NULL);
        uint64_t now = signature_of(&watch);
        /* The same twice running: the editor has finished writing. */
        if (now != built && now == seen)
            now = built = build(&watch);
        seen = now;
    }
    arena_free(&watch.arena);
    return true;
}

const Command COMMAND_WATCH = {"watch", "[OPTION]... COMMAND", "Run Make after each change", true,
                               run};

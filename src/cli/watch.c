/* `watch`: runs Make whenever a file changes. It polls, since that works on every system and on
 * shared folders, where artists often save. */
#include "base/process.h"
#include "base/walk.h"
#include "build/discover.h"
#include "cli/command.h"
#include "cli/messages.h"

#include <time.h>
#include <unistd.h>

/* A large game is polled less often, so that watching takes a tenth of one processor at most. */
enum { SHORTEST_PAUSE_MS = 50, PAUSE_PER_WORK = 9 };

/* A file that changes during so many builds running is the build's work, unless it is `by_hand`. */
enum { LONGEST_STREAK = 5 };

typedef struct {
    const char *path;
    Stamp stamp;
    unsigned streak;
    bool by_hand; /* an asset reads it and no rule makes it, or it changed between builds */
} Watched;

typedef struct {
    Arena *arena;
    ProjectOptions options;
    const char *make;
    Table by_path;
    ARRAY(Watched *) files;
    long work; /* milliseconds of the last poll */
} Watch;

static Watched *watch_file(Watch *watch, const char *path)
{
    Watched *file = table_get(&watch->by_path, path);
    if (!file) {
        file = ARENA_NEW(watch->arena, Watched, 1);
        file->path = text_join(watch->arena, path, "");
        *table_slot(watch->arena, &watch->by_path, file->path) = file;
        ARRAY_PUSH(watch->arena, &watch->files, file);
    }
    return file;
}

static bool visit(void *context, const char *path, const char *name, bool is_folder)
{
    if (name[0] != '.' && !is_folder)
        watch_file(context, path);
    return name[0] != '.';
}

/* Whether a file has changed since the last poll, other than by the build that ran since. */
static bool poll_files(Watch *watch, bool after_build)
{
    clock_t start = clock();
    Task task = {0};
    Texts folders = text_split(&task.arena, ".", " ");
    FOR_EACH (folder, watch->options.folders)
        ARRAY_PUSH(&task.arena, &folders, *folder);
    walk_folders(&task, &folders, visit, watch);
    task_free(&task);
    bool any = false;
    FOR_EACH (each, watch->files) {
        Watched *file = *each;
        Stamp stamp = file_stamp(file->path);
        bool changed = stamp != file->stamp;
        file->by_hand |= changed && !after_build && file->stamp != STAMP_MISSING &&
                         file->streak < LONGEST_STREAK;
        file->streak = !after_build ? file->streak : changed ? file->streak + 1 : 0;
        any |= changed && (!after_build || file->by_hand || file->streak < LONGEST_STREAK);
        file->stamp = stamp;
    }
    watch->work = (long)((clock() - start) * 1000 / CLOCKS_PER_SEC);
    return any;
}

/* Some may lie outside the folders. */
static void watch_inputs(Watch *watch)
{
    Task task = {0};
    Project project;
    project_discover(&task, &watch->options, &project);
    FOR_EACH (node, project.nodes)
        FOR_EACH (input, (*node)->inputs)
            watch_file(watch, *input)->by_hand =
                !texts_contain(&watch->options.generated, *input) &&
                !project_producer(&task.arena, &project, *input);
    task_free(&task);
}

static bool run_make(const Watch *watch, const char *script)
{
    return process_run((const char *[]){"sh", "-c", script, watch->make, NULL}, NULL);
}

/* A save during a build may have come too late for it, so Make is asked until nothing changes. */
static void build(Watch *watch)
{
    do {
        watch_inputs(watch);
        poll_files(watch, false);
        if (run_make(watch, "eval \"$0 -q\" >/dev/null 2>&1"))
            return;
        messages_show_summary("watch", run_make(watch, "eval \"$0\"")
                                           ? "built; waiting for changes"
                                           : "the build failed; waiting for changes");
    } while (poll_files(watch, true));
}

static bool run(Task *task, const Texts *words)
{
    Watch watch = {&task->arena};
    Texts rest;
    if (!command_project_options(task, words, &watch.options, &rest))
        return false;
    if (rest.count != 1)
        return task_misuse(task, "give watch the Make command, as one word");
    watch.make = rest.items[0];
    messages_show_summary("watch", "every save starts a build; Ctrl-C stops");
    /* It ends with the Make that started it, however that was stopped. */
    pid_t parent = getppid();
    build(&watch);
    for (bool due = false; getppid() == parent;) {
        long pause = MAX(SHORTEST_PAUSE_MS, PAUSE_PER_WORK * watch.work);
        nanosleep(&(struct timespec){pause / 1000, pause % 1000 * 1000000}, NULL);
        /* A poll with no change after one with some: the editor has finished writing. */
        bool changed = poll_files(&watch, false);
        if (due && !changed)
            build(&watch);
        due = changed;
    }
    return true;
}

const Command COMMAND_WATCH = {"watch", "[OPTION]... COMMAND", "Run Make after each change", true,
                               run};

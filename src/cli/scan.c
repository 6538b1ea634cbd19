/* `scan`: what opensnes.mk asks while Make reads it. Writes no file. */
#include "base/self.h"
#include "build/discover.h"
#include "build/game_rules.h"
#include "build/schedule.h"
#include "cli/command.h"
#include "cli/messages.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* The last word of a whole answer; rules/assets.mk looks for it. */
#define END_OF_RULES " _osa_scanned:=1\n"

/* A source that is new or gone shows in its folder's date. */
static bool is_older_than_sources(const char *checkout)
{
    Task task = {0};
    const char *self = self_path(&task);
    struct stat program, source;
    bool older = !self || stat(self, &program) != 0;
    int top = open(checkout, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (const char *const *path = SELF_SOURCES; !older && *path; path++)
        older = fstatat(top, *path, &source, 0) == 0 && file_mtime(&program) < file_mtime(&source);
    close(top);
    task_free(&task);
    return older;
}

/* Where Make or the file system knows only whole seconds, an output written in the second of the
 * last object or ROM would not look newer. Each of those left a record. */
static void outwait_last_step(Arena *arena, bool coarse_make)
{
    struct stat status;
    if (stat(state_path(arena, STATE_STEPS), &status) != 0 ||
        !(coarse_make || file_mtime(&status) % FILE_SECOND == 0))
        return;
    /* FAT has only even seconds. */
    time_t last = status.st_mtime | (file_mtime(&status) % FILE_SECOND == 0);
    while (time(NULL) >= status.st_mtime && time(NULL) <= last)
        nanosleep(&(struct timespec){.tv_nsec = FILE_SECOND / 100}, NULL);
}

typedef struct {
    Task *task;
    ProjectOptions options;
    MakeRun make;
    const char *checkout; /* or NULL */
    bool wants_rules, coarse_make, outdated;
    Buffer rules;
} Scan;

static bool read_options(Task *task, const Texts *words, Scan *scan)
{
    Texts rest;
    if (!command_project_options(task, words, &scan->options, &rest))
        return false;
    for (size_t i = 0; i < rest.count; i++) {
        const char *word = rest.items[i], *value;
        if ((value = command_option(word, "--checkout"))) {
            scan->checkout = value;
        } else if (text_equal(word, "--whole-seconds")) {
            scan->coarse_make = true;
        } else if ((value = command_option(word, "--goals"))) {
            scan->make.goals = value;
        } else if ((value = command_option(word, "--letters"))) {
            scan->make.everything = strchr(value, 'B');
            scan->make.dry_run = strpbrk(value, "nq");
            scan->make.keep_going = strchr(value, 'k');
        } else if (text_equal(word, "--no-rules")) {
            scan->wants_rules = false;
        } else {
            return task_misuse(task, "scan has no option %s", word);
        }
    }
    return true;
}

/* Side by side: in a small game, the look at the tool's sources takes as long as the rest. */
static void take_step(void *context, size_t step, unsigned worker)
{
    (void)worker;
    Scan *scan = context;
    if (step == 1) {
        scan->outdated = is_older_than_sources(scan->checkout);
    } else if (scan->wants_rules) {
        Project project;
        project_discover(scan->task, &scan->options, &project);
        schedule_write(&scan->rules, &project, &scan->make);
    }
}

static bool run(Task *task, const Texts *words)
{
    Scan scan = {task, .make.goals = "", .wants_rules = !getenv(GAME_RULES_ONLY),
                 .rules.arena = &task->arena};
    if (!read_options(task, words, &scan))
        return false;
    if (!scan.make.dry_run)
        outwait_last_step(&task->arena, scan.coarse_make);
    cpu_for_each(task->cpu.threads, scan.checkout ? 2 : 1, take_step, &scan);
    buffer_add_text(&scan.rules, END_OF_RULES);
    return scan.outdated || messages_print(task, &scan.rules);
}

const Command COMMAND_SCAN = {"scan", "[OPTION]...", "Print the rules that this run of Make needs",
                              true, run};

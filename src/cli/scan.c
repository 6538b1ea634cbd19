/* `scan`: what opensnes.mk asks while Make reads it. Writes no file. */
#include "base/self.h"
#include "base/walk.h"
#include "cli/command.h"
#include "cli/messages.h"
#include "project/schedule.h"

#include <string.h>
#include <time.h>

/* The last word of a whole answer; rules/assets.mk looks for it. */
#define END_OF_RULES " _osa_scanned:=1\n"

static bool note_newest(void *context, const char *path, const char *name, bool is_folder)
{
    int64_t *newest = context;
    struct stat status;
    if (name[0] != '.' && stat(path, &status) == 0)
        *newest = MAX(*newest, file_mtime(&status));
    return is_folder;
}

static bool is_older_than_sources(Task *task, const char *checkout)
{
    int64_t sources = 0, program = 0;
    const char *self = self_path(task);
    note_newest(&program, self ? self : "", "", false);
    note_newest(&sources, text_join(&task->arena, checkout, "/Makefile"), "", false);
    walk_folder(task, text_join(&task->arena, checkout, "/src"), note_newest, &sources);
    return program < sources;
}

/* For a Make that compares whole seconds, and would not see a change in the second of its last
 * link. */
static void outwait(const char *path)
{
    struct stat status;
    for (time_t start = time(NULL);
         stat(path, &status) == 0 && status.st_mtime == start && time(NULL) == start;)
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
}

static bool run(Task *task, const Texts *words)
{
    ProjectOptions options;
    Texts rest;
    if (!command_project_options(task, words, &options, &rest))
        return false;
    MakeRun make = {.goals = ""};
    bool discovers = true;
    for (size_t i = 0; i < rest.count; i++) {
        const char *word = rest.items[i], *value;
        if ((value = command_option(word, "--checkout"))) {
            if (is_older_than_sources(task, value))
                return true;
        } else if ((value = command_option(word, "--after"))) {
            outwait(value);
        } else if ((value = command_option(word, "--goals"))) {
            make.goals = value;
        } else if ((value = command_option(word, "--letters"))) {
            make.everything = strchr(value, 'B');
            make.pretending = strpbrk(value, "nq");
            make.persevering = strchr(value, 'k');
        } else if (text_equal(word, "--no-rules")) {
            discovers = false;
        } else {
            return task_misuse(task, "scan has no option %s", word);
        }
    }
    Buffer out = {.arena = &task->arena};
    if (discovers) {
        Project project;
        project_discover(task, &options, &project);
        schedule_write(&out, &project, &make);
    }
    buffer_add_text(&out, END_OF_RULES);
    return messages_print(task, &out);
}

const Command COMMAND_SCAN = {"scan", "[OPTION]...", "Print the rules that this run of Make needs",
                              true, run};

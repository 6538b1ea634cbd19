#include "cli/command.h"

#include "base/names.h"
#include "base/path.h"
#include "cli/messages.h"

#include <stdlib.h>
#include <string.h>

const char *command_option(const char *word, const char *name)
{
    size_t length = strlen(name);
    return strncmp(word, name, length) == 0 && word[length] == '=' ? word + length + 1 : NULL;
}

bool command_project_options(Task *task, const Texts *words, ProjectOptions *options, Texts *rest)
{
    Arena *arena = &task->arena;
    *options = (ProjectOptions){.folders = text_split(arena, DEFAULT_ASSET_FOLDER, " ")};
    *rest = (Texts){0};
    const struct {
        const char *name;
        Texts *paths;
    } lists[] = {{"--dirs", &options->folders},
                 {"--ignore", &options->ignored},
                 {"--generated", &options->generated},
                 {"--sources", &options->sources}};
    for (size_t i = 0; i < words->count; i++) {
        const char *value = command_option(words->items[i], "--sdk");
        if (value && *value && setenv("OPENSNES", value, 1) != 0)
            return task_fail_errno(task, NULL, "set OPENSNES");
        if (!value && (value = command_option(words->items[i], "--out")) &&
            setenv("ASSET_OUT", value, 1) != 0)
            return task_fail_errno(task, NULL, "set ASSET_OUT");
        if (!value && (value = command_option(words->items[i], "--make")))
            options->make = value;
        for (size_t list = 0; !value && list < COUNT_OF(lists); list++) {
            Texts *paths = lists[list].paths;
            if (!(value = command_option(words->items[i], lists[list].name)))
                continue;
            *paths = text_split(arena, value, " \t");
            for (size_t path = 0; path < paths->count; path++)
                paths->items[path] =
                    path_join(arena, ".", name_in_project(arena, paths->items[path]));
        }
        if (!value)
            ARRAY_PUSH(arena, rest, words->items[i]);
    }
    return true;
}

bool command_check_project(Task *task, const Project *project)
{
    for (size_t i = 0; i < project->problems.count; i++) {
        messages_show_error(&project->problems.items[i], PROGRAM_NAME);
        task->status = STATUS_REFUSED;
    }
    return !project->problems.count;
}

/* The commands of `opensnes-assets` that are not a kind's conversion. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "build/project.h"

#define PROGRAM_NAME TOOL_PREFIX "assets"

typedef struct {
    const char *name;
    const char *arguments; /* for --help: "DIR" */
    const char *summary;
    bool internal; /* a step of the Make rules, left out of --help */
    /* `words` follow the name. The caller shows the task's messages and exits with its status. */
    bool (*run)(Task *task, const Texts *words);
} Command;

/* What follows `name=` in the word, or NULL if it is another option. `--name value` arrives so too,
 * if COMMAND_OPTIONS has it. */
const char *command_option(const char *word, const char *name);

/* Takes the options that say where assets are (--dirs, --ignore, --generated, --sources, --out,
 * --sdk) out of `words`, and leaves the others in `rest`. */
bool command_project_options(Task *task, const Texts *words, ProjectOptions *options, Texts *rest);

/* Shows the project's problems, and fails if it has any. */
bool command_check_project(Task *task, const Project *project);

#endif

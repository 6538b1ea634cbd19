#include "build/project.h"

#include "base/out.h"

void project_complain(Arena *arena, Project *project, Message problem)
{
    enum { LOOK_BACK = 64 };
    size_t count = project->problems.count;
    for (size_t i = count - MIN(count, LOOK_BACK); i < count; i++) {
        const Message *other = &project->problems.items[i];
        if (other->file && problem.file && text_equal(other->file, problem.file) &&
            text_equal(other->text, problem.text))
            return;
    }
    ARRAY_PUSH(arena, &project->problems, problem);
}

Node *project_producer(Arena *arena, const Project *project, const char *input)
{
    Node *writer = table_get(&project->writers, input);
    return writer || !project->out ? writer : table_get(&project->writers, out_path(arena, input));
}

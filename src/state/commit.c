#include "state/commit.h"

#include "base/names.h"
#include "state/seal.h"
#include "state/state.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool commit_is_ours(const LoggedFiles *ours, const char *path)
{
    FOR_EACH (file, *ours)
        if (text_equal(file->path, path) && logged_file_is_intact(file))
            return true;
    return false;
}

bool commit_retire(Task *task, const LoggedFiles *ours, const Texts *inputs,
                   const LoggedFiles *outputs)
{
    FOR_EACH (file, *ours)
        if (!logged_file_find(outputs, file->path) && !names_contain(inputs, file->path) &&
            logged_file_is_intact(file) && !file_remove(task, file->path))
            return false;
    return true;
}

static bool set_aside(Task *task, const char *path)
{
    const char *name = text_join(&task->arena, path, ".orig");
    for (unsigned number = 2; lstat(name, &(struct stat){0}) == 0; number++)
        name = text_printf(&task->arena, "%s.orig.%u", path, number);
    if (rename(path, name) != 0)
        return errno == ENOENT || task_fail_errno(task, path, "set aside");
    task_warn(task, path,
              "an output goes here, and this file is not as a build left it; it is kept as %s",
              name);
    return true;
}

static bool is_in_state(const char *path)
{
    return strstr(path, STATE_FOLDER "/") != NULL;
}

/* Wherever this is cut short, the log or the seal still vouches for each file: those that only the
 * old seal names leave before it does, and the new seal comes before the files that it names. */
static bool publish(Task *task, const Commit *commit, Draft *drafts, LoggedFiles *written)
{
    LoggedFiles sealed = seal_read(&task->arena, written->items[0].path);
    size_t bearer = (size_t)(seal_bearer(commit->outputs) - commit->outputs->items);
    if (!commit->keep_former && !(commit_retire(task, &commit->last, commit->inputs, written) &&
                                  commit_retire(task, &sealed, commit->inputs, written)))
        return false;
    for (size_t i = 0; i < written->count; i++) {
        const char *path = written->items[i].path;
        if (!drafts[i].draft_path || is_in_state(path) || lstat(path, &(struct stat){0}) != 0 ||
            commit_is_ours(&commit->last, path))
            continue;
        bool ours = commit_is_ours(&sealed, path) ||
                    file_holds(path, commit->outputs->items[i].content, &(Stamp){0});
        if (!(ours ? i == bearer || file_remove(task, path) : set_aside(task, path)))
            return false;
    }
    for (size_t turn = 0; turn < written->count; turn++) {
        size_t i = (bearer + turn) % written->count;
        if (drafts[i].draft_path && !draft_publish(task, &drafts[i], &written->items[i].stamp))
            return false;
    }
    return true;
}

bool commit_outputs(Task *task, const Commit *commit, LoggedFiles *written)
{
    size_t count = commit->outputs->count;
    Draft *drafts = ARENA_NEW(&task->arena, Draft, count);
    *written = (LoggedFiles){ARENA_NEW(&task->arena, LoggedFile, count), count, count};
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        const Output *output = &commit->outputs->items[i];
        LoggedFile *file = &written->items[i];
        file->path = output->path;
        file->digest = bytes_hash(output->content.data, output->content.size);
        if (commit->rewrite || !file_holds(output->path, output->content, &file->stamp))
            done = (!is_in_state(output->path) || state_create(task)) &&
                   draft_write(task, output->path, output->content, &drafts[i]);
    }
    done = done && publish(task, commit, drafts, written);
    for (size_t i = 0; i < count; i++)
        draft_discard(&drafts[i]);
    return done;
}

bool commit_generated(Task *task, const char *path, Bytes *content)
{
    Outputs outputs = {&(Output){path, .content = *content}, 1, 1};
    seal_add(&task->arena, &outputs);
    *content = outputs.items[0].content;
    return commit_outputs(task, &(Commit){&outputs, .keep_former = true}, &(LoggedFiles){0});
}

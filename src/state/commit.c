#include "state/commit.h"

#include "base/path.h"
#include "glue/banner.h"
#include "state/state.h"

#include <stdio.h>
#include <string.h>

bool commit_is_intact(const LoggedFile *file)
{
    enum { LARGEST_OUTPUT = 1 << 30 };
    Task reading = {0};
    Bytes content;
    bool intact = file_read(&reading, file->path, LARGEST_OUTPUT, &content) &&
                  bytes_hash(content.data, content.size) == file->digest;
    task_free(&reading);
    return intact;
}

LoggedFiles commit_claims(Arena *arena, const char *header)
{
    LoggedFiles claims = {0};
    Banner banner;
    if (!banner_read(arena, header, &banner))
        return claims;
    for (size_t i = banner.files.count; i-- > 0;)
        ARRAY_PUSH(arena, &claims, (LoggedFile){.path = banner.files.items[i]});
    return claims;
}

/* Renames the file to `name`, numbered if that is taken. */
static bool set_aside(Task *task, const char *path, const char *name, const char *why)
{
    const char *free_name = name;
    struct stat status;
    for (unsigned number = 2; lstat(free_name, &status) == 0; number++)
        free_name = text_printf(&task->arena, "%s.%u", name, number);
    if (rename(path, free_name) != 0)
        return task_fail_errno(task, path, "set aside");
    task_warn(task, path, "%s; it is kept as %s", why, free_name);
    return true;
}

static bool set_foreign_aside(Task *task, const char *path)
{
    return set_aside(task, path, text_join(&task->arena, path, ".orig"),
                     "an output needs the place of this file, which is not ours");
}

bool commit_put_away(Task *task, const char *path, const char *why)
{
    return state_create(task) && file_make_folders(task, STATE_REPLACED) &&
           set_aside(task, path, path_join(&task->arena, STATE_REPLACED, path_name(path)), why);
}

static bool set_aside_if_changed(Task *task, const LoggedFile *file)
{
    Stamp stamp = file->stamp == STAMP_MISSING ? STAMP_MISSING : file_stamp(file->path);
    return stamp == STAMP_MISSING || stamp == file->stamp || commit_is_intact(file) ||
           commit_put_away(task, file->path, "this output was changed after the last build");
}

bool commit_retire(Task *task, const LoggedFile *file)
{
    struct stat status;
    if (lstat(file->path, &status) != 0 || S_ISDIR(status.st_mode))
        return true;
    return set_aside_if_changed(task, file) && file_remove(task, file->path);
}

/* Leaves nothing at `path` that a rename over it would lose. */
static bool clear_place(Task *task, const char *path, const LoggedFiles *ours)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;
    const LoggedFile *known = logged_file_find(ours, path);
    if (known && !S_ISDIR(status.st_mode))
        return set_aside_if_changed(task, known);
    return text_starts_with(path, STATE_FOLDER "/") || banner_marks(path) ||
           set_foreign_aside(task, path);
}

static LoggedFiles owned_files(Arena *arena, const Commit *commit)
{
    LoggedFiles ours = {0}, claims = commit_claims(arena, commit->outputs->items[0].path);
    for (size_t i = 0; i < commit->last.count; i++)
        ARRAY_PUSH(arena, &ours, commit->last.items[i]);
    for (size_t i = 0; i < claims.count; i++)
        if (!logged_file_find(&ours, claims.items[i].path))
            ARRAY_PUSH(arena, &ours, claims.items[i]);
    return ours;
}

/* The header goes in after the files that it stops claiming have left and before those that it
 * starts claiming arrive. So wherever this is cut short, it claims just what is ours. */
static bool publish(Task *task, const Commit *commit, Draft *drafts, LoggedFiles *written)
{
    LoggedFiles ours = owned_files(&task->arena, commit);
    for (size_t i = 0; i < written->count; i++)
        if (drafts[i].draft_path && !clear_place(task, drafts[i].path, &ours))
            return false;
    for (size_t i = 0; i < ours.count; i++) {
        const char *path = ours.items[i].path;
        if (!logged_file_find(written, path) && !texts_contain(commit->inputs, path) &&
            !commit_retire(task, &ours.items[i]))
            return false;
    }
    for (size_t i = 0; i < written->count; i++)
        if (drafts[i].draft_path && !draft_publish(task, &drafts[i], &written->items[i].stamp))
            return false;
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
            done = (!text_starts_with(output->path, STATE_FOLDER "/") || state_create(task)) &&
                   draft_write(task, output->path, output->content, &drafts[i]);
    }
    done = done && publish(task, commit, drafts, written);
    for (size_t i = 0; i < count; i++)
        draft_discard(&drafts[i]);
    return done;
}

bool commit_generated(Task *task, const char *path, Bytes content)
{
    return clear_place(task, path, &(LoggedFiles){0}) && file_update(task, path, content);
}

#include "state/step.h"

#include "base/walk.h"
#include "state/includes.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

#define STEP_RECORD ".step"

enum { LARGEST_FILE = 256 * 1024 * 1024 };

const Record *step_read(Task *task, const char *key)
{
    return log_read_file(&task->arena, text_join(&task->arena, key, STEP_RECORD));
}

/* The words up to the next bar, which is passed. */
static Texts next_field(Arena *arena, const char **text)
{
    size_t length = strcspn(*text, "|");
    Texts words = text_split(arena, text_copy(arena, *text, length), " ");
    *text += length + ((*text)[length] == '|');
    return words;
}

bool step_begin(Task *task, const char *key, const char *description)
{
    /* The last outputs stay on record, for `make clean`. */
    const Record *last = step_read(task, key);
    Record record = {.path = description, .outputs = last ? last->outputs : (LoggedFiles){0}};
    /* The inputs as they are now: a coarse clock does not show that one is saved meanwhile. */
    next_field(&task->arena, &description);
    Texts inputs = next_field(&task->arena, &description);
    for (size_t i = 0; last && i < last->inputs.count; i++)
        if (last->inputs.items[i].stamp != STAMP_MISSING)
            ARRAY_PUSH(&task->arena, &inputs, last->inputs.items[i].path);
    FOR_EACH (path, inputs) {
        LoggedFile file = {*path, file_stamp(*path)};
        if (file.stamp != STAMP_MISSING && !logged_file_find(&record.inputs, *path))
            ARRAY_PUSH(&task->arena, &record.inputs, file);
    }
    return file_remove(task, text_join(&task->arena, key, STEP_FRESH)) &&
           log_write_file(task, text_join(&task->arena, key, STEP_RECORD), &record);
}

static bool add_outputs(Task *task, Record *record, Texts paths)
{
    for (size_t i = 0; i < paths.count; i++) {
        LoggedFile file = {paths.items[i], file_stamp(paths.items[i])};
        Bytes content;
        if (i > 0 && file.stamp == STAMP_MISSING)
            continue;
        if (!file_read(task, file.path, LARGEST_FILE, &content))
            return false;
        file.digest = bytes_hash(content.data, content.size);
        ARRAY_PUSH(&task->arena, &record->outputs, file);
    }
    return true;
}

typedef struct {
    Arena *arena;
    const Record *begun;
    Record record;
    int64_t began, newest; /* `newest` is the date of the newest input */
} Ending;

/* Files that were `read`, or else places that must stay empty. False if one changed too late for
 * the recipe to have seen it. */
static bool add_inputs(Ending *ending, Texts paths, bool read)
{
    for (size_t i = 0; i < paths.count; i++) {
        LoggedFile file = {paths.items[i], STAMP_MISSING};
        struct stat status;
        bool exists = stat(file.path, &status) == 0;
        if (logged_file_find(&ending->record.outputs, file.path))
            continue;
        if (exists ? S_ISREG(status.st_mode) && file_ctime(&status) > ending->began : read)
            return false;
        if (read) {
            file.stamp = file_stamp_of(file.path, &status);
            const LoggedFile *before = logged_file_find(&ending->begun->inputs, file.path);
            if (before && before->stamp != file.stamp)
                return false;
            ending->newest = MAX(ending->newest, MIN(file_mtime(&status), ending->began));
        }
        if (read || !exists)
            ARRAY_PUSH(ending->arena, &ending->record.inputs, file);
    }
    return true;
}

/* As old as the newest input, so that Make sees neither a newer input nor an older output. */
static bool mark_fresh(Task *task, const char *path, int64_t date)
{
    struct timespec time = {date / FILE_SECOND, date % FILE_SECOND};
    /* Another Make may have begun the step again, and removed the file. */
    return file_write(task, path, (Bytes){(const uint8_t *)"", 0}) &&
           (utimensat(AT_FDCWD, path, (struct timespec[]){time, time}, 0) == 0 || errno == ENOENT ||
            task_fail_errno(task, path, "set the date of"));
}

bool step_end(Task *task, const char *key)
{
    Arena *arena = &task->arena;
    const char *path = text_join(arena, key, STEP_RECORD);
    const Record *begun = step_read(task, key);
    struct stat status;
    if (!begun || stat(path, &status) != 0)
        return true;
    Ending ending = {arena, begun, {.path = begun->path}, file_ctime(&status)};
    const char *command = begun->path;
    Texts outputs = next_field(arena, &command), inputs = next_field(arena, &command), read = {0};
    if (!add_outputs(task, &ending.record, outputs))
        return false;
    const char *lister = text_copy(arena, command, strcspn(command, "|"));
    bool listed = !*lister || includes_list(arena, lister, &read);
    if (!listed)
        task_warn(task, outputs.items[0],
                  "every build will make it again, since the command that lists its includes "
                  "fails: %s",
                  lister);
    bool good = listed && add_inputs(&ending, inputs, true) && add_inputs(&ending, read, true) &&
                add_inputs(&ending, includes_other_places(arena, command, read), false);
    /* A coarse disk would round the date down, to before that of an input on a finer one. */
    if (file_clock_is_coarse(&status))
        ending.newest = MIN(ending.newest + FILE_LONGEST_TICK, ending.began);
    if (good)
        ending.record.tool = staleness_environment(task, &(Log){0}).tool;
    return log_write_file(task, path, &ending.record) &&
           (!good || mark_fresh(task, text_join(arena, key, STEP_FRESH), ending.newest));
}

static bool remove_outputs(void *context, const char *path, const char *name, bool is_folder)
{
    Task *task = context;
    if (is_folder || task->status != STATUS_DONE || !text_ends_with(name, STEP_RECORD))
        return false;
    const Record *record = log_read_file(&task->arena, path);
    for (size_t i = 0; record && i < record->outputs.count; i++)
        if (logged_file_is_intact(&record->outputs.items[i]))
            file_remove(task, record->outputs.items[i].path);
    return false;
}

bool steps_clean(Task *task, const char *folder)
{
    return walk_folder(task, folder, remove_outputs, task) && task->status == STATUS_DONE;
}

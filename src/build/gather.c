#include "build/gather.h"

#include "base/version.h"
#include "build/outputs.h"

#include <inttypes.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    Texts fragments;
    uint64_t digest;
} Gathering;

static bool is_header(const char *path)
{
    return text_ends_with(path, ".inc") || text_ends_with(path, ".i65") ||
           text_ends_with(path, ".h");
}

static void add_record(Gathering *gathering, const Record *record)
{
    uint64_t chain[2] = {0};
    bool links = false;
    for (size_t i = 0; i < record->outputs.count; i++) {
        const LoggedFile *file = &record->outputs.items[i];
        if (text_ends_with(file->path, FRAGMENT_SUFFIX)) {
            ARRAY_PUSH(gathering->arena, &gathering->fragments, file->path);
            links = true;
        } else if (is_header(file->path)) {
            continue;
        }
        chain[1] = file->digest;
        chain[0] = bytes_hash(chain, sizeof chain);
    }
    /* A sum, since the log's order is that in which the jobs happened to end. */
    gathering->digest += links ? chain[0] : 0;
}

static Bytes text_of(Gathering *gathering)
{
    Buffer text = {.arena = gathering->arena};
    buffer_printf(&text,
                  "; " GENERATED_MARK "; do not edit.\n; Digest of the data: %016" PRIx64 "\n",
                  gathering->digest);
    texts_sort(&gathering->fragments);
    for (size_t i = 0; i < gathering->fragments.count; i++) {
        buffer_add_text(&text, ".include \"");
        buffer_add_text(&text, gathering->fragments.items[i]);
        buffer_add_text(&text, "\"\n");
    }
    return buffer_bytes(&text);
}

bool gather_is_fresh(Arena *arena, const Project *project)
{
    Gathering gathering = {.arena = arena};
    for (size_t i = 0; i < project->nodes.count; i++)
        if (project->nodes.items[i]->record)
            add_record(&gathering, project->nodes.items[i]->record);
    Stamp stamp;
    return file_holds(STATE_GATHERED, text_of(&gathering), &stamp);
}

/* The SDK's tools name some outputs by content, so no plan could show this clash. */
static bool check_unplanned(Task *task, Table *writers, const Record *record)
{
    for (size_t i = 0; record->sdk && i < record->outputs.count; i++) {
        const char *path = record->outputs.items[i].path;
        void **slot = table_slot(&task->arena, writers, path);
        if (*slot)
            return task_refuse(task, record->path,
                               "it and %s both wrote %s; rename the layer in one, or give each a "
                               "folder",
                               (const char *)*slot, path);
        *slot = text_join(&task->arena, record->path, "");
    }
    return true;
}

static bool gather_locked(Task *task)
{
    enum { LOG_SLACK = 16384 };
    Gathering gathering = {.arena = &task->arena};
    Table writers = {0};
    Log log = log_read(&task->arena);
    for (size_t i = 0; i < log.entries.count; i++) {
        Record record = log_unpack(&task->arena, log.entries.items[i]);
        if (!check_unplanned(task, &writers, &record))
            return false;
        add_record(&gathering, &record);
    }
    bool bloated = log.size > log.live_size + log.live_size / 2 + LOG_SLACK;
    return file_update(task, STATE_GATHERED, text_of(&gathering)) &&
           (!bloated || log_rewrite(task, &log));
}

bool gather_write(Task *task)
{
    int lock = state_lock(task, true);
    if (lock < 0)
        return false;
    bool done = gather_locked(task);
    close(lock);
    return done;
}

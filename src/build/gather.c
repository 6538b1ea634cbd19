#include "build/gather.h"

#include "base/version.h"
#include "state/state.h"
#include "toolchain/link.h"

#include <inttypes.h>
#include <unistd.h>

#define ORIGIN_FILE "gathered"

typedef struct {
    uint64_t log, gathered, routines; /* their digests */
} Origin;

bool gather_is_fresh(Arena *arena, const Project *project)
{
    Bytes text = file_map(arena, state_path(arena, STATE_GATHERED), &(struct stat){0});
    Bytes routines = file_map(arena, state_path(arena, STATE_ROUTINES), &(struct stat){0});
    Origin origin = {project->log.digest, bytes_hash(text.data, text.size),
                     bytes_hash(routines.data, routines.size)};
    Stamp stamp;
    return file_holds(state_path(arena, ORIGIN_FILE), (Bytes){(uint8_t *)&origin, sizeof origin},
                      &stamp);
}

static bool gather_locked(Task *task)
{
    enum { LOG_SLACK = 16384 };
    Log log = log_read(&task->arena);
    Link link;
    if (!link_read(task, &log, &link))
        return false;
    uint64_t chain[2] = {0};
    FOR_EACH (section, link.unit.sections) {
        chain[1] = section->digest;
        chain[0] = bytes_hash(chain, sizeof chain);
    }
    Buffer text = {.arena = &task->arena};
    buffer_printf(&text,
                  "; " GENERATED_MARK "; do not edit.\n; Digest of the data: %016" PRIx64 "\n\n",
                  chain[0]);
    unit_write_wla(&text, &link.unit);
    Buffer routines = {.arena = &task->arena};
    buffer_add_text(&routines, "; " GENERATED_MARK "; do not edit.\n");
    unit_write_ca65_routines(&routines, &link.unit);
    if (!file_update(task, state_path(&task->arena, STATE_GATHERED), buffer_bytes(&text)) ||
        !file_update(task, state_path(&task->arena, STATE_ROUTINES), buffer_bytes(&routines)))
        return false;

    Origin origin = {log.digest, bytes_hash(text.data, text.size),
                     bytes_hash(routines.data, routines.size)};
    bool bloated = log.size > log.live_size + log.live_size / 2 + LOG_SLACK;
    return file_update(task, state_path(&task->arena, ORIGIN_FILE),
                       (Bytes){(uint8_t *)&origin, sizeof origin}) &&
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

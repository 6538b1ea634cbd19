#include "state/state.h"

#include "base/file.h"
#include "base/out.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

const char *state_path(Arena *arena, const char *name)
{
    return out_path(arena, path_join(arena, STATE_FOLDER, name));
}

bool state_create(Task *task)
{
    const char *ignore = state_path(&task->arena, ".gitignore");
    return file_exists(ignore) || file_write(task, ignore, (Bytes){(const uint8_t *)"*\n", 2});
}

/* Where the file system has no locks, the worst outcome is an asset converted twice. The kernel
 * knows only processes, and may see a deadlock where another thread is about to let go. */
static void lock_byte(int lock, off_t place, short type)
{
    struct flock range = {.l_type = type, .l_start = place, .l_len = 1};
    while (fcntl(lock, F_SETLKW, &range) != 0 && errno == EDEADLK)
        sched_yield();
}

int state_lock(Task *task, bool alone)
{
    if (!state_create(task))
        return -1;
    const char *path = state_path(&task->arena, "lock");
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0) {
        task_fail_errno(task, path, "write");
        return -1;
    }
    lock_byte(lock, 0, alone ? F_WRLCK : F_RDLCK);
    return lock;
}

void state_hold_asset(int lock, const char *header, bool held)
{
    off_t place = 1 + (off_t)(bytes_hash(header, strlen(header)) % (INT32_MAX - 1));
    lock_byte(lock, place, held ? F_WRLCK : F_UNLCK);
}

int64_t state_clock(int lock)
{
    struct stat status;
    futimens(lock, NULL);
    return fstat(lock, &status) == 0 ? file_ctime(&status) : 0;
}

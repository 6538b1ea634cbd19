#include "project/state.h"

#include "base/file.h"

#include <fcntl.h>
#include <unistd.h>

bool state_create(Task *task)
{
    static const char IGNORE[] = STATE_FOLDER "/.gitignore";
    return file_exists(IGNORE) || file_write(task, IGNORE, (Bytes){(const uint8_t *)"*\n", 2});
}

int state_lock(Task *task, bool alone)
{
    if (!state_create(task))
        return -1;
    int lock = open(STATE_LOCK, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0) {
        task_fail_errno(task, STATE_LOCK, "write");
        return -1;
    }
    /* Where the file system has no locks, the worst outcome is an asset converted twice. */
    fcntl(lock, F_SETLKW, &(struct flock){.l_type = alone ? F_WRLCK : F_RDLCK});
    return lock;
}

int64_t state_clock(int lock)
{
    struct stat status;
    futimens(lock, NULL);
    return fstat(lock, &status) == 0 ? file_ctime(&status) : 0;
}

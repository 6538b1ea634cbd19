/* One piece of work: its memory, the processor it may use, and what it has to tell the user.
 * A function that can fail takes a Task, records why in it, and returns false. */
#ifndef BASE_TASK_H
#define BASE_TASK_H

#include "base/buffer.h"
#include "base/cpu.h"

/* Also the exit codes. */
typedef enum { STATUS_DONE, STATUS_REFUSED, STATUS_USAGE, STATUS_FILE_SYSTEM } Status;

typedef struct {
    const char *file; /* or NULL */
    unsigned line;    /* from 1, or 0 */
    const char *text; /* the cause, then what to do */
} Message;

/* A copy that lasts as long as `arena`. */
const Message *message_keep(Arena *arena, const Message *message);

typedef struct {
    uint32_t x, y, width, height; /* pixels */
} Region;

typedef struct {
    Arena arena;
    Cpu cpu;
    struct {
        const char *folder; /* or NULL */
        uint64_t version;   /* of this program */
    } cache;                /* see base/cache.h */
    Status status;
    Message error; /* when status is not STATUS_DONE */
    ARRAY(Message) warnings;
    ARRAY(Region) marks; /* the parts of the picture `error.file` that caused the error */
} Task;

/* Each records an error, replacing any earlier one. `task_fail_errno` says "cannot ACTION" and
 * gives errno's reason. They are macros so that an analyser sees that they give false. */
#define task_refuse(task, file, ...) task_refuse_line(task, file, 0, __VA_ARGS__)
#define task_refuse_line(task, file, line, ...)                                                    \
    (task_set_error(task, STATUS_REFUSED, file, line, __VA_ARGS__), task_false())
#define task_misuse(task, ...)                                                                     \
    (task_set_error(task, STATUS_USAGE, NULL, 0, __VA_ARGS__), task_false())
#define task_fail_errno(task, file, action) (task_set_errno(task, file, action), task_false())

static inline bool task_false(void)
{
    return false;
}

void task_set_error(Task *task, Status status, const char *file, unsigned line, const char *format,
                    ...) PRINTF_LIKE(5, 6);
void task_set_errno(Task *task, const char *file, const char *action);

/* Forgets the error and its marks, so that another way can be tried. */
void task_clear_error(Task *task);

void task_warn(Task *task, const char *file, const char *format, ...) PRINTF_LIKE(3, 4);
void task_mark(Task *task, Region region);

/* Releases the memory and the messages. The task can be used again. */
void task_free(Task *task);

#endif

/* A receipt is a seal, then a line for each input. The seal is a hash of all that must stay the
 * same, the lines included, so a damaged receipt simply does not hold. */
#include "project/receipt.h"

#include "base/file.h"
#include "base/self.h"
#include "project/state.h"

#include <inttypes.h>
#include <string.h>

enum { LARGEST_FILE = 256 * 1024 * 1024 };

static const char *receipt_path(Arena *arena, const char *output)
{
    return text_printf(arena, STATE_FOLDER "/receipts/%016" PRIx64,
                       bytes_hash(output, strlen(output)));
}

static void add_fact(Buffer *facts, const char *text, Stamp stamp)
{
    buffer_add(facts, text, strlen(text) + 1);
    buffer_add(facts, &stamp, sizeof stamp);
}

/* Sets `latest` to when an input last changed. NULL if one is missing. */
static const char *seal(Task *task, BuildStep step, Stamp output, Texts inputs, int64_t *latest)
{
    const char *self = self_path(task);
    if (!self)
        return NULL;
    Buffer facts = {.arena = &task->arena};
    add_fact(&facts, step.command, file_stamp(self));
    add_fact(&facts, step.output, output);
    *latest = 0;
    for (size_t i = 0; i < inputs.count; i++) {
        struct stat status;
        if (stat(inputs.items[i], &status) != 0)
            return NULL;
        add_fact(&facts, inputs.items[i], file_stamp_of(&status));
        *latest = MAX(*latest, file_ctime(&status));
    }
    return text_printf(&task->arena, "%016" PRIx64, bytes_hash(facts.data, facts.size));
}

/* The list's first line is "OBJECT:<tab>FILES", with a backslash before a space in a name. */
bool receipt_read_list(Task *task, const char *path, Texts *inputs)
{
    Bytes list;
    if (!file_read(task, path, LARGEST_FILE, &list))
        return false;
    const char *next = strstr((const char *)list.data, ":\t");
    if (!next || !strchr(next, '\n'))
        return task_refuse(task, path, "is cut short; see that the disk is not full");
    for (next++; *next != '\n';) {
        Buffer name = {.arena = &task->arena};
        for (next++; *next != ' ' && *next != '\n'; next++) {
            next += text_starts_with(next, "\\ ");
            buffer_add_byte(&name, (uint8_t)*next);
        }
        ARRAY_PUSH(&task->arena, inputs, buffer_text(&name));
    }
    return true;
}

bool receipt_keep(Task *task, BuildStep step, const char *draft, Texts inputs)
{
    Arena *arena = &task->arena;
    const char *list = text_join(arena, draft, ".list");
    const char *marker = text_join(arena, draft, ".began");
    struct stat began;
    if (stat(marker, &began) != 0)
        return task_fail_errno(task, marker, "read");
    Bytes content;
    Draft output;
    Stamp stamp;
    if ((file_exists(list) && !receipt_read_list(task, list, &inputs)) ||
        !file_read(task, text_join(arena, draft, ".out"), LARGEST_FILE, &content) ||
        !draft_write(task, step.output, content, &output) || !draft_publish(task, &output, &stamp))
        return false;

    int64_t latest;
    const char *sealed = seal(task, step, stamp, inputs, &latest);
    if (!sealed || latest > file_ctime(&began))
        return task->status == STATUS_DONE;
    Buffer receipt = {.arena = arena};
    buffer_printf(&receipt, "%s\n", sealed);
    for (size_t i = 0; i < inputs.count; i++)
        buffer_printf(&receipt, "%s\n", inputs.items[i]);
    return file_write(task, receipt_path(arena, step.output), buffer_bytes(&receipt));
}

bool receipt_holds(Task *task, BuildStep step, Texts *inputs)
{
    *inputs = (Texts){0};
    Bytes receipt;
    if (!file_read(task, receipt_path(&task->arena, step.output), LARGEST_FILE, &receipt)) {
        task_forgive(task);
        return false;
    }
    Texts lines = text_split(&task->arena, (const char *)receipt.data, "\n");
    if (lines.count == 0 || receipt.data[receipt.size - 1] != '\n')
        return false;
    *inputs = (Texts){lines.items + 1, lines.count - 1, lines.count - 1};
    int64_t latest;
    const char *sealed = seal(task, step, file_stamp(step.output), *inputs, &latest);
    return sealed && text_equal(sealed, lines.items[0]);
}

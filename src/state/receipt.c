/* A receipt is a seal, then a line for each file. The seal is a hash of all that must stay the
 * same, the lines included, so a damaged receipt simply does not hold. */
#include "state/receipt.h"

#include "base/file.h"
#include "base/self.h"
#include "base/walk.h"
#include "state/include_paths.h"
#include "state/state.h"

#include <inttypes.h>
#include <string.h>

enum { LARGEST_FILE = 256 * 1024 * 1024 };

/* A line is one of these, then a path. A product's stamp comes between, in hexadecimal. */
enum { INPUT = '<', ABSENT = '!', PRODUCT = '>' };
enum { PRODUCT_PATH_AT = 1 + 2 * sizeof(Stamp) };

static const char *receipt_path(Arena *arena, const char *output)
{
    return text_printf(arena, STATE_RECEIPTS "/%016" PRIx64, bytes_hash(output, strlen(output)));
}

static void add_statistic(Buffer *stats, const char *text, Stamp stamp)
{
    buffer_add(stats, text, strlen(text) + 1);
    buffer_add(stats, &stamp, sizeof stamp);
}

static const char *product_line(Arena *arena, const char *path, Stamp stamp)
{
    return text_printf(arena, "%c%016" PRIx64 "%s", PRODUCT, stamp, path);
}

/* NULL if the line is of another kind. */
static const char *product_path(const char *line)
{
    return line[0] == PRODUCT && strlen(line) > PRODUCT_PATH_AT ? line + PRODUCT_PATH_AT : NULL;
}

static bool is_as_written(Arena *arena, const char *line)
{
    const char *path = product_path(line);
    return path && text_equal(line, product_line(arena, path, file_stamp(path)));
}

/* Sets `latest` to when an input last changed. NULL if a line is no longer true. */
static const char *seal(Task *task, const char *command, Texts lines, int64_t *latest)
{
    const char *self = self_path(task);
    if (!self)
        return NULL;
    Buffer stats = {.arena = &task->arena};
    add_statistic(&stats, command, file_stamp(self));
    *latest = 0;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        struct stat status;
        Stamp stamp = STAMP_MISSING;
        if (line[0] == INPUT) {
            if (stat(line + 1, &status) != 0)
                return NULL;
            stamp = file_stamp_of(&status);
            *latest = MAX(*latest, file_ctime(&status));
        } else if (line[0] == ABSENT ? file_exists(line + 1) : !is_as_written(&task->arena, line)) {
            return NULL;
        }
        add_statistic(&stats, line, stamp);
    }
    return text_printf(&task->arena, "%016" PRIx64, bytes_hash(stats.data, stats.size));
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

static void add_inputs(Arena *arena, Texts *lines, Texts paths)
{
    for (size_t i = 0; i < paths.count; i++)
        ARRAY_PUSH(arena, lines, text_printf(arena, "%c%s", INPUT, paths.items[i]));
}

/* False if one of the places was filled after the step began, perhaps too late for it to see. */
static bool add_absences(Arena *arena, Texts *lines, Texts places, int64_t began)
{
    for (size_t i = 0; i < places.count; i++) {
        struct stat status;
        if (stat(places.items[i], &status) != 0)
            ARRAY_PUSH(arena, lines, text_printf(arena, "%c%s", ABSENT, places.items[i]));
        else if (S_ISREG(status.st_mode) && file_ctime(&status) > began)
            return false;
    }
    return true;
}

bool receipt_keep(Task *task, BuildStep step, const char *draft, StepFiles files)
{
    Arena *arena = &task->arena;
    const char *list = text_join(arena, draft, ".list");
    const char *marker = text_join(arena, draft, ".began");
    struct stat began;
    if (stat(marker, &began) != 0)
        return task_fail_errno(task, marker, "read");
    Texts listed = {0};
    Bytes content;
    Draft output;
    Stamp stamp;
    if ((file_exists(list) && !receipt_read_list(task, list, &listed)) ||
        !file_read(task, text_join(arena, draft, ".out"), LARGEST_FILE, &content) ||
        !draft_write(task, step.output, content, &output) || !draft_publish(task, &output, &stamp))
        return false;

    Texts lines = {0};
    ARRAY_PUSH(arena, &lines, product_line(arena, step.output, stamp));
    for (size_t i = 0; i < files.by_products.count; i++) {
        const char *path = files.by_products.items[i];
        if (file_exists(path))
            ARRAY_PUSH(arena, &lines, product_line(arena, path, file_stamp(path)));
    }
    add_inputs(arena, &lines, files.inputs);
    add_inputs(arena, &lines, listed);
    if (!add_absences(arena, &lines, include_paths_find(arena, listed, files.flags),
                      file_ctime(&began)))
        return true;

    int64_t latest;
    const char *sealed = seal(task, step.command, lines, &latest);
    if (!sealed || latest > file_ctime(&began))
        return task->status == STATUS_DONE;
    Buffer receipt = {.arena = arena};
    buffer_printf(&receipt, "%s\n", sealed);
    for (size_t i = 0; i < lines.count; i++)
        buffer_printf(&receipt, "%s\n", lines.items[i]);
    return file_write(task, receipt_path(arena, step.output), buffer_bytes(&receipt));
}

/* None if the receipt is missing or cut short. */
static Texts read_lines(Task *task, const char *path)
{
    Bytes receipt;
    if (!file_read(task, path, LARGEST_FILE, &receipt)) {
        task_clear_error(task);
        return (Texts){0};
    }
    if (receipt.size == 0 || receipt.data[receipt.size - 1] != '\n')
        return (Texts){0};
    return text_split(&task->arena, (const char *)receipt.data, "\n");
}

bool receipt_holds(Task *task, BuildStep step, Texts *inputs)
{
    *inputs = (Texts){0};
    Texts whole = read_lines(task, receipt_path(&task->arena, step.output));
    if (whole.count == 0)
        return false;
    Texts lines = {whole.items + 1, whole.count - 1, whole.count - 1};
    for (size_t i = 0; i < lines.count; i++)
        if (lines.items[i][0] == INPUT)
            ARRAY_PUSH(&task->arena, inputs, lines.items[i] + 1);
    int64_t latest;
    const char *sealed = seal(task, step.command, lines, &latest);
    return sealed && text_equal(sealed, whole.items[0]);
}

static bool remove_products(void *context, const char *path, const char *name, bool is_folder)
{
    (void)name;
    Task *task = context;
    Texts lines = is_folder || task->status != STATUS_DONE ? (Texts){0} : read_lines(task, path);
    for (size_t i = 0; i < lines.count; i++)
        if (is_as_written(&task->arena, lines.items[i]))
            file_remove(task, product_path(lines.items[i]));
    return false;
}

bool receipts_clean(Task *task)
{
    return walk_folder(task, STATE_RECEIPTS, remove_products, task) && task->status == STATUS_DONE;
}

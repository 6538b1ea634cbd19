#include "toolchain/sections.h"

#include "base/file.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LARGEST_FRAGMENT = 64 * 1024 * 1024 };

#define BLANKS " \t"
#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

static bool read_lines(Task *task, const char *path, Texts *lines)
{
    Bytes content;
    if (!file_read(task, path, LARGEST_FRAGMENT, &content))
        return false;
    *lines = text_split(&task->arena, (const char *)content.data, "\r\n");
    return true;
}

static bool is_over(const char *line)
{
    line += strspn(line, BLANKS);
    return *line == '\0' || *line == ';';
}

/* Each take_ function moves the line past what it asks for, if that comes next. */
static bool take_word(const char **line, const char *word)
{
    const char *start = *line + strspn(*line, BLANKS);
    size_t length = strlen(word);
    if (strncasecmp(start, word, length) != 0 || strspn(start + length, NAME_CHARACTERS) > 0)
        return false;
    *line = start + length;
    return true;
}

static const char *take_label(Arena *arena, const char **line)
{
    const char *start = *line + strspn(*line, BLANKS);
    size_t length = strspn(start, NAME_CHARACTERS);
    if (length == 0 || start[length] != ':')
        return NULL;
    *line = start + length + 1;
    return text_copy(arena, start, length);
}

static const char *take_string(Arena *arena, const char **line)
{
    const char *start = *line + strspn(*line, BLANKS);
    const char *end = *start == '"' ? strchr(start + 1, '"') : NULL;
    if (!end)
        return NULL;
    *line = end + 1;
    return text_copy(arena, start + 1, (size_t)(end - start - 1));
}

static bool take_count(const char **line, const char *word, size_t *count)
{
    if (!take_word(line, word))
        return false;
    char *end;
    *count = strtoul(*line, &end, 10);
    *line = end;
    return true;
}

static bool add_file(Task *task, Section *section, const char *line)
{
    Piece piece = {.path = take_string(&task->arena, &line)};
    take_count(&line, "skip", &piece.skip);
    bool has_size = take_count(&line, "read", &piece.size);
    if (!piece.path || !is_over(line))
        return task_refuse(task, section->fragment,
                           "expected .incbin \"FILE\" [skip N] [read N], in decimal; "
                           "delete this file to have it made again");
    struct stat status;
    if (stat(piece.path, &status) != 0)
        return task_fail_errno(task, piece.path, "read it");
    size_t file_size = (size_t)status.st_size;
    if (piece.skip > file_size || piece.size > file_size - piece.skip)
        return task_refuse(task, piece.path,
                           "is shorter than %s says; delete it to have it made again",
                           section->fragment);
    if (!has_size)
        piece.size = file_size - piece.skip;
    section->size += piece.size;
    ARRAY_PUSH(&task->arena, &section->pieces, piece);
    return true;
}

static bool add_line(Task *task, Section *section, const char *line)
{
    const char *label = take_label(&task->arena, &line);
    if (label)
        ARRAY_PUSH(&task->arena, &section->pieces, (Piece){.label = label});
    if (take_word(&line, ".incbin"))
        return add_file(task, section, line);
    if (!is_over(line))
        section->wla_only = true;
    return true;
}

static bool read_fragment(Task *task, const char *path, Sections *sections)
{
    Texts lines;
    if (!read_lines(task, path, &lines))
        return false;
    Section *open = NULL;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        if (take_word(&line, "ASSET_SECTION") || take_word(&line, ".section")) {
            ARRAY_PUSH(&task->arena, sections, (Section){.fragment = path});
            open = &sections->items[sections->count - 1];
        } else if (take_word(&line, ".ends")) {
            open = NULL;
        } else if (open && !add_line(task, open, line)) {
            return false;
        }
    }
    return true;
}

bool sections_read(Task *task, const char *gathered, Sections *sections)
{
    *sections = (Sections){0};
    Texts lines;
    if (!read_lines(task, gathered, &lines))
        return false;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        const char *path = take_word(&line, ".include") ? take_string(&task->arena, &line) : NULL;
        if (path && !read_fragment(task, path, sections))
            return false;
    }
    return true;
}

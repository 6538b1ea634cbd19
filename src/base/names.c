#include "base/names.h"

#include "base/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *name_in_project(Arena *arena, const char *path)
{
    if (path[0] == '/' || text_starts_with(path, "../"))
        return path_relative(arena, ".", path);
    return strstr(path, "./") || strstr(path, "//") ? path_join(arena, ".", path) : path;
}

bool names_contain(const Texts *paths, const char *path)
{
    FOR_EACH (other, *paths)
        if (strcasecmp(*other, path) == 0)
            return true;
    return false;
}

static bool refuse_character(Task *task, const char *file, char character, const char *where)
{
    return task_refuse(task, file, "the name has %s, which cannot be written in %s; rename it",
                       iscntrl((uint8_t)character) ? "a tab, a line break or the like"
                                                   : text_printf(&task->arena, "`%c`", character),
                       where);
}

/* A star could end a C comment, and ?? starts a trigraph. */
bool name_check_for_source(Task *task, const char *file, const char *text)
{
    for (const char *at = text; *at; at++)
        if ((uint8_t)*at < ' ' || strchr("\"\\*?", *at))
            return refuse_character(task, file, *at, "an #include or an .incbin");
    return true;
}

bool name_check_for_make(Task *task, const char *path)
{
    size_t length = strlen(path), fault = path[0] == '~' ? 0 : strcspn(path, "%:;=[|");
    /* To Make, a(b) is a member of an archive. */
    if (fault == length && path[length - 1] == ')')
        fault--;
    return name_check_for_source(task, path, path) &&
           (fault == length || refuse_character(task, path, path[fault], "a Make rule"));
}

void name_write_for_rule(Buffer *out, const char *path)
{
    for (;;) {
        size_t plain = strcspn(path, " #$");
        buffer_add(out, path, plain);
        path += plain;
        if (!*path)
            return;
        buffer_add_byte(out, *path == '$' ? '$' : '\\');
        buffer_add_byte(out, (uint8_t)*path++);
    }
}

static bool is_plain(const char *path, const char *at)
{
    return isalnum((uint8_t)*at) || strchr("/._", *at) || (*at == '-' && at != path);
}

void name_write_encoded(Buffer *out, const char *path)
{
    for (const char *at = path; *at; at++) {
        if (is_plain(path, at))
            buffer_add_byte(out, (uint8_t)*at);
        else
            buffer_printf(out, "%%%02X", (uint8_t)*at);
    }
}

size_t name_encoded_length(const char *path)
{
    size_t length = 0;
    for (const char *at = path; *at; at++)
        length += is_plain(path, at) ? 1 : 3;
    return length;
}

const char *name_decode(Arena *arena, const char *word)
{
    char *path = text_join(arena, word, ""), *end = path;
    for (; *word; word++) {
        bool escape = word[0] == '%' && isxdigit((uint8_t)word[1]) && isxdigit((uint8_t)word[2]);
        *end++ = (char)(escape ? strtol((char[]){word[1], word[2], 0}, NULL, 16) : *word);
        word += escape ? 2 : 0;
    }
    *end = 0;
    return path;
}

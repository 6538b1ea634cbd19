#include "toolchain/descriptors.h"

#include "base/file.h"
#include "base/version.h"

#include <string.h>

enum { LARGEST_FILE = 256 * 1024 * 1024 };

static bool add_descriptor(Task *task, const char *header, Texts *names)
{
    Bytes content;
    if (!text_ends_with(header, ".inc"))
        return true;
    if (!file_read(task, header, LARGEST_FILE, &content))
        return false;
    const char *text = (const char *)content.data;
    const char *call =
        text_starts_with(text, "/* " GENERATED_MARK) ? strstr(text, "\nDECLARE_") : NULL;
    const char *bracket = call ? strchr(call, '(') : NULL;
    if (bracket)
        ARRAY_PUSH(&task->arena, names,
                   text_copy(&task->arena, bracket + 1, strcspn(bracket + 1, ",")));
    return true;
}

/* A label, a string, or one character of anything else. */
static size_t token_length(const char *text)
{
    if (*text != '"')
        return MAX(strspn(text, SYMBOL_CHARACTERS ".@$"), 1);
    size_t length = 1;
    while (text[length] && text[length] != '"' && text[length] != '\n')
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] == '"');
}

/* An asset may be called `sec`, `x` or `a`. An instruction follows a tab, an index a comma, and the
 * accumulator an instruction with no size, as in `inc a`. */
static bool is_label(const char *start, const char *token, size_t length)
{
    size_t before = (size_t)(token - start), bare = strlen("\tinc ");
    if (length == 1 && *token == 'a' && before >= bare && start[before - bare] == '\t')
        return start[before - bare + 1] == '.';
    return !before || (token[-1] != '\t' && token[-1] != ',');
}

static bool is_among(const Texts *names, const char *token, size_t length)
{
    for (size_t i = 0; i < names->count; i++)
        if (strncmp(names->items[i], token, length) == 0 && !names->items[i][length])
            return true;
    return false;
}

bool descriptors_localize(Task *task, const char *assembly, const char *object, const Texts *inputs)
{
    Texts names = {0};
    for (size_t i = 0; i < inputs->count; i++)
        if (!add_descriptor(task, inputs->items[i], &names))
            return false;
    Bytes text;
    if (!names.count || !file_read(task, assembly, LARGEST_FILE, &text))
        return !names.count;

    uint32_t suffix = (uint32_t)bytes_hash(object, strlen(object));
    Buffer out = {.arena = &task->arena};
    const char *start = (const char *)text.data;
    for (const char *at = start; *at;) {
        size_t length = token_length(at);
        buffer_add(&out, at, length);
        if (is_among(&names, at, length) && is_label(start, at, length))
            buffer_printf(&out, "_%08x", suffix);
        at += length;
    }
    return file_write(task, assembly, buffer_bytes(&out));
}

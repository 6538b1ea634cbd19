#include "state/seal.h"

#include "base/path.h"
#include "base/text.h"
#include "product/kind.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define HEADING "Digests, by which a build tells its own files from yours:\n"
/* The last capital tells an editor that changes the picture to drop the chunk. */
#define PNG_CHUNK "osAG"

enum { DIGITS = 16, PNG_WORD = 4, PNG_END = 12, LARGEST_BEARER = 1 << 28 };

/* How a type of file holds lines that mean nothing to its readers. */
typedef struct {
    const char *ending, *opening, *margin, *closing;
} Form;

static const Form FORMS[] = {{FRAGMENT_SUFFIX, "\n; ", "; ", ""},
                             {".html", "<!-- ", "", "-->\n"},
                             {".png", "size" PNG_CHUNK, "", ""},
                             {"", "\n/* ", " * ", " */\n"}};

static const Form *form_of(const char *path)
{
    const Form *form = FORMS;
    while (!text_ends_with(path, form->ending))
        form++;
    return form;
}

static void put_word(uint8_t *at, uint64_t word)
{
    for (int i = 0; i < PNG_WORD; i++)
        at[i] = (uint8_t)(word >> (24 - 8 * i));
}

/* A PNG's seal stands in the place of its last chunk, which is always the same. */
static Bytes sealed(Arena *arena, const char *path, Bytes body, const LoggedFiles *others)
{
    static const uint8_t IEND[PNG_END] = {0, 0, 0, 0, 'I', 'E', 'N', 'D', 0xae, 0x42, 0x60, 0x82};
    const Form *form = form_of(path);
    Buffer out = {.arena = arena};
    buffer_add(&out, body.data, body.size);
    buffer_printf(&out, "%s" HEADING, form->opening);
    LoggedFile own = {path, .digest = bytes_hash(body.data, body.size)};
    for (size_t i = 0; i <= others->count; i++) {
        const LoggedFile *file = i < others->count ? &others->items[i] : &own;
        buffer_printf(&out, "%s%016" PRIx64 " %s\n", form->margin, file->digest,
                      path_name(file->path));
    }
    buffer_add_text(&out, form->closing);
    if (text_ends_with(path, ".png")) {
        size_t size = out.size - body.size - PNG_WORD;
        put_word(out.data + body.size, size - PNG_WORD);
        uint64_t check = crc32(0, out.data + body.size + PNG_WORD, (uInt)size);
        put_word(buffer_extend(&out, PNG_WORD), check);
        buffer_add(&out, IEND, PNG_END);
    }
    return buffer_bytes(&out);
}

Output *seal_bearer(const Outputs *outputs)
{
    FOR_EACH (output, *outputs)
        if (text_ends_with(output->path, FRAGMENT_SUFFIX))
            return output;
    return outputs->items;
}

void seal_add(Arena *arena, Outputs *outputs)
{
    Output *bearer = seal_bearer(outputs);
    size_t folder = (size_t)(path_name(bearer->path) - bearer->path);
    LoggedFiles others = {0};
    FOR_EACH (output, *outputs)
        if (output != bearer && !strncmp(output->path, bearer->path, folder) &&
            path_name(output->path) == output->path + folder)
            ARRAY_PUSH(arena, &others,
                       (LoggedFile){output->path, .digest = bytes_hash(output->content.data,
                                                                       output->content.size)});
    Bytes body = bearer->content;
    body.size -= text_ends_with(bearer->path, ".png") ? PNG_END : 0;
    bearer->content = sealed(arena, bearer->path, body, &others);
}

static void read_bearer(Arena *arena, const char *path, LoggedFiles *files)
{
    Task reading = {0};
    Bytes content = {0};
    if (file_exists(path))
        file_read(&reading, path, LARGEST_BEARER, &content);
    const Form *form = form_of(path);
    const char *text = (const char *)content.data, *folder = path_folder(arena, path);
    size_t at = content.size, opening = strlen(form->opening), margin = strlen(form->margin);
    while (at > opening && !text_starts_with(text + at, HEADING))
        at--;
    LoggedFiles named = {0};
    Texts lines = text_split(arena, at > opening ? text + at + strlen(HEADING) : "", "\n");
    FOR_EACH (line, lines) {
        if (strlen(*line) <= margin + DIGITS + 1 || (*line)[margin + DIGITS] != ' ')
            break;
        const char *name = *line + margin + DIGITS + 1;
        if (!strchr(name, '/'))
            ARRAY_PUSH(arena, &named,
                       (LoggedFile){path_join(arena, folder, name),
                                    .digest = strtoull(*line + margin, NULL, 16)});
    }
    /* The last name is the bearer's, so a copy under another name vouches for nothing. */
    if (named.count && text_equal(path_name(named.items[--named.count].path), path_name(path))) {
        FOR_EACH (file, named)
            ARRAY_PUSH(arena, files, *file);
        Bytes body = {content.data, at - opening};
        if (bytes_equal(content, sealed(&reading.arena, path, body, &named)))
            ARRAY_PUSH(arena, files,
                       (LoggedFile){path, .digest = bytes_hash(content.data, content.size)});
    }
    task_free(&reading);
}

LoggedFiles seal_read(Arena *arena, const char *first)
{
    LoggedFiles files = {0};
    read_bearer(arena, first, &files);
    if (!text_ends_with(first, ".png") && !text_ends_with(first, ".html"))
        read_bearer(arena, text_join(arena, path_without_extension(arena, first), FRAGMENT_SUFFIX),
                    &files);
    return files;
}

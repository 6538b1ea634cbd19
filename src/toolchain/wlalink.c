#include "toolchain/wlalink.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "state/state.h"

#include <glob.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_FILE = 16 * 1024 * 1024 };

/* Left alone, wlalink fills banks with assets (SEMISUPERFREE) before it places the sections that
 * name their bank, such as OpenSNES's arithmetic in bank 7, and then fails. */
#define ORDER_HEADING "[sectionwriteorder]"
#define ORDER                                                                                      \
    ORDER_HEADING "\nFORCE\nSEMISUBFREE\nSEMIFREE\nFREE\nSEMISUPERFREE\nSUPERFREE\nOVERWRITE\n"

typedef struct {
    Task *task;
    Texts command;
    const char *scratch;
    const char *errors; /* of the last run */
} Linker;

static Bytes read_or_nothing(Task *task, const char *path)
{
    Bytes content;
    if (file_read(task, path, LARGEST_FILE, &content))
        return content;
    task_clear_error(task);
    return (Bytes){(const uint8_t *)"", 0};
}

/* A trial shows nothing, and leaves its ROM in the scratch folder. */
static bool run_link(Linker *linker, const char *objects, bool trial)
{
    Arena *arena = &linker->task->arena;
    const char *list = text_join(arena, linker->scratch, "/objects");
    const char *log = text_join(arena, linker->scratch, "/errors");
    const char *script = trial ? "exec \"$@\" >/dev/null 2>\"$0\""
                               : "\"$@\" 2>\"$0\"; s=$?; cat \"$0\" >&2; exit $s";
    Texts words = {0};
    for (const char *const *word = (const char *[]){"sh", "-c", script, log, NULL}; *word; word++)
        ARRAY_PUSH(arena, &words, *word);
    FOR_EACH (word, linker->command)
        ARRAY_PUSH(arena, &words, *word);
    words.items[words.count - 2] = list;
    if (trial)
        words.items[words.count - 1] = text_join(arena, linker->scratch, "/trial.sfc");
    ARRAY_PUSH(arena, &words, NULL);
    bool linked =
        file_write(linker->task, list, (Bytes){(const uint8_t *)objects, strlen(objects)}) &&
        process_run(words.items, NULL);
    linker->errors = (const char *)read_or_nothing(linker->task, log).data;
    return linked;
}

/* What follows `start` in the linker's errors, up to a quote; or NULL. */
static const char *named_after(const Linker *linker, const char *start)
{
    const char *at = strstr(linker->errors, start);
    at = at ? at + strlen(start) : NULL;
    return at ? text_copy(&linker->task->arena, at, strcspn(at, "\"")) : NULL;
}

static const char *unknown_label(const Linker *linker)
{
    return named_after(linker, "unknown label \"");
}

/* Those of the files that match `pattern` and have the label in them. */
static Texts files_with(Task *task, const char *pattern, const char *label)
{
    Texts found = {0};
    glob_t files = {0};
    glob(pattern, 0, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        Bytes content = read_or_nothing(task, files.gl_pathv[i]);
        if (memmem(content.data, content.size, label, strlen(label)))
            ARRAY_PUSH(&task->arena, &found, text_join(&task->arena, files.gl_pathv[i], ""));
    }
    globfree(&files);
    return found;
}

/* An object names the labels that it uses as well as those that it defines. Only the linker can
 * tell which, whatever the version of the format. It stops at the first that it lacks. */
static const char *find_supplier(Linker *linker, const char *library, const char *objects,
                                 const char *label)
{
    Arena *arena = &linker->task->arena;
    Texts modules = files_with(linker->task, text_join(arena, library, "/*.o"), label);
    FOR_EACH (module, modules)
        if (run_link(linker, text_printf(arena, "%s\n%s\n", objects, *module), true) ||
            (unknown_label(linker) && !text_equal(unknown_label(linker), label)))
            return *module;
    return NULL;
}

static void advise_on_labels(Linker *linker, const char *library, const char *objects)
{
    Task *task = linker->task;
    Arena *arena = &task->arena;
    const char *label, *module;
    while ((label = unknown_label(linker)) &&
           (module = find_supplier(linker, library, objects, label))) {
        objects = text_printf(arena, "%s\n%s\n", objects, module);
        task_warn(task, NULL, "%s is in the library; add %s to LIB_MODULES", label,
                  text_without_end(arena, path_stem(arena, module), "-asm"));
    }
    /* A source is linked only if it is listed, which a second file's author may not expect. */
    Texts listed = text_split(arena, objects, "\r\n");
    for (int depth = 0; label && depth < 2; depth++) {
        Texts sources = files_with(task, depth ? "*/*.c" : "*.c", label);
        FOR_EACH (source, sources)
            if (!texts_contain(&listed, text_join(arena, *source, ".o")) &&
                !texts_contain(&listed, text_printf(arena, "./%s.o", *source)))
                task_warn(task, NULL, "%s has %s but is not linked; add it to CSRC", *source,
                          label);
    }
}

bool wlalink_run(Task *task, Texts command, const char *library, const char *bank_setting)
{
    Arena *arena = &task->arena;
    const char *objects =
        command.count > 2
            ? (const char *)read_or_nothing(task, command.items[command.count - 2]).data
            : "";
    if (!strstr(objects, "[objects]"))
        return task_refuse(
            task, NULL,
            "this SDK's link does not end with a linkfile and a ROM; update opensnes-assets");
    objects = text_join(arena, strstr(objects, ORDER_HEADING) ? "" : ORDER, objects);
    Linker linker = {task, command,
                     state_path(arena, text_printf(arena, "link.%ld", (long)getpid()))};
    bool linked = run_link(&linker, objects, false);
    const char *section = linked ? NULL : named_after(&linker, "No room for section \"asset.");
    if (section)
        task_warn(task, NULL,
                  "no bank has room for %s beside the library, the music and the game's own data; "
                  "%s%s%sshrink assets (see make report)",
                  section, *bank_setting ? "raise " : "", bank_setting,
                  *bank_setting ? ", or " : "");
    if (!linked && *library)
        advise_on_labels(&linker, library, objects);
    return file_remove(task, linker.scratch) &&
           (linked || task_refuse(task, command.items[command.count - 1], "the link failed"));
}

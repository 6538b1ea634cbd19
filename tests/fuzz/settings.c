/* Any text is read or refused in one line; and what is read can be saved to and read again. */
#include "settings/settings.h"
#include "support/every_key.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool load(Task *task, Bytes content, Settings *settings)
{
    SettingsFile file;
    return settings_parse(task, "res/a.toml", content, &file) &&
           settings_bind(task, &file, &EVERY_KEY, settings) &&
           settings_check_required(task, settings, file.path);
}

/* A comment on the last line stands in for the words of every option. */
static void check_saving(Task *task, Bytes content, Settings *settings)
{
    const char *text = text_copy(&task->arena, (const char *)content.data, content.size);
    const char *last_line = strrchr(text, '\n');
    Texts words = text_split(&task->arena, last_line ? last_line : "", "\n#|");
    for (size_t key = 0; key < EVERY_KEY.key_count; key++)
        settings_set_option(task, settings, key, &words, "a.png");
    Bytes saved;
    Settings again;
    if (!settings_rewrite(task, settings, "opensnes-x", "res/a.toml", content, &saved) ||
        !load(task, saved, &again) || again.entries.count != settings->entries.count)
        abort();
    for (size_t key = 0; key < EVERY_KEY.key_count; key++) {
        const Value *before = &settings->values[key], *after = &again.values[key];
        if (before->given != after->given || before->number != after->number ||
            before->count != after->count || (key == SCALE && before->real != after->real) ||
            (key == PREFIX && before->given && !text_equal(before->text, after->text)))
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Task task = {0};
    Settings settings;
    if (load(&task, (Bytes){data, size}, &settings))
        check_saving(&task, (Bytes){data, size}, &settings);
    else if (task.status != STATUS_REFUSED || strchr(task.error.text, '\n'))
        abort();
    task_free(&task);
    return 0;
}

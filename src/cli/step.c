/* Exact rebuilds of objects and ROMs, for rules/steps.mk. See state/step.h.
 *
 *   step scan KEY...                   the steps' inputs as rules, and which steps are fresh
 *   step begin KEY DESCRIPTION
 *   step end KEY
 *   step why KEY DESCRIPTION NEWER     NEWER has the inputs that this build may change
 *   step clean FOLDER */
#include "state/step.h"
#include "base/names.h"
#include "cli/command.h"
#include "cli/messages.h"

#include <string.h>

enum { VERB, KEY, DESCRIPTION, NEWER };

/* A step's record is written when its recipe is long over, so its stamps are never in doubt. */
static Environment environment_for_steps(Task *task)
{
    return staleness_environment(task, &(Log){.written = INT64_MAX});
}

/* Make needs the inputs, since it may remake one later in the same run. The rule with nothing in it
 * lets an input be removed. */
static void write_rules(Task *task, Buffer *out, const char *key, const LoggedFiles *inputs)
{
    for (size_t i = 0; i < inputs->count; i++) {
        const char *input = inputs->items[i].path;
        if (input[0] != '/')
            input = name_in_project(&task->arena, input);
        if (inputs->items[i].stamp == STAMP_MISSING || !name_check_for_make(task, input))
            continue;
        name_write_for_rule(out, key);
        buffer_add_text(out, STEP_FRESH ": ");
        name_write_for_rule(out, input);
        buffer_add_byte(out, '|');
        name_write_for_rule(out, input);
        buffer_add_text(out, ":|");
    }
    task_clear_error(task);
}

/* The rules are the first word, with * for a space and | for a line's end. Each fresh step's
 * description follows in angle brackets, and is never evaluated. */
static bool scan(Task *task, const Texts *words)
{
    Buffer out = {.arena = &task->arena}, fresh = out;
    Environment environment = environment_for_steps(task);
    buffer_add_byte(&out, '|');
    for (size_t i = KEY; i < words->count; i++) {
        const Record *record = step_read(task, words->items[i]);
        if (record)
            write_rules(task, &out, words->items[i], &record->inputs);
        if (record && staleness_of(record, &environment).staleness == FRESH)
            buffer_printf(&fresh, " <%s>", record->path);
    }
    for (size_t i = 0; i < out.size; i++)
        if (out.data[i] == ' ')
            out.data[i] = '*';
    buffer_add_text(&out, buffer_text(&fresh));
    return messages_print(task, &out);
}

static bool why(Task *task, const Texts *words)
{
    const Record *record = step_read(task, words->items[KEY]);
    const char *description = words->items[DESCRIPTION], *newer = words->items[NEWER];
    Environment environment = environment_for_steps(task);
    Verdict verdict = staleness_of(record, &environment);
    if (!record || record->tool == STAMP_MISSING)
        verdict = (Verdict){UNFINISHED, NULL};
    else if (!text_equal(record->path, description))
        verdict = (Verdict){COMMAND_CHANGED, NULL};
    else if (verdict.staleness == FRESH)
        verdict = (Verdict){INPUT_AWAITED, text_copy(&task->arena, newer, strcspn(newer, " "))};
    Buffer out = {.arena = &task->arena};
    buffer_printf(&out, "%.*s: %s\n", (int)strcspn(description, " |"), description,
                  staleness_explain(&task->arena, verdict));
    return messages_print(task, &out);
}

static bool run(Task *task, const Texts *words)
{
    const char *verb = words->count > KEY ? words->items[VERB] : "";
    if (text_equal(verb, "scan"))
        return scan(task, words);
    if (text_equal(verb, "begin") && words->count > DESCRIPTION)
        return step_begin(task, words->items[KEY], words->items[DESCRIPTION]);
    if (text_equal(verb, "end"))
        return step_end(task, words->items[KEY]);
    if (text_equal(verb, "why") && words->count > NEWER)
        return why(task, words);
    if (text_equal(verb, "clean"))
        return steps_clean(task, words->items[KEY]);
    return task_misuse(task, "step takes scan, begin, end, why or clean, and their words");
}

const Command COMMAND_STEP = {"step", "scan|begin|end|why|clean ...",
                              "Records and checks how objects were made", true, run};

/* Exact rebuilds of objects and ROMs, for the files in rules/:
 *
 *   receipts keep OUTPUT COMMAND DRAFT [INPUT]... [--wrote FILE...] [--flags FLAG...]
 *                                                  ends a step: see state/receipt.h
 *   receipts clean                                 removes what the steps wrote
 *   receipts rules [OUTPUT COMMAND]...             their inputs, and which are up to date, for Make
 *
 * In the rules a % stands for the end of a line, which $(shell) would lose. */
#include "base/names.h"
#include "cli/command.h"
#include "cli/messages.h"
#include "state/receipt.h"

enum { VERB, OUTPUT, COMMAND, DRAFT, FIRST_INPUT };

static bool keep(Task *task, const Texts *words)
{
    StepFiles files = {0};
    Texts *list = &files.inputs;
    for (size_t i = FIRST_INPUT; i < words->count; i++) {
        if (text_equal(words->items[i], "--wrote"))
            list = &files.by_products;
        else if (text_equal(words->items[i], "--flags"))
            list = &files.flags;
        else
            ARRAY_PUSH(&task->arena, list, words->items[i]);
    }
    BuildStep step = {words->items[OUTPUT], words->items[COMMAND]};
    return receipt_keep(task, step, words->items[DRAFT], files);
}

/* Make needs the inputs too, since it may remake one later in the same run. The rule with nothing
 * in it lets an input be removed. */
static void write_rules(Task *task, Buffer *out, const char *output, const Texts *inputs)
{
    for (size_t i = 0; i < inputs->count; i++) {
        const char *input = inputs->items[i];
        if (input[0] != '/')
            input = name_in_project(&task->arena, input);
        if (!name_check_for_make(task, input)) {
            task_clear_error(task);
            continue;
        }
        name_write_for_rule(out, output);
        buffer_add_text(out, ": ");
        name_write_for_rule(out, input);
        buffer_add_byte(out, '%');
        name_write_for_rule(out, input);
        buffer_add_text(out, ":%");
    }
}

static bool print_rules(Task *task, const Texts *words)
{
    Buffer out = {.arena = &task->arena};
    for (size_t i = OUTPUT; i + 1 < words->count; i += 2) {
        BuildStep step = {words->items[i], words->items[i + 1]};
        Texts inputs;
        bool holds = receipt_holds(task, step, &inputs);
        write_rules(task, &out, step.output, &inputs);
        if (holds) {
            buffer_add_text(&out, "_osa_up_to_date += ");
            name_write_for_rule(&out, step.output);
            buffer_add_byte(&out, '%');
        }
    }
    return messages_print(task, &out);
}

static bool run(Task *task, const Texts *words)
{
    if (words->count >= FIRST_INPUT && text_equal(words->items[VERB], "keep"))
        return keep(task, words);
    if (words->count % 2 == 1 && text_equal(words->items[VERB], "rules"))
        return print_rules(task, words);
    if (words->count == 1 && text_equal(words->items[VERB], "clean"))
        return receipts_clean(task);
    return task_misuse(task, "receipts takes keep OUTPUT COMMAND DRAFT, rules or clean");
}

const Command COMMAND_RECEIPTS = {.name = "receipts",
                                  .arguments = "keep|rules|clean ...",
                                  .summary = "Records and checks how objects were made",
                                  .internal = true,
                                  .run = run};

/* How an object or a ROM was made: by which command, from which files. Dates alone would miss an
 * older file put back, a changed option and a damaged output. */
#ifndef STATE_RECEIPT_H
#define STATE_RECEIPT_H

#include "base/task.h"
#include "base/text.h"

/* A step of the ROM's build. */
typedef struct {
    const char *output;
    const char *command; /* all that decides the output, besides files */
} BuildStep;

typedef struct {
    Texts inputs;
    Texts by_products; /* what the step wrote besides its output */
    Texts flags;       /* of the compiler or assembler: they say where it looks for includes */
} StepFiles;

/* Puts the file DRAFT.out in the output's place, and records that the step made it from the inputs
 * and from the files in DRAFT.list, if `ca65 --create-dep` wrote one. The step began by making
 * DRAFT.began: if an input changed after that, no receipt is written. */
bool receipt_keep(Task *task, BuildStep step, const char *draft, StepFiles files);

/* Adds the files that such a list names. */
bool receipt_read_list(Task *task, const char *path, Texts *inputs);

/* Whether the command, what it wrote, its inputs and this program are all as they were then, and no
 * new file could be included in an input's place. Either way, sets `inputs` to those last recorded,
 * if any. */
bool receipt_holds(Task *task, BuildStep step, Texts *inputs);

/* Removes each file that a step wrote, in whichever build, if it is still as it was written. */
bool receipts_clean(Task *task);

#endif

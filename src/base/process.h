/* Running another program to its end. */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include "base/buffer.h"

/* `words` end with NULL, and the first is looked for in PATH. Gives whether the program succeeded.
 * If `output` is not NULL it gets what the program prints, and its errors are not shown. */
bool process_run(const char *const *words, Buffer *output);

#endif

/* Converting or inspecting the files named on the command line. */
#ifndef CLI_CONVERT_H
#define CLI_CONVERT_H

#include "product/kind.h"

/* Goes on to the next input after a failure, and leaves the worst status in the task. */
bool convert_command(Task *task, const Kind *kind, bool inspect, const Texts *words);

#endif

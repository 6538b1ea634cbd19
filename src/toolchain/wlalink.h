/* An SDK's link. If it fails, the task's warnings say what would mend it. */
#ifndef TOOLCHAIN_WLALINK_H
#define TOOLCHAIN_WLALINK_H

#include "base/task.h"
#include "base/text.h"

/* `command` is wlalink, its options, the linkfile and the ROM. `library` is the folder of the SDK's
 * modules, and `bank_setting` is what gives more banks; either may be "". */
bool wlalink_run(Task *task, Texts command, const char *library, const char *bank_setting);

#endif

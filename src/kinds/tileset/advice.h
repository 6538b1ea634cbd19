#ifndef KINDS_TILESET_ADVICE_H
#define KINDS_TILESET_ADVICE_H

#include "graphics/rules.h"

/* Adds to the task's error the settings with which the picture would convert. */
void background_advise(Task *task, const Asset *asset, const GfxRules *rules);

#endif

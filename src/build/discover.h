/* Finding a game's assets from the working folder. */
#ifndef BUILD_DISCOVER_H
#define BUILD_DISCOVER_H

#include "build/project.h"

/* Reads no picture and only the settings that changed, and writes nothing. */
void project_discover(Task *task, const ProjectOptions *options, Project *project);

#endif

/* The rules of every asset, as a file that any Makefile can include. */
#ifndef BUILD_MAKEFILE_H
#define BUILD_MAKEFILE_H

#include "build/project.h"

/* `tool` is this program's path, and `options` the words that told it where the assets are. */
void makefile_write(Buffer *out, const Project *project, const char *tool, const Texts *options);

#endif

/* Kinds that one of the SDK's tools converts. */
#ifndef BUILD_DELEGATE_H
#define BUILD_DELEGATE_H

#include "product/kind.h"
#include "product/output.h"

/* The program in $OPENSNES/bin, whether or not it is there; NULL if OPENSNES is not set. */
const char *delegate_program(Arena *arena, const Kind *kind);

/* Runs it on copies of the inputs in a scratch folder, and gives what it wrote, under the paths
 * that those files will have in the game's folder. Writes nothing outside the scratch folder. */
bool delegate_run(Task *task, const Asset *asset, Outputs *outputs);

#endif

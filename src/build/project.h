/* A game's assets: how they depend on each other, which are stale, and what is left over from those
 * that are gone. */
#ifndef BUILD_PROJECT_H
#define BUILD_PROJECT_H

#include "build/listing.h"
#include "build/node.h"

typedef struct {
    const ProjectOptions *options;
    const char *out; /* ASSET_OUT, or NULL */
    Listing listing;
    Log log;
    Record *records;         /* one per entry of the log */
    Nodes nodes;             /* by path; asset_load takes a node's path */
    Table writers;           /* the node of each output */
    ARRAY(Message) problems; /* settings that cannot be read, conflicts, cycles */
    /* Known only if there are no problems: */
    Texts orphans; /* outputs that no asset writes any more */
    Texts adopted; /* the same, but something reads them, so they stay as sources */
    bool has_dead_records;
} Project;

/* Adds a problem, unless it has been added before. */
void project_complain(Arena *arena, Project *project, Message problem);

/* The node that writes the file which an input's name means, or NULL. */
Node *project_producer(Arena *arena, const Project *project, const char *input);

#endif

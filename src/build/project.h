/* A game's assets, found from the working folder: how they depend on each other, which are stale,
 * and what is left over from those that are gone. */
#ifndef BUILD_PROJECT_H
#define BUILD_PROJECT_H

#include "build/listing.h"
#include "build/node.h"

typedef struct {
    LoggedFile file;
    /* Neither the log nor a source vouches for it. It may have been brought from another game, and
     * cannot be made again here, so it is moved away and not removed. */
    bool stray;
} Orphan;

typedef ARRAY(Orphan) Orphans;

typedef struct {
    const ProjectOptions *options;
    Listing listing;
    Log log;
    Record *records;         /* one per entry of the log */
    Nodes nodes;             /* by path; asset_load takes a node's path */
    Table writers;           /* the node of each output */
    ARRAY(Message) problems; /* settings that cannot be read, conflicts, cycles */
    /* Known only if there are no problems: */
    Orphans orphans; /* outputs that no asset writes any more */
    Table leaving;   /* their paths */
    bool has_dead_records;
} Project;

/* Reads no picture and only the settings that changed, and writes nothing. */
void project_discover(Task *task, const ProjectOptions *options, Project *project);

/* Adds a problem, unless it has been added before. */
void project_complain(Arena *arena, Project *project, Message problem);

#endif

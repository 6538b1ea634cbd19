/* A game's assets, found from the working folder, and how they depend on each other. */
#ifndef PROJECT_PROJECT_H
#define PROJECT_PROJECT_H

#include "base/table.h"
#include "project/asset.h"

typedef struct {
    Texts folders;   /* ASSET_DIRS */
    Texts ignored;   /* ASSET_IGNORE */
    Texts generated; /* ASSET_GENERATED */
    Texts sources;   /* ASMSRC, whose .incbin lines claim pictures */
} ProjectOptions;

typedef struct Node {
    Asset asset;
    const char *path; /* what asset_load takes */
    Texts inputs, outputs;
} Node;

typedef struct {
    ARRAY(Node *) nodes;     /* by path */
    ARRAY(Message) problems; /* settings that cannot be read, conflicts, cycles */
} Project;

/* Reads settings files and no pictures, and writes nothing. */
void project_discover(Task *task, const ProjectOptions *options, Project *project);

#endif

/* The files in a game's folders that matter to the build, told apart by name alone. */
#ifndef BUILD_LISTING_H
#define BUILD_LISTING_H

#include "base/task.h"
#include "base/text.h"

#define DEFAULT_ASSET_FOLDER "res"

typedef struct {
    Texts folders;    /* ASSET_DIRS */
    Texts ignored;    /* ASSET_IGNORE */
    Texts generated;  /* ASSET_GENERATED */
    Texts sources;    /* ASMSRC */
    const char *make; /* the command that reads the game's Makefile, or NULL */
    bool explain;
} ProjectOptions;

typedef struct {
    Texts candidates; /* settings files, and pictures that have none; sorted */
    Texts drafts;     /* left by a build that was killed */
    ARRAY(Message)
    others; /* with `explain`: each other file in the folders, and why it is no candidate */
} Listing;

bool listing_read(Task *task, const ProjectOptions *options, Listing *listing);

/* Whether the file lies in one of ASSET_DIRS, and not just in the game's folder. */
bool listing_is_in_folders(const ProjectOptions *options, const char *path);

#endif

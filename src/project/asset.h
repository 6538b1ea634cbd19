/* One asset, from its settings file to its product. */
#ifndef PROJECT_ASSET_H
#define PROJECT_ASSET_H

#include "kinds/kind.h"

/* The build's own files, in the game's folder. Safe to delete. */
#define STATE_FOLDER ".opensnes-assets"

/* The asset that a parsed settings file describes, with its members, not planned yet. */
bool asset_from_settings(Task *task, const SettingsFile *file, Asset *asset);

/* The asset of a source or of a settings file. A picture with no settings file is a background. */
bool asset_load(Task *task, const char *path, Asset *asset);

/* Checks the settings as a whole, and fills in the name and the plan, the members' too. */
bool asset_plan(Task *task, Asset *asset);

/* Every file that a conversion reads. */
Texts asset_inputs(Arena *arena, const Asset *asset);

/* Not for a delegated kind. */
bool asset_convert(Task *task, const Asset *asset, Product *product);

#endif

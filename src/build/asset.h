/* One asset, from its settings file to its product. */
#ifndef BUILD_ASSET_H
#define BUILD_ASSET_H

#include "product/kind.h"
#include "state/state.h"

#define SETTINGS_SUFFIX ".toml"
#define MISNAMED_SETTINGS_SUFFIX ".toml.txt" /* as Notepad saves it */
#define TOOL_PREFIX "opensnes-"

/* The settings file of a source, or `path` if it is one. The file need not exist. */
const char *asset_settings_path(Arena *arena, const char *path);

/* An asset of that kind with every key at its default. `path` is its source or settings file. */
Asset asset_new(Arena *arena, const Kind *kind, const char *path);

/* The asset that a parsed settings file describes, not planned yet. */
bool asset_from_settings(Task *task, const SettingsFile *file, Asset *asset);

/* The same, reading the file. */
bool asset_read(Task *task, const char *settings_path, Asset *asset);

/* The background that a picture with no settings file is, not planned yet. */
bool asset_from_picture(Task *task, const char *path, Asset *asset);

/* Checks the settings as a whole, fills in the name and the plan, and loads the members. */
bool asset_plan(Task *task, Asset *asset);

/* The planned asset of a source or of a settings file. */
bool asset_load(Task *task, const char *path, Asset *asset);

/* Every file that a conversion reads, once each. */
Texts asset_inputs(Arena *arena, const Asset *asset);

/* The symbol that no other asset may have, or "" if it defines none of its own. */
const char *asset_symbol(const Asset *asset);

/* Refuses an asset whose source is not there, saying how that comes about. */
bool asset_check_source(Task *task, const Asset *asset);

/* Not for a delegated kind. */
bool asset_convert(Task *task, const Asset *asset, Product *product);

#endif

/* One asset, from its settings file to its product. */
#ifndef PRODUCT_ASSET_H
#define PRODUCT_ASSET_H

#include "product/kind.h"

#define SETTINGS_SUFFIX ".toml"
#define MISNAMED_SETTINGS_SUFFIX ".toml.txt" /* as Notepad saves it */
#define TOOL_PREFIX "opensnes-"

/* The settings file of a source, or `path` if it is one. The file need not exist. */
const char *asset_settings_path(Arena *arena, const char *path);

/* An asset of that kind with every key at its default. `path` is its source or settings file. */
Asset asset_new(Arena *arena, Kinds kinds, const Kind *kind, const char *path);

/* The asset that a parsed settings file describes, not planned yet. */
bool asset_from_settings(Task *task, Kinds kinds, const SettingsFile *file, Asset *asset);

/* The asset of a source or of a settings file, not planned yet. A source with no settings gets a
 * kind that implies its extension, one for the scene's `list` if there is any; `list` may be NULL.
 */
bool asset_read(Task *task, Kinds kinds, const char *path, const char *list, Asset *asset);

/* Checks the settings as a whole, and fills in the name and the plan. */
bool asset_plan(Task *task, Asset *asset);

/* Reads and plans. */
bool asset_load(Task *task, Kinds kinds, const char *path, Asset *asset);

/* Every file that a conversion reads, once each, the source first. */
Texts asset_inputs(Arena *arena, const Asset *asset);

/* Makes all that the planned `member` reads part of another asset's plan. */
void plan_add_member(Task *task, Plan *plan, const Asset *member);

/* The symbol that no other asset may have, or "" if it defines none of its own. */
const char *asset_symbol(const Asset *asset);

/* Refuses an asset whose source is not there, saying how that comes about. */
bool asset_check_source(Task *task, const Asset *asset);

/* Converts a planned asset, and its partners. */
bool asset_convert(Task *task, const Asset *asset, Product *product);

/* The same, through the task's cache, and with all of the processor. */
bool asset_convert_once(Task *task, const Asset *asset, Product *product);

#endif

/* A scene's members, as far as they can be known without reading a picture. */
#ifndef KINDS_SCENE_ROSTER_H
#define KINDS_SCENE_ROSTER_H

#include "product/asset.h"

enum {
    SCENE_BASE,
    SCENE_MODE,
    SCENE_BACKDROP,
    SCENE_BG3_IN_FRONT,
    SCENE_SPRITES_AT,
    SCENE_SPRITE_SIZES,
    SCENE_EYE,
    SCENE_ANGLE,
    SCENE_COMPRESS,
    KEEP_VRAM,
    KEEP_CGRAM,
    SCENE_KEY_COUNT
};
enum { SCENE_MOST_MEMBERS = 32, SCENE_MOST_KEPT = 8, SCENE_MOST_BASES = 4 };

typedef enum { BACKGROUNDS, SPRITES, EFFECTS, TEXTS, LEVELS, CYCLES, SCENE_LIST_COUNT } MemberList;

/* Every list starts with the first two keys, and the lists of pictures with the next three. */
enum {
    MEMBER_FILE,
    MEMBER_NAME,
    MEMBER_SHARE_PALETTE,
    MEMBER_COLORS_AT,
    MEMBER_MASKED,
    MEMBER_OWN
};
enum { BG_LAYER = MEMBER_OWN, BG_SCROLL, BG_SHARE_TILES, BG_TILES_AT, BG_MAP_AT };
enum {
    SHEET_AT = MEMBER_OWN,
    SHEET_FRAME,
    SHEET_FIRST_TILE,
    SPRITE_CLASS,
    SPRITE_ANIMATION /* and on */
};
enum { TEXT_ON = MEMBER_SHARE_PALETTE, TEXT_LAYER = MEMBER_OWN, TEXT_ROWS };
enum {
    LEVEL_START = MEMBER_NAME + 1,
    LEVEL_LAYER,
    LEVEL_COLORS_AT,
    LEVEL_MASKED,
    LEVEL_NEEDS,
    LEVEL_OWN
};
enum { EFFECT_CHANNEL = MEMBER_NAME + 1 };
enum { CYCLE_COLORS, CYCLE_MILLISECONDS, CYCLE_IN }; /* a cycle is no member, and has no file */

extern const Key SCENE_KEYS[SCENE_KEY_COUNT];
extern const KeyTable SCENE_LISTS[SCENE_LIST_COUNT];

typedef struct {
    MemberList list;
    const Value *values; /* of its list's keys */
    unsigned line;
    const char *given_name;
    const char *name; /* what follows the scene's name in its symbols */
    Asset asset;      /* planned, with those of its keys set that the entry has too */
    /* The entry, itself or an earlier one of the same file, whose palette or tiles it has. */
    size_t palette_owner, tiles_owner;
} Entry;

/* The `detail` of a scene's plan. */
typedef struct Roster {
    const char *path;
    const struct Roster *base;     /* or NULL */
    Value values[SCENE_KEY_COUNT]; /* its own, or else its base's */
    ARRAY(Entry) entries;          /* its base's first */
    size_t inherited;              /* how many those are */
    ARRAY(Entry) cycles;
} Roster;

/* A scene's `plan`. */
bool roster_plan(Task *task, const Asset *scene, Plan *plan);

/* Refuses a member whose file is not there. A plan must not need a picture: Make may yet write it.
 */
bool roster_check_file(Task *task, const Roster *roster, const Entry *entry);

/* A member's blob, as the scene names it. */
Blob roster_name_blob(Arena *arena, const char *member, Blob blob);

extern const Blob SCENE_OAM;

#endif

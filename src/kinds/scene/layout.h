/* A scene while it is composed. Each sort of member is first checked and stakes its claims; then
 * the memories are shared out; then each adds its data, its constants and its steps. */
#ifndef KINDS_SCENE_LAYOUT_H
#define KINDS_SCENE_LAYOUT_H

#include "kinds/level/level.h"
#include "kinds/scene/roster.h"
#include "product/load_list.h"
#include "snes/grid.h"
#include "snes/placement.h"

/* Three for each member, the stretches that each base keeps, and what lies among a base's sprites.
 */
enum { MEMORY_MOST_CLAIMS = 6 * SCENE_MOST_MEMBERS + (SCENE_MOST_BASES + 1) * SCENE_MOST_KEPT };

/* One of the things that are shared out. */
typedef struct Memory {
    const char *name, *unit, *way_out;
    bool hex;
    const struct Memory *base; /* whose claims pin those with the same owner; or NULL */
    size_t count;
    Claim claims[MEMORY_MOST_CLAIMS];
    Claim wishes[MEMORY_MOST_CLAIMS]; /* stricter forms of the claims, which are tried first */
    unsigned lines[MEMORY_MOST_CLAIMS];
} Memory;

typedef struct Member {
    MemberList list;
    const Value *values;
    unsigned line;
    const char *name;
    const Asset *asset;
    const Product *product;
    const struct Member *inherited; /* itself as the base has it; or NULL */

    /* A picture. Its owners are itself unless it shares, and hold the claims. */
    struct Member *palette_owner, *tiles_owner;
    Blob tiles;
    unsigned first_color, end_color; /* the span of the palette that it uses */
    unsigned first_loaded;           /* the colour that its claim starts with */
    Claim *colors_claim, *tiles_claim, *map_claim;

    /* A background. */
    unsigned mode, layer;
    uint16_t *cells; /* in screens, counting tiles and banks from 0 */
    unsigned columns, rows;
    const Plane
        *plane; /* of a level or a large picture, whose `cells` are the first view; or NULL */

    /* A text. Its font's owner is itself, or an earlier text with the same font. */
    const struct Member *host, *font_owner;
    unsigned first_glyph_tile; /* among its host's tiles */

    /* An animation. */
    struct ActorRoom *rooms; /* one, or one for each actor; NULL for any other member */

    /* An effect. Its streams have channels in a row. */
    Streams streams;
    Claim *channels_claim;
} Member;

typedef struct Scene {
    Task *task;
    const char *path;
    const Roster *roster;
    const struct Scene *base; /* placed by itself; or NULL */
    const Value *values;
    Member *members, *end;
    Memory vram, cgram, channels, sprite_tiles;
    unsigned sprite_sizes;                      /* which of OBSEL's pairs */
    Claim *sprites_claim, *column_scroll_claim; /* or NULL */
    const Member *horizon;                      /* or NULL */
    const Member *camera;                       /* or NULL; with a sky, it is the horizon too */
    unsigned mode;                              /* of the top line: the sky's, under a horizon */
    unsigned room;                              /* see scene_place */
    const Member *level_member;                 /* or NULL; its planes are the last members */
    const Level *level;
    uint32_t extent[2], view[2]; /* of what scene_scroll moves over, and where it starts */
    /* Set by scene_compose: */
    const char *name;
    Product *product;
    LoadList *list;
    DataTable *scroll_table; /* or NULL */
} Scene;

#define FOR_EACH_MEMBER(member, scene, which)                                                      \
    for (Member * (member) = (scene)->members; (member) < (scene)->end; (member)++)                \
        if ((member)->list == (which))

#define scene_refuse(scene, line, ...)                                                             \
    task_refuse_line((scene)->task, (scene)->path, line, __VA_ARGS__)

/* compose.c */

/* Gives everything its place; `products` has one for each entry. If that fails for want of CGRAM,
 * and would not with fewer colours in the palettes that can shrink, `room` is set to their entries.
 */
bool scene_place(Scene *scene, const Product *products);
bool scene_compose(Scene *scene, const char *name, Product *product);

/* memory.c */

/* `pin` is the key that may give its start, or NULL. */
Claim *memory_claim(Memory *memory, Claim claim, const Value *pin, unsigned line);

/* The wish of the latest claim, to be made stricter. */
Claim *memory_wish(Memory *memory);

/* Places every claim as wished, if that can be done. */
bool memory_grant_wishes(Memory *memory);

/* Places every claim, or says who uses what. */
bool memory_share_out(Scene *scene, Memory *memory);

ScreenUses memory_uses(Arena *arena, const Memory *memory);

/* output.c. `member` is NULL for what belongs to the scene as a whole. */

/* Adds the blob to the product under the member's name, and returns it so. */
Blob scene_add_blob(Scene *scene, const Member *member, Blob blob);

void scene_add_number(Scene *scene, const Member *member, const char *name, int64_t value,
                      const char *note);
void scene_add_hex(Scene *scene, const Member *member, const char *name, int64_t value,
                   const char *note);

/* Loads a register, and puts its value in the header. */
void scene_set_register(Scene *scene, unsigned address, unsigned value);

/* Adds to the most that scene_vblank can take, in master clocks of slow ROM. DMA takes 8 a byte. */
void scene_spend_vblank(Scene *scene, const char *owner, uint32_t clocks);
int32_t scene_vblank_left(const Scene *scene);

/* The effect with a table for that register, or NULL. */
const Member *effects_find(const Scene *scene, unsigned address);

/* colors.c */

/* Widens the member's span to take in the bank (at 8 bpp, the colour) that starts at `first`. */
void colors_note_use(Member *member, unsigned first);
bool colors_share_out(Scene *scene);
bool colors_load(Scene *scene);

/* What is added to the member's banks; at 8 bpp, to its colours. */
int colors_shift(const Member *member);

/* backgrounds.c and maps.c */

bool backgrounds_claim(Scene *scene);
bool backgrounds_load(Scene *scene);

/* The backgrounds of one mode, as TM has them and as BGMODE describes them. */
unsigned backgrounds_shown(const Scene *scene, unsigned mode);
unsigned backgrounds_bgmode(const Scene *scene, unsigned mode);

static inline const MapGeometry *background_geometry(const Member *member)
{
    return &product_find(member->product, ROLE_MAP)->map;
}

static inline bool background_is_level(const Member *member)
{
    return member->plane && member->plane->layer_name;
}

/* Whether its picture is more than a layer's map holds. */
static inline bool background_is_large(const Member *member)
{
    const MapGeometry *map = background_geometry(member);
    return map->layout != MAP_BYTES && MAX(map->width, map->height) > 2 * SCREEN_SIDE;
}

/* 0 for the x and 1 for the y of a background's scroll. */
int32_t background_scroll(const Member *member, unsigned axis);

/* Of the cell that starts at tile `first`. What is past the end of the tiles counts as blank. */
bool tiles_are_blank(const Blob *tiles, CellShape shape, size_t first);

/* Fills `cells`, making it up with a blank cell to whole screens, and at least to that size. */
bool map_unpack(Scene *scene, Member *member, uint32_t columns, uint32_t rows);

/* For a background of 8 bpp, whose map names no banks. */
void map_note_deep_colors(Arena *arena, Member *member);

/* Once it has its places: its first tile's number, one of its words, all its `cells`, and tiles
 * with its colours. */
unsigned map_first_tile(const Member *member);
uint16_t map_place_word(const Member *member, uint16_t word);
Bytes map_pack(Arena *arena, const Member *member);
Bytes map_place_pixels(Arena *arena, const Member *member, Bytes tiles);

/* text.c */

bool text_claim(Scene *scene);       /* before the backgrounds do */
bool text_follow_host(Scene *scene); /* once they have their layers */
int32_t text_least_clocks(const Scene *scene);
bool text_load(Scene *scene); /* after all else that spends VBlank */

/* cycles.c */

bool scrolling_take_spare(Scene *scene); /* after all that spends VBlank, but text */
bool cycles_load(Scene *scene);

/* visibility.c */

/* Warns of what cannot be seen, of holes that may not be meant, and of keys that do nothing. */
bool visibility_check(Scene *scene);

/* sprites.c */

enum { SPRITE_TILE_WORDS = 16 };

bool sprites_claim(Scene *scene);
bool sprites_load(Scene *scene);
unsigned sprites_shown(const Scene *scene); /* as TM has them */
unsigned sprites_priority(const Member *member);

/* sprite_sizes.c */

/* Which of OBSEL's pairs the scene has. */
bool sprites_choose_sizes(Task *task, const Roster *roster, unsigned *pair);

/* Sets the `sizes` of a copy of a member's asset to that pair, if it has the key and left it out.
 */
bool sprites_give_sizes(Task *task, const Roster *roster, Asset *member);

/* sprite_memory.c */

/* Places the claims on the sprites' tiles, and claims VRAM for them. */
bool sprites_share_out(Scene *scene, unsigned line);

/* effects.c */

bool effects_claim(Scene *scene);
bool effects_claim_channels(Scene *scene); /* once the backgrounds have their layers */
bool effects_load(Scene *scene);

/* What the table sends first: a gradient's CGRAM entry, or the mode of a horizon's sky. */
static inline unsigned effects_first_byte(const Blob *table)
{
    return table->bytes.data[1];
}

#endif

/* What a scene loads where, and the call that does it. */
#ifndef PRODUCT_LOAD_LIST_H
#define PRODUCT_LOAD_LIST_H

#include "product/product.h"
#include "snes/video.h"

typedef enum {
    LOAD_BYTE,   /* into a register */
    LOAD_WORD,   /* into a register that takes two bytes in turn */
    LOAD_COPY,   /* a blob, by DMA */
    LOAD_STREAM, /* an HDMA channel is pointed at a blob */
    LOAD_CALL    /* of a routine, which a preview passes over */
} LoadAction;

typedef struct {
    LoadAction action;
    uint8_t address; /* a PpuRegister */
    uint16_t value;  /* or the channel, or where a copy starts in its memory */
    HdmaMode mode;
    Blob blob;
    uint32_t offset; /* where a stream starts in its blob */
    const char *routine;
    Address data;      /* for the routine */
    bool preview_only; /* stands for what a routine does */
} LoadStep;

/* A stretch of VRAM in words, of CGRAM in colours, or of VBlank in master clocks. */
typedef struct {
    const char *owner; /* "sky tiles" */
    uint32_t start, size;
} ScreenUse;

typedef ARRAY(ScreenUse) ScreenUses;
typedef enum { SCREEN_VRAM, SCREEN_CGRAM, SCREEN_VBLANK } ScreenMemory;

/* What scene_vblank's writes may take: NTSC's 37 lines, less 7 for the NMI and for sending OAM, be
 * it an SDK that does so or scene_vblank. A byte's clocks are those of DMA. */
enum { LINE_CLOCKS = 1364, VBLANK_CLOCKS = 30 * LINE_CLOCKS, BYTE_CLOCKS = 8 };

/* Memory is refreshed for 40 clocks of each line. */
static inline uint32_t with_refresh(int64_t clocks)
{
    return (uint32_t)(clocks * LINE_CLOCKS / (LINE_CLOCKS - 40));
}

/* Starts as `(LoadList){.arena = arena}`. The channels start together, after the last step. */
typedef struct LoadList {
    Arena *arena;
    ARRAY(LoadStep) steps;
    uint8_t channels;                   /* for HDMAEN */
    bool preview_only;                  /* of the steps that are added while it is set */
    ScreenUses uses[SCREEN_VBLANK + 1]; /* in order of address, and none overlapping */
} LoadList;

void load_byte(LoadList *list, unsigned address, unsigned value);
void load_word(LoadList *list, unsigned address, int32_t value);
void load_vram(LoadList *list, const Blob *blob, uint32_t word_address);
void load_mode7(LoadList *list, const Blob *tiles, const Blob *map);
void load_cgram(LoadList *list, const Blob *palette); /* from colour 0 */
void load_oam(LoadList *list, const Blob *oam);

/* The loader runs `routine`, a label in runtime/, with the far address of `data`. */
void load_call(LoadList *list, const char *routine, Address data);

/* The writes that make a copy go on from its byte `offset`. Returns how many there are. */
enum { LOAD_MOST_SEEKS = 3 };
size_t load_seek(const LoadStep *copy, size_t offset, LoadStep writes[LOAD_MOST_SEEKS]);

/* Scrolls a layer (from 0) so that its pixel (x, y) is at the top left of the screen. */
void load_scroll(LoadList *list, unsigned layer, int32_t x, int32_t y);

/* The plane, flat and scrolled as load_scroll has it. Tables that scale or turn it do so about the
 * middle of screen row `pivot`. */
void load_mode7_view(LoadList *list, int32_t x, int32_t y, int32_t pivot);

/* The effect's table for that register, or NULL. */
const Blob *load_table_to(const Product *effect, unsigned address);

/* The pivot that suits the product whose tables scale the plane. */
int32_t load_mode7_pivot(const Product *effect);

/* The layers whose bits are set, as in TM, are seen only inside the first `windows` windows. */
void load_window_mask(LoadList *list, unsigned layers, unsigned windows);

/* The registers that an effect's tables go to, one for each channel that it needs. */
typedef struct {
    const Blob *blob;
    uint8_t address;
    uint32_t offset; /* of its first table */
} Stream;

typedef ARRAY(Stream) Streams;
Streams load_streams_of(Arena *arena, const Product *effect);
void load_stream(LoadList *list, Stream stream, unsigned channel);

/* Gives the product its call N_load, which runs its load list. */
void load_list_link(Product *product);

#endif

/* What a scene loads where, and the call that does it. */
#ifndef PRODUCT_LOAD_LIST_H
#define PRODUCT_LOAD_LIST_H

#include "preview/screen.h"
#include "product/product.h"
#include "snes/video.h"

typedef enum {
    LOAD_BYTE,  /* into a register */
    LOAD_WORD,  /* into a register that takes two bytes in turn */
    LOAD_COPY,  /* a blob, by DMA */
    LOAD_STREAM /* an HDMA channel is pointed at a blob */
} LoadAction;

typedef struct {
    LoadAction action;
    uint8_t address; /* a PpuRegister */
    uint16_t value;  /* or the channel */
    HdmaMode mode;
    Blob blob;
} LoadStep;

typedef struct {
    const char *name; /* of its symbols */
    const struct SpriteTables *tables;
} LoadedSheet;

/* Starts as `(LoadList){.arena = arena}`. The channels start together, after the last step. */
typedef struct LoadList {
    Arena *arena;
    ARRAY(LoadStep) steps;
    uint8_t channels; /* for HDMAEN */
    ARRAY(LoadedSheet) sheets;
    ScreenUses uses[SCREEN_CGRAM + 1];
} LoadList;

void load_byte(LoadList *list, unsigned address, unsigned value);
void load_word(LoadList *list, unsigned address, int32_t value);
void load_vram(LoadList *list, const Blob *blob, uint32_t word_address);
void load_vram_zeros(LoadList *list, uint32_t word_address, unsigned words); /* a few */
void load_mode7(LoadList *list, const Blob *tiles, const Blob *map);
void load_cgram(LoadList *list, const Blob *palette); /* from colour 0 */
void load_oam(LoadList *list, const Blob *oam);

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
} Stream;

typedef ARRAY(Stream) Streams;
Streams load_streams_of(Arena *arena, const Product *effect);
void load_stream(LoadList *list, Stream stream, unsigned channel);

/* Each adds its part to the end of the product's .inc, _data.as or .i65. */
void load_list_write_c(Buffer *out, const char *name);
void load_list_write_wla(Buffer *out, const char *name, const Product *product);
void load_list_write_ca65(Buffer *out, const char *name, const Product *product);

#endif

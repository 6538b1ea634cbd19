/* Each layer offers a colour and a rank for each pixel of a row, and the highest rank is seen. */
#include "snes/map.h"
#include "snes/mode7.h"
#include "snes/ppu.h"
#include "snes/tile.h"

#include <string.h>

enum { SPRITES_ON_A_ROW = 32, SPRITE_TILES_ON_A_ROW = 34 };

typedef struct {
    uint8_t color; /* in CGRAM */
    uint8_t rank;  /* 0 where the layer is transparent */
} Dot;

/* Colour math leaves the sprites of banks 0 to 3 alone. */
enum { FIRST_BLENDED_SPRITE_COLOR = SPRITE_FIRST_COLOR + (4 << SPRITE_BPP) };

/* The tile last decoded, which the next pixel most likely is in too. */
typedef struct {
    size_t word;
    Tile tile;
} TileCache;

static unsigned tile_pixel(const Ppu *ppu, TileCache *cache, size_t base, unsigned number,
                           unsigned bpp, unsigned x, unsigned y)
{
    size_t word = (base + number * tile_size(bpp) / 2) % VRAM_WORDS;
    if (cache->word != word)
        *cache = (TileCache){word, tile_decode(&ppu->vram[2 * word], bpp)};
    return cache->tile.pixels[y % TILE_SIDE * TILE_SIDE + x % TILE_SIDE];
}

static void draw_background(const Ppu *ppu, unsigned layer, unsigned line, Dot *dots)
{
    uint8_t bgmode = ppu_byte(ppu, PPU_BGMODE), screens = ppu_byte(ppu, PPU_BG1SC + layer);
    unsigned mode = bgmode & BGMODE_MODE_MASK, bpp = video_depth(mode, layer);
    unsigned wide = video_is_wide(mode);
    unsigned cell_height = bgmode & BGMODE_LARGE_CELLS << layer ? 2 * TILE_SIDE : TILE_SIDE;
    unsigned cell_width = wide ? 2 * TILE_SIDE : cell_height;
    unsigned columns = (unsigned)SCREEN_SIDE << (screens & 1),
             rows = (unsigned)SCREEN_SIDE << (screens >> 1 & 1);
    size_t map_base = (size_t)(screens >> 2) * MAP_BASE_STEP;
    size_t tile_base =
        (size_t)(ppu_byte(ppu, PPU_BG12NBA + layer / 2) >> layer % 2 * 4 & 15) * TILE_BASE_STEP;
    unsigned left = (unsigned)ppu->registers[PPU_BG1HOFS + 2 * layer] << wide;
    unsigned y = line + ppu->registers[PPU_BG1VOFS + 2 * layer];
    Bytes vram = {ppu->vram, sizeof ppu->vram};
    TileCache cache = {.word = SIZE_MAX};

    for (unsigned at = 0; at < (unsigned)SCREEN_WIDTH << wide; at++) {
        unsigned x = left + at;
        size_t position = map_position(MAP_SCREENS, columns, rows, x / cell_width % columns,
                                       y / cell_height % rows);
        uint16_t word = map_entry(vram, MAP_SCREENS, (map_base + position) % VRAM_WORDS);
        unsigned cell_x = (word & MAP_FLIP_X ? ~x : x) % cell_width;
        unsigned cell_y = (word & MAP_FLIP_Y ? ~y : y) % cell_height;
        unsigned number = word + cell_x / TILE_SIDE + cell_y / TILE_SIDE * TILE_ROW;
        unsigned index =
            tile_pixel(ppu, &cache, tile_base, number & MAP_TILE_MASK, bpp, cell_x, cell_y);
        /* At 8 bpp the bank is shifted out of the byte. */
        if (index)
            dots[at] = (Dot){
                (uint8_t)(video_first_color(mode, layer) + (map_word_bank(word) << bpp) + index),
                (uint8_t)video_rank(bgmode, layer, (word & MAP_PRIORITY) != 0)};
    }
}

static int32_t signed_register(const Ppu *ppu, unsigned address, unsigned bits)
{
    int32_t sign = 1 << (bits - 1);
    return ((ppu->registers[address] & (2 * sign - 1)) ^ sign) - sign;
}

/* The hardware keeps ten bits of the scroll's distance from the centre, and its sign. */
static int32_t from_centre(int32_t scroll, int32_t centre)
{
    int32_t distance = scroll - centre;
    return distance & 0x2000 ? distance | ~1023 : distance & 1023;
}

/* And it drops the low six bits of each product that it works out once a line. */
static int32_t coarse(int32_t product)
{
    return product & ~63;
}

static void draw_mode7(const Ppu *ppu, unsigned line, Dot *dots)
{
    enum { TERM_BITS = 16, PLACE_BITS = 13, ONE = 256, SIDE = MODE7_SIDE * TILE_SIDE };
    int32_t a = signed_register(ppu, PPU_M7A, TERM_BITS);
    int32_t b = signed_register(ppu, PPU_M7B, TERM_BITS);
    int32_t c = signed_register(ppu, PPU_M7C, TERM_BITS);
    int32_t d = signed_register(ppu, PPU_M7D, TERM_BITS);
    int32_t centre_x = signed_register(ppu, PPU_M7X, PLACE_BITS);
    int32_t centre_y = signed_register(ppu, PPU_M7Y, PLACE_BITS);
    int32_t dx = from_centre(signed_register(ppu, PPU_BG1HOFS, PLACE_BITS), centre_x);
    int32_t dy = from_centre(signed_register(ppu, PPU_BG1VOFS, PLACE_BITS), centre_y);
    uint8_t select = ppu_byte(ppu, PPU_M7SEL);
    int32_t down = (int32_t)(select & M7SEL_FLIP_Y ? 255 - line : line);
    int32_t u = coarse(a * dx) + coarse(b * dy) + coarse(b * down) + centre_x * ONE;
    int32_t v = coarse(c * dx) + coarse(d * dy) + coarse(d * down) + centre_y * ONE;
    uint8_t rank = (uint8_t)video_rank(MODE7, 0, 0);

    for (unsigned at = 0; at < SCREEN_WIDTH; at++, u += a, v += c) {
        size_t x = (uint32_t)u / ONE % SIDE, y = (uint32_t)v / ONE % SIDE;
        bool beyond = select & M7SEL_NO_REPEAT && ((uint32_t)u | (uint32_t)v) >= SIDE * ONE;
        if (beyond && !(select & M7SEL_TILE_0))
            continue;
        size_t tile = beyond ? 0 : ppu->vram[2 * (y / TILE_SIDE * MODE7_SIDE + x / TILE_SIDE)];
        size_t word = tile * TILE_PIXELS + y % TILE_SIDE * TILE_SIDE + x % TILE_SIDE;
        if (ppu->vram[2 * word + 1])
            dots[select & M7SEL_FLIP_X ? 255 - at : at] = (Dot){ppu->vram[2 * word + 1], rank};
    }
}

typedef struct {
    int x;
    unsigned row; /* of the sprite, that is on this row of the screen */
    unsigned side, tile, attributes;
} Sprite;

static Sprite sprite_at(const Ppu *ppu, unsigned number, unsigned row)
{
    const uint8_t *entry = &ppu->oam[number * OAM_ENTRY_SIZE];
    unsigned high = (unsigned)ppu->oam[OAM_HIGH_TABLE + number / 4] >> number % 4 * 2;
    return (Sprite){
        .x = entry[0] - (high & 1 ? SCREEN_WIDTH : 0),
        .row = (uint8_t)(row - entry[1]),
        .side = video_sprite_side(ppu_byte(ppu, PPU_OBSEL) >> OBSEL_SIZE_SHIFT, high & 2),
        .tile = entry[2],
        .attributes = entry[3],
    };
}

/* Returns how many of its tiles the row has still time for. */
static unsigned draw_sprite(const Ppu *ppu, const Sprite *sprite, unsigned tiles_left, Dot *dots)
{
    size_t base = (size_t)(ppu_byte(ppu, PPU_OBSEL) & 7) * SPRITE_BASE_STEP;
    unsigned attributes = sprite->attributes;
    unsigned y = (attributes & OAM_FLIP_Y ? ~sprite->row : sprite->row) % sprite->side;
    unsigned bank = attributes >> OAM_BANK_SHIFT & 7;
    unsigned rank =
        video_rank(ppu_byte(ppu, PPU_BGMODE), SPRITE_LAYER, attributes >> OAM_PRIORITY_SHIFT & 3);
    TileCache cache = {.word = SIZE_MAX};

    for (unsigned column = 0; column < sprite->side; column++) {
        int at = sprite->x + (int)column;
        if (at < 0 || at >= SCREEN_WIDTH)
            continue;
        if ((column % TILE_SIDE == 0 || at == 0) && tiles_left-- == 0)
            return 0;
        unsigned x = (attributes & OAM_FLIP_X ? ~column : column) % sprite->side;
        /* A sprite wraps round within its table of 16x16 tiles. */
        unsigned number = (attributes & 1) << 8 | (sprite->tile + x / TILE_SIDE) % TILE_ROW |
                          ((sprite->tile + y / TILE_SIDE * TILE_ROW) & 0xF0);
        unsigned index = tile_pixel(ppu, &cache, base, number, SPRITE_BPP, x, y);
        if (index)
            dots[at] =
                (Dot){(uint8_t)(SPRITE_FIRST_COLOR + (bank << SPRITE_BPP) + index), (uint8_t)rank};
    }
    return tiles_left;
}

/* From the last to the first, which covers the others whatever their priority. */
static void draw_sprites(const Ppu *ppu, unsigned row, Dot *dots)
{
    Sprite found[SPRITES_ON_A_ROW];
    unsigned count = 0, tiles_left = SPRITE_TILES_ON_A_ROW;
    for (unsigned number = 0; number < SPRITE_COUNT && count < SPRITES_ON_A_ROW; number++) {
        Sprite sprite = sprite_at(ppu, number, row);
        if (sprite.row < sprite.side && sprite.x + (int)sprite.side > 0)
            found[count++] = sprite;
    }
    while (count--)
        tiles_left = draw_sprite(ppu, &found[count], tiles_left, dots);
}

/* Our windows hide a layer only where all that are enabled for it agree. */
static bool hidden_by_windows(const Ppu *ppu, unsigned layer, unsigned x)
{
    if (!(ppu_byte(ppu, PPU_TMW) >> layer & 1))
        return false;
    unsigned select = (unsigned)ppu_byte(ppu, PPU_W12SEL + layer / 2) >> layer % 2 * 4;
    bool hidden = true;
    for (unsigned window = 0; window < WINDOW_COUNT; window++, select >>= 2) {
        bool inside = ppu_byte(ppu, PPU_WH0 + 2 * window) <= x &&
                      x <= ppu_byte(ppu, PPU_WH0 + 2 * window + 1);
        if (select & WINDOW_ENABLED)
            hidden = hidden && inside != ((select & WINDOW_INVERTED) != 0);
    }
    return hidden;
}

void ppu_draw_row(const Ppu *ppu, unsigned row, unsigned width, Rgba *pixels)
{
    unsigned mode = ppu_byte(ppu, PPU_BGMODE) & BGMODE_MODE_MASK, line = row + 1;
    unsigned doubled = width > SCREEN_WIDTH;
    Dot seen[2 * SCREEN_WIDTH] = {0};
    uint8_t seen_layers[2 * SCREEN_WIDTH], math = ppu_byte(ppu, PPU_CGADSUB);
    memset(seen_layers, BACKDROP_LAYER, sizeof seen_layers);

    for (unsigned layer = 0; layer <= SPRITE_LAYER; layer++) {
        if (!(ppu_byte(ppu, PPU_TM) >> layer & 1))
            continue;
        Dot dots[2 * SCREEN_WIDTH] = {0};
        if (layer == SPRITE_LAYER)
            draw_sprites(ppu, row, dots);
        else if (mode == MODE7)
            draw_mode7(ppu, line, dots);
        else
            draw_background(ppu, layer, line, dots);
        bool wide = layer != SPRITE_LAYER && video_is_wide(mode);
        for (unsigned at = 0; at < width; at++) {
            Dot dot = dots[wide ? at : at >> doubled];
            if (dot.rank > seen[at].rank && !hidden_by_windows(ppu, layer, at >> doubled)) {
                seen[at] = dot;
                seen_layers[at] = (uint8_t)layer;
            }
        }
    }
    Bytes cgram = {ppu->cgram, sizeof ppu->cgram};
    for (unsigned at = 0; at < width; at++) {
        Color color = palette_decode(cgram, seen[at].color);
        if (math >> seen_layers[at] & 1 &&
            (seen_layers[at] != SPRITE_LAYER || seen[at].color >= FIRST_BLENDED_SPRITE_COLOR))
            color = color_math(math, color, ppu->fixed_color);
        pixels[at] = color_to_rgba(color);
    }
}

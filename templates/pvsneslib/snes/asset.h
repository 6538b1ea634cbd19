/* For PVSnesLib: what the generated headers expect of OpenSNES's <snes/asset.h>. */
#ifndef OPENSNES_ASSETS_PVSNESLIB_ASSET_H
#define OPENSNES_ASSETS_PVSNESLIB_ASSET_H

#include <snes.h>

typedef struct {
    u8 *tiles, *tiles_end;
    u8 *palette, *palette_end;
    u16 color_mode;
} GfxAsset;

typedef struct {
    GfxAsset gfx;
    u8 *tilemap, *tilemap_end;
    u8 map_size;
} BgAsset;

/* Not const: PVSnesLib moves constants to ROM only if they are written out in the .c file. */
#define DECLARE_GFX_ASSET(name, depth)                                                             \
    extern u8 name##_tiles[], name##_tiles_end[], name##_pal[], name##_pal_end[];                  \
    static GfxAsset name = {name##_tiles, name##_tiles_end, name##_pal, name##_pal_end, depth}

#define DECLARE_BG_ASSET(name, depth, size)                                                        \
    extern u8 name##_tiles[], name##_tiles_end[], name##_pal[], name##_pal_end[];                  \
    extern u8 name##_map[], name##_map_end[];                                                      \
    static BgAsset name = {{name##_tiles, name##_tiles_end, name##_pal, name##_pal_end, depth},    \
                           name##_map,                                                             \
                           name##_map_end,                                                         \
                           size}

/* Macros, because the compiler keeps a static function in every file that does not call it. */
#define gfxLoad(bg, asset, palette_slot, tiles_vram)                                               \
    bgInitTileSet(bg, (asset)->tiles, (asset)->palette, palette_slot,                              \
                  (asset)->tiles_end - (asset)->tiles, (asset)->palette_end - (asset)->palette,    \
                  (asset)->color_mode, tiles_vram)

#define bgLoad(bg, asset, palette_slot, tiles_vram, map_vram)                                      \
    (gfxLoad(bg, &(asset)->gfx, palette_slot, tiles_vram),                                         \
     bgInitMapSet(bg, (asset)->tilemap, (asset)->tilemap_end - (asset)->tilemap,                   \
                  (asset)->map_size, map_vram))

#endif

/* For a picture without settings that is no 4 bpp background: the settings that would work.
 * The exact ones are tried. Those that may lose colour always fit. */
#include "graphics/background.h"

#include "kinds/tileset/advice.h"
#include "quantize/hicolor/hicolor.h"

/* `lines` are settings of the form "key = value", each of which ends in a newline. */
static bool converts(const Task *task, const Asset *original, const Kind *kind, const char *lines)
{
    Task trial = {.cpu = task->cpu};
    Asset asset = *original;
    asset.kind = kind;
    asset.settings = settings_defaults(&trial.arena, &kind->table);
    Texts words = text_split(&trial.arena, lines, " =\"\n");
    bool done = true;
    for (size_t i = 0; i + 1 < words.count; i += 2)
        done &= kind_set_key(&trial, &asset, words.items[i], words.items[i + 1]);
    Product product = product_new(&trial.arena);
    done = done && kind->convert(&trial, &asset, &product);
    task_free(&trial);
    return done;
}

static void offer(Buffer *text, const char *what, const Kind *kind, const char *lines)
{
    buffer_printf(text, "\n  %s:\n    tool = \"opensnes-%s\"\n    [%s]", what, kind->tool,
                  kind->table.name);
    Texts each = text_split(text->arena, lines, "\n");
    for (size_t i = 0; i < each.count; i++)
        buffer_printf(text, "\n    %s", each.items[i]);
}

/* Even if each tile stood for all four of its mirror images. Trying such a picture takes long. */
static bool has_too_many_tiles(const Gfx *gfx)
{
    return gfx->source.count > 4 * (size_t)MAP_MOST_TILES;
}

static void offer_background(Task *task, const Asset *asset, const Gfx *gfx, Buffer *text)
{
    static const char DEEP[] = "bpp = 8\nflip = true\n", GROUND[] = "mode = 7\n";
    if (!has_too_many_tiles(gfx) && converts(task, asset, asset->kind, DEEP))
        offer(text, "an 8 bpp background, without loss", asset->kind, DEEP);
    offer(text, "a 4 bpp background, with some loss", asset->kind,
          gfx->source.count > MAP_MOST_TILES ? "flip = true\nquantize = true\nmax-tiles = 1024\n"
                                             : "flip = true\nquantize = true\n");
    if (MAX(gfx->width, gfx->height) > MODE7_SIDE * TILE_SIDE)
        return;
    if (!has_too_many_tiles(gfx) && converts(task, asset, asset->kind, GROUND))
        offer(text, "a Mode 7 ground, without loss", asset->kind, GROUND);
    else
        offer(text, "a Mode 7 ground, with some loss", asset->kind,
              "mode = 7\nquantize = true\nmax-tiles = 256\n");
}

static void offer_sheet(Task *task, const Asset *asset, const Picture *picture, bool opaque,
                        Buffer *text)
{
    const Kind *sheet = kind_find(asset->kinds, "sprite", "sheet");
    const char *lines = "size = 16\n";
    if (opaque && picture->pixels)
        lines = text_printf(&task->arena, "%stransparent = \"%s\"\n", lines,
                            rgba_text(&task->arena, picture->pixels[0]));
    if (converts(task, asset, sheet, lines))
        offer(text, "a sprite sheet, without loss", sheet, lines);
    else
        offer(text, "a sprite sheet, with some loss", sheet,
              text_join(&task->arena, lines, "quantize = true\n"));
}

void background_advise(Task *task, const Asset *asset, const GfxRules *rules)
{
    Task look = {.cpu = task->cpu};
    Picture read, *picture = &read;
    if (!picture_read(&look, asset->path, picture)) {
        task_free(&look);
        return;
    }
    Buffer text = {.arena = &task->arena};
    buffer_printf(&text, "%s\nWith no settings file, a picture is a 4 bpp background.",
                  task->error.text);
    Gfx gfx;
    if (gfx_from_picture(&look, picture, rules, &gfx)) {
        bool opaque = !picture_has_holes(picture);
        buffer_printf(&text, " Write one of these in %s.toml, for", asset->path);
        offer_background(task, asset, &gfx, &text);
        if (opaque && gfx.width == HICOLOR_WIDTH && gfx.height == HICOLOR_HEIGHT)
            offer(&text, "a HiColor screen", kind_find(asset->kinds, "image", "hicolor"), "");
        if (!has_too_many_tiles(&gfx))
            offer_sheet(task, asset, picture, opaque, &text);
    }
    task_free(&look);
    if (picture->width > SCREEN_WIDTH && picture->height > SCREEN_HEIGHT &&
        !strstr(task->error.text, "one screen"))
        buffer_printf(&text, "\nIf it is meant to be one screen, scale it to %dx%d first.",
                      SCREEN_WIDTH, SCREEN_HEIGHT);
    buffer_add_text(&text, "\nIf it is no asset, list it in the Makefile's ASSET_IGNORE.");
    task->error.text = buffer_text(&text);
}

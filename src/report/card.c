/* One asset in the report: its source beside its result, then its tiles, palettes and bytes. */
#include "report/report.h"

#include "base/file.h"
#include "formats/png_write.h"
#include "preview/drawing.h"
#include "preview/preview.h"
#include "product/load_list.h"
#include "product/sprite_tables.h"
#include "report/html.h"
#include "snes/tile.h"

#include <string.h>

enum { FIGURE_SIDE = 512, LARGEST_SCALE = 4, PARTS_WIDTH = 256 };
enum { LARGEST_EMBEDDED_FILE = 4 * 1024 * 1024 };

/* A picture that cannot be drawn leaves its reason on the card, and fails nothing else. */
typedef struct {
    Task task;
    Buffer out;
} Card;

static void show_trouble(Card *card)
{
    html_add_message(&card->out, "warning", &card->task.error);
    task_clear_error(&card->task);
}

/* Encoding takes longer than converting, so a source that is a PNG goes in as it is. */
static bool read_as_png(Task *task, const char *path, Bytes *file)
{
    if (file_read(task, path, LARGEST_EMBEDDED_FILE, file) && png_size(*file).width)
        return true;
    task_clear_error(task);
    Picture picture;
    return picture_read(task, path, &picture) && png_encode(task, &picture, file);
}

/* A `scale` of 0 asks for the one that fills a figure's room. */
static void add_file(Card *card, Bytes file, unsigned scale, const char *caption)
{
    Region size = png_size(file);
    if (!scale)
        scale = MAX(1, MIN(FIGURE_SIDE / MAX(size.width, size.height), LARGEST_SCALE));
    html_add(&card->out, "<figure><div>");
    html_add_png(&card->out, file, scale, caption);
    html_add(&card->out, "</div><figcaption>%s</figcaption></figure>\n", caption);
}

static void add_picture(Card *card, const Picture *picture, unsigned scale, const char *caption)
{
    Bytes file;
    if (png_encode(&card->task, picture, &file))
        add_file(card, file, scale, caption);
    else
        show_trouble(card);
}

static void add_sources(Card *card, const ReportAsset *asset)
{
    for (size_t i = 0; i < asset->pictures.count; i++) {
        const char *path = asset->pictures.items[i];
        Bytes file;
        if (!read_as_png(&card->task, path, &file)) {
            show_trouble(card);
            continue;
        }
        Region size = png_size(file);
        add_file(card, file, asset->product.load_list ? 1 : 0,
                 text_printf(&card->task.arena, "%s, %u×%u", path, size.width, size.height));
    }
}

static void add_result(Card *card, const ReportAsset *asset)
{
    const Product *product = &asset->product;
    Picture picture;
    if (!preview_can_draw(&asset->asset, product))
        return;
    if (preview_draw(&card->task, &asset->asset, product, NULL, &picture))
        add_picture(card, &picture, 0, product->load_list ? "The screen" : "Result");
    else
        show_trouble(card);
}

/* Most palettes are padded to 256 entries with black, which is left out. */
static void add_palette(Card *card, Blob palette)
{
    Arena *arena = &card->task.arena;
    size_t count = palette.bytes.size / sizeof(Color), shown = count;
    while (shown > MAX(1, palette.palette.used) && !palette_decode(palette.bytes, shown - 1))
        shown--;
    palette.bytes.size = shown * sizeof(Color);
    Picture picture = drawing_of_palette(arena, &palette);
    add_picture(card, &picture, PARTS_WIDTH / picture.width,
                shown < count ? text_printf(arena, "Palette: %zu entries, then %zu of black", shown,
                                            count - shown)
                              : text_printf(arena, "Palette: %zu entries", count));
}

static void add_parts(Card *card, const Product *product)
{
    Arena *arena = &card->task.arena;
    const Blob *palette = product_find(product, ROLE_PALETTE);
    const Blob *tiles = product_find(product, ROLE_TILES);
    if (!tiles || product->load_list)
        return;
    html_add(&card->out, "<aside>");
    /* The tiles of HiColor and of a font are stored as the result shows them. */
    bool streamed = palette && palette->palette.streamed;
    if (product_sprites(product) || (drawing_is_background(product) && !streamed)) {
        const TileGeometry *geometry = &tiles->tiles;
        bool large = product_sprites(product) ||
                     product_find(product, ROLE_MAP)->map.cell_height > TILE_SIDE;
        Picture picture = drawing_of_tiles(arena, product, large ? TILE_ROW : 2 * TILE_ROW);
        add_picture(card, &picture, PARTS_WIDTH / picture.width,
                    text_printf(arena, "Tiles: %u of %u bpp", geometry->count, geometry->bpp));
    }
    if (palette)
        add_palette(card, *palette);
    html_add(&card->out, "</aside>\n");
}

static void add_figures(Card *card, const Asset *asset, const Product *product)
{
    Figures figures = {0};
    if (asset->kind->show && !asset->kind->show(&card->task, asset, product, &figures))
        show_trouble(card);
    FOR_EACH (figure, figures) {
        Bytes file = figure->wav;
        if (!file.size && !figure->frame_height)
            add_picture(card, &figure->picture, 0, figure->caption);
        else if (file.size || png_encode(&card->task, &figure->picture, &file))
            html_add_playing(&card->out, figure, file);
        else
            show_trouble(card);
    }
    FOR_EACH (component, product->components)
        add_figures(card, component->asset, component->product);
}

static void add_memory(Card *card, ScreenUses uses, ScreenMemory memory)
{
    static const Bar BARS[] = {{"VRAM", "words", "free", .size = VRAM_WORDS},
                               {"CGRAM", "colours", "free", .size = CGRAM_COLORS},
                               {"VBlank", "master clocks", "free", .size = VBLANK_CLOCKS}};
    Arena *arena = &card->task.arena;
    Bar bar = BARS[memory];
    FOR_EACH (use, uses) {
        const char *place = text_printf(arena, memory == SCREEN_VRAM ? "$%04X–$%04X" : "%u–%u",
                                        use->start, use->start + use->size - 1);
        ARRAY_PUSH(
            arena, &bar.parts,
            (BarPart){use->owner, memory == SCREEN_VBLANK ? NULL : place, use->start, use->size});
    }
    if (uses.count)
        html_add_bar(&card->out, &bar);
}

static const char *holdings(Arena *arena, const Blob *blob)
{
    const char *note = blob->note ? blob->note : "";
    if (blob_stored_size(blob) == blob->bytes.size)
        return note;
    return text_printf(arena, "%zu bytes, packed%s%s", blob->bytes.size, *note ? ": " : "", note);
}

/* Returns how many bytes go into the ROM. */
static size_t add_files(Card *card, const ReportAsset *shown)
{
    static const char ROW[] = "<tr><td>%s%s<td><code>%s</code><td class=\"n\">%n<td>%s\n";
    Arena *arena = &card->task.arena;
    const Asset *asset = &shown->asset;
    size_t rom_bytes = 0;
    if (!shown->product.blobs.count && !shown->product.tables.count)
        return 0;
    html_add(&card->out, "<table><tr><th>File<th>Symbol<th class=\"n\">Bytes<th>Holds\n");
    FOR_EACH (blob, shown->product.blobs) {
        bool linked = blob_part_count(blob);
        rom_bytes += linked ? blob_stored_size(blob) : 0;
        if (linked || blob->role <= ROLE_PICTURE)
            html_add(&card->out, ROW, blob->suffix && !blob->whole_name ? asset->stem : "",
                     blob->suffix ? blob->suffix : "",
                     linked ? blob_part_symbol(arena, asset_prefix(asset), blob, 0) : "",
                     blob_stored_size(blob), holdings(arena, blob));
    }
    FOR_EACH (table, shown->product.tables) {
        rom_bytes += (*table)->bytes.size;
        html_add(&card->out, ROW, "", "", label_symbol(arena, asset->name, (*table)->label),
                 (*table)->bytes.size, (*table)->note ? (*table)->note : "");
    }
    html_add(&card->out, "</table>\n");
    return rom_bytes;
}

static size_t add_product(Card *card, const ReportAsset *asset)
{
    html_add(&card->out, "<div class=\"figures\">\n");
    /* A scene has many sources, which would push its screen down the page. */
    if (asset->product.load_list)
        add_result(card, asset);
    add_sources(card, asset);
    if (!asset->product.load_list)
        add_result(card, asset);
    add_parts(card, &asset->product);
    add_figures(card, &asset->asset, &asset->product);
    html_add(&card->out, "</div>\n");
    for (ScreenMemory memory = 0; asset->product.load_list && memory <= SCREEN_VBLANK; memory++)
        add_memory(card, asset->product.load_list->uses[memory], memory);
    return add_files(card, asset);
}

static void add_refusal(Card *card, const Task *failed)
{
    Picture marked;
    html_add_message(&card->out, "error", &failed->error);
    if (failed->marks.count && failed->error.file && preview_marks(&card->task, failed, &marked))
        add_picture(card, &marked, 1, "The tiles at fault");
}

ReportCard report_card(Arena *keep, const Task *task, const ReportAsset *asset)
{
    double psnr = asset->refused ? 0 : asset->product.psnr;
    const Kind *kind = asset->asset.kind;
    ReportCard result = {
        asset->path, kind ? text_printf(keep, "%s %s", kind->tool, kind->table.name) : "",
        text_join(keep, asset->refused ? "refused" : asset->product.summary, ""),
        psnr > 0 ? text_printf(keep, "%.2f dB", psnr) : "", .refused = asset->refused};
    Card card = {.task = {.cpu = task->cpu}, .out = {.arena = &card.task.arena}};
    for (size_t i = 0; i < task->warnings.count; i++)
        html_add_message(&card.out, "warning", &task->warnings.items[i]);
    if (asset->refused || !kind)
        add_refusal(&card, task);
    else
        result.rom_bytes = add_product(&card, asset);
    size_t size = card.out.size;
    result.body = (Bytes){memcpy(ARENA_RAW(keep, uint8_t, size), card.out.data, size), size};
    task_free(&card.task);
    return result;
}

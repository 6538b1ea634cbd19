#include "report/report.h"

#include "base/version.h"
#include "report/html.h"

#include <stdlib.h>

/* The smaller assets share one stretch of the ROM's bar. */
enum { NAMED_IN_BAR = 12 };

static const char HEAD[] =
    "<!DOCTYPE html>\n<!-- " GENERATED_MARK ". -->\n"
    "<html lang=\"en\"><meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n"
    "<meta http-equiv=\"Content-Security-Policy\"\n"
    "      content=\"default-src 'none'; img-src data:; media-src data:; "
    "style-src 'unsafe-inline'\">\n"
    "<style>\n"
    ":root{color-scheme:light dark;--page:#f3f3f6;--card:#fff;--line:#dddde4;--soft:#62626e}\n"
    "@media(prefers-color-scheme:dark){\n"
    "  :root{--page:#16161b;--card:#212129;--line:#393944;--soft:#a3a3b0}}\n"
    "body{font:15px/1.4 system-ui,sans-serif;background:var(--page);max-width:1400px;\n"
    "  margin:auto;padding:8px 16px;overflow-wrap:anywhere}\n"
    "section{background:var(--card);border:1px solid var(--line);border-radius:8px;\n"
    "  margin:16px 0;padding:16px}\n"
    "h1{font-size:26px}h2{font-size:18px;margin:0}p{margin:4px 0 12px}\n"
    "small,figcaption,th,.summary{color:var(--soft);font-weight:400}\n"
    "small,figcaption,th{font-size:13px}\n"
    "table{border-collapse:collapse;width:100%;margin-top:12px}\n"
    "td,th{text-align:left;padding:4px 16px 4px 0;border-bottom:1px solid var(--line)}\n"
    ".n{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}\n"
    ".figures{display:flex;flex-wrap:wrap;gap:0 16px;align-items:start}\n"
    "figure{margin:0 0 12px}.figures figure{max-width:min(512px,100%)}\n"
    ".figures figure div{max-height:512px;overflow:auto}\n"
    "img{display:block;max-width:100%;height:auto;image-rendering:pixelated;\n"
    "  background:repeating-conic-gradient(#8885 0 25%,#8882 0 50%) 0 0/16px 16px}\n"
    ".use{margin:8px 0}.use p{margin:0 0 4px}\n"
    ".bar{position:relative;height:26px;overflow:hidden;border-radius:4px}\n"
    ".bar,.legend i{background:var(--line)}.bar i{position:absolute;height:100%;min-width:1px}\n"
    ".legend{display:flex;flex-wrap:wrap;gap:2px 20px;list-style:none;margin:6px 0;padding:0}\n"
    ".legend i{display:inline-block;width:11px;height:11px;margin-right:6px;border-radius:2px}\n"
    ".error,.warning{white-space:pre-wrap;padding:8px 12px;border-left:4px solid}\n"
    ".error{border-color:#e33;background:#e332}.warning{border-color:#ea0;background:#ea02}\n"
    "</style>\n";

static int larger_first(const void *a, const void *b)
{
    const BarPart *first = a, *second = b;
    if (first->size != second->size)
        return first->size > second->size ? -1 : 1;
    return first->start < second->start ? -1 : 1;
}

static void add_rom(Buffer *out, const Report *report)
{
    Arena *arena = out->arena;
    Bar bar = {"Assets in the ROM", "bytes", .rest = "code, and free space"};
    size_t total = 0;
    for (size_t i = 0; i < report->card_count; i++) {
        const ReportCard *card = &report->cards[i];
        if (card->rom_bytes)
            ARRAY_PUSH(arena, &bar.parts, (BarPart){card->path, NULL, total, card->rom_bytes});
        total += card->rom_bytes;
    }
    BarPart *parts = bar.parts.items;
    if (!parts)
        return;
    qsort(parts, bar.parts.count, sizeof *parts, larger_first);
    for (size_t i = 0; i < bar.parts.count; i++)
        parts[i].start = i ? parts[i - 1].start + parts[i - 1].size : 0;
    if (bar.parts.count > NAMED_IN_BAR + 1) {
        BarPart *others = &parts[NAMED_IN_BAR];
        others->owner = text_printf(arena, "%zu others", bar.parts.count - NAMED_IN_BAR);
        others->size = total - others->start;
        bar.parts.count = NAMED_IN_BAR + 1;
    }
    bar.size = MAX(report->rom_size, total);
    html_add_bar(out, &bar);
    if (report->rom_size < total)
        html_add(out,
                 "<p class=\"summary\">%s; run <code>make</code> to see their share of it.</p>\n",
                 report->rom_size ? "The ROM is too small to be of these assets"
                                  : "The ROM is not built");
}

static void add_table(Buffer *out, const Report *report)
{
    html_add(out, "<table><tr><th>Asset<th>Kind<th>Result<th class=\"n\">PSNR"
                  "<th class=\"n\">ROM bytes\n");
    for (size_t i = 0; i < report->card_count; i++) {
        const ReportCard *card = &report->cards[i];
        buffer_printf(out, "<tr><td><a href=\"#asset%zu\">", i);
        html_add(out, "%s</a><td>%s<td>%s<td class=\"n\">%s<td class=\"n\">%n\n", card->path,
                 card->kind, card->summary, card->psnr, card->rom_bytes);
    }
    html_add(out, "</table>\n");
}

void report_write(Buffer *out, const Report *report)
{
    buffer_add_text(out, HEAD);
    html_add(out, "<title>Assets of %s</title>\n<h1>Assets of %s</h1>\n<section>\n", report->rom,
             report->rom);
    for (size_t i = 0; i < report->problem_count; i++)
        html_add_message(out, "error", &report->problems[i]);
    add_rom(out, report);
    if (report->card_count)
        add_table(out, report);
    else
        html_add(out, "<p>There are no assets yet. Save a PNG in <code>res/</code>.</p>\n");
    html_add(out, "</section>\n");
    for (size_t i = 0; i < report->card_count; i++) {
        const ReportCard *card = &report->cards[i];
        buffer_printf(out, "<section id=\"asset%zu\">", i);
        html_add(out, "<h2>%s <small>%s</small></h2>\n<p class=\"summary\">%s</p>\n", card->path,
                 card->kind, card->summary);
        buffer_add(out, card->body.data, card->body.size);
        html_add(out, "</section>\n");
    }
    html_add(out, "</html>\n");
}

#include "report/html.h"

#include "formats/png_write.h"

#include <nettle/base64.h>
#include <string.h>

static void add_escaped(Buffer *out, const char *text)
{
    static const char SPECIAL[] = "&<>\"'";
    static const char *const ENTITIES[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    for (;; text++) {
        size_t plain = strcspn(text, SPECIAL);
        buffer_add(out, text, plain);
        text += plain;
        if (!*text)
            return;
        buffer_add_text(out, ENTITIES[strchr(SPECIAL, *text) - SPECIAL]);
    }
}

static void add_number(Buffer *out, size_t number)
{
    if (number >= 1000)
        add_number(out, number / 1000);
    buffer_printf(out, number >= 1000 ? ",%03zu" : "%zu", number % 1000);
}

void html_add(Buffer *out, const char *markup, ...)
{
    va_list arguments;
    va_start(arguments, markup);
    for (const char *sign; (sign = strchr(markup, '%')); markup = sign + 2) {
        buffer_add(out, markup, (size_t)(sign - markup));
        if (sign[1] == 'n')
            add_number(out, va_arg(arguments, size_t));
        else
            add_escaped(out, va_arg(arguments, const char *));
    }
    buffer_add_text(out, markup);
    va_end(arguments);
}

static void add_base64(Buffer *out, Bytes file)
{
    base64_encode_raw((char *)buffer_extend(out, BASE64_ENCODE_RAW_LENGTH(file.size)), file.size,
                      file.data);
}

void html_add_png(Buffer *out, Bytes file, unsigned scale, const char *description)
{
    Region size = png_size(file);
    html_add(out, "<img alt=\"%s\"", description);
    buffer_printf(out, " width=\"%u\" height=\"%u\" src=\"data:image/png;base64,",
                  size.width * scale, size.height * scale);
    add_base64(out, file);
    html_add(out, "\">");
}

/* The page has no script: a frame-sized window is moved over the frames by CSS. */
static void add_moving(Buffer *out, const Figure *figure, Bytes file)
{
    unsigned scale = MAX(1, MIN(4, 192 / MAX(figure->picture.width, figure->frame_height)));
    unsigned height = figure->frame_height * scale;
    Buffer frames = {.arena = out->arena};
    uint64_t total = 0, elapsed = 0;
    FOR_EACH (step, figure->steps)
        total += MAX(1, step->milliseconds);
    FOR_EACH (step, figure->steps) {
        unsigned share = (unsigned)(elapsed * 100000 / MAX(1, total));
        buffer_printf(&frames, "%u.%03u%%{object-position:0 -%upx}", share / 1000, share % 1000,
                      step->frame * height);
        elapsed += MAX(1, step->milliseconds);
    }
    unsigned long long name = bytes_hash(frames.data, frames.size);
    buffer_printf(out,
                  "<style>@keyframes k%llx{%s}</style><img alt=\"\" style=\"width:%upx;height:%upx;"
                  "object-fit:cover;animation:k%llx %llums step-end infinite\" "
                  "src=\"data:image/png;base64,",
                  name, buffer_text(&frames), figure->picture.width * scale, height, name,
                  (unsigned long long)total);
    add_base64(out, file);
    html_add(out, "\">");
}

void html_add_playing(Buffer *out, const Figure *figure, Bytes file)
{
    html_add(out, "<figure>");
    if (figure->wav.size) {
        html_add(out, "<audio controls src=\"data:audio/wav;base64,");
        add_base64(out, file);
        html_add(out, "\"></audio>");
    } else {
        add_moving(out, figure, file);
    }
    html_add(out, "<figcaption>%s</figcaption></figure>\n", figure->caption);
}

void html_add_message(Buffer *out, const char *class, const Message *message)
{
    html_add(out, "<p class=\"%s\">", class);
    if (message->file)
        html_add(out, "%s: ", message->file);
    if (message->line)
        buffer_printf(out, "line %u: ", message->line);
    html_add(out, "%s</p>\n", message->text);
}

/* Steps of the golden angle keep neighbours' hues apart, however many there are. */
static void open_colored(Buffer *out, size_t index)
{
    buffer_printf(out, "<i style=\"background:hsl(%zu,62%%,56%%)", (210 + index * 137) % 360);
}

void html_add_bar(Buffer *out, const Bar *bar)
{
    const BarPart *parts = bar->parts.items;
    size_t used = 0;
    for (size_t i = 0; i < bar->parts.count; i++)
        used += parts[i].size;
    html_add(out, "<div class=\"use\"><p><b>%s</b> %n of %n %s</p>\n<div class=\"bar\">",
             bar->title, used, bar->size, bar->unit);
    double percent = 100.0 / (double)MAX(bar->size, 1);
    for (size_t i = 0; i < bar->parts.count; i++) {
        open_colored(out, i);
        buffer_printf(out, ";left:%.3f%%;width:%.3f%%\"", (double)parts[i].start * percent,
                      (double)parts[i].size * percent);
        html_add(out, " title=\"%s\"></i>", parts[i].owner);
    }
    html_add(out, "</div>\n<ul class=\"legend\">\n");
    for (size_t i = 0; i < bar->parts.count; i++) {
        html_add(out, "<li>");
        open_colored(out, i);
        html_add(out, "\"></i>%s <small>", parts[i].owner);
        if (parts[i].place)
            html_add(out, "%s, ", parts[i].place);
        html_add(out, "%n</small></li>\n", parts[i].size);
    }
    if (used < bar->size)
        html_add(out, "<li><i></i>%s <small>%n</small></li>\n", bar->rest, bar->size - used);
    html_add(out, "</ul></div>\n");
}

#include "formats/sdk_clips.h"

#include "base/version.h"

/* What OpenSNES has in snes/anim.h. */
static const char FOR_PVSNESLIB[] = "#if defined __TINYC__ && !defined ANIM_LOOP\n"
                                    "#define ANIM_LOOP 0\n"
                                    "#define ANIM_ONCE 1\n"
                                    "typedef struct {\n"
                                    "    const u16 *frames;\n"
                                    "    const u8 *durations;\n"
                                    "    u8 len, speed, mode, reserved;\n"
                                    "} AnimClip;\n"
                                    "#endif\n";

/* The ticks of every step, or 0 if they differ. */
static unsigned common_ticks(const SdkClip *clip)
{
    FOR_EACH (step, clip->steps)
        if (step->ticks != clip->steps.items->ticks)
            return 0;
    return clip->steps.items->ticks;
}

static const char *listed(Arena *arena, const SdkClip *clip, bool ticks)
{
    Buffer out = {.arena = arena};
    FOR_EACH (step, clip->steps)
        buffer_printf(&out, "%s%u", out.size ? ", " : "", ticks ? step->ticks : step->value);
    return buffer_text(&out);
}

Bytes sdk_clips_write_c(Arena *arena, const SdkClips *all)
{
    const char *upper = text_upper(arena, all->prefix);
    Buffer out = {.arena = arena}, numbers = out, addresses = out;
    buffer_printf(&out,
                  "/* " GENERATED_MARK
                  "; do not edit. With OpenSNES, include <snes/anim.h> first. */\n"
                  "#ifndef %s_ANIM_H\n#define %s_ANIM_H\n\n%s",
                  upper, upper, FOR_PVSNESLIB);
    FOR_EACH (clip, all->clips) {
        const char *name = text_printf(arena, "%s_%s", all->prefix, clip->name);
        unsigned ticks = common_ticks(clip);
        buffer_printf(&out, "\nstatic const u16 %s_frames[] = {%s};\n", name,
                      listed(arena, clip, false));
        if (!ticks)
            buffer_printf(&out, "static const u8 %s_durations[] = {%s};\n", name,
                          listed(arena, clip, true));
        buffer_printf(&out, "static const AnimClip %s = {%s_frames, %s, %zu, %u, %s, 0};\n", name,
                      name, ticks ? "0" : text_join(arena, name, "_durations"), clip->steps.count,
                      ticks, clip->once ? "ANIM_ONCE" : "ANIM_LOOP");
        buffer_printf(&numbers, "    %s_ANIM_%s = %td,\n", upper, text_upper(arena, clip->name),
                      clip - all->clips.items);
        buffer_printf(&addresses, "    &%s,\n", name);
    }
    buffer_printf(&out, "\nenum {\n%s    %s_ANIM_COUNT = %zu\n};\n", buffer_text(&numbers), upper,
                  all->clips.count);
    buffer_printf(&out,
                  "\nstatic const AnimClip *const %s_anims[%s_ANIM_COUNT] = {\n%s};\n\n#endif\n",
                  all->prefix, upper, buffer_text(&addresses));
    return buffer_bytes(&out);
}

Bytes sdk_clips_write_ca65(Arena *arena, const SdkClips *all)
{
    const char *upper = text_upper(arena, all->prefix);
    Buffer out = {.arena = arena}, tables = out, addresses = out;
    buffer_printf(&out, "; " GENERATED_MARK "; do not edit.\n.ifndef %s_ANIM_COUNT\n\n", upper);
    FOR_EACH (clip, all->clips) {
        const char *name = text_printf(arena, "%s_%s", all->prefix, clip->name);
        unsigned ticks = common_ticks(clip);
        buffer_printf(&out, "%s_ANIM_%s = %td\n", upper, text_upper(arena, clip->name),
                      clip - all->clips.items);
        buffer_printf(&tables, "%s_frames: .word %s\n", name, listed(arena, clip, false));
        if (!ticks)
            buffer_printf(&tables, "%s_durations: .byte %s\n", name, listed(arena, clip, true));
        buffer_printf(&tables, "%s: .dword %s_frames, %s\n        .byte %zu, %u, %d, 0\n", name,
                      name, ticks ? "0" : text_join(arena, name, "_durations"), clip->steps.count,
                      ticks, clip->once);
        buffer_printf(&addresses, "        .dword %s\n", name);
    }
    buffer_printf(
        &out,
        "%s_ANIM_COUNT = %zu\n\n"
        "; Use it once, where the data is to go. A clip is the far addresses of its frames and of\n"
        "; its durations (or 0), then bytes: its length, its common ticks, 1 if it plays once, and "
        "0.\n"
        ".macro %s_anim_tables\n%s%s_anims:\n%s.endmacro\n\n.endif\n",
        upper, all->clips.count, all->prefix, buffer_text(&tables), all->prefix,
        buffer_text(&addresses));
    return buffer_bytes(&out);
}

/* Aseprite files: the corpus against Aseprite's own exports, and what the corpus lacks. */
#include "support/unit.h"

#include "base/file.h"
#include "formats/aseprite/aseprite.h"
#include "support/aseprite_writer.h"
#include "support/task_fixture.h"

#include <stdlib.h>
#include <string.h>

enum { VISIBLE = 1, BACKGROUND = 8, GROUP = 1, TILEMAP = 2, OPACITY = 1, COMPOSITE = 2 };

static const Rgba COLORS[] = {
    {9, 9, 9, 255}, {200, 0, 0, 255}, {0, 200, 0, 255}, {0, 0, 200, 255}, {80, 80, 0, 255}};

static Bytes finish(AseWriter *writer)
{
    Buffer content = {.arena = &task.arena};
    buffer_add(&content, writer->bytes, writer->size);
    free(writer->bytes);
    return buffer_bytes(&content);
}

static Picture flatten(Bytes content, const char *layer)
{
    Aseprite file;
    Picture picture;
    assert_true(aseprite_decode(&task, "a.ase", content, &file));
    assert_true(!layer || aseprite_pick_layers(&task, &file, &layer, 1));
    assert_true(aseprite_flatten(&task, &file, file.frame_count, &picture));
    return picture;
}

static void assert_indices(Picture picture, const char *expected)
{
    assert_non_null(picture.indices);
    assert_int_equal(picture.width * picture.height, strlen(expected));
    for (size_t i = 0; expected[i]; i++)
        assert_int_equal(picture.indices[i], expected[i] - '0');
}

static void assert_refused(Bytes content, const char *words)
{
    Picture picture;
    assert_false(picture_decode(&task, "a.ase", content, &picture));
    assert_int_equal(task.status, STATUS_REFUSED);
    assert_non_null(strstr(task.error.text, words));
    task_clear_error(&task);
}

static AseWriter start_indexed(unsigned width, unsigned height, unsigned flags, unsigned clear)
{
    AseWriter writer = ase_start(width, height, 8, flags, clear);
    ase_frame(&writer, 0);
    ase_palette(&writer, 0, COUNT_OF(COLORS), COLORS);
    return writer;
}

static size_t count_differences(const Picture *frames, size_t frame, const Picture *reference)
{
    size_t area = (size_t)reference->width * reference->height, count = 0;
    for (size_t at = 0; at < area; at++) {
        Rgba a = picture_pixel(frames, frame * area + at), b = picture_pixel(reference, at);
        count += (a.a || b.a) && memcmp(&a, &b, sizeof a) != 0;
    }
    return count;
}

static void the_corpus_matches_its_exports(void **state)
{
    (void)state;
    const char *corpus = getenv("CORPUS");
    if (!corpus || !*corpus)
        skip();
    Arena *arena = &task.arena;
    const char *folder = text_join(arena, corpus, "/aseprite/");
    Bytes list;
    assert_true(file_read(&task, text_join(arena, folder, "files.tsv"), SIZE_MAX, &list));
    Texts lines = text_split(arena, (const char *)list.data, "\n");
    unsigned exact = 0;
    for (size_t line = 1; line < lines.count; line++) {
        Texts fields = text_split(arena, lines.items[line], "\t,");
        Bytes content;
        assert_true(
            file_read(&task, text_join(arena, folder, fields.items[0]), SIZE_MAX, &content));
        Picture frames = flatten(content, NULL), reference;
        for (size_t i = 5; i < fields.count && text_ends_with(fields.items[i], ".png"); i++) {
            assert_true(picture_read(&task, text_join(arena, folder, fields.items[i]), &reference));
            size_t wrong = count_differences(&frames, i - 5, &reference);
            /* These were exported before Aseprite corrected the two modes. */
            bool outdated = strstr(fields.items[i], "_hue") || strstr(fields.items[i], "_satur");
            if (wrong > (outdated ? 36 : 0))
                fail_msg("%s differs in %zu pixels", fields.items[i], wrong);
            exact += wrong == 0;
        }
    }
    assert_int_equal(exact, 36);
}

static void cels_are_clipped_linked_and_ordered(void **state)
{
    (void)state;
    AseWriter writer = start_indexed(3, 1, OPACITY, 4);
    ase_layer(&writer, (AseLayer){VISIBLE, .opacity = 255, .name = "low"});
    ase_layer(&writer, (AseLayer){VISIBLE, .opacity = 255, .name = "high"});
    ase_cel(&writer, ASE_RAW, (AseCel){0, -1, 0, 0, 3, 1, "\3\0\1"});
    ase_cel(&writer, ASE_ZLIB, (AseCel){1, 0, -1, 0, 2, 2, "\3\3\4\2"});
    ase_frame(&writer, 0);
    ase_cel(&writer, ASE_LINK, (AseCel){0, -1, 0, .z = 1});
    ase_cel(&writer, ASE_LINK, (AseCel){1, 0, 0});
    ase_frame(&writer, 0);
    ase_cel(&writer, ASE_LINK, (AseCel){0, 30, 0});
    Picture picture = flatten(finish(&writer), NULL);
    assert_indices(picture, "024"
                            "014"
                            "444");
    assert_int_equal(picture.palette[0].a, 255);
    assert_int_equal(picture.palette[4].a, 0);
}

static void the_clear_index_is_solid_on_a_background(void **state)
{
    (void)state;
    AseWriter writer = start_indexed(2, 1, OPACITY, 0);
    ase_layer(&writer, (AseLayer){VISIBLE | BACKGROUND, .name = "back"});
    ase_cel(&writer, ASE_RAW, (AseCel){0, 0, 0, 0, 2, 1, "\0\1"});
    Picture picture = flatten(finish(&writer), NULL);
    assert_indices(picture, "01");
    assert_false(picture_has_holes(&picture));
}

static void tiles_are_mirrored_and_turned(void **state)
{
    (void)state;
    static const uint8_t map[][4] = {
        {1}, {1, 0, 0, 0x80}, {1, 0, 0, 0x40}, {1, 0, 0, 0x20}, {1, 0, 0, 0xA0}, {0}, {9}};
    AseWriter writer = start_indexed(2, 14, OPACITY, 0);
    ase_tileset(&writer, 2, 2, "\1\1\1\1\1\2\3\4");
    ase_layer(&writer, (AseLayer){VISIBLE, TILEMAP, .opacity = 255, .name = "map"});
    ase_cel(&writer, ASE_TILEMAP, (AseCel){0, 0, 0, 0, 1, COUNT_OF(map), map});
    assert_indices(flatten(finish(&writer), NULL), "1234"
                                                   "2143"
                                                   "3412"
                                                   "1324"
                                                   "3142"
                                                   "00000000");
}

static Bytes group_file(unsigned flags)
{
    AseWriter writer = start_indexed(3, 1, flags, 0);
    ase_layer(&writer, (AseLayer){VISIBLE, GROUP, .opacity = 128, .name = "body"});
    ase_layer(&writer, (AseLayer){VISIBLE, 0, 1, .opacity = 255, .name = "leg"});
    ase_layer(&writer, (AseLayer){VISIBLE, 0, 1, .opacity = 255, .name = "arm"});
    ase_layer(&writer, (AseLayer){0, GROUP, .opacity = 255, .name = "spare"});
    ase_layer(&writer, (AseLayer){VISIBLE, 0, 1, .opacity = 255, .name = "arm"});
    ase_layer(&writer, (AseLayer){0, 0, 1, .opacity = 255, .name = "sketch"});
    ase_cel(&writer, ASE_RAW, (AseCel){1, 0, 0, 0, 2, 1, "\1\1"});
    ase_cel(&writer, ASE_RAW, (AseCel){2, 1, 0, 0, 1, 1, "\2"});
    ase_cel(&writer, ASE_RAW, (AseCel){4, 2, 0, 0, 1, 1, "\3"});
    ase_cel(&writer, ASE_RAW, (AseCel){5, 0, 0, 0, 1, 1, "\4"});
    return finish(&writer);
}

static void layers_are_picked_by_name_or_path(void **state)
{
    (void)state;
    Bytes content = group_file(OPACITY);
    assert_indices(flatten(content, NULL), "120");
    assert_indices(flatten(content, "arm"), "023");
    assert_indices(flatten(content, "body/arm"), "020");
    assert_indices(flatten(content, "spare"), "003");
    assert_indices(flatten(content, "sketch"), "400");
    Aseprite file;
    assert_true(aseprite_decode(&task, "a.ase", content, &file));
    assert_false(aseprite_pick_layers(&task, &file, (const char *[]){"rm"}, 1));
    assert_non_null(strstr(task.error.text, "\"body\", \"leg\""));
    task_clear_error(&task);
}

static void a_group_that_is_drawn_alone_fades_as_one(void **state)
{
    (void)state;
    Picture picture = flatten(group_file(OPACITY | COMPOSITE), NULL);
    assert_null(picture.indices);
    assert_memory_equal(picture.pixels, ((Rgba[]){{200, 0, 0, 128}, {0, 200, 0, 128}}), 8);
}

static void a_later_palette_recolors_only_later_frames(void **state)
{
    (void)state;
    AseWriter writer = ase_start(1, 1, 8, 0, 0);
    ase_frame(&writer, 0);
    ase_chunk(&writer, 0x0011);
    ase_put(&writer, 4, 0x01010001);
    ase_put(&writer, 3, 0x00203F);
    ase_layer(&writer, (AseLayer){VISIBLE, .name = "a"});
    ase_cel(&writer, ASE_RAW, (AseCel){0, 0, 0, 0, 1, 1, "\1"});
    ase_frame(&writer, 0);
    ase_palette(&writer, 1, 1, &COLORS[3]);
    ase_cel(&writer, ASE_LINK, (AseCel){0});
    assert_memory_equal(flatten(finish(&writer), NULL).pixels,
                        ((Rgba[]){{255, 130, 0, 255}, COLORS[3]}), 8);
}

static void tags_slices_and_durations_are_read(void **state)
{
    (void)state;
    AseWriter writer = start_indexed(8, 8, 0, 0);
    ase_tag(&writer, "run", 1, 2, 3, 5);
    ase_slice(&writer, "hit", (const int[]){1, -2, 3, 4, 5, 6, 7, 3, 0, 0, 0, 0, 0, 0}, 7, 2);
    for (unsigned frame = 1; frame < 4; frame++)
        ase_frame(&writer, 30 * frame);
    Aseprite file;
    assert_true(aseprite_decode(&task, "a.ase", finish(&writer), &file));
    assert_memory_equal(file.durations, ((uint16_t[]){100, 30, 60, 90}), 8);
    const AsepriteTag *tag = &file.tags.items[0];
    assert_string_equal(tag->name, "run");
    assert_true(tag->first == 1 && tag->last == 2 && tag->repeat == 5);
    assert_int_equal(tag->direction, ASEPRITE_PING_PONG_REVERSE);
    const AsepriteSlice *slice = &file.slices.items[0];
    assert_null(aseprite_slice_at(slice, 0));
    assert_memory_equal(aseprite_slice_at(slice, 2), (&(AsepriteKey){1, -2, 3, 4, 5, 6, 7}),
                        sizeof(AsepriteKey));
    assert_null(aseprite_slice_at(slice, 3));
}

static void damage_and_excess_are_refused(void **state)
{
    (void)state;
    Bytes whole = group_file(OPACITY);
    for (size_t size = 6; size < whole.size; size++)
        assert_refused((Bytes){whole.data, size}, "damaged Aseprite file");

    AseWriter writer = start_indexed(2, 1, 0, 0);
    ase_layer(&writer, (AseLayer){VISIBLE, .name = "ink"});
    ase_cel(&writer, ASE_ZLIB, (AseCel){0, 0, 0, 0, 2, 1, "\1\2"});
    writer.bytes[writer.size - 1] ^= 1;
    assert_refused(finish(&writer), "layer \"ink\" of frame 1 cannot be unpacked");

    writer = start_indexed(2, 1, 0, 0);
    ase_layer(&writer, (AseLayer){VISIBLE, .name = "ink"});
    ase_cel(&writer, ASE_ZLIB, (AseCel){0, 0, 0, 0, 2, 1, "\1\2"});
    memset(writer.bytes + writer.chunk_at + 22, 0xFF, 4);
    assert_refused(finish(&writer), "megapixels in its layers");

    writer = start_indexed(20000, 1, 0, 0);
    assert_refused(finish(&writer), "16384 a side");

    writer = start_indexed(1, 1, 0, 0);
    for (unsigned level = 0; level <= ASEPRITE_MOST_NESTING + 1; level++)
        ase_layer(&writer, (AseLayer){VISIBLE, GROUP, level, .name = ""});
    assert_refused(finish(&writer), "groups one inside another");

    writer = start_indexed(1, 1, 0, 0);
    ase_layer(&writer, (AseLayer){VISIBLE, TILEMAP, .name = "map"});
    assert_refused(finish(&writer), "does not hold the tiles of layer \"map\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corpus_matches_its_exports),
        cmocka_unit_test(cels_are_clipped_linked_and_ordered),
        cmocka_unit_test(the_clear_index_is_solid_on_a_background),
        cmocka_unit_test(tiles_are_mirrored_and_turned),
        cmocka_unit_test(layers_are_picked_by_name_or_path),
        cmocka_unit_test(a_group_that_is_drawn_alone_fades_as_one),
        cmocka_unit_test(a_later_palette_recolors_only_later_frames),
        cmocka_unit_test(tags_slices_and_durations_are_read),
        cmocka_unit_test(damage_and_excess_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}

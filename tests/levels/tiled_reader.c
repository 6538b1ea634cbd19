/* The Tiled reader on files in memory: what XML and JSON both give, and what is refused. */
#include "support/task_fixture.h"
#include "support/unit.h"

#include "formats/tiled/flatten.h"

#include <nettle/base64.h>
#include <zlib.h>
#include <zstd.h>

#define MAP(inside) "<map width='2' height='1' tilewidth='8' tileheight='8'>" inside "</map>"
#define SHEET "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='p.png'/></tileset>"

/* Names and contents in turn, then NULL. JSON is written with ' for ". */
static bool open_text(Task *own, const char *path, Bytes *content, void *context)
{
    for (const char *const *file = context; *file; file += 2)
        if (text_equal(file[0], path)) {
            char *text = text_copy(&own->arena, file[1], strlen(file[1]));
            for (char *at = text; (at = strchr(at, '\''));)
                *at = '"';
            *content = (Bytes){(const uint8_t *)text, strlen(text)};
            return true;
        }
    return task_refuse(own, path, "is missing");
}

static TiledMap map;

static bool read_files(const char **files)
{
    task_free(&task);
    return tiled_read(&task, files[0], (TiledOptions){.open = open_text, .context = files}, &map);
}

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): the maps are put together from pieces */
#define READ(...) read_files((const char *[]){"maps/m", __VA_ARGS__, NULL})

static void expect_refusal(bool done, const char *words)
{
    assert_false(done);
    assert_int_equal(task.status, STATUS_REFUSED);
    if (!strstr(task.error.text, words))
        fail_msg("no \"%s\" in: %s", words, task.error.text);
}

static void expect_the_coin(void)
{
    const TiledLayer *layer = map.layers.items[1];
    assert_ptr_equal(layer->group, map.layers.items[0]);
    assert_true(layer->offset.x == 4.5 && layer->parallax.y == 0.25 && !layer->visible);
    const TiledObject *coin = layer->objects;
    assert_int_equal(layer->object_count, 2);
    assert_string_equal(coin->name, "gold");
    assert_string_equal(coin->class_name, "coin");
    assert_true(coin->x == 3.5 && coin->width == 16);
    assert_int_equal(coin->shape, TILED_TILE_OBJECT);
    assert_int_equal(coin->tile.id, 2);
    assert_int_equal(coin->tile.flips, TILED_FLIP_X);
    assert_int_equal(coin->properties.count, 3);
    assert_true(tiled_property(coin->properties, "worth")->number == 5);
    assert_string_equal(tiled_property(coin->properties, "says")->text, "a\nb");
    const TiledProperty *inner = tiled_property(coin->properties, "more")->members.items;
    assert_int_equal(inner->type, TILED_BOOL);
    assert_true(inner->number == 1);
    assert_int_equal(coin[1].shape, TILED_POLYLINE);
    assert_true(coin[1].point_count == 2 && coin[1].points[1].y == -2.5);
    assert_int_equal(map.documents.count, 2);
    assert_string_equal(map.documents.items[0], "parts/coin");
    assert_string_equal(map.documents.items[1], "parts/set");
    assert_int_equal(map.pictures.count, 1);
    assert_string_equal(map.pictures.items[0], "art/c.png");
}

static void an_object_takes_after_its_template_and_tile(void **state)
{
    (void)state;
    assert_true(READ(
        MAP("<group offsetx='4' parallaxy='0.5' visible='0'><news/>"
            "<objectgroup offsetx='0.5' parallaxy='0.5'><object template='..\\parts/coin' x='3.5'>"
            "<properties><property name='worth' type='int' value='5'/></properties></object>"
            "<object><polyline points='0,0 1,-2.5'/></object></objectgroup></group>"),
        "parts/coin",
        "<template><tileset firstgid='7' source='set'/><object name='gold' width='16' "
        "gid='2147483657'><properties><property name='says'>a\nb</property></properties></object>"
        "</template>",
        "parts/set",
        "<tileset><tile id='2' class='coin'><image source='../art/c.png'/><properties>"
        "<property name='worth' type='int' value='1'/><property name='more' type='class'>"
        "<properties><property name='on' type='bool' value='true'/></properties></property>"
        "</properties></tile></tileset>"));
    expect_the_coin();
    assert_true(READ(
        "\xEF\xBB\xBF {'width':2,'height':1,'tilewidth':8,'tileheight':8,'news':[{}],'layers':["
        "{'type':'group','offsetx':4,'parallaxy':0.5,'visible':false,'layers':[{'type':'news'},"
        "{'type':'objectgroup','offsetx':0.5,'parallaxy':0.5,'objects':[{'template':"
        "'../parts/coin','x':3.5,'properties':[{'name':'worth','type':'int','value':5}]},"
        "{'polyline':[{'x':0,'y':0},{'x':1,'y':-2.5}]}]}]}]}",
        "parts/coin",
        "{'type':'template','tileset':{'firstgid':7,'source':'set'},'object':{'name':'gold',"
        "'width':16,'gid':2147483657,'properties':[{'name':'says','value':'a\\nb'}]}}",
        "parts/set",
        "{'tiles':[{'id':9},{'id':2,'type':'coin','image':'../art/c.png','properties':["
        "{'name':'worth','type':'int','value':1},"
        "{'name':'more','type':'class','value':{'on':true}}]}]}"));
    expect_the_coin();
}

static void an_infinite_map_is_the_box_of_its_tiles(void **state)
{
    (void)state;
    assert_true(
        READ("<map infinite='1' width='9' height='9' tilewidth='8' tileheight='16'><layer>"
             "<data encoding='csv'><chunk x='-4' y='-2' width='2' height='2'>0,0,0,5</chunk>"
             "<chunk x='0' y='0' width='2' height='1'>6,0</chunk></data></layer>"
             "<objectgroup><object x='1' y='1'/></objectgroup></map>"));
    assert_memory_equal(map.layers.items[0]->cells, ((uint32_t[]){5, 0, 0, 0, 0, 0, 0, 6}), 32);
    assert_true(map.columns == 4 && map.rows == 2 && map.left == -24 && map.top == -16);
    assert_true(map.layers.items[1]->objects->x == 25 && map.layers.items[1]->objects->y == 17);
}

/* Of a map of two cells, whose data unpacks to `size` zeros. */
static bool read_packed(const char *compression, size_t size)
{
    Arena arena = {0};
    uint8_t *zeros = ARENA_NEW(&arena, uint8_t, size), packed[8192];
    uLongf length = sizeof packed;
    if (text_equal(compression, "zstd"))
        length = ZSTD_compress(packed, length, zeros, size, 1);
    else
        assert_int_equal(compress(packed, &length, zeros, size), Z_OK);
    char *text = ARENA_NEW(&arena, char, 2 * sizeof packed);
    base64_encode_raw(text, length, packed);
    bool done = READ(text_printf(
        &arena, MAP("<layer><data encoding='base64' compression='%s'> %s\n</data></layer>"),
        compression, text));
    arena_free(&arena);
    return done;
}

static void data_of_the_wrong_size_is_refused(void **state)
{
    (void)state;
    for (int zstd = 0; zstd < 2; zstd++) {
        assert_true(read_packed(zstd ? "zstd" : "zlib", 8));
        expect_refusal(read_packed(zstd ? "zstd" : "zlib", 4), "2x1 cells");
        expect_refusal(read_packed(zstd ? "zstd" : "zlib", 4 << 20), "2x1 cells");
    }
    expect_refusal(READ(MAP("<layer><data encoding='csv'>1,2,3</data></layer>")), "2x1 cells");
    expect_refusal(READ(MAP("<layer><data encoding='csv'>1,4294967296</data></layer>")), "damaged");
    expect_refusal(READ(MAP("<layer><data><tile/></data></layer>")), "2x1 cells");
    expect_refusal(READ(MAP("<layer width='99999' height='99999'><data/></layer>")), "in all");
}

static void what_could_go_on_for_ever_is_refused(void **state)
{
    (void)state;
    expect_refusal(READ("<!DOCTYPE map [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]>" MAP("&b;")),
                   "entities");
    assert_true(READ("<!DOCTYPE map SYSTEM 'map.dtd'>" MAP("")));
    expect_refusal(READ(MAP("<tileset source='t'/>"), "maps/t", "<tileset source='t'/>"),
                   "for ever");
    expect_refusal(READ(MAP("<tileset source='m'/>")), "where a Tiled tileset is expected");
    expect_refusal(READ(MAP("<objectgroup><object template='t'/></objectgroup>"), "maps/t",
                        "<template><object template='t'/></template>"),
                   "for ever");
    Arena arena = {0};
    Buffer xml = {.arena = &arena}, json = {.arena = &arena};
    for (int i = 0; i < 200; i++) {
        buffer_add_text(&xml, "<group>");
        buffer_add_text(&json, i < 100 ? "{'type':'group','layers':[" : "]}");
    }
    expect_refusal(READ(buffer_text(&xml)), "too deep");
    expect_refusal(READ(buffer_text(&json)), "deep within");
    arena_free(&arena);
}

static void what_no_console_shows_is_refused(void **state)
{
    (void)state;
    expect_refusal(READ("<map orientation='isometric'/>"), "orthogonal");
    expect_refusal(READ("<map width='4097' height='1' tilewidth='8' tileheight='8'/>"), "32768");
    expect_refusal(
        READ("<map infinite='1' tilewidth='8' tileheight='8'><layer><data encoding='csv'>"
             "<chunk width='1' height='1'>1</chunk>"
             "<chunk x='5000' width='1' height='1'>1</chunk></data></layer></map>"),
        "stray");
    expect_refusal(READ(MAP("\n<layer offsetx='nan'/>")), "`offsetx`");
    assert_int_equal(task.error.line, 2);
    expect_refusal(READ("{'name':'a package'}"), "no map that Tiled saved");
}

/* Every picture is 16x16, and a pixel's red and green are its x and y. */
static bool flatten(Flat *flat)
{
    Picture *picture = ARENA_NEW(&task.arena, Picture, 1);
    *picture = (Picture){"p", 16, 16, .pixels = ARENA_RAW(&task.arena, Rgba, 256)};
    for (unsigned i = 0; i < 256; i++)
        picture->pixels[i] = (Rgba){i % 16, (uint8_t)(i / 16), 0, 255};
    TiledPictures pictures = {0};
    *table_slot(&task.arena, &pictures, "maps/p.png") = picture;
    return tiled_flatten(&task, &pictures, &map, (const TiledLayer *const *)map.layers.items,
                         map.layers.count, (FlatArea){0, 0, 2, 1}, flat);
}

static void expect_pixel(const Flat *flat, size_t x, size_t y, Rgba expected)
{
    const FlatLook *look = &flat->looks.items[flat->places[x / 8]];
    assert_memory_equal(&flat->cells[look->frames[0].cell].pixels[y * 8 + x % 8], &expected, 4);
}

static void parts_offsets_and_scaling_of_tiles(void **state)
{
    (void)state;
    Flat flat;
    assert_true(READ(MAP("<tileset firstgid='1'><tileoffset x='2' y='-1'/><tile id='4' x='5' y='6' "
                         "width='3' height='4'><image source='p.png'/></tile></tileset>"
                         "<tileset firstgid='9' tilewidth='16' tileheight='16' "
                         "tilerendersize='grid'><image source='p.png'/></tileset>"
                         "<layer><data encoding='csv'>5,9</data></layer>")));
    assert_true(flatten(&flat));
    expect_pixel(&flat, 2, 3, (Rgba){5, 6, 0, 255});
    expect_pixel(&flat, 4, 6, (Rgba){7, 9, 0, 255});
    expect_pixel(&flat, 5, 6, (Rgba){0});
    expect_pixel(&flat, 4, 7, (Rgba){0});
    expect_pixel(&flat, 8 + 3, 7, (Rgba){7, 15, 0, 255});
    expect_refusal(READ(MAP(SHEET "<layer name='top'><data encoding='csv'>1,5</data></layer>")) &&
                       flatten(&flat),
                   "layer \"top\" uses tile 4");
    expect_refusal(READ(MAP(SHEET "<layer mode='add'><data encoding='csv'>1,1</data></layer>")) &&
                       flatten(&flat),
                   "blend mode");
}

static void animations_that_overlap_loop_together(void **state)
{
    (void)state;
    Flat flat;
    assert_true(
        READ(MAP("<tileset firstgid='1' tilewidth='4' tileheight='8'><image source='p.png'/>"
                 "<tile id='0'><animation><frame tileid='1' duration='10'/>"
                 "<frame tileid='2' duration='10'/></animation></tile>"
                 "<tile id='1'><animation><frame tileid='3' duration='15'/>"
                 "<frame tileid='4' duration='15'/></animation></tile></tileset>"
                 "<layer><data encoding='csv'>1,1</data></layer>"
                 "<layer offsetx='4'><data encoding='csv'>2,0</data></layer>")));
    assert_true(flatten(&flat));
    static const uint32_t TIMES[] = {10, 5, 5, 10, 10, 5, 5, 10};
    const FlatLook *both = &flat.looks.items[flat.places[0]];
    assert_int_equal(both->frame_count, COUNT_OF(TIMES));
    for (size_t i = 0; i < COUNT_OF(TIMES); i++)
        assert_int_equal(both->frames[i].milliseconds, TIMES[i]);
    assert_int_equal(flat.looks.items[flat.places[1]].frame_count, 2);
}
/* NOLINTEND(bugprone-suspicious-missing-comma) */

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_object_takes_after_its_template_and_tile),
        cmocka_unit_test(an_infinite_map_is_the_box_of_its_tiles),
        cmocka_unit_test(data_of_the_wrong_size_is_refused),
        cmocka_unit_test(what_could_go_on_for_ever_is_refused),
        cmocka_unit_test(what_no_console_shows_is_refused),
        cmocka_unit_test(parts_offsets_and_scaling_of_tiles),
        cmocka_unit_test(animations_that_overlap_loop_together),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}

/* Settings: types, ranges, messages, options and --save. */
#include "support/unit.h"

#include "settings/settings.h"
#include "support/every_key.h"
#include "support/task_fixture.h"

#include <string.h>

static Bytes bytes_of(const char *text)
{
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

static bool load(Bytes content, Settings *settings)
{
    SettingsFile file;
    return settings_parse(&task, "res/a.toml", content, &file) &&
           settings_bind(&task, &file, &EVERY_KEY, settings) &&
           settings_check_required(&task, settings, file.path);
}

static Settings loaded(const char *text)
{
    Settings settings = settings_defaults(&task.arena, &EVERY_KEY);
    if (!load(bytes_of(text), &settings))
        fail_msg("%s\nline %u: %s", text, task.error.line, task.error.text);
    return settings;
}

static void assert_refusal(unsigned line, const char *part)
{
    assert_int_equal(task.status, STATUS_REFUSED);
    if (task.error.line != line || !strstr(task.error.text, part) || strchr(task.error.text, '\n'))
        fail_msg("wanted %u: %s\n   got %u: %s", line, part, task.error.line, task.error.text);
    task_clear_error(&task);
}

static void reads_every_type(void **state)
{
    (void)state;
    Settings settings = loaded("tool = 'opensnes-x'\nname = \"Hero_2\"\nvram = 4096\n[all]\n"
                               "flip = true\nbpp = 8\ncolors = \"auto\"\nscale = -2.5e-1\n"
                               "dither = \"ordered\"\nprefix = \"a ;b #c \\u00e9\\t\"\n"
                               "palette = \"../x y.pal\"\nbg = [\"a.pal\", '/b.pal']\n"
                               "metasprite = [32, 48]\ntransparent = \"#Ff00fe\"\n"
                               "stops = [\"#000001\", \"#100000\"]\n"
                               "[[layer]]\nfile = \"a.png\"\n[[layer]]\nfile = \"b.png\"\nx = -3");
    const Value *values = settings.values;
    assert_string_equal(settings.name, "Hero_2");
    assert_int_equal(values[FLIP].number, 1);
    assert_int_equal(values[FLIP].line, 5);
    assert_int_equal(values[BPP].number, 8);
    assert_int_equal(values[COLORS].number, -1);
    assert_true(values[SCALE].real == -0.25);
    assert_int_equal(values[DITHER].number, 1);
    assert_string_equal(values[PREFIX].text, "a ;b #c \xC3\xA9\t");
    assert_string_equal(values[PALETTE].text, "x y.pal");
    assert_int_equal(values[BG].count, 2);
    assert_string_equal(values[BG].texts[0], "res/a.pal");
    assert_string_equal(values[BG].texts[1], "/b.pal");
    assert_int_equal(values[METASPRITE].numbers[1], 48);
    assert_int_equal(values[TRANSPARENT].number, 0xFF00FE);
    assert_int_equal(values[STOPS].numbers[1], 0x100000);
    assert_int_equal(settings.entries.count, 2);
    assert_int_equal(settings.entries.items[1].line, 18);
    assert_string_equal(settings.entries.items[1].values[0].text, "res/b.png");
    assert_int_equal(settings.entries.items[0].values[1].number, 7);
    assert_int_equal(settings.entries.items[1].values[1].number, -3);
}

static void an_empty_table_has_the_defaults(void **state)
{
    (void)state;
    const Value *values = loaded("[all]").values;
    assert_false(values[BPP].given);
    assert_int_equal(values[BPP].number, 4);
    assert_true(values[SCALE].real == 1.5);
    assert_null(values[PALETTE].text);
    assert_int_equal(values[BG].count, 0);
}

static void typed_forms_read_as_the_clean_one(void **state)
{
    static const char *const FORMS[] = {
        "[all]\nflip = false\nmetasprite = [32, 48]\nbg = [\"a\", \"b\"]\n",
        "\xEF\xBB\xBF[all]\r\nflip = false\r\nmetasprite = [32, 48]\r\nbg = [\"a\", \"b\"]\r\n",
        "  [ all ]\n\tflip=false\n    metasprite=[32,48]\n bg=['a','b']",
        "# \xC3\xA9\n[all] # x\nflip = false# y\nmetasprite = [0x20, 4_8] # ]\nbg = \"a b\"\n",
        "[all]\n\"flip\" = false\nmetasprite = [ # w\n +32,\r\n\n 0o60, # h\n]\nbg = ' a  ./b'\n",
        "[all]\nflip = false\nmetasprite = \"32 48\"\nbg = [\n\"a\"\n,\n\"b\"]\n",
        "all.flip = false\nname = 'n'\nall . metasprite = [[32], [48]]\n'all'.bg = [['a', 'b']]\n",
        "all = { flip = false, metasprite = [32,\n48], bg = \"\"\"\r\na \\\r\n  b\"\"\" } # x\n",
        "[all]\nflip = false\nmetasprite = \"32x48\"\nbg = [\"\\u0061\", \"../res/b\"]\n",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        const Value *values = loaded(FORMS[i]).values;
        assert_true(values[FLIP].given && !values[FLIP].number);
        assert_memory_equal(values[METASPRITE].numbers, ((int32_t[]){32, 48}), 8);
        assert_int_equal(values[BG].count, 2);
        assert_string_equal(values[BG].texts[0], "res/a");
        assert_string_equal(values[BG].texts[1], "res/b");
    }
}

static void a_name_with_a_space_is_one_name(void **state)
{
    (void)state;
    assert_string_equal(loaded("all.layers = 'Layer 1'").values[LAYERS].texts[0], "Layer 1");
    assert_string_equal(loaded("all.layers = ['a', '../b']").values[LAYERS].texts[1], "../b");
}

static void a_list_of_inline_tables_is_a_repeated_table(void **state)
{
    (void)state;
    Settings settings = loaded("layer = [\n{ file = 'a' },\n{ file = 'b', x = 2 },\n]\n[all]");
    assert_int_equal(settings.entries.count, 2);
    assert_int_equal(settings.entries.items[1].line, 3);
    assert_string_equal(settings.entries.items[1].values[0].text, "res/b");
    assert_int_equal(settings.entries.items[1].values[1].number, 2);
}

static void a_text_of_several_lines_knows_the_line_of_each_byte(void **state)
{
    (void)state;
    const Value *values =
        loaded("[all]\nprefix = \"\"\"\r\na\\nb\r\nc\\\n\n  d\"\"\"\"\nbpp = 2").values;
    assert_string_equal(values[PREFIX].text, "a\nb\ncd\"");
    assert_memory_equal(values[PREFIX].lines, ((uint32_t[]){3, 3, 3, 3, 4, 6, 6}), 28);
    assert_int_equal(values[BPP].line, 7);
}

static const struct {
    const char *text;
    unsigned line;
    const char *message;
} FAULTS[] = {
    {"[all]\n\nflop = true", 3, "unknown key `flop` in [all]; the nearest is `flip`"},
    {"[all]\ncolours = 3", 2, "the nearest is `colors`"},
    {"tol = 'x'", 1, "at the top level; the nearest is `tool`"},
    {"bpp = 4\n[all]", 1, "move it below a [all] line"},
    {"[all]\nname = 'x'", 2, "move it to the top"},
    {"[all]\nx = 1", 2, "below a [[layer]] line"},
    {"[all]\nout = 'x'", 2, "command line only"},
    {"[all]\n[other]", 2, "unknown table [other]; this file can have only [all] and [[layer]]"},
    {"[[all]]", 1, "unknown table [[all]]"},
    {"[all]\n[[layer]]\nx = 1", 2, "[[layer]] needs the key `file`"},
    {"name = '2nd'", 1, "start it with a letter"},
    {"name = ''", 1, "start it with a letter"},
    {"name = 'a;b'", 1, "start it with a letter"},
    {"vram = 65537", 1, "vram must be 0 to 65536, not 65537"},
    {"[all]\nbpp = 3", 2, "bpp must be 2, 4 or 8, not 3; the console has no other"},
    {"[all]\nbpp = 4294967300", 2, "must be 2, 4 or 8"},
    {"[all]\nbpp = \"4\"", 2, "without quotes"},
    {"[all]\nbpp = 4.0", 2, "whole number"},
    {"[all]\nbpp = [\n4]", 2, "not [...; give one value"},
    {"[all]\ncolors = 257", 2, "0 to 256 or \"auto\", not 257"},
    {"[all]\ncolors = -1", 2, "not -1"},
    {"[all]\nflip = 1", 2, "true or false"},
    {"[all]\nflip = True", 2, "write true or false"},
    {"[all]\nscale = 8.5", 2, "-8 to 8"},
    {"[all]\nscale = true", 2, "-8 to 8"},
    {"[all]\ndither = 'x'", 2, "\"none\" or \"ordered\", not 'x'"},
    {"[all]\ndither = ordered", 2, "put text in quotes: \"ordered\""},
    {"[all]\nprefix = 3", 2, "write it in quotes"},
    {"[all]\npalette = ''", 2, "must be a file"},
    {"[all]\npalette = \"art\\town.pal\"", 2, "write a path with /"},
    {"[all]\npalette = \"art\\hero.pal\"", 2, "write a path with /"},
    {"[all]\nbg = [1]", 2, "a list of files"},
    {"[all]\nmetasprite = 32", 2, "a list of 2 numbers, each 1 to 128, not 32"},
    {"[all]\nmetasprite = [32,\n129]", 3, "not 129"},
    {"[all]\nmetasprite = [32 48]", 2, "expected a comma"},
    {"[all]\nmetasprite = [32,\n48\n", 2, "never ends"},
    {"[all]\nmetasprite = [[32, 48], [1]]", 2, "not [1]; the lists inside a list must all"},
    {"[all]\nmetasprite = [32, [48]]", 2, "not [48]"},
    {"[all]\nangles = 3", 2, "in [all]; remove it, or use one of these: flip, bpp, colors,"},
    {"[all]\n[[all.layer]]", 2, "start each with a [[layer]] line"},
    {"[all]\nlayer = [{ file = 'a' }]", 2, "start each with a [[layer]] line"},
    {"[all]\n[layer]", 2, "this file can have only [all] and [[layer]]"},
    {"[all]\nbpp.x = 4", 2, "bpp must be 2, 4 or 8, not a table"},
    {"[all]\nbg = { a = 1 }", 2, "a list of files, not { a = 1 }"},
    {"all.bpp = 4\n[all]", 2, "already on line 1"},
    {"all = { bpp = 4,\nflip = true }", 1, "on the line where it starts"},
    {"[all]\ntransparent = '#f0f'", 2, "#rrggbb"},
    {"[all]\ntransparent = #ff00ff", 2, "a colour goes in quotes"},
    {"[all]\nstops = ['red']", 2, "a list of colours"},
    {"[all]\nbpp = 4\nbpp = 2", 3, "already set on line 2"},
    {"[all]\n[all]", 2, "already on line 1"},
    {"all = 1\n[all]", 2, "already set on line 1"},
    {"[all]\nbpp: 4", 2, "expected = after the key, not `: 4`"},
    {"[all]\nbpp =", 2, "expected a value before the end"},
    {"[all]\nbpp = 04", 2, "no leading zero"},
    {"[all]\nbpp = 4 ; deep", 2, "a comment starts with #"},
    {"[all]\nbpp\xC2\xA0= 4", 2, "no-break space"},
    {"tool = \xE2\x80\x9Cx\xE2\x80\x9D", 1, "straight quotes"},
    {"tool = \"x\ny\"", 1, "does not end on its line"},
    {"tool = \"\\u0000\"", 1, "U+0000"},
    {"\ntool = \"\"\"x\n\n", 2, "never ends"},
    {"tool = \"\"\"\na\n\\q\"\"\"", 3, "starts no escape"},
    {"\"a\\nb\" = 4", 1, "such a name"},
    {"[all", 1, "expected ]"},
    {"```toml\n[all]\n```", 1, "remove the Markdown fence"},
    {"\n# caf\xE9\n", 2, "0xE9 is not UTF-8"},
    {"[all]\rbpp = 4\r", 1, "lone CR"},
    {"\n\n\x1A", 3, "control character 0x1A"},
};

static void each_fault_is_named_with_its_line(void **state)
{
    Settings settings;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        if (load(bytes_of(FAULTS[i].text), &settings))
            fail_msg("accepted %s", FAULTS[i].text);
        assert_refusal(FAULTS[i].line, FAULTS[i].message);
    }
}

static void utf16_is_refused_for_what_it_is(void **state)
{
    static const char FORMS[][4] = {"\xFF\xFEt", "\xFE\xFF\0t", "t\0o", "\0t\0o"};
    Settings settings;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        assert_false(load((Bytes){(const uint8_t *)FORMS[i], sizeof FORMS[i]}, &settings));
        assert_refusal(0, "UTF-16");
    }
}

/* `start`; then `before`, a number and `after`, `count` times over. */
static Bytes repeated(const char *start, const char *before, const char *after, int count)
{
    Buffer text = {.arena = &task.arena};
    buffer_add_text(&text, start);
    for (int i = 0; i < count; i++)
        buffer_printf(&text, "%s%d%s", before, i, after);
    return buffer_bytes(&text);
}

static void limits_are_stated_and_long_lines_are_whole(void **state)
{
    Settings settings;
    (void)state;
    assert_false(load(repeated("", "k", "=1\n", 9000), &settings));
    assert_refusal(8193, "more than 8192 keys");
    assert_false(load(repeated("a = ", "[", ",", 20), &settings));
    assert_refusal(1, "more than 16 levels");
    assert_false(load(repeated("a = [", "", ",", 5000), &settings));
    assert_refusal(1, "more than 4096 items");
    assert_false(load(repeated("", "k", "", 40), &settings));
    assert_refusal(1, "above 64 letters");
    assert_false(load(repeated("", "#", "\n", 200000), &settings));
    assert_refusal(0, "the limit for settings is 1048576");
    settings = loaded(text_printf(&task.arena, "[all]\nprefix = '%05000d'", 7));
    assert_string_equal(settings.values[PREFIX].text + 4998, "07");
}

/* `words` has | between them. */
static bool set(Settings *settings, size_t key, const char *words)
{
    Texts list = text_split(&task.arena, words, "|");
    return settings_set_option(&task, settings, key, &list, "res/a.png");
}

static void options_are_read_and_refused_as_keys_are(void **state)
{
    static const char *const SIZES[] = {"32|48", "32,48", "32x48", "32 48", "0x20, 0x30"};
    Settings settings = loaded("[all]\nbpp = 2");
    (void)state;
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        assert_true(set(&settings, METASPRITE, SIZES[i]));
        assert_memory_equal(settings.values[METASPRITE].numbers, ((int32_t[]){32, 48}), 8);
    }
    assert_true(set(&settings, FLIP, "") && settings.values[FLIP].number);
    assert_true(set(&settings, FLIP, "false") && !settings.values[FLIP].number);
    assert_true(set(&settings, TRANSPARENT, "102030"));
    assert_int_equal(settings.values[TRANSPARENT].number, 0x102030);
    assert_true(set(&settings, BG, "./a b.pal,12"));
    assert_string_equal(settings.values[BG].texts[0], "a b.pal");
    assert_string_equal(settings.values[BG].texts[1], "12");
    assert_false(set(&settings, BPP, "5"));
    assert_string_equal(task.error.file, "res/a.png");
    assert_refusal(0, "--bpp must be 2, 4 or 8, not 5");
    assert_int_equal(settings.values[BPP].number, 2);
    assert_false(set(&settings, COLORS, ""));
    assert_refusal(0, "not empty");
}

static const char *saved(const Settings *settings, const char *old)
{
    Bytes text;
    assert_true(
        settings_rewrite(&task, settings, "opensnes-x", "res/a.toml", bytes_of(old), &text));
    return text_copy(&task.arena, (const char *)text.data, text.size);
}

static void saving_makes_a_file_that_reads_back(void **state)
{
    static const char *const WORDS[] = {
        "",        "8",       "auto",          "0.1",
        "ordered", "a\"\\\1", "art/p.pal",     "res/a.pal|res/b.pal",
        "16x32",   "#0000ff", "010203,#040506"};
    Settings settings = settings_defaults(&task.arena, &EVERY_KEY);
    (void)state;
    assert_string_equal(saved(&settings, ""), "tool = \"opensnes-x\"\n\n[all]\n");
    for (size_t key = 0; key < COUNT_OF(WORDS); key++)
        assert_true(set(&settings, key, WORDS[key]));
    const char *text = saved(&settings, "");
    assert_string_equal(text, "tool = \"opensnes-x\"\n\n[all]\nflip = true\nbpp = 8\n"
                              "colors = \"auto\"\nscale = 0.1\ndither = \"ordered\"\n"
                              "prefix = \"a\\\"\\\\\\u0001\"\npalette = \"../art/p.pal\"\n"
                              "bg = [\"a.pal\", \"b.pal\"]\nmetasprite = [16, 32]\n"
                              "transparent = \"#0000ff\"\nstops = [\"#010203\", \"#040506\"]\n");
    assert_string_equal(loaded(text).values[PALETTE].text, "art/p.pal");
    assert_string_equal(saved(&settings, text), text);

    Bytes unsaved;
    assert_true(set(&settings, PREFIX, "caf\xE9"));
    assert_false(settings_rewrite(&task, &settings, "x", "a.toml", (Bytes){0}, &unsaved));
    assert_refusal(0, "cannot hold these options");
}

static void saving_keeps_every_other_byte(void **state)
{
    static const char *const CASES[][2] = {
        {"tool='t' # a\r\n[all]\r\n  bpp=0x2   # b\r\ncolors = 0x10\r\n\r\n# c\r\n[[layer]]\r\n"
         "file = 'f'",
         "tool='t' # a\r\n[all]\r\n  bpp=8   # b\r\ncolors = 0x10\r\nflip = true\r\n\r\n# c\r\n"
         "[[layer]]\r\nfile = 'f'"},
        {"tool='t'\nall.bpp = 2 # a\nname='n'",
         "tool='t'\nall.bpp = 8 # a\nall.flip = true\nname='n'"},
        {"tool='t'\nall = { bpp = 2 } # a", "tool='t'\nall = { bpp = 8, flip = true } # a"},
        {"tool='t'\nall = {}", "tool='t'\nall = {flip = true, bpp = 8}"},
        {"tool='t'\n[all] # a", "tool='t'\n[all] # a\nflip = true\nbpp = 8"},
        {"\xEF\xBB\xBF# a",
         "\xEF\xBB\xBFtool = \"opensnes-x\"\n# a\n\n[all]\nflip = true\nbpp = 8\n"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Settings settings = loaded(CASES[i][0]);
        assert_true(set(&settings, BPP, "8") && set(&settings, FLIP, ""));
        assert_string_equal(saved(&settings, CASES[i][0]), CASES[i][1]);
    }
}

static void keys_describe_themselves(void **state)
{
    static const char *const DEFAULTS[] = {"false", "4", "256", "1.5", "\"none\""};
    (void)state;
    for (size_t i = 0; i < EVERY_KEY.key_count; i++) {
        const char *fallback = key_describe_default(&task.arena, &EVERY_KEY.keys[i]);
        if (i < COUNT_OF(DEFAULTS))
            assert_string_equal(fallback, DEFAULTS[i]);
        else
            assert_null(fallback);
    }
    Settings layer = settings_defaults(&task.arena, EVERY_KEY.lists);
    assert_false(settings_check_required(&task, &layer, "a.png"));
    assert_refusal(0, "needs the key `file` (a file); add it, or give --file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_type),
        cmocka_unit_test(an_empty_table_has_the_defaults),
        cmocka_unit_test(typed_forms_read_as_the_clean_one),
        cmocka_unit_test(a_name_with_a_space_is_one_name),
        cmocka_unit_test(a_list_of_inline_tables_is_a_repeated_table),
        cmocka_unit_test(a_text_of_several_lines_knows_the_line_of_each_byte),
        cmocka_unit_test(each_fault_is_named_with_its_line),
        cmocka_unit_test(utf16_is_refused_for_what_it_is),
        cmocka_unit_test(limits_are_stated_and_long_lines_are_whole),
        cmocka_unit_test(options_are_read_and_refused_as_keys_are),
        cmocka_unit_test(saving_makes_a_file_that_reads_back),
        cmocka_unit_test(saving_keeps_every_other_byte),
        cmocka_unit_test(keys_describe_themselves),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}

/* The TOML 1.0.0 test suite: no invalid file is read, and no valid one is misread. */
#include "support/unit.h"

#include "base/file.h"
#include "base/text.h"
#include "settings/toml.h"

#include <glob.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static glob_t find_cases(const char *folder)
{
    const char *corpus = getenv("CORPUS");
    if (!corpus || !*corpus)
        skip();
    Arena arena = {0};
    glob_t found;
    glob(text_printf(&arena, "%s/toml-test/%s/*/*.toml", corpus, folder), 0, NULL, &found);
    glob(text_printf(&arena, "%s/toml-test/%s/*.toml", corpus, folder), GLOB_APPEND, NULL, &found);
    arena_free(&arena);
    return found;
}

static bool parse(Task *task, const char *path, const TomlValue **toml)
{
    Bytes content;
    assert_true(file_read(task, path, SIZE_MAX, &content));
    return toml_parse(task, path, content, toml);
}

static void invalid_files_are_refused(void **state)
{
    glob_t found = find_cases("invalid");
    (void)state;
    assert_true(found.gl_pathc >= 400);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Task task = {0};
        const TomlValue *toml;
        if (parse(&task, found.gl_pathv[i], &toml))
            fail_msg("accepted %s", found.gl_pathv[i]);
        task_free(&task);
    }
    globfree(&found);
}

static bool same_value(const TomlValue *value, const json_t *expected)
{
    if (value->type == TOML_ARRAY || value->type == TOML_TABLE) {
        size_t i = 0;
        for (const TomlValue *item = value->first; item; item = item->next, i++)
            if (!same_value(item, item->name ? json_object_get(expected, item->name)
                                             : json_array_get(expected, i)))
                return false;
        return value->count == i &&
               (value->type == TOML_ARRAY
                    ? json_is_array(expected) && json_array_size(expected) == i
                    : json_is_object(expected) && json_object_size(expected) == i);
    }
    static const char *const TYPES[] = {"string", "integer", "float", "bool"};
    const char *type = json_string_value(json_object_get(expected, "type"));
    const char *text = json_string_value(json_object_get(expected, "value"));
    if (!type || !text_equal(type, TYPES[value->type]))
        return false;
    return value->type == TOML_STRING    ? text_equal(value->text, text)
           : value->type == TOML_INTEGER ? value->integer == strtoll(text, NULL, 10)
           : value->type == TOML_FLOAT   ? value->real == strtod(text, NULL)
                                         : value->integer == text_equal(text, "true");
}

static void valid_files_are_read_right_or_called_unsupported(void **state)
{
    glob_t found = find_cases("valid");
    size_t read = 0;
    (void)state;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        Task task = {0};
        const TomlValue *toml;
        if (parse(&task, path, &toml)) {
            const char *stem = text_copy(&task.arena, path, strlen(path) - strlen("toml"));
            json_t *expected = json_load_file(text_join(&task.arena, stem, "json"), 0, NULL);
            if (!same_value(toml, expected))
                fail_msg("misread %s", path);
            json_decref(expected);
            read++;
        } else if (!strstr(task.error.text, "supported")) {
            fail_msg("%s: %s", path, task.error.text);
        }
        task_free(&task);
    }
    print_message("# read %zu of %zu valid files\n", read, found.gl_pathc);
    assert_true(read >= 175);
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(invalid_files_are_refused),
        cmocka_unit_test(valid_files_are_read_right_or_called_unsupported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "cli/options.h"

#include <ctype.h>
#include <string.h>

const SharedOption SHARED_OPTIONS[SHARED_OPTION_COUNT] = {
    [OPTION_OUT] = {"out", "DIR", "write there, not beside the input", 'o'},
    [OPTION_SAVE] = {"save", NULL, "keep these options in the settings file", 0},
    [OPTION_JSON] = {"json", NULL, "print the result as one line of JSON", 0},
    [OPTION_PREVIEW] = {"preview", NULL, "draw the result in STEM.preview.png", 0},
    [OPTION_GROUND] = {"ground", "PICTURE", "the Mode 7 ground under a preview of tables", 0},
    [OPTION_QUIET] = {"quiet", NULL, "print only warnings and errors", 'q'},
    [OPTION_HELP] = {"help", NULL, "show the options", 'h'},
};

const SharedOption COMMAND_OPTIONS[] = {
    {"dirs", "FOLDERS", "where the assets are, as ASSET_DIRS; res if not given"},
    {"ignore", "PATTERNS", "files that are no assets, as ASSET_IGNORE"},
    {"generated", "FILES", "sources that a rule writes, as ASSET_GENERATED"},
    {"sdk", "DIR", "the OpenSNES SDK, as OPENSNES"},
    {"rom", "FILE"},
    {"sources", "FILES"},
    {"among", "N"},
    {"checkout", "DIR"},
    {"goals", "GOALS"},
    {"letters", "WORD"},
    {NULL}};

const char *option_usage(Arena *arena, const SharedOption *option)
{
    const char *letter = option->letter ? text_printf(arena, "-%c, ", option->letter) : "";
    return text_printf(arena, "%s--%s%s%s", letter, option->name, option->argument ? " " : "",
                       option->argument ? option->argument : "");
}

bool option_applies(SharedOptionId option, const Kind *kind, bool inspecting)
{
    switch (option) {
    case OPTION_JSON:
    case OPTION_HELP:
        return true;
    case OPTION_QUIET:
        return !inspecting;
    case OPTION_PREVIEW:
        return !inspecting && !kind->delegated && !kind->unseen;
    case OPTION_GROUND:
        return !inspecting && kind->scene_list && text_equal(kind->scene_list, "effect");
    default:
        return !inspecting && !kind->delegated;
    }
}

typedef struct {
    const Kind *kind;
    bool inspecting;
    const Texts *words;
    size_t next;
} Cursor;

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] && !isdigit((uint8_t)word[1]);
}

/* The next word, unless it is an option. */
static const char *peek(const Cursor *cursor)
{
    const char *word = cursor->next < cursor->words->count ? cursor->words->items[cursor->next] : 0;
    return word && !is_option(word) ? word : NULL;
}

static bool is_made_of(const char *word, const char *characters)
{
    return !word[strspn(word, characters)];
}

/* Whether `word` is a further value of the option, and not an input. */
static bool continues(const Key *key, const Options *options, const Texts *taken, const char *word)
{
    bool is_flag = !taken->count && (text_equal(word, "true") || text_equal(word, "false"));
    switch (key->type) {
    case KEY_FLAG:
        return is_flag;
    case KEY_INTS:
        if (key->or_flag)
            return is_flag || is_made_of(word, "-0123456789, x");
        return !taken->count || is_made_of(word, "-0123456789");
    case KEY_COLORS:
        return !taken->count || word[0] == '#';
    case KEY_PATHS:
        return !taken->count || (options->inputs.count && !text_ends_with(word, ".toml")) ||
               text_ends_with(word, ".pal");
    default:
        return !taken->count;
    }
}

static bool take_key(Task *task, const KeyTable *table, size_t place, const char *attached,
                     Cursor *cursor, Options *options)
{
    const Key *key = &table->keys[place];
    Texts taken = {0};
    if (attached)
        ARRAY_PUSH(&task->arena, &taken, attached);
    for (const char *word;
         !attached && (word = peek(cursor)) && continues(key, options, &taken, word);
         cursor->next++)
        ARRAY_PUSH(&task->arena, &taken, word);
    if (!taken.count && key->type != KEY_FLAG && !key->or_flag)
        return task_misuse(task, "--%s needs a value: %s", key->name,
                           key_describe_values(&task->arena, key));
    for (size_t i = 0; key->type == KEY_PATHS && i < options->keys.count; i++) {
        if (options->keys.items[i].key != place)
            continue;
        for (size_t word = 0; word < taken.count; word++)
            ARRAY_PUSH(&task->arena, &options->keys.items[i].words, taken.items[word]);
        return true;
    }
    ARRAY_PUSH(&task->arena, &options->keys, (KeyOption){place, taken});
    return true;
}

static bool take_shared(Task *task, size_t place, const char *attached, Cursor *cursor,
                        Options *options)
{
    const SharedOption *option = &SHARED_OPTIONS[place];
    if (!option->argument && attached)
        return task_misuse(task, "--%s takes no value", option->name);
    if (option->argument && !attached && (attached = peek(cursor)))
        cursor->next++;
    if (option->argument && !(attached && *attached))
        return task_misuse(task, "--%s needs a %s", option->name, option->argument);
    options->shared[place] = attached ? attached : "";
    return true;
}

static bool take_option(Task *task, const char *word, Cursor *cursor, Options *options)
{
    const KeyTable *table = &cursor->kind->table;
    const char *equals = strchr(word, '='), *attached = equals ? equals + 1 : NULL;
    const char *whole = text_copy(&task->arena, word, strcspn(word, "="));
    const char *name = whole + strspn(whole, "-");
    Texts known = {0};
    for (size_t i = 0; i < SHARED_OPTION_COUNT; i++) {
        const SharedOption *option = &SHARED_OPTIONS[i];
        bool applies = option_applies((SharedOptionId)i, cursor->kind, cursor->inspecting);
        bool named = text_equal(name, option->name) || (whole[1] == option->letter && !whole[2]);
        if (named && cursor->inspecting && !applies && i != OPTION_QUIET)
            return task_misuse(task, "inspect writes nothing; leave %s out", whole);
        if (named)
            return take_shared(task, i, attached, cursor, options);
        if (applies)
            ARRAY_PUSH(&task->arena, &known, option->name);
    }
    for (size_t i = 0; i < table->key_count; i++) {
        if (text_equal(name, table->keys[i].name))
            return take_key(task, table, i, attached, cursor, options);
        if (!table->keys[i].inert)
            ARRAY_PUSH(&task->arena, &known, table->keys[i].name);
    }
    for (size_t i = 0; i < table->key_count && text_starts_with(name, "no-"); i++)
        if (table->keys[i].type == KEY_FLAG &&
            text_equal(name + strlen("no-"), table->keys[i].name))
            return task_misuse(task, "there is no option %s; write --%s=false", whole,
                               table->keys[i].name);
    const char *nearest = text_nearest(name, known.items, known.count);
    if (!text_is_near(name, nearest))
        return task_misuse(task, "there is no option %s; --help lists them", whole);
    return task_misuse(task, "there is no option %s; did you mean --%s? --help lists them", whole,
                       nearest);
}

bool options_parse(Task *task, const Kind *kind, bool inspecting, const Texts *words,
                   Options *options)
{
    *options = (Options){0};
    bool ended = false;
    for (Cursor cursor = {kind, inspecting, words}; cursor.next < words->count;) {
        const char *word = words->items[cursor.next++];
        if (ended || !is_option(word))
            ARRAY_PUSH(&task->arena, &options->inputs, word);
        else if (text_equal(word, "--"))
            ended = true;
        else if (!take_option(task, word, &cursor, options))
            return false;
    }
    return true;
}

bool options_attach_values(Task *task, const Texts *words, Texts *attached)
{
    *attached = (Texts){0};
    for (Cursor cursor = {.words = words}; cursor.next < words->count;) {
        const char *word = words->items[cursor.next++];
        const SharedOption *option = COMMAND_OPTIONS;
        while (option->name &&
               !(text_starts_with(word, "--") && text_equal(word + 2, option->name)))
            option++;
        if (option->name && !peek(&cursor))
            return task_misuse(task, "%s needs a value: %s", word, option->argument);
        if (option->name)
            word = text_printf(&task->arena, "%s=%s", word, words->items[cursor.next++]);
        ARRAY_PUSH(&task->arena, attached, word);
    }
    return true;
}

bool options_apply(Task *task, const Options *options, Asset *asset)
{
    FOR_EACH (option, options->keys)
        if (!settings_set_option(task, &asset->settings, option->key, &option->words, asset->path))
            return false;
    return true;
}

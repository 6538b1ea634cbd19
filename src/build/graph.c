#include "build/graph.h"

#include "base/names.h"
#include "base/out.h"

static bool is_made_by_build(Arena *arena, const Project *project, const Table *planned,
                             const char *path)
{
    return names_contain(&project->options->generated, path) ||
           table_get(planned, out_path(arena, path));
}

/* Before any clash: res/hero.toml, meant for res/hero.png, should be told its right name. */
static void drop_sourceless(Arena *arena, Project *project)
{
    Nodes *nodes = &project->nodes;
    Table planned = {.any_case = true};
    bool any = false;
    for (size_t i = 0; i < nodes->count; i++)
        any = any || nodes->items[i]->absence;
    for (size_t i = 0; any && i < nodes->count; i++)
        for (size_t output = 0; output < nodes->items[i]->outputs.count; output++)
            *table_slot(arena, &planned, nodes->items[i]->outputs.items[output]) = nodes->items[i];
    size_t kept = 0;
    for (size_t i = 0; i < nodes->count; i++) {
        Node *node = nodes->items[i];
        if (node->absence && !is_made_by_build(arena, project, &planned, node_name(node)))
            project_complain(arena, project, *node->absence);
        else
            nodes->items[kept++] = node;
    }
    nodes->count = kept;
}

/* The node that had the key before, if any. Both are then blocked. */
static Node *take(Arena *arena, Table *table, const char *key, Node *node)
{
    void **slot = table_slot(arena, table, key);
    Node *other = *slot;
    if (!other)
        *slot = node;
    else
        node->blocked = other->blocked = true;
    return other;
}

static const char *take_names(Arena *arena, Project *project, Table *symbols, Node *node)
{
    for (size_t i = 0; i < node->outputs.count; i++) {
        const Node *other = take(arena, &project->writers, node->outputs.items[i], node);
        if (other)
            return text_printf(arena,
                               "it and %s would both write %s; rename one of them, or put "
                               "stem = \"...\" at the top of its settings file",
                               node_name(other), node->outputs.items[i]);
    }
    const Node *other = node->symbol[0] ? take(arena, symbols, node->symbol, node) : NULL;
    if (!other)
        return NULL;
    return text_printf(arena,
                       "it and %s would both have the symbol `%s`; rename one of them, or put "
                       "name = \"...\" at the top of its settings file",
                       node_name(other), node->symbol);
}

void graph_find_writers(Arena *arena, Project *project)
{
    drop_sourceless(arena, project);
    const Nodes *nodes = &project->nodes;
    size_t outputs = 0;
    for (size_t i = 0; i < nodes->count; i++)
        outputs += nodes->items[i]->outputs.count;
    Table symbols = {0};
    project->writers = (Table){.any_case = true};
    table_reserve(arena, &symbols, nodes->count);
    table_reserve(arena, &project->writers, outputs);
    for (size_t i = 0; i < nodes->count; i++) {
        const char *clash = take_names(arena, project, &symbols, nodes->items[i]);
        if (clash)
            project_complain(arena, project, (Message){node_name(nodes->items[i]), 0, clash});
    }
}

typedef enum { UNSEEN, ON_PATH, PLACED } Progress;

typedef struct Step {
    const struct Step *reader;
    const Node *node;
    const char *input; /* that led on from the node */
} Step;

typedef struct {
    Arena *arena;
    Project *project;
    Progress *progress;
} Linker;

static void tell_path(Buffer *text, const Step *step, const Node *start)
{
    if (step->node != start && step->reader)
        tell_path(text, step->reader, start);
    buffer_printf(text, "%s reads %s from ", node_name(step->node), step->input);
}

static void refuse_cycle(const Linker *linker, const Step *step, const Node *start)
{
    Buffer text = {.arena = linker->arena};
    buffer_add_text(&text, "these assets wait for each other in a cycle: ");
    tell_path(&text, step, start);
    buffer_printf(&text, "%s; remove one of those keys", node_name(start));
    project_complain(linker->arena, linker->project, (Message){start->path, 0, buffer_text(&text)});
}

static void place(Linker *linker, Node *node, const Step *reader)
{
    linker->progress[node->index] = ON_PATH;
    for (size_t i = 0; i < node->inputs.count; i++) {
        Step step = {reader, node, node->inputs.items[i]};
        Node *producer = project_producer(linker->arena, linker->project, step.input);
        if (texts_contain(&linker->project->options->generated, step.input))
            node->unforeseeable = true;
        if (!producer || producer == node)
            continue;
        if (linker->progress[producer->index] == ON_PATH) {
            refuse_cycle(linker, &step, producer);
            node->blocked = true;
            continue;
        }
        if (linker->progress[producer->index] == UNSEEN)
            place(linker, producer, &step);
        ARRAY_PUSH(linker->arena, &node->producers, producer);
        node->depth = MAX(node->depth, producer->depth + 1);
        node->unforeseeable |= producer->unforeseeable;
        node->blocked |= producer->blocked;
        if (producer->verdict.staleness != FRESH && node->verdict.staleness == FRESH)
            node->verdict = (Verdict){INPUT_AWAITED, step.input};
    }
    linker->progress[node->index] = PLACED;
}

void graph_link(Arena *arena, Project *project)
{
    Nodes *nodes = &project->nodes;
    Linker linker = {arena, project, ARENA_NEW(arena, Progress, nodes->count)};
    for (size_t i = 0; i < nodes->count; i++)
        nodes->items[i]->index = i;
    for (size_t i = 0; i < nodes->count; i++)
        if (linker.progress[i] == UNSEEN)
            place(&linker, nodes->items[i], NULL);
}

/* An asset as the build sees it: what it reads, what it writes, and whether it is stale. */
#ifndef BUILD_NODE_H
#define BUILD_NODE_H

#include "product/asset.h"
#include "state/staleness.h"
#include "state/state.h"

typedef struct Node Node;
typedef ARRAY(Node *) Nodes;

struct Node {
    const char *path;            /* the settings file, or the picture that has none */
    const char *symbol, *module; /* or "" */
    Texts inputs, outputs;       /* the source comes first, and the header */
    const Record *record;        /* of its last conversion, or NULL */
    bool standalone;             /* see Plan */
    Verdict verdict;
    const Message *absence; /* why its source is not there, unless the build makes it; or NULL */

    /* Its place in the graph: */
    Nodes producers;    /* of its inputs */
    size_t index;       /* among the project's nodes */
    size_t depth;       /* 0 with no producers, else one more than the deepest of theirs */
    bool unforeseeable; /* it depends on a file in ASSET_GENERATED */
    bool blocked;       /* by a conflict or a cycle, its own or a producer's */
};

/* Takes the plan from a record that still holds, with no look at the settings. */
void node_recall(Arena *arena, Node *node);

/* Reads the settings, and keeps what it needs in `kept`. Gives false with no error in the task for
 * a TOML file that is not ours; `in_folders` widens that to what looks like ours. */
bool node_load(Task *task, Arena *kept, Node *node, bool in_folders);

/* The source, by which users know the asset. */
static inline const char *node_name(const Node *node)
{
    return node->inputs.items[0];
}

#endif

#include "kinds/level/squares.h"

#include "base/catalog.h"

typedef struct {
    uint32_t top, bottom;
} Half;

typedef struct {
    uint32_t first_edge; /* from 1; 0 once all are used */
    int32_t surplus;     /* unused edges out, less those in */
} Node;

typedef struct {
    uint32_t to, next_edge;
} Edge;

static Squares keep_apart(Arena *arena, const uint32_t *corners, size_t count)
{
    Squares squares = {TREE_CORNERS, count, ARENA_RAW(arena, uint32_t, count * TREE_CORNERS),
                       ARENA_RAW(arena, uint16_t, count)};
    for (size_t i = 0; i < count; i++) {
        squares.indices[i] = (uint16_t)i;
        for (size_t corner = 0; corner < TREE_CORNERS; corner++)
            squares.values[corner * count + i] = corners[i * TREE_CORNERS + corner];
    }
    return squares;
}

Squares squares_lay_out(Arena *arena, const uint32_t *corners, size_t count)
{
    Catalog halves = catalog_new(arena, sizeof(Half), 2 * count);
    Node *nodes = ARENA_NEW(arena, Node, 2 * count);
    Edge *edges = ARENA_RAW(arena, Edge, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *own = corners + (size_t)i * TREE_CORNERS;
        Node *from = &nodes[catalog_add(&halves, &(Half){own[0], own[2]})];
        edges[i] = (Edge){catalog_add(&halves, &(Half){own[1], own[3]}), from->first_edge};
        from->first_edge = i + 1;
        from->surplus++;
        nodes[edges[i].to].surplus--;
    }
    uint16_t *indices = ARENA_RAW(arena, uint16_t, count);
    uint32_t *trails = ARENA_RAW(arena, uint32_t, 2 * count);
    size_t length = 0;
    /* A trail must start at each edge of surplus. What is left after those are loops. */
    for (int loops = 0; loops < 2; loops++)
        for (uint32_t start = 0; start < halves.count; start++)
            while (nodes[start].first_edge && (loops || nodes[start].surplus-- > 0))
                for (uint32_t at = trails[length++] = start; nodes[at].first_edge;) {
                    uint32_t edge = nodes[at].first_edge - 1;
                    nodes[at].first_edge = edges[edge].next_edge;
                    indices[edge] = (uint16_t)(length - 1);
                    at = trails[length++] = edges[edge].to;
                }
    if (length > TREE_MOST_PARTS)
        return keep_apart(arena, corners, count);
    Squares squares = {2, length, ARENA_RAW(arena, uint32_t, 2 * length), indices};
    for (size_t i = 0; i < length; i++) {
        const Half *half = (const Half *)halves.items + trails[i];
        squares.values[i] = half->top;
        squares.values[length + i] = half->bottom;
    }
    return squares;
}

/* Memory that is released all at once, and arrays that grow in it. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stddef.h>

/* Starts zeroed. One thread uses an arena at a time. */
typedef struct {
    struct ArenaBlock *blocks;
    char *next, *end; /* the free part of the newest shared block */
} Arena;

/* Zeroed memory, aligned for any standard type. Aborts when the machine has none left. */
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));

/* The same, not zeroed, for a caller that fills it. */
void *arena_alloc_raw(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));

/* Has arena_free call `release`, for what a library allocated. */
void arena_on_free(Arena *arena, void (*release)(void *), void *object);

/* Releases everything. The arena can be used again. */
void arena_free(Arena *arena);

/* Makes `arena` the owner of all that `other` holds, and empties `other`. */
void arena_adopt(Arena *arena, Arena *other);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))
#define ARENA_RAW(arena, Type, count) ((Type *)arena_alloc_raw(arena, count, sizeof(Type)))

/* A growing array; starts zeroed. Pushing may move the items. */
#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        __typeof__(Type) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

#define ARRAY_PUSH(arena, array, ...)                                                              \
    do {                                                                                           \
        (array)->items = arena_grow(arena, (array)->items, (array)->count, &(array)->capacity,     \
                                    sizeof(__typeof__(*(array)->items)));                          \
        (array)->items[(array)->count] = __VA_ARGS__;                                              \
        (array)->count++;                                                                          \
    } while (0)

/* `item` points at each in turn. */
#define FOR_EACH(item, array)                                                                      \
    for (__typeof__((array).items + 0)(item) = (array).items;                                      \
         (item) && (item) < (array).items + (array).count; (item)++)

/* Returns `items`, or a larger copy if there is no room for one more. */
void *arena_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#endif

#include "base/arena.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* AddressSanitizer sees only the ends of a malloc, so there each allocation gets its own. */
#ifdef SANITIZED
enum { SHARED_BLOCK = 0 };
#else
enum { SHARED_BLOCK = 64 * 1024 - 64 };
#endif

struct ArenaBlock {
    struct ArenaBlock *older;
    void (*release)(void *); /* of the pointer that `memory` holds; or NULL */
    alignas(max_align_t) char memory[];
};

static size_t total_size(size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 2)
        abort();
    return total;
}

static bool needs_own_block(size_t total)
{
    return total + 1 > SHARED_BLOCK / 4; /* with >=, GCC warns where SHARED_BLOCK is 0 */
}

static char *add_block(Arena *arena, struct ArenaBlock *block)
{
    if (!block)
        abort();
    *block = (struct ArenaBlock){arena->blocks};
    arena->blocks = block;
    return block->memory;
}

void *arena_alloc_raw(Arena *arena, size_t count, size_t size)
{
    size_t total = total_size(count, size);
    if (needs_own_block(total))
        return add_block(arena, malloc(sizeof(struct ArenaBlock) + total));
    total = (total + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->next || (size_t)(arena->end - arena->next) < total) {
        arena->next = add_block(arena, malloc(sizeof(struct ArenaBlock) + SHARED_BLOCK));
        arena->end = arena->next + SHARED_BLOCK;
    }
    arena->next += total;
    return arena->next - total;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    size_t total = total_size(count, size);
    /* calloc leaves fresh pages untouched, so a large, sparsely used table costs little. */
    if (needs_own_block(total))
        return add_block(arena, calloc(1, sizeof(struct ArenaBlock) + total));
    return memset(arena_alloc_raw(arena, count, size), 0, total);
}

void arena_on_free(Arena *arena, void (*release)(void *), void *object)
{
    memcpy(add_block(arena, malloc(sizeof(struct ArenaBlock) + sizeof object)), &object,
           sizeof object);
    arena->blocks->release = release;
}

void arena_free(Arena *arena)
{
    while (arena->blocks) {
        struct ArenaBlock *older = arena->blocks->older;
        if (arena->blocks->release)
            arena->blocks->release(*(void **)arena->blocks->memory);
        free(arena->blocks);
        arena->blocks = older;
    }
    *arena = (Arena){0};
}

void arena_adopt(Arena *arena, Arena *other)
{
    while (other->blocks) {
        struct ArenaBlock *block = other->blocks;
        other->blocks = block->older;
        block->older = arena->blocks;
        arena->blocks = block;
    }
    *other = (Arena){0};
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = count ? 2 * count : 4;
    void *larger = arena_alloc_raw(arena, *capacity, size);
    return count ? memcpy(larger, items, count * size) : larger;
}

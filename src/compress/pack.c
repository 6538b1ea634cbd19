#include "compress/pack.h"

#include "compress/novelty.h"
#include "compress/parse.h"
#include "compress/tokens.h"

enum { SPLIT_FLAG = 0x8000, FETCH_BYTE_CLOCKS = 10, BLOCK_CLOCKS = 1500 };

static Bytes split_words(Arena *arena, Bytes data)
{
    uint8_t *halves = ARENA_RAW(arena, uint8_t, data.size);
    for (size_t i = 0; i < data.size; i++)
        halves[i / 2 + i % 2 * (data.size / 2)] = data.data[i];
    return (Bytes){halves, data.size};
}

/* Distances are negative in the stream, so that the decoder can add them. */
static void write_step(Buffer *out, Step step, const uint8_t *data)
{
    Token shape = TOKENS[step.token];
    unsigned back = 0U - step.distance;
    buffer_add_byte(out, (uint8_t)step.token);
    if (shape.length == TOKEN_COUNTED)
        buffer_add_byte(out, (uint8_t)(step.length - 1));
    buffer_add(out, data, shape.literals + (shape.source == FROM_STREAM ? (size_t)step.length : 0));
    if (shape.source == FROM_FAR)
        buffer_add_word(out, (uint16_t)back);
    else if (source_operand_size(shape.source) > 0)
        buffer_add_byte(out, (uint8_t)(shape.source == FROM_EIGHT ? back / 8 : back));
}

/* The tokens lie at the end of the buffer while the data grows over them from its start. Returns
 * false if it would reach tokens that are still to be read. */
static bool write_tokens(Buffer *out, Bytes data, uint32_t *clocks)
{
    Steps steps = parse_block(out->arena, data);
    size_t done = 0, most_gained = 0;
    for (size_t i = 0; i < steps.count; i++) {
        Step step = steps.items[i];
        write_step(out, step, data.data + done);
        done += (size_t)step.length + TOKENS[step.token].literals;
        if (done > out->size)
            most_gained = MAX(most_gained, done - out->size);
        *clocks += token_clocks(step.token, step.length);
    }
    buffer_add_byte(out, TOKEN_END);
    return most_gained + TOKEN_OVERRUN + out->size <= data.size + PACK_MARGIN;
}

static Packed pack_as(Arena *arena, Bytes data, unsigned flags)
{
    Arena scratch = {0};
    Buffer tokens = {.arena = &scratch}, block = {.arena = arena};
    uint32_t clocks = BLOCK_CLOCKS;
    if (write_tokens(&tokens, data, &clocks) && PACK_HEADER + tokens.size < data.size) {
        buffer_add_word(&block, (uint16_t)((data.size - 1) | flags));
        buffer_add_word(&block, (uint16_t)tokens.size);
        buffer_add(&block, tokens.data, tokens.size);
    }
    arena_free(&scratch);
    return (Packed){buffer_bytes(&block), clocks + FETCH_BYTE_CLOCKS * (uint32_t)block.size};
}

static uint32_t price(Packed packed)
{
    return packed.block.size ? (uint32_t)packed.block.size * CLOCKS_PER_BYTE + packed.clocks
                             : UINT32_MAX;
}

Packed pack_block(Arena *arena, Bytes data, bool words)
{
    if (!words || data.size % 2)
        return pack_as(arena, data, 0);
    Arena scratch = {0};
    Novelty *novelty = ARENA_NEW(&scratch, Novelty, 1);
    Bytes halves = split_words(&scratch, data);
    Packed best = pack_as(arena, halves, SPLIT_FLAG);
    /* Novelty overrates split data, so where that has clearly less, it is sure to be the smaller.
     */
    if (!best.block.size ||
        novelty_count(novelty, halves) * 100 > novelty_count(novelty, data) * 97) {
        Packed plain = pack_as(arena, data, 0);
        best = price(plain) <= price(best) ? plain : best;
    }
    arena_free(&scratch);
    return best;
}

bool pack_is_split(Bytes block)
{
    return block.size && block.data[1] & SPLIT_FLAG >> 8;
}

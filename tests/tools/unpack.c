/* Packed blocks, from docs/compression.md alone, whose list of tokens it reads.
 *
 *   unpack MANUAL <BLOCKS >DATA     also lists on stderr the tokens that it met
 *   unpack MANUAL SEED >BLOCK       invents a block that has every token
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TOKENS = 256, LARGEST = 32768, MARGIN = 320, OVERRUN = 16, SPLIT = 0x8000 };

typedef struct {
    int literals, length; /* 0 for a count byte */
    char source[8];
} Token;

static _Noreturn void die(const char *why)
{
    fprintf(stderr, "unpack: %s\n", why);
    exit(2);
}

static int number(const char *text)
{
    return (int)strtol(text, NULL, 10);
}

static int is(const Token *token, const char *source)
{
    return strcmp(token->source, source) == 0;
}

static void read_tokens(const char *path, Token *tokens)
{
    FILE *manual = fopen(path, "r");
    char word[256], literals[4], length[4];
    int count = 1;
    while (manual && count < TOKENS && fscanf(manual, "%255s", word) == 1)
        if (sscanf(word, "%1[0-8]:%7[a-z0-9]:%3[n0-9]", literals, tokens[count].source, length) ==
            3) {
            tokens[count].literals = number(literals);
            tokens[count++].length = number(length);
        }
    if (count < TOKENS)
        die("the manual does not list 255 tokens");
    fclose(manual);
}

static int next(int *left)
{
    int byte = getchar();
    if (byte == EOF || --*left < 0)
        die("the block is cut short");
    return byte;
}

static int next_word(int *left)
{
    int low = next(left);
    return low + 256 * next(left);
}

static int read_distance(const Token *token, int *left, int *last)
{
    if (is(token, "near"))
        *last = 256 - next(left);
    else if (is(token, "mid"))
        *last = 512 - next(left);
    else if (is(token, "eight"))
        *last = 8 * (256 - next(left));
    else if (is(token, "far"))
        *last = 65536 - next_word(left);
    else if (!is(token, "same"))
        return number(token->source);
    return *last;
}

static int source_byte(const Token *token, const unsigned char *out, int at, int distance)
{
    if (is(token, "zeros") || is(token, "ones"))
        return is(token, "ones") ? 255 : 0;
    if (is(token, "rise"))
        return out[at - 1] + 1;
    if (distance < 1 || distance > at)
        die("a match starts before the data");
    return out[at - distance];
}

static void unpack_block(const Token *tokens, int *met)
{
    static unsigned char out[LARGEST];
    int left = 4, header = next_word(&left), size = header % SPLIT + 1, at = 0, last = 0;
    left = next_word(&left);
    for (int byte; (byte = next(&left)) != 0;) {
        const Token *token = &tokens[byte];
        int length = token->length ? token->length : next(&left) + 1;
        met[byte] = 1;
        if (at + token->literals + length > size)
            die("a token goes past the end");
        for (int i = 0; i < token->literals; i++)
            out[at++] = (unsigned char)next(&left);
        int distance = read_distance(token, &left, &last);
        for (; length > 0; length--, at++)
            out[at] = (unsigned char)(is(token, "stream") ? next(&left)
                                                          : source_byte(token, out, at, distance));
        if (at + OVERRUN > size + MARGIN - left)
            die("the data catches up with the tokens");
    }
    if (at != size || left != 0)
        die("the header's sizes are wrong");
    for (int i = 0; i < size; i++)
        putchar(out[header < SPLIT ? i : i / 2 + i % 2 * size / 2]);
}

typedef struct {
    unsigned char bytes[LARGEST];
    int count, size;
    unsigned seed;
} Invention;

static int draw(Invention *block, int limit)
{
    block->seed = block->seed * 1103515245 + 12345;
    return (int)(block->seed >> 16) % limit;
}

static void put(Invention *block, int byte)
{
    block->bytes[block->count++] = (unsigned char)byte;
}

static void invent_token(Invention *block, const Token *tokens, int byte, int length)
{
    const Token *token = &tokens[byte];
    put(block, byte);
    if (token->length)
        length = token->length;
    else
        put(block, length - 1);
    for (int i = 0; i < token->literals + (is(token, "stream") ? length : 0); i++)
        put(block, draw(block, 256));
    if (is(token, "near") || is(token, "mid") || is(token, "eight"))
        put(block, draw(block, 256));
    if (is(token, "far")) {
        int back = 65535 - draw(block, block->size);
        put(block, back % 256);
        put(block, back / 256);
    }
    block->size += token->literals + length;
}

/* First come enough literals for any distance of one byte. The tokens with a count byte are also
 * given their extremes. */
static void invent_block(const Token *tokens, unsigned seed)
{
    static Invention block;
    block.seed = seed;
    int stream = TOKENS - 1, far = TOKENS - 1;
    while (!is(&tokens[stream], "stream"))
        stream--;
    while (!is(&tokens[far], "far"))
        far--;
    for (int i = 0; i < 8; i++)
        invent_token(&block, tokens, stream, 256);
    invent_token(&block, tokens, far, 1);
    for (int round = 0; round < 4; round++)
        for (int i = 0, start = draw(&block, 255); i < 255; i++)
            invent_token(&block, tokens, 1 + (start + i * 101) % 255,
                         round < 2 ? 1 + 255 * round : 1 + draw(&block, 256));
    put(&block, 0);
    int header = block.size - 1 + (block.size % 2 == 0 ? SPLIT : 0);
    printf("%c%c%c%c", header % 256, header / 256, block.count % 256, block.count / 256);
    fwrite(block.bytes, 1, (size_t)block.count, stdout);
}

int main(int count, char **arguments)
{
    static Token tokens[TOKENS];
    int met[TOKENS] = {0};
    if (count < 2)
        die("usage: unpack MANUAL [SEED]");
    read_tokens(arguments[1], tokens);
    if (count > 2) {
        invent_block(tokens, (unsigned)number(arguments[2]));
        return 0;
    }
    for (int byte; (byte = getchar()) != EOF;) {
        ungetc(byte, stdin);
        unpack_block(tokens, met);
    }
    for (int i = 0; i < TOKENS; i++)
        if (met[i])
            fprintf(stderr, "%d\n", i);
    return 0;
}

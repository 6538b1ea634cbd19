/* TOML's strings, numbers and booleans, and the spaces and comments around them. */
#ifndef SETTINGS_TOML_VALUE_H
#define SETTINGS_TOML_VALUE_H

#include "settings/toml.h"

/* A place in text that is UTF-8, with no control character but tab, LF and the CR of a CRLF. */
typedef struct {
    Task *task;
    const char *path;
    const char *at, *end;
    uint32_t line;
} Scanner;

#define scan_refuse(scanner, ...)                                                                  \
    task_refuse_line((scanner)->task, (scanner)->path, (scanner)->line, __VA_ARGS__)

/* 0 at the end. */
static inline char scan_peek(const Scanner *scanner)
{
    return (char)(scanner->at < scanner->end ? *scanner->at : 0);
}

/* Steps over `c` if it is next. */
static inline bool scan_accept(Scanner *scanner, char c)
{
    bool found = scan_peek(scanner) == c;
    scanner->at += found;
    return found;
}

static inline bool scan_at_line_end(const Scanner *scanner)
{
    char c = scan_peek(scanner);
    return c == '\n' || c == '\r' || c == 0;
}

void scan_spaces(Scanner *scanner);
void scan_comment(Scanner *scanner); /* and the spaces before it, but not the line end */
void scan_blank_lines(Scanner *scanner);

/* Refuses what comes next, saying that `wanted` should have. */
bool scan_refuse_unexpected(Scanner *scanner, const char *wanted);

/* At a quote. */
bool scan_string(Scanner *scanner, TomlValue *value);

/* A number or a boolean. */
bool scan_word(Scanner *scanner, TomlValue *value);

#endif

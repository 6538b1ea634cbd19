/* What each asset was last built from and into. Jobs append to the log; the last record of an
 * asset counts. A record that is cut short, damaged or of another version is passed over. */
#ifndef STATE_LOG_H
#define STATE_LOG_H

#include "base/file.h"
#include "base/table.h"

typedef struct {
    const char *path;
    Stamp stamp;
    uint64_t digest; /* of an output's bytes */
} LoggedFile;

typedef ARRAY(LoggedFile) LoggedFiles;

typedef struct {
    const char *path;   /* the settings file, the picture that has none, or a step's description */
    const char *symbol; /* or "" */
    const char *module; /* of the library, or "" */
    Stamp tool;         /* missing if a command, and not the build, wrote the outputs */
    uint64_t sdk;       /* a hash of the SDK's path if one of its tools did the work, else 0 */
    /* The source comes first, and the header. An input with no stamp counts by its absence. */
    LoggedFiles inputs, outputs;
    bool standalone; /* see Plan */
    Bytes unit;      /* what it gives the link, archived: glue/unit.h */
} Record;

/* A record as the file has it. Most are never unpacked by a given step. */
typedef struct {
    const char *path;
    Bytes packed;
    size_t index; /* among the entries */
} LogEntry;

typedef struct {
    ARRAY(LogEntry *) entries; /* one per asset */
    Table by_path;
    size_t size, live_size; /* bytes in the file, and in the records that count */
    uint64_t digest;        /* of those records, in any order */
    int64_t written;        /* when it was last added to */
} Log;

/* A log that cannot be read is empty. */
Log log_read(Arena *arena);

const LogEntry *log_find(const Log *log, const char *path);
Record log_unpack(Arena *arena, const LogEntry *entry);

/* NULL if there is none. */
const LoggedFile *logged_file_find(const LoggedFiles *files, const char *path);

/* Whether the file is there with the logged bytes, and is no link. */
bool logged_file_is_intact(const LoggedFile *file);

/* The caller holds the state's lock: shared to append, alone to rewrite. */
bool log_append(Task *task, const Record *record);
bool log_rewrite(Task *task, const Log *log);

/* A record in a file of its own, as each step has. NULL if there is no sound one. */
const Record *log_read_file(Arena *arena, const char *path);
bool log_write_file(Task *task, const char *path, const Record *record);

#endif

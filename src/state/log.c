#include "state/log.h"

#include "state/state.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* A record is a Frame, a Head, the asset's path, symbol and module, then each file's Marks and
 * path, and then, if it has a unit, a byte for `standalone` and the unit. */
#define MAGIC "\nOSAlog1"

typedef struct {
    char magic[sizeof MAGIC - 1];
    uint64_t size, hash; /* of what follows */
} Frame;

typedef struct {
    Stamp tool;
    uint64_t sdk;
    uint32_t input_count, output_count;
} Head;

typedef struct {
    Stamp stamp;
    uint64_t digest;
} Marks;

/* The length of the record at the start of `rest`, or 0 if there is no sound one. */
static size_t record_length(Bytes rest)
{
    Frame frame;
    if (rest.size < sizeof frame)
        return 0;
    memcpy(&frame, rest.data, sizeof frame);
    bool sound = memcmp(frame.magic, MAGIC, sizeof frame.magic) == 0 &&
                 frame.size <= rest.size - sizeof frame &&
                 bytes_hash(rest.data + sizeof frame, frame.size) == frame.hash;
    return sound ? sizeof frame + frame.size : 0;
}

static uint64_t hash_of(Bytes packed)
{
    Frame frame = {0};
    if (packed.size)
        memcpy(&frame, packed.data, sizeof frame);
    return frame.hash;
}

static void add_entry(Arena *arena, Log *log, Bytes packed)
{
    const char *path = (const char *)packed.data + sizeof(Frame) + sizeof(Head);
    void **slot = table_slot(arena, &log->by_path, path);
    LogEntry *entry = *slot;
    if (!entry) {
        entry = *slot = ARENA_NEW(arena, LogEntry, 1);
        entry->index = log->entries.count;
        ARRAY_PUSH(arena, &log->entries, entry);
    }
    log->live_size += packed.size - entry->packed.size;
    log->digest += hash_of(packed) - hash_of(entry->packed);
    *entry = (LogEntry){path, packed, entry->index};
}

static Log read_log(Arena *arena, const char *path)
{
    enum { USUAL_RECORD = 768 };
    Log log = {0};
    struct stat status;
    Bytes content = file_map(arena, path, &status);
    if (!content.size)
        return log;
    log = (Log){.size = content.size, .written = file_ctime(&status)};
    table_reserve(arena, &log.by_path, content.size / USUAL_RECORD);
    for (size_t at = 0, length; at < content.size; at += length ? length : 1)
        if ((length = record_length((Bytes){content.data + at, content.size - at})))
            add_entry(arena, &log, (Bytes){content.data + at, length});
    return log;
}

Log log_read(Arena *arena)
{
    return read_log(arena, state_path(arena, STATE_LOG));
}

const LogEntry *log_find(const Log *log, const char *path)
{
    return table_get(&log->by_path, path);
}

static const char *unpack_text(const char **at)
{
    const char *text = *at;
    *at += strlen(text) + 1;
    return text;
}

static LoggedFiles unpack_files(Arena *arena, const char **at, size_t count)
{
    LoggedFiles files = {ARENA_RAW(arena, LoggedFile, count), count, count};
    for (size_t i = 0; i < count; i++) {
        Marks marks;
        memcpy(&marks, *at, sizeof marks);
        *at += sizeof marks;
        files.items[i] = (LoggedFile){unpack_text(at), marks.stamp, marks.digest};
    }
    return files;
}

Record log_unpack(Arena *arena, const LogEntry *entry)
{
    Head head;
    memcpy(&head, entry->packed.data + sizeof(Frame), sizeof head);
    const char *at = entry->path;
    Record record = {.path = unpack_text(&at), .tool = head.tool, .sdk = head.sdk};
    record.symbol = unpack_text(&at);
    record.module = unpack_text(&at);
    record.inputs = unpack_files(arena, &at, head.input_count);
    record.outputs = unpack_files(arena, &at, head.output_count);
    size_t rest = entry->packed.size - (size_t)((const uint8_t *)at - entry->packed.data);
    record.standalone = rest && *at;
    record.unit = rest ? (Bytes){(const uint8_t *)at + 1, rest - 1} : (Bytes){0};
    return record;
}

const LoggedFile *logged_file_find(const LoggedFiles *files, const char *path)
{
    for (size_t i = 0; i < files->count; i++)
        if (strcasecmp(files->items[i].path, path) == 0)
            return &files->items[i];
    return NULL;
}

bool logged_file_is_intact(const LoggedFile *file)
{
    struct stat status;
    return lstat(file->path, &status) == 0 && S_ISREG(status.st_mode) &&
           file_digest(file->path) == file->digest;
}

static void pack_text(Buffer *out, const char *text)
{
    buffer_add_text(out, text ? text : "");
    buffer_add_byte(out, 0);
}

static void pack_files(Buffer *out, const LoggedFiles *files)
{
    FOR_EACH (file, *files) {
        buffer_add(out, &(Marks){file->stamp, file->digest}, sizeof(Marks));
        pack_text(out, file->path);
    }
}

static Bytes pack(Arena *arena, const Record *record)
{
    Buffer out = {.arena = arena};
    buffer_extend(&out, sizeof(Frame));
    Head head = {record->tool, record->sdk, (uint32_t)record->inputs.count,
                 (uint32_t)record->outputs.count};
    buffer_add(&out, &head, sizeof head);
    pack_text(&out, record->path);
    pack_text(&out, record->symbol);
    pack_text(&out, record->module);
    pack_files(&out, &record->inputs);
    pack_files(&out, &record->outputs);
    if (record->unit.size) {
        buffer_add_byte(&out, record->standalone);
        buffer_add(&out, record->unit.data, record->unit.size);
    }
    Frame frame = {.size = out.size - sizeof frame};
    frame.hash = bytes_hash(out.data + sizeof frame, frame.size);
    memcpy(frame.magic, MAGIC, sizeof frame.magic);
    memcpy(out.data, &frame, sizeof frame);
    return buffer_bytes(&out);
}

bool log_append(Task *task, const Record *record)
{
    Bytes out = pack(&task->arena, record);
    const char *path = state_path(&task->arena, STATE_LOG);
    /* One write, so that the records of jobs that run together do not mix. */
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return task_fail_errno(task, path, "write");
    errno = ENOSPC; /* what a short write means */
    bool done = write(descriptor, out.data, out.size) == (ssize_t)out.size ||
                task_fail_errno(task, path, "write");
    close(descriptor);
    return done;
}

bool log_rewrite(Task *task, const Log *log)
{
    Buffer out = {.arena = &task->arena};
    for (size_t i = 0; i < log->entries.count; i++)
        buffer_add(&out, log->entries.items[i]->packed.data, log->entries.items[i]->packed.size);
    return file_write(task, state_path(&task->arena, STATE_LOG), buffer_bytes(&out));
}

const Record *log_read_file(Arena *arena, const char *path)
{
    Log log = read_log(arena, path);
    if (!log.entries.count)
        return NULL;
    Record *record = ARENA_NEW(arena, Record, 1);
    *record = log_unpack(arena, log.entries.items[0]);
    return record;
}

bool log_write_file(Task *task, const char *path, const Record *record)
{
    return file_write(task, path, pack(&task->arena, record));
}

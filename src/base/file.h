/* Whole files: reading, replacing safely, and telling whether one has changed. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/task.h"
#include "base/text.h"

#include <sys/stat.h>

/* A hash of a file's size, inode, mtime and ctime. On a disk with a coarse clock, such as exFAT,
 * those may stay as the file changes: there it is a hash of the mtime and the bytes. */
typedef uint64_t Stamp;
enum { STAMP_MISSING = 0, STAMP_OF_NO_FILE = 2 /* a real one is odd */ };

/* A pattern, such as "*.txt" in some folder, stands for the files there that end so and are not
 * hidden. Its stamp changes only when one of them comes or goes. */
bool file_is_pattern(const char *path);
Texts file_matches(Arena *arena, const char *pattern); /* sorted */

Stamp file_stamp(const char *path);
Stamp file_stamp_of(const char *path, const struct stat *status);
bool file_clock_is_coarse(const struct stat *status);

/* Has the next read go to the disk. exFAT through FUSE caches each spelling of a name by itself,
 * and goes on giving old bytes under the others. */
void file_drop_cache(const char *path);

/* The bytes_hash of all of a file, or 0 if it cannot be read. */
uint64_t file_digest(const char *path);

/* Nanoseconds since 1970. */
enum { FILE_SECOND = 1000000000 };
#define FILE_LONGEST_TICK (2 * (int64_t)FILE_SECOND) /* of any disk's clock: FAT's */
int64_t file_mtime(const struct stat *status);
int64_t file_ctime(const struct stat *status);

bool file_exists(const char *path);

/* The file that a name in the settings means: itself, or the output that would lie there but for
 * ASSET_OUT, or one of those in other capitals. NULL if there is none. */
const char *file_find(Arena *arena, const char *path);

/* Opens the regular file that file_find gives, or gives -1. A missing one is a refused input. */
int file_open(Task *task, const char *path, struct stat *status);

/* Refuses a file above `limit` bytes without reading it. A zero byte follows the content. */
bool file_read(Task *task, const char *path, size_t limit, Bytes *content);

/* A file of ours that is never cut short in place, without a copy; no bytes if it cannot be read.
 */
Bytes file_map(Arena *arena, const char *path, struct stat *status);

/* Up to `size` - 1 leading bytes and a zero; none if the file cannot be read. */
size_t file_peek(const char *path, char *start, size_t size);

/* Names that start so are files on their way to their place. */
#define FILE_DRAFT_PREFIX ".opensnes-draft-"

/* A file written in full beside its place, so that putting it there cannot half fail. */
typedef struct {
    const char *path, *draft_path;
    int descriptor;
} Draft;

bool draft_write(Task *task, const char *path, Bytes content, Draft *draft);
bool draft_publish(Task *task, Draft *draft, Stamp *stamp);
void draft_discard(Draft *draft); /* does nothing to a published or zeroed draft */

/* Whether the draft's writer was killed. */
bool draft_is_abandoned(const char *draft_path);

/* Replaces a file whole, making its folders. */
bool file_write(Task *task, const char *path, Bytes content);

/* The same, but a file that holds these bytes already keeps its date. */
bool file_update(Task *task, const char *path, Bytes content);

/* Whether the file holds exactly these bytes; `stamp` is then of the file that was compared. */
bool file_holds(const char *path, Bytes content, Stamp *stamp);

bool file_make_folders(Task *task, const char *folder);

/* Removes a file, or a folder with all in it. Follows no link. What is not there is no error. */
bool file_remove(Task *task, const char *path);

#endif

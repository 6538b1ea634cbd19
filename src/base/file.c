#include "base/file.h"

#include "base/out.h"
#include "base/path.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

#ifndef MAP_POPULATE
#define MAP_POPULATE 0
#endif

/* O_NONBLOCK keeps a named pipe from hanging the build; regular files ignore it. */
enum { READ_FLAGS = O_RDONLY | O_NONBLOCK | O_CLOEXEC };

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)((uint64_t)time.tv_sec * FILE_SECOND + (uint64_t)time.tv_nsec);
}

int64_t file_mtime(const struct stat *status)
{
    return nanoseconds(status->st_mtim);
}

int64_t file_ctime(const struct stat *status)
{
    return nanoseconds(status->st_ctim);
}

bool file_clock_is_coarse(const struct stat *status)
{
    enum { TICK_OF_EXFAT = FILE_SECOND / 100 };
    return status->st_mtim.tv_nsec % TICK_OF_EXFAT == 0 &&
           status->st_ctim.tv_nsec % TICK_OF_EXFAT == 0;
}

Stamp file_stamp_of(const char *path, const struct stat *status)
{
    uint64_t marks[] = {(uint64_t)status->st_size, status->st_ino, (uint64_t)file_mtime(status),
                        (uint64_t)file_ctime(status)};
    if (file_clock_is_coarse(status))
        marks[1] = marks[3] = file_digest(path);
    return bytes_hash(marks, sizeof marks) | 1;
}

bool file_is_pattern(const char *path)
{
    return text_starts_with(path_name(path), "*.");
}

Texts file_matches(Arena *arena, const char *pattern)
{
    const char *folder = path_folder(arena, pattern), *end = path_name(pattern) + 1;
    Texts paths = {0};
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (entry->d_name[0] != '.' && text_ends_with(entry->d_name, end))
            ARRAY_PUSH(arena, &paths, path_join(arena, folder, entry->d_name));
    if (listing)
        closedir(listing);
    texts_sort(&paths);
    return paths;
}

static Stamp stamp_of_pattern(const char *pattern)
{
    Task listing = {0};
    Texts paths = file_matches(&listing.arena, pattern);
    Stamp stamp = STAMP_MISSING;
    FOR_EACH (path, paths)
        stamp = (stamp + bytes_hash(*path, strlen(*path))) | 1;
    task_free(&listing);
    return stamp;
}

Stamp file_stamp(const char *path)
{
    if (file_is_pattern(path))
        return stamp_of_pattern(path);
    struct stat status;
    return stat(path, &status) == 0 ? file_stamp_of(path, &status) : STAMP_MISSING;
}

void file_drop_cache(const char *path)
{
    int descriptor = open(path, READ_FLAGS);
    if (descriptor < 0)
        return;
#ifdef __linux__
    posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
#endif
    close(descriptor);
}

uint64_t file_digest(const char *path)
{
    enum { LARGEST_FILE = 1 << 30 };
    Task reading = {0};
    Bytes content;
    bool read = file_read(&reading, path, LARGEST_FILE, &content);
    uint64_t digest = read ? bytes_hash(content.data, content.size) : 0;
    task_free(&reading);
    return digest;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

static const char *find_in_any_case(Arena *arena, const char *path)
{
    if (file_exists(path))
        return path;
    const char *folder = path_folder(arena, path), *found = NULL;
    folder = text_equal(folder, path) ? NULL : find_in_any_case(arena, folder);
    DIR *listing = folder ? opendir(folder) : NULL;
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (strcasecmp(entry->d_name, path_name(path)) == 0 &&
            (!found || strcmp(entry->d_name, path_name(found)) < 0))
            found = path_join(arena, folder, entry->d_name);
    if (listing)
        closedir(listing);
    return found && file_exists(found) ? found : NULL;
}

const char *file_find(Arena *arena, const char *path)
{
    const char *found = find_in_any_case(arena, path);
    return found || !out_folder() ? found : find_in_any_case(arena, out_path(arena, path));
}

static int open_found(const char *path)
{
    int descriptor = open(path, READ_FLAGS);
    if (descriptor >= 0 || errno != ENOENT)
        return descriptor;
    Arena arena = {0};
    const char *found = file_find(&arena, path);
    descriptor = open(found ? found : path, READ_FLAGS);
    int reason = errno;
    arena_free(&arena);
    errno = reason;
    return descriptor;
}

int file_open(Task *task, const char *path, struct stat *status)
{
    int descriptor = open_found(path);
    if (descriptor < 0 && (errno == ENOENT || errno == ENOTDIR))
        task_refuse(task, path, "no such file; restore it, or correct the name");
    else if (descriptor < 0 || fstat(descriptor, status) != 0)
        task_fail_errno(task, path, "read");
    else if (!S_ISREG(status->st_mode))
        task_refuse(task, path, "is %s; name a file",
                    S_ISDIR(status->st_mode) ? "a folder" : "not a regular file");
    else
        return descriptor;
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}

/* Reads until `size` bytes or the end; -1 on an error. */
static ssize_t read_fully(int descriptor, void *into, size_t size)
{
    size_t done = 0;
    while (done < size) {
        ssize_t got = read(descriptor, (char *)into + done, size - done);
        if (got < 0)
            return -1;
        if (got == 0)
            break;
        done += (size_t)got;
    }
    return (ssize_t)done;
}

bool file_read(Task *task, const char *path, size_t limit, Bytes *content)
{
    struct stat status;
    int descriptor = file_open(task, path, &status);
    if (descriptor < 0)
        return false;
    size_t size = (size_t)status.st_size;
    if (size > limit) {
        close(descriptor);
        return task_refuse(task, path, "has %zu bytes; the limit for such a file is %zu", size,
                           limit);
    }
    uint8_t *data = ARENA_RAW(&task->arena, uint8_t, size + 1);
    ssize_t got = read_fully(descriptor, data, size);
    bool done = got >= 0 || task_fail_errno(task, path, "read");
    close(descriptor);
    if (done) {
        data[got] = 0;
        *content = (Bytes){data, (size_t)got};
    }
    return done;
}

static void unmap(void *mapping)
{
    const Bytes *bytes = mapping;
    munmap((void *)bytes->data, bytes->size);
}

Bytes file_map(Arena *arena, const char *path, struct stat *status)
{
    enum { WORTH_MAPPING = 32768 };
    int descriptor = open(path, READ_FLAGS);
    if (descriptor < 0)
        return (Bytes){0};
    Bytes *bytes = ARENA_NEW(arena, Bytes, 1);
    size_t size = fstat(descriptor, status) == 0 ? (size_t)status->st_size : 0;
    void *data = size < WORTH_MAPPING
                     ? MAP_FAILED
                     : mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
    if (data != MAP_FAILED) {
        arena_on_free(arena, unmap, bytes);
    } else {
        data = ARENA_RAW(arena, uint8_t, size);
        ssize_t got = read_fully(descriptor, data, size);
        size = (size_t)MAX(0, got);
    }
    close(descriptor);
    return *bytes = (Bytes){data, size};
}

size_t file_peek(const char *path, char *start, size_t size)
{
    int descriptor = open_found(path);
    ssize_t got = descriptor < 0 ? 0 : read(descriptor, start, size - 1);
    if (descriptor >= 0)
        close(descriptor);
    size_t length = got < 0 ? 0 : (size_t)got;
    start[length] = 0;
    return length;
}

bool file_holds(const char *path, Bytes content, Stamp *stamp)
{
    struct stat status;
    int descriptor = open(path, READ_FLAGS);
    if (descriptor < 0)
        return false;
    bool same = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
                (size_t)status.st_size == content.size;
    uint8_t piece[32768];
    for (size_t at = 0; same && at < content.size; at += sizeof piece) {
        size_t size = MIN(sizeof piece, content.size - at);
        same = read_fully(descriptor, piece, size) == (ssize_t)size &&
               memcmp(piece, content.data + at, size) == 0;
    }
    close(descriptor);
    if (same)
        *stamp = file_stamp_of(path, &status);
    return same;
}

bool file_make_folders(Task *task, const char *folder)
{
    if (mkdir(folder, 0777) == 0 || errno == EEXIST)
        return true;
    const char *parent = errno == ENOENT ? path_folder(&task->arena, folder) : folder;
    if (!text_equal(parent, folder)) {
        if (!file_make_folders(task, parent))
            return false;
        if (mkdir(folder, 0777) == 0 || errno == EEXIST)
            return true;
    }
    return task_fail_errno(task, folder, "make the folder");
}

bool draft_write(Task *task, const char *path, Bytes content, Draft *draft)
{
    enum { FLAGS = O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC };
    const char *folder = path_folder(&task->arena, path);
    const char *draft_path =
        text_printf(&task->arena, "%s/" FILE_DRAFT_PREFIX "%ld-%llx", folder, (long)getpid(),
                    (unsigned long long)bytes_hash(path, strlen(path)));
    int descriptor = open(draft_path, FLAGS, 0666);
    if (descriptor < 0 && errno == ENOENT) {
        if (!file_make_folders(task, folder))
            return false;
        descriptor = open(draft_path, FLAGS, 0666);
    }
    if (descriptor < 0)
        return task_fail_errno(task, path, "write");
    /* The lock ends with the process, which is how draft_is_abandoned knows. */
    flock(descriptor, LOCK_EX | LOCK_NB);
    *draft = (Draft){path, draft_path, descriptor};
    for (size_t done = 0; done < content.size;) {
        ssize_t wrote = write(descriptor, content.data + done, content.size - done);
        if (wrote < 0) {
            task_fail_errno(task, path, "write");
            draft_discard(draft);
            return false;
        }
        done += (size_t)wrote;
    }
    return true;
}

bool draft_publish(Task *task, Draft *draft, Stamp *stamp)
{
    struct stat status;
    /* Renaming moves the ctime, and by the path we might see another process's file. */
    if (rename(draft->draft_path, draft->path) != 0 || fstat(draft->descriptor, &status) != 0) {
        task_fail_errno(task, draft->path, "write");
        draft_discard(draft);
        return false;
    }
    draft->draft_path = NULL;
    if (close(draft->descriptor) != 0)
        return task_fail_errno(task, draft->path, "write");
    /* The FAT family may date a file as it is closed. */
    *stamp = file_clock_is_coarse(&status) ? file_stamp(draft->path)
                                           : file_stamp_of(draft->path, &status);
    return true;
}

void draft_discard(Draft *draft)
{
    if (!draft->draft_path)
        return;
    close(draft->descriptor);
    unlink(draft->draft_path);
    draft->draft_path = NULL;
}

bool draft_is_abandoned(const char *draft_path)
{
    int descriptor = open(draft_path, READ_FLAGS);
    if (descriptor < 0)
        return false;
    bool abandoned = flock(descriptor, LOCK_SH | LOCK_NB) == 0;
    close(descriptor);
    return abandoned;
}

bool file_write(Task *task, const char *path, Bytes content)
{
    Draft draft;
    Stamp stamp;
    return draft_write(task, path, content, &draft) && draft_publish(task, &draft, &stamp);
}

bool file_update(Task *task, const char *path, Bytes content)
{
    Stamp stamp;
    return file_holds(path, content, &stamp) || file_write(task, path, content);
}

bool file_remove(Task *task, const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;
    DIR *folder = S_ISDIR(status.st_mode) ? opendir(path) : NULL;
    bool done = true;
    for (const struct dirent *entry; done && folder && (entry = readdir(folder));)
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            done = file_remove(task, path_join(&task->arena, path, entry->d_name));
    if (folder)
        closedir(folder);
    return done && (remove(path) == 0 || errno == ENOENT || task_fail_errno(task, path, "remove"));
}

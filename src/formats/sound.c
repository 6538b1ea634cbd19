#include "formats/sound.h"

#include "base/file.h"
#include "base/path.h"
#include "base/self.h"
#include "base/text.h"
#include "base/version.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

static bool read_all(int from, void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = read(from, (char *)data + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += (size_t)MAX(count, 0);
    }
    return true;
}

/* Returns 0, or the reason as an errno. Decoders chatter on stderr, so that is dropped. */
static int start_reader(char *const *arguments, int input, int output, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    int error = posix_spawn(child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static bool receive(Arena *arena, int from, SoundReply *reply)
{
    if (!read_all(from, reply, sizeof *reply))
        return false;
    size_t count = reply->refusal[0] ? 0 : reply->sound.intro + reply->sound.loop;
    reply->sound.samples = ARENA_RAW(arena, int16_t, count);
    return read_all(from, reply->sound.samples, count * sizeof(int16_t));
}

static bool ask_reader(Task *task, const char *path, char *const *arguments, int input,
                       SoundReply *reply)
{
    int ends[2], status = 0;
    if (pipe(ends) != 0)
        return task_fail_errno(task, path, "read");
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    pid_t child;
    int error = start_reader(arguments, input, ends[1], &child);
    close(ends[1]);
    bool answered = !error && receive(&task->arena, ends[0], reply);
    close(ends[0]);
    while (!error && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;

    if (WIFSIGNALED(status))
        return task_refuse(task, path, "is damaged, and stopped its decoder; save it again");
    if (answered && !status)
        return true;
    task_set_error(task, STATUS_FILE_SYSTEM, path, 0,
                   "cannot be read without %s: %s; build and install opensnes-assets again",
                   arguments[0],
                   error ? strerror(error) : "it is another version's, or lacks a library");
    return false;
}

bool sound_read(Task *task, const char *path, SoundRequest request, Sound *sound)
{
    Arena *arena = &task->arena;
    const char *self = self_path(task);
    struct stat status;
    int input = self ? file_open(task, path, &status) : -1;
    if (input < 0)
        return false;
    char *arguments[] = {text_printf(arena, "%s/" SOUND_READER, path_folder(arena, self)),
                         text_printf(arena, VERSION " %d %u %u %u %u", request.use,
                                     request.loop_start, request.loop_end, request.lowest_rate,
                                     request.highest_rate),
                         NULL};
    SoundReply reply;
    bool answered = ask_reader(task, path, arguments, input, &reply);
    close(input);
    if (!answered)
        return false;
    if (reply.refusal[0])
        return task_refuse(task, path, "%s", reply.refusal);
    *sound = reply.sound;
    return true;
}

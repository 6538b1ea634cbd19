/* Runs a command in a folder, and prints its wall time in microseconds, the peak memory of its
 * largest process in kilobytes, and its CPU time in microseconds. What the command prints goes to
 * stderr.
 *
 *   measure FOLDER COMMAND [ARGUMENT]... */
#include "image.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
enum { RSS_UNITS_PER_KILOBYTE = 1024 };
#else
enum { RSS_UNITS_PER_KILOBYTE = 1 };
#endif

extern char **environ; /* NOLINT(readability-redundant-declaration): POSIX has no header for it */

static long long microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

int main(int argc, char **argv)
{
    if (argc < 3)
        die("usage", "measure FOLDER COMMAND [ARGUMENT]...");
    if (chdir(argv[1]) != 0)
        die(argv[1], strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);

    pid_t child;
    int status;
    long long start = microseconds();
    int error = posix_spawnp(&child, argv[2], &actions, NULL, argv + 2, environ);
    if (error)
        die(argv[2], strerror(error));
    if (waitpid(child, &status, 0) < 0 || status != 0)
        die(argv[2], "failed");
    long long elapsed = microseconds() - start;

    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    long long cpu = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000LL +
                    usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    printf("%lld %ld %lld\n", elapsed, usage.ru_maxrss / RSS_UNITS_PER_KILOBYTE, cpu);
    posix_spawn_file_actions_destroy(&actions);
    return 0;
}

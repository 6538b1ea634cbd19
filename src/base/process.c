#include "base/process.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

bool process_run(const char *const *words, Buffer *output)
{
    int ends[2] = {-1, -1}, status = 0;
    if (output && pipe(ends) != 0)
        return false;
    pid_t child = fork();
    if (child == 0) {
        int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
        if (!output || (dup2(ends[1], STDOUT_FILENO) >= 0 && dup2(nowhere, STDERR_FILENO) >= 0))
            execvp(words[0], (char *const *)words);
        _exit(EXIT_FAILURE);
    }
    if (output) {
        close(ends[1]);
        char chunk[4096];
        for (ssize_t size; (size = read(ends[0], chunk, sizeof chunk)) > 0;)
            buffer_add(output, chunk, (size_t)size);
        close(ends[0]);
    }
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

#include "base/cpu.h"

#include "base/arena.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

static long setting(const char *variable, long otherwise)
{
    const char *text = getenv(variable);
    return text && *text ? strtol(text, NULL, 10) : otherwise;
}

static VectorLevel best_vector_level(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt"))
        return VECTOR_WIDE;
#endif
    return VECTOR_BASE;
}

/* Those that this process may use, which in a container are fewer than the machine's. */
static long processor_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                               : CPU_MOST_THREADS;
#else
    return sysconf(_SC_NPROCESSORS_ONLN);
#endif
}

Cpu cpu_detect(void)
{
    long threads = setting("OPENSNES_ASSETS_THREADS", processor_count());
    long best = best_vector_level(), vector = setting("OPENSNES_ASSETS_VECTOR", best);
    return (Cpu){(unsigned)MAX(1, MIN(threads, CPU_MOST_THREADS)),
                 (VectorLevel)MAX(0, MIN(vector, best))};
}

typedef struct {
    atomic_size_t next;
    atomic_uint workers;
    size_t count;
    CpuWork *work;
    void *context;
} Queue;

static void *drain(void *argument)
{
    Queue *queue = argument;
    unsigned worker = atomic_fetch_add(&queue->workers, 1);
    for (size_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->work(queue->context, index, worker);
    return NULL;
}

void cpu_for_each(unsigned threads, size_t count, CpuWork *work, void *context)
{
    Queue queue = {.count = count, .work = work, .context = context};
    pthread_t helpers[CPU_MOST_THREADS];
    size_t wanted = MIN(MIN(threads, count), CPU_MOST_THREADS), started = 0;
    /* As much stack as the first thread has: musl gives 128 KB, and macOS 512. */
    enum { STACK = 8 << 20 };
    pthread_attr_t large;
    pthread_attr_init(&large);
    pthread_attr_setstacksize(&large, STACK);
    /* A thread that cannot start leaves its share to the others. */
    while (started + 1 < wanted && pthread_create(&helpers[started], &large, drain, &queue) == 0)
        started++;
    pthread_attr_destroy(&large);
    drain(&queue);
    while (started)
        pthread_join(helpers[--started], NULL);
}

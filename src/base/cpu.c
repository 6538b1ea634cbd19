#include "base/cpu.h"

#include "base/arena.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __x86_64__
#include <cpuid.h>
#endif

static long setting(const char *variable, long otherwise)
{
    const char *text = getenv(variable);
    return text && *text ? strtol(text, NULL, 10) : otherwise;
}

/* __builtin_cpu_supports asks a dozen questions at start-up, and in a virtual machine each is a
 * trap. Every processor that can have its wide registers saved knows leaf 7. */
static VectorLevel best_vector_level(void)
{
#ifdef __x86_64__
    enum { BASIC = bit_OSXSAVE | bit_POPCNT, WIDE = bit_AVX2 | bit_BMI | bit_BMI2, SAVED = 6 };
    unsigned a, b, c, d;
    __cpuid(1, a, b, c, d);
    if ((c & BASIC) != BASIC)
        return VECTOR_BASE;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & SAVED) != SAVED)
        return VECTOR_BASE;
    __cpuid_count(7, 0, a, b, c, d);
    if ((b & WIDE) == WIDE)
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
    /* A thread that cannot start leaves its share to the others. */
    while (started + 1 < wanted && pthread_create(&helpers[started], NULL, drain, &queue) == 0)
        started++;
    drain(&queue);
    while (started)
        pthread_join(helpers[--started], NULL);
}

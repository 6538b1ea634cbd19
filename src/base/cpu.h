/* Threads and vector instructions. Neither may change a result. */
#ifndef BASE_CPU_H
#define BASE_CPU_H

#include <stddef.h>

typedef enum {
    VECTOR_NONE, /* plain C */
    VECTOR_BASE, /* what every processor of the family has: SSE2, NEON */
    VECTOR_WIDE  /* AVX2, with BMI2 and POPCNT */
} VectorLevel;

typedef struct {
    unsigned threads; /* 0 counts as 1 */
    VectorLevel vector;
} Cpu;

enum { CPU_MOST_THREADS = 16 };

/* What this machine offers, lowered by OPENSNES_ASSETS_THREADS and OPENSNES_ASSETS_VECTOR. */
Cpu cpu_detect(void);

/* Calls `work` once for each index below `count`, in any order, on up to `threads` threads.
 * `worker` is below `threads`, and no two calls with the same one overlap. */
typedef void CpuWork(void *context, size_t index, unsigned worker);
void cpu_for_each(unsigned threads, size_t count, CpuWork *work, void *context);

/* A file named *_kernel.c is compiled once per level, with KERNEL_LEVEL set to 0, 1 or 2.
 * It defines KERNEL_NAME(name); its header has KERNEL_DECLARE; callers use KERNEL_PICK. */
#define KERNEL_NAME(name) KERNEL_AT(name, KERNEL_LEVEL)
#define KERNEL_AT(name, level) KERNEL_PASTE(name, level)
#define KERNEL_PASTE(name, level) name##_level##level
#define KERNEL_DECLARE(FunctionType, name) FunctionType name##_level0, name##_level1, name##_level2
#define KERNEL_PICK(level, name)                                                                   \
    ((level) == VECTOR_WIDE   ? name##_level2                                                      \
     : (level) == VECTOR_BASE ? name##_level1                                                      \
                              : name##_level0)

#endif

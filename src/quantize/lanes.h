/* 32-bit integers side by side, for a *_kernel.c: as many as its level has, one in plain C.
 * C's operators work on them; these are the few things that C cannot say. */
#ifndef QUANTIZE_LANES_H
#define QUANTIZE_LANES_H

#include "quantize/cluster/center.h"

#include <stdint.h>
#include <string.h>

#if KERNEL_LEVEL == 2 && defined(__AVX2__)
#include <immintrin.h>
#define LANES 8
#elif KERNEL_LEVEL > 0 && defined(__SSE2__)
#include <emmintrin.h>
#define LANES 4
#elif KERNEL_LEVEL > 0 && defined(__aarch64__)
#include <arm_neon.h>
#define LANES 4
#else
#define LANES 1
#endif

#if LANES > 1
typedef int32_t Lanes __attribute__((vector_size(4 * LANES)));
typedef uint32_t UnsignedLanes __attribute__((vector_size(4 * LANES)));
typedef float Floats __attribute__((vector_size(4 * LANES)));
#else
typedef int32_t Lanes;
typedef uint32_t UnsignedLanes;
typedef float Floats;
#endif

static inline Lanes lanes_of(int32_t value)
{
    return (Lanes){0} + value;
}

static inline Lanes lanes_load(const void *from)
{
    Lanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline void lanes_store(void *to, Lanes lanes)
{
    memcpy(to, &lanes, sizeof lanes);
}

/* Takes each lane as two signed 16-bit halves, and adds the products of like halves. */
static inline Lanes lanes_dot(Lanes a, Lanes b)
{
#if LANES == 8
    return (Lanes)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#elif LANES == 1
    return (int16_t)a * (int16_t)b + (a >> 16) * (b >> 16);
#elif defined(__SSE2__)
    return (Lanes)_mm_madd_epi16((__m128i)a, (__m128i)b);
#else
    return (Lanes)vpaddq_s32(vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b)),
                             vmull_high_s16((int16x8_t)a, (int16x8_t)b));
#endif
}

/* The keys of some places for one centre. */
static inline Lanes lanes_key(Lanes red_green, Lanes blue, const Center *center)
{
    return lanes_of(center->base) - lanes_dot(red_green, lanes_of(center->red_green)) -
           lanes_dot(blue, lanes_of(center->blue));
}

static inline Lanes lanes_min(Lanes a, Lanes b)
{
#if LANES == 8
    return (Lanes)_mm256_min_epi32((__m256i)a, (__m256i)b);
#elif LANES == 1
    return a < b ? a : b;
#elif defined(__SSE2__)
    return b ^ ((a ^ b) & (a < b));
#else
    return (Lanes)vminq_s32((int32x4_t)a, (int32x4_t)b);
#endif
}

static inline Lanes lanes_max(Lanes a, Lanes b)
{
#if LANES == 8
    return (Lanes)_mm256_max_epi32((__m256i)a, (__m256i)b);
#else
    return a ^ b ^ lanes_min(a, b);
#endif
}

/* The least of all the lanes. */
static inline int32_t lanes_least(Lanes a)
{
#if LANES == 8
    a = lanes_min(a, (Lanes){a[4], a[5], a[6], a[7], a[0], a[1], a[2], a[3]});
    a = lanes_min(a, (Lanes){a[2], a[3], a[0], a[1], a[6], a[7], a[4], a[5]});
    return MIN(a[0], a[1]);
#elif LANES == 1
    return a;
#else
    a = lanes_min(a, (Lanes){a[2], a[3], a[0], a[1]});
    return MIN(a[0], a[1]);
#endif
}

/* Bit i is set if lane i is above zero. */
static inline unsigned lanes_positive(Lanes a)
{
#if LANES == 8
    return (unsigned)_mm256_movemask_ps((__m256)(a > 0));
#elif LANES == 1
    return a > 0;
#elif defined(__SSE2__)
    return (unsigned)_mm_movemask_ps((__m128)(a > 0));
#else
    return vaddvq_u32((uint32x4_t)((a > 0) & (Lanes){1, 2, 4, 8}));
#endif
}

/* Every lane's bits: `a` where `x` is less than `y`, else `b`. */
static inline Lanes lanes_where_less(Lanes x, Lanes y, Lanes a, Lanes b)
{
#if LANES == 1
    return x < y ? a : b;
#else
    return b ^ ((a ^ b) & (x < y));
#endif
}

static inline Floats floats_from(Lanes a)
{
#if LANES == 1
    return (float)a;
#else
    return __builtin_convertvector(a, Floats);
#endif
}

static inline Floats floats_load(const float *from)
{
    Floats floats;
    memcpy(&floats, from, sizeof floats);
    return floats;
}

static inline void floats_store(float *to, Floats floats)
{
    memcpy(to, &floats, sizeof floats);
}

/* Floats that are not negative sort as their bits do. */
static inline Lanes floats_bits(Floats a)
{
    return lanes_load(&a);
}

static inline Floats floats_min(Floats a, Floats b)
{
#if LANES == 8
    return _mm256_min_ps(a, b);
#elif LANES == 1
    return a < b ? a : b;
#elif defined(__SSE2__)
    return _mm_min_ps(a, b);
#else
    return (Floats)vminq_f32((float32x4_t)a, (float32x4_t)b);
#endif
}

static inline Floats floats_of(float value)
{
    return value - (Floats){0};
}

#endif

// A SIMD vector of sixteen 16-bit lanes. A plain value that owns nothing. Compilers do not reliably
// vectorize such short loops, so this uses vector types.
#pragma once

#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { LANES = 16 };

typedef int16_t HalfRow __attribute__((vector_size(16)));
typedef uint16_t WrappingHalfRow __attribute__((vector_size(16)));

typedef union {
    int16_t lanes[LANES];
    HalfRow halves[2];
    WrappingHalfRow wrapping[2]; // for sums, whose overflow must be defined
} Row;

// The parts of a dot product. Adding them up is the slow step, so it is left to the last.
typedef int32_t Products __attribute__((vector_size(16)));

static inline Row row_add(Row a, Row b)
{
    return (Row){.wrapping = {a.wrapping[0] + b.wrapping[0], a.wrapping[1] + b.wrapping[1]}};
}

static inline Row row_subtract(Row a, Row b)
{
    return (Row){.wrapping = {a.wrapping[0] - b.wrapping[0], a.wrapping[1] - b.wrapping[1]}};
}

#ifdef __SSE2__
static inline HalfRow half_row_rectify(HalfRow half)
{
    return (HalfRow)_mm_max_epi16((__m128i)half, _mm_setzero_si128());
}

static inline Products half_row_multiply(HalfRow a, HalfRow b)
{
    return (Products)_mm_madd_epi16((__m128i)a, (__m128i)b);
}
#else
static inline HalfRow half_row_rectify(HalfRow half)
{
    return half & (half > 0);
}

static inline Products half_row_multiply(HalfRow a, HalfRow b)
{
    return (Products){a[0] * b[0] + a[1] * b[1], a[2] * b[2] + a[3] * b[3],
                      a[4] * b[4] + a[5] * b[5], a[6] * b[6] + a[7] * b[7]};
}
#endif

// ReLU: makes the negative lanes zero.
static inline Row row_rectify(Row row)
{
    return (Row){.halves = {half_row_rectify(row.halves[0]), half_row_rectify(row.halves[1])}};
}

static inline Products row_multiply(Row a, Row b)
{
    return half_row_multiply(a.halves[0], b.halves[0]) +
           half_row_multiply(a.halves[1], b.halves[1]);
}

static inline int products_sum(Products products)
{
    products += (Products){products[2], products[3], products[0], products[1]};
    return products[0] + products[1];
}

// Sixteen small integers in one vector. A plain value that owns nothing.
//
// Compilers do not reliably vectorize such short loops, so each operation is spelt out: for AVX2 in
// a file that defines USE_AVX2, and otherwise for the 128 bits of SSE2 or NEON. All give the same
// results. Sums wrap around, so an overflow is harmless.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __x86_64__
#define AVX2_TARGET __attribute__((target("avx2,bmi,bmi2")))
#else
#define AVX2_TARGET
#endif

// Whether a function marked AVX2_TARGET may be called.
static inline bool processor_has_avx2(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

enum { LANES = 16 };

typedef uint16_t Vector128 __attribute__((vector_size(16)));
typedef uint16_t Vector256 __attribute__((vector_size(32), aligned(16)));
typedef uint32_t Sums128 __attribute__((vector_size(16)));
typedef uint32_t Sums256 __attribute__((vector_size(32), aligned(16)));

typedef union {
    int16_t lanes[LANES];
    Vector128 halves[2];
    Vector256 whole;
} Row;

// A sum of products for each two neighbouring lanes of a Row.
typedef union {
    int32_t lanes[LANES / 2];
    Sums128 halves[2];
    Sums256 whole;
} Sums;

#ifdef USE_AVX2
#include <immintrin.h>

// Marks every function that handles rows.
#define VECTOR_CODE static inline AVX2_TARGET

VECTOR_CODE Row row_add(Row a, Row b)
{
    return (Row){.whole = a.whole + b.whole};
}

VECTOR_CODE Row row_subtract(Row a, Row b)
{
    return (Row){.whole = a.whole - b.whole};
}

// Makes the negative lanes zero.
VECTOR_CODE Row row_relu(Row row)
{
    return (Row){.whole = (Vector256)_mm256_max_epi16((__m256i)row.whole, _mm256_setzero_si256())};
}

VECTOR_CODE Sums sums_add_products(Sums sums, Row a, Row b)
{
    __m256i products = _mm256_madd_epi16((__m256i)a.whole, (__m256i)b.whole);
    return (Sums){.whole = sums.whole + (Sums256)products};
}

VECTOR_CODE Row row_repeat(uint32_t two_lanes)
{
    return (Row){.whole = (Vector256)((Sums256){0} + two_lanes)};
}

// Shifts the sums of both to the right, and saturates them to 16 bits.
VECTOR_CODE Row sums_narrow(Sums first, Sums second, int shift)
{
    __m256i packed = _mm256_packs_epi32(_mm256_srai_epi32((__m256i)first.whole, shift),
                                        _mm256_srai_epi32((__m256i)second.whole, shift));
    return (Row){.whole = (Vector256)_mm256_permute4x64_epi64(packed, _MM_SHUFFLE(3, 1, 2, 0))};
}

VECTOR_CODE Sums128 sums_fold(Sums sums)
{
    __m256i whole = (__m256i)sums.whole;
    return (Sums128)_mm256_castsi256_si128(whole) + (Sums128)_mm256_extracti128_si256(whole, 1);
}
#else
#define VECTOR_CODE static inline

#if defined(__SSE2__)
#include <emmintrin.h>

static inline Vector128 half_relu(Vector128 half)
{
    return (Vector128)_mm_max_epi16((__m128i)half, _mm_setzero_si128());
}

static inline Sums128 half_products(Vector128 a, Vector128 b)
{
    return (Sums128)_mm_madd_epi16((__m128i)a, (__m128i)b);
}
#elif defined(__aarch64__)
#include <arm_neon.h>

static inline Vector128 half_relu(Vector128 half)
{
    return (Vector128)vmaxq_s16((int16x8_t)half, vdupq_n_s16(0));
}

static inline Sums128 half_products(Vector128 a, Vector128 b)
{
    int32x4_t low = vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b));
    return (Sums128)vpaddq_s32(low, vmull_high_s16((int16x8_t)a, (int16x8_t)b));
}
#else
static inline Vector128 half_relu(Vector128 half)
{
    return half & (Vector128)(half <= INT16_MAX);
}

static inline Sums128 half_products(Vector128 a, Vector128 b)
{
    Sums128 sums = {0};
    for (int lane = 0; lane < LANES / 2; lane++)
        sums[lane / 2] += (uint32_t)((int16_t)a[lane] * (int16_t)b[lane]);
    return sums;
}
#endif

static inline Row row_add(Row a, Row b)
{
    return (Row){.halves = {a.halves[0] + b.halves[0], a.halves[1] + b.halves[1]}};
}

static inline Row row_subtract(Row a, Row b)
{
    return (Row){.halves = {a.halves[0] - b.halves[0], a.halves[1] - b.halves[1]}};
}

static inline Row row_relu(Row row)
{
    return (Row){.halves = {half_relu(row.halves[0]), half_relu(row.halves[1])}};
}

static inline Sums sums_add_products(Sums sums, Row a, Row b)
{
    return (Sums){.halves = {sums.halves[0] + half_products(a.halves[0], b.halves[0]),
                             sums.halves[1] + half_products(a.halves[1], b.halves[1])}};
}

static inline Row row_repeat(uint32_t two_lanes)
{
    Vector128 half = (Vector128)((Sums128){0} + two_lanes);
    return (Row){.halves = {half, half}};
}

static inline Row sums_narrow(Sums first, Sums second, int shift)
{
    Row row;
    for (int lane = 0; lane < LANES; lane++) {
        int sum = (lane < LANES / 2 ? first : second).lanes[lane % (LANES / 2)] >> shift;
        row.lanes[lane] = (int16_t)(sum < INT16_MIN ? INT16_MIN
                                    : sum > INT16_MAX ? INT16_MAX
                                                      : sum);
    }
    return row;
}

static inline Sums128 sums_fold(Sums sums)
{
    return sums.halves[0] + sums.halves[1];
}
#endif

VECTOR_CODE int32_t sums_total(Sums sums)
{
    Sums128 half = sums_fold(sums);
    half += (Sums128){half[2], half[3], half[0], half[1]};
    half += (Sums128){half[1], half[0], half[3], half[2]};
    return (int32_t)half[0];
}

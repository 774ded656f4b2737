// The one place for what differs between compilers.
#ifndef ATH_BASE_COMPILER_H
#define ATH_BASE_COMPILER_H

#include <stdint.h>

#define ATH_COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof *(array)))
#define ATH_MIN(a, b) ((a) < (b) ? (a) : (b))
#define ATH_MAX(a, b) ((a) > (b) ? (a) : (b))

#if defined(__GNUC__)

#if defined(__OPTIMIZE_SIZE__)
#define ATH_INLINE static inline
#else
#define ATH_INLINE static inline __attribute__((always_inline))
#endif
#define ATH_NOINLINE __attribute__((noinline))
#define ATH_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ATH_PREFETCH(address) __builtin_prefetch(address)
#if defined(__MINGW32__) && !defined(__clang__)
// There `printf` means Microsoft's old dialect, though in C17 MinGW links a standard one.
#define ATH_PRINTF(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#else
#define ATH_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#endif

// `bits` must not be 0.
static inline uint32_t ath_lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}

static inline uint32_t ath_highest_bit(uint64_t bits) {
    return 63U - (uint32_t)__builtin_clzll(bits);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes it
static inline int64_t ath_atomic_add(int64_t *counter, int64_t change) {
    return __atomic_add_fetch(counter, change, __ATOMIC_ACQ_REL);
}

#else

#include <intrin.h>

#define ATH_INLINE static __forceinline
#define ATH_NOINLINE __declspec(noinline)
#define ATH_UNLIKELY(condition) (condition)
#define ATH_PREFETCH(address) ((void)(address))
#define ATH_PRINTF(format_at)

static inline uint32_t ath_lowest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return index;
}

static inline uint32_t ath_highest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return index;
}

static inline int64_t ath_atomic_add(int64_t *counter, int64_t change) {
    return _InterlockedExchangeAdd64(counter, change) + change;
}

#endif

// The bit that stands for `index` in its word of a bitset.
static inline uint64_t ath_bit(uint32_t index) {
    return UINT64_C(1) << (index & 63U);
}

#endif

// The two loops of kernels.c for which Clang does not find WebAssembly's best instructions. The results are the same.
#ifndef ATH_MATTER_KERNELS_WASM_H
#define ATH_MATTER_KERNELS_WASM_H

#include "matter/kernels.h"

#include <wasm_simd128.h>

enum { LANES = 8 };

// (a * b) >> 16, where neither is negative. There is only a rounded (a * b) >> 15, and the low half shows its carry.
ATH_INLINE v128_t multiply_high(v128_t a, v128_t b) {
    const v128_t carry = wasm_u16x8_shr(wasm_i16x8_mul(a, b), 15);
    return wasm_u16x8_shr(wasm_i16x8_sub(wasm_i16x8_q15mulr_sat(a, b), carry), 1);
}

// Takes the flow from the edges' room, and returns it.
ATH_INLINE v128_t give(v128_t wanted, const int16_t *spare, int16_t *room) {
    const v128_t left = wasm_v128_load(room);
    const v128_t moved = wasm_i16x8_min(wanted, wasm_i16x8_min(wasm_v128_load(spare), left));
    wasm_v128_store(room, wasm_i16x8_sub(left, moved));
    return moved;
}

// `count` is a multiple of LANES.
ATH_INLINE void cross_edges(int16_t *restrict flux, int16_t *restrict room_on, int16_t *restrict room_back,
                            const int16_t *restrict surface, const int16_t *restrict spare, int16_t rate, size_t step,
                            size_t count) {
    const v128_t rates = wasm_i16x8_splat(rate);
    for (size_t i = 0; i < count; i += LANES) {
        const v128_t drop = wasm_i16x8_sub(wasm_v128_load(surface + i), wasm_v128_load(surface + i + step));
        const v128_t wanted = multiply_high(wasm_i16x8_abs(drop), rates);
        const v128_t uphill = wasm_i16x8_shr(drop, 15);
        const v128_t on = give(wasm_v128_andnot(wanted, uphill), spare + i, room_on + i);
        const v128_t back = give(wasm_v128_and(wanted, uphill), spare + i + step, room_back + i);
        wasm_v128_store(flux + i, wasm_i16x8_sub(on, back));
    }
}

static void baseline_mark_deep(const int16_t *restrict depths, int16_t depth, uint64_t *restrict deep) {
    const v128_t least = wasm_i16x8_splat(depth);
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        for (uint32_t x = 0; x < ATH_CHUNK_WIDTH; x += 2 * LANES) {
            const int16_t *const cells = depths + ath_row_slot(row) + x;
            const v128_t flags = wasm_i8x16_narrow_i16x8(wasm_i16x8_ge(wasm_v128_load(cells), least),
                                                         wasm_i16x8_ge(wasm_v128_load(cells + LANES), least));
            deep[row] |= (uint64_t)wasm_i8x16_bitmask(flags) << x;
        }
    }
}

#endif

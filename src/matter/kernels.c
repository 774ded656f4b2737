// Plain loops of fixed length over 16-bit numbers, which compilers turn into vector code.
#include "matter/kernels.h"

#if defined(__wasm_simd128__)
#include "matter/kernels_wasm.h"
#endif

enum {
    WIDTH = ATH_CHUNK_WIDTH,
    HEIGHT = ATH_CHUNK_HEIGHT,
    // An edge is numbered as the cell to its left, or above it. Some of these join halo cells, and are never read.
    EDGES_ACROSS = ATH_STRIDE * HEIGHT,
    EDGES_DOWN = (ATH_STRIDE * (HEIGHT + 1) + 31) / 32 * 32,
    PADDED = ATH_PLANE_SIZE + 32,
};

_Static_assert(EDGES_DOWN + ATH_STRIDE <= PADDED, "the last edge must have a cell on each side");

ATH_INLINE int16_t least(int16_t a, int16_t b) {
    return (int16_t)ATH_MIN(a, b);
}

ATH_INLINE int16_t greatest(int16_t a, int16_t b) {
    return (int16_t)ATH_MAX(a, b);
}

ATH_INLINE bool any_in_row(const int16_t *row) {
    int16_t any = 0;
    for (uint32_t x = 0; x < WIDTH; x++) {
        any = (int16_t)(any | row[x]);
    }
    return any;
}

ATH_INLINE void merge_row(int16_t *restrict all, const int16_t *restrict row) {
    for (uint32_t x = 0; x < WIDTH; x++) {
        all[x] = (int16_t)(all[x] | row[x]);
    }
}

// `changes` is not 0 for each cell that has changed.
ATH_INLINE uint32_t sides_changed(const int16_t changes[ATH_CHUNK_CELLS]) {
    int16_t columns[WIDTH] = {0};
    for (size_t row = 0; row < HEIGHT; row++) {
        merge_row(columns, changes + row * WIDTH);
    }
    return (any_in_row(columns) ? ATH_INSIDE : 0U) | (uint32_t)any_in_row(changes) << ATH_ABOVE |
           (uint32_t)(columns[0] != 0) << ATH_LEFT | (uint32_t)(columns[WIDTH - 1] != 0) << ATH_RIGHT |
           (uint32_t)any_in_row(changes + ATH_CHUNK_CELLS - WIDTH) << ATH_BELOW;
}

ATH_INLINE void subtract(int16_t *restrict from, const int16_t *restrict depths, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        from[i] = (int16_t)(from[i] - depths[i]);
    }
}

// The height that is free under the ceiling, in `count` slots from `first`.
ATH_INLINE void find_space(int16_t *restrict space, const ath_fluid_chunk *chunk, uint32_t first, uint32_t count,
                           int16_t ceiling) {
    const int16_t *const bed = chunk->bed + first;
    for (uint32_t i = 0; i < count; i++) {
        space[i] = (int16_t)(ceiling - bed[i]);
    }
    for (uint32_t layers = chunk->liquids; layers; layers &= layers - 1) {
        subtract(space, chunk->depths[ath_lowest_bit(layers)] + first, count);
    }
}

// Flow

typedef struct flow_scratch {
    _Alignas(64) int16_t surface[PADDED];
    int16_t spare[PADDED]; // the most that a cell gives across one edge
    int16_t across[EDGES_ACROSS], down[EDGES_DOWN];
    // What is left of each edge's room, for fluid that goes this way.
    int16_t rightward[EDGES_ACROSS], leftward[EDGES_ACROSS], downward[EDGES_DOWN], upward[EDGES_DOWN];
    int16_t changes[ATH_CHUNK_CELLS];
} flow_scratch;

ATH_INLINE void quarter(int16_t *restrict room, const int16_t *restrict space, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        room[i] = (int16_t)((uint16_t)space[i] / 4U);
    }
}

ATH_INLINE void start_flow(flow_scratch *scratch, const ath_fluid_chunk *chunk, int16_t ceiling) {
    int16_t *const space = scratch->spare;
    memset(scratch->surface + ATH_PLANE_SIZE, 0, (PADDED - ATH_PLANE_SIZE) * sizeof(int16_t));
    memset(scratch->spare + ATH_PLANE_SIZE, 0, (PADDED - ATH_PLANE_SIZE) * sizeof(int16_t));
    memcpy(scratch->surface, chunk->bed, ATH_PLANE_SIZE * sizeof(int16_t));
    find_space(space, chunk, 0, ATH_PLANE_SIZE, ceiling);
    quarter(scratch->rightward, space + ATH_STRIDE + 1, EDGES_ACROSS);
    quarter(scratch->leftward, space + ATH_STRIDE, EDGES_ACROSS);
    quarter(scratch->downward, space + ATH_STRIDE, EDGES_DOWN);
    quarter(scratch->upward, space, EDGES_DOWN);
}

// Returns whether any cell has some to spare.
ATH_INLINE bool stack_layer(int16_t *restrict surface, int16_t *restrict spare, const int16_t *restrict depths,
                            int16_t residue) {
    int16_t any = 0;
    for (uint32_t i = 0; i < ATH_PLANE_SIZE; i++) {
        surface[i] = (int16_t)(surface[i] + depths[i]);
        spare[i] = (int16_t)((uint16_t)greatest((int16_t)(depths[i] - residue), 0) / 4U);
        any = (int16_t)(any | spare[i]);
    }
    return any;
}

#if defined(__wasm_simd128__)
_Static_assert(EDGES_ACROSS % LANES == 0 && EDGES_DOWN % LANES == 0, "edges are crossed a vector at a time");
#else
ATH_INLINE int16_t given(int16_t drop, int16_t rate, int16_t spare, int16_t room) {
    // The mask changes no rate. It shows Clang that a 16-bit multiplication will do.
    const int16_t wanted = (int16_t)((drop * (int16_t)(rate & INT16_MAX)) >> 16);
    return least(greatest(wanted, 0), least(spare, room));
}

// The net flow from each cell to the one `step` slots on.
ATH_INLINE void cross_edges(int16_t *restrict flux, int16_t *restrict room_on, int16_t *restrict room_back,
                            const int16_t *restrict surface, const int16_t *restrict spare, int16_t rate, size_t step,
                            size_t count) {
    for (size_t i = 0; i < count; i++) {
        const int16_t on = given((int16_t)(surface[i] - surface[i + step]), rate, spare[i], room_on[i]);
        const int16_t back = given((int16_t)(surface[i + step] - surface[i]), rate, spare[i + step], room_back[i]);
        room_on[i] = (int16_t)(room_on[i] - on);
        room_back[i] = (int16_t)(room_back[i] - back);
        flux[i] = (int16_t)(on - back);
    }
}
#endif

ATH_INLINE void move_row(int16_t *restrict depths, int16_t *restrict changes, int16_t *restrict wet,
                         const int16_t *restrict across, const int16_t *restrict down) {
    for (size_t x = 0; x < WIDTH; x++) {
        const int16_t change = (int16_t)(across[x] - across[x + 1] + down[x] - down[x + ATH_STRIDE]);
        depths[x] = (int16_t)(depths[x] + change);
        changes[x] = (int16_t)(changes[x] | change);
        wet[x] = (int16_t)(wet[x] | depths[x]);
    }
}

// Returns the sum.
ATH_INLINE int32_t thin_row(int16_t *restrict depths, int16_t *restrict changes, int16_t most) {
    int32_t sum = 0;
    for (size_t x = 0; x < WIDTH; x++) {
        const int16_t lost = least(depths[x], most);
        depths[x] = (int16_t)(depths[x] - lost);
        changes[x] = (int16_t)(changes[x] | lost);
        sum += lost;
    }
    return sum;
}

// Starts to fetch a row's share of a plane, if there is one. A little at a time, this hides behind the arithmetic.
ATH_INLINE void warm_plane(const int16_t *plane, size_t row) {
    enum { LINE = 32, LINES = (ATH_PLANE_SIZE / LINE + HEIGHT - 1) / HEIGHT };
    for (size_t line = 0; plane && line < LINES; line++) {
        ATH_PREFETCH(plane + ATH_MIN((row * LINES + line) * LINE, ATH_PLANE_SIZE - 1U));
    }
}

// Moves a fluid by the flows across the edges, if there are any. A plane that then evaporates to nothing is dropped in
// the next tick.
ATH_INLINE void move_layer(ath_flow_job *job, flow_scratch *scratch, uint32_t layer, int16_t evaporates, bool flows) {
    int16_t *const depths = job->chunk->depths[layer];
    const int16_t *const next_depths = job->next ? job->next->depths[layer] : NULL;
    const int16_t *const next_bed = job->next && layer == ath_lowest_bit(job->chunk->present) ? job->next->bed : NULL;
    int16_t wet[WIDTH] = {0};
    for (size_t row = 0; row < HEIGHT; row++) {
        warm_plane(next_depths, row);
        warm_plane(next_bed, row);
        if (flows) {
            move_row(depths + ath_row_slot((uint32_t)row), scratch->changes + row * WIDTH, wet,
                     scratch->across + row * ATH_STRIDE, scratch->down + row * ATH_STRIDE + 1);
        } else {
            merge_row(wet, depths + ath_row_slot((uint32_t)row));
        }
    }
    job->emptied |= any_in_row(wet) ? 0 : ath_layer_bit(layer);
    for (size_t row = 0; evaporates && row < HEIGHT; row++) {
        job->evaporated[layer] +=
            thin_row(depths + ath_row_slot((uint32_t)row), scratch->changes + row * WIDTH, evaporates);
    }
}

// Returns false, and finds none, for a liquid that lies no deeper than its residue.
ATH_INLINE bool find_liquid_flows(flow_scratch *scratch, const int16_t *depths, ath_layer layer) {
    if (!stack_layer(scratch->surface, scratch->spare, depths, layer.residue)) {
        return false;
    }
    cross_edges(scratch->across, scratch->rightward, scratch->leftward, scratch->surface + ATH_STRIDE,
                scratch->spare + ATH_STRIDE, layer.rate, 1, EDGES_ACROSS);
    cross_edges(scratch->down, scratch->downward, scratch->upward, scratch->surface, scratch->spare, layer.rate,
                ATH_STRIDE, EDGES_DOWN);
    return true;
}

// An edge is shut if the higher of its two beds is at the ceiling. With a rate of at most a fifth, no cell ends above
// the fullest around it, and so none above the cap.
ATH_INLINE void diffuse(int16_t *restrict flux, const int16_t *restrict volumes, const int16_t *restrict bed,
                        int16_t ceiling, int16_t rate, size_t step, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const int16_t drop = (int16_t)(volumes[i] - volumes[i + step]);
        const int16_t moved = (int16_t)((greatest(drop, (int16_t)-drop) * (int16_t)(rate & INT16_MAX)) >> 16);
        const int16_t allowed = (int16_t)(greatest(bed[i], bed[i + step]) < ceiling ? moved : 0);
        flux[i] = (int16_t)(drop < 0 ? -allowed : allowed);
    }
}

ATH_INLINE void find_gas_flows(flow_scratch *scratch, const int16_t *volumes, const int16_t *bed, int16_t ceiling,
                               int16_t rate) {
    diffuse(scratch->across, volumes + ATH_STRIDE, bed + ATH_STRIDE, ceiling, rate, 1, EDGES_ACROSS);
    diffuse(scratch->down, volumes, bed, ceiling, rate, ATH_STRIDE, (size_t)ATH_STRIDE * (HEIGHT + 1));
}

ATH_INLINE void flow(ath_flow_job *job, const ath_layer *layers, int16_t ceiling) {
    const ath_fluid_chunk *const chunk = job->chunk;
    flow_scratch scratch;
    memset(scratch.changes, 0, sizeof scratch.changes);
    const uint32_t liquids = chunk->liquids;
    if (liquids) {
        start_flow(&scratch, chunk, ceiling);
    }
    for (uint32_t left = liquids; left; left &= left - 1) {
        const uint32_t layer = ath_lowest_bit(left);
        const bool flows = find_liquid_flows(&scratch, chunk->depths[layer], layers[layer]);
        move_layer(job, &scratch, layer, layers[layer].evaporates, flows);
    }
    for (uint32_t left = chunk->present & ~liquids; left; left &= left - 1) {
        const uint32_t layer = ath_lowest_bit(left);
        find_gas_flows(&scratch, chunk->depths[layer], chunk->bed, ceiling, layers[layer].rate);
        move_layer(job, &scratch, layer, layers[layer].evaporates, true);
    }
    job->changed = sides_changed(scratch.changes);
}

// Reactions. A cell's share is how much of a whole tick's reaction it has the fluids for, from 0 to 1.

ATH_INLINE void keep_met(int16_t *restrict met, const int16_t *restrict depths) {
    for (uint32_t x = 0; x < WIDTH; x++) {
        met[x] = least(met[x], depths[x]);
    }
}

ATH_INLINE void limit_shares(float *restrict shares, const int16_t *restrict depths, int16_t volume) {
    const float scale = 1 / (float)volume;
    for (uint32_t x = 0; x < WIDTH; x++) {
        const float share = (float)depths[x] * scale;
        shares[x] = ATH_MIN(shares[x], share);
    }
}

// Floats are fine enough that the share of a depth rounds back to that depth. Returns the sum.
ATH_INLINE int32_t share_out(int16_t *restrict portions, const float *restrict shares, int16_t volume) {
    int32_t sum = 0;
    for (uint32_t x = 0; x < WIDTH; x++) {
        const float halfway_up = shares[x] * (float)volume + 0.5F;
        portions[x] = (int16_t)(int32_t)halfway_up;
        sum += (int32_t)halfway_up;
    }
    return sum;
}

// Leaves in `portions` what does not fit.
ATH_INLINE void add_what_fits(int16_t *restrict depths, int16_t *restrict portions, const int16_t *restrict space) {
    for (uint32_t x = 0; x < WIDTH; x++) {
        const int16_t fitting = least(portions[x], space[x]);
        depths[x] = (int16_t)(depths[x] + fitting);
        portions[x] = (int16_t)(portions[x] - fitting);
    }
}

// Returns the sum of what is over the cap.
ATH_INLINE int32_t add_up_to_cap(int16_t *restrict volumes, const int16_t *restrict portions, int16_t cap) {
    int32_t over = 0;
    for (uint32_t x = 0; x < WIDTH; x++) {
        const int16_t fitting = least(portions[x], (int16_t)(cap - volumes[x]));
        volumes[x] = (int16_t)(volumes[x] + fitting);
        over += (int16_t)(portions[x] - fitting);
    }
    return over;
}

ATH_INLINE void react_in_row(ath_reaction_job *job, const ath_recipe *recipe, const int16_t *met, uint32_t slot,
                             int16_t ceiling) {
    int16_t *const *const depths = job->chunk->depths;
    float shares[WIDTH];
    int16_t volumes[WIDTH];
    for (uint32_t x = 0; x < WIDTH; x++) {
        shares[x] = met[x];
    }
    for (uint32_t i = 0; i < recipe->use_count; i++) {
        limit_shares(shares, depths[recipe->uses[i].layer] + slot, recipe->uses[i].volume);
    }
    for (uint32_t i = 0; i < recipe->use_count; i++) {
        job->used[i] += share_out(volumes, shares, recipe->uses[i].volume);
        subtract(depths[recipe->uses[i].layer] + slot, volumes, WIDTH);
    }
    for (uint32_t i = 0; i < recipe->make_count; i++) {
        const ath_term product = recipe->makes[i];
        if (product.cap) {
            job->made[i] += share_out(volumes, shares, product.volume);
            job->over_cap[i] += add_up_to_cap(depths[product.layer] + slot, volumes, product.cap);
            continue;
        }
        int16_t *const excess = job->excess[i] + slot;
        job->made[i] += share_out(excess, shares, product.volume);
        if (product.layer != ATH_NO_LAYER) {
            find_space(volumes, job->chunk, slot, WIDTH, ceiling);
            add_what_fits(depths[product.layer] + slot, excess, volumes);
        }
        job->has_excess |= any_in_row(excess);
    }
}

ATH_INLINE void react(ath_reaction_job *job, const ath_recipe *recipe, int16_t ceiling) {
    const ath_fluid_chunk *const chunk = job->chunk;
    for (uint32_t row = 0; row < HEIGHT; row++) {
        for (uint32_t layers = job->next ? recipe->meets | recipe->made : 0; layers; layers &= layers - 1) {
            warm_plane(job->next->depths[ath_lowest_bit(layers)], row);
        }
        int16_t met[WIDTH];
        for (uint32_t x = 0; x < WIDTH; x++) {
            met[x] = 1;
        }
        bool has_met = true;
        for (uint32_t layers = recipe->meets; layers && has_met; layers &= layers - 1) {
            keep_met(met, chunk->depths[ath_lowest_bit(layers)] + ath_row_slot(row));
            has_met = any_in_row(met);
        }
        if (!has_met) {
            continue;
        }
        for (int32_t x = 0; !job->changed; x++) {
            job->first = (ath_cell){chunk->corner.x + x, chunk->corner.y + (int32_t)row};
            job->changed = met[x] ? ATH_INSIDE : 0;
        }
        // Only the ends of the row tell sides apart; a bit between them stands for the rest.
        job->changed |= ath_sides_of_row(row, (uint64_t)met[0] | 2U | (uint64_t)met[WIDTH - 1] << 63U);
        react_in_row(job, recipe, met, ath_row_slot(row), ceiling);
    }
}

// Sets of cells

#if !defined(__wasm_simd128__)
// One multiplication gathers eight bytes of 0 or 1 into eight bits.
ATH_INLINE uint64_t pack_eight(const uint8_t *flags) {
    const uint64_t bytes = (uint64_t)flags[0] | (uint64_t)flags[1] << 8U | (uint64_t)flags[2] << 16U |
                           (uint64_t)flags[3] << 24U | (uint64_t)flags[4] << 32U | (uint64_t)flags[5] << 40U |
                           (uint64_t)flags[6] << 48U | (uint64_t)flags[7] << 56U;
    return bytes * UINT64_C(0x0102040810204080) >> 56U;
}

static void baseline_mark_deep(const int16_t *restrict depths, int16_t depth, uint64_t *restrict deep) {
    uint8_t flags[HEIGHT][WIDTH];
    for (uint32_t row = 0; row < HEIGHT; row++) {
        const int16_t *const cells = depths + ath_row_slot(row);
        for (uint32_t x = 0; x < WIDTH; x++) {
            flags[row][x] = cells[x] >= depth;
        }
    }
    for (uint32_t row = 0; row < HEIGHT; row++) {
        uint64_t bits = 0;
        for (uint32_t x = 0; x < WIDTH; x += 8) {
            bits |= pack_eight(&flags[row][x]) << x;
        }
        deep[row] |= bits;
    }
}
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): an attribute cannot be put in them
#define DEFINE_KERNELS(name, attributes)                                                                               \
    attributes static void name##_flow(ath_flow_job *job, const ath_layer *layers, int16_t ceiling) {                  \
        flow(job, layers, ceiling);                                                                                    \
    }                                                                                                                  \
    attributes static void name##_react(ath_reaction_job *job, const ath_recipe *recipe, int16_t ceiling) {            \
        react(job, recipe, ceiling);                                                                                   \
    }                                                                                                                  \
    static const ath_kernels name = {name##_flow, name##_react, name##_mark_deep}
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_KERNELS(baseline, );

#if defined(__GNUC__) && defined(__x86_64__)

#include <immintrin.h>

// No compiler finds these two instructions, which turn a comparison into bits, in a plain loop.
__attribute__((target("avx2"))) static void avx2_mark_deep(const int16_t *depths, int16_t depth, uint64_t *deep) {
    const __m256i below = _mm256_set1_epi16((int16_t)(depth - 1));
    for (uint32_t row = 0; row < HEIGHT; row++) {
        for (uint32_t x = 0; x < WIDTH; x += 32) {
            const __m256i *const cells = (const void *)(depths + ath_row_slot(row) + x);
            const __m256i flags = _mm256_packs_epi16(_mm256_cmpgt_epi16(_mm256_loadu_si256(cells), below),
                                                     _mm256_cmpgt_epi16(_mm256_loadu_si256(cells + 1), below));
            deep[row] |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(flags, 0xD8)) << x;
        }
    }
}

__attribute__((target("avx512bw"))) static void avx512_mark_deep(const int16_t *depths, int16_t depth, uint64_t *deep) {
    for (uint32_t row = 0; row < HEIGHT; row++) {
        for (uint32_t x = 0; x < WIDTH; x += 32) {
            const __m512i cells = _mm512_loadu_si512(depths + ath_row_slot(row) + x);
            deep[row] |= (uint64_t)_mm512_cmpge_epi16_mask(cells, _mm512_set1_epi16(depth)) << x;
        }
    }
}

DEFINE_KERNELS(avx2, __attribute__((target("avx2"))));
DEFINE_KERNELS(avx512, __attribute__((target("avx512bw,avx512vl"))));

const ath_kernels *ath_choose_kernels(ath_simd most) {
    if (most >= ATH_SIMD_AVX512 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) {
        return &avx512;
    }
    return most >= ATH_SIMD_AVX2 && __builtin_cpu_supports("avx2") ? &avx2 : &baseline;
}

#else

const ath_kernels *ath_choose_kernels(ath_simd most) {
    (void)most;
    return &baseline;
}

#endif

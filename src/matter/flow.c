// The flow phase. Awake chunks first copy their neighbours' borders, and then each moves its own fluid in place.
// Both sides of a border work out the same flow across it from the same numbers, so volume is exact.
#include "matter/state.h"

#include "base/parallel.h"

enum { CHUNKS_A_THREAD = 8 };

// The cells along one side of a chunk: its halo there, and the border of the neighbour that it copies.
typedef struct border {
    uint32_t halo, theirs, step, length;
} border;

enum { LAST_ROW = ATH_CHUNK_HEIGHT * ATH_STRIDE };

static const border borders[ATH_SIDES] = {
    [ATH_ABOVE] = {1, LAST_ROW + 1, 1, ATH_CHUNK_WIDTH},
    [ATH_LEFT] = {ATH_STRIDE, ATH_STRIDE + ATH_CHUNK_WIDTH, ATH_STRIDE, ATH_CHUNK_HEIGHT},
    [ATH_RIGHT] = {ATH_STRIDE + ATH_CHUNK_WIDTH + 1, ATH_STRIDE + 1, ATH_STRIDE, ATH_CHUNK_HEIGHT},
    [ATH_BELOW] = {LAST_ROW + ATH_STRIDE + 1, ATH_STRIDE + 1, 1, ATH_CHUNK_WIDTH},
};

static bool is_wet_along(const int16_t *theirs, border line) {
    for (uint32_t i = 0; i < line.length; i++) {
        if (theirs[line.theirs + i * line.step]) {
            return true;
        }
    }
    return false;
}

// The layers, other than `present`, that lie just outside a chunk.
static uint32_t layers_beside(const ath_matter *matter, const uint32_t around[ATH_SIDES], uint32_t present) {
    uint32_t beside = 0;
    for (uint32_t side = 0; side < ATH_SIDES; side++) {
        const ath_fluid_chunk *const other = matter->chunks[around[side]];
        for (uint32_t layers = other ? other->present & ~(present | beside) : 0; layers; layers &= layers - 1) {
            const uint32_t layer = ath_lowest_bit(layers);
            beside |= is_wet_along(other->depths[layer], borders[side]) ? ath_layer_bit(layer) : 0;
        }
    }
    return beside;
}

ATH_INLINE void fill_halo(int16_t *restrict ours, const ath_fluid_chunk *other, uint32_t layer, ath_side side) {
    static const int16_t dry[ATH_PLANE_SIZE];
    const border line = borders[side];
    const int16_t *restrict const theirs = other && other->depths[layer] ? other->depths[layer] : dry;
    for (size_t i = 0; i < line.length; i++) {
        ours[line.halo + i * line.step] = theirs[line.theirs + i * line.step];
    }
}

static void fill_halos(const ath_matter *matter, const ath_fluid_chunk *chunk, uint32_t layers) {
    for (; layers; layers &= layers - 1) {
        const uint32_t layer = ath_lowest_bit(layers);
        int16_t *const depths = chunk->depths[layer];
        // Written out, so that each is compiled for its own step and length.
        fill_halo(depths, matter->chunks[chunk->around[ATH_ABOVE]], layer, ATH_ABOVE);
        fill_halo(depths, matter->chunks[chunk->around[ATH_LEFT]], layer, ATH_LEFT);
        fill_halo(depths, matter->chunks[chunk->around[ATH_RIGHT]], layer, ATH_RIGHT);
        fill_halo(depths, matter->chunks[chunk->around[ATH_BELOW]], layer, ATH_BELOW);
    }
}

static void look_over_borders(void *task, uint32_t first, uint32_t end) {
    const ath_matter *const matter = ath_matter_of(task);
    for (uint32_t i = first; i < end; i++) {
        ath_fluid_chunk *const chunk = matter->chunks[matter->work.items[i]];
        const uint32_t present = chunk ? chunk->present : 0;
        uint32_t around[ATH_SIDES];
        ath_chunks_around(task, matter->work.items[i], around);
        matter->flow_jobs.items[i] = (ath_flow_job){.chunk = chunk, .arriving = layers_beside(matter, around, present)};
        fill_halos(matter, chunk, present);
    }
}

// Gives planes to the fluids that are about to enter a chunk, and drops the jobs of chunks that stay dry.
static void welcome_arrivals(ath_world *world) {
    ath_matter *const matter = ath_matter_of(world);
    matter->flow_jobs.count = 0;
    for (uint32_t i = 0; i < matter->work.count; i++) {
        const uint32_t arriving = matter->flow_jobs.items[i].arriving;
        ath_fluid_chunk *const chunk =
            arriving ? ath_need_chunk(world, matter->work.items[i]) : matter->flow_jobs.items[i].chunk;
        for (uint32_t layers = chunk ? arriving : 0; layers; layers &= layers - 1) {
            ath_need_depths(world, chunk, ath_lowest_bit(layers));
        }
        if (chunk && !world->memory.failed) {
            fill_halos(matter, chunk, arriving);
            matter->flow_jobs.items[matter->flow_jobs.count++].chunk = chunk;
        }
    }
}

static void move_fluids(void *task, uint32_t first, uint32_t end) {
    const ath_matter *const matter = ath_matter_of(task);
    for (uint32_t i = first; i < end; i++) {
        matter->flow_jobs.items[i].next = i + 1 < end ? matter->flow_jobs.items[i + 1].chunk : NULL;
        matter->kernels->flow(&matter->flow_jobs.items[i], ath_tables_of(task)->layers, matter->ceiling);
        ath_refresh_clouds(task, matter->flow_jobs.items[i].chunk);
    }
}

void ath_flow_phase(ath_world *world, ath_time elapsed, void *user) {
    (void)elapsed, (void)user;
    ath_matter *const matter = ath_matter_of(world);
    ath_run_springs(world);
    if (!ath_marks_take(&world->memory, &matter->agendas[ATH_TO_FLOW], &matter->work) || !matter->work.count ||
        !ATH_RESERVE(&world->memory, &matter->flow_jobs, matter->work.count)) {
        return;
    }
    ath_parallel_for(&world->def.threads, look_over_borders, world, matter->work.count, CHUNKS_A_THREAD);
    welcome_arrivals(world);
    ath_parallel_for(&world->def.threads, move_fluids, world, matter->flow_jobs.count, CHUNKS_A_THREAD);
    for (uint32_t i = 0; i < matter->flow_jobs.count; i++) {
        const ath_flow_job *const job = &matter->flow_jobs.items[i];
        const bool is_restless = !world->def.sleep && job->emptied != job->chunk->present;
        if (job->changed || is_restless) {
            ath_stir(world, job->chunk, is_restless ? ATH_EVERYWHERE : job->changed);
        }
        for (uint32_t layers = job->chunk->present; layers; layers &= layers - 1) {
            matter->ledgers[ath_lowest_bit(layers)].evaporated += job->evaporated[ath_lowest_bit(layers)];
        }
        ath_drop_layers(world, job->chunk, job->emptied);
    }
}

// The reaction phase: each reaction in turn, over the chunks that have changed and have its fluids.
#include "matter/state.h"

#include "base/parallel.h"
#include "ecs/events.h"

enum { CHUNKS_A_THREAD = 32 };

typedef struct reacting {
    const ath_world *world;
    const ath_recipe *recipe;
} reacting;

static void react_in_chunks(void *task, uint32_t first, uint32_t end) {
    const reacting *const now = task;
    const ath_matter *const matter = ath_matter_of(now->world);
    for (uint32_t i = first; i < end; i++) {
        ath_reaction_job *const job = &matter->reaction_jobs.items[i];
        job->next = i + 1 < end ? job[1].chunk : NULL;
        matter->kernels->react(job, now->recipe, matter->ceiling);
        if (job->changed && now->recipe->meets & ath_tables_of(now->world)->hiding) {
            ath_refresh_clouds(now->world, job->chunk);
        } else if (job->changed) {
            ath_thicken_clouds(now->world, job->chunk, now->recipe->made);
        }
    }
}

static void add_job(ath_world *world, ath_fluid_chunk *chunk, const ath_recipe *recipe) {
    ath_reaction_job job = {.chunk = chunk};
    for (uint32_t i = 0; i < recipe->make_count; i++) {
        if (recipe->makes[i].layer != ATH_NO_LAYER) {
            ath_need_depths(world, chunk, recipe->makes[i].layer);
        }
        job.excess[i] = recipe->makes[i].cap ? NULL : ath_take_plane(world);
    }
    (void)ATH_PUSH(&world->memory, &ath_matter_of(world)->reaction_jobs, job);
}

static void keep_excess(ath_world *world, const ath_fluid_chunk *chunk, const int16_t *excess, ath_term product) {
    for (int32_t y = 0; y < ATH_CHUNK_HEIGHT; y++) {
        for (int32_t x = 0; x < ATH_CHUNK_WIDTH; x++) {
            const ath_spill spill = {{chunk->corner.x + x, chunk->corner.y + y}, product.layer, excess[ath_slot(x, y)]};
            if (product.layer == ATH_NO_LAYER) {
                ath_leave_deposit(world, (ath_deposit){spill.cell, product.prefab, spill.volume});
            } else if (spill.volume) {
                (void)ATH_PUSH(&world->memory, &ath_matter_of(world)->spills, spill);
            }
        }
    }
}

static void collect_product(ath_world *world, const ath_recipe *recipe, uint32_t nth) {
    ath_matter *const matter = ath_matter_of(world);
    for (uint32_t i = 0; i < matter->reaction_jobs.count; i++) {
        const ath_reaction_job *const job = &matter->reaction_jobs.items[i];
        if (recipe->makes[nth].layer != ATH_NO_LAYER) {
            matter->ledgers[recipe->makes[nth].layer].made += job->made[nth];
            matter->ledgers[recipe->makes[nth].layer].overflowed += job->over_cap[nth];
        }
        if (job->has_excess && job->excess[nth]) {
            const ath_cause outer = ath_because(world, job->event, 0);
            keep_excess(world, job->chunk, job->excess[nth], recipe->makes[nth]);
            world->cause = outer;
        }
        ath_give_back(&matter->plane_stock, job->excess[nth]);
    }
}

static void finish_job(ath_world *world, ath_reaction_job *job, const ath_recipe *recipe) {
    ath_matter *const matter = ath_matter_of(world);
    ath_amount used = 0;
    for (uint32_t i = 0; i < recipe->use_count; i++) {
        matter->ledgers[recipe->uses[i].layer].used += job->used[i];
        used += job->used[i];
    }
    if (job->changed) {
        ath_stir(world, job->chunk, job->changed);
        job->event = ath_emit(world, (ath_event){.kind = ATH_EVENT_REACTED,
                                                 .what = recipe->reaction,
                                                 .amount = used,
                                                 .x = (int16_t)job->first.x,
                                                 .y = (int16_t)job->first.y});
    }
}

static void run_recipe(ath_world *world, const ath_recipe *recipe) {
    ath_matter *const matter = ath_matter_of(world);
    matter->reaction_jobs.count = 0;
    for (uint32_t i = 0; i < matter->work.count; i++) {
        ath_fluid_chunk *const chunk = matter->chunks[matter->work.items[i]];
        if (chunk && !(recipe->meets & ~chunk->present)) {
            add_job(world, chunk, recipe);
        }
    }
    if (world->memory.failed) {
        return;
    }
    ath_parallel_for(&world->def.threads, react_in_chunks, &(reacting){world, recipe}, matter->reaction_jobs.count,
                     CHUNKS_A_THREAD);
    for (uint32_t i = 0; i < matter->reaction_jobs.count; i++) {
        finish_job(world, &matter->reaction_jobs.items[i], recipe);
    }
    for (uint32_t nth = 0; nth < recipe->make_count; nth++) {
        collect_product(world, recipe, nth);
    }
}

static void react_in_cells(ath_world *world) {
    ath_matter *const matter = ath_matter_of(world);
    const ath_matter_tables *const tables = ath_tables_of(world);
    if (!ath_marks_take(&world->memory, &matter->agendas[ATH_TO_REACT], &matter->work) || !matter->work.count) {
        return;
    }
    matter->spills.count = 0;
    for (uint32_t i = 0; i < tables->recipe_count; i++) {
        if (!tables->recipes[i].solid && !(tables->recipes[i].meets & ~matter->layers_seen)) {
            run_recipe(world, &tables->recipes[i]);
        }
    }
    // Last, since it can reach chunks that were asleep when the phase began.
    ath_place_spills(world, matter->spills.items, matter->spills.count);
}

void ath_reaction_phase(ath_world *world, ath_time elapsed, void *user) {
    (void)elapsed, (void)user;
    react_in_cells(world);
    ath_react_with_things(world);
    ath_settle_deposits(world);
}

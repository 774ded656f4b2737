// The matter module: what it declares, and the life of its state.
#include "matter/state.h"

#include "content/loader.h"
#include "vitals/vitals.h"

static void declare(ath_content *content) {
    ath_declare_materials(content);
    ath_declare_reactions(content);
    ath_declare_flammability(content);
    ath_declare_containers(content);
    ath_declare_wetness(content);
    ath_declare_springs(content);
    ath_declare_matter_conditions(content);
    ath_declare_matter_effects(content);
    ath_declare_hook(content, ATH_POSITION, ath_notice_position);
    ath_declare_hook(content, ATH_BLOCKING, ath_notice_blocking);
    ath_declare_listener(content, ATH_SIGNAL_CELL_CHANGED, 0, ath_on_cell_changed);
}

static void link_tables(ath_loader *loader) {
    ath_matter_tables *const tables = ath_catalog_memory(loader, sizeof *tables);
    loader->catalog->linked[ATH_STATE_MATTER] = tables;
    if (tables) {
        ath_link_materials(loader, tables);
    }
    if (tables && !loader->memory->failed) {
        ath_link_reactions(loader, tables);
    }
}

static ath_id natural_damage_type(const ath_world *world, ath_entity caster) {
    return ath_is_live(world, caster)
               ? ath_tables_of(world)->materials[ath_made_of(world, ath_index(caster))].damage_type
               : 0;
}

static void create(ath_world *world) {
    ath_matter *const matter = ath_matter_of(world);
    ath_vitals_of(world)->natural_damage_type = natural_damage_type;
    matter->kernels = ath_choose_kernels(world->def.max_simd);
    matter->ceiling = (int16_t)world->catalog->settings.ceiling;
    matter->chunk_count = (uint32_t)(ath_space_of(world)->chunks_across * ath_space_of(world)->chunks_down);
    matter->chunks = ath_allocate(&world->memory, ((size_t)matter->chunk_count + 1) * sizeof *matter->chunks);
    matter->censuses = ath_allocate(&world->memory, ((size_t)matter->chunk_count + 1) * sizeof *matter->censuses);
    for (uint32_t i = 0; i < ATH_AGENDAS; i++) {
        ath_marks_reserve(&world->memory, &matter->agendas[i], matter->chunk_count);
    }
}

static void destroy(ath_world *world) {
    ath_matter *const matter = ath_matter_of(world);
    ath_memory *const memory = &world->memory;
    ath_free(memory, matter->chunks, ((size_t)matter->chunk_count + 1) * sizeof *matter->chunks);
    ath_free(memory, matter->censuses, ((size_t)matter->chunk_count + 1) * sizeof *matter->censuses);
    ath_free_harvest(memory, &matter->harvest);
    for (uint32_t i = 0; i < ATH_AGENDAS; i++) {
        ath_marks_free(memory, &matter->agendas[i]);
    }
    ath_marks_free(memory, &matter->search.seen);
    ath_marks_free(memory, &matter->dealt_with);
    ath_indices *const lists[] = {&matter->work,        &matter->burning_chunks, &matter->burners,
                                  &matter->found,       &matter->in_cell,        &matter->search.ring,
                                  &matter->search.next, &matter->search.rooms,   &matter->stirred,
                                  &matter->eventful,    &matter->pyre_numbers,   &matter->disc};
    for (uint32_t i = 0; i < ATH_COUNT_OF(lists); i++) {
        ATH_FREE_ARRAY(memory, lists[i]);
    }
    ATH_FREE_ARRAY(memory, &matter->flow_jobs);
    ATH_FREE_ARRAY(memory, &matter->reaction_jobs);
    ATH_FREE_ARRAY(memory, &matter->spills);
    ATH_FREE_ARRAY(memory, &matter->contacts);
    ATH_FREE_ARRAY(memory, &matter->pyres);
    ATH_FREE_ARRAY(memory, &matter->blasts);
    ATH_FREE_ARRAY(memory, &matter->deposits);
}

static void copy(ath_world *to, const ath_world *from) {
    ath_matter *const matter = ath_matter_of(to);
    const ath_matter *const source = ath_matter_of(from);
    ath_copy_chunks(to, from);
    ath_copy_censuses(to, from);
    memcpy(matter->ledgers, source->ledgers, sizeof matter->ledgers);
    matter->hot_count = source->hot_count;
    matter->search.seen_is_full = false;
    matter->layers_seen = source->layers_seen;
    for (uint32_t i = 0; i < ATH_AGENDAS; i++) {
        ath_marks_copy(&to->memory, &matter->agendas[i], &source->agendas[i]);
    }
}

const ath_module ath_matter_module = {.declare = declare,
                                      .link = link_tables,
                                      .slot = ATH_STATE_MATTER,
                                      .state_size = sizeof(ath_matter),
                                      .create = create,
                                      .destroy = destroy,
                                      .copy = copy,
                                      .save = ath_save_matter,
                                      .restore = ath_restore_matter};

// The matter module: what it declares, and the life of its state.
#include "matter/state.h"

#include "content/loader.h"
#include "vitals/vitals.h"

static void declare(ath_content *content) {
    ath_declare_materials(content);
    ath_declare_reactions(content);
    ath_declare_flammability(content);
    ath_declare_containers(content);
    ath_declare_matter_effects(content);
    ath_declare_hook(content, ATH_POSITION, ath_notice_position);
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
    for (uint32_t i = 0; i < ATH_AGENDAS; i++) {
        ath_marks_reserve(&world->memory, &matter->agendas[i], matter->chunk_count);
    }
}

static void destroy(ath_world *world) {
    ath_matter *const matter = ath_matter_of(world);
    ath_memory *const memory = &world->memory;
    ath_free(memory, matter->chunks, ((size_t)matter->chunk_count + 1) * sizeof *matter->chunks);
    ath_free(memory, matter->burner_cells, ((size_t)matter->chunk_count + 1) * sizeof *matter->burner_cells);
    ath_arena_free(memory, &matter->chunk_stock.arena);
    ath_arena_free(memory, &matter->plane_stock.arena);
    ath_arena_free(memory, &matter->flame_stock.arena);
    for (uint32_t i = 0; i < ATH_AGENDAS; i++) {
        ath_marks_free(memory, &matter->agendas[i]);
    }
    ath_marks_free(memory, &matter->search.seen);
    ath_marks_free(memory, &matter->dealt_with);
    ath_indices *const lists[] = {&matter->work,        &matter->burning_chunks, &matter->burners,
                                  &matter->found,       &matter->in_cell,        &matter->search.ring,
                                  &matter->search.next, &matter->search.rooms};
    for (uint32_t i = 0; i < ATH_COUNT_OF(lists); i++) {
        ATH_FREE_ARRAY(memory, lists[i]);
    }
    ATH_FREE_ARRAY(memory, &matter->flow_jobs);
    ATH_FREE_ARRAY(memory, &matter->reaction_jobs);
    ATH_FREE_ARRAY(memory, &matter->spills);
    ATH_FREE_ARRAY(memory, &matter->contacts);
}

static void copy(ath_world *to, const ath_world *from) {
    ath_matter *const matter = ath_matter_of(to);
    const ath_matter *const source = ath_matter_of(from);
    ath_copy_chunks(to, from);
    memcpy(matter->ledgers, source->ledgers, sizeof matter->ledgers);
    matter->hot_count = source->hot_count;
    matter->layers_seen = source->layers_seen;
    for (uint32_t i = 0; i < ATH_AGENDAS; i++) {
        ath_marks_copy(&to->memory, &matter->agendas[i], &source->agendas[i]);
    }
}

static uint64_t name_of_layer(const ath_world *world, uint32_t layer) {
    return ath_def_of(world->catalog, ATH_KIND_MATERIAL, ath_tables_of(world)->layers[layer].material)->name_hash;
}

// Only what is wet counts, so a plane that is empty is the same as none.
static void hash_plane(ath_hasher *hasher, uint32_t index, const int16_t *depths) {
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        const int16_t *const cells = depths + ath_row_slot(row);
        uint64_t words[ATH_CHUNK_WIDTH / 4] = {0};
        uint64_t any = 0;
        for (uint32_t x = 0; x < ATH_CHUNK_WIDTH; x++) {
            words[x / 4] |= (uint64_t)cells[x] << (x % 4 * 16);
            any |= (uint64_t)cells[x];
        }
        if (any) {
            ath_hash_number(hasher, (uint64_t)index * ATH_CHUNK_HEIGHT + row);
        }
        for (uint32_t i = 0; any && i < ATH_COUNT_OF(words); i++) {
            ath_hash_number(hasher, words[i]);
        }
    }
}

static void hash_layer(const ath_world *world, ath_hasher *hasher, uint32_t layer) {
    const ath_matter *const matter = ath_matter_of(world);
    const ath_ledger *const ledger = &matter->ledgers[layer];
    if (!ledger->poured && !ledger->made) {
        return;
    }
    const ath_amount entries[] = {ledger->poured, ledger->drained,    ledger->made, ledger->used,
                                  ledger->burnt,  ledger->overflowed, ledger->held, ledger->evaporated};
    ath_hash_number(hasher, name_of_layer(world, layer));
    for (uint32_t i = 0; i < ATH_COUNT_OF(entries); i++) {
        ath_hash_number(hasher, (uint64_t)entries[i]);
    }
    for (uint32_t index = 0; index < matter->chunk_count; index++) {
        if (matter->chunks[index] && matter->chunks[index]->depths[layer]) {
            hash_plane(hasher, index, matter->chunks[index]->depths[layer]);
        }
    }
}

static void hash_flames(const ath_world *world, ath_hasher *hasher, uint32_t index, const ath_flames *flames) {
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        for (uint64_t cells = flames->lit[row]; cells; cells &= cells - 1) {
            const uint32_t nth = row * ATH_CHUNK_WIDTH + ath_lowest_bit(cells);
            ath_hash_number(hasher, (uint64_t)index * ATH_CHUNK_CELLS + nth);
            ath_hash_number(hasher, flames->causes[nth].event);
            ath_hash_number(hasher, flames->causes[nth].blame);
            ath_hash_number(hasher, name_of_layer(world, flames->layers[nth]));
        }
    }
}

static void hash(const ath_world *world, ath_hasher *hasher) {
    const ath_matter *const matter = ath_matter_of(world);
    for (uint32_t layer = 0; layer < ath_tables_of(world)->layer_count; layer++) {
        hash_layer(world, hasher, layer);
    }
    for (uint32_t index = 0; index < matter->chunk_count; index++) {
        if (matter->chunks[index] && matter->chunks[index]->flames) {
            hash_flames(world, hasher, index, matter->chunks[index]->flames);
        }
    }
}

const ath_module ath_matter_module = {.declare = declare,
                                      .link = link_tables,
                                      .slot = ATH_STATE_MATTER,
                                      .state_size = sizeof(ath_matter),
                                      .create = create,
                                      .destroy = destroy,
                                      .copy = copy,
                                      .hash = hash};

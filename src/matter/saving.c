// Fluids in a save and in the state hash. Only what is wet counts, so a plane that is empty is the same as none.
#include "matter/state.h"

#include "ecs/reader.h"
#include "ecs/writer.h"

// Where each entry but `lying` is in a ledger.
static const size_t ledger_entries[] = {
    offsetof(ath_ledger, poured), offsetof(ath_ledger, drained),    offsetof(ath_ledger, made),
    offsetof(ath_ledger, used),   offsetof(ath_ledger, burnt),      offsetof(ath_ledger, overflowed),
    offsetof(ath_ledger, held),   offsetof(ath_ledger, evaporated),
};

static ath_amount *entry_of(const ath_world *world, uint32_t layer, uint32_t nth) {
    return (ath_amount *)(void *)((char *)&ath_matter_of(world)->ledgers[layer] + ledger_entries[nth]);
}

static void write_fluid(ath_writer *writer, uint32_t layer) {
    ath_write_name(writer, ATH_KIND_MATERIAL, ath_tables_of(writer->world)->layers[layer].material);
}

static uint32_t wet_rows(const ath_world *world, const int16_t *depths) {
    ath_cell_bits wet = {0};
    ath_matter_of(world)->kernels->mark_deep(depths, 1, wet);
    uint32_t rows = 0;
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        rows |= (uint32_t)(wet[row] != 0) << row;
    }
    return rows;
}

static void save_layer(const ath_world *world, ath_writer *writer, uint32_t layer) {
    const ath_matter *const matter = ath_matter_of(world);
    write_fluid(writer, layer);
    for (uint32_t i = 0; i < ATH_COUNT_OF(ledger_entries); i++) {
        ath_write_signed(writer, *entry_of(world, layer, i));
    }
    for (uint32_t index = 0; index < matter->chunk_count; index++) {
        const int16_t *const depths = matter->chunks[index] ? matter->chunks[index]->depths[layer] : NULL;
        uint32_t rows = depths ? wet_rows(world, depths) : 0;
        if (rows) {
            ath_write_number(writer, index + 1);
            ath_write_bits(writer, rows, 2);
        }
        for (; rows; rows &= rows - 1) {
            ath_write_row(writer, depths + ath_row_slot(ath_lowest_bit(rows)), ATH_CHUNK_WIDTH);
        }
    }
    ath_write_number(writer, 0);
}

static void save_flames(ath_writer *writer, uint32_t index, const ath_flames *flames) {
    for (uint32_t row = 0; row < ATH_CHUNK_HEIGHT; row++) {
        for (uint64_t cells = flames->lit[row]; cells; cells &= cells - 1) {
            const uint32_t nth = row * ATH_CHUNK_WIDTH + ath_lowest_bit(cells);
            ath_write_number(writer, (uint64_t)index * ATH_CHUNK_CELLS + nth + 1);
            ath_write_number(writer, flames->causes[nth].event);
            ath_write_entity(writer, flames->causes[nth].blame);
            write_fluid(writer, flames->layers[nth]);
        }
    }
}

// All that decides whether fluid is at rest.
static uint64_t digest_flow(const ath_world *world) {
    ath_writer writer;
    ath_start_writer(&writer, (ath_world *)world, false);
    ath_write_number(&writer, (uint64_t)world->catalog->settings.ceiling);
    for (uint32_t layer = 0; layer < ath_tables_of(world)->layer_count; layer++) {
        const ath_def *const def =
            ath_def_of(world->catalog, ATH_KIND_MATERIAL, ath_tables_of(world)->layers[layer].material);
        write_fluid(&writer, layer);
        ath_write_value(&writer, def->shape, def->data);
    }
    ath_flush_writer(&writer);
    return writer.hash;
}

// No logical value, but a lake that was still need not be looked over again after loading.
static void save_wakefulness(const ath_world *world, ath_writer *writer) {
    const ath_matter *const matter = ath_matter_of(world);
    ath_write_bits(writer, digest_flow(world), 8);
    for (uint32_t index = 0; index < matter->chunk_count; index++) {
        if (ath_is_marked(&matter->agendas[ATH_TO_FLOW], index)) {
            ath_write_number(writer, index + 1);
        }
    }
    ath_write_number(writer, 0);
}

void ath_save_matter(const ath_world *world, ath_writer *writer) {
    const ath_matter *const matter = ath_matter_of(world);
    for (uint32_t layer = 0; layer < ath_tables_of(world)->layer_count; layer++) {
        if (matter->ledgers[layer].poured || matter->ledgers[layer].made) {
            save_layer(world, writer, layer);
        }
    }
    ath_write_name(writer, ATH_KIND_MATERIAL, 0);
    for (uint32_t index = 0; index < matter->chunk_count; index++) {
        if (matter->chunks[index] && matter->chunks[index]->flames) {
            save_flames(writer, index, matter->chunks[index]->flames);
        }
    }
    ath_write_number(writer, 0);
    if (writer->is_save) {
        save_wakefulness(world, writer);
    }
}

// ATH_NO_LAYER at the end of a list, or after a failure.
static uint32_t read_fluid(ath_reader *reader) {
    const ath_id material = ath_read_name(reader, ATH_KIND_MATERIAL);
    const uint32_t layer = ath_layer_of(reader->world, material);
    if (material && layer == ATH_NO_LAYER) {
        ath_reject(reader, "the saved world has '%.100s' as a fluid, and in the content it does not flow",
                   ath_def_of(reader->world->catalog, ATH_KIND_MATERIAL, material)->name);
    }
    return layer;
}

static void restore_layer(ath_world *world, ath_reader *reader, uint32_t layer) {
    for (uint32_t i = 0; i < ATH_COUNT_OF(ledger_entries); i++) {
        const ath_amount entry = ath_read_signed(reader);
        *entry_of(world, layer, i) = ath_insist(reader, entry >= 0 && entry < INT64_C(1) << 60U) ? entry : 0;
    }
    for (uint32_t number = 0; (number = (uint32_t)ath_read_number(reader, ath_matter_of(world)->chunk_count));) {
        uint32_t rows = (uint32_t)ath_read_bits(reader, 2);
        ath_fluid_chunk *const chunk = ath_insist(reader, rows) ? ath_need_chunk(world, number - 1) : NULL;
        int16_t *const depths = chunk ? ath_need_depths(world, chunk, layer) : NULL;
        for (; depths && rows; rows &= rows - 1) {
            ath_insist(reader, ath_read_row(reader, depths + ath_row_slot(ath_lowest_bit(rows)), ATH_CHUNK_WIDTH) <=
                                   ATH_DEEPEST);
        }
    }
}

static void restore_flames(ath_world *world, ath_reader *reader) {
    const uint64_t cells = (uint64_t)ath_matter_of(world)->chunk_count * ATH_CHUNK_CELLS;
    for (uint64_t number = 0; (number = ath_read_number(reader, cells));) {
        const uint32_t nth = (uint32_t)((number - 1) % ATH_CHUNK_CELLS);
        ath_cause cause = {.event = ath_read_number(reader, UINT64_MAX)};
        cause.blame = ath_read_entity(reader);
        const uint32_t layer = read_fluid(reader);
        ath_fluid_chunk *const chunk = ath_insist(reader, layer != ATH_NO_LAYER)
                                           ? ath_need_chunk(world, (uint32_t)((number - 1) / ATH_CHUNK_CELLS))
                                           : NULL;
        ath_flames *const flames = chunk ? ath_need_flames(world, chunk) : NULL;
        if (flames) {
            flames->lit[nth / ATH_CHUNK_WIDTH] |= ath_bit(nth);
            flames->causes[nth] = cause;
            flames->layers[nth] = (uint8_t)layer;
        }
    }
}

static void check_room(ath_reader *reader, const ath_fluid_chunk *chunk) {
    int32_t heights[ATH_PLANE_SIZE];
    int32_t highest = 0;
    for (uint32_t slot = 0; slot < ATH_PLANE_SIZE; slot++) {
        heights[slot] = chunk->bed[slot];
    }
    for (uint32_t layers = chunk->liquids; layers; layers &= layers - 1) {
        const int16_t *const depths = chunk->depths[ath_lowest_bit(layers)];
        for (uint32_t slot = 0; slot < ATH_PLANE_SIZE; slot++) {
            heights[slot] += depths[slot];
            highest = ATH_MAX(highest, heights[slot]);
        }
    }
    if (highest > ath_matter_of(reader->world)->ceiling) {
        ath_reject(reader, "the saved world has fluid up to %g, which is above the content's 'ceiling'",
                   (double)highest / ATH_UNIT);
    }
}

static void check_caps(ath_reader *reader, const ath_fluid_chunk *chunk) {
    const ath_world *const world = reader->world;
    for (uint32_t layers = chunk->present & ~chunk->liquids; layers; layers &= layers - 1) {
        const ath_layer gas = ath_tables_of(world)->layers[ath_lowest_bit(layers)];
        bool fits = true;
        for (uint32_t slot = 0; slot < ATH_PLANE_SIZE; slot++) {
            const int32_t cap = chunk->bed[slot] < ath_matter_of(world)->ceiling ? gas.cap : 0;
            fits &= chunk->depths[ath_lowest_bit(layers)][slot] <= cap;
        }
        if (!fits) {
            ath_reject(reader, "the saved world has more '%.100s' in a cell than the content's 'cap' allows",
                       ath_def_of(world->catalog, ATH_KIND_MATERIAL, gas.material)->name);
        }
    }
}

static void restore_wakefulness(ath_world *world, ath_reader *reader) {
    ath_matter *const matter = ath_matter_of(world);
    const bool flows_as_before = ath_read_bits(reader, 8) == digest_flow(world);
    for (uint32_t index = 0; index < matter->chunk_count; index++) {
        if (matter->chunks[index]) {
            check_room(reader, matter->chunks[index]);
            check_caps(reader, matter->chunks[index]);
            ath_refresh_clouds(world, matter->chunks[index]);
            ath_stir(world, matter->chunks[index], ATH_EVERYWHERE);
        }
        // What stood in a fluid that has just gone has yet to start drying.
        ath_mark(&matter->agendas[ATH_TO_SOAK], index);
    }
    if (flows_as_before) {
        ath_marks_take(&world->memory, &matter->agendas[ATH_TO_FLOW], &matter->work);
    }
    for (uint32_t number = 0; (number = (uint32_t)ath_read_number(reader, matter->chunk_count));) {
        ath_mark(&matter->agendas[ATH_TO_FLOW], number - 1);
    }
}

void ath_restore_matter(ath_world *world, ath_reader *reader) {
    for (uint32_t layer = 0; (layer = read_fluid(reader)) != ATH_NO_LAYER;) {
        restore_layer(world, reader, layer);
    }
    ath_recount_containers(world);
    restore_flames(world, reader);
    restore_wakefulness(world, reader);
}

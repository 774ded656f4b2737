// One look at each burning thing as a fire phase begins. Most of a wildfire only loses fuel, which is done here, on
// any number of threads. The rest is left for the phase to go through in order.
#include "matter/state.h"

#include "base/parallel.h"

enum { LOOK_AHEAD = 32, BURNERS_A_THREAD = 2048 };

// A burner's note has the number of its cell, counted chunk by chunk, and these.
enum { IS_ON_GRID = 1U << 28U, IS_EVENTFUL = 1U << 29U, EXPLODES = 1U << 30U };

_Static_assert((uint64_t)ATH_MAX_GRID_SIDE *ATH_MAX_GRID_SIDE <= IS_ON_GRID, "a note must have room for any cell");

// Takes its fuel, if there is no more to do. Returns its flags.
ATH_INLINE uint32_t burn_quietly(const ath_world *world, uint32_t index) {
    const ath_material *const material = ath_material_of(world, ath_made_of(world, index));
    ath_flammable *const flammable = ath_lookup_sized(world, index, ATH_FLAMMABLE, sizeof *flammable);
    const bool explodes = material->explosion.radius > 0;
    if (explodes || material->burns.always || !flammable) {
        return explodes ? IS_EVENTFUL | EXPLODES : 0;
    }
    const bool is_eventful =
        (flammable->fuel <= 1) | (material->burns.fumes != 0) | ath_holds(world, index, ATH_HEALTH);
    flammable->fuel -= !is_eventful;
    return is_eventful ? IS_EVENTFUL : 0;
}

static void take_notes(void *task, uint32_t first, uint32_t end) {
    const ath_world *const world = task;
    const uint32_t *const burners = ath_matter_of(world)->burners.items;
    uint32_t *const notes = ath_matter_of(world)->eventful.items;
    for (uint32_t i = first; i < end; i++) {
        const uint32_t ahead = burners[ATH_MIN(i + LOOK_AHEAD, end - 1)];
        ath_warm(world, ahead, ATH_POSITION);
        ath_warm(world, ahead, ATH_MATERIAL);
        ath_warm(world, ahead, ATH_FLAMMABLE);
        uint32_t note = burn_quietly(world, burners[i]);
        ath_cell cell;
        if (ath_find_cell(world, burners[i], &cell)) {
            note |= IS_ON_GRID | ath_chunk_index(ath_space_of(world), cell.x, cell.y) * ATH_CHUNK_CELLS |
                    ath_cell_in_chunk(cell.x, cell.y);
        }
        notes[i] = note;
    }
}

ATH_INLINE void add_to_pyre(ath_world *world, ath_matter *matter, uint32_t chunk, uint32_t spot) {
    uint32_t *const number = &matter->pyre_numbers.items[chunk];
    if (ATH_UNLIKELY(!*number) && !(*number = ATH_PUSH(&world->memory, &matter->pyres, (ath_pyre){.chunk = chunk}))) {
        return;
    }
    ath_pyre *const pyre = &matter->pyres.items[*number - 1];
    if (ATH_UNLIKELY(ath_spot_bit(pyre->cells, spot))) {
        pyre->throngs[spot / ATH_CHUNK_WIDTH] |= ath_bit(spot);
        pyre->has_throngs = true;
    }
    pyre->cells[spot / ATH_CHUNK_WIDTH] |= ath_bit(spot);
}

// Each note gives way to the burner's index if that is eventful, and else to the next that is.
static void read_notes(ath_world *world) {
    ath_matter *const matter = ath_matter_of(world);
    uint32_t *const items = matter->eventful.items;
    uint32_t count = 0;
    uint32_t flags = 0;
    for (uint32_t i = 0; i < matter->burners.count; i++) {
        const uint32_t note = items[i];
        items[count] = matter->burners.items[i];
        count += (note & IS_EVENTFUL) != 0;
        flags |= note;
        if (note & IS_ON_GRID) {
            add_to_pyre(world, matter, note % IS_ON_GRID / ATH_CHUNK_CELLS, note % ATH_CHUNK_CELLS);
        }
    }
    matter->eventful.count = count;
    matter->has_lit_explosives = flags & EXPLODES;
}

void ath_survey_burners(ath_world *world) {
    ath_matter *const matter = ath_matter_of(world);
    while (matter->pyres.count) {
        matter->pyre_numbers.items[matter->pyres.items[--matter->pyres.count].chunk] = 0;
    }
    matter->eventful.count = 0;
    if (!ath_gather(world, ATH_ON_FIRE, &matter->burners) || !matter->burners.count ||
        !ATH_RESERVE(&world->memory, &matter->eventful, matter->burners.count) ||
        !ATH_EXTEND(&world->memory, &matter->pyre_numbers, matter->chunk_count + 1)) {
        return;
    }
    ath_parallel_for(&world->def.threads, take_notes, world, matter->burners.count, BURNERS_A_THREAD);
    read_notes(world);
    for (const ath_pyre *pyre = matter->pyres.items; pyre && pyre < matter->pyres.items + matter->pyres.count; pyre++) {
        ath_mark_around(world, &matter->agendas[ATH_NEAR_FIRE], pyre->chunk, ath_sides_of_cells(pyre->cells));
    }
}

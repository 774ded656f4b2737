// Reactions that things take part in: with the fluids that they stand in, and inside containers.
#include "matter/state.h"

#include "base/maths.h"
#include "ecs/events.h"
#include "ecs/write.h"
#include "vitals/vitals.h"

// One reaction of one thing in one tick.
typedef struct meeting {
    const ath_recipe *recipe;
    uint32_t index;
    uint32_t partners; // the layers that it takes from the mixture
    ath_cell cell;     // off the grid for a container that is nowhere
    double share;      // of a whole tick's reaction
} meeting;

static ath_amount part_of(const meeting *now, ath_amount whole) {
    return ath_scale(whole, now->share);
}

// False if the mixture lacks a partner.
static bool find_share(meeting *now, const ath_mixture *mixture) {
    now->share = 1;
    for (uint32_t layers = now->partners; layers; layers &= layers - 1) {
        if (!mixture->volumes[ath_lowest_bit(layers)]) {
            return false;
        }
    }
    for (uint32_t i = 0; i < now->recipe->use_count; i++) {
        const ath_term term = now->recipe->uses[i];
        if (now->partners & ath_layer_bit(term.layer)) {
            now->share = ATH_MIN(now->share, (double)mixture->volumes[term.layer] / term.volume);
        }
    }
    return now->partners;
}

// Books what is used, takes it out of the mixture, and makes the `reacted` event the world's cause.
static void use_up(ath_world *world, const meeting *now, ath_mixture *mixture) {
    ath_amount total = 0;
    for (uint32_t i = 0; i < now->recipe->use_count; i++) {
        const ath_term term = now->recipe->uses[i];
        const ath_amount used = now->partners & ath_layer_bit(term.layer) ? part_of(now, term.volume) : 0;
        mixture->volumes[term.layer] -= used;
        ath_matter_of(world)->ledgers[term.layer].used += used;
        total += used;
    }
    mixture->total -= total;
    ath_because(world, 0, 0);
    world->cause.event = ath_emit(world, (ath_event){.kind = ATH_EVENT_REACTED,
                                                     .subject = ath_entity_in(world, now->index),
                                                     .what = now->recipe->reaction,
                                                     .amount = total + part_of(now, now->recipe->wear),
                                                     .x = (int16_t)now->cell.x,
                                                     .y = (int16_t)now->cell.y});
}

// Returns how much of a fluid is made. Other products are left in the cell.
static ath_amount make(ath_world *world, const meeting *now, ath_term term) {
    const ath_amount made = part_of(now, term.volume);
    if (term.layer != ATH_NO_LAYER) {
        ath_matter_of(world)->ledgers[term.layer].made += made;
        return made;
    }
    ath_leave_deposit(world, (ath_deposit){now->cell, term.prefab, made});
    return 0;
}

// Returns whether the thing is still there.
static bool suffer(ath_world *world, const meeting *now) {
    const ath_hit hit = {.amount = part_of(now, now->recipe->damage),
                         .damage_type = ath_harm_of(ath_tables_of(world), now->recipe, now->partners),
                         .is_burn = true};
    ath_hurt(world, now->index, hit);
    const ath_amount worn = part_of(now, now->recipe->wear);
    if (!worn) {
        return true;
    }
    const float *const mass = ath_lookup(world, now->index, ATH_MASS);
    const ath_amount left = ath_scale(ATH_UNIT, mass ? ath_as_written(*mass) : 1) - worn;
    if (left > 0) {
        ath_put(world, now->index, ATH_MASS, &(float){(float)((double)left / ATH_UNIT)});
    } else {
        ath_delete_with_event(world, now->index);
    }
    return left > 0;
}

static bool takes_part(const ath_world *world, uint32_t index, const ath_recipe *recipe) {
    return recipe->wear || !ath_holds(world, index, ATH_DEAD);
}

// Returns whether the thing is still there.
static bool meet_in_cell(ath_world *world, meeting *now, uint32_t own_chunk) {
    const ath_mixture before = ath_mixture_at(world, now->cell);
    ath_mixture after = before;
    if (!takes_part(world, now->index, now->recipe) || !find_share(now, &before)) {
        return true;
    }
    ath_mark(&ath_matter_of(world)->agendas[ATH_TO_MEET], own_chunk);
    use_up(world, now, &after);
    for (uint32_t layers = now->partners; layers; layers &= layers - 1) {
        const uint32_t layer = ath_lowest_bit(layers);
        ath_take_fluid(world, now->cell, layer, before.volumes[layer] - after.volumes[layer]);
    }
    for (uint32_t i = 0; i < now->recipe->make_count; i++) {
        const ath_spill product = {now->cell, now->recipe->makes[i].layer, make(world, now, now->recipe->makes[i])};
        if (product.volume && ath_is_gas(ath_tables_of(world), product.layer)) {
            ath_give_off(world, product);
        } else if (product.volume) {
            ath_place_fluid(world, product);
        }
    }
    return suffer(world, now);
}

// What keeps fluid out of its cell meets that of the four cells beside it.
static void meet_fluids(ath_world *world, uint32_t index) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    const ath_id material = ath_made_of(world, index);
    ath_cell cell;
    if (!(tables->partners[material] & ath_matter_of(world)->layers_seen) || !ath_find_cell(world, index, &cell)) {
        return;
    }
    const uint32_t own_chunk = ath_chunk_index(ath_space_of(world), cell.x, cell.y);
    const bool blocks = ath_holds(world, index, ATH_BLOCKING) && !ath_holds(world, index, ATH_DEAD);
    for (uint32_t i = 0; i < tables->recipe_count; i++) {
        const ath_recipe *const recipe = &tables->recipes[i];
        const uint32_t partners = ath_partners_of(tables, recipe, material);
        for (ath_side side = blocks ? 0 : ATH_SIDES; partners && side <= ATH_SIDES; side++) {
            if (!meet_in_cell(world, &(meeting){recipe, index, partners, ath_step(cell, side)}, own_chunk)) {
                return;
            }
        }
    }
}

// The container's own material takes part, if it is a solid.
static bool applies_inside(const ath_world *world, uint32_t index, const ath_recipe *recipe, uint32_t layers) {
    return !(recipe->meets & ~layers) && (!recipe->solid || recipe->solid == ath_made_of(world, index));
}

void ath_review_contents(ath_world *world, uint32_t index) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    const ath_container *const container = ath_lookup(world, index, ATH_CONTAINER);
    const uint32_t layers = container && !container->is_body ? ath_mixture_in(world, container).layers : 0;
    bool reacts = false;
    for (uint32_t i = 0; layers && !reacts && i < tables->recipe_count; i++) {
        reacts = applies_inside(world, index, &tables->recipes[i], layers);
    }
    if (reacts != ath_holds(world, index, ATH_REACTING)) {
        ath_write(world, index, ATH_REACTING, reacts ? "" : NULL);
    }
}

// What is made and does not fit spills. Returns whether the container is still there.
static bool react_inside(ath_world *world, uint32_t index, const ath_recipe *recipe) {
    ath_mixture mixture = ath_contents_of(world, index);
    meeting now = {recipe, index, recipe->meets};
    if (!applies_inside(world, index, recipe, mixture.layers) || !find_share(&now, &mixture)) {
        return true;
    }
    const ath_amount capacity = ((const ath_container *)ath_value(world, index, ATH_CONTAINER))->capacity;
    ath_find_whereabouts(world, index, &now.cell);
    use_up(world, &now, &mixture);
    for (uint32_t i = 0; i < recipe->make_count; i++) {
        const ath_amount made = make(world, &now, recipe->makes[i]);
        const ath_amount kept = ATH_MIN(made, ATH_MAX(capacity - mixture.total, 0));
        if (kept) {
            mixture.volumes[recipe->makes[i].layer] += kept;
            mixture.total += kept;
        }
        if (made > kept) {
            ath_let_out(world, index, recipe->makes[i].layer, made - kept);
        }
    }
    ath_store_contents(world, index, &mixture);
    return !recipe->solid || suffer(world, &now);
}

void ath_react_with_things(ath_world *world) {
    ath_matter *const matter = ath_matter_of(world);
    const ath_matter_tables *const tables = ath_tables_of(world);
    ath_gather_to_meet(world, &matter->stirred);
    for (uint32_t i = 0; i < matter->stirred.count && !world->memory.failed; i++) {
        meet_fluids(world, matter->stirred.items[i]);
    }
    ath_gather(world, ATH_REACTING, &matter->stirred);
    for (uint32_t i = 0; i < matter->stirred.count && !world->memory.failed; i++) {
        for (uint32_t nth = 0; nth < tables->recipe_count; nth++) {
            if (!react_inside(world, matter->stirred.items[i], &tables->recipes[nth])) {
                break;
            }
        }
    }
    ath_because(world, 0, 0);
}

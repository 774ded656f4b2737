// Containers, and the bodies of things made of fluid, which are containers too. Every write passes one hook, which
// keeps the ledger.
#include "matter/state.h"

#include "base/maths.h"
#include "content/loader.h"
#include "ecs/checks.h"
#include "ecs/events.h"
#include "ecs/input.h"
#include "ecs/write.h"

// Also the most of one fluid in it, so filling it never gives a value that could not be set or saved.
enum { LARGEST_CAPACITY = 40000000 };

ath_mixture ath_mixture_in(const ath_world *world, const ath_container *container) {
    ath_mixture mixture = {0};
    const ath_portion *const portions = container ? ath_list_items(world, container->holds) : NULL;
    for (uint32_t i = 0; portions && i < ath_list_count(world, container->holds); i++) {
        const uint32_t layer = ath_tables_of(world)->layer_of[portions[i].material];
        if (layer != ATH_NO_LAYER && portions[i].volume) {
            mixture.volumes[layer] += portions[i].volume;
            mixture.total += portions[i].volume;
            mixture.layers |= ath_layer_bit(layer);
        }
    }
    return mixture;
}

ath_mixture ath_contents_of(const ath_world *world, uint32_t index) {
    return ath_mixture_in(world, ath_lookup(world, index, ATH_CONTAINER));
}

ath_amount ath_room_left(const ath_world *world, uint32_t index) {
    const ath_container *const container = ath_lookup(world, index, ATH_CONTAINER);
    return container && !ath_holds(world, index, ATH_DEAD) ? ATH_MAX(container->capacity - container->volume, 0) : 0;
}

static void write_contents(ath_world *world, uint32_t index, ath_container container, const ath_mixture *mixture) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    ath_portion portions[ATH_MAX_FLUIDS];
    uint32_t count = 0;
    for (uint32_t layer = 0; layer < tables->layer_count; layer++) {
        if (mixture->volumes[layer]) {
            portions[count++] = (ath_portion){tables->layers[layer].material, mixture->volumes[layer]};
        }
    }
    container.holds = count ? ath_heap_store(&world->memory, &world->heap, portions, count, sizeof *portions) : 0;
    ath_put(world, index, ATH_CONTAINER, &container);
    if (container.holds) {
        ath_heap_release(&world->heap, container.holds);
    }
}

void ath_store_contents(ath_world *world, uint32_t index, const ath_mixture *mixture) {
    ath_matter_of(world)->is_booked = true;
    write_contents(world, index, *(const ath_container *)ath_value(world, index, ATH_CONTAINER), mixture);
}

void ath_let_out(ath_world *world, uint32_t index, uint32_t layer, ath_amount volume) {
    ath_cell cell;
    const bool has_cell = ath_find_whereabouts(world, index, &cell);
    // It counts as held until the listener pours it.
    ath_matter_of(world)->ledgers[layer].held += volume;
    ath_emit(world, (ath_event){.kind = ATH_EVENT_SPILLED,
                                .subject = ath_entity_in(world, index),
                                .what = ath_tables_of(world)->layers[layer].material,
                                .amount = volume,
                                .x = (int16_t)(has_cell ? cell.x : 0),
                                .y = (int16_t)(has_cell ? cell.y : 0),
                                .detail = has_cell});
}

// By now a barrel that is being destroyed has stopped blocking its own cell.
static void on_spilled(ath_world *world, const ath_event *signal) {
    const uint32_t layer = ath_tables_of(world)->layer_of[signal->what];
    ath_ledger *const ledger = &ath_matter_of(world)->ledgers[layer];
    ledger->held -= signal->amount;
    if (signal->detail) {
        ath_place_fluid(world, (ath_spill){{signal->x, signal->y}, layer, signal->amount});
    } else {
        ledger->overflowed += signal->amount;
    }
}

void ath_tip_out(ath_world *world, uint32_t index, ath_amount most) {
    ath_mixture left = ath_contents_of(world, index);
    const ath_mixture taken = ath_skim(&left, UINT32_MAX, most);
    for (uint32_t layers = taken.layers; layers; layers &= layers - 1) {
        ath_let_out(world, index, ath_lowest_bit(layers), taken.volumes[ath_lowest_bit(layers)]);
    }
    if (taken.total) {
        ath_store_contents(world, index, &left);
    }
}

ath_mixture ath_skim(ath_mixture *from, uint32_t layers, ath_amount most) {
    ath_mixture taken = {0};
    for (layers &= from->layers; layers && taken.total < most; layers ^= ath_layer_bit(ath_highest_bit(layers))) {
        const uint32_t layer = ath_highest_bit(layers);
        taken.volumes[layer] = ATH_MIN(from->volumes[layer], most - taken.total);
        taken.total += taken.volumes[layer];
        taken.layers |= ath_layer_bit(layer);
        from->volumes[layer] -= taken.volumes[layer];
    }
    from->total -= taken.total;
    return taken;
}

static void book_from_outside(ath_ledger *ledger, ath_amount change) {
    *(change > 0 ? &ledger->poured : &ledger->drained) += change > 0 ? change : -change;
}

static void set_volume(ath_container *container, ath_amount volume) {
    container->volume = volume;
    container->capacity = ATH_MIN(ATH_MAX(container->capacity, volume), LARGEST_CAPACITY * ATH_UNIT);
}

// What nobody has booked was written by content or the host, and so comes from outside the world, or leaves it.
static void on_container(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    ath_matter *const matter = ath_matter_of(world);
    const bool is_booked = matter->is_booked;
    const ath_mixture old = ath_mixture_in(world, before);
    const ath_mixture now = ath_mixture_in(world, after);
    ath_container *const container = after;
    matter->is_booked = false;
    if (container) {
        set_volume(container, now.total);
    }
    for (uint32_t layers = old.layers | now.layers; layers; layers &= layers - 1) {
        const uint32_t layer = ath_lowest_bit(layers);
        const ath_amount change = now.volumes[layer] - old.volumes[layer];
        ath_ledger *const ledger = &matter->ledgers[layer];
        ledger->held += change;
        if (!after && !world->is_giving_up) {
            ath_let_out(world, ath_index(entity), layer, -change);
        } else if (!is_booked) {
            book_from_outside(ledger, change);
        }
        if (before && after && change) {
            ath_emit(world, (ath_event){.kind = ATH_EVENT_CONTENTS_CHANGED,
                                        .subject = entity,
                                        .what = ath_tables_of(world)->layers[layer].material,
                                        .amount = change});
        }
    }
    ath_review_contents(world, ath_index(entity));
}

void ath_recount_containers(ath_world *world) {
    ath_amount held[ATH_MAX_FLUIDS] = {0};
    ATH_FOR_HOLDERS(index, world, ATH_CONTAINER) {
        const ath_mixture mixture = ath_contents_of(world, index);
        for (uint32_t layers = mixture.layers; layers; layers &= layers - 1) {
            held[ath_lowest_bit(layers)] += mixture.volumes[ath_lowest_bit(layers)];
        }
        set_volume(ath_value(world, index, ATH_CONTAINER), mixture.total);
        ath_review_contents(world, index);
    }
    for (uint32_t layer = 0; layer < ath_tables_of(world)->layer_count; layer++) {
        ath_ledger *const ledger = &ath_matter_of(world)->ledgers[layer];
        book_from_outside(ledger, held[layer] - ledger->held);
        ledger->held = held[layer];
    }
}

static void on_dead(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    // One that is being spawned has no volume until its own hook has put it in the ledger.
    const ath_container *const container = ath_lookup(world, ath_index(entity), ATH_CONTAINER);
    if (!before && after && container && container->volume) {
        ath_tip_out(world, ath_index(entity), INT64_MAX);
    }
    ath_notice_thing(world, ath_index(entity));
}

void ath_shape_body(ath_world *world, uint32_t index) {
    const uint32_t layer = ath_tables_of(world)->layer_of[ath_made_of(world, index)];
    const ath_container *const old = ath_lookup(world, index, ATH_CONTAINER);
    if ((old ? !old->is_body : layer == ATH_NO_LAYER) || ath_holds(world, index, ATH_DEAD)) {
        return;
    }
    const float *const mass = ath_lookup(world, index, ATH_MASS);
    ath_mixture body = {0};
    if (layer != ATH_NO_LAYER) {
        body.volumes[layer] = ATH_MIN(ath_scale(ATH_UNIT, mass ? ath_as_written(*mass) : 1), ATH_MOST_HELD);
    }
    write_contents(world, index, (ath_container){.is_body = true}, &body);
    if (layer == ATH_NO_LAYER) {
        ath_take(world, index, ATH_CONTAINER);
    }
}

// A wound that burns does not bleed.
static void bleed(ath_world *world, const ath_event *signal) {
    const uint32_t index = ath_index(signal->subject);
    const ath_portion bleeds = *(const ath_portion *)ath_value(world, index, ATH_BLEEDS);
    const uint32_t layer =
        ath_tables_of(world)->layer_of[bleeds.material ? bleeds.material : ath_made_of(world, index)];
    const ath_damage_type *const type = ath_data_of(world->catalog, ATH_KIND_DAMAGE_TYPE, signal->what);
    const ath_pool *const health = ath_lookup(world, index, ATH_HEALTH);
    if (layer == ATH_NO_LAYER || !health || (type && type->ignites)) {
        return;
    }
    ath_amount volume = ath_scale(ATH_MIN(signal->amount, health->maximum), (double)bleeds.volume / ATH_UNIT);
    volume = ATH_MIN(volume, ATH_MOST_HELD);
    if (ath_holds(world, index, ATH_CONTAINER)) {
        ath_mixture left = ath_contents_of(world, index);
        volume = ath_skim(&left, ath_layer_bit(layer), volume).total;
        ath_store_contents(world, index, &left);
    } else {
        ath_matter_of(world)->ledgers[layer].poured += volume;
    }
    if (volume) {
        ath_let_out(world, index, layer, volume);
    }
}

static ath_result check_container(ath_world *world, ath_entity entity, ath_id fluid, ath_amount volume) {
    ath_result result = ath_check_entity(world, entity);
    if (result == ATH_OK && !ath_holds(world, ath_index(entity), ATH_CONTAINER)) {
        result = ath_fail(world, ATH_ERROR_ARGUMENT, "that entity has no 'container'");
    } else if (result == ATH_OK && world->in_callback) {
        result = ath_fail(world, ATH_ERROR_STATE, "a container cannot be filled or emptied inside a callback");
    }
    return result == ATH_OK ? ath_check_volume(world, fluid, volume) : result;
}

static ath_result change_contents(ath_world *world, ath_entity entity, ath_id fluid, ath_amount volume, bool fills,
                                  ath_amount *moved) {
    ath_result result = check_container(world, entity, fluid, volume);
    ath_amount change = 0;
    if (result == ATH_OK) {
        const uint32_t index = ath_index(entity);
        ath_mixture mixture = ath_contents_of(world, index);
        ath_amount *const held = &mixture.volumes[ath_tables_of(world)->layer_of[fluid]];
        change = ATH_MIN(volume, fills ? ath_room_left(world, index) : *held);
        *held += fills ? change : -change;
        ath_enter(world);
        write_contents(world, index, *(const ath_container *)ath_value(world, index, ATH_CONTAINER), &mixture);
        result = ath_leave(world);
    }
    if (moved) {
        *moved = change;
    }
    return result;
}

ath_result ath_fill_container(ath_world *world, ath_entity entity, ath_id fluid, ath_amount volume, ath_amount *added) {
    ATH_RECORD(ath_result, world, ATH_INPUT_FILL, .id = fluid, .entity = entity, .amount = volume, .out = added)
    return change_contents(world, entity, fluid, volume, true, added);
}

ath_result ath_empty_container(ath_world *world, ath_entity entity, ath_id fluid, ath_amount volume,
                               ath_amount *taken) {
    ATH_RECORD(ath_result, world, ATH_INPUT_EMPTY, .id = fluid, .entity = entity, .amount = volume, .out = taken)
    return change_contents(world, entity, fluid, volume, false, taken);
}

ath_amount ath_contained(const ath_world *world, ath_entity entity, ath_id fluid) {
    if (!ath_has(world, entity, ATH_CONTAINER)) {
        return 0;
    }
    const ath_mixture mixture = ath_contents_of(world, ath_index(entity));
    const uint32_t layer = ath_layer_of(world, fluid);
    return !fluid ? mixture.total : layer == ATH_NO_LAYER ? 0 : mixture.volumes[layer];
}

static void check_capacity(ath_check *check, void *value) {
    const ath_container *const container = value;
    const ath_portion *const portions = ath_catalog_items(check->loader->catalog, container->holds);
    ath_amount total = 0;
    for (uint32_t i = 0; i < ath_catalog_count(check->loader->catalog, container->holds); i++) {
        total += portions[i].volume;
    }
    if (container->capacity && total > container->capacity) {
        ath_check_error(check, "holds", "that is more than the container's 'capacity'");
    }
}

static const ath_field held_fields[] = {
    {ATH_FIELD("fluid", ath_portion, material, REF), .kind = ATH_KIND_MATERIAL, .flags = ATH_FIELD_REQUIRED},
    {ATH_FIELD("volume", ath_portion, volume, AMOUNT), .flags = ATH_FIELD_REQUIRED, .max = LARGEST_CAPACITY},
};
static const ath_shape held_shape = {ATH_SHAPE(ath_portion, held_fields), .check = ath_check_portion};

static const ath_field container_fields[] = {
    {ATH_FIELD("holds", ath_container, holds, STRUCT), .shape = &held_shape, .flags = ATH_FIELD_KEYED,
     .help = "The volume of each fluid in it."},
    {ATH_FIELD("capacity", ath_container, capacity, AMOUNT), .flags = ATH_FIELD_SHORTHAND, .max = LARGEST_CAPACITY,
     .help = "What it starts with, by default."},
    {ATH_FIELD("volume", ath_container, volume, AMOUNT), .flags = ATH_FIELD_STATE},
    {ATH_FIELD("isBody", ath_container, is_body, BOOL), .flags = ATH_FIELD_STATE},
};
static const ath_shape container_shape = {ATH_SHAPE(ath_container, container_fields), .check = check_capacity};

static const ath_field bleeds_fields[] = {
    {ATH_FIELD("fluid", ath_portion, material, REF), .kind = ATH_KIND_MATERIAL, .flags = ATH_FIELD_SHORTHAND,
     .help = "What it is made of, by default."},
    {ATH_FIELD("volume", ath_portion, volume, AMOUNT), .initial = 0.02, .max = 1000,
     .help = "For each point of damage."},
};
static const ath_shape bleeds_shape = {ATH_SHAPE(ath_portion, bleeds_fields), .check = ath_check_portion};

void ath_declare_containers(ath_content *content) {
    ath_declare_component(
        content, ATH_CONTAINER,
        (ath_component_def){"container", &container_shape, .help = "Holds fluids, and spills them when it breaks."});
    ath_declare_component(content, ATH_BLEEDS,
                          (ath_component_def){"bleeds", &bleeds_shape, .help = "Spills fluid when it is wounded."});
    ath_declare_component(content, ATH_REACTING,
                          (ath_component_def){"reacting", .read_only = true, .help = "What it holds is reacting."});
    ath_declare_index(content, ATH_CONTAINER, on_container);
    ath_declare_hook(content, ATH_DEAD, on_dead);
    ath_declare_listener(content, ATH_EVENT_SPILLED, 0, on_spilled);
    ath_declare_listener(content, ATH_EVENT_DAMAGED, ATH_BLEEDS, bleed);
}

// The wetness phase: what fluids do to the things that stand in them, apart from reacting and burning.
#include "matter/state.h"

#include "content/loader.h"
#include "ecs/events.h"
#include "ecs/timers.h"
#include "ecs/write.h"
#include "vitals/vitals.h"

enum { LOOK_AHEAD = 12 };

// Those of `layers` that lie deep enough in a cell to act on what is there.
static uint32_t layers_felt(const ath_world *world, ath_cell cell, uint32_t layers) {
    const ath_fluid_chunk *const chunk = ath_fluid_at(world, cell);
    return chunk ? ath_deep_layers(ath_tables_of(world), chunk, ath_slot(cell.x, cell.y), layers) : 0;
}

bool ath_quenches(const ath_world *world, ath_cell cell) {
    return layers_felt(world, cell, ath_tables_of(world)->quenching);
}

static bool is_quenched(const ath_world *world, uint32_t index) {
    ath_cell cell;
    return ath_tables_of(world)->quenching & ath_matter_of(world)->layers_seen && ath_find_cell(world, index, &cell) &&
           ath_quenches(world, cell);
}

float ath_damp_chance(const ath_world *world, const ath_wet *wet, float dry_chance) {
    const ath_material *const film = ath_material_of(world, wet->fluid);
    return film->quenches ? dry_chance / 10 : ath_can_burn(film) ? 1 : dry_chance;
}

float ath_chance_to_catch(const ath_world *world, uint32_t index) {
    return is_quenched(world, index) ? 0 : ath_chance_unless_quenched(world, index);
}

// The fluid and the occurrence keep a cancelled timer from passing for a later one that is due at the same time.
static void start_drying(ath_world *world, ath_entity entity, ath_wet *wet) {
    wet->dries_at = world->now + ATH_MAX(ath_material_of(world, wet->fluid)->wets, 1);
    wet->occurrence = (int32_t)(ath_next_occurrence(world) & INT32_MAX);
    ath_set_timer(world, ATH_TIMER_DRYING, wet->dries_at,
                  (ath_timer){.subject = entity, .what = wet->fluid, .count = (uint32_t)wet->occurrence});
}

void ath_dry_thing(ath_world *world, uint32_t index) {
    const ath_wet *const wet = ath_lookup(world, index, ATH_WET);
    if (wet) {
        ath_emit(world,
                 (ath_event){.kind = ATH_EVENT_DRIED, .subject = ath_entity_in(world, index), .what = wet->fluid});
        ath_take(world, index, ATH_WET);
    }
}

static bool is_drying(const ath_world *world, const ath_timer *timer) {
    const ath_wet *const wet =
        ath_is_live(world, timer->subject) ? ath_lookup(world, ath_index(timer->subject), ATH_WET) : NULL;
    return wet && wet->dries_at == ath_timer_time(timer) && wet->fluid == timer->what &&
           (uint32_t)wet->occurrence == timer->count;
}

static void finish_drying(ath_world *world, const ath_timer *timer) {
    if (is_drying(world, timer)) {
        ath_dry_thing(world, ath_index(timer->subject));
    }
}

static void fire_timers(ath_world *world, const ath_timer *timers, uint32_t count) {
    ath_fire_each(world, timers, count, finish_drying, NULL);
}

// A film gives way only to a fluid that washes, or if it is one.
static bool can_wet(const ath_world *world, uint32_t index, ath_id fluid) {
    const ath_wet *const wet = ath_lookup(world, index, ATH_WET);
    return ath_material_of(world, fluid)->wets && ath_material_of(world, ath_made_of(world, index))->flows.rate <= 0 &&
           (!wet || wet->fluid == fluid || ath_material_of(world, fluid)->washes ||
            ath_material_of(world, wet->fluid)->washes);
}

void ath_soak_thing(ath_world *world, uint32_t index, ath_id fluid) {
    const ath_wet *const wet = ath_lookup(world, index, ATH_WET);
    if (!can_wet(world, index, fluid)) {
        return;
    }
    if (!wet || wet->fluid != fluid) {
        ath_emit(world, (ath_event){.kind = ATH_EVENT_SOAKED, .subject = ath_entity_in(world, index), .what = fluid});
    }
    ath_put(world, index, ATH_WET, &(ath_wet){.fluid = fluid});
}

// The top fluid that can wet it does.
static void soak_in(ath_world *world, uint32_t index, uint32_t layers) {
    const ath_matter_tables *const tables = ath_tables_of(world);
    while (layers && !can_wet(world, index, tables->layers[ath_highest_bit(layers)].material)) {
        layers ^= ath_layer_bit(ath_highest_bit(layers));
    }
    const ath_id fluid = layers ? tables->layers[ath_highest_bit(layers)].material : 0;
    ath_wet *wet = ath_lookup(world, index, ATH_WET);
    if (fluid && (!wet || wet->fluid != fluid)) {
        ath_soak_thing(world, index, fluid);
        wet = ath_lookup(world, index, ATH_WET);
    }
    if (wet && fluid) {
        wet->dries_at = 0;
    } else if (wet && !wet->dries_at) {
        start_drying(world, ath_entity_in(world, index), wet);
    }
}

static void scald(ath_world *world, uint32_t index, uint32_t layers) {
    for (; layers; layers &= layers - 1) {
        const ath_id gas = ath_tables_of(world)->layers[ath_lowest_bit(layers)].material;
        const ath_material *const material = ath_material_of(world, gas);
        if (gas != ath_made_of(world, index)) {
            ath_hurt(world, index,
                     (ath_hit){.amount = material->gas.damage,
                               .damage_type = material->damage_type,
                               .is_burn = true,
                               .fluid = ath_as_detail(gas)});
        }
    }
}

static void quench_fires(ath_world *world, const ath_indices *things) {
    for (uint32_t i = 0; i < things->count; i++) {
        if (ath_holds(world, things->items[i], ATH_ON_FIRE) && is_quenched(world, things->items[i])) {
            ath_put_out_thing(world, things->items[i]);
        }
    }
}

void ath_wetness_phase(ath_world *world, ath_time elapsed, void *user) {
    (void)elapsed, (void)user;
    ath_matter *const matter = ath_matter_of(world);
    const ath_matter_tables *const tables = ath_tables_of(world);
    ath_gather_to_soak(world, &matter->stirred);
    quench_fires(world, &matter->stirred);
    for (uint32_t i = 0; i < matter->stirred.count && !world->memory.failed; i++) {
        const uint32_t index = matter->stirred.items[i];
        const uint32_t ahead = matter->stirred.items[ATH_MIN(i + LOOK_AHEAD, matter->stirred.count - 1)];
        ath_warm(world, ahead, ATH_POSITION);
        ath_warm(world, ahead, ATH_MATERIAL);
        ath_warm(world, ahead, ATH_WET);
        ath_warm_generation(world, ahead);
        ath_cell cell;
        ath_find_cell(world, index, &cell);
        const uint32_t felt = layers_felt(world, cell, tables->wetting | tables->scalding);
        soak_in(world, index, felt & tables->wetting);
        if (felt & tables->scalding) {
            scald(world, index, felt & tables->scalding);
            ath_mark(&matter->agendas[ATH_TO_SOAK], ath_chunk_index(ath_space_of(world), cell.x, cell.y));
        }
    }
}

void ath_notice_wading(ath_world *world, uint32_t index) {
    ath_wet *const wet = ath_lookup(world, index, ATH_WET);
    if (!ath_notice_thing(world, index) && wet && !wet->dries_at) {
        start_drying(world, ath_entity_in(world, index), wet);
    }
}

static void on_wet(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)before, (void)user;
    if (after) {
        start_drying(world, entity, after);
    }
    ath_notice_thing(world, ath_index(entity));
}

static void check_wet(ath_check *check, void *value) {
    ath_check_wets(check, ((const ath_wet *)value)->fluid);
}

static const ath_field wet_fields[] = {
    {ATH_FIELD("fluid", ath_wet, fluid, REF), .kind = ATH_KIND_MATERIAL,
     .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND, .help = "What it is wet with."},
    {ATH_FIELD("occurrence", ath_wet, occurrence, INT), .flags = ATH_FIELD_STATE},
    {ATH_FIELD("driesAt", ath_wet, dries_at, TIME), .flags = ATH_FIELD_INSTANT | ATH_FIELD_STATE,
     .help = "0 while it stands in the fluid."},
};
static const ath_shape wet_shape = {ATH_SHAPE(ath_wet, wet_fields), .check = check_wet};

void ath_declare_wetness(ath_content *content) {
    ath_declare_component(content, ATH_WET,
                          (ath_component_def){"wet", &wet_shape, .help = "It is in a fluid, or has lately been."});
    ath_declare_hook(content, ATH_WET, on_wet);
    content->registry.timers[ATH_TIMER_DRYING] =
        (ath_timer_def){.fire = fire_timers, .is_live = is_drying, .what = ATH_KIND_MATERIAL};
}

// Damage, healing and death.
#include "vitals/statuses.h"

#include "base/maths.h"
#include "content/content.h"
#include "ecs/checks.h"
#include "ecs/events.h"
#include "ecs/input.h"
#include "ecs/reader.h"
#include "ecs/write.h"
#include "ecs/writer.h"

static const ath_field damage_type_fields[] = {
    {ATH_FIELD("ignites", ath_damage_type, ignites, BOOL), .help = "Each hit may set its victim on fire."},
};
static const ath_shape damage_type_shape = {ATH_SHAPE(ath_damage_type, damage_type_fields)};

static const ath_field factor_fields[] = {
    {ATH_FIELD("damageType", ath_damage_factor, damage_type, REF), .kind = ATH_KIND_DAMAGE_TYPE,
     .flags = ATH_FIELD_REQUIRED},
    {ATH_FIELD("factor", ath_damage_factor, factor, FLOAT), .initial = 1, .max = 1e6},
};
const ath_shape ath_factor_shape = {ATH_SHAPE(ath_damage_factor, factor_fields)};
static const ath_field damage_taken_fields[] = {
    {.name = "factors",
     .type = ATH_TYPE_STRUCT,
     .shape = &ath_factor_shape,
     .flags = ATH_FIELD_KEYED | ATH_FIELD_SHORTHAND},
};
static const ath_shape damage_taken_shape = {ATH_SHAPE(ath_list, damage_taken_fields)};

void ath_kill(ath_world *world, uint32_t index, ath_hit overkill) {
    const uint64_t died = ath_emit(world, (ath_event){.kind = ATH_EVENT_DIED,
                                                      .subject = ath_entity_in(world, index),
                                                      .amount = overkill.amount,
                                                      .what = overkill.damage_type,
                                                      .spell = overkill.spell});
    const ath_cause outer = ath_because(world, died, world->cause.blame);
    ath_put(world, index, ATH_DEAD, NULL);
    world->cause = outer;
}

static double factor_in(const ath_world *world, ath_list factors, ath_id damage_type) {
    const ath_damage_factor *const items = ath_list_items(world, factors);
    for (uint32_t i = 0; i < ath_list_count(world, factors); i++) {
        if (items[i].damage_type == damage_type) {
            return ath_as_written(items[i].factor);
        }
    }
    return 1;
}

static ath_amount resist(const ath_world *world, uint32_t index, ath_hit hit) {
    const ath_list *const own = ath_lookup(world, index, ATH_DAMAGE_TAKEN);
    double factor = own ? factor_in(world, *own, hit.damage_type) : 1;
    uint32_t count = 0;
    const ath_active_status *const all = ath_tallies_of(world, index, ATH_HAS_RESISTANCES, &count);
    double each = 1;
    for (uint32_t i = 0; i < count; i++) {
        if (!i || all[i].status != all[i - 1].status) {
            each = factor_in(world, ath_status_def_of(world, all[i].status)->damage_taken, hit.damage_type);
        }
        factor = each == 1 ? factor : ath_compound(factor, each, all[i].stacks);
    }
    return factor == 1 ? hit.amount : ath_scale(hit.amount, factor);
}

bool ath_can_be_hurt_by(const ath_world *world, uint32_t index, ath_id damage_type) {
    return ath_holds(world, index, ATH_HEALTH) && !ath_holds(world, index, ATH_IMMORTAL) &&
           resist(world, index, (ath_hit){.amount = ATH_UNIT, .damage_type = damage_type}) > 0;
}

static ath_amount ask_host(ath_world *world, uint32_t index, ath_hit hit) {
    ath_blow blow = {ath_entity_in(world, index), world->cause.blame, hit.amount, hit.damage_type, hit.spell};
    const bool outer = ath_begin_callback(world);
    world->def.rules.damage(world, &blow, world->def.rules.user);
    ath_end_callback(world, outer);
    return ATH_MIN(blow.amount, ATH_MAX_AMOUNT);
}

static bool ignites(const ath_world *world, ath_hit hit) {
    const ath_damage_type *const type = ath_data_of(world->catalog, ATH_KIND_DAMAGE_TYPE, hit.damage_type);
    return type && type->ignites && !hit.is_burn && hit.amount > 0;
}

void ath_scorch_cell(ath_world *world, ath_cell cell, ath_hit hit) {
    if (ignites(world, hit)) {
        ath_signal(world, (ath_event){.kind = ATH_SIGNAL_CELL_SCORCHED, .x = (int16_t)cell.x, .y = (int16_t)cell.y});
    }
}

static void die_of(ath_world *world, uint32_t index, ath_hit overkill, uint64_t cause) {
    const ath_cause outer = ath_because(world, cause, world->cause.blame);
    ath_kill(world, index, overkill);
    world->cause = outer;
}

// Returns the `damaged` event, or 0 if no harm was done.
static inline uint64_t lose_health(ath_world *world, uint32_t index, ath_hit hit) {
    ath_pool *const health = ath_pool_of(world, index, ATH_HEALTH);
    if (!health || ath_holds(world, index, ATH_DEAD) || ath_holds(world, index, ATH_IMMORTAL)) {
        return 0;
    }
    ath_amount amount = hit.amount = resist(world, index, hit);
    // Damage that the hook deals itself is not shown to it again.
    if (amount > 0 && world->def.rules.damage && !world->in_callback) {
        amount = ask_host(world, index, hit);
    }
    if (amount <= 0 || ath_holds(world, index, ATH_DEAD)) {
        return 0;
    }
    const ath_amount left = health->current - amount;
    health->current = ATH_MAX(left, 0);
    if (health->regeneration > 0) {
        ath_pause_regeneration(world, health);
    }
    hit.amount = amount;
    const uint64_t damaged = ath_emit(world, ath_damaged(ath_entity_in(world, index), hit));
    if (ATH_UNLIKELY(left <= 0)) {
        die_of(world, index, (ath_hit){.amount = -left, .damage_type = hit.damage_type, .spell = hit.spell}, damaged);
    }
    return damaged;
}

void ath_hurt_in_full(ath_world *world, uint32_t index, const ath_hit *hit) {
    const uint64_t damaged = lose_health(world, index, *hit);
    if (world->routes[ATH_SIGNAL_SCORCHED] && ignites(world, *hit)) {
        const ath_cause outer = ath_because(world, damaged ? damaged : world->cause.event, world->cause.blame);
        ath_signal(world, (ath_event){.kind = ATH_SIGNAL_SCORCHED, .subject = ath_entity_in(world, index)});
        world->cause = outer;
    }
}

void ath_shift_pool(ath_world *world, uint32_t index, ath_id pool, ath_amount change, ath_id spell) {
    ath_pool *const value = ath_pool_of(world, index, pool);
    const bool is_health = pool == ATH_HEALTH;
    if (!value || ath_holds(world, index, ATH_DEAD) ||
        (is_health && change < 0 && ath_holds(world, index, ATH_IMMORTAL))) {
        return;
    }
    const ath_amount moved =
        change < 0 ? ATH_MIN(-change, value->current) : ATH_MIN(change, value->maximum - value->current);
    if (!moved) {
        return;
    }
    value->current += change < 0 ? -moved : moved;
    const ath_event_kind kind = change < 0 ? ATH_EVENT_DRAINED : is_health ? ATH_EVENT_HEALED : ATH_EVENT_REPLENISHED;
    const uint64_t event = ath_emit(world, (ath_event){.kind = (uint16_t)kind,
                                                       .subject = ath_entity_in(world, index),
                                                       .amount = moved,
                                                       .what = kind == ATH_EVENT_HEALED ? 0 : pool,
                                                       .spell = spell});
    if (is_health && !value->current) {
        die_of(world, index, (ath_hit){.amount = -change - moved, .spell = spell}, event);
    }
}

static ath_result check_change(ath_world *world, ath_entity entity, ath_amount amount) {
    const ath_result result = ath_check_entity(world, entity);
    if (result == ATH_OK && (amount < 0 || amount > ATH_MAX_AMOUNT)) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "an amount must be from 0 to a trillion");
    }
    return result;
}

// What a host's effect does is its spell's doing. What a hook does in the middle of an effect is not.
static ath_id spell_behind_call(const ath_world *world) {
    return world->in_callback ? 0 : world->landing_spell;
}

ath_result ath_damage(ath_world *world, ath_entity victim, ath_amount amount, ath_id damage_type, ath_entity blame) {
    ATH_RECORD(ath_result, world, ATH_INPUT_DAMAGE, .id = damage_type, .entity = victim, .other = blame,
               .amount = amount)
    ath_result result = check_change(world, victim, amount);
    if (result == ATH_OK && damage_type) {
        result = ath_check_id(world, ATH_KIND_DAMAGE_TYPE, damage_type);
    }
    if (result != ATH_OK) {
        return result;
    }
    ath_enter(world);
    const ath_cause outer = ath_because(world, world->cause.event, blame);
    ath_hurt(world, ath_index(victim),
             (ath_hit){.amount = amount, .damage_type = damage_type, .spell = spell_behind_call(world)});
    world->cause = outer;
    return ath_leave(world);
}

ath_result ath_heal(ath_world *world, ath_entity patient, ath_amount amount, ath_entity blame) {
    ATH_RECORD(ath_result, world, ATH_INPUT_HEAL, .entity = patient, .other = blame, .amount = amount)
    const ath_result result = check_change(world, patient, amount);
    if (result != ATH_OK) {
        return result;
    }
    ath_enter(world);
    const ath_cause outer = ath_because(world, world->cause.event, blame);
    ath_shift_pool(world, ath_index(patient), ATH_HEALTH, amount, spell_behind_call(world));
    world->cause = outer;
    return ath_leave(world);
}

bool ath_is_alive(const ath_world *world, ath_entity entity) {
    return ath_exists(world, entity) && !ath_holds(world, ath_index(entity), ATH_DEAD);
}

static void declare(ath_content *content) {
    ath_declare_pools(content);
    ath_declare_component(content, ATH_DAMAGE_TAKEN,
                          (ath_component_def){"damageTaken", &damage_taken_shape,
                                              .help = "What damage of each type is multiplied by; 0 is immune."});
    ath_declare_component(content, ATH_IMMORTAL, (ath_component_def){"immortal", .help = "Takes no damage."});
    ath_declare_attributes(content);
    ath_declare_statuses(content);
    ath_declare_factions(content);
    content->kinds[ATH_KIND_DAMAGE_TYPE] = (ath_kind_def){.section = "damageTypes", .shape = &damage_type_shape};
    ath_declare_vital_effects(content);
}

static void create(ath_world *world) {
    ath_vitals_of(world)->period =
        world->catalog->settings.tick * ath_phase_every(world->catalog, ath_regeneration_phase);
}

static void destroy(ath_world *world) {
    ATH_FREE_ARRAY(&world->memory, &ath_vitals_of(world)->in_aura);
}

static void copy(ath_world *to, const ath_world *from) {
    ath_vitals_of(to)->regenerations = ath_vitals_of(from)->regenerations;
}

static void save(const ath_world *world, ath_writer *writer) {
    ath_write_number(writer, (uint64_t)ath_vitals_of(world)->regenerations);
}

static void restore(ath_world *world, ath_reader *reader) {
    ath_restore_pools(world, (int64_t)ath_read_number(reader, ATH_MAX_TIME));
    ath_restore_statuses(world, reader);
}

static void arrive(ath_world *to, uint32_t index, const ath_world *from) {
    ath_resume_pools(to, index, from);
    ath_resume_statuses(to, index);
}

const ath_module ath_vitals_module = {.declare = declare,
                                      .link = ath_link_pools,
                                      .arrive = arrive,
                                      .slot = ATH_STATE_VITALS,
                                      .state_size = sizeof(ath_vitals),
                                      .create = create,
                                      .destroy = destroy,
                                      .copy = copy,
                                      .save = save,
                                      .restore = restore};

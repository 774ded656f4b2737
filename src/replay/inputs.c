// Inputs as calls, and as bytes.
#include "replay/tape.h"

#include "athanor/creature.h"
#include "base/maths.h"

enum { FLOAT_COUNT = 9 };
// What an input has besides zeros. The floats follow.
enum { HAS_ENTITY, HAS_OTHER, HAS_AMOUNT, HAS_CELL, HAS_FLAG, HAS_FLOATS };

// ATH_KIND_COUNT for an input that has no id.
static ath_kind kind_of_id(ath_input_kind kind) {
    switch (kind) {
    case ATH_INPUT_SET:
    case ATH_INPUT_SET_MANY:
    case ATH_INPUT_REMOVE: return ATH_KIND_COMPONENT;
    case ATH_INPUT_SPAWN:
    case ATH_INPUT_SPAWN_AT: return ATH_KIND_PREFAB;
    case ATH_ASK_DAMAGE:
    case ATH_INPUT_DAMAGE: return ATH_KIND_DAMAGE_TYPE;
    case ATH_INPUT_APPLY_STATUS:
    case ATH_INPUT_REMOVE_STATUS: return ATH_KIND_STATUS;
    case ATH_INPUT_POUR:
    case ATH_INPUT_DRAIN:
    case ATH_INPUT_FILL:
    case ATH_INPUT_EMPTY: return ATH_KIND_MATERIAL;
    case ATH_ASK_CAST:
    case ATH_ASK_DECIDE:
    case ATH_INPUT_CAST:
    case ATH_INPUT_SHORTEN_COOLDOWN:
    case ATH_INPUT_ENABLE_SPELL: return ATH_KIND_SPELL;
    default: return ATH_KIND_COUNT;
    }
}

static ath_refusal cast(ath_world *world, const ath_input *input) {
    const ath_cast_def def = ath_input_as_cast(input);
    return ath_cast_with(world, &def);
}

uint64_t ath_perform(ath_world *world, const ath_input *input) {
    const ath_entity entity = input->entity;
    const ath_entity other = input->other;
    const ath_id id = input->id;
    const int64_t amount = input->amount;
    const int32_t x = input->cell.x;
    const int32_t y = input->cell.y;
    switch (input->kind) {
    case ATH_INPUT_SET: return ath_set(world, entity, id, input->values);
    case ATH_INPUT_SET_MANY: return ath_set_many(world, input->entities, (uint32_t)amount, id, input->values);
    case ATH_INPUT_PATCH: return ath_patch(world, entity, (ath_list)amount);
    case ATH_INPUT_ADVANCE: return ath_advance(world, amount);
    case ATH_INPUT_ADVANCE_UNTIL_READY: return ath_advance_until_ready(world, entity, amount);
    case ATH_INPUT_SPAWN: return ath_spawn(world, id);
    case ATH_INPUT_SPAWN_AT: return ath_spawn_at(world, id, input->point.x, input->point.y);
    case ATH_INPUT_DESTROY: return ath_destroy(world, entity);
    case ATH_INPUT_REMOVE: return ath_remove(world, entity, id);
    case ATH_INPUT_MOVE: return ath_move(world, entity, input->point.x, input->point.y);
    case ATH_INPUT_SET_TERRAIN: return ath_set_terrain(world, x, y, &(ath_terrain){amount, input->flag});
    case ATH_INPUT_DAMAGE: return ath_damage(world, entity, amount, id, other);
    case ATH_INPUT_HEAL: return ath_heal(world, entity, amount, other);
    case ATH_INPUT_APPLY_STATUS: return ath_apply_status(world, entity, id, other);
    case ATH_INPUT_REMOVE_STATUS: return ath_remove_status(world, entity, id);
    case ATH_INPUT_POUR: return ath_pour_fluid(world, id, amount, x, y);
    case ATH_INPUT_DRAIN: return ath_drain_fluid(world, id, amount, x, y, input->out);
    case ATH_INPUT_FILL: return ath_fill_container(world, entity, id, amount, input->out);
    case ATH_INPUT_EMPTY: return ath_empty_container(world, entity, id, amount, input->out);
    case ATH_INPUT_IGNITE: return ath_ignite(world, entity, other);
    case ATH_INPUT_IGNITE_CELL: return ath_ignite_cell(world, x, y, other);
    case ATH_INPUT_CAST: return cast(world, input);
    case ATH_INPUT_ENABLE_SPELL: return ath_enable_spell(world, entity, id, input->flag);
    case ATH_INPUT_CANCEL: return ath_cancel_cast(world, entity);
    case ATH_INPUT_INTERRUPT: return ath_interrupt_cast(world, entity, other);
    case ATH_INPUT_RELEASE: return ath_release_cast(world, entity);
    case ATH_INPUT_FINISH_CAST: return ath_finish_cast(world, entity, input->flag);
    case ATH_INPUT_REPORT_HIT: return ath_report_hit(world, entity, other, input->flag ? &input->point : NULL);
    case ATH_INPUT_GIVE: return ath_give(world, entity, other);
    case ATH_INPUT_DROP: return ath_drop(world, entity);
    case ATH_INPUT_HOLD: return ath_hold(world, entity, other);
    case ATH_INPUT_WALK: return ath_walk(world, entity, x, y, input->out);
    case ATH_INPUT_END_TURN: return ath_end_turn(world, entity);
    case ATH_INPUT_SHORTEN_COOLDOWN: return ath_shorten_cooldown(world, entity, id, amount);
    case ATH_ASK_DISTANCE:
    case ATH_ASK_SIGHT:
    case ATH_ASK_AREA:
    case ATH_ASK_NEIGHBOURS:
    case ATH_ASK_DAMAGE:
    case ATH_ASK_CAST:
    case ATH_ASK_DECIDE:
    case ATH_INPUT_KIND_COUNT: break;
    }
    return 0;
}

static bool has_unknown_id(const ath_world *world, const ath_input *input) {
    return input->id && input->id > ath_def_count(world->catalog, kind_of_id(input->kind));
}

// The host's hook may yet give a cast a spell.
bool ath_is_void(const ath_world *world, const ath_input *input) {
    return input->kind != ATH_INPUT_CAST && has_unknown_id(world, input);
}

static float *float_of(ath_input *input, uint32_t nth) {
    float *const floats[FLOAT_COUNT] = {&input->numbers[0],  &input->point.x,     &input->point.y,
                                        &input->point.z,     &input->numbers[1],  &input->numbers[2],
                                        &input->direction.x, &input->direction.y, &input->direction.z};
    return floats[nth];
}

static uint64_t members_of(ath_input *input) {
    uint64_t members = (input->entity ? ath_bit(HAS_ENTITY) : 0) | (input->other ? ath_bit(HAS_OTHER) : 0) |
                       (input->amount ? ath_bit(HAS_AMOUNT) : 0) |
                       (input->cell.x || input->cell.y ? ath_bit(HAS_CELL) : 0) | (input->flag ? ath_bit(HAS_FLAG) : 0);
    for (uint32_t i = 0; i < FLOAT_COUNT; i++) {
        members |= ath_bits_of(*float_of(input, i)) ? ath_bit(HAS_FLOATS + i) : 0;
    }
    return members;
}

void ath_write_input(ath_writer *writer, const ath_input *input) {
    ath_input copy = *input;
    const uint64_t members = members_of(&copy);
    ath_write_number(writer, input->kind);
    ath_write_number(writer, members);
    if (kind_of_id(input->kind) != ATH_KIND_COUNT) {
        ath_write_name(writer, kind_of_id(input->kind), has_unknown_id(writer->world, input) ? 0 : input->id);
    }
    if (members & ath_bit(HAS_ENTITY)) {
        ath_write_entity(writer, input->entity);
    }
    if (members & ath_bit(HAS_OTHER)) {
        ath_write_entity(writer, input->other);
    }
    if (members & ath_bit(HAS_AMOUNT)) {
        ath_write_signed(writer, input->amount);
    }
    if (members & ath_bit(HAS_CELL)) {
        ath_write_signed(writer, input->cell.x);
        ath_write_signed(writer, input->cell.y);
    }
    for (uint64_t floats = members >> HAS_FLOATS; floats; floats &= floats - 1) {
        ath_write_float(writer, *float_of(&copy, ath_lowest_bit(floats)));
    }
}

ath_input ath_read_input(ath_reader *reader) {
    ath_input input = {.kind = (ath_input_kind)ath_read_number(reader, ATH_INPUT_KIND_COUNT - 1)};
    const uint64_t members = ath_read_number(reader, ath_bit(HAS_FLOATS + FLOAT_COUNT) - 1);
    input.id = kind_of_id(input.kind) != ATH_KIND_COUNT ? ath_read_name(reader, kind_of_id(input.kind)) : 0;
    input.entity = members & ath_bit(HAS_ENTITY) ? ath_read_entity(reader) : 0;
    input.other = members & ath_bit(HAS_OTHER) ? ath_read_entity(reader) : 0;
    input.amount = members & ath_bit(HAS_AMOUNT) ? ath_read_signed(reader) : 0;
    input.cell.x = members & ath_bit(HAS_CELL) ? (int32_t)(uint32_t)ath_read_signed(reader) : 0;
    input.cell.y = members & ath_bit(HAS_CELL) ? (int32_t)(uint32_t)ath_read_signed(reader) : 0;
    input.flag = members & ath_bit(HAS_FLAG);
    for (uint64_t floats = members >> HAS_FLOATS; floats; floats &= floats - 1) {
        *float_of(&input, ath_lowest_bit(floats)) = ath_read_float(reader);
    }
    return input;
}

// The hooks that a world has while it is recorded or replayed. Each puts its question and its answer in one form.
#include "replay/tape.h"

#include "athanor/creature.h"

#include <math.h>

static void ask(ath_world *world, void *user, ath_question *question) {
    ath_oracle *const oracle = user;
    question->answer.kind = question->asked.kind;
    oracle->ask(world, oracle, question);
}

static float ask_distance(ath_world *world, ath_entity from, ath_entity to, void *user) {
    ath_question question = {.asked = {ATH_ASK_DISTANCE, .entity = from, .other = to}, .answer.numbers = {NAN}};
    ask(world, user, &question);
    return question.answer.numbers[0];
}

static bool ask_sight(ath_world *world, ath_entity from, ath_entity to, void *user) {
    ath_question question = {.asked = {ATH_ASK_SIGHT, .entity = from, .other = to}};
    ask(world, user, &question);
    return question.answer.flag;
}

static uint32_t ask_for_entities(ath_world *world, void *user, ath_question *question, ath_entity *found,
                                 uint32_t capacity) {
    question->found = found;
    question->capacity = capacity;
    ask(world, user, question);
    return (uint32_t)question->answer.amount;
}

static uint32_t ask_area(ath_world *world, const ath_area *area, ath_entity *found, uint32_t capacity, void *user) {
    ath_area copy = *area;
    ath_question question = {.asked = {ATH_ASK_AREA, .entity = area->centre, .other = area->aim, .amount = area->shape,
                                       .point = area->origin, .direction = area->direction,
                                       .numbers = {area->radius, area->angle, area->width}, .flag = area->has_origin},
                             .subject = &copy};
    return ask_for_entities(world, user, &question, found, capacity);
}

static uint32_t ask_neighbours(ath_world *world, ath_entity entity, ath_entity *found, uint32_t capacity, void *user) {
    return ask_for_entities(world, user, &(ath_question){.asked = {ATH_ASK_NEIGHBOURS, .entity = entity}}, found,
                            capacity);
}

static void ask_damage(ath_world *world, ath_blow *blow, void *user) {
    ath_question question = {.asked = {ATH_ASK_DAMAGE, blow->damage_type, blow->victim, blow->blame, blow->amount},
                             .answer.amount = blow->amount,
                             .subject = blow};
    ask(world, user, &question);
    blow->amount = question.answer.amount;
}

static void ask_cast(ath_world *world, ath_cast_def *cast, void *user) {
    const ath_input asked = ath_cast_as_input(ATH_ASK_CAST, cast);
    ath_question question = {asked, asked, .subject = cast};
    ask(world, user, &question);
    *cast = ath_input_as_cast(&question.answer);
}

static ath_input intent_as_input(ath_entity creature, const ath_intent *intent) {
    return (ath_input){ATH_ASK_DECIDE, intent->spell, creature, intent->target, intent->kind, .cell = intent->cell};
}

static void ask_decide(ath_world *world, ath_entity creature, ath_intent *intent, void *user) {
    const ath_input asked = intent_as_input(creature, intent);
    ath_question question = {asked, asked, .subject = intent};
    ask(world, user, &question);
    const ath_input *const answer = &question.answer;
    *intent = (ath_intent){(ath_intent_kind)answer->amount, answer->id, answer->other, answer->cell};
}

uint32_t ath_hooks_of(const ath_world_def *def) {
    const bool has[] = {def->space.distance, def->space.sight, def->space.area,  def->space.neighbours,
                        def->rules.damage,   def->rules.cast,  def->rules.decide};
    uint32_t hooks = 0;
    for (uint32_t kind = 0; kind < ATH_COUNT_OF(has); kind++) {
        hooks |= (uint32_t)has[kind] << kind;
    }
    return hooks;
}

void ath_route_hooks(ath_world_def *def, uint32_t hooks, ath_oracle *oracle) {
    oracle->tape.space = def->space;
    oracle->tape.rules = def->rules;
    def->space = (ath_space_hooks){hooks & ath_bit(ATH_ASK_DISTANCE) ? ask_distance : NULL,
                                   hooks & ath_bit(ATH_ASK_SIGHT) ? ask_sight : NULL,
                                   hooks & ath_bit(ATH_ASK_AREA) ? ask_area : NULL,
                                   hooks & ath_bit(ATH_ASK_NEIGHBOURS) ? ask_neighbours : NULL, oracle};
    def->rules = (ath_rule_hooks){hooks & ath_bit(ATH_ASK_DAMAGE) ? ask_damage : NULL,
                                  hooks & ath_bit(ATH_ASK_CAST) ? ask_cast : NULL,
                                  hooks & ath_bit(ATH_ASK_DECIDE) ? ask_decide : NULL, oracle};
}

void ath_ask_own_hook(ath_world *world, const ath_tape *tape, ath_question *question) {
    const ath_space_hooks *const space = &tape->space;
    const ath_rule_hooks *const rules = &tape->rules;
    const ath_entity entity = question->asked.entity;
    ath_input *const answer = &question->answer;
    switch (question->asked.kind) {
    case ATH_ASK_DISTANCE:
        answer->numbers[0] = space->distance(world, entity, question->asked.other, space->user);
        break;
    case ATH_ASK_SIGHT: answer->flag = space->sight(world, entity, question->asked.other, space->user); break;
    case ATH_ASK_AREA:
        answer->amount = space->area(world, question->subject, question->found, question->capacity, space->user);
        break;
    case ATH_ASK_NEIGHBOURS:
        answer->amount = space->neighbours(world, entity, question->found, question->capacity, space->user);
        break;
    case ATH_ASK_DAMAGE:
        rules->damage(world, question->subject, rules->user);
        answer->amount = ((const ath_blow *)question->subject)->amount;
        break;
    case ATH_ASK_CAST:
        rules->cast(world, question->subject, rules->user);
        *answer = ath_cast_as_input(ATH_ASK_CAST, question->subject);
        break;
    default:
        rules->decide(world, entity, question->subject, rules->user);
        *answer = intent_as_input(entity, question->subject);
        break;
    }
}

uint32_t ath_digest_question(ath_world *world, const ath_question *question) {
    ath_writer writer;
    ath_start_writer(&writer, world, false);
    ath_write_input(&writer, &question->asked);
    ath_flush_writer(&writer);
    return (uint32_t)writer.hash;
}

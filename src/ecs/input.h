// Where the host's inputs pass a recording. Each public call that changes a world is described as an ath_input and
// handed to the world's tape, which writes it down and then makes the call just as a replay will.
#ifndef ATH_ECS_INPUT_H
#define ATH_ECS_INPUT_H

#include "athanor/spell.h"
#include "ecs/world.h"

// The numbers are part of every recording: add at the end.
typedef enum ath_input_kind {
    // Questions to the host's hooks, and their answers.
    ATH_ASK_DISTANCE,
    ATH_ASK_SIGHT,
    ATH_ASK_AREA,
    ATH_ASK_NEIGHBOURS,
    ATH_ASK_DAMAGE,
    ATH_ASK_CAST,
    ATH_ASK_DECIDE,
    // Calls.
    ATH_INPUT_SET,
    ATH_INPUT_SET_MANY,
    ATH_INPUT_PATCH,
    ATH_INPUT_ADVANCE,
    ATH_INPUT_ADVANCE_UNTIL_READY,
    ATH_INPUT_SPAWN,
    ATH_INPUT_SPAWN_AT,
    ATH_INPUT_DESTROY,
    ATH_INPUT_REMOVE,
    ATH_INPUT_MOVE,
    ATH_INPUT_SET_TERRAIN,
    ATH_INPUT_DAMAGE,
    ATH_INPUT_HEAL,
    ATH_INPUT_APPLY_STATUS,
    ATH_INPUT_REMOVE_STATUS,
    ATH_INPUT_POUR,
    ATH_INPUT_DRAIN,
    ATH_INPUT_FILL,
    ATH_INPUT_EMPTY,
    ATH_INPUT_IGNITE,
    ATH_INPUT_IGNITE_CELL,
    ATH_INPUT_CAST,
    ATH_INPUT_ENABLE_SPELL,
    ATH_INPUT_CANCEL,
    ATH_INPUT_INTERRUPT,
    ATH_INPUT_RELEASE,
    ATH_INPUT_FINISH_CAST,
    ATH_INPUT_REPORT_HIT,
    ATH_INPUT_GIVE,
    ATH_INPUT_DROP,
    ATH_INPUT_HOLD,
    ATH_INPUT_WALK,
    ATH_INPUT_END_TURN,
    ATH_INPUT_SHORTEN_COOLDOWN,
    ATH_INPUT_KIND_COUNT,
} ath_input_kind;

// The kind gives the rest their meaning: see ath_perform().
typedef struct ath_input {
    ath_input_kind kind;
    ath_id id;
    ath_entity entity, other;
    int64_t amount;
    ath_cell cell;
    ath_point point, direction;
    float numbers[3];
    bool flag;
    // What follows is not written with the rest.
    const ath_entity *entities; // `amount` of them
    const void *values;
    void *out;
} ath_input;

// A recording that is being made or played.
typedef struct ath_tape {
    // Returns what the call does.
    uint64_t (*take)(ath_world *world, const ath_input *input);
    // The host may write to the query's run in place.
    void (*lend)(ath_world *world, const ath_query *query);
    // After each tick. False ends the step there.
    bool (*tick)(ath_world *world);
    // The world is about to change in a way that no input describes, and will then have `content`.
    void (*leap)(ath_world *world, const ath_content *content);
    void (*destroy)(ath_world *world);
    // The host's own; the world has the tape's in their place.
    ath_space_hooks space;
    ath_rule_hooks rules;
} ath_tape;

// A line of each public call that changes a world, before it has changed anything. The rest are an ath_input's members.
#define ATH_RECORD(type, world, ...)                                                                                   \
    if (ATH_UNLIKELY((world) && (world)->takes_input)) {                                                               \
        return (type)(world)->tape->take(world, &(ath_input){__VA_ARGS__});                                            \
    }

static inline ath_input ath_cast_as_input(ath_input_kind kind, const ath_cast_def *def) {
    return (ath_input){kind,
                       def->aim.spell,
                       def->caster,
                       def->aim.target,
                       .point = def->aim.has_point ? def->aim.point : (ath_point){0},
                       .numbers = {def->aim.power},
                       .flag = def->aim.has_point};
}

static inline ath_cast_def ath_input_as_cast(const ath_input *input) {
    return (ath_cast_def){input->entity, {input->other, input->point, input->numbers[0], input->id, input->flag}};
}

static inline void ath_announce_leap(ath_world *world, const ath_content *content) {
    if (world->tape) {
        world->tape->leap(world, content);
    }
}

#endif

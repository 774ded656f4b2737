// What a creature means to do with its turn.
#include "creature/creature.h"

#include "ecs/write.h"

// How many cells away it looks for safe ground.
enum { FARTHEST_REFUGE = 5 };

static bool is_refuge(const ath_world *world, ath_dangers dangers, ath_cell from, ath_cell cell) {
    const uint32_t stops = ATH_PASSAGE_SOLID | ATH_PASSAGE_BLOCKED;
    const int32_t steps = ath_line_steps(from, cell);
    return !(ath_get_passage(world, cell.x, cell.y) & stops) && !ath_is_dangerous(world, dangers, cell) &&
           !ath_one_in_cell(world, cell, ATH_CREATURE, 0) &&
           ath_walk_line(world, from, cell, stops, 1, steps, NULL) == steps;
}

// If it stands in harm's way, finds the nearest safe cell that it can walk straight to.
static bool finds_refuge(const ath_world *world, uint32_t index, ath_cell *refuge) {
    const ath_cell here = ath_cell_of_entity(world, index);
    const ath_dangers dangers = ath_dangers_for(world, index);
    if (!ath_on_grid(ath_space_of(world), here.x, here.y) || !ath_is_dangerous(world, dangers, here)) {
        return false;
    }
    int32_t nearest = INT32_MAX;
    for (int32_t y = -FARTHEST_REFUGE; y <= FARTHEST_REFUGE; y++) {
        for (int32_t x = -FARTHEST_REFUGE; x <= FARTHEST_REFUGE; x++) {
            const ath_cell cell = {here.x + x, here.y + y};
            if (x * x + y * y < nearest && is_refuge(world, dangers, here, cell)) {
                nearest = x * x + y * y;
                *refuge = cell;
            }
        }
    }
    return nearest != INT32_MAX;
}

static bool has_lost_heart(const ath_world *world, uint32_t index, const ath_behaviour *habits) {
    if (habits->flees_at <= 0 || habits->flees_at >= 1) {
        return habits->flees_at >= 1;
    }
    const ath_pool *const health = ath_pool_of(world, index, ATH_HEALTH);
    return health && health->current <= ath_scale(health->maximum, ath_as_written(habits->flees_at));
}

// The place in the outlook of the enemy to deal with, or its count.
static uint32_t find_enemy(const ath_world *world, uint32_t index, const ath_outlook *outlook) {
    const ath_cell here = ath_cell_of_entity(world, index);
    for (uint32_t i = 0; i < outlook->count; i++) {
        const ath_sighting *const sighting = &outlook->sightings[i];
        // Where it stands, a trail has gone cold.
        const bool is_lost = i >= outlook->seen && sighting->cell.x == here.x && sighting->cell.y == here.y;
        if ((!i || i >= outlook->seen) && !is_lost && ath_is_enemy(world, index, sighting)) {
            return i;
        }
    }
    return outlook->count;
}

static ath_intent keep_company(ath_world *world, uint32_t index, const ath_behaviour *habits,
                               const ath_outlook *outlook) {
    ath_entity friend = ath_master_of(world, index, ATH_MIND_CONTROL);
    for (uint32_t i = 0; i < outlook->seen && !friend && habits->keeps_within > 0; i++) {
        const ath_entity other = outlook->sightings[i].entity;
        friend = ath_get_disposition(world, ath_entity_in(world, index), other) == ATH_LIKES ? other : 0;
    }
    const bool is_far =
        friend && ath_distance_between(world, index, ath_index(friend)) > habits->keeps_within + ATH_RANGE_SLACK;
    return is_far ? (ath_intent){ATH_INTENT_FOLLOW, .target = friend} : (ath_intent){ATH_INTENT_WANDER};
}

static ath_intent choose(ath_world *world, uint32_t index, const ath_behaviour *habits, const ath_outlook *outlook,
                         uint32_t enemy) {
    ath_cell refuge = {0, 0};
    if (habits->avoids_hazards && finds_refuge(world, index, &refuge)) {
        return (ath_intent){ATH_INTENT_GO_TO, .cell = refuge};
    }
    const ath_sighting *const sighting = enemy < outlook->count ? &outlook->sightings[enemy] : NULL;
    if (sighting && has_lost_heart(world, index, habits)) {
        return (ath_intent){ATH_INTENT_FLEE, .target = sighting->entity};
    }
    if (sighting && ath_can_attack(world, index, habits)) {
        return enemy < outlook->seen ? (ath_intent){ATH_INTENT_ATTACK, .target = sighting->entity}
                                     : (ath_intent){ATH_INTENT_GO_TO, .cell = sighting->cell};
    }
    return keep_company(world, index, habits, outlook);
}

static void let_host_decide(ath_world *world, uint32_t index, ath_intent *intent) {
    const bool outer = ath_begin_callback(world);
    world->def.rules.decide(world, ath_entity_in(world, index), intent, world->def.rules.user);
    ath_end_callback(world, outer);
}

static bool nods_off(ath_world *world, uint32_t index, const ath_behaviour *habits, bool is_calm) {
    ath_turn *const turn = ath_value(world, index, ATH_TURN);
    turn->calm_since = is_calm ? turn->calm_since : world->now;
    if (!habits->sleeps_after || world->now - turn->calm_since < habits->sleeps_after) {
        return false;
    }
    ath_emit(world, (ath_event){.kind = ATH_EVENT_FELL_ASLEEP, .subject = ath_entity_in(world, index)});
    ath_put(world, index, ATH_ASLEEP, NULL);
    return true;
}

void ath_behave(ath_world *world, uint32_t index) {
    const ath_behaviour habits = *(const ath_behaviour *)ath_value(world, index, ATH_BEHAVIOUR);
    ath_outlook outlook;
    ath_look_around(world, index, &outlook);
    const uint32_t enemy = find_enemy(world, index, &outlook);
    const ath_entity feared = ath_master_of(world, index, ATH_FLEE);
    const ath_entity taunter = ath_master_of(world, index, ATH_TAUNT);
    ath_intent intent = feared    ? (ath_intent){ATH_INTENT_FLEE, .target = feared}
                        : taunter ? (ath_intent){ATH_INTENT_ATTACK, .target = taunter}
                                  : choose(world, index, &habits, &outlook, enemy);
    if (world->def.rules.decide && !feared && !taunter) {
        let_host_decide(world, index, &intent);
    }
    const bool is_idle = intent.kind == ATH_INTENT_WAIT || intent.kind == ATH_INTENT_WANDER ||
                         (intent.kind == ATH_INTENT_FOLLOW && !ath_is_under(world, index, ATH_MIND_CONTROL));
    if (!nods_off(world, index, &habits, is_idle && enemy == outlook.count)) {
        ath_carry_out(world, index, &habits, intent);
    }
}

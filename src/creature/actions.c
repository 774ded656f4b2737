// Carrying out an intent, with one step or one cast.
#include "creature/creature.h"

#include "base/random.h"
#include "spell/refusals.h"

// How much dearer than the straight way a path may be. This bounds the search for what cannot be reached.
enum { LONGEST_DETOUR = 24 * ATH_STRAIGHT_COST, WADING_COST = 3 * ATH_STRAIGHT_COST };

typedef struct actor {
    ath_world *world;
    const ath_behaviour *habits;
    ath_entity entity;
    uint32_t index;
    ath_cell cell;
} actor;

// What keeps an attack from being cast. The later ones count for more.
typedef enum hindrance { HOPELESS, TOO_CLOSE, TOO_FAR, NOT_YET, NONE } hindrance;

static ath_refusal try_cast(const actor *self, ath_aim aim) {
    aim.power = 1;
    return ath_try_cast(self->world, (ath_cast_def){self->entity, aim}, ATH_BY_CHOICE, true, NULL);
}

static bool shuns(const actor *self, ath_cell cell) {
    return self->habits->avoids_hazards &&
           ath_is_dangerous(self->world, ath_dangers_for(self->world, self->index), cell);
}

// One that is in harm's way already may have to wade on.
static bool would_step(const actor *self, uint32_t direction) {
    ath_entity obstacle = 0;
    return ath_judge_step(self->world, self->index, direction, &obstacle) == ATH_WALKED &&
           (!shuns(self, ath_beside(self->cell, direction)) || shuns(self, self->cell));
}

static void wander(const actor *self) {
    const ath_dice dice = ath_make_dice(self->world->def.seed, ATH_ROLL_WANDER, self->world->now);
    const uint64_t roll = ath_roll_once(dice, self->entity);
    const uint32_t direction = (uint32_t)(roll % ATH_DIRECTIONS);
    if (ath_succeeds(roll, self->habits->wanders) && would_step(self, direction)) {
        ath_take_step(self->world, self->index, direction);
    }
}

// What lies across a corner may be out of a short reach. Steps to a cell that shares a side with it.
static void square_up(const actor *self, uint32_t direction) {
    const uint32_t left = (direction + ATH_DIRECTIONS - 1) % ATH_DIRECTIONS;
    const uint32_t side = would_step(self, left) ? left : (direction + 1) % ATH_DIRECTIONS;
    if (direction % 2 && would_step(self, side)) {
        ath_take_step(self->world, self->index, side);
    }
}

static void go_to(const actor *self, ath_cell goal) {
    ath_world *const world = self->world;
    const ath_space *const space = ath_space_of(world);
    if (!ath_on_grid(space, goal.x, goal.y) || !ath_on_grid(space, self->cell.x, self->cell.y) ||
        !ath_line_steps(self->cell, goal)) {
        return;
    }
    ath_path_def def = ath_default_path_def();
    def.walker = self->entity;
    def.door_cost = self->habits->opens_doors ? def.door_cost : ATH_NO_WAY;
    def.hazard_cost = !self->habits->avoids_hazards ? 0 : shuns(self, self->cell) ? WADING_COST : ATH_NO_WAY;
    def.max_cost = 2 * ATH_STRAIGHT_COST * (uint32_t)ath_line_steps(self->cell, goal) + LONGEST_DETOUR;
    if (ath_plan_path(world, &def, self->cell, goal) == ATH_NO_WAY) {
        return;
    }
    const ath_cell next = ath_next_on_route(world, self->cell);
    const uint32_t direction = ath_direction_of(next.x - self->cell.x, next.y - self->cell.y);
    const ath_entity door = self->habits->opens_doors ? ath_one_in_cell(world, next, ATH_BLOCKING, 0) : 0;
    const ath_id spell = door ? ath_spell_for_door(world, self->entity, ath_index(door)) : 0;
    if (spell) {
        if (try_cast(self, (ath_aim){.target = door, .spell = spell}) == ATH_REFUSED_TOO_FAR) {
            square_up(self, direction);
        }
    } else if (would_step(self, direction)) {
        ath_take_step(world, self->index, direction);
    } else if (next.x == goal.x && next.y == goal.y) {
        square_up(self, direction);
    }
}

static int64_t squared_gap(ath_cell a, ath_cell b) {
    return ((int64_t)a.x - b.x) * ((int64_t)a.x - b.x) + ((int64_t)a.y - b.y) * ((int64_t)a.y - b.y);
}

// False if it is cornered.
static bool backs_away(const actor *self, uint32_t threat) {
    if (!ath_whereabouts(self->world, threat) || !ath_on_grid(ath_space_of(self->world), self->cell.x, self->cell.y)) {
        return false;
    }
    const ath_cell there = ath_cell_of_entity(self->world, threat);
    int64_t farthest = squared_gap(self->cell, there);
    uint32_t best = ATH_DIRECTIONS;
    for (uint32_t direction = 0; direction < ATH_DIRECTIONS; direction++) {
        const int64_t gap = squared_gap(ath_beside(self->cell, direction), there);
        if (gap > farthest && would_step(self, direction)) {
            farthest = gap;
            best = direction;
        }
    }
    if (best < ATH_DIRECTIONS) {
        ath_take_step(self->world, self->index, best);
    }
    return best < ATH_DIRECTIONS;
}

// The next of its attacks from `*cursor` on, or 0. Lists are looked up each time, since a host's hook may move them.
static ath_id next_attack(const ath_world *world, uint32_t index, const ath_behaviour *habits, uint32_t *cursor) {
    const ath_spellbook *const book = ath_lookup(world, index, ATH_SPELLBOOK);
    const ath_list known = book ? book->private_spells : 0;
    const uint32_t listed = ath_list_count(world, habits->attacks);
    while (*cursor < (listed ? listed : ath_list_count(world, known))) {
        const uint32_t nth = (*cursor)++;
        const ath_id spell = listed ? ((const ath_id *)ath_list_items(world, habits->attacks))[nth]
                                    : ((const ath_spellbook_entry *)ath_list_items(world, known))[nth].spell;
        if ((listed || ath_serves(world, spell, ATH_ROLE_HARM)) && ath_book_allows(world, known, spell)) {
            return spell;
        }
    }
    return 0;
}

bool ath_can_attack(const ath_world *world, uint32_t index, const ath_behaviour *habits) {
    uint32_t cursor = 0;
    return next_attack(world, index, habits, &cursor);
}

// An area that starts at the caster is accepted at any distance, but is worth casting only within its own.
static hindrance hindrance_of_place(const actor *self, const ath_spell *spell, uint32_t target, double distance) {
    const int32_t shape = spell->targeting.shape;
    const bool starts_here = shape == ATH_CONE || shape == ATH_COLUMN || shape == ATH_SOURCE_BASED_AOE;
    const ath_refusal refusal = ath_check_range(spell, distance);
    if (refusal == ATH_REFUSED_TOO_FAR || (starts_here && distance > spell->targeting.radius + ATH_RANGE_SLACK) ||
        (spell->needs_sight && !ath_entities_see(self->world, self->index, target))) {
        return TOO_FAR;
    }
    return refusal ? TOO_CLOSE : NONE;
}

static hindrance try_attack(const actor *self, ath_id id, ath_entity target, double distance) {
    ath_world *const world = self->world;
    const ath_spell *const spell = ath_spell_of(world, id);
    const hindrance place = hindrance_of_place(self, spell, ath_index(target), distance);
    if (place != NONE) {
        return ath_check_price(world, self->index, spell, true) ? HOPELESS : place;
    }
    ath_turn_towards(world, self->index, ath_index(target));
    const ath_cast_def def = {self->entity, {.target = target, .power = 1, .spell = id}};
    const ath_refusal refusal = ath_try_cast(world, def, ATH_BY_CHOICE, true, NULL);
    return !refusal                                                                    ? NONE
           : refusal == ATH_REFUSED_COOLDOWN || refusal == ATH_REFUSED_GLOBAL_COOLDOWN ? NOT_YET
                                                                                       : HOPELESS;
}

static hindrance strike(const actor *self, ath_entity target) {
    const double distance = ath_distance_between(self->world, self->index, ath_index(target));
    hindrance least = HOPELESS;
    uint32_t cursor = 0;
    for (ath_id spell = 0; least != NONE && (spell = next_attack(self->world, self->index, self->habits, &cursor));) {
        const hindrance found = try_attack(self, spell, target, distance);
        least = ATH_MAX(least, found);
    }
    return least;
}

static void attack(const actor *self, ath_entity target) {
    const hindrance least = strike(self, target);
    if (least == TOO_CLOSE) {
        backs_away(self, ath_index(target));
    } else if (least == TOO_FAR || (least == HOPELESS && ath_is_under(self->world, self->index, ATH_TAUNT))) {
        go_to(self, ath_cell_of_entity(self->world, ath_index(target)));
    }
}

// Cornered, it fights, unless the fear is a spell's.
static void flee(const actor *self, ath_entity threat) {
    if (!backs_away(self, ath_index(threat)) && !ath_is_under(self->world, self->index, ATH_FLEE)) {
        strike(self, threat);
    }
}

static void cast(const actor *self, ath_intent intent) {
    const ath_position *const here = intent.target ? NULL : ath_whereabouts(self->world, self->index);
    const ath_point point = here ? ath_point_in_cell(self->world, intent.cell, ath_point_of(here)) : (ath_point){0};
    try_cast(self, (ath_aim){.target = intent.target, .point = point, .spell = intent.spell, .has_point = here});
}

void ath_carry_out(ath_world *world, uint32_t index, const ath_behaviour *habits, ath_intent intent) {
    const actor self = {world, habits, ath_entity_in(world, index), index, ath_cell_of_entity(world, index)};
    const bool has_target = ath_is_live(world, intent.target);
    if (intent.kind == ATH_INTENT_WANDER) {
        wander(&self);
    } else if (intent.kind == ATH_INTENT_GO_TO) {
        go_to(&self, intent.cell);
    } else if (intent.kind == ATH_INTENT_CAST) {
        cast(&self, intent);
    } else if (intent.kind == ATH_INTENT_FOLLOW && has_target) {
        go_to(&self, ath_cell_of_entity(world, ath_index(intent.target)));
    } else if (intent.kind == ATH_INTENT_FLEE && has_target) {
        flee(&self, intent.target);
    } else if (intent.kind == ATH_INTENT_ATTACK && has_target) {
        attack(&self, intent.target);
    }
}

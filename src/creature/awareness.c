// What a creature sees and remembers, and what wakes it.
#include "creature/creature.h"

#include "base/marks.h"
#include "content/content.h"
#include "ecs/write.h"

// The rest of its mind is kept for what is out of sight.
enum { MOST_SEEN = ATH_MAX_SIGHTINGS - 2 };

// What matters most comes first. It would rather follow another kind that it likes than its own.
typedef enum concern { ENEMY, MASTER, FRIEND, KIN, STRANGER } concern;

typedef struct candidate {
    double distance;
    concern concern;
    uint32_t index;
} candidate;

static const ath_creature *creature_of(const ath_world *world, uint32_t index) {
    return ath_value(world, index, ATH_CREATURE);
}

// Replaces `found` with at least the persons within the radius and in sight, in no set order.
static void gather_near(ath_world *world, uint32_t index, float radius, ath_indices *found) {
    const ath_space_hooks *const hooks = &world->def.space;
    const ath_position *const here = ath_whereabouts(world, index);
    if (hooks->area || hooks->distance || !here) {
        const ath_area area = ath_circle_around(world, index, radius);
        ath_gather_in_area(world, &area, found);
        return;
    }
    const float reach = radius + (float)ATH_RANGE_SLACK;
    ath_gather_persons(world, ath_cell_at(world, here->x - reach, here->y - reach),
                       ath_cell_at(world, here->x + reach, here->y + reach), found);
}

static bool is_in_front(const ath_world *world, uint32_t index, uint32_t other) {
    const float angle = creature_of(world, index)->view_angle;
    const ath_position *const here = angle < 360 ? ath_whereabouts(world, index) : NULL;
    const ath_position *const there = here ? ath_whereabouts(world, other) : NULL;
    ath_point way = {0};
    if (!there || !ath_direction_between((ath_point){here->x, here->y}, (ath_point){there->x, there->y}, &way)) {
        return true;
    }
    const ath_point facing = ath_facing_of(here);
    return (double)way.x * facing.x + (double)way.y * facing.y >= ath_cosine(angle / 2.0) - 1e-6;
}

static bool has_eyes_open(const ath_world *world, uint32_t index) {
    return !ath_holds(world, index, ATH_ASLEEP) && !ath_is_under(world, index, ATH_BLIND);
}

static bool is_within(double distance, float radius) {
    return distance <= radius + ATH_RANGE_SLACK;
}

static bool is_in_view(ath_world *world, uint32_t index, uint32_t other) {
    return is_in_front(world, index, other) && ath_entities_see(world, index, other);
}

static ath_sighting *sightings_of(const ath_world *world, uint32_t index, uint32_t *count) {
    const ath_list *const list = ath_lookup(world, index, ATH_AWARENESS);
    *count = ath_heap_count(&world->heap, list ? *list : 0);
    return ath_heap_items(&world->heap, list ? *list : 0);
}

static const ath_sighting *recall(const ath_world *world, uint32_t index, ath_entity other) {
    uint32_t count = 0;
    const ath_sighting *const all = sightings_of(world, index, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (all[i].entity == other && all[i].until >= world->now) {
            return &all[i];
        }
    }
    return NULL;
}

static ath_sighting sighting_of(const ath_world *world, uint32_t index, uint32_t other, bool has_hurt) {
    return (ath_sighting){ath_entity_in(world, other), world->now + creature_of(world, index)->memory,
                          ath_cell_of_entity(world, other), has_hurt};
}

static bool is_in_mind(const ath_outlook *outlook, ath_entity entity) {
    for (uint32_t i = 0; i < outlook->count; i++) {
        if (outlook->sightings[i].entity == entity) {
            return true;
        }
    }
    return false;
}

// Fills the rest of the outlook with what it has not forgotten, and makes that its awareness.
static void remember(ath_world *world, uint32_t index, ath_outlook *outlook) {
    uint32_t count = 0;
    const ath_sighting *const old = sightings_of(world, index, &count);
    for (uint32_t i = 0; i < count && outlook->count < ATH_MAX_SIGHTINGS; i++) {
        if (old[i].until >= world->now && !is_in_mind(outlook, old[i].entity) && ath_is_alive(world, old[i].entity)) {
            outlook->sightings[outlook->count++] = old[i];
        }
    }
    ath_list *const list = ath_lookup(world, index, ATH_AWARENESS);
    for (; count > outlook->count; count--) {
        ath_remove_item(world, list, count - 1);
    }
    while (list && count < outlook->count && ath_append_item(world, ATH_AWARENESS, list, sizeof(ath_sighting))) {
        count++;
    }
    ath_sighting *const kept = sightings_of(world, index, &count);
    ath_copy(kept, outlook->sightings, count * sizeof *kept);
}

static bool takes_revenge(const ath_world *world, uint32_t index) {
    return ((const ath_behaviour *)ath_value(world, index, ATH_BEHAVIOUR))->retaliates;
}

bool ath_is_enemy(const ath_world *world, uint32_t index, const ath_sighting *sighting) {
    const ath_disposition feeling = ath_get_disposition(world, ath_entity_in(world, index), sighting->entity);
    return feeling == ATH_HATES || (feeling == ATH_NEUTRAL && sighting->has_hurt && takes_revenge(world, index));
}

static concern concern_with(const ath_world *world, uint32_t index, uint32_t other) {
    const ath_entity entity = ath_entity_in(world, other);
    const ath_disposition feeling = ath_get_disposition(world, ath_entity_in(world, index), entity);
    if (feeling == ATH_LIKES) {
        const ath_id *const own = ath_lookup(world, index, ATH_FACTION);
        const ath_id *const theirs = ath_lookup(world, other, ATH_FACTION);
        const bool is_kin = own && theirs && *own == *theirs;
        return entity == ath_master_of(world, index, ATH_MIND_CONTROL) ? MASTER : is_kin ? KIN : FRIEND;
    }
    const ath_sighting *const known =
        feeling != ATH_HATES && takes_revenge(world, index) ? recall(world, index, entity) : NULL;
    return feeling == ATH_HATES || (known && known->has_hurt) ? ENEMY : STRANGER;
}

static bool comes_before(candidate a, candidate b) {
    return a.concern != b.concern     ? a.concern < b.concern
           : a.distance != b.distance ? a.distance < b.distance
                                      : a.index < b.index;
}

static bool is_somebody(const ath_world *world, uint32_t index) {
    return ath_is_person(world, index) && !ath_holds(world, index, ATH_DEAD);
}

// Returns how many of `best` it has filled. A line of sight is traced only to one who would get a place.
static uint32_t pick_out(ath_world *world, uint32_t index, candidate best[MOST_SEEN]) {
    const float sight = creature_of(world, index)->sight;
    ath_indices *const near = &ath_creature_state_of(world)->near;
    gather_near(world, index, sight, near);
    // A host's hooks are asked in an order that history does not affect.
    if (world->def.space.sight) {
        ath_sort_indices(near->items, near->count);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < near->count; i++) {
        const uint32_t other = near->items[i];
        const double distance =
            other != index && is_somebody(world, other) ? ath_distance_between(world, index, other) : HUGE_VAL;
        if (!is_within(distance, sight)) {
            continue;
        }
        const candidate found = {distance, concern_with(world, index, other), other};
        if ((count < MOST_SEEN || comes_before(found, best[MOST_SEEN - 1])) && is_in_view(world, index, other)) {
            uint32_t place = count < MOST_SEEN ? count++ : MOST_SEEN - 1;
            for (; place && comes_before(found, best[place - 1]); place--) {
                best[place] = best[place - 1];
            }
            best[place] = found;
        }
    }
    return count;
}

void ath_look_around(ath_world *world, uint32_t index, ath_outlook *outlook) {
    candidate best[MOST_SEEN];
    outlook->count = outlook->seen = has_eyes_open(world, index) ? pick_out(world, index, best) : 0;
    for (uint32_t i = 0; i < outlook->seen; i++) {
        const ath_sighting *const known = recall(world, index, ath_entity_in(world, best[i].index));
        outlook->sightings[i] = sighting_of(world, index, best[i].index, known && known->has_hurt);
        if (!i && !known && best[i].concern == ENEMY) {
            ath_emit(world, (ath_event){.kind = ATH_EVENT_NOTICED,
                                        .subject = ath_entity_in(world, index),
                                        .other = outlook->sightings[i].entity});
        }
    }
    remember(world, index, outlook);
}

// `waker` may be 0, or gone.
static void startle(ath_world *world, uint32_t index, ath_entity waker, bool has_hurt) {
    if (ath_holds(world, index, ATH_DEAD)) {
        return;
    }
    if (ath_is_alive(world, waker) && ath_index(waker) != index) {
        const ath_sighting *const known = recall(world, index, waker);
        const bool has_ever_hurt = has_hurt || (known && known->has_hurt);
        ath_outlook outlook = {{sighting_of(world, index, ath_index(waker), has_ever_hurt)}, .count = 1};
        remember(world, index, &outlook);
    }
    if (ath_holds(world, index, ATH_ASLEEP)) {
        ath_emit(world, (ath_event){.kind = ATH_EVENT_WOKE, .subject = ath_entity_in(world, index), .other = waker});
        ath_take(world, index, ATH_ASLEEP);
    }
}

static void on_damaged(ath_world *world, const ath_event *signal) {
    startle(world, ath_index(signal->subject), signal->blame, true);
}

static void on_status_applied(ath_world *world, const ath_event *signal) {
    const uint32_t compelling = 1U << ATH_TAUNT | 1U << ATH_FLEE | 1U << ATH_MIND_CONTROL;
    if (ath_status_def_of(world, signal->what)->control_bits & compelling) {
        startle(world, ath_index(signal->subject), signal->other, false);
    }
}

static bool is_roused_by(ath_world *world, uint32_t sleeper, uint32_t mover) {
    if (!ath_holds(world, sleeper, ATH_CREATURE) ||
        ath_get_disposition(world, ath_entity_in(world, sleeper), ath_entity_in(world, mover)) != ATH_HATES) {
        return false;
    }
    const float radius = creature_of(world, sleeper)->wakes_within;
    return radius > 0 && is_within(ath_distance_between(world, sleeper, mover), radius) &&
           ath_entities_see(world, sleeper, mover);
}

// Whoever moves looks for sleepers, so sleepers need no turns.
static void on_moved(ath_world *world, const ath_event *signal) {
    const uint32_t mover = ath_index(signal->subject);
    ath_indices *const near = &ath_creature_state_of(world)->roused;
    gather_near(world, mover, ATH_FARTHEST_WAKING, near);
    uint32_t count = 0;
    for (uint32_t i = 0; i < near->count; i++) {
        near->items[count] = near->items[i];
        count += ath_holds(world, near->items[i], ATH_ASLEEP);
    }
    ath_sort_indices(near->items, count);
    for (uint32_t i = 0; i < count; i++) {
        if (is_roused_by(world, near->items[i], mover)) {
            startle(world, near->items[i], signal->subject, false);
        }
    }
}

static void on_position(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)user;
    const ath_position *const from = before;
    const ath_position *const to = after;
    const uint32_t index = ath_index(entity);
    if (world->store.columns[ATH_ASLEEP].count && to && !ath_holds(world, index, ATH_ASLEEP) &&
        is_somebody(world, index) && (!from || from->x != to->x || from->y != to->y || from->z != to->z)) {
        ath_signal(world, (ath_event){.kind = ATH_SIGNAL_MOVED_NEAR_SLEEPERS, .subject = entity});
    }
}

static bool is_aware(ath_world *world, uint32_t index, uint32_t other) {
    if (!ath_holds(world, index, ATH_CREATURE) || ath_holds(world, index, ATH_DEAD) ||
        ath_holds(world, index, ATH_ASLEEP)) {
        return false;
    }
    return recall(world, index, ath_entity_in(world, other)) ||
           (has_eyes_open(world, index) &&
            is_within(ath_distance_between(world, index, other), creature_of(world, index)->sight) &&
            is_in_view(world, index, other));
}

bool ath_is_aware_of(ath_world *world, ath_entity creature, ath_entity other) {
    if (!ath_exists(world, creature) || !ath_exists(world, other)) {
        return false;
    }
    ath_enter(world);
    const bool knows = is_aware(world, ath_index(creature), ath_index(other));
    ath_leave(world);
    return knows;
}

static const char *unaware(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    const bool knows =
        ath_is_live(world, landing->source) && is_aware(world, ath_index(landing->subject), ath_index(landing->source));
    return knows ? "the target is aware of the caster" : NULL;
}

void ath_declare_awareness(ath_content *content) {
    ath_register_condition(content, &(ath_condition_def){"unaware", NULL, unaware,
                                                         .help = "It has not seen or been hurt by the caster lately."});
    ath_declare_index(content, ATH_CREATURE, ath_index_person);
    ath_declare_index(content, ATH_FACTION, ath_index_person);
    ath_declare_hook(content, ATH_POSITION, on_position);
    ath_declare_listener(content, ATH_SIGNAL_MOVED_NEAR_SLEEPERS, ATH_POSITION, on_moved);
    ath_declare_listener(content, ATH_EVENT_DAMAGED, ATH_CREATURE, on_damaged);
    ath_declare_listener(content, ATH_EVENT_STATUS_APPLIED, ATH_CREATURE, on_status_applied);
}

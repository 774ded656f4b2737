// Whom a cast reaches.
#include "spell/spell.h"

static void push(ath_world *world, ath_entity entity, double weight) {
    (void)ATH_PUSH(&world->memory, &ath_spell_state_of(world)->targets, ((ath_target){entity, (float)weight}));
}

static bool takes_part(const ath_world *world, uint32_t index) {
    return ath_is_participant(world, index) && !ath_holds(world, index, ATH_DEAD);
}

static bool is_wanted(ath_world *world, const ath_cast_context *cast, uint32_t index) {
    const ath_targeting *const targeting = &cast->spell->targeting;
    const ath_entity entity = ath_entity_in(world, index);
    return (entity != cast->caster || targeting->includes_caster) &&
           ath_is_affected(world, cast->caster, index, targeting->affects) && ath_suits(world, cast, entity);
}

static double distance_from(ath_world *world, const ath_area *area, uint32_t index) {
    const ath_position *const there = ath_whereabouts(world, index);
    if (area->centre) {
        return ath_distance_between(world, ath_index(area->centre), index);
    }
    return there && area->has_origin ? ath_measure(world, area->origin, ath_point_of(there)) : 0;
}

// Keeps the nearest `most` of the targets from `first` on, nearest first; the oldest wins a tie.
static void keep_nearest(ath_spell_state *state, uint32_t first, uint32_t most) {
    ath_target *const targets = state->targets.items;
    uint32_t end = first;
    for (uint32_t i = first; i < state->targets.count; i++) {
        const ath_target next = targets[i];
        uint32_t at = end;
        end += end < first + most;
        for (; at > first && targets[at - 1].weight > next.weight; at--) {
            targets[at] = targets[at - 1];
        }
        if (at < end) {
            targets[at] = next;
        }
    }
    state->targets.count = end;
}

// From `first` on, the weights are distances. This applies the limit on their number, and makes them weights.
static void settle(ath_world *world, const ath_targeting *targeting, uint32_t first) {
    ath_spell_state *const state = ath_spell_state_of(world);
    if (targeting->max_targets) {
        keep_nearest(state, first, (uint32_t)targeting->max_targets);
    }
    for (uint32_t i = first; i < state->targets.count; i++) {
        const float share = targeting->radius > 0 ? state->targets.items[i].weight / targeting->radius : 0;
        state->targets.items[i].weight = 1 - targeting->falloff * ATH_MIN(ATH_MAX(share, 0), 1);
    }
}

static ath_area area_of(const ath_world *world, const ath_cast_context *cast) {
    const ath_targeting *const targeting = &cast->spell->targeting;
    const ath_aim *const aim = &cast->state.aim;
    const bool is_elsewhere = targeting->shape >= ATH_TARGET_BASED_AOE;
    const ath_entity centre = is_elsewhere ? aim->target : cast->caster;
    if (!ath_is_live(world, centre)) {
        return (ath_area){
            .origin = aim->point, .direction = {1, 0, 0}, .has_origin = aim->has_point, .radius = targeting->radius};
    }
    ath_area area = ath_circle_around(world, ath_index(centre), targeting->radius);
    if (targeting->shape == ATH_CONE || targeting->shape == ATH_COLUMN) {
        const ath_position *const there = aim->has_point ? NULL : ath_locate(world, aim->target);
        area.shape = targeting->shape == ATH_CONE ? ATH_AREA_CONE : ATH_AREA_COLUMN;
        area.aim = aim->target;
        area.angle = targeting->angle;
        area.width = targeting->width;
        if (area.has_origin && (there || aim->has_point)) {
            ath_direction_between(area.origin, there ? ath_point_of(there) : aim->point, &area.direction);
        }
    }
    return area;
}

static bool find_near_side(const ath_world *world, const ath_cast_context *cast, ath_point middle, ath_point *side) {
    const uint32_t closed = ATH_PASSAGE_BLOCKED | ATH_PASSAGE_OPAQUE;
    const ath_cell end = ath_cell_of_point(world, middle);
    const ath_position *const caster = ath_locate(world, cast->caster);
    if ((ath_get_passage(world, end.x, end.y) & closed) != closed || (!cast->came_from && !caster)) {
        return false;
    }
    const ath_cell start = ath_cell_of_point(world, cast->came_from ? *cast->came_from : ath_point_of(caster));
    const int32_t last = ath_line_steps(start, end) - 1;
    ath_cell before;
    if (last < 0 || !ath_on_grid(ath_space_of(world), start.x, start.y)) {
        return false;
    }
    // A projectile flies through smoke, and a spell from afar through bars.
    const uint32_t stops = ATH_PASSAGE_SOLID | (cast->came_from ? ATH_PASSAGE_BLOCKED : ATH_PASSAGE_OPAQUE);
    const bool gets_there = ath_walk_line(world, start, end, stops, 1, last, &before) == last;
    *side = ath_point_in_cell(world, before, middle);
    return gets_there;
}

static void gather_exposed(ath_world *world, const ath_burst_area *burst, ath_indices *found) {
    ath_gather_in_area(world, &burst->area, found);
    if (!burst->is_one_sided) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        const ath_position *const there = ath_whereabouts(world, found->items[i]);
        if (!there || !ath_is_shielded(world, burst, ath_point_of(there))) {
            found->items[kept++] = found->items[i];
        }
    }
    found->count = kept;
}

// Limits on number and disposition are for those who take part. Only conditions spare the scenery.
static void choose_in_area(ath_world *world, const ath_cast_context *cast, const ath_burst_area *burst) {
    const ath_area *const area = &burst->area;
    ath_spell_state *const state = ath_spell_state_of(world);
    const ath_targeting *const targeting = &cast->spell->targeting;
    const bool needs_distance = targeting->max_targets || targeting->falloff > 0;
    const uint32_t first = state->targets.count;
    gather_exposed(world, burst, &state->scratch);
    if (!area->has_origin && !state->scratch.count && area->centre) {
        (void)ATH_PUSH(&world->memory, &state->scratch, ath_index(area->centre));
    }
    for (uint32_t i = 0; i < state->scratch.count; i++) {
        const uint32_t index = state->scratch.items[i];
        if (takes_part(world, index) && is_wanted(world, cast, index)) {
            push(world, ath_entity_in(world, index), needs_distance ? distance_from(world, area, index) : 0);
        }
    }
    settle(world, targeting, first);
    for (uint32_t i = 0; i < state->scratch.count; i++) {
        const uint32_t index = state->scratch.items[i];
        const ath_entity entity = ath_entity_in(world, index);
        if (!takes_part(world, index) && !ath_holds(world, index, ATH_PROJECTILE) &&
            (entity != cast->caster || targeting->includes_caster) && ath_suits(world, cast, entity)) {
            push(world, entity, 1);
        }
    }
}

static bool is_chosen(const ath_spell_state *state, uint32_t first, uint32_t index) {
    for (uint32_t i = first; i < state->targets.count; i++) {
        if (ath_index(state->targets.items[i].entity) == index) {
            return true;
        }
    }
    return false;
}

static ath_entity next_link(ath_world *world, const ath_cast_context *cast, uint32_t first, ath_entity from) {
    ath_spell_state *const state = ath_spell_state_of(world);
    const ath_area area = ath_circle_around(world, ath_index(from), cast->spell->targeting.radius);
    ath_gather_in_area(world, &area, &state->scratch);
    ath_entity nearest = 0;
    double least = 0;
    for (uint32_t i = 0; i < state->scratch.count; i++) {
        const uint32_t index = state->scratch.items[i];
        const double distance = takes_part(world, index) ? distance_from(world, &area, index) : INFINITY;
        if ((nearest ? distance < least : distance < INFINITY) && !is_chosen(state, first, index) &&
            is_wanted(world, cast, index)) {
            nearest = ath_entity_in(world, index);
            least = distance;
        }
    }
    return nearest;
}

static void choose_chain(ath_world *world, const ath_cast_context *cast) {
    const ath_targeting *const targeting = &cast->spell->targeting;
    const uint32_t first = ath_spell_state_of(world)->targets.count;
    ath_entity link = ath_exists(world, cast->state.aim.target) ? cast->state.aim.target : 0;
    double weight = 1;
    for (int32_t left = targeting->max_targets; link && !world->memory.failed;
         weight *= 1 - (double)targeting->falloff) {
        push(world, link, weight);
        link = --left ? next_link(world, cast, first, link) : 0;
    }
}

// The company of the target, or else of the caster, within the spell's range and sight. One who has none is alone in
// it.
static void choose_company(ath_world *world, const ath_cast_context *cast, ath_id component) {
    ath_spell_state *const state = ath_spell_state_of(world);
    const uint32_t first = state->targets.count;
    const uint32_t member =
        ath_index(ath_exists(world, cast->state.aim.target) ? cast->state.aim.target : cast->caster);
    const uint32_t caster = ath_index(cast->caster);
    const ath_id *const company = ath_lookup(world, member, component);
    ath_gather_members(world, component, company ? *company : 0, &state->scratch);
    if (!state->scratch.count) {
        (void)ATH_PUSH(&world->memory, &state->scratch, member);
    }
    for (uint32_t i = 0; i < state->scratch.count; i++) {
        const uint32_t index = state->scratch.items[i];
        const double distance = takes_part(world, index) ? ath_distance_between(world, caster, index) : INFINITY;
        if (distance <= cast->spell->range.max + ATH_RANGE_SLACK && is_wanted(world, cast, index) &&
            (!cast->spell->needs_sight || ath_entities_see(world, caster, index))) {
            push(world, ath_entity_in(world, index), distance);
        }
    }
    settle(world, &cast->spell->targeting, first);
}

void ath_choose_targets(ath_world *world, const ath_cast_context *cast, ath_burst_area *burst) {
    const int32_t shape = cast->spell->targeting.shape;
    if (ath_is_area(cast->spell)) {
        burst->area = area_of(world, cast);
        burst->is_one_sided =
            burst->area.has_origin && find_near_side(world, cast, burst->area.origin, &burst->near_side);
        choose_in_area(world, cast, burst);
    } else if (shape == ATH_CHAIN) {
        choose_chain(world, cast);
    } else if (shape == ATH_GROUP_MEMBERS || shape == ATH_RAID_MEMBERS) {
        choose_company(world, cast, shape == ATH_GROUP_MEMBERS ? ATH_GROUP : ATH_RAID);
    } else if (cast->state.aim.target) {
        push(world, cast->state.aim.target, 1);
    }
}

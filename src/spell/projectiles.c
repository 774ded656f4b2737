// A projectile is an entity that carries a cast's effects. On a grid it has a timer for each cell that it enters;
// elsewhere, one for its arrival.
#include "spell/spell.h"

#include "base/maths.h"
#include "content/content.h"
#include "ecs/checks.h"
#include "ecs/input.h"
#include "ecs/timers.h"
#include "ecs/write.h"

static ath_cast_context cast_of(const ath_world *world, const ath_projectile *projectile) {
    return (ath_cast_context){projectile->caster,
                              ath_spell_of(world, projectile->aim.spell),
                              {projectile->aim, .cause = projectile->cause},
                              .is_triggered = true};
}

// A projectile carries on the chain of triggers that launched it, newest link first, so that it cannot be bounced
// back and forth for ever.
static void keep_chain(ath_world *world, ath_projectile *projectile) {
    for (uint32_t link = world->chain; link; link = world->chain_links.items[link - 1].outer) {
        ath_chain_link *const kept = ath_append_item(world, ATH_PROJECTILE, &projectile->chain, sizeof *kept);
        if (kept) {
            kept->owner = world->chain_links.items[link - 1].owner;
            kept->reaction = world->chain_links.items[link - 1].reaction;
        }
    }
}

static void resume_chain(ath_world *world, ath_list chain) {
    for (uint32_t nth = ath_list_count(world, chain); nth-- > 0;) {
        ath_chain_link link = ((const ath_chain_link *)ath_list_items(world, chain))[nth];
        link.outer = world->chain;
        world->chain = ATH_PUSH(&world->memory, &world->chain_links, link);
    }
}

// `hit` may be 0, and `point` NULL if nobody knows where it is.
static void impact(ath_world *world, uint32_t index, ath_entity hit, const ath_point *point, ath_impact how) {
    const ath_projectile *const projectile = ath_value(world, index, ATH_PROJECTILE);
    const uint32_t outer_chain = world->chain;
    ath_cast_context cast = cast_of(world, projectile);
    const ath_point came_from = projectile->from;
    cast.came_from = &came_from;
    resume_chain(world, projectile->chain);
    cast.state.aim.target = ath_is_alive(world, hit) ? hit : 0;
    cast.state.aim.has_point = point;
    cast.state.aim.point = point ? *point : (ath_point){0};
    const ath_event event = {.kind = ATH_EVENT_IMPACT,
                             .subject = ath_entity_in(world, index),
                             .other = cast.state.aim.target,
                             .spell = cast.state.aim.spell,
                             .detail = (uint16_t)how};
    const ath_cause outer = ath_because(world, cast.state.cause, ath_blame_for(cast.spell, cast.caster));
    world->cause.event = ath_emit(world, ath_with_point(event, cast.state.aim.point));
    ath_delete_with_event(world, index);
    if (how != ATH_IMPACT_EXPIRED) {
        ath_deliver(world, &cast, ATH_ALL_EFFECTS, 0);
    }
    ath_drain_signals(world);
    world->chain = outer_chain;
    world->chain_links.count = world->is_draining || outer_chain ? world->chain_links.count : 0;
    world->cause = outer;
}

// How many cells this stretch of its flight enters; 0 off the grid.
static int32_t steps_of(const ath_world *world, uint32_t index, const ath_projectile *projectile) {
    const ath_cell from = ath_cell_of_point(world, projectile->from);
    const bool is_on_grid = ath_holds(world, index, ATH_POSITION) && ath_on_grid(ath_space_of(world), from.x, from.y);
    return is_on_grid && projectile->aim.has_point
               ? ath_line_steps(from, ath_cell_of_point(world, projectile->aim.point))
               : 0;
}

// After an edit, its spell may no longer fly.
static void set_course(ath_world *world, ath_projectile *projectile, double distance) {
    const double speed = ath_as_written(ath_spell_of(world, projectile->aim.spell)->projectile.speed);
    const double seconds = speed > 0 ? ATH_MAX(distance, 0) / speed : 0;
    projectile->step = 0;
    projectile->set_off = world->now;
    projectile->arrives = world->now + ath_seconds(ATH_MIN(seconds, 1e9));
}

static void set_timer(ath_world *world, uint32_t index, const ath_projectile *projectile) {
    const ath_spell *const spell = ath_spell_of(world, projectile->aim.spell);
    const int32_t steps = steps_of(world, index, projectile);
    const double share = steps ? (double)(projectile->step + 1) / steps : 1;
    const ath_time due = projectile->set_off + ath_round((double)(projectile->arrives - projectile->set_off) * share);
    const ath_time time =
        spell->projectile.host_reports ? projectile->expires + 1 : ATH_MIN(due, projectile->expires + 1);
    ath_set_timer(world, ATH_TIMER_PROJECTILE, ATH_MAX(time, world->now),
                  (ath_timer){.subject = ath_entity_in(world, index),
                              .blame = ath_blame_for(spell, projectile->caster),
                              .cause = projectile->cause});
}

// It follows its target, from wherever it has got to.
static void steer(ath_world *world, ath_projectile *projectile, ath_point here) {
    const ath_position *const there =
        ath_is_alive(world, projectile->aim.target) ? ath_locate(world, projectile->aim.target) : NULL;
    const ath_cell aimed = ath_cell_of_point(world, projectile->aim.point);
    if (there && ath_line_steps(aimed, ath_cell_of(world, there))) {
        projectile->from = here;
        projectile->aim.point = ath_point_of(there);
        set_course(world, projectile, ath_measure(world, here, projectile->aim.point));
    }
}

static bool can_be_taken(const ath_world *world, uint32_t index) {
    const ath_spellbook *const book = ath_lookup(world, index, ATH_SPELLBOOK);
    const ath_spellbook_entry *const offers = ath_list_items(world, book ? book->public_spells : 0);
    for (uint32_t i = 0; book && i < ath_list_count(world, book->public_spells); i++) {
        if (ath_serves(world, offers[i].spell, ATH_ROLE_TAKE)) {
            return true;
        }
    }
    return false;
}

// It flies through an open door, and over what lies on the floor to be picked up.
static bool stands_in_the_way(const ath_world *world, uint32_t index) {
    const ath_openable *const door = ath_lookup(world, index, ATH_OPENABLE);
    return ath_holds(world, index, ATH_BLOCKING) || (!(door && door->open) && !can_be_taken(world, index));
}

static bool intercepts(const ath_world *world, const ath_projectile *projectile, uint32_t index) {
    const ath_entity entity = ath_entity_in(world, index);
    return entity != projectile->caster && ath_is_alive(world, entity) &&
           (entity == projectile->aim.target || stands_in_the_way(world, index));
}

// The one with the lowest index, if there are several. Projectiles come last in a cell, and stop nothing.
static ath_entity interceptor_in(const ath_world *world, const ath_projectile *projectile, ath_cell cell) {
    const ath_space *const space = ath_space_of(world);
    uint32_t first = UINT32_MAX;
    ATH_FOR_IN_CELL(each, space, cell) {
        if (ath_holds(world, each.index, ATH_PROJECTILE)) {
            break;
        }
        if (each.index < first && ath_holds(world, each.index, ATH_HEALTH) &&
            intercepts(world, projectile, each.index)) {
            first = each.index;
        }
    }
    return first == UINT32_MAX ? 0 : ath_entity_in(world, first);
}

static void arrive(ath_world *world, uint32_t index, const ath_projectile *projectile) {
    const ath_position *const there = ath_locate(world, projectile->aim.target);
    const ath_point point = there ? ath_point_of(there) : projectile->aim.point;
    impact(world, index, projectile->aim.target, there || projectile->aim.has_point ? &point : NULL,
           ATH_IMPACT_ARRIVED);
}

static void enter_next_cell(ath_world *world, uint32_t index, ath_projectile *projectile, int32_t steps) {
    const ath_cell goal = ath_cell_of_point(world, projectile->aim.point);
    const int32_t step = ++projectile->step;
    ath_cell cell;
    const int32_t reached = ath_walk_line(world, ath_cell_of_point(world, projectile->from), goal,
                                          ATH_PASSAGE_SOLID | ATH_PASSAGE_BLOCKED, step, step, &cell);
    if (reached < step || ath_get_passage(world, cell.x, cell.y) & ATH_PASSAGE_SOLID) {
        const ath_point here = ath_point_of(ath_value(world, index, ATH_POSITION));
        impact(world, index, 0, &here, ATH_IMPACT_STOPPED);
        return;
    }
    const ath_point here = ath_point_in_cell(world, cell, projectile->from);
    const bool is_interceptable = ath_spell_of(world, projectile->aim.spell)->projectile.interceptable;
    const ath_entity interceptor = is_interceptable ? interceptor_in(world, projectile, cell) : 0;
    if (interceptor) {
        impact(world, index, interceptor, &here, ATH_IMPACT_ARRIVED);
        return;
    }
    ath_place_at(world, index, here);
    steer(world, projectile, here);
    if (projectile->step == steps) {
        arrive(world, index, projectile);
    } else {
        set_timer(world, index, projectile);
    }
}

static bool is_flying(const ath_world *world, const ath_timer *timer) {
    return ath_has(world, timer->subject, ATH_PROJECTILE);
}

static void fly(ath_world *world, const ath_timer *timer) {
    if (!is_flying(world, timer)) {
        return;
    }
    const uint32_t index = ath_index(timer->subject);
    ath_projectile *const projectile = ath_value(world, index, ATH_PROJECTILE);
    const ath_position *const position = ath_lookup(world, index, ATH_POSITION);
    const int32_t steps = steps_of(world, index, projectile);
    if (world->now > projectile->expires) {
        impact(world, index, 0, position ? &(ath_point){position->x, position->y, position->z} : NULL,
               ATH_IMPACT_EXPIRED);
    } else if (steps) {
        enter_next_cell(world, index, projectile, steps);
    } else {
        arrive(world, index, projectile);
    }
}

static void fly_all(ath_world *world, const ath_timer *timers, uint32_t count) {
    ath_fire_each(world, timers, count, fly, NULL);
}

static ath_projectile aim_projectile(ath_world *world, const ath_cast_context *cast, const ath_position *here) {
    ath_projectile projectile = {cast->state.aim, cast->caster,
                                 .expires = world->now + cast->spell->projectile.lifetime};
    const ath_position *const there = ath_locate(world, projectile.aim.target);
    projectile.from = here ? ath_point_of(here) : (ath_point){0};
    projectile.aim.point = there ? ath_point_of(there) : projectile.aim.point;
    projectile.aim.has_point |= there != NULL;
    if (ath_is_live(world, projectile.aim.target)) {
        set_course(world, &projectile,
                   ath_distance_between(world, ath_index(cast->caster), ath_index(projectile.aim.target)));
    } else {
        set_course(world, &projectile,
                   here && projectile.aim.has_point ? ath_measure(world, projectile.from, projectile.aim.point) : 0);
    }
    return projectile;
}

void ath_launch(ath_world *world, const ath_cast_context *cast) {
    const ath_position *const here = ath_whereabouts(world, ath_index(cast->caster));
    ath_projectile projectile = aim_projectile(world, cast, here);
    const ath_entity entity = ath_create_with_event(world, cast->spell->projectile.prefab);
    if (!entity) {
        return;
    }
    const ath_event event = {
        .kind = ATH_EVENT_LAUNCHED, .subject = entity, .other = projectile.aim.target, .spell = projectile.aim.spell};
    projectile.cause = ath_emit(world, ath_with_point(event, projectile.from));
    ath_put(world, ath_index(entity), ATH_PROJECTILE, &projectile);
    if (!world->memory.failed) {
        keep_chain(world, ath_value(world, ath_index(entity), ATH_PROJECTILE));
    }
    if (here) {
        ath_place_at(world, ath_index(entity), projectile.from);
    }
    set_timer(world, ath_index(entity), &projectile);
    ath_play_cues(world, cast, ATH_AT_LAUNCH, (ath_scene){.projectile = entity});
}

ath_result ath_report_hit(ath_world *world, ath_entity projectile, ath_entity target, const ath_point *point) {
    ATH_RECORD(ath_result, world, ATH_INPUT_REPORT_HIT, .entity = projectile, .other = target,
               .point = point ? *point : (ath_point){0}, .flag = point != NULL)
    const ath_result result = ath_check_outside_hooks(world, projectile);
    if (result != ATH_OK) {
        return result;
    }
    if (!ath_has(world, projectile, ATH_PROJECTILE)) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "that is not a projectile; give the subject of a 'launched' event");
    }
    if (point && !ath_is_sound_point(*point)) {
        return ath_fail(world, ATH_ERROR_ARGUMENT, "the point of a hit must be finite");
    }
    const ath_position *const there = ath_locate(world, ath_locate(world, target) ? target : projectile);
    const ath_point place = point ? *point : there ? ath_point_of(there) : (ath_point){0};
    ath_enter(world);
    impact(world, ath_index(projectile), target, point || there ? &place : NULL,
           target ? ATH_IMPACT_ARRIVED : ATH_IMPACT_STOPPED);
    return ath_leave(world);
}

static const ath_field link_fields[] = {
    {ATH_FIELD("owner", ath_chain_link, owner, ENTITY)},
    {ATH_FIELD("reaction", ath_chain_link, reaction, LONG)},
};
static const ath_shape link_shape = {ATH_SHAPE(ath_chain_link, link_fields)};

static const ath_field projectile_fields[] = {
    {ATH_FIELD("aim", ath_projectile, aim, STRUCT), .shape = &ath_aim_shape},
    {ATH_FIELD("caster", ath_projectile, caster, ENTITY)},
    {ATH_FIELD("cause", ath_projectile, cause, LONG)},
    {ATH_FIELD("fromX", ath_projectile, from.x, FLOAT), .min = -ATH_FARTHEST, .max = ATH_FARTHEST},
    {ATH_FIELD("fromY", ath_projectile, from.y, FLOAT), .min = -ATH_FARTHEST, .max = ATH_FARTHEST},
    {ATH_FIELD("fromZ", ath_projectile, from.z, FLOAT), .min = -ATH_FARTHEST, .max = ATH_FARTHEST},
    {ATH_FIELD("step", ath_projectile, step, INT), .max = 2 * ATH_MAX_GRID_SIDE},
    {ATH_FIELD("setOff", ath_projectile, set_off, TIME)},
    {ATH_FIELD("arrives", ath_projectile, arrives, TIME)},
    {ATH_FIELD("expires", ath_projectile, expires, TIME)},
    {ATH_FIELD("chain", ath_projectile, chain, STRUCT), .shape = &link_shape, .flags = ATH_FIELD_LIST},
};
static const ath_shape projectile_shape = {ATH_SHAPE(ath_projectile, projectile_fields)};

// One whose prefab has a position is in the index already, among the other things.
static void on_projectile(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)before, (void)user;
    const ath_position *const position = after ? ath_position_of(world, ath_index(entity)) : NULL;
    if (position) {
        ath_index_remove(world, ath_index(entity), ath_cell_of(world, position));
        ath_index_add(world, ath_index(entity), ath_cell_of(world, position));
    }
}

void ath_declare_projectiles(ath_content *content) {
    ath_declare_component(
        content, ATH_PROJECTILE,
        (ath_component_def){"projectile", &projectile_shape, .read_only = true, .help = "A spell on its way."});
    ath_declare_hook(content, ATH_PROJECTILE, on_projectile);
    content->registry.timers[ATH_TIMER_PROJECTILE] =
        (ath_timer_def){.fire = fly_all, .is_live = is_flying, .what = ATH_KIND_SPELL};
}

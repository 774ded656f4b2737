// Effects on entities as a whole: making, changing, moving and destroying them, and casting.
#include "spell/spell.h"

#include "base/maths.h"
#include "content/loader.h"
#include "ecs/write.h"
#include "spell/things.h"

typedef struct spawning {
    ath_id prefab;
    int32_t count;
} spawning;

static bool is_scenery(const ath_world *world, const ath_landing *landing) {
    return landing->is_area && !ath_is_participant(world, ath_index(landing->subject));
}

static ath_outcome spawn(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const spawning *const what = arguments;
    const ath_position *const beside = landing->subject || !landing->has_point
                                           ? ath_locate(world, landing->subject ? landing->subject : landing->source)
                                           : NULL;
    const ath_point point = beside ? ath_point_of(beside) : landing->point;
    for (int32_t i = 0; i < what->count; i++) {
        const ath_entity entity = ath_create_with_event(world, what->prefab);
        if (entity && (beside || landing->has_point)) {
            ath_place_at(world, ath_index(entity), point);
        }
    }
    return ATH_DONE;
}

static ath_outcome destroy(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    ath_delete_with_event(world, ath_index(landing->subject));
    return ATH_DONE;
}

static ath_outcome add(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const ath_list list = *(const ath_list *)arguments;
    const ath_part *const parts = ath_catalog_items(world->catalog, list);
    for (uint32_t i = 0; i < ath_catalog_count(world->catalog, list); i++) {
        ath_write(world, ath_index(landing->subject), parts[i].kind,
                  parts[i].value ? ath_catalog_items(world->catalog, parts[i].value) : NULL);
    }
    return ATH_DONE;
}

static ath_outcome take_away(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const ath_list list = *(const ath_list *)arguments;
    for (uint32_t i = 0; i < ath_catalog_count(world->catalog, list); i++) {
        ath_take(world, ath_index(landing->subject), ((const ath_id *)ath_catalog_items(world->catalog, list))[i]);
    }
    return ATH_DONE;
}

// A negative distance pulls, to within a cell of the origin. Without positions the event tells the host what to do.
static void push(ath_world *world, uint32_t index, const ath_point *origin, double distance, ath_id spell) {
    const ath_position *const position = ath_lookup(world, index, ATH_POSITION);
    if (ath_holds(world, index, ATH_OPENABLE) || ath_holds(world, index, ATH_CARRIED)) {
        return;
    }
    ath_event event = {.kind = ATH_EVENT_PUSHED,
                       .subject = ath_entity_in(world, index),
                       .amount = ath_units(distance),
                       .spell = spell};
    ath_point away;
    if (!position || !origin) {
        ath_emit(world, event);
    } else if (ath_direction_between(*origin, ath_point_of(position), &away)) {
        const ath_point from = ath_point_of(position);
        const double gap = ath_measure(world, *origin, from) - world->def.cell_size;
        const ath_point to = ath_slide(world, from, ath_point_along(from, away, ATH_MAX(distance, -ATH_MAX(gap, 0))),
                                       ath_spell_state_of(world)->bodies);
        event.amount = ath_units(distance < 0 ? -ath_measure(world, from, to) : ath_measure(world, from, to));
        const ath_cause outer = ath_because(world, ath_emit(world, event), world->cause.blame);
        ath_place_at(world, index, to);
        world->cause = outer;
    }
}

// One who is gone gives no direction, and an event would tell of a move that has not happened.
static void push_from(ath_world *world, uint32_t index, ath_entity source, double distance, ath_id spell) {
    if (!ath_is_live(world, source) && ath_holds(world, index, ATH_POSITION)) {
        return;
    }
    const ath_position *const origin = ath_locate(world, source);
    push(world, index, origin ? &(ath_point){origin->x, origin->y, origin->z} : NULL, distance, spell);
}

static ath_outcome knock_back(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const uint32_t index = ath_index(landing->subject);
    const ath_position *const position = ath_lookup(world, index, ATH_POSITION);
    const double distance = ath_as_written(*(const float *)arguments);
    if (is_scenery(world, landing)) {
        return ATH_DONE;
    }
    // The one at the very middle of a blast is thrown away from the caster.
    if (landing->is_area && landing->has_point && position &&
        ath_measure(world, landing->point, ath_point_of(position)) > 0) {
        push(world, index, &landing->point, distance, landing->spell);
    } else {
        push_from(world, index, landing->source, distance, landing->spell);
    }
    return ATH_DONE;
}

// The controls that act once, when they land.
static void on_status_applied(ath_world *world, const ath_event *signal) {
    const ath_status *const def = ath_status_def_of(world, signal->what);
    const double distance = ath_as_written(def->distance);
    if (def->control_bits & ATH_DISPLACING) {
        push_from(world, ath_index(signal->subject), signal->other,
                  def->control_bits >> ATH_PULL & 1U ? -distance : distance, signal->spell);
    }
    if (def->control_bits >> ATH_DISARM & 1U) {
        ath_put_away(world, ath_index(signal->subject));
    }
}

static ath_outcome interrupt(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    ath_break_off_cast(world, ath_index(landing->subject));
    return ATH_DONE;
}

static ath_outcome cast(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const ath_aim aim = {landing->subject, landing->point, ATH_MIN(landing->power, ATH_MOST_POWER),
                         *(const ath_id *)arguments, landing->has_point && !landing->is_area};
    if (!is_scenery(world, landing)) {
        ath_want_cast(world, landing->source, &aim, ATH_BY_LAST_GASP);
    }
    return ATH_DONE;
}

static void check_removal(ath_check *check, void *value) {
    ath_check_removable(check, "components", *(const ath_list *)value);
}

static const ath_field spawn_fields[] = {
    {ATH_FIELD("prefab", spawning, prefab, REF), .kind = ATH_KIND_PREFAB,
     .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND, .help = "What to spawn."},
    {ATH_FIELD("count", spawning, count, INT), .initial = 1, .min = 1, .max = 10000, .help = "How many."},
};
static const ath_field add_fields[] = {{.name = "components",
                                        .type = ATH_TYPE_PART,
                                        .kind = ATH_KIND_COMPONENT,
                                        .flags = ATH_FIELD_KEYED | ATH_FIELD_SHORTHAND | ATH_FIELD_REQUIRED}};
static const ath_field remove_fields[] = {{.name = "components",
                                           .type = ATH_TYPE_REF,
                                           .kind = ATH_KIND_COMPONENT,
                                           .flags = ATH_FIELD_LIST | ATH_FIELD_SHORTHAND | ATH_FIELD_REQUIRED}};
static const ath_field push_fields[] = {{.name = "distance",
                                         .type = ATH_TYPE_FLOAT,
                                         .flags = ATH_FIELD_SHORTHAND | ATH_FIELD_REQUIRED,
                                         .min = -1e6,
                                         .max = 1e6}};
static const ath_field cast_fields[] = {{.name = "spell",
                                         .type = ATH_TYPE_REF,
                                         .kind = ATH_KIND_SPELL,
                                         .flags = ATH_FIELD_SHORTHAND | ATH_FIELD_REQUIRED | ATH_FIELD_INLINE}};

static const ath_shape spawn_shape = {ATH_SHAPE(spawning, spawn_fields)};
static const ath_shape add_shape = {ATH_SHAPE(ath_list, add_fields)};
static const ath_shape remove_shape = {ATH_SHAPE(ath_list, remove_fields), .check = check_removal};
static const ath_shape push_shape = {ATH_SHAPE(float, push_fields)};
static const ath_shape cast_shape = {ATH_SHAPE(ath_id, cast_fields)};

static const ath_effect_def effects[] = {
    {"spawn", &spawn_shape, spawn, .reach = ATH_REACH_PLACE,
     .help = "Makes entities where the target is, or at the point."},
    {"destroy", NULL, destroy, .help = "Removes the entity from the world."},
    {"addComponents", &add_shape, add, .help = "Adds components, or replaces them whole."},
    {"removeComponents", &remove_shape, take_away, .help = "Removes components."},
    {"knockBack", &push_shape, knock_back,
     .help = "Pushes away, as far as walls and creatures allow; a negative distance pulls."},
    {"interrupt", NULL, interrupt, .help = "Cancels a cast that is interruptible."},
    {"cast", &cast_shape, cast, .help = "The caster casts another spell at it, at once.",
     .sends = ATH_EVENT_CAST_STARTED},
};

void ath_declare_spell_effects(ath_content *content) {
    ath_declare_effects(content, effects, ATH_COUNT_OF(effects));
    ath_declare_listener(content, ATH_EVENT_STATUS_APPLIED, ATH_ACTIVE_STATUSES, on_status_applied);
}

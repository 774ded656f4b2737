// The verbs that take, drop, hold and throw, and the public calls that do the same.
#include "spell/things.h"

#include "content/content.h"
#include "ecs/checks.h"
#include "ecs/input.h"
#include "space/space.h"

static const char *why_not_take(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    const ath_inventory *const inventory = ath_get(world, landing->source, ATH_INVENTORY);
    const ath_entity holder = ath_holder_of(world, ath_index(landing->subject));
    if (!inventory) {
        return "the caster cannot carry things";
    }
    if (holder == landing->source || ath_is_alive(world, holder)) {
        return holder == landing->source ? "it is carried already" : "someone else has it";
    }
    for (ath_entity outer = landing->source; outer; outer = ath_holder_of(world, ath_index(outer))) {
        if (outer == landing->subject) {
            return "nothing can be put inside itself";
        }
    }
    uint32_t count = 0;
    ath_items_of(world, ath_index(landing->source), &count);
    return inventory->slots && count >= (uint32_t)inventory->slots ? "there is no room for it"
           : ath_has(world, landing->subject, ATH_PROJECTILE)      ? "it is in flight"
                                                                   : NULL;
}

static ath_outcome take(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    const uint32_t item = ath_index(landing->subject);
    const ath_cause outer =
        ath_because(world, ath_tell_of_deed(world, ATH_EVENT_TAKEN, item, landing->source, landing->spell, false),
                    world->cause.blame);
    ath_stow(world, ath_index(landing->source), item);
    world->cause = outer;
    return ATH_DONE;
}

static const char *why_not_let_go(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    return landing->source && ath_holder_of(world, ath_index(landing->subject)) == landing->source
               ? NULL
               : "the caster is not carrying it";
}

static ath_outcome drop(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    ath_let_go(world, ath_index(landing->subject), ATH_EVENT_DROPPED, landing->spell, NULL);
    return ATH_DONE;
}

// At the point, if the cast has one, or else the way that the thrower faces.
static ath_outcome throw_item(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const ath_position *const here = ath_locate(world, landing->source);
    const float reach = *(const float *)arguments;
    ath_point to = landing->point;
    if (here && (!landing->has_point || ath_measure(world, ath_point_of(here), to) > reach)) {
        ath_point direction = ath_facing_of(here);
        ath_direction_between(ath_point_of(here), landing->has_point ? to : ath_point_of(here), &direction);
        to = ath_point_along(ath_point_of(here), direction, reach);
    }
    to = here ? ath_slide(world, ath_point_of(here), to, 0) : to;
    ath_let_go(world, ath_index(landing->subject), ATH_EVENT_THROWN, landing->spell, &to);
    return ATH_DONE;
}

static const char *why_not_hold(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    const char *const why = why_not_let_go(world, landing, arguments, user);
    if (why || ath_is_controlled(world, landing->source, ATH_DISARM)) {
        return why ? why : "the caster is disarmed";
    }
    return ((const ath_carrying *)ath_value(world, ath_index(landing->source), ATH_CARRYING))->held == landing->subject
               ? "it is held already"
               : NULL;
}

static ath_outcome hold(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    ath_put_away(world, ath_index(landing->source));
    ((ath_carrying *)ath_value(world, ath_index(landing->source), ATH_CARRYING))->held = landing->subject;
    ath_tell_of_deed(world, ATH_EVENT_HELD, ath_index(landing->subject), landing->source, landing->spell, true);
    return ATH_DONE;
}

static const ath_field throw_fields[] = {
    {.name = "distance", .type = ATH_TYPE_FLOAT, .flags = ATH_FIELD_SHORTHAND, .initial = 6, .max = 1e6}};
static const ath_shape throw_shape = {ATH_SHAPE(float, throw_fields)};

enum { TAKE, DROP, HOLD };

static const ath_effect_def verbs[] = {
    [TAKE] = {"take", NULL, take, .check = why_not_take, .is_verb = true, .role = ATH_ROLE_TAKE,
              .help = "Puts it in the caster's inventory.", .sends = ATH_EVENT_TAKEN},
    [DROP] = {"drop", NULL, drop, .check = why_not_let_go, .is_verb = true, .help = "Leaves it where the caster is.",
              .sends = ATH_EVENT_DROPPED},
    [HOLD] = {"hold", NULL, hold, .check = why_not_hold, .is_verb = true, .help = "Puts it in the caster's hand.",
              .sends = ATH_EVENT_HELD},
    {"throw", &throw_shape, throw_item, .check = why_not_let_go, .is_verb = true,
     .help = "Lets go of it, at a distance.", .sends = ATH_EVENT_THROWN},
};

static ath_result do_for_host(ath_world *world, const ath_effect_def *verb, ath_entity holder, ath_entity item) {
    const ath_result result = ath_check_outside_hooks(world, item);
    if (result != ATH_OK) {
        return result;
    }
    const ath_landing landing = {.source = holder, .subject = item, .power = 1};
    const char *const why = verb->check(world, &landing, NULL, NULL);
    if (why) {
        return ath_fail(world, ATH_ERROR_STATE, "%s", why);
    }
    ath_enter(world);
    const ath_cause outer = ath_because(world, world->cause.event, holder);
    verb->apply(world, &landing, NULL, NULL);
    world->cause = outer;
    return ath_leave(world);
}

ath_result ath_give(ath_world *world, ath_entity holder, ath_entity item) {
    ATH_RECORD(ath_result, world, ATH_INPUT_GIVE, .entity = holder, .other = item)
    return do_for_host(world, &verbs[TAKE], holder, item);
}

ath_result ath_drop(ath_world *world, ath_entity item) {
    ATH_RECORD(ath_result, world, ATH_INPUT_DROP, .entity = item)
    return do_for_host(world, &verbs[DROP], ath_exists(world, item) ? ath_holder_of(world, ath_index(item)) : 0, item);
}

ath_result ath_hold(ath_world *world, ath_entity holder, ath_entity item) {
    ATH_RECORD(ath_result, world, ATH_INPUT_HOLD, .entity = holder, .other = item)
    const ath_result result = ath_check_outside_hooks(world, holder);
    if (result != ATH_OK || item) {
        return result != ATH_OK ? result : do_for_host(world, &verbs[HOLD], holder, item);
    }
    ath_enter(world);
    ath_put_away(world, ath_index(holder));
    return ath_leave(world);
}

void ath_declare_handling(ath_content *content) {
    ath_declare_effects(content, verbs, ATH_COUNT_OF(verbs));
}

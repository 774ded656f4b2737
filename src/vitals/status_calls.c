// The effects and the public calls that give, take and ask about statuses.
#include "vitals/statuses.h"

#include "content/loader.h"
#include "ecs/checks.h"
#include "ecs/input.h"

typedef struct dispelling {
    ath_id tag, status;
    int32_t count;
} dispelling;

static ath_outcome apply(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    ath_application application = *(const ath_application *)arguments;
    application.spell = landing->spell;
    application.source = landing->source;
    application.power = ATH_MIN(application.power * landing->power, ATH_MOST_POWER);
    // An area touches every tuft of grass, but statuses are for those who take part.
    if (!landing->is_area || ath_is_participant(world, ath_index(landing->subject))) {
        ath_give_status(world, ath_index(landing->subject), application);
    }
    return ATH_DONE;
}

static bool is_of_status(const ath_world *world, const ath_active_status *instance, const void *status) {
    (void)world;
    return instance->status == *(const ath_id *)status;
}

static bool is_dispelled(const ath_world *world, const ath_active_status *instance, const void *arguments) {
    const dispelling *const what = arguments;
    const ath_list tags = ath_status_def_of(world, instance->status)->tags;
    return instance->origin == ATH_STATUS_APPLIED &&
           (instance->status == what->status || ath_has_id(&world->catalog->heap, tags, what->tag));
}

static ath_outcome dispel(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)user;
    const int32_t count = ((const dispelling *)arguments)->count;
    ath_end_statuses(world, ath_index(landing->subject), is_dispelled, arguments, count ? (uint32_t)count : UINT32_MAX,
                     ATH_STATUS_DISPELLED);
    return ATH_DONE;
}

static void check_dispelling(ath_check *check, void *value) {
    const dispelling *const what = value;
    if (!what->tag == !what->status) {
        ath_check_error(check, NULL, "'dispel' takes either a 'tag' or a 'status'");
    }
    ath_note_needed(check, "tag", ATH_KIND_TAG, what->tag);
}

static const ath_field apply_fields[] = {
    {ATH_FIELD("status", ath_application, status, REF), .kind = ATH_KIND_STATUS,
     .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND | ATH_FIELD_INLINE, .help = "Which status."},
    {ATH_FIELD("duration", ath_application, duration, TIME), .min = 0.000001, .max = 1e9,
     .help = "In place of the status's own."},
    {ATH_FIELD("power", ath_application, power, FLOAT), .initial = 1, .max = 1e6,
     .help = "Scales its modifiers and effects."},
    {ATH_FIELD("stacks", ath_application, stacks, INT), .initial = 1, .min = 1, .max = 1e6,
     .help = "How many stacks it gives."},
};
static const ath_shape apply_shape = {ATH_SHAPE(ath_application, apply_fields)};

static const ath_field dispel_fields[] = {
    {ATH_FIELD("tag", dispelling, tag, REF), .kind = ATH_KIND_TAG, .flags = ATH_FIELD_SHORTHAND,
     .help = "Ends statuses with this tag."},
    {ATH_FIELD("status", dispelling, status, REF), .kind = ATH_KIND_STATUS, .help = "Ends this status."},
    {ATH_FIELD("count", dispelling, count, INT), .min = 1, .max = 1e6,
     .help = "How many, newest first; all by default."},
};
static const ath_shape dispel_shape = {ATH_SHAPE(dispelling, dispel_fields), .check = check_dispelling};

void ath_declare_status_effects(ath_content *content) {
    static const ath_effect_def effects[] = {
        {"apply", &apply_shape, apply, .help = "Gives a status.", .sends = ATH_EVENT_STATUS_APPLIED},
        {"dispel", &dispel_shape, dispel, .help = "Ends statuses that spells have given."},
    };
    ath_declare_effects(content, effects, ATH_COUNT_OF(effects));
}

void ath_grant_status_wish(ath_world *world, const ath_event *wish) {
    const uint32_t index = ath_index(wish->subject);
    if (wish->detail) {
        ath_give_status(world, index, (ath_application){wish->what, .source = wish->other, .power = 1, .stacks = 1});
    } else {
        ath_end_statuses(world, index, is_of_status, &wish->what, UINT32_MAX, ATH_STATUS_REMOVED);
    }
}

// A hook may have been called in the middle of a walk through the entity's statuses, so its wish waits.
static ath_result wish_for(ath_world *world, ath_entity entity, ath_id status, ath_entity source, bool is_given) {
    ath_result checked = ath_check_entity(world, entity);
    checked = checked == ATH_OK ? ath_check_id(world, ATH_KIND_STATUS, status) : checked;
    if (checked != ATH_OK) {
        return checked;
    }
    const ath_event wish = {
        .kind = ATH_SIGNAL_STATUS_WANTED, .subject = entity, .other = source, .what = status, .detail = is_given};
    ath_enter(world);
    const ath_cause outer = ath_because(world, world->cause.event, is_given ? source : world->cause.blame);
    if (world->in_callback) {
        ath_signal(world, wish);
    } else {
        ath_grant_status_wish(world, &wish);
    }
    world->cause = outer;
    return ath_leave(world);
}

ath_result ath_apply_status(ath_world *world, ath_entity entity, ath_id status, ath_entity source) {
    ATH_RECORD(ath_result, world, ATH_INPUT_APPLY_STATUS, .id = status, .entity = entity, .other = source)
    return wish_for(world, entity, status, source, true);
}

ath_result ath_remove_status(ath_world *world, ath_entity entity, ath_id status) {
    ATH_RECORD(ath_result, world, ATH_INPUT_REMOVE_STATUS, .id = status, .entity = entity)
    return wish_for(world, entity, status, 0, false);
}

uint32_t ath_count_stacks(const ath_world *world, ath_entity entity, ath_id status) {
    uint32_t count = 0;
    uint32_t stacks = 0;
    const ath_active_status *const all =
        ath_exists(world, entity) ? ath_tallies_of(world, ath_index(entity), 0, &count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        stacks += all[i].status == status ? (uint32_t)all[i].stacks : 0;
    }
    return stacks;
}

bool ath_is_controlled(const ath_world *world, ath_entity entity, ath_control control) {
    return ath_exists(world, entity) && (uint32_t)control <= ATH_SILENCE &&
           ath_control_of(world, ath_index(entity)) >> control & 1U;
}

ath_entity ath_controller(const ath_world *world, ath_entity entity, ath_control control) {
    uint32_t count = 0;
    const ath_active_status *const all =
        ath_is_controlled(world, entity, control) ? ath_instances_of(world, ath_index(entity), &count) : NULL;
    while (count-- > 0) {
        if (ath_status_def_of(world, all[count].status)->control_bits >> control & 1U) {
            return all[count].source;
        }
    }
    return 0;
}

// Feedback. A lasting cue is kept by the entity whose fate can stop it, so each gets exactly one stop. One that lasts
// for a time at a point has no such entity, and is just a timer. Cues make no entities and roll no dice, so adding
// them to a spell changes nothing that happens.
#include "spell/spell.h"

#include "base/maths.h"
#include "content/content.h"
#include "ecs/timers.h"
#include "ecs/write.h"

typedef struct showing {
    ath_id cue;
    ath_entity subject, caster;
    ath_point point;
    bool is_new; // it is known not to be showing already
} showing;

static const ath_cue *cue_of(const ath_world *world, ath_id cue) {
    return ath_data_of(world->catalog, ATH_KIND_CUE, cue);
}

static ath_lasting_cue *cues_kept_by(const ath_world *world, ath_entity keeper, uint32_t *count) {
    const ath_list *const list = ath_is_live(world, keeper) ? ath_lookup(world, ath_index(keeper), ATH_CUES) : NULL;
    *count = ath_heap_count(&world->heap, list ? *list : 0);
    return ath_heap_items(&world->heap, list ? *list : 0);
}

static void tell_of_stop(ath_world *world, ath_lasting_cue lasting) {
    const ath_cause outer = ath_because(world, lasting.handle, world->cause.blame);
    ath_emit(world, (ath_event){.kind = ATH_EVENT_CUE_STOPPED,
                                .subject = lasting.subject,
                                .what = lasting.cue,
                                .spell = cue_of(world, lasting.cue)->spell});
    ath_spell_state_of(world)->lasting_cues--;
    world->cause = outer;
}

// A field that is 0 matches any cue.
typedef struct cue_filter {
    ath_id cue, spell, status;
    ath_cue_span span;
    uint64_t after, before; // handles
} cue_filter;

static bool matches(const ath_world *world, const ath_lasting_cue *lasting, const cue_filter *filter) {
    const ath_cue *const cue = cue_of(world, lasting->cue);
    return (!filter->cue || filter->cue == lasting->cue) && (!filter->spell || filter->spell == cue->spell) &&
           (!filter->status || filter->status == cue->status) && (!filter->span || (int32_t)filter->span == cue->span);
}

// Cues are kept in the order of their handles.
static uint32_t count_before(const ath_lasting_cue *all, uint32_t count, uint64_t handle) {
    uint32_t low = 0;
    while (low < count) {
        const uint32_t middle = (low + count) / 2;
        *(all[middle].handle < handle ? &low : &count) = middle + (all[middle].handle < handle);
    }
    return low;
}

// Returns whether there were any.
static bool stop_cues(ath_world *world, ath_entity keeper, cue_filter filter) {
    uint32_t count = 0;
    const ath_lasting_cue *all = cues_kept_by(world, keeper, &count);
    uint32_t left = count;
    for (uint32_t nth = filter.before ? count_before(all, count, filter.before) : count;
         nth-- > 0 && all[nth].handle > filter.after;) {
        if (matches(world, &all[nth], &filter)) {
            tell_of_stop(world, all[nth]);
            ath_remove_item(world, ath_value(world, ath_index(keeper), ATH_CUES), nth);
            all = cues_kept_by(world, keeper, &left);
        }
    }
    if (count && !left) {
        ath_take(world, ath_index(keeper), ATH_CUES);
    }
    return left < count;
}

static ath_entity keeper_of(const ath_cue *cue, const showing *show) {
    return cue->span == ATH_UNTIL_END || cue->span == ATH_UNTIL_RECAST ? show->caster : show->subject;
}

// Each landing of a channel comes to its targets in the same order, so the search begins at the last one found.
static bool is_showing(const ath_world *world, ath_entity keeper, const showing *show) {
    uint32_t count = 0;
    const ath_lasting_cue *const all = cues_kept_by(world, keeper, &count);
    uint32_t *const last_found = &ath_spell_state_of(world)->last_cue_found;
    for (uint32_t i = count ? *last_found % count : 0, left = count; left-- > 0; i = i + 1 < count ? i + 1 : 0) {
        if (all[i].cue == show->cue && all[i].subject == show->subject) {
            *last_found = i;
            return true;
        }
    }
    return false;
}

static bool can_last(const ath_world *world, const ath_cue *cue, const showing *show) {
    const ath_entity keeper = keeper_of(cue, show);
    if (cue->span == ATH_FOR_A_TIME) {
        return !keeper || ath_is_live(world, keeper);
    }
    return ath_is_alive(world, keeper) && (show->is_new || !is_showing(world, keeper, show)) &&
           (cue->span != ATH_WHILE_STATUS || ath_count_stacks(world, keeper, cue->status));
}

static void keep(ath_world *world, ath_entity keeper, ath_lasting_cue lasting) {
    if (!ath_holds(world, ath_index(keeper), ATH_CUES)) {
        ath_put(world, ath_index(keeper), ATH_CUES, &(ath_list){0});
    }
    ath_list *const list = ath_lookup(world, ath_index(keeper), ATH_CUES);
    ath_lasting_cue *const added = list ? ath_append_item(world, ATH_CUES, list, sizeof *added) : NULL;
    if (added) {
        *added = lasting;
    }
}

// A cue's timer holds a point in its three spare words.
static ath_timer with_point(ath_timer timer, ath_point point) {
    timer.count = ath_bits_of(point.x);
    timer.power = point.y;
    timer.serial = ath_bits_of(point.z);
    return timer;
}

static ath_point point_in(const ath_timer *timer) {
    return (ath_point){ath_float_of(timer->count), timer->power, ath_float_of(timer->serial)};
}

static void start_cue(ath_world *world, const showing *show) {
    const ath_cue *const cue = cue_of(world, show->cue);
    if (cue->span != ATH_ONCE && !can_last(world, cue, show)) {
        return;
    }
    const ath_position *const position = ath_locate(world, show->subject);
    const ath_event event = {.kind = ATH_EVENT_CUE,
                             .subject = show->subject,
                             .other = show->caster,
                             .what = show->cue,
                             .spell = cue->spell,
                             .detail = cue->span != ATH_ONCE};
    const uint64_t handle = ath_emit(world, ath_with_point(event, position ? ath_point_of(position) : show->point));
    if (cue->span == ATH_ONCE) {
        return;
    }
    const ath_point point = show->subject ? (ath_point){0} : show->point;
    ath_spell_state_of(world)->lasting_cues++;
    if (keeper_of(cue, show)) {
        keep(world, keeper_of(cue, show), (ath_lasting_cue){handle, show->subject, show->cue, point});
    }
    if (cue->span == ATH_FOR_A_TIME) {
        const ath_timer stop = {
            .subject = show->subject, .blame = world->cause.blame, .cause = handle, .what = show->cue};
        ath_set_timer(world, ATH_TIMER_CUE_STOP, world->now + cue->duration, with_point(stop, point));
    }
}

static bool falls_within_cast(const ath_world *world, const ath_cue *cue) {
    return cue->when == ATH_AT_START && cue->offset <= ath_spell_of(world, cue->spell)->cast_duration;
}

// The timer holds the caster in `blame`.
static void start_late(ath_world *world, const ath_timer *timer) {
    const ath_cue *const cue = cue_of(world, timer->what);
    const ath_casting *const casting = ath_get(world, timer->blame, ATH_CASTING);
    if ((casting && casting->cause == timer->cause) || (cue->span != ATH_UNTIL_END && !falls_within_cast(world, cue))) {
        world->cause.blame = ath_blame_for(ath_spell_of(world, cue->spell), timer->blame);
        start_cue(world, &(showing){timer->what, timer->subject, timer->blame, point_in(timer)});
    }
}

static void show_after(ath_world *world, const ath_cast_context *cast, const showing *show, ath_time delay) {
    if (!delay) {
        start_cue(world, show);
        return;
    }
    const ath_timer start = {
        .subject = show->subject, .blame = show->caster, .cause = cast->state.cause, .what = show->cue};
    ath_set_timer(world, ATH_TIMER_CUE_START, world->now + delay, with_point(start, show->point));
}

static ath_point point_of(const ath_world *world, const ath_cast_context *cast) {
    const ath_aim *const aim = &cast->state.aim;
    const ath_position *const position = ath_locate(world, ath_locate(world, aim->target) ? aim->target : cast->caster);
    return aim->has_point || !position ? aim->point : ath_point_of(position);
}

static void play(ath_world *world, const ath_cast_context *cast, ath_id id, ath_scene scene, ath_time delay) {
    const ath_cue *const cue = cue_of(world, id);
    // A channel's verbs may land after its first pulse without counting as a landing.
    const bool is_first_landing = cast->state.landings <= 1 && !cast->spell->has_verbs;
    showing show = {id, 0, cast->caster, point_of(world, cast),
                    is_first_landing && (cue->span == ATH_UNTIL_END || cue->span == ATH_UNTIL_RECAST)};
    if (cue->span == ATH_UNTIL_RECAST &&
        (cast->state.landings > 1 || stop_cues(world, cast->caster, (cue_filter){.cue = id}))) {
        return;
    }
    if (cue->on != ATH_ON_TARGET || !scene.target_count) {
        show.subject = cue->on == ATH_ON_SOURCE       ? cast->caster
                       : cue->on == ATH_ON_TARGET     ? cast->state.aim.target
                       : cue->on == ATH_ON_PROJECTILE ? scene.projectile
                                                      : 0;
        // A bolt that a wall has stopped still bursts there.
        if (show.subject || cue->on == ATH_AT_POINT || !ath_is_area(cast->spell)) {
            show_after(world, cast, &show, delay);
        }
        return;
    }
    for (uint32_t i = 0; i < scene.target_count; i++) {
        show.subject = ath_spell_state_of(world)->targets.items[scene.first_target + i].entity;
        if (!ath_is_area(cast->spell) ||
            (ath_is_live(world, show.subject) && ath_is_participant(world, ath_index(show.subject)))) {
            show_after(world, cast, &show, delay);
        }
    }
}

// Offsets within the cast are hurried along with it.
static ath_time delay_of(const ath_cast_context *cast, const ath_cue *cue) {
    const ath_time length = cast->state.ends - cast->state.started;
    if (cue->when != ATH_AT_START || length == cast->spell->cast_duration) {
        return cue->offset;
    }
    return ath_round((double)length * ((double)cue->offset / (double)cast->spell->cast_duration));
}

// A landing that is not the last can end its own cast, by killing the target, say.
static bool was_cut_short(const ath_world *world, const ath_cast_context *cast) {
    const ath_casting *const state =
        ath_is_live(world, cast->caster) ? ath_lookup(world, ath_index(cast->caster), ATH_CASTING) : NULL;
    const bool had_more_to_do = world->now < cast->state.ends || cast->state.landings < cast->spell->pulses;
    return had_more_to_do && !cast->is_triggered && !(state && state->cause == cast->state.cause);
}

void ath_play_cues(ath_world *world, const ath_cast_context *cast, ath_cue_moment moment, ath_scene scene) {
    const ath_id *const ids = ath_catalog_items(world->catalog, cast->spell->feedback);
    for (uint32_t i = 0; i < ath_catalog_count(world->catalog, cast->spell->feedback); i++) {
        const ath_cue *const cue = cue_of(world, ids[i]);
        // One that is timed from the start but falls after the end waits to see that the cast gets there.
        const bool is_overdue = cue->when == ATH_AT_START && !falls_within_cast(world, cue);
        const bool is_due = is_overdue ? moment == ATH_AT_END : cue->when == (int32_t)moment;
        if (is_due && !(cue->span == ATH_UNTIL_END && moment != ATH_AT_START && was_cut_short(world, cast))) {
            play(world, cast, ids[i], scene,
                 is_overdue ? cue->offset - cast->spell->cast_duration : delay_of(cast, cue));
        }
    }
}

void ath_end_cues(ath_world *world, const ath_cast_context *cast, bool succeeded) {
    stop_cues(world, cast->caster,
              (cue_filter){.spell = cast->state.aim.spell, .span = ATH_UNTIL_END, .after = cast->state.cause});
    ath_play_cues(world, cast, succeeded ? ATH_AT_END : ATH_AT_CANCEL, (ath_scene){0});
}

static void stop_on_time(ath_world *world, const ath_timer *timer) {
    if (timer->subject) {
        stop_cues(world, timer->subject, (cue_filter){.after = timer->cause - 1, .before = timer->cause + 1});
    } else {
        tell_of_stop(world, (ath_lasting_cue){timer->cause, 0, timer->what});
    }
}

// One that no entity keeps is counted by its timer.
static bool restore_stop(ath_world *world, const ath_timer *timer) {
    ath_spell_state_of(world)->lasting_cues += !timer->subject;
    return timer->what;
}

static void start_all_late(ath_world *world, const ath_timer *timers, uint32_t count) {
    ath_fire_each(world, timers, count, start_late, NULL);
}

static void stop_all_on_time(ath_world *world, const ath_timer *timers, uint32_t count) {
    ath_fire_each(world, timers, count, stop_on_time, NULL);
}

// Those that the death itself has started may run their time.
static void on_keeper_dead(ath_world *world, const ath_event *signal) {
    stop_cues(world, signal->subject, (cue_filter){.before = signal->id});
}

static void on_status_ended(ath_world *world, const ath_event *signal) {
    if (!ath_count_stacks(world, signal->subject, signal->what)) {
        stop_cues(world, signal->subject, (cue_filter){.status = signal->what});
    }
}

// The component goes with cues in it only when its keeper is destroyed.
static void on_cues(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)entity, (void)user;
    const ath_list list = after ? 0 : *(const ath_list *)before;
    for (uint32_t nth = ath_list_count(world, list); nth-- > 0;) {
        tell_of_stop(world, ((const ath_lasting_cue *)ath_list_items(world, list))[nth]);
    }
}

uint32_t ath_count_cues(const ath_world *world) {
    return world ? ath_spell_state_of(world)->lasting_cues : 0;
}

typedef struct cue_listing {
    ath_lasting_cue *cues;
    uint32_t room;
} cue_listing;

static void list_cue(cue_listing *listing, ath_lasting_cue lasting) {
    if (listing->room) {
        *listing->cues++ = lasting;
        listing->room--;
    }
}

static void list_unkept_cue(void *listing, const ath_timer *timer) {
    if (ath_timer_kind_of(timer) == ATH_TIMER_CUE_STOP && !timer->subject) {
        list_cue(listing, (ath_lasting_cue){timer->cause, 0, timer->what, point_in(timer)});
    }
}

uint32_t ath_list_cues(const ath_world *world, ath_lasting_cue *cues, uint32_t capacity) {
    const uint32_t total = ath_count_cues(world);
    cue_listing listing = {cues, cues ? ATH_MIN(capacity, total) : 0};
    if (!listing.room) {
        return total;
    }
    ATH_FOR_HOLDERS(index, world, ATH_CUES) {
        uint32_t count = 0;
        const ath_lasting_cue *const kept = cues_kept_by(world, ath_entity_in(world, index), &count);
        for (uint32_t i = 0; i < count; i++) {
            list_cue(&listing, kept[i]);
        }
    }
    if (listing.room) {
        ath_visit_timers(world, ath_bit(0), list_unkept_cue, &listing);
    }
    return total;
}

static const ath_field lasting_fields[] = {
    {ATH_FIELD("cue", ath_lasting_cue, cue, REF), .kind = ATH_KIND_CUE, .flags = ATH_FIELD_REQUIRED},
    {ATH_FIELD("handle", ath_lasting_cue, handle, LONG)},
    {ATH_FIELD("subject", ath_lasting_cue, subject, ENTITY)},
    {ATH_FIELD("x", ath_lasting_cue, point.x, FLOAT)},
    {ATH_FIELD("y", ath_lasting_cue, point.y, FLOAT)},
    {ATH_FIELD("z", ath_lasting_cue, point.z, FLOAT)},
};
static const ath_shape lasting_shape = {ATH_SHAPE(ath_lasting_cue, lasting_fields)};
static const ath_field cues_fields[] = {
    {.name = "list", .type = ATH_TYPE_STRUCT, .shape = &lasting_shape, .flags = ATH_FIELD_LIST}};
static const ath_shape cues_shape = {ATH_SHAPE(ath_list, cues_fields)};

void ath_declare_cues(ath_content *content) {
    ath_declare_component(content, ATH_CUES,
                          (ath_component_def){"cues", &cues_shape, .read_only = true, .stays_behind = true,
                                              .help = "Lasting cues that end with it."});
    ath_declare_hook(content, ATH_CUES, on_cues);
    ath_declare_listener(content, ATH_SIGNAL_LOST, ATH_CUES, on_keeper_dead);
    ath_declare_listener(content, ATH_EVENT_STATUS_ENDED, ATH_CUES, on_status_ended);
    content->kinds[ATH_KIND_CUE] = (ath_kind_def){.shape = &ath_cue_shape};
    content->registry.timers[ATH_TIMER_CUE_START] = (ath_timer_def){
        .fire = start_all_late, .what = ATH_KIND_CUE, .stays_behind = true, .restore = ath_names_something};
    content->registry.timers[ATH_TIMER_CUE_STOP] =
        (ath_timer_def){.fire = stop_all_on_time, .what = ATH_KIND_CUE, .stays_behind = true, .restore = restore_stop};
}

// Statuses that an entity has by nature: its instances follow its `statuses` list.
#include "vitals/statuses.h"

#include "content/content.h"

static void on_nature_changed(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)before, (void)after, (void)user;
    if (ath_holds(world, ath_index(entity), ATH_STATUSES) || ath_holds(world, ath_index(entity), ATH_ACTIVE_STATUSES)) {
        ath_signal(world, (ath_event){.kind = ATH_SIGNAL_STATUSES_SET, .subject = entity});
    }
}

static bool is_no_longer_innate(const ath_world *world, const ath_active_status *instance, const void *list) {
    const ath_list innate = *(const ath_list *)list;
    return instance->origin == ATH_STATUS_INNATE && !ath_has_id(ath_heap_of(world, innate), innate, instance->status);
}

static bool has_by_nature(const ath_world *world, uint32_t index, ath_id status) {
    uint32_t count = 0;
    const ath_active_status *const all = ath_instances_of(world, index, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (all[i].status == status && all[i].origin == ATH_STATUS_INNATE) {
            return true;
        }
    }
    return false;
}

static void settle_nature(ath_world *world, const ath_event *signal) {
    const uint32_t index = ath_index(signal->subject);
    if (!ath_is_live(world, signal->subject)) {
        return;
    }
    const ath_list innate =
        ath_holds(world, index, ATH_STATUSES) ? *(const ath_list *)ath_value(world, index, ATH_STATUSES) : 0;
    ath_end_statuses(world, index, is_no_longer_innate, &innate, UINT32_MAX, ATH_STATUS_REMOVED);
    world->cause.blame = signal->subject;
    for (uint32_t i = 0; i < ath_list_count(world, innate); i++) {
        const ath_id status = ((const ath_id *)ath_list_items(world, innate))[i];
        if (!has_by_nature(world, index, status)) {
            ath_give_status(world, index,
                            (ath_application){status, .source = signal->subject, .power = 1, .stacks = 1,
                                              .origin = ATH_STATUS_INNATE});
        }
    }
}

void ath_declare_nature(ath_content *content) {
    ath_declare_hook(content, ATH_STATUSES, on_nature_changed);
    ath_declare_hook(content, ATH_DEAD, on_nature_changed);
    ath_declare_listener(content, ATH_SIGNAL_STATUSES_SET, 0, settle_nature);
}

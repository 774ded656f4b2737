#include "world/translation.h"

#include "ecs/events.h"
#include "ecs/fields.h"
#include "ecs/timers.h"
#include "ecs/write.h"

// A cause must be an event of the same world. Lists that are in the order of their events stay so.
static uint64_t translate_event(ath_translation *translation, uint64_t event) {
    uint64_t stand_in = ath_paired_with(&translation->events, event);
    if (event && !stand_in) {
        stand_in = ath_emit(translation->to, (ath_event){.kind = ATH_EVENT_RESUMED, .subject = translation->owner});
        ath_pair(&translation->to->memory, &translation->events, event, stand_in);
    }
    return stand_in;
}

// What was before the new world began is as good as never.
static int64_t shifted(int64_t instant, int64_t shift) {
    return instant ? ATH_MAX(instant + shift, 0) : 0;
}

static void translate_instant(const ath_translation *translation, ath_type type, void *item) {
    const int64_t ticks = translation->to->ticks - translation->from->ticks;
    if (type == ATH_TYPE_TIME) {
        *(ath_time *)item = shifted(*(ath_time *)item, translation->to->now - translation->from->now);
    } else if (type == ATH_TYPE_LONG) {
        *(int64_t *)item = shifted(*(int64_t *)item, ticks);
    } else {
        *(uint32_t *)item = (uint32_t)shifted(*(uint32_t *)item, ticks);
    }
}

static void translate_item(ath_translation *translation, const ath_field *field, void *item);

// `items` is NULL for a string. What lies in content is the same for both worlds.
static void translate_list(ath_translation *translation, const ath_field *items, uint32_t *handle) {
    if (!(*handle & ATH_IN_WORLD)) {
        return;
    }
    ath_world *const to = translation->to;
    const ath_heap_header header = *ath_heap_at(&translation->from->heap, *handle);
    const char *const originals = ath_heap_items(&translation->from->heap, *handle);
    *handle = ath_heap_store(&to->memory, &to->heap, originals, header.count, header.item_size);
    for (uint32_t i = 0; items && *handle && i < header.count; i++) {
        // On the stack, since the heap moves when it grows.
        ath_any_value item = {0};
        const size_t offset = (size_t)i * header.item_size;
        ath_copy(&item, originals + offset, header.item_size);
        translate_item(translation, items, &item);
        ath_copy((char *)ath_heap_items(&to->heap, *handle) + offset, &item, header.item_size);
    }
}

static void translate_item(ath_translation *translation, const ath_field *field, void *item) {
    if (ath_inner_shape(field)) {
        ath_translate_value(translation, ath_inner_shape(field), item);
    } else if (field->type == ATH_TYPE_STRING) {
        translate_list(translation, NULL, item);
    } else if (field->type == ATH_TYPE_PART) {
        const ath_field value = ath_part_field(translation->to->catalog, field, item);
        translate_list(translation, &value, &((ath_part *)item)->value);
    } else if (field->type == ATH_TYPE_ENTITY) {
        *(ath_entity *)item = ath_paired_with(&translation->entities, *(ath_entity *)item);
    } else if (field->type == ATH_TYPE_POINTER) {
        *(void **)item = NULL;
    } else if (ath_field_is(field, ATH_FIELD_EVENT)) {
        *(uint64_t *)item = translate_event(translation, *(uint64_t *)item);
    } else if (ath_field_is(field, ATH_FIELD_INSTANT)) {
        translate_instant(translation, field->type, item);
    }
}

void ath_translate_value(ath_translation *translation, const ath_shape *shape, void *value) {
    for (uint32_t i = 0; i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        void *const member = (char *)value + field->offset;
        if (ath_field_is(field, ATH_FIELD_LIST)) {
            translate_list(translation, field, member);
        } else {
            translate_item(translation, field, member);
        }
    }
}

void ath_translate_timer(ath_translation *translation, const ath_timer *timer) {
    ath_timer like = *timer;
    like.subject = translation->owner;
    like.blame = ath_paired_with(&translation->entities, timer->blame);
    like.cause = translate_event(translation, timer->cause);
    ath_set_timer(translation->to, ath_timer_kind_of(timer),
                  ath_timer_time(timer) - translation->from->now + translation->to->now, like);
}

void ath_free_translation(ath_translation *translation) {
    ATH_FREE_ARRAY(&translation->to->memory, &translation->entities);
    ATH_FREE_ARRAY(&translation->to->memory, &translation->events);
}

// Moves a running world to edited content. A save carries the state over; then entities follow the edits to the
// prefabs, stages and materials that they came from, which is what a designer looks for after saving a file.
#include "snapshot/snapshot.h"

#include "ecs/events.h"
#include "ecs/fields.h"
#include "ecs/write.h"
#include "matter/state.h"
#include "mutation/stages.h"

enum { NOT_COMPARED, UNCHANGED, EDITED };

typedef struct move {
    ath_world *old, *fresh;
    ath_bytes verdicts; // on the old content's lists of parts, by handle
} move;

static const ath_field parts_field = {.type = ATH_TYPE_PART, .kind = ATH_KIND_COMPONENT, .flags = ATH_FIELD_LIST};

// The definition of the same name in the other world's content, or 0.
static ath_id counterpart(const ath_world *from, const ath_world *to, ath_kind kind, ath_id id) {
    return id && kind < ATH_KIND_COUNT ? ath_id_of(to->catalog, kind, ath_def_of(from->catalog, kind, id)->name) : 0;
}

static const ath_shape *shape_of(const ath_world *world, ath_id component) {
    return world->store.columns[component].component->def->shape;
}

static uint64_t digest_field(ath_world *world, const ath_field *field, const void *value) {
    return ath_digest(world, &(ath_shape){.fields = field, .field_count = 1}, value);
}

// Events that the host has not read yet, without those that were kept only for the history.
static void carry_events(const move *way) {
    ath_event_array *const events = &way->fresh->events;
    if (!ATH_RESERVE(&way->fresh->memory, events, (size_t)way->old->events.count + 1)) {
        return;
    }
    const ath_world *const old = way->old;
    way->fresh->history.last_sifted = old->last_event;
    for (uint32_t i = 0; i < old->events.count; i++) {
        ath_event *const event = &events->items[events->count];
        *event = old->events.items[i];
        events->count += !old->history.limit || event->id <= old->history.last_sifted || !old->is_unwanted[event->kind];
        event->what = counterpart(way->old, way->fresh, ath_event_what((ath_event_kind)event->kind), event->what);
        event->spell = counterpart(way->old, way->fresh, ATH_KIND_SPELL, event->spell);
    }
}

static void carry_field(const move *way, ath_id old_id, const ath_field *old_field) {
    const ath_id id = counterpart(way->old, way->fresh, ATH_KIND_COMPONENT, old_id);
    const ath_field *const field = id ? ath_find_field(shape_of(way->fresh, id), old_field->name) : NULL;
    if (field && !ath_is_saved(field) && field->type == old_field->type && !ath_field_is(field, ATH_FIELD_LIST)) {
        ATH_FOR_HOLDERS(index, way->fresh, id) {
            ath_copy((char *)ath_value(way->fresh, index, id) + field->offset,
                     (const char *)ath_value(way->old, index, old_id) + old_field->offset, ath_member_size(field));
        }
    }
}

// Those that hold no handle and no id, which would mean nothing in the new world.
static void carry_transient_fields(const move *way) {
    for (ath_id id = 1; id < way->old->store.column_count; id++) {
        const ath_shape *const shape = shape_of(way->old, id);
        for (uint32_t i = 0; way->old->store.columns[id].count && i < shape->field_count; i++) {
            const ath_field *const field = &shape->fields[i];
            const bool is_bytes =
                field->type <= ATH_TYPE_TIME || field->type == ATH_TYPE_ENTITY || field->type == ATH_TYPE_POINTER;
            if (!ath_is_saved(field) && is_bytes && !ath_field_is(field, ATH_FIELD_LIST)) {
                carry_field(way, id, field);
            }
        }
    }
}

static const void *value_among(const ath_world *world, ath_list parts, ath_id component) {
    const ath_part *const items = ath_catalog_items(world->catalog, parts);
    for (uint32_t i = 0; i < ath_catalog_count(world->catalog, parts); i++) {
        if (items[i].kind == component && items[i].value) {
            return ath_catalog_items(world->catalog, items[i].value);
        }
    }
    return NULL;
}

// `was` is what the old content gave the entity, and `is` what the new gives.
static void follow_fields(const move *way, uint32_t index, ath_id old_id, const void *was, ath_id id, const void *is) {
    const ath_shape *const shape = shape_of(way->fresh, id);
    const void *const had = ath_value(way->old, index, old_id);
    ath_any_value value;
    ath_copy(&value, ath_value(way->fresh, index, id), shape->size);
    bool is_edited = false;
    for (uint32_t i = 0; i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        const ath_field *const old_field = ath_find_field(shape_of(way->old, old_id), field->name);
        const uint64_t given =
            old_field ? digest_field(way->old, old_field, was) : digest_field(way->fresh, field, &value);
        if (!(field->flags & ATH_FIELD_STATE) && given != digest_field(way->fresh, field, is) &&
            (!old_field || given == digest_field(way->old, old_field, had))) {
            ath_copy((char *)&value + field->offset, (const char *)is + field->offset, ath_member_size(field));
            is_edited = true;
        }
    }
    if (is_edited) {
        ath_put(way->fresh, index, id, &value);
    }
}

static void drop_if_untouched(const move *way, uint32_t index, const ath_part *part, ath_list parts) {
    const ath_id id = counterpart(way->old, way->fresh, ATH_KIND_COMPONENT, part->kind);
    const ath_shape *const shape = shape_of(way->old, part->kind);
    const void *const had = ath_lookup(way->old, index, part->kind);
    if (!id || !had || !part->value || value_among(way->fresh, parts, id)) {
        return;
    }
    bool is_untouched = true;
    for (uint32_t i = 0; i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        is_untouched &= field->flags & ATH_FIELD_STATE ||
                        digest_field(way->old, field, had) ==
                            digest_field(way->old, field, ath_catalog_items(way->old->catalog, part->value));
    }
    if (is_untouched) {
        ath_take(way->fresh, index, id);
    }
}

static void follow_parts(move *way, uint32_t index, ath_list old_parts, ath_list parts) {
    char *const verdict = &way->verdicts.items[old_parts];
    if (*verdict == NOT_COMPARED || !old_parts) {
        const bool is_same =
            digest_field(way->old, &parts_field, &old_parts) == digest_field(way->fresh, &parts_field, &parts);
        *verdict = is_same ? UNCHANGED : EDITED;
    }
    if (*verdict == UNCHANGED) {
        return;
    }
    const ath_part *const olds = ath_catalog_items(way->old->catalog, old_parts);
    for (uint32_t i = 0; i < ath_catalog_count(way->old->catalog, old_parts); i++) {
        drop_if_untouched(way, index, &olds[i], parts);
    }
    const ath_part *const news = ath_catalog_items(way->fresh->catalog, parts);
    for (uint32_t i = 0; i < ath_catalog_count(way->fresh->catalog, parts); i++) {
        const ath_id old_id = counterpart(way->fresh, way->old, ATH_KIND_COMPONENT, news[i].kind);
        const void *const was = old_id ? value_among(way->old, old_parts, old_id) : NULL;
        const void *const is = news[i].value ? ath_catalog_items(way->fresh->catalog, news[i].value) : NULL;
        const bool has = ath_holds(way->fresh, index, news[i].kind);
        if (is && was && has && ath_holds(way->old, index, old_id)) {
            follow_fields(way, index, old_id, was, news[i].kind, is);
        } else if (is && !was && !has) {
            ath_put(way->fresh, index, news[i].kind, is);
        }
    }
}

static ath_list parts_of_prefab(const ath_world *world, uint32_t index) {
    const ath_id *const prefab = ath_lookup(world, index, ATH_PREFAB);
    return prefab && *prefab ? ((const ath_prefab *)ath_data_of(world->catalog, ATH_KIND_PREFAB, *prefab))->components
                             : 0;
}

static ath_list parts_of_stage(const ath_world *world, uint32_t index) {
    const ath_catalog *const catalog = world->catalog;
    const ath_mutable *const mutable = ath_lookup(world, index, ATH_MUTABLE);
    if (!mutable) {
        return 0;
    }
    const uint32_t nth = ath_find_stage(catalog, ath_stage_list(catalog, mutable->mutations), mutable->current);
    return ath_stages_of(catalog, mutable->mutations)[nth].added;
}

// A body of fluid and what burns are worked out from the material once, so they must be again after an edit.
static void follow_material(const move *way, uint32_t index) {
    const ath_id *const old_id = ath_lookup(way->old, index, ATH_MATERIAL);
    const ath_id *const id = ath_lookup(way->fresh, index, ATH_MATERIAL);
    const ath_id *const prefab = ath_lookup(way->fresh, index, ATH_PREFAB);
    const ath_matter_tables *const tables = ath_tables_of(way->fresh);
    if (old_id && id && ath_layer_of(way->old, *old_id) == ATH_NO_LAYER &&
        ath_layer_of(way->fresh, *id) != ATH_NO_LAYER) {
        ath_shape_body(way->fresh, index);
    }
    if (!old_id || !id) {
        return;
    }
    const ath_material *const was = &ath_tables_of(way->old)->materials[*old_id];
    const ath_burns *const is = &tables->materials[*id].burns;
    const bool is_derived = !prefab || !tables->flammability || !tables->flammability[*prefab];
    if (was->burns.always != is->always) {
        ath_rekindle(way->fresh, index);
    } else if (is_derived && (was->burns.ignition_chance != is->ignition_chance || was->burns.fuel != is->fuel) &&
               (ath_holds(way->fresh, index, ATH_FLAMMABLE) || !ath_can_burn(was))) {
        ath_put(way->fresh, index, ATH_CALCULATE_FLAMMABILITY, NULL);
    }
}

// Signals wait until the end, so that no entity comes or goes meanwhile.
static void follow_edits(move *way) {
    ath_world *const fresh = way->fresh;
    if (!ATH_EXTEND(&fresh->memory, &way->verdicts, way->old->catalog->heap.words.count)) {
        return;
    }
    ATH_FOR_HOLDERS(index, way->old, 0) {
        const ath_list stage = parts_of_stage(fresh, index);
        if (!fresh->memory.failed && ath_is_live(fresh, ath_entity_in(way->old, index))) {
            follow_parts(way, index, parts_of_prefab(way->old, index), parts_of_prefab(fresh, index));
            follow_parts(way, index, parts_of_stage(way->old, index), stage);
            follow_material(way, index);
        }
    }
    ATH_FREE_ARRAY(&fresh->memory, &way->verdicts);
}

static ath_result open_in(ath_world *world, ath_content *content, ath_world **fresh) {
    ath_writer writer;
    ath_result result = ath_make_save(world, &writer);
    if (result == ATH_OK) {
        result = ath_open_save(world, content, writer.bytes.items, writer.bytes.count, fresh);
    }
    ath_free_writer(&writer);
    return result;
}

ath_result ath_reload(ath_world *world, ath_content *content) {
    if (!world || !content) {
        return world ? ath_fail(world, ATH_ERROR_ARGUMENT, "the content is NULL") : ATH_ERROR_ARGUMENT;
    }
    move way = {world};
    const ath_result result = open_in(world, content, &way.fresh);
    if (result != ATH_OK) {
        return result;
    }
    ath_copy_subscriptions(way.fresh, world);
    carry_events(&way);
    carry_transient_fields(&way);
    ath_enter(way.fresh);
    follow_edits(&way);
    ath_leave(way.fresh);
    return ath_become(world, way.fresh);
}

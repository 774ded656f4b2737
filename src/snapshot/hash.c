// The state hash. Definitions count by name, so content that a world does not use leaves its hash alone.
#include "ecs/fields.h"
#include "ecs/store.h"
#include "ecs/timers.h"

typedef struct hashing {
    ath_world *world;
    ath_hasher hasher;
} hashing;

static void hash_struct(hashing *state, const ath_shape *shape, const void *value);
static void hash_list(hashing *state, const ath_field *field, ath_list list);

static void hash_name(hashing *state, ath_kind kind, ath_id id) {
    ath_hash_number(&state->hasher, ath_def_of(state->world->catalog, kind, id)->name_hash);
}

static void hash_string(hashing *state, ath_text text) {
    ath_hash_number(&state->hasher,
                    ath_hash_of(ath_list_items(state->world, text), ath_list_count(state->world, text)));
}

static void hash_part(hashing *state, const ath_field *field, const ath_part *part) {
    const ath_field value = ath_part_field(state->world->catalog, field, part);
    hash_name(state, field->kind, part->kind);
    ath_hash_number(&state->hasher, part->on_source);
    hash_list(state, &value, part->value);
}

static void hash_item(hashing *state, const ath_field *field, const void *item) {
    switch (field->type) {
    case ATH_TYPE_BOOL: ath_hash_number(&state->hasher, *(const bool *)item); break;
    case ATH_TYPE_INT:
    case ATH_TYPE_ENUM: ath_hash_number(&state->hasher, *(const uint32_t *)item); break;
    case ATH_TYPE_FLOAT: ath_hash_float(&state->hasher, *(const float *)item); break;
    case ATH_TYPE_STRING: hash_string(state, *(const ath_text *)item); break;
    case ATH_TYPE_REF: hash_name(state, field->kind, *(const ath_id *)item); break;
    case ATH_TYPE_STRUCT:
    case ATH_TYPE_DOC: hash_struct(state, ath_inner_shape(field), item); break;
    case ATH_TYPE_PART: hash_part(state, field, item); break;
    case ATH_TYPE_PLACE:
    case ATH_TYPE_POINTER: break;
    default: ath_hash_number(&state->hasher, *(const uint64_t *)item); break;
    }
}

static void hash_list(hashing *state, const ath_field *field, ath_list list) {
    const char *const items = ath_list_items(state->world, list);
    const uint32_t count = ath_list_count(state->world, list);
    ath_hash_number(&state->hasher, count);
    for (uint32_t i = 0; i < count; i++) {
        hash_item(state, field, items + (size_t)i * ath_field_size(field));
    }
}

static void hash_struct(hashing *state, const ath_shape *shape, const void *value) {
    for (uint32_t i = 0; i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        const void *const member = (const char *)value + field->offset;
        if (ath_field_is(field, ATH_FIELD_TRANSIENT)) {
            continue;
        }
        if (ath_field_is(field, ATH_FIELD_LIST)) {
            hash_list(state, field, *(const ath_list *)member);
        } else {
            hash_item(state, field, member);
        }
    }
}

static void hash_page(hashing *state, const ath_column *column, uint32_t page) {
    ath_hash_number(&state->hasher, page);
    ath_hash_number(&state->hasher, column->pages[page].present);
    for (uint64_t bits = column->size ? column->pages[page].present : 0; bits; bits &= bits - 1) {
        void *const value = column->pages[page].values + (size_t)ath_lowest_bit(bits) * column->size;
        if (column->refresh) {
            column->refresh(state->world, value);
        }
        hash_struct(state, column->component->def->shape, value);
    }
}

// Columns are summed, so the order in which components were declared does not count.
static uint64_t hash_columns(ath_world *world) {
    uint64_t sum = 0;
    for (ath_id id = 1; id < world->store.column_count; id++) {
        const ath_column *const column = &world->store.columns[id];
        if (!column->count) {
            continue;
        }
        hashing state = {.world = world};
        hash_name(&state, ATH_KIND_COMPONENT, id);
        for (uint32_t page = ath_next_page(world, id, 0); page < world->store.page_count;
             page = ath_next_page(world, id, page + 1)) {
            hash_page(&state, column, page);
        }
        sum += ath_hash_flush(&state.hasher);
    }
    return sum;
}

static void hash_timers(hashing *state) {
    ath_world *const world = state->world;
    ath_timer_array timers = {0};
    ath_list_timers(world, &timers);
    for (uint32_t i = 0; i < timers.count; i++) {
        const ath_timer *const timer = &timers.items[i];
        ath_hash_number(&state->hasher, timer->time_and_kind);
        ath_hash_number(&state->hasher, timer->subject);
        ath_hash_number(&state->hasher, timer->blame);
        ath_hash_number(&state->hasher, timer->cause);
        ath_hash_number(&state->hasher, timer->count);
        ath_hash_float(&state->hasher, timer->power);
        hash_name(state, world->registry->timers[ath_timer_kind_of(timer)].what, timer->what);
    }
    ATH_FREE_ARRAY(&world->memory, &timers);
}

uint64_t ath_hash(ath_world *world) {
    if (!ath_is_usable(world)) {
        return 0;
    }
    hashing state = {.world = world};
    ath_hash_number(&state.hasher, world->def.seed);
    ath_hash_number(&state.hasher, (uint64_t)world->now);
    ath_hash_number(&state.hasher, (uint64_t)world->ticks);
    ath_hash_number(&state.hasher, world->last_event);
    ath_hash_number(&state.hasher, world->occurred_at == world->now ? world->occurrences : 0);
    for (uint32_t index = 0; index < ath_index_limit(world); index++) {
        ath_hash_number(&state.hasher, world->store.generations[index]);
    }
    ath_hash_number(&state.hasher, hash_columns(world));
    hash_timers(&state);
    for (uint32_t i = 0; i < world->registry->module_count; i++) {
        if (world->registry->modules[i]->hash) {
            world->registry->modules[i]->hash(world, &state.hasher);
        }
    }
    return world->memory.failed ? 0 : ath_hash_flush(&state.hasher);
}

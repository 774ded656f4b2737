// Reads saved values into the shapes that their components have today.
#include "snapshot/snapshot.h"

#include "base/hasher.h"
#include "ecs/checks.h"
#include "ecs/fields.h"
#include "ecs/write.h"

#include <math.h>

typedef struct step {
    const ath_field *field;
    const ath_plan *inner;
    const char **choices; // as they were saved
    int32_t *renumbered;  // each of them today, or -1
    uint32_t choice_count;
    double min, max;
} step;

struct ath_plan {
    const ath_shape *shape;
    uint64_t missing; // a bit for each field that is new
    uint32_t count;
    step steps[];
};

static void *scratch(const ath_value_reader *values, size_t size) {
    return ath_arena_allocate(&values->reader->world->memory, &values->reader->scratch, (size + 8) / 8 * 8);
}

static ath_plan *start_plan(const ath_value_reader *values, const ath_shape *shape) {
    ath_plan *const plan = scratch(values, sizeof *plan + shape->field_count * sizeof(step));
    if (plan) {
        plan->shape = shape;
        plan->missing = shape->field_count ? UINT64_MAX >> (64 - shape->field_count) : 0;
    }
    return plan;
}

static step *add_step(ath_plan *plan, const ath_field *field) {
    step *const added = &plan->steps[plan->count++];
    added->field = field;
    ath_field_range(field, &added->min, &added->max);
    plan->missing &= ~ath_bit((uint32_t)(field - plan->shape->fields));
    return added;
}

// Documents and places have one layout in every version, and a document's children are documents.
static const ath_plan *fixed_plan(const ath_value_reader *values, const ath_shape *shape) {
    ath_plan *const plan = start_plan(values, shape);
    for (uint32_t i = 0; plan && i < shape->field_count; i++) {
        add_step(plan, &shape->fields[i])->inner = plan;
    }
    return plan;
}

static void read_choices(const ath_value_reader *values, step *next) {
    const uint32_t count = ath_read_count(values->reader);
    next->choices = scratch(values, count * sizeof *next->choices);
    next->renumbered = scratch(values, count * sizeof *next->renumbered);
    for (; next->choice_count < count && ath_can_read(values->reader); next->choice_count++) {
        const char *const choice = next->choices[next->choice_count] = ath_read_word(values->reader);
        int32_t nth = (int32_t)ath_choice_count(next->field) - 1;
        while (nth >= 0 && !ath_is_same_name(next->field->choices[nth], choice)) {
            nth--;
        }
        next->renumbered[next->choice_count] = nth;
    }
}

static void read_step(ath_value_reader *values, ath_plan *plan) {
    ath_reader *const reader = values->reader;
    const char *const name = ath_read_word(reader);
    const uint64_t type = ath_read_number(reader, UINT8_MAX);
    const ath_field *const field = ath_find_field(plan->shape, name);
    const bool is_there = field && ath_is_saved(field);
    if (!is_there || type != ((uint32_t)field->type << 1U | ath_field_is(field, ATH_FIELD_LIST))) {
        ath_reject(reader, "the saved world's '%.60s' has a field '%.60s', which %s", values->component->def->name,
                   name, is_there ? "has another type in the content" : "the content does not have");
    } else if (ath_insist(reader, plan->missing & ath_bit((uint32_t)(field - plan->shape->fields)))) {
        step *const next = add_step(plan, field);
        if (field->type == ATH_TYPE_ENUM) {
            read_choices(values, next);
        } else if (ath_inner_shape(field)) {
            next->inner = field->type == ATH_TYPE_STRUCT ? ath_read_plan(values, field->shape)
                                                         : fixed_plan(values, ath_inner_shape(field));
        }
    }
}

const ath_plan *ath_read_plan(ath_value_reader *values, const ath_shape *shape) {
    ath_plan *const plan = start_plan(values, shape);
    for (uint32_t left = ath_read_count(values->reader); left && ath_can_read(values->reader); left--) {
        read_step(values, plan);
    }
    return ath_can_read(values->reader) ? plan : NULL;
}

static uint32_t *find_block(const ath_value_reader *values, const ath_heap_header *wanted) {
    const ath_heap *const heap = &values->reader->world->catalog->heap;
    const size_t size = (size_t)wanted->count * wanted->item_size;
    for (uint64_t probe = ath_hash_on(wanted->item_size, wanted + 1, size);; probe++) {
        uint32_t *const slot = &values->blocks.items[probe % values->blocks.count];
        const ath_heap_header *const block = ath_heap_at(heap, *slot);
        if (!*slot || (block->count == wanted->count && block->item_size == wanted->item_size &&
                       memcmp(block + 1, wanted + 1, size) == 0)) {
            return slot;
        }
    }
}

// The content's copy of a string or a list of the world, or 0. Sharing it again keeps a restored world as small and as
// quick as the one that was saved.
static uint32_t twin_in_content(ath_value_reader *values, uint32_t handle) {
    ath_world *const world = values->reader->world;
    const ath_heap *const heap = &world->catalog->heap;
    // A block has at least two words, so the table is never more than half full.
    if (!values->blocks.count && ATH_EXTEND(&world->memory, &values->blocks, heap->words.count)) {
        for (uint32_t block = ath_heap_after(heap, 0); block < heap->words.count; block = ath_heap_after(heap, block)) {
            uint32_t *const slot = find_block(values, ath_heap_at(heap, block));
            *slot = *slot ? *slot : block;
        }
    }
    return values->blocks.count ? *find_block(values, ath_heap_at(&world->heap, handle)) : 0;
}

static void read_item(ath_value_reader *values, const step *how, void *item);

// `how` is NULL for a string.
static uint32_t read_contents(ath_value_reader *values, const step *how) {
    ath_reader *const reader = values->reader;
    ath_world *const world = reader->world;
    const uint32_t count = ath_read_count(reader);
    if (!how) {
        const uint8_t *const text = ath_read_bytes(reader, count);
        return text ? ath_heap_store(&world->memory, &world->heap, text, count, 1) : 0;
    }
    const uint32_t size = ATH_MAX(ath_field_size(how->field), 1U);
    const bool fits = ath_insist(reader, (uint64_t)count * size / sizeof(ath_heap_header) < values->heap_budget);
    const ath_list list = fits && count ? ath_heap_allocate(&world->memory, &world->heap, count, size) : 0;
    values->depth++;
    // Items are read on the stack, since the heap moves when it grows.
    for (uint32_t i = 0; list && i < count && ath_insist(reader, values->depth <= ATH_DEEPEST_VALUE); i++) {
        ath_any_value item;
        memset(&item, 0, size);
        read_item(values, how, &item);
        ath_copy((char *)ath_heap_items(&world->heap, list) + (size_t)i * size, &item, size);
    }
    values->depth--;
    return list;
}

static ath_shared_type type_read_by(const step *how) {
    return ath_shared_type_of(how ? how->field : NULL);
}

// A struct whose one field is a string, or else the list.
static ath_field holder_of(const ath_shared_type *value) {
    return value->type == ATH_TYPE_POINTER
               ? (ath_field){.type = ATH_TYPE_STRING}
               : (ath_field){.type = value->type, .flags = ATH_FIELD_LIST, .kind = value->kind, .shape = value->shape};
}

static uint32_t use_shared(ath_value_reader *values, uint32_t number, const step *how) {
    ath_world *const world = values->reader->world;
    ath_shared_value value = values->shared.items[number];
    if (!ath_insist(values->reader,
                    ath_is_same_type(value.of, type_read_by(how)) && world->heap.words.count < values->heap_budget)) {
        return 0;
    }
    const ath_field holder = holder_of(&value.of);
    ath_own_value(world, &(ath_shape){.fields = &holder, .field_count = 1}, &value.handle);
    return value.handle;
}

// Numbers are given before the contents are read, as they were written, so what lies inside comes later.
static uint32_t read_shared(ath_value_reader *values, const step *how) {
    ath_world *const world = values->reader->world;
    const uint32_t number = values->shared.count;
    if (!ATH_PUSH(&world->memory, &values->shared, ((ath_shared_value){.of = type_read_by(how)}))) {
        return 0;
    }
    const uint32_t own = read_contents(values, how);
    const uint32_t twin = own && ath_can_read(values->reader) ? twin_in_content(values, own) : 0;
    if (twin) {
        ath_heap_release(&world->heap, own);
    }
    values->shared.items[number].handle = twin ? twin : own;
    return use_shared(values, number, how);
}

// The simulation changes the lists of read-only components in place, so they are never shared.
static uint32_t read_handle(ath_value_reader *values, const step *how) {
    const uint32_t last = values->component->def->read_only ? ATH_SAVED_OWN : ATH_SAVED_SEEN + values->shared.count - 1;
    const uint32_t tag = (uint32_t)ath_read_number(values->reader, last);
    switch (tag) {
    case ATH_SAVED_EMPTY: return 0;
    case ATH_SAVED_OWN: return read_contents(values, how);
    case ATH_SAVED_SHARED: return read_shared(values, how);
    default: return use_shared(values, tag - ATH_SAVED_SEEN, how);
    }
}

static void read_part(ath_value_reader *values, const ath_field *field, ath_part *part) {
    ath_reader *const reader = values->reader;
    part->kind = ath_read_name(reader, field->kind);
    part->on_source = ath_read_number(reader, 1);
    part->because = read_handle(values, NULL);
    const ath_field value = ath_part_field(reader->world->catalog, field, part);
    const step how = {.field = &value, .inner = ath_read_plan(values, value.shape)};
    for (uint32_t i = 0; how.inner && i < how.inner->count; i++) {
        part->given |= ath_read_number(reader, 1) << (how.inner->steps[i].field - value.shape->fields);
    }
    part->value = how.inner ? read_handle(values, &how) : 0;
}

static int32_t read_choice(const ath_value_reader *values, const step *how) {
    const uint64_t saved = (uint64_t)ath_read_signed(values->reader);
    if (!ath_insist(values->reader, saved < (how->choices ? how->choice_count : ath_choice_count(how->field)))) {
        return 0;
    }
    if (how->choices && how->renumbered[saved] < 0) {
        ath_reject(values->reader, "the saved world has %.40s.%.40s set to '%.40s', which is no longer a choice",
                   values->component->def->name, how->field->name, how->choices[saved]);
        return 0;
    }
    return how->choices ? how->renumbered[saved] : (int32_t)saved;
}

// A host can write anything to a plain component in a query, and the simulation is held only to the
// limits that its tables state.
static void check_number(const ath_value_reader *values, const step *how, const void *item) {
    const ath_field *const field = how->field;
    if (values->component->is_plain) {
        return;
    }
    const double number = ath_field_number(field, item);
    const bool is_float = field->type == ATH_TYPE_FLOAT;
    const bool is_state = values->component->def->read_only || ath_field_is(field, ATH_FIELD_STATE);
    const bool is_free = is_state && field->min == 0 && field->max == 0;
    const bool is_sound = is_free || number == 0 ? isfinite(number)
                          : is_float             ? number >= (float)how->min && number <= (float)how->max
                                                 : number >= how->min && number <= how->max;
    if (!is_sound) {
        ath_reject(values->reader, "the saved world has %.60s.%.60s at %g, which is out of range",
                   values->component->def->name, field->name, number);
    }
}

static void read_number(const ath_value_reader *values, const step *how, void *item) {
    ath_reader *const reader = values->reader;
    if (how->field->type == ATH_TYPE_FLOAT) {
        *(float *)item = ath_read_float(reader);
    } else if (how->field->type == ATH_TYPE_INT) {
        *(int32_t *)item = (int32_t)(uint32_t)ath_read_signed(reader);
    } else {
        const int64_t number = *(int64_t *)item = ath_read_signed(reader);
        ath_insist(reader, values->component->is_plain || ath_is_sound_state(number));
    }
    check_number(values, how, item);
}

static void read_item(ath_value_reader *values, const step *how, void *item) {
    ath_reader *const reader = values->reader;
    switch (how->field->type) {
    case ATH_TYPE_BOOL: *(bool *)item = ath_read_number(reader, 1); break;
    case ATH_TYPE_ENUM: *(int32_t *)item = read_choice(values, how); break;
    case ATH_TYPE_STRING: *(ath_text *)item = read_handle(values, NULL); break;
    case ATH_TYPE_ENTITY: *(ath_entity *)item = ath_read_entity(reader); break;
    case ATH_TYPE_PART: read_part(values, how->field, item); break;
    case ATH_TYPE_STRUCT:
    case ATH_TYPE_DOC:
    case ATH_TYPE_PLACE: ath_read_value(values, how->inner, item); break;
    case ATH_TYPE_REF:
        *(ath_id *)item = ath_read_name(reader, how->field->kind);
        ath_insist(reader, *(ath_id *)item || !ath_field_is(how->field, ATH_FIELD_REQUIRED));
        break;
    default: read_number(values, how, item); break;
    }
}

static void set_default(ath_world *world, const ath_field *field, void *value) {
    void *const member = (char *)value + field->offset;
    const char *const text = field->initial_text;
    if (ath_field_is(field, ATH_FIELD_LIST)) {
        return;
    }
    for (uint32_t i = 0; field->type == ATH_TYPE_STRUCT && i < field->shape->field_count; i++) {
        set_default(world, &field->shape->fields[i], member);
    }
    if (field->type == ATH_TYPE_STRING && text) {
        *(ath_text *)member = ath_heap_store(&world->memory, &world->heap, text, (uint32_t)strlen(text), 1);
    } else if (field->type == ATH_TYPE_REF && text) {
        *(ath_id *)member = ath_id_of(world->catalog, field->kind, text);
    } else {
        ath_store_number(field, member, field->initial);
    }
}

void ath_read_value(ath_value_reader *values, const ath_plan *plan, void *value) {
    for (uint64_t missing = plan->missing; missing; missing &= missing - 1) {
        const ath_field *const field = &plan->shape->fields[ath_lowest_bit(missing)];
        set_default(values->reader->world, field, value);
        if (field->type == ATH_TYPE_REF && field->flags & ATH_FIELD_REQUIRED && !field->initial_text) {
            ath_reject(values->reader, "the saved world's '%.60s' lacks the field '%.60s', which has no default",
                       values->component->def->name, field->name);
        }
    }
    for (const step *how = plan->steps; how < plan->steps + plan->count; how++) {
        void *const member = (char *)value + how->field->offset;
        if (ath_field_is(how->field, ATH_FIELD_LIST)) {
            *(ath_list *)member = read_handle(values, how);
        } else {
            read_item(values, how, member);
        }
    }
}

void ath_free_value_reader(ath_value_reader *values) {
    ath_world *const world = values->reader->world;
    for (uint32_t i = 0; i < values->shared.count && ath_can_read(values->reader); i++) {
        const ath_field holder = holder_of(&values->shared.items[i].of);
        ath_release_value(world, &(ath_shape){.fields = &holder, .field_count = 1}, &values->shared.items[i].handle);
    }
    ATH_FREE_ARRAY(&world->memory, &values->shared);
    ATH_FREE_ARRAY(&world->memory, &values->blocks);
}

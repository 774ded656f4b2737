#include "ecs/checks.h"

#include "ecs/fields.h"

#include <inttypes.h>

static const char *const kind_names[ATH_KIND_COUNT] = {
    [ATH_KIND_COMPONENT] = "component",
    [ATH_KIND_SYSTEM] = "phase",
    [ATH_KIND_EFFECT] = "effect",
    [ATH_KIND_CONDITION] = "condition",
    [ATH_KIND_ATTRIBUTE] = "attribute",
    [ATH_KIND_FACTION] = "faction",
    [ATH_KIND_STATUS] = "status",
    [ATH_KIND_CUE] = "cue",
    [ATH_KIND_TAG] = "tag",
    [ATH_KIND_STAGE] = "stage",
    [ATH_KIND_DAMAGE_TYPE] = "damage type",
    [ATH_KIND_MATERIAL] = "material",
    [ATH_KIND_REACTION] = "reaction",
    [ATH_KIND_SPELL] = "spell",
    [ATH_KIND_PERIODIC] = "effect over time",
    [ATH_KIND_LIFE_CYCLE] = "life cycle",
    [ATH_KIND_PREFAB] = "prefab",
    [ATH_KIND_SECTION] = "section",
};

const char *ath_kind_name(ath_kind kind) {
    return (uint32_t)kind < ATH_KIND_COUNT ? kind_names[kind] : "";
}

ath_id ath_nearest_def(const ath_catalog *catalog, ath_kind kind, const char *name) {
    ath_guess guess = {.typed = name};
    for (ath_id id = 1; id <= ath_def_count(catalog, kind); id++) {
        ath_consider(&guess, ath_def_of(catalog, kind, id)->name);
    }
    return guess.best ? ath_id_of(catalog, kind, guess.best) : 0;
}

ath_result ath_refuse_entity(ath_world *world, ath_entity entity) {
    if (!ath_is_usable(world)) {
        return ath_unusable(world);
    }
    return ath_fail(world, ATH_ERROR_STALE, "entity %" PRIu64 " does not exist", entity);
}

ath_result ath_check_outside_hooks(ath_world *world, ath_entity entity) {
    const ath_result result = ath_check_entity(world, entity);
    if (result == ATH_OK && world->in_callback) {
        return ath_fail(world, ATH_ERROR_STATE, "that call cannot be made from inside a hook");
    }
    return result;
}

ath_result ath_refuse_id(ath_world *world, ath_kind kind, ath_id id) {
    if (!ath_is_usable(world)) {
        return ath_unusable(world);
    }
    return ath_fail(world, ATH_ERROR_ARGUMENT, "there is no %s with the id %" PRIu32, kind_names[kind], id);
}

ath_result ath_refuse_name(ath_world *world, ath_kind kind, const char *name) {
    const ath_id near = name ? ath_nearest_def(world->catalog, kind, name) : 0;
    return ath_fail(world, ATH_ERROR_ARGUMENT, "unknown %s '%.60s'%s%.60s%s", kind_names[kind], name ? name : "",
                    near ? "; did you mean '" : "", ath_def_of(world->catalog, kind, near)->name, near ? "'?" : "");
}

static const ath_field *unsound_field(const ath_world *world, const ath_shape *shape, const void *value,
                                      uint32_t depth);
static bool is_sound_list(const ath_world *world, const ath_field *field, ath_list list, uint32_t depth);

static bool is_sound_handle(const ath_world *world, uint32_t handle, uint32_t item_size) {
    const ath_heap *const heap = ath_heap_of(world, handle);
    return !handle || (ath_heap_holds(heap, handle) && ath_heap_at(heap, handle)->item_size == ATH_MAX(item_size, 1U));
}

static bool is_in_range(const ath_field *field, const void *item) {
    double min;
    double max;
    ath_field_range(field, &min, &max);
    if (field->type == ATH_TYPE_FLOAT) {
        return *(const float *)item >= (float)min && *(const float *)item <= (float)max;
    }
    if (field->flags & (ATH_FIELD_STATE | ATH_FIELD_TRANSIENT)) {
        return field->flags & ATH_FIELD_TRANSIENT || field->type == ATH_TYPE_INT ||
               ath_is_sound_state(*(const int64_t *)item);
    }
    const double number = ath_field_number(field, item);
    return number >= min && number <= max;
}

static bool is_sound_part(const ath_world *world, const ath_field *field, const ath_part *part, uint32_t depth) {
    if (part->kind > ath_def_count(world->catalog, field->kind)) {
        return false;
    }
    const ath_field value = ath_part_field(world->catalog, field, part);
    return is_sound_list(world, &value, part->value, depth);
}

static bool is_sound_item(const ath_world *world, const ath_field *field, const void *item, uint32_t depth) {
    switch (field->type) {
    case ATH_TYPE_BOOL: return *(const uint8_t *)item <= 1;
    case ATH_TYPE_ENUM: return *(const uint32_t *)item < ath_choice_count(field);
    case ATH_TYPE_STRING: return is_sound_handle(world, *(const ath_text *)item, 1);
    case ATH_TYPE_REF:
        return *(const ath_id *)item ? ath_is_defined(world->catalog, field->kind, *(const ath_id *)item)
                                     : !ath_field_is(field, ATH_FIELD_REQUIRED);
    case ATH_TYPE_STRUCT:
    case ATH_TYPE_DOC:
    case ATH_TYPE_PLACE: return !unsound_field(world, ath_inner_shape(field), item, depth + 1);
    case ATH_TYPE_PART: return is_sound_part(world, field, item, depth);
    case ATH_TYPE_ENTITY:
    case ATH_TYPE_POINTER: return true;
    default: return is_in_range(field, item);
    }
}

static bool is_sound_list(const ath_world *world, const ath_field *field, ath_list list, uint32_t depth) {
    const uint32_t size = ath_field_size(field);
    if (depth > ATH_DEEPEST_VALUE || !is_sound_handle(world, list, size)) {
        return false;
    }
    const char *const items = ath_list_items(world, list);
    for (uint32_t i = 0; i < ath_list_count(world, list); i++) {
        if (!is_sound_item(world, field, items + (size_t)i * size, depth)) {
            return false;
        }
    }
    return true;
}

static const ath_field *unsound_field(const ath_world *world, const ath_shape *shape, const void *value,
                                      uint32_t depth) {
    for (uint32_t i = 0; i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        const void *const member = (const char *)value + field->offset;
        if (ath_field_is(field, ATH_FIELD_LIST) ? !is_sound_list(world, field, *(const ath_list *)member, depth)
                                                : !is_sound_item(world, field, member, depth)) {
            return field;
        }
    }
    return NULL;
}

// A definition that two items of a sound list have as their key, or 0. Ids are ticked off a window at a time.
static ath_id repeated_key(const ath_world *world, const ath_shape *item, ath_list list) {
    enum { WINDOW = 4096 };
    const ath_field *const key = &item->fields[0];
    const char *const items = ath_list_items(world, list);
    const uint32_t count = key->type == ATH_TYPE_REF ? ath_list_count(world, list) : 0;
    for (ath_id first = 1; count > 1 && first <= ath_def_count(world->catalog, key->kind); first += WINDOW) {
        uint64_t seen[WINDOW / 64] = {0};
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t nth = *(const ath_id *)(const void *)(items + (size_t)i * item->size + key->offset) - first;
            if (nth >= WINDOW) {
                continue;
            }
            if (seen[nth / 64] & ath_bit(nth)) {
                return first + nth;
            }
            seen[nth / 64] |= ath_bit(nth);
        }
    }
    return 0;
}

// Content writes a keyed list as a mapping, so the simulation counts on each key coming once.
static ath_result check_keys(ath_world *world, const char *name, const ath_shape *shape, const void *value) {
    for (uint32_t i = 0; i < shape->field_count; i++) {
        const ath_field *const field = &shape->fields[i];
        const void *const member = (const char *)value + field->offset;
        const bool is_keyed = field->type == ATH_TYPE_STRUCT && ath_field_is(field, ATH_FIELD_KEYED);
        const ath_id key = is_keyed ? repeated_key(world, field->shape, *(const ath_list *)member) : 0;
        if (key) {
            return ath_fail(world, ATH_ERROR_ARGUMENT, "%.60s.%.60s lists '%.60s' twice", name, field->name,
                            ath_def_of(world->catalog, field->shape->fields[0].kind, key)->name);
        }
    }
    return ATH_OK;
}

ath_result ath_check_value(ath_world *world, const char *name, const ath_shape *shape, const void *value) {
    const ath_field *const field = unsound_field(world, shape, value, 0);
    if (!field) {
        return check_keys(world, name, shape, value);
    }
    return ath_fail(world, ATH_ERROR_ARGUMENT, "%.60s.%.60s is missing, out of range or not a number", name,
                    field->name);
}

// The bits of the last number in range, on the way from the other limit to `limit`.
static uint64_t edge_of(const ath_field *field, const ath_bound *bound, double limit, int64_t inwards) {
    int64_t number = 0;
    ath_store_number(field, &number, limit);
    const uint64_t bits = ath_bounded_bits(&(ath_bound){.size = bound->size, .flip = bound->flip}, &number);
    return bits + (uint64_t)(is_in_range(field, &number) ? 0 : inwards);
}

// Strings, lists and parts get a span of 0, so that only empty ones pass.
static ath_bound bound_of(const ath_catalog *catalog, const ath_field *field, uint32_t offset) {
    ath_bound bound = {offset, ATH_MIN(ath_member_size(field), 8U)};
    if (ath_field_is(field, ATH_FIELD_LIST) || field->type == ATH_TYPE_STRING || field->type == ATH_TYPE_PART) {
        return bound;
    }
    if (field->type == ATH_TYPE_BOOL || field->type == ATH_TYPE_ENUM) {
        bound.span = field->type == ATH_TYPE_BOOL ? 1 : ath_choice_count(field) - 1;
    } else if (field->type == ATH_TYPE_REF) {
        const uint32_t count = ath_def_count(catalog, field->kind);
        bound.low = count && ath_field_is(field, ATH_FIELD_REQUIRED);
        bound.span = count - bound.low;
    } else if (field->flags & ATH_FIELD_STATE && field->type != ATH_TYPE_FLOAT) {
        bound.span = UINT64_C(1) << 53U;
    } else {
        double min;
        double max;
        ath_field_range(field, &min, &max);
        bound.flip = field->type == ATH_TYPE_FLOAT ? INT32_MAX : 0;
        bound.low = edge_of(field, &bound, min, 1);
        bound.span = edge_of(field, &bound, max, -1) - bound.low;
    }
    return bound;
}

static bool takes_any_bits(const ath_field *field) {
    const bool is_whole = field->type == ATH_TYPE_INT || field->type == ATH_TYPE_LONG ||
                          field->type == ATH_TYPE_AMOUNT || field->type == ATH_TYPE_TIME;
    return !ath_field_is(field, ATH_FIELD_LIST) &&
           (field->type == ATH_TYPE_ENTITY || field->type == ATH_TYPE_POINTER ||
            (is_whole && field->flags & (field->type == ATH_TYPE_INT ? ATH_FIELD_STATE | ATH_FIELD_TRANSIENT
                                                                     : ATH_FIELD_TRANSIENT)));
}

uint32_t ath_find_bounds(const ath_catalog *catalog, const ath_shape *shape, uint32_t offset, ath_bound *bounds) {
    uint32_t count = 0;
    for (const ath_field *field = shape->fields; field && field < shape->fields + shape->field_count; field++) {
        const ath_shape *const inner = ath_field_is(field, ATH_FIELD_LIST) ? NULL : ath_inner_shape(field);
        if (inner) {
            count += ath_find_bounds(catalog, inner, offset + field->offset, bounds ? bounds + count : NULL);
        } else if (!takes_any_bits(field) && bounds) {
            bounds[count++] = bound_of(catalog, field, offset + field->offset);
        } else {
            count += !takes_any_bits(field);
        }
    }
    return count;
}

ath_sieve ath_sieve_for(const ath_component *component) {
    const uint32_t size = component->def->shape->size;
    uint32_t bias[4] = {0};
    uint32_t kept[4] = {0};
    bool fits = size <= sizeof bias && size % 4 == 0;
    for (uint32_t i = 0; fits && i < component->bound_count; i++) {
        const ath_bound *const bound = &component->bounds[i];
        const int64_t low = (int64_t)bound->low;
        const int64_t high = (int64_t)(bound->low + bound->span);
        fits = bound->size == 4 && bound->offset % 4 == 0 && low <= 0 && high >= 0 && high <= INT32_MAX;
        const bool is_symmetric = low < -high && (bound->flip || high == INT32_MAX);
        bias[bound->offset / 4] = (uint32_t)INT32_MAX - (uint32_t)high;
        kept[bound->offset / 4] = is_symmetric ? INT32_MAX : UINT32_MAX;
    }
    ath_sieve sieve = {.fits = fits};
    memcpy(sieve.kept, kept, sizeof kept);
    memcpy(sieve.bias, bias, sizeof bias);
    return sieve;
}

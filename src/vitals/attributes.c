// A value is worked out from its base each time, so a modifier that goes leaves no trace.
#include "vitals/statuses.h"

#include "athanor/history.h"
#include "base/maths.h"
#include "content/loader.h"

#include <float.h>

static const char *const known_names[] = {"power", "haste", "damageBonus", "speed", "turning", NULL};
static const float known_bases[] = {[ATH_POWER] = 1, [ATH_SPEED] = 1, [ATH_TURNING] = 1};

static double bounded(double value) {
    return ATH_MIN(ATH_MAX(value, -FLT_MAX), FLT_MAX);
}

double ath_compound(double product, double factor, int32_t times) {
    for (; times; times /= 2, factor = bounded(factor * factor)) {
        product = times % 2 ? bounded(product * factor) : product;
    }
    return product;
}

// The working of a sum, for one who asks why. The functions below take NULL when nobody does.
typedef struct working {
    ath_breakdown breakdown;
    ath_contribution *contributions;
    uint32_t capacity;
} working;

static void show(working *shown, const ath_active_status *instance, double add, double factor) {
    if (shown->contributions && shown->breakdown.count < shown->capacity) {
        shown->contributions[shown->breakdown.count] =
            (ath_contribution){.add = add,
                               .multiply = ath_compound(1, factor, instance->stacks),
                               .cause = instance->cause,
                               .source = instance->source,
                               .status = instance->status,
                               .stacks = instance->stacks};
    }
    shown->breakdown.count++;
}

// One of `attribute` and `pool` is 0. The working lists each instance, but the value always comes from the tallies.
static double modified(const ath_world *world, uint32_t index, ath_id attribute, ath_id pool, double base,
                       working *shown) {
    double sum = base;
    double product = 1;
    uint32_t count = 0;
    const ath_active_status *const all =
        shown ? ath_instances_of(world, index, &count) : ath_tallies_of(world, index, ATH_HAS_MODIFIERS, &count);
    for (uint32_t i = 0; i < count; i++) {
        const ath_list list = ath_status_def_of(world, all[i].status)->modifiers;
        const ath_modifier *const modifiers = ath_catalog_items(world->catalog, list);
        for (uint32_t m = 0; m < ath_catalog_count(world->catalog, list); m++) {
            if (pool ? modifiers[m].pool == pool : modifiers[m].attribute == attribute) {
                const double power = all[i].power == 1 ? 1 : ath_as_written(all[i].power);
                const double factor =
                    power == 1 ? modifiers[m].exact_multiply : 1 + (modifiers[m].exact_multiply - 1) * power;
                const double add = modifiers[m].exact_add * power * all[i].stacks;
                sum += add;
                product = ath_compound(product, ATH_MAX(factor, 0), all[i].stacks);
                if (shown) {
                    show(shown, &all[i], add, ATH_MAX(factor, 0));
                }
            }
        }
    }
    const double value = shown ? modified(world, index, attribute, pool, base, NULL) : bounded(sum * product);
    if (shown) {
        shown->breakdown = (ath_breakdown){base, value, -FLT_MAX, FLT_MAX, value, shown->breakdown.count};
    }
    return value;
}

ATH_INLINE double attribute_of(const ath_world *world, uint32_t index, ath_id attribute, working *shown) {
    const ath_list *const list = ath_lookup(world, index, ATH_ATTRIBUTES);
    for (uint32_t i = 0; list && i < ath_list_count(world, *list); i++) {
        const ath_attribute *const own = (const ath_attribute *)ath_list_items(world, *list) + i;
        if (own->name == attribute) {
            const double value = modified(world, index, attribute, 0, ath_as_written(own->base), shown);
            if (shown) {
                shown->breakdown.min = ath_as_written(own->min);
                shown->breakdown.max = ath_as_written(own->max);
            }
            return value < own->min ? ath_as_written(own->min) : value > own->max ? ath_as_written(own->max) : value;
        }
    }
    return modified(world, index, attribute, 0, attribute < ATH_COUNT_OF(known_bases) ? known_bases[attribute] : 0,
                    shown);
}

double ath_attribute_of(const ath_world *world, uint32_t index, ath_id attribute) {
    return attribute_of(world, index, attribute, NULL);
}

// A modifier alone never kills.
static ath_amount least_maximum(ath_id pool, ath_amount base) {
    return pool == ATH_HEALTH && base;
}

ath_amount ath_maximum_of(const ath_world *world, uint32_t index, ath_id pool, ath_amount base) {
    if (!ath_holds(world, index, ATH_ACTIVE_STATUSES)) {
        return base;
    }
    const ath_amount maximum = ath_scale(ATH_UNIT, modified(world, index, 0, pool, (double)base / ATH_UNIT, NULL));
    return ATH_MAX(maximum, least_maximum(pool, base));
}

ath_breakdown ath_explain_maximum(const ath_world *world, ath_entity entity, ath_id pool,
                                  ath_contribution *contributions, uint32_t capacity) {
    working shown = {.contributions = contributions, .capacity = capacity};
    if (ath_has(world, entity, pool) && ath_is_pool(world->content, pool)) {
        const ath_pool *const value = ath_value(world, ath_index(entity), pool);
        modified(world, ath_index(entity), 0, pool, (double)value->base / ATH_UNIT, &shown);
        shown.breakdown.min = (double)least_maximum(pool, value->base) / ATH_UNIT;
        shown.breakdown.max = (double)ATH_MAX_AMOUNT / ATH_UNIT;
        shown.breakdown.value = (double)value->maximum / ATH_UNIT;
    }
    return shown.breakdown;
}

ath_breakdown ath_explain_attribute(const ath_world *world, ath_entity entity, ath_id attribute,
                                    ath_contribution *contributions, uint32_t capacity) {
    working shown = {.contributions = contributions, .capacity = capacity};
    if (!ath_exists(world, entity) || !ath_is_defined(world->catalog, ATH_KIND_ATTRIBUTE, attribute)) {
        return shown.breakdown;
    }
    const ath_id pool = ath_pool_named_like(world->content, attribute);
    if (pool && ath_holds(world, ath_index(entity), pool)) {
        return ath_explain_maximum(world, entity, pool, contributions, capacity);
    }
    const double value = attribute_of(world, ath_index(entity), attribute, &shown);
    shown.breakdown.value = value;
    return shown.breakdown;
}

double ath_attribute_value(const ath_world *world, ath_entity entity, ath_id attribute) {
    if (!ath_exists(world, entity) || !ath_is_defined(world->catalog, ATH_KIND_ATTRIBUTE, attribute)) {
        return 0;
    }
    const ath_id pool = ath_pool_named_like(world->content, attribute);
    const ath_pool *const value = pool ? ath_lookup(world, ath_index(entity), pool) : NULL;
    return value ? (double)value->maximum / ATH_UNIT : ath_attribute_of(world, ath_index(entity), attribute);
}

ath_id ath_pool_named_like(const ath_content *content, ath_id attribute) {
    const ath_id component = ath_find(content, ATH_KIND_COMPONENT, ath_name_of(content, ATH_KIND_ATTRIBUTE, attribute));
    return ath_is_pool(content, component) ? component : 0;
}

static void check_attribute(ath_check *check, void *value) {
    const ath_attribute *const attribute = value;
    if (attribute->min > attribute->max) {
        ath_check_error(check, "min", "'min' cannot be above 'max'");
    }
    if (ath_pool_named_like(ath_check_content(check), attribute->name)) {
        ath_check_error(check, NULL, "that is a pool: write it as a component, beside 'attributes'");
    }
    ath_note_provided(check, ATH_KIND_ATTRIBUTE, attribute->name);
}

static const ath_field attribute_fields[] = {
    {ATH_FIELD("name", ath_attribute, name, REF), .kind = ATH_KIND_ATTRIBUTE, .flags = ATH_FIELD_REQUIRED},
    {ATH_FIELD("base", ath_attribute, base, FLOAT), .flags = ATH_FIELD_SHORTHAND,
     .help = "Its value before modifiers."},
    {ATH_FIELD("min", ath_attribute, min, FLOAT), .initial = -FLT_MAX, .help = "The least that modifiers can make it."},
    {ATH_FIELD("max", ath_attribute, max, FLOAT), .initial = FLT_MAX, .help = "The most that modifiers can make it."},
};
static const ath_shape attribute_shape = {ATH_SHAPE(ath_attribute, attribute_fields), .check = check_attribute};
static const ath_field attributes_fields[] = {{.name = "values",
                                               .type = ATH_TYPE_STRUCT,
                                               .shape = &attribute_shape,
                                               .flags = ATH_FIELD_KEYED | ATH_FIELD_SHORTHAND}};
static const ath_shape attributes_shape = {ATH_SHAPE(ath_list, attributes_fields)};

void ath_declare_attributes(ath_content *content) {
    ath_declare_component(
        content, ATH_ATTRIBUTES,
        (ath_component_def){"attributes", &attributes_shape, .help = "Numbers that statuses can modify."});
    content->kinds[ATH_KIND_ATTRIBUTE] = (ath_kind_def){.known = known_names, .is_open = true};
}

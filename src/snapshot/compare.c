// The first difference between two worlds. Causes come before what follows from them: an entity's fields say more than
// the count of events does.
#include "snapshot/compare.h"

#include "ecs/store.h"
#include "ecs/timers.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct comparison {
    ath_world *was, *now;
    ath_difference *difference;
} comparison;

static const char *name_of(ath_world *world, ath_entity entity) {
    const ath_name *const name = ath_get(world, entity, ATH_NAME);
    const ath_id *const prefab = ath_get(world, entity, ATH_PREFAB);
    return name && name->text ? ath_string(world, name->text)
           : prefab           ? ath_name_of(world->content, ATH_KIND_PREFAB, *prefab)
                              : "";
}

void ath_tell_difference(ath_world *world, ath_difference *difference, const char *format, ...) {
    char subject[100] = "";
    const char *const name = name_of(world, difference->entity);
    if (difference->entity) {
        (void)snprintf(subject, sizeof subject, "%.60s%sentity %" PRIu64 "%s: ", name, *name ? " (" : "",
                       difference->entity, *name ? ")" : "");
    } else if (difference->kind == ATH_DIFFERENCE_CELL) {
        (void)snprintf(subject, sizeof subject, "cell %" PRId32 ", %" PRId32 ": ", difference->cell.x,
                       difference->cell.y);
    }
    const int length =
        snprintf(difference->sentence, sizeof difference->sentence, "tick %" PRId64 ": %s", difference->tick, subject);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(difference->sentence + length, sizeof difference->sentence - (size_t)length, format, arguments);
    va_end(arguments);
}

static bool words_differ(const comparison *both, const char *field, const char *was, const char *now) {
    ath_difference *const difference = both->difference;
    if (strcmp(was, now) == 0) {
        return false;
    }
    (void)snprintf(difference->field, sizeof difference->field, "%s", field);
    (void)snprintf(difference->was, sizeof difference->was, "%s", was);
    (void)snprintf(difference->now, sizeof difference->now, "%s", now);
    return true;
}

static bool numbers_differ(const comparison *both, const char *field, int64_t was, int64_t now, int64_t unit) {
    if (was == now) {
        return false;
    }
    char first[32];
    char second[32];
    ath_format_fraction(first, sizeof first, was, unit);
    ath_format_fraction(second, sizeof second, now, unit);
    return words_differ(both, field, first, second);
}

static bool presence_differs(const comparison *both, const char *field, bool was, bool now) {
    return was != now && words_differ(both, field, was ? "there" : "absent", now ? "there" : "absent");
}

static bool flags_differ(const comparison *both, const char *field, bool was, bool now) {
    return was != now && words_differ(both, field, was ? "true" : "false", now ? "true" : "false");
}

static void spell_frame(const ath_world_def *def, char seed[24], char grid[80]) {
    (void)snprintf(seed, 24, "%" PRIu64, def->seed);
    (void)snprintf(grid, 80, "%" PRId32 " by %" PRId32 " of %.9g from %.9g, %.9g", def->width, def->height,
                   (double)def->cell_size, (double)def->origin_x, (double)def->origin_y);
}

static bool frames_differ(const comparison *both) {
    char seeds[2][24];
    char grids[2][80];
    spell_frame(&both->was->def, seeds[0], grids[0]);
    spell_frame(&both->now->def, seeds[1], grids[1]);
    return words_differ(both, "the seed", seeds[0], seeds[1]) || words_differ(both, "the grid", grids[0], grids[1]) ||
           numbers_differ(both, "the time", both->was->now, both->now->now, ATH_SECOND) ||
           numbers_differ(both, "the length of a tick", both->was->catalog->settings.tick,
                          both->now->catalog->settings.tick, ATH_SECOND);
}

static const char *component_name(const ath_world *world, ath_id component) {
    return ath_def_of(world->catalog, ATH_KIND_COMPONENT, component)->name;
}

static ath_id counterpart(const ath_world *from, ath_kind kind, ath_id id, const ath_world *to) {
    return from->catalog == to->catalog ? id : ath_id_of(to->catalog, kind, ath_def_of(from->catalog, kind, id)->name);
}

static ath_side side_of(ath_world *world, ath_entity entity, ath_id component) {
    return (ath_side){world, world->store.columns[component].component->def->shape, ath_get(world, entity, component)};
}

static bool component_differs(const comparison *both, ath_entity entity, ath_id component) {
    const ath_id other = counterpart(both->was, ATH_KIND_COMPONENT, component, both->now);
    const char *const name = component_name(both->was, component);
    (void)snprintf(both->difference->field, sizeof both->difference->field, "%s", name);
    return presence_differs(both, name, true, ath_has(both->now, entity, other)) ||
           ath_values_differ(side_of(both->was, entity, component), side_of(both->now, entity, other),
                             both->difference);
}

static bool components_differ(const comparison *both, ath_entity entity) {
    for (ath_id id = 1; id < both->was->store.column_count; id++) {
        if (ath_has(both->was, entity, id) && component_differs(both, entity, id)) {
            return true;
        }
    }
    for (ath_id id = 1; id < both->now->store.column_count; id++) {
        if (ath_has(both->now, entity, id) &&
            !ath_has(both->was, entity, counterpart(both->now, ATH_KIND_COMPONENT, id, both->was))) {
            return presence_differs(both, component_name(both->now, id), false, true);
        }
    }
    return false;
}

static ath_entity occupant(const ath_world *world, uint32_t index) {
    return index < ath_index_limit(world) && ath_holds(world, index, 0) ? ath_entity_in(world, index) : 0;
}

static bool entities_differ(const comparison *both) {
    for (uint32_t index = 0; index < ATH_MAX(ath_index_limit(both->was), ath_index_limit(both->now)); index++) {
        const ath_entity was = occupant(both->was, index);
        const ath_entity now = occupant(both->now, index);
        if (was != now ? presence_differs(both, "it", was, !was) : was && components_differ(both, was)) {
            both->difference->entity = was ? was : now;
            return true;
        }
    }
    return false;
}

// The fluids of both worlds, one after the other; either id may be 0.
static bool next_fluid(const comparison *both, uint32_t *cursor, ath_id ids[2], const char **name) {
    const uint32_t count = ath_def_count(both->was->catalog, ATH_KIND_MATERIAL);
    while (++*cursor <= count + ath_def_count(both->now->catalog, ATH_KIND_MATERIAL)) {
        const bool is_first = *cursor <= count;
        ids[0] = is_first ? *cursor : counterpart(both->now, ATH_KIND_MATERIAL, *cursor - count, both->was);
        ids[1] = is_first ? counterpart(both->was, ATH_KIND_MATERIAL, *cursor, both->now) : *cursor - count;
        *name = ath_name_of(is_first ? both->was->content : both->now->content, ATH_KIND_MATERIAL, ids[!is_first]);
        if (is_first || !ids[0]) {
            return true;
        }
    }
    return false;
}

static bool depths_differ(const comparison *both, const ath_id ids[2], const char *name) {
    char field[100];
    (void)snprintf(field, sizeof field, "the depth of %.80s", name);
    for (int32_t y = 0; y < both->was->def.height; y++) {
        for (int32_t x = 0; x < both->was->def.width; x++) {
            if (numbers_differ(both, field, ath_fluid_depth(both->was, ids[0], x, y),
                               ath_fluid_depth(both->now, ids[1], x, y), ATH_UNIT)) {
                both->difference->cell = (ath_cell){x, y};
                return true;
            }
        }
    }
    return false;
}

static bool cells_differ(const comparison *both) {
    for (int32_t y = 0; y < both->was->def.height; y++) {
        for (int32_t x = 0; x < both->was->def.width; x++) {
            const ath_terrain was = ath_get_terrain(both->was, x, y);
            const ath_terrain now = ath_get_terrain(both->now, x, y);
            if (flags_differ(both, "solid", was.solid, now.solid) ||
                numbers_differ(both, "floor", was.floor, now.floor, ATH_UNIT) ||
                flags_differ(both, "burning", ath_is_cell_burning(both->was, x, y),
                             ath_is_cell_burning(both->now, x, y))) {
                both->difference->cell = (ath_cell){x, y};
                return true;
            }
        }
    }
    ath_id ids[2];
    const char *name = NULL;
    for (uint32_t cursor = 0; next_fluid(both, &cursor, ids, &name);) {
        const bool lies = ath_get_ledger(both->was, ids[0]).lying || ath_get_ledger(both->now, ids[1]).lying;
        if (lies && depths_differ(both, ids, name)) {
            return true;
        }
    }
    return false;
}

static void spell_timer(const ath_world *world, const ath_timer_array *timers, uint32_t nth, char text[80]) {
    if (nth >= timers->count) {
        (void)snprintf(text, 80, "none");
        return;
    }
    const ath_timer *const timer = &timers->items[nth];
    const char *const name =
        ath_name_of(world->content, world->registry->timers[ath_timer_kind_of(timer)].what, timer->what);
    (void)snprintf(text, 80, "%.79s", *name ? name : "unnamed");
}

static bool timer_differs(const comparison *both, const ath_timer_array timers[2], uint32_t nth) {
    char names[2][80];
    spell_timer(both->was, &timers[0], nth, names[0]);
    spell_timer(both->now, &timers[1], nth, names[1]);
    if (nth >= timers[0].count || nth >= timers[1].count) {
        return presence_differs(both, "a timer", nth < timers[0].count, nth < timers[1].count);
    }
    const ath_timer *const was = &timers[0].items[nth];
    const ath_timer *const now = &timers[1].items[nth];
    char powers[2][24];
    (void)snprintf(powers[0], sizeof powers[0], "%.9g", (double)was->power);
    (void)snprintf(powers[1], sizeof powers[1], "%.9g", (double)now->power);
    return words_differ(both, "a timer", names[0], names[1]) ||
           numbers_differ(both, "a timer's time", ath_timer_time(was), ath_timer_time(now), ATH_SECOND) ||
           numbers_differ(both, "a timer's subject", (int64_t)was->subject, (int64_t)now->subject, 1) ||
           numbers_differ(both, "a timer's count", was->count, now->count, 1) ||
           words_differ(both, "a timer's power", powers[0], powers[1]) ||
           numbers_differ(both, "a timer's blame", (int64_t)was->blame, (int64_t)now->blame, 1) ||
           numbers_differ(both, "a timer's cause", (int64_t)was->cause, (int64_t)now->cause, 1);
}

static bool timers_differ(const comparison *both) {
    ath_timer_array timers[2] = {0};
    const bool are_listed = ath_list_timers(both->was, &timers[0]) && ath_list_timers(both->now, &timers[1]);
    const uint32_t count = are_listed ? ATH_MAX(timers[0].count, timers[1].count) : 0;
    uint32_t nth = 0;
    while (nth < count && !timer_differs(both, timers, nth)) {
        nth++;
    }
    if (nth < count) {
        both->difference->entity = timers[nth >= timers[0].count].items[nth].subject;
    }
    ATH_FREE_ARRAY(&both->was->memory, &timers[0]);
    ATH_FREE_ARRAY(&both->now->memory, &timers[1]);
    // Listing changes nothing, so both worlds are still whole.
    both->was->memory.failed = both->now->memory.failed = false;
    return nth < count;
}

static bool ledgers_differ(const comparison *both, const ath_id ids[2], const char *name) {
    const ath_ledger was = ath_get_ledger(both->was, ids[0]);
    const ath_ledger now = ath_get_ledger(both->now, ids[1]);
    const struct {
        const char *name;
        ath_amount was, now;
    } entries[] = {{"poured", was.poured, now.poured},
                   {"drained", was.drained, now.drained},
                   {"made", was.made, now.made},
                   {"used", was.used, now.used},
                   {"burnt", was.burnt, now.burnt},
                   {"evaporated", was.evaporated, now.evaporated},
                   {"overflowed", was.overflowed, now.overflowed}};
    for (uint32_t i = 0; i < ATH_COUNT_OF(entries); i++) {
        char field[120];
        (void)snprintf(field, sizeof field, "the volume of %.80s %s", name, entries[i].name);
        if (numbers_differ(both, field, entries[i].was, entries[i].now, ATH_UNIT)) {
            return true;
        }
    }
    return false;
}

static bool counts_differ(const comparison *both) {
    ath_id ids[2];
    const char *name = NULL;
    for (uint32_t cursor = 0; next_fluid(both, &cursor, ids, &name);) {
        if (ledgers_differ(both, ids, name)) {
            return true;
        }
    }
    return numbers_differ(both, "the number of events", (int64_t)both->was->last_event, (int64_t)both->now->last_event,
                          1);
}

void ath_find_difference(ath_world *was, ath_world *now, ath_difference *difference) {
    const comparison both = {was, now, difference};
    *difference = (ath_difference){.tick = now->ticks};
    difference->kind = frames_differ(&both)     ? ATH_DIFFERENCE_WORLD
                       : entities_differ(&both) ? ATH_DIFFERENCE_ENTITY
                       : cells_differ(&both)    ? ATH_DIFFERENCE_CELL
                       : timers_differ(&both)   ? ATH_DIFFERENCE_TIMER
                       : counts_differ(&both)   ? ATH_DIFFERENCE_WORLD
                                                : ATH_DIFFERENCE_HASH;
    if (difference->kind == ATH_DIFFERENCE_HASH) {
        difference->field[0] = '\0';
        ath_tell_difference(
            now, difference,
            "the worlds differ only in their bookkeeping, such as the handles that new entities will get");
    } else {
        ath_tell_difference(ath_exists(was, difference->entity) ? was : now, difference, "%s was %s and is now %s",
                            difference->field, difference->was, difference->now);
    }
}

ath_result ath_compare(ath_world *was, ath_world *now, ath_difference *difference) {
    if (!was || !now || !difference) {
        return was ? ath_fail(was, ATH_ERROR_ARGUMENT, "a comparison needs two worlds and room for the difference")
                   : ATH_ERROR_ARGUMENT;
    }
    const uint64_t first = ath_hash(was);
    const uint64_t second = ath_hash(now);
    *difference = (ath_difference){.tick = now->ticks};
    if (!first || !second) {
        return ath_fail(was, ATH_ERROR_MEMORY, "memory has run out, so the worlds cannot be compared");
    }
    if (first != second) {
        ath_find_difference(was, now, difference);
    }
    return ATH_OK;
}

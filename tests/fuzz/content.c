#include "fuzz/fuzz.h"

#include <string.h>

enum { SIDE = 4, MOST_TRIED = 12, STEPS = 6, MOST_ENTITIES = 500 };

// An input must not have files read.
static bool refuse_files(ath_tree *tree, const ath_source *source, void *user) {
    (void)user;
    if (!source->text) {
        ath_tree_add(tree, ATH_TREE_ERROR, "no files", strlen("no files"), 0, 0);
    }
    return !source->text;
}

static bool lacks_only_names(const ath_content *content) {
    uint32_t count = 0;
    bool lacks = true;
    for (const ath_diagnostic *each = ath_diagnostics(content, &count); count--; each++) {
        lacks &= !each->is_error || each->problem == ATH_PROBLEM_UNKNOWN_NAME;
    }
    return lacks;
}

// The examples have a scenario, which is taken as free-form data. NULL if it does not load.
static ath_content *load(const ath_source *source, budget *limit, bool with_stock) {
    ath_content *const content = ath_create_content(&(ath_content_def){limit_to(limit), with_stock, {refuse_files}});
    ath_register_section(content, "scenario", ath_shape_of(content, ATH_KIND_COMPONENT, ATH_EXTRAS));
    register_effects(content);
    const ath_result result = ath_load(content, source, 1);
    if (result == ATH_OK) {
        return content;
    }
    uint32_t count = 0;
    ath_diagnostics(content, &count);
    REQUIRE(result == ATH_ERROR_MEMORY || (result == ATH_ERROR_CONTENT && count), NULL);
    // The stock takes longer to load than most inputs, so only those that may need it get it.
    const bool needs_stock = !with_stock && lacks_only_names(content);
    ath_destroy_content(content);
    return needs_stock ? load(source, limit, true) : NULL;
}

// Those of the input come last.
static ath_id nth_newest(const ath_world *world, ath_kind kind, uint32_t nth) {
    const uint32_t count = ath_count_of(ath_world_content(world), kind);
    return count ? count - nth % count : 0;
}

static void try_nth(ath_world *world, uint32_t nth) {
    const ath_cell cell = {(int32_t)(nth % SIDE), (int32_t)(nth / SIDE)};
    const ath_entity thing = ath_spawn_at(world, nth_newest(world, ATH_KIND_PREFAB, nth), (float)cell.x, (float)cell.y);
    const ath_entity caster = ath_spawn_at(world, 0, (float)cell.x, (float)cell.y + 1);
    const ath_spellbook_entry entry = {nth_newest(world, ATH_KIND_SPELL, nth)};
    ath_set(world, caster, ATH_PARTICIPANT, NULL);
    ath_set(world, caster, ATH_SPELLBOOK, &(ath_spellbook){ath_make_list(world, &entry, 1, sizeof entry)});
    ath_cast(world, caster, entry.spell, ath_has(world, thing, ATH_HEALTH) || nth % 2 ? thing : caster);
    ath_apply_status(world, caster, nth_newest(world, ATH_KIND_STATUS, nth), thing);
    ath_pour_fluid(world, nth_newest(world, ATH_KIND_MATERIAL, nth), 2 * ATH_UNIT, cell.x, cell.y);
    if (nth % 3 == 1) {
        ath_ignite_cell(world, cell.x, cell.y, caster);
    }
}

static void play(ath_content *content, budget *limit) {
    ath_world_def def = ath_default_world_def();
    def.allocator = limit_to(limit);
    def.width = def.height = SIDE + 1;
    ath_world *const world = ath_create_world(content, &def);
    const ath_time tick = ath_get_settings(content)->tick;
    const ath_time step = tick < ATH_SECOND / 2 ? 2 * tick : ATH_SECOND;
    for (uint32_t nth = 0; world && nth < MOST_TRIED + STEPS && ath_count(world, 0) < MOST_ENTITIES; nth++) {
        if (nth < MOST_TRIED) {
            try_nth(world, nth);
        } else {
            ath_advance(world, step);
        }
    }
    if (world) {
        audit_ledgers(world);
        audit_save(world, &def, 0);
    }
    ath_destroy_world(world);
}

static void discard(const char *bytes, size_t length, void *user) {
    (void)bytes, (void)length, (void)user;
}

void try_content(const char *name, const uint8_t *bytes, size_t size) {
    budget limit = {.most = MEMORY_BUDGET};
    ath_content *const content = load(&(ath_source){name, (const char *)bytes, size}, &limit, false);
    if (content) {
        ath_dump(content, discard, NULL);
        play(content, &limit);
        ath_destroy_content(content);
    }
    REQUIRE(limit.bytes == 0, NULL);
}

#include "support/arena.h"

#include <stdio.h>

ath_world *world;
ath_entity mage, dummy;

int close_arena(void **state) {
    (void)state;
    ath_destroy_world(world);
    world = NULL;
    return 0;
}

void open_arena_with(ath_content *content, const char *text, const ath_world_def *def) {
    ath_world_def usual = ath_default_world_def();
    usual.width = usual.height = 20;
    close_arena(NULL);
    assert_ok(ath_load_text(content, "arena.yaml", "prefabs: { dummy: { participant: true, inventory: [] } }"));
    load_or_fail(content, text);
    world = ath_create_world(content, def ? def : &usual);
    ath_destroy_content(content);
    mage = spawn_at(world, "dummy", 2, 2);
    dummy = spawn_at(world, "dummy", 5, 2);
}

void open_arena(const char *text) {
    open_arena_with(ath_create_content(NULL), text, NULL);
}

void teach(ath_entity caster, const char *spell) {
    const ath_spellbook_entry entry = {.spell = id_of(world, ATH_KIND_SPELL, spell)};
    const ath_spellbook book = {.private_spells = ath_make_list(world, &entry, 1, sizeof entry)};
    assert_ok(ath_set(world, caster, ATH_SPELLBOOK, &book));
}

ath_refusal cast_by(ath_entity caster, const char *spell, ath_entity target) {
    teach(caster, spell);
    return ath_cast_named(world, caster, spell, target);
}

ath_refusal cast_at_point(const char *spell, float x, float y) {
    const ath_aim aim = {.point = {x, y}, .power = 1, .spell = id_of(world, ATH_KIND_SPELL, spell), .has_point = true};
    teach(mage, spell);
    return ath_cast_with(world, &(ath_cast_def){mage, aim});
}

const char *why_not(const char *spell, ath_entity target) {
    const ath_aim aim = {.target = target, .power = 1, .spell = id_of(world, ATH_KIND_SPELL, spell)};
    teach(mage, spell);
    return ath_judge_cast_with(world, &(ath_cast_def){mage, aim}).why;
}

void give_status(ath_entity entity, const char *status, ath_entity source) {
    assert_ok(ath_apply_status(world, entity, id_of(world, ATH_KIND_STATUS, status), source));
}

uint32_t stacks_of(ath_entity entity, const char *status) {
    return ath_count_stacks(world, entity, id_of(world, ATH_KIND_STATUS, status));
}

void set_named(ath_entity entity, ath_id component, ath_kind kind, const char *name) {
    assert_ok(ath_set(world, entity, component, &(ath_id){id_of(world, kind, name)}));
}

void build_wall(int32_t x, int32_t y) {
    assert_ok(ath_set_terrain(world, x, y, &(ath_terrain){.solid = true}));
}

void assert_times(ath_event_kind kind, const char *expected) {
    char text[1000] = "";
    size_t length = 0;
    uint32_t count = 0;
    const ath_event *const events = ath_events(world, &count);
    for (uint32_t i = 0; i < count && length < sizeof text - 40; i++) {
        if (events[i].kind == kind) {
            length += (size_t)snprintf(text + length, sizeof text - length, "%s%.9g", length ? " " : "",
                                       (double)events[i].time / 1e6);
        }
    }
    assert_string_equal(text, expected);
}

bool warns(const char *text, const char *expected) {
    ath_content *const content = content_from(text);
    const bool found = has_diagnostic(content, expected);
    ath_destroy_content(content);
    return found;
}

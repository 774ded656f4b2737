// One world at a time for tests of spells: a grid of 20 by 20, with a mage at 2, 2 and a dummy at 5, 2. Both come from
// the prefab `dummy`, which has 100 health, 100 qi and an inventory.
#ifndef TESTS_SUPPORT_ARENA_H
#define TESTS_SUPPORT_ARENA_H

#include "support/support.h"

extern ath_world *world;
extern ath_entity mage, dummy;

#define ARENA_TEST(name) cmocka_unit_test_teardown(name, close_arena)
#define assert_health(entity, units) assert_int_equal(pool_of(world, entity, ATH_HEALTH), ath_units(units))
#define assert_casts(spell, target) assert_int_equal(cast_by(mage, spell, target), ATH_ACCEPTED)
#define assert_at(entity, at_x, at_y)                                                                                  \
    do {                                                                                                               \
        assert_float_equal(ath_locate(world, entity)->x, (at_x), 1e-4);                                                \
        assert_float_equal(ath_locate(world, entity)->y, (at_y), 1e-4);                                                \
    } while (0)

// Each closes the arena before it. The second takes over the content, and may be given NULL for the usual world.
void open_arena(const char *text);
void open_arena_with(ath_content *content, const char *text, const ath_world_def *def);
int close_arena(void **state);

// These first make the spell the caster's only one.
void teach(ath_entity caster, const char *spell);
ath_refusal cast_by(ath_entity caster, const char *spell, ath_entity target);
ath_refusal cast_at_point(const char *spell, float x, float y);
// Why the mage cannot cast it; "" if he can.
const char *why_not(const char *spell, ath_entity target);

void give_status(ath_entity entity, const char *status, ath_entity source);
uint32_t stacks_of(ath_entity entity, const char *status);
// Sets a component whose value is one name.
void set_named(ath_entity entity, ath_id component, ath_kind kind, const char *name);
void build_wall(int32_t x, int32_t y);
// That the last step's events of a kind came at these seconds, as in "1 2.5"; "" for none.
void assert_times(ath_event_kind kind, const char *expected);
// Whether the text loads with a diagnostic that contains `expected`.
bool warns(const char *text, const char *expected);

#endif

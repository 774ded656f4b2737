#include "support/arena.h"

static const char *const text = "spells:\n"
                                "  Pick: { effects: [{ damage: 1 }, pick, { damage: 10 }] }\n"
                                "  Night: { conditions: [night] }\n"
                                "  Hit: { range: 4, effects: { damage: 10 } }\n"
                                "  Twice: { effects: [{ damage: 10 }, { damage: 10 }] }\n"
                                "  Slow: { castDuration: 1, effects: { damage: 10 } }\n"
                                "  Nova: { targeting: { shape: sourceBasedAOE, radius: 4 }, effects: { damage: 10 } }\n"
                                "  Leech: { effects: [leech] }\n"
                                "  Again: { effects: [again] }";

// What the host answers.
static struct {
    ath_outcome outcome;
    bool is_night, sees;
    float distance;
    uint32_t repeats;
} host;

static ath_outcome pick(ath_world *in, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    assert_int_equal(ath_finish_cast(in, landing->source, true), ATH_ERROR_STATE);
    return host.outcome;
}

static ath_outcome again(ath_world *in, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    host.repeats++;
    ath_cast(in, landing->source, landing->spell, landing->subject);
    return ATH_DONE;
}

static ath_outcome leech(ath_world *in, const ath_landing *landing, const void *arguments, void *user) {
    (void)arguments, (void)user;
    assert_ok(ath_damage(in, landing->subject, 2 * ATH_UNIT, 0, landing->source));
    assert_ok(ath_heal(in, landing->subject, ATH_UNIT, landing->source));
    return ATH_DONE;
}

static const char *night(ath_world *in, const ath_landing *landing, const void *arguments, void *user) {
    (void)in, (void)landing, (void)arguments, (void)user;
    return host.is_night ? NULL : "it is day";
}

static ath_content *host_content(void) {
    ath_content *const content = ath_create_content(NULL);
    assert_true(ath_register_effect(content, &(ath_effect_def){"pick", .apply = pick, .is_verb = true}));
    assert_true(ath_register_effect(content, &(ath_effect_def){"again", .apply = again}));
    assert_true(ath_register_effect(content, &(ath_effect_def){"leech", .apply = leech}));
    assert_true(ath_register_condition(content, &(ath_condition_def){"night", .check = night}));
    return content;
}

static void open_with_hooks(ath_space_hooks space, ath_rule_hooks rules) {
    ath_world_def def = ath_default_world_def();
    def.space = space;
    def.rules = rules;
    open_arena_with(host_content(), text, &def);
}

TEST(a_hosts_condition_refuses_in_its_own_words) {
    open_arena_with(host_content(), text, NULL);
    assert_string_equal(why_not("Night", dummy), "it is day");
    host.is_night = true;
    assert_casts("Night", dummy);
}

TEST(a_verb_that_fails_holds_back_the_effects_after_it) {
    open_arena_with(host_content(), text, NULL);
    host.outcome = ATH_FAILED;
    assert_casts("Pick", dummy);
    wait_for(world, 0);
    assert_int_equal(first_event(world, ATH_EVENT_CAST_FAILED).detail, ATH_REFUSED_CONDITION);
    assert_health(dummy, 99);
}

TEST(a_pending_verb_keeps_its_caster_busy_until_it_ends_once) {
    const ath_event_kind ends[] = {ATH_EVENT_CAST_SUCCEEDED, ATH_EVENT_CAST_FAILED, ATH_EVENT_CAST_CANCELLED};
    host.outcome = ATH_PENDING;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        open_arena_with(host_content(), text, NULL);
        assert_casts("Pick", dummy);
        wait_for(world, 5);
        assert_int_equal(cast_by(mage, "Hit", dummy), ATH_REFUSED_BUSY);
        assert_ok(i == 2 ? ath_cancel_cast(world, mage) : ath_finish_cast(world, mage, i == 0));
        assert_ok(ath_finish_cast(world, mage, true));
        wait_for(world, 5);
        for (size_t end = 0; end < COUNT_OF(ends); end++) {
            assert_times(ends[end], end == i ? "5" : "");
        }
        assert_health(dummy, i ? 99 : 89);
    }
}

static void prick_the_mage(ath_world *in, ath_blow *blow, void *user) {
    (void)blow, (void)user;
    assert_ok(ath_damage(in, mage, ATH_UNIT, 0, 0));
}

TEST(what_a_hosts_effect_does_names_its_spell_and_what_a_hook_does_names_none) {
    open_with_hooks((ath_space_hooks){0}, (ath_rule_hooks){prick_the_mage});
    assert_casts("Leech", dummy);
    wait_for(world, 0);
    uint32_t count = 0;
    for (const ath_event *event = ath_events(world, &count); count--; event++) {
        const bool is_hooks = event->kind == ATH_EVENT_DAMAGED && event->subject == mage;
        assert_int_equal(event->spell, is_hooks ? 0 : id_of(world, ATH_KIND_SPELL, "Leech"));
    }
    assert_times(ATH_EVENT_DAMAGED, "0 0");
    assert_times(ATH_EVENT_HEALED, "0");
    assert_ok(ath_heal(world, dummy, ATH_UNIT, 0));
    wait_for(world, 0);
    assert_int_equal(first_event(world, ATH_EVENT_HEALED).spell, 0);
}

TEST(an_effect_that_casts_itself_is_stopped) {
    open_arena_with(host_content(), text, NULL);
    assert_casts("Again", dummy);
    assert_int_equal(host.repeats, 32);
}

static void halve_and_destroy(ath_world *in, ath_blow *blow, void *user) {
    (void)user;
    blow->amount /= 2;
    assert_ok(ath_destroy(in, blow->victim));
    assert_true(ath_exists(in, blow->victim));
}

static void turn_back(ath_world *in, ath_cast_def *cast, void *user) {
    (void)in, (void)user;
    cast->aim.target = cast->caster;
    cast->aim.power = 3;
}

TEST(hooks_change_blows_and_casts_and_their_requests_wait) {
    open_with_hooks((ath_space_hooks){0}, (ath_rule_hooks){halve_and_destroy, turn_back});
    assert_casts("Twice", dummy);
    wait_for(world, 0);
    assert_times(ATH_EVENT_DAMAGED, "0");
    assert_int_equal(first_event(world, ATH_EVENT_DAMAGED).amount, 15000);
    assert_true(!ath_exists(world, mage) && ath_exists(world, dummy));
}

static float measure(ath_world *in, ath_entity from, ath_entity to, void *user) {
    (void)in, (void)from, (void)to, (void)user;
    return host.distance;
}

static bool look(ath_world *in, ath_entity from, ath_entity to, void *user) {
    (void)in, (void)from, (void)to, (void)user;
    return host.sees;
}

TEST(the_hosts_distance_and_sight_overrule_positions) {
    open_with_hooks((ath_space_hooks){measure, look}, (ath_rule_hooks){0});
    host.distance = 5;
    assert_int_equal(cast_by(mage, "Hit", dummy), ATH_REFUSED_TOO_FAR);
    assert_casts("Nova", 0);
    host.distance = 4;
    assert_int_equal(cast_by(mage, "Hit", dummy), ATH_REFUSED_NO_LINE_OF_SIGHT);
    assert_casts("Nova", 0);
    assert_health(dummy, 100);
    host.sees = true;
    assert_ok(ath_remove(world, dummy, ATH_POSITION));
    assert_casts("Hit", dummy);
    assert_casts("Nova", 0);
    assert_health(dummy, 80);
}

// More than the first buffer holds, with repeats and handles that are no good.
static uint32_t find_in_area(ath_world *in, const ath_area *area, ath_entity *found, uint32_t capacity, void *user) {
    (void)in, (void)user;
    assert_true(area->centre == mage && area->radius == 4);
    for (uint32_t i = 0; i < capacity && i < 100; i++) {
        found[i] = i < 90 ? 12345 : dummy;
    }
    return 100;
}

TEST(the_hosts_area_reaches_each_entity_once) {
    open_with_hooks((ath_space_hooks){.area = find_in_area}, (ath_rule_hooks){0});
    assert_ok(ath_move(world, dummy, 900, 900));
    assert_casts("Nova", 0);
    assert_health(dummy, 90);
}

static bool cancel_while_looking(ath_world *in, ath_entity from, ath_entity to, void *user) {
    (void)to, (void)user;
    assert_ok(ath_cancel_cast(in, from));
    return true;
}

TEST(a_cast_that_a_hook_cancels_as_it_lands_ends_once) {
    open_with_hooks((ath_space_hooks){.sight = cancel_while_looking}, (ath_rule_hooks){0});
    assert_casts("Slow", dummy);
    wait_for(world, 2);
    assert_times(ATH_EVENT_CAST_CANCELLED, "1");
    assert_times(ATH_EVENT_CAST_SUCCEEDED, "");
    assert_health(dummy, 100);
}

static void break_shield(ath_world *in, ath_blow *blow, void *user) {
    (void)user;
    const uint32_t shields = stacks_of(blow->victim, "shield");
    blow->amount = shields ? 0 : blow->amount;
    assert_ok(ath_remove_status(in, blow->victim, id_of(in, ATH_KIND_STATUS, "shield")));
    assert_ok(ath_apply_status(in, blow->victim, id_of(in, ATH_KIND_STATUS, "dazed"), blow->blame));
    assert_int_equal(stacks_of(blow->victim, "shield"), shields);
}

TEST(a_hook_gives_and_ends_statuses_when_it_has_returned) {
    ath_world_def def = ath_default_world_def();
    def.rules.damage = break_shield;
    open_arena_with(host_content(),
                    "spells: { Twice: { effects: [damage: 10, damage: 10] } }\n"
                    "statuses:\n"
                    "  shield: {}\n"
                    "  dazed: {}\n"
                    "  touchy: { triggers: { when: statusApplied, target: self, cast: { effects: [damage: 1] } } }",
                    &def);
    give_status(dummy, "shield", 0);
    assert_casts("Twice", dummy);
    wait_for(world, 0);
    assert_health(dummy, 90);
    assert_true(!stacks_of(dummy, "shield") && stacks_of(dummy, "dazed") == 2);
    assert_int_equal(first_event(world, ATH_EVENT_STATUS_ENDED).cause, first_event(world, ATH_EVENT_CAST_LANDED).id);
    // The blow dazes, and being dazed is a blow.
    give_status(mage, "touchy", 0);
    assert_health(mage, 99);
    assert_int_equal(stacks_of(mage, "dazed"), 1);
}

TEST(a_hosts_effect_says_what_it_sends_so_that_loops_are_found) {
    const char *const loop =
        "spells: { X: { targeting: self, effects: [mend] }, Y: { targeting: self, effects: [damage: 3] } }\n"
        "prefabs: { twitcher: { triggers: [{ when: damaged, cast: X }, { when: healed, cast: Y }] } }";
    for (uint32_t says = 0; says < 2; says++) {
        ath_content *const content = ath_create_content(NULL);
        assert_false(
            ath_register_effect(content, &(ath_effect_def){"mend", .apply = pick, .sends = ATH_EVENT_KIND_COUNT}));
        const ath_effect_def mend = {"mend", .apply = pick, .sends = says ? ATH_EVENT_HEALED : ATH_EVENT_DESTROYED};
        assert_true(ath_register_effect(content, &mend));
        load_or_fail(content, loop);
        assert_int_equal(has_diagnostic(content, "'X' leads to 'Y'"), says);
        ath_destroy_content(content);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_hosts_condition_refuses_in_its_own_words),
        ARENA_TEST(a_verb_that_fails_holds_back_the_effects_after_it),
        ARENA_TEST(a_pending_verb_keeps_its_caster_busy_until_it_ends_once),
        ARENA_TEST(what_a_hosts_effect_does_names_its_spell_and_what_a_hook_does_names_none),
        ARENA_TEST(an_effect_that_casts_itself_is_stopped),
        ARENA_TEST(hooks_change_blows_and_casts_and_their_requests_wait),
        ARENA_TEST(the_hosts_distance_and_sight_overrule_positions),
        ARENA_TEST(the_hosts_area_reaches_each_entity_once),
        ARENA_TEST(a_cast_that_a_hook_cancels_as_it_lands_ends_once),
        ARENA_TEST(a_hook_gives_and_ends_statuses_when_it_has_returned),
        ARENA_TEST(a_hosts_effect_says_what_it_sends_so_that_loops_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

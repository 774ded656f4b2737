// Chrysalis spells at work: each element on XML of our own, then every spell of the game's files.
#include "support/chrysalis.h"

#include <math.h>

// All are in a row but `aside`, who is the caster's friend.
typedef struct scene {
    ath_world *world;
    ath_entity caster, target, near, far, aside;
} scene;

static const char cast_of_players[] =
    "factions: { us: {}, them: {} }\n"
    "spells: { Cleanse: { effects: [ dispel: debuff ] }, Hush: { effects: [ apply: { status: { control: silence } } ] "
    "} }\n"
    "statuses: { spare: { tags: debuff } }\n"
    "prefabs:\n"
    "  body: { health: { base: 1000, current: 500 }, qi: { base: 1000, current: 500 }, faction: them, inventory: {} }\n"
    "  friend: { extends: body, faction: us, group: band, raid: host, attributes: { damageBonus: 0 } }\n"
    "  strong: { extends: friend, attributes: { damageBonus: 7 } }\n"
    "settings: { phases: { regeneration: off } }\n";

static ath_content *content_with(ath_source source) {
    ath_content *const content = content_from(cast_of_players);
    const ath_result result = ath_load(content, &source, 1);
    assert_diagnostics(content, "");
    assert_ok(result);
    return content;
}

static void teach_everything(ath_world *world, ath_entity caster) {
    ath_spellbook_entry entries[128] = {0};
    const uint32_t count = ath_count_of(ath_world_content(world), ATH_KIND_SPELL);
    assert_true(count <= COUNT_OF(entries));
    for (uint32_t i = 0; i < count; i++) {
        entries[i].spell = i + 1;
    }
    const ath_spellbook book = {ath_make_list(world, entries, count, sizeof *entries)};
    assert_ok(ath_set(world, caster, ATH_SPELLBOOK, &book));
}

static scene scene_of(ath_content *content, const char *caster) {
    ath_world_def def = ath_default_world_def();
    def.width = def.height = 50;
    scene made = {ath_create_world(content, &def)};
    made.caster = spawn_at(made.world, caster, 10, 10);
    made.target = spawn_at(made.world, "body", 11, 10);
    made.near = spawn_at(made.world, "body", 13, 10);
    made.far = spawn_at(made.world, "body", 20, 10);
    made.aside = spawn_at(made.world, "friend", 10, 18);
    teach_everything(made.world, made.caster);
    return made;
}

static scene scene_for(const char *xml, const char *caster) {
    ath_content *const content = content_with((ath_source){"test.xml", xml, strlen(xml)});
    const scene made = scene_of(content, caster);
    ath_destroy_content(content);
    return made;
}

static void cast(const scene *at, const char *spell) {
    assert_string_equal(ath_refusal_name(ath_cast_named(at->world, at->caster, spell, at->target)),
                        ath_refusal_name(ATH_ACCEPTED));
}

// Up to the moment that a spell of the default length lands.
static scene after_casting(const char *xml) {
    const scene made = scene_for(xml, "friend");
    cast(&made, "Test");
    wait_for(made.world, 2);
    return made;
}

static int change_in(const scene *at, ath_entity who, ath_id pool) {
    return (int)(pool_of(at->world, who, pool) / ATH_UNIT) - 500;
}

static uint32_t stacks_on(const scene *at, ath_entity who, const char *status) {
    return ath_count_stacks(at->world, who, id_of(at->world, ATH_KIND_STATUS, status));
}

TEST(each_targeting_reaches_whom_it_should) {
    static const struct {
        const char *shape, *area, *hit; // caster, target, near, far, aside
    } cases[] = {
        {"singleTarget", NULL, "t"},
        {"singleTarget", "2", "tn"},
        {"self", NULL, "c"},
        {"self", "3", "ctn"},
        {"none", "1", "t"},
        {"groupMembers", NULL, "t"},
        {"raidMembers", NULL, "t"},
        {"chain", NULL, "tn"},
        {"chain", "7", "tnf"},
        {"cone", NULL, "tnf"},
        {"cone", "3", "tn"},
        {"column", NULL, "tnf"},
        {"column", "2", "t"},
        {"sourceBasedAOE", NULL, "tnfa"},
        {"sourceBasedAOE", "8", "tna"},
        {"targetBasedAOE", NULL, "tn"},
        {"targetBasedAOE", "1", "t"},
        {"groundTargettedAOE", NULL, "tn"},
        {"groundTargettedAOE", "9", "tnfa"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char area[64] = "";
        char xml[512] = "";
        if (cases[i].area) {
            APPEND(area, "<area-of-effect value='%s'/>", cases[i].area);
        }
        APPEND(xml, ENTITY("Test", "<spell targetTargetType='%s'/><heal quantity='1'/>%s"), cases[i].shape, area);
        const scene at = after_casting(xml);
        const ath_entity all[] = {at.caster, at.target, at.near, at.far, at.aside};
        char hit[8] = "";
        for (size_t k = 0; k < COUNT_OF(all); k++) {
            APPEND(hit, "%.*s", change_in(&at, all[k], ATH_HEALTH), &"ctnfa"[k]);
        }
        assert_string_equal(hit, cases[i].hit);
        ath_destroy_world(at.world);
    }
}

TEST(a_group_or_a_raid_is_reached_whole_and_none_needs_no_target) {
    scene at = scene_for(ENTITY("Group", "<spell targetTargetType='groupMembers'/><heal quantity='1'/>")
                             ENTITY("Raid", "<spell targetTargetType='raidMembers'/><heal quantity='2'/>")
                                 ENTITY("None", "<spell targetTargetType='none'/><self-harm quantity='10'/>"),
                         "friend");
    at.target = 0;
    static const char *const spells[] = {"Group", "Raid", "None"};
    for (size_t i = 0; i < COUNT_OF(spells); i++) {
        cast(&at, spells[i]);
        wait_for(at.world, 2);
    }
    assert_int_equal(change_in(&at, at.caster, ATH_HEALTH), -7);
    assert_int_equal(change_in(&at, at.aside, ATH_HEALTH), 3);
    assert_int_equal(change_in(&at, at.near, ATH_HEALTH), 0);
    ath_destroy_world(at.world);
}

TEST(a_timer_makes_one_status_of_all_the_traits) {
    const scene at = after_casting(SPELL("<movement-factor value='0.5'/><crowd-control-rotation-restricted/><debuff/>"
                                         "<crowd-control-movement-restricted value='0.25'/><timer value='3'/>"));
    wait_for(at.world, 2.999);
    assert_int_equal(stacks_on(&at, at.target, "Test"), 1);
    assert_true(ath_attribute_value(at.world, at.target, ATH_SPEED) == 0.125);
    assert_true(ath_attribute_value(at.world, at.target, ATH_TURNING) == 0);
    wait_for(at.world, 0.001);
    assert_true(ath_attribute_value(at.world, at.target, ATH_SPEED) == 1);
    ath_destroy_world(at.world);
}

TEST(each_kind_of_crowd_control_gives_its_own_control) {
    static const char *const kinds[] = {
        "blind", "disarm", "movement-restricted", "rotation-restricted", "flee",      "mind-control", "pull",
        "taunt", "throw",  "knockback",           "knockdown",           "polymorph", "silence"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        char xml[512] = "";
        APPEND(xml, SPELL("<crowd-control-%s/><timer value='3'/>"), kinds[i]);
        const scene at = after_casting(xml);
        for (size_t k = 0; k < COUNT_OF(kinds); k++) {
            assert_int_equal(ath_is_controlled(at.world, at.target, (ath_control)k), k == i);
        }
        ath_destroy_world(at.world);
    }
}

TEST(the_value_of_a_knockback_is_its_distance) {
    const scene at = after_casting(SPELL("<crowd-control-knockback value='1'/><timer value='3'/>"));
    assert_true(ath_locate(at.world, at.target)->x == 12);
    ath_destroy_world(at.world);
}

TEST(an_aura_sits_on_the_caster_and_reaches_friends_in_its_area) {
    const scene at = after_casting(SPELL("<aura/><timer value='9'/><area-of-effect value='8'/>"));
    assert_int_equal(stacks_on(&at, at.caster, "Test"), 1);
    assert_int_equal(stacks_on(&at, at.aside, "Test"), 1);
    assert_int_equal(stacks_on(&at, at.target, "Test"), 0);
    assert_ok(ath_move(at.world, at.aside, 10, 19));
    wait_for(at.world, 1);
    assert_int_equal(stacks_on(&at, at.aside, "Test"), 0);
    ath_destroy_world(at.world);
}

#define OVER_TIME                                                                                                      \
    "<damage-over-time quantity='3' duration='7' interval='1.5'/><heal-over-time quantity='1' duration='4'/>"          \
    "<utilise-qi-over-time quantity='2' interval='2' targetTargetType='source'/><replenish-qi-over-time "              \
    "quantity='5'/>"

TEST(a_tag_leaves_the_ticks_of_effects_over_time_as_they_were) {
    const scene plain = scene_for(SPELL(OVER_TIME), "strong");
    const scene tagged = scene_for(SPELL(OVER_TIME "<debuff/>"), "strong");
    cast(&plain, "Test");
    cast(&tagged, "Test");
    for (int frame = 0; frame < 60; frame++) {
        wait_for(plain.world, 0.25);
        wait_for(tagged.world, 0.25);
        assert_int_equal(change_in(&tagged, tagged.target, ATH_HEALTH), change_in(&plain, plain.target, ATH_HEALTH));
        assert_int_equal(change_in(&tagged, tagged.target, ATH_QI), change_in(&plain, plain.target, ATH_QI));
        assert_int_equal(change_in(&tagged, tagged.caster, ATH_QI), change_in(&plain, plain.caster, ATH_QI));
    }
    assert_int_equal(change_in(&tagged, tagged.target, ATH_HEALTH), -8);
    ath_destroy_world(plain.world);
    ath_destroy_world(tagged.world);
}

TEST(tagged_effects_over_time_can_be_dispelled) {
    const scene at = after_casting(SPELL(OVER_TIME "<debuff/>"));
    wait_for(at.world, 1.5);
    assert_int_equal(stacks_on(&at, at.target, "Test") + stacks_on(&at, at.target, "Test (2)"), 2);
    cast(&at, "Cleanse");
    wait_for(at.world, 10);
    assert_int_equal(change_in(&at, at.target, ATH_HEALTH), -2);
    ath_destroy_world(at.world);
}

TEST(a_channel_lands_each_second_until_its_caster_moves) {
    const scene at = after_casting(SPELL(
        "<channelled/><timer value='9'/><cancel-on-movement/><damage quantity='1'/><movement-factor value='0.5'/>"));
    assert_true(ath_attribute_value(at.world, at.target, ATH_SPEED) == 0.5);
    assert_ok(ath_move(at.world, at.caster, 9, 10));
    wait_for(at.world, 5);
    assert_int_equal(count_events(at.world, ATH_EVENT_CAST_CANCELLED), 1);
    assert_int_equal(change_in(&at, at.target, ATH_HEALTH), -2);
    ath_destroy_world(at.world);
}

TEST(silence_stops_a_spell_unless_it_is_all_verbs) {
    const scene at =
        scene_for(SPELL("<inspect/><drs/>") ENTITY("Mixed", "<spell/><inspect/><heal quantity='1'/>"), "friend");
    assert_int_equal(ath_cast_named(at.world, at.caster, "Hush", at.caster), ATH_ACCEPTED);
    assert_int_equal(ath_cast_named(at.world, at.caster, "Mixed", at.target), ATH_REFUSED_SILENCED);
    cast(&at, "Test");
    ath_destroy_world(at.world);
}

TEST(a_light_is_on_the_caster_until_it_is_cast_again) {
    const scene at =
        after_casting(SPELL("<render-light radius='6' fovAngle='1.5708'><Color r='2' g='0.2' b='0'/></render-light>"));
    const ath_content *const content = ath_world_content(at.world);
    const ath_event event = first_event(at.world, ATH_EVENT_CUE);
    const ath_cue *const cue = ath_definition(content, ATH_KIND_CUE, event.what);
    assert_int_equal(event.subject, at.caster);
    assert_true(cue->light.radius == 6 && fabsf(cue->light.angle - 90) < 0.1F);
    assert_string_equal(ath_content_string(content, cue->light.color), "#ff3300");
    assert_int_equal(ath_count_cues(at.world), 1);
    cast(&at, "Test");
    wait_for(at.world, 2);
    assert_int_equal(ath_count_cues(at.world), 0);
    ath_destroy_world(at.world);
}

// What a spell does in half a minute.
typedef struct outcome {
    const char *spell;
    int health, qi, own_health, own_qi;
    ath_event_kind event;
    uint32_t times; // that the event comes
} outcome;

static const outcome verbs[] = {
    {"Open", .event = ATH_EVENT_OPENED, 1},       {"Close", .event = ATH_EVENT_CLOSED, 1},
    {"Lock", .event = ATH_EVENT_LOCKED, 1},       {"Unlock", .event = ATH_EVENT_UNLOCKED, 1},
    {"Take", .event = ATH_EVENT_TAKEN, 1},        {"Drop", .event = ATH_EVENT_DROPPED, 1},
    {"Throw", .event = ATH_EVENT_THROWN, 1},      {"Switch", .event = ATH_EVENT_SWITCHED, 1},
    {"Inspect", .event = ATH_EVENT_INSPECTED, 1}, {"Examine", .event = ATH_EVENT_EXAMINED, 1},
    {"Schematyc", .event = ATH_EVENT_CUE, 1},     {"DRS", .event = ATH_EVENT_CUE, 1},
};

static void prepare_target(const scene *at, ath_event_kind event) {
    const ath_openable door = {.open = event == ATH_EVENT_CLOSED, .locked = event == ATH_EVENT_UNLOCKED};
    assert_ok(ath_set(at->world, at->target, ATH_OPENABLE, &door));
    assert_ok(ath_set(at->world, at->target, ATH_SWITCHABLE, &(ath_switchable){0}));
    if (event == ATH_EVENT_DROPPED || event == ATH_EVENT_THROWN) {
        assert_ok(ath_give(at->world, at->caster, at->target));
    }
}

// Returns the hashes along the way, mixed.
static uint64_t play_out(ath_content *content, const outcome *expected) {
    const scene at = scene_of(content, "friend");
    prepare_target(&at, expected->event);
    cast(&at, expected->spell);
    uint64_t hash = 0;
    uint32_t times = 0;
    uint32_t successes = 0;
    for (int step = 0; step < 10; step++) {
        wait_for(at.world, 3);
        hash = hash * 31 + ath_hash(at.world);
        times += count_events(at.world, expected->event);
        successes += count_events(at.world, ATH_EVENT_CAST_SUCCEEDED);
    }
    char found[128] = "";
    char wanted[128] = "";
    APPEND(found, "%s: %d %d %d %d, %u, %u", expected->spell, change_in(&at, at.target, ATH_HEALTH),
           change_in(&at, at.target, ATH_QI), change_in(&at, at.caster, ATH_HEALTH), change_in(&at, at.caster, ATH_QI),
           (unsigned)times, (unsigned)successes);
    APPEND(wanted, "%s: %d %d %d %d, %u, 1", expected->spell, expected->health, expected->qi, expected->own_health,
           expected->own_qi, (unsigned)expected->times);
    assert_string_equal(found, wanted);
    ath_destroy_world(at.world);
    return hash;
}

TEST(each_verb_does_its_deed_with_or_without_a_prefix) {
    for (size_t i = 0; i < 2 * COUNT_OF(verbs); i++) {
        char xml[256] = "";
        APPEND(xml, ENTITY("%s", "<spell/><%s%s/>"), verbs[i / 2].spell, i % 2 ? "spell-action-" : "",
               verbs[i / 2].spell);
        ath_content *const content = content_with((ath_source){"test.xml", xml, strlen(xml)});
        play_out(content, &verbs[i / 2]);
        ath_destroy_content(content);
    }
}

static const outcome common[] = {
    {"Fireball", -14, 0, 0, -7, ATH_EVENT_DAMAGED, 1},
    {"Shadow Word Pain", -12, 0, 0, -6, ATH_EVENT_DAMAGED, 6},
    {"Scorch", -24, 0, 0, -11, ATH_EVENT_DAMAGED, 7},
    {"Heal", 17, 0, 0, -8, ATH_EVENT_HEALED, 1},
    {"Renew", 15, 0, 0, -8, ATH_EVENT_HEALED, 5},
    {"HealAndRenew", 22, 0, 0, -12, ATH_EVENT_HEALED, 6},
    {"Innervate", 0, 20, 0, -20, ATH_EVENT_REPLENISHED, 5},
    {"Mana Burn", -8, -16, 0, 8, ATH_EVENT_DRAINED, 1},
    {"Life Steal", -12, 0, 6, -12, ATH_EVENT_HEALED, 1},
    {"Flashlight", .event = ATH_EVENT_CUE, 1},
    // The area holds the target and one more. It is their qi that goes, as the file says.
    {"Hellfire", -180, -288, 0, 0, ATH_EVENT_DRAINED, 24},
    {"Fear(Priest)", 0, -16, 0, 0, ATH_EVENT_STATUS_APPLIED, 2},
    {"Truecast(Hunter)", .event = ATH_EVENT_STATUS_APPLIED, 2},
};

// The last file has <self-harm> where the others have <damage-over-time>.
static const outcome slips[] = {
    {"Shadow Word Pain", 0, 0, -2, -6, ATH_EVENT_DAMAGED, 1},
    {"Scorch", -12, 0, -2, -11, ATH_EVENT_DAMAGED, 2},
};

static const outcome *find_outcome(const outcome *list, size_t count, const char *spell) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(list[i].spell, spell) == 0) {
            return &list[i];
        }
    }
    return NULL;
}

static bool is_defined_by(const ath_content *content, const char *spell) {
    return ath_origin_of(content, ATH_KIND_SPELL, ath_find(content, ATH_KIND_SPELL, spell)) == ATH_FROM_FILE;
}

static void cast_all_of(const char *path, uint32_t spell_count, bool has_slips) {
    ath_content *const content = content_with((ath_source){.path = path});
    ath_content *const again = load_dump_of(content);
    ath_content *const players = content_from(cast_of_players);
    uint32_t cast = 0;
    for (ath_id id = 1; id <= ath_count_of(content, ATH_KIND_SPELL); id++) {
        const char *const name = ath_name_of(content, ATH_KIND_SPELL, id);
        if (ath_origin_of(content, ATH_KIND_SPELL, id) != ATH_FROM_FILE || is_defined_by(players, name)) {
            continue;
        }
        cast++;
        const outcome *expected = has_slips ? find_outcome(slips, COUNT_OF(slips), name) : NULL;
        expected = expected ? expected : find_outcome(common, COUNT_OF(common), name);
        expected = expected ? expected : find_outcome(verbs, COUNT_OF(verbs), name);
        assert_non_null(expected);
        assert_int_equal(play_out(content, expected), play_out(again, expected));
    }
    assert_int_equal(cast, spell_count);
    ath_destroy_content(players);
    ath_destroy_content(again);
    ath_destroy_content(content);
}

TEST(every_spell_of_the_game_does_what_its_file_says_and_so_does_its_dump) {
    if (!has_shared_folder()) {
        skip();
    }
    cast_all_of(SHARED_DIR "/data/posts/spells.xml", 2, false);
    cast_all_of(SHARED_DIR "/data/chrysalis/spells-2019-12-31.xml", 7, false);
    cast_all_of(SHARED_DIR "/data/chrysalis/spells-2020-08-07.xml", 22, false);
    cast_all_of(SHARED_DIR "/data/chrysalis/spells-2020-08-16.xml", 25, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_targeting_reaches_whom_it_should),
        cmocka_unit_test(a_group_or_a_raid_is_reached_whole_and_none_needs_no_target),
        cmocka_unit_test(a_timer_makes_one_status_of_all_the_traits),
        cmocka_unit_test(each_kind_of_crowd_control_gives_its_own_control),
        cmocka_unit_test(the_value_of_a_knockback_is_its_distance),
        cmocka_unit_test(an_aura_sits_on_the_caster_and_reaches_friends_in_its_area),
        cmocka_unit_test(a_tag_leaves_the_ticks_of_effects_over_time_as_they_were),
        cmocka_unit_test(tagged_effects_over_time_can_be_dispelled),
        cmocka_unit_test(a_channel_lands_each_second_until_its_caster_moves),
        cmocka_unit_test(silence_stops_a_spell_unless_it_is_all_verbs),
        cmocka_unit_test(a_light_is_on_the_caster_until_it_is_cast_again),
        cmocka_unit_test(each_verb_does_its_deed_with_or_without_a_prefix),
        cmocka_unit_test(every_spell_of_the_game_does_what_its_file_says_and_so_does_its_dump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Each call of the API, with arguments from a tape. They are drawn in statements of their own, since C does not say in
// which order arguments are worked out.
#include "support/menagerie.h"

#include <stdlib.h>
#include <string.h>

enum { WINDOW = 6, MOST_ENTITIES = 200 };

// What most calls need, whichever is made.
typedef struct call {
    host *game;
    tape *input;
    ath_world *world;
    ath_entity actor, thing;
    ath_cell cell;
} call;

// Play gathers where four chunks meet, by the edge of the map.
static ath_cell pick_cell(tape *input) {
    const uint32_t x = 61 + (uint32_t)pick_int(input, 9);
    return (ath_cell){(int32_t)x, (int32_t)(13 + (uint32_t)pick_int(input, 6))};
}

static ath_point pick_point(tape *input) {
    const float x = 61 + pick_float(input, 9);
    return (ath_point){x, 13 + pick_float(input, 6), 0};
}

static void come_or_go(call with) {
    const ath_point point = pick_point(with.input);
    const ath_id prefab = pick_id(with.input, with.world, ATH_KIND_PREFAB);
    switch (pick_below(with.input, 8)) {
    case 0: ath_destroy(with.world, with.thing); break;
    case 1: ath_spawn(with.world, prefab); break;
    case 2: ath_move(with.world, with.thing, point.x, point.y); break;
    case 3: ath_move(with.world, with.actor, point.x, point.y); break;
    default: ath_spawn_at(with.world, prefab, point.x, point.y); break;
    }
}

static void write_component(call with) {
    const ath_content *const content = ath_world_content(with.world);
    const ath_id id = pick_id(with.input, with.world, ATH_KIND_COMPONENT);
    const ath_shape *const shape = ath_shape_of(content, ATH_KIND_COMPONENT, id);
    const ath_entity model = pick_entity(with.input, with.world, id);
    const void *const had = ath_get(with.world, model, id);
    uint64_t value[ATH_MAX_STRUCT_SIZE / sizeof(uint64_t)] = {0};
    if (shape && shape->size) {
        memcpy(value, had ? had : ath_definition(content, ATH_KIND_COMPONENT, id), shape->size);
    }
    const uint32_t choice = pick_below(with.input, 8);
    if (shape && choice > 4) {
        pick_field(with.input, with.world, shape, value);
    }
    const ath_prefab *const prefab =
        choice ? NULL : ath_definition(content, ATH_KIND_PREFAB, pick_id(with.input, with.world, ATH_KIND_PREFAB));
    switch (choice) {
    case 0: ath_patch(with.world, with.thing, prefab ? prefab->components : UINT32_MAX); break;
    case 1: ath_remove(with.world, model, id); break;
    case 2: ath_set(with.world, with.thing, id, NULL); break;
    case 3: ath_set_many(with.world, (ath_entity[]){with.thing, with.actor}, 2, id, NULL); break;
    case 4:
    case 5: ath_set(with.world, with.thing, id, value); break;
    default: ath_set(with.world, model, id, value); break;
    }
}

static void cast(call with) {
    ath_verdict options[32];
    const uint32_t count =
        ath_list_options(with.world, with.actor, pick_below(with.input, 2) ? with.thing : 0, options, 32);
    ath_cast_def def = {with.actor, {with.thing, .power = 1}};
    def.aim.spell = count && !pick_rarely(with.input) ? options[pick_below(with.input, count < 32 ? count : 32)].spell
                                                      : pick_id(with.input, with.world, ATH_KIND_SPELL);
    const uint32_t choice = pick_below(with.input, 16);
    if (choice >= 10) {
        def.aim.point = pick_point(with.input);
        def.aim.has_point = true;
        def.aim.power = pick_float(with.input, 3);
    }
    switch (choice) {
    case 1: ath_judge_cast_with(with.world, &def); break;
    case 2: ath_destroy_world(ath_preview_cast(with.world, &def, ATH_SECOND / 4, NULL)); break;
    case 3: ath_cast_many(with.world, (ath_cast_def[]){def, def}, 2, NULL); break;
    case 4: ath_enable_spell(with.world, with.actor, def.aim.spell, pick_below(with.input, 2)); break;
    default: ath_cast_with(with.world, &def); break;
    }
}

static void steer_a_cast(call with) {
    const ath_entity caster = pick_entity(with.input, with.world, ATH_CASTING);
    const ath_point point = pick_point(with.input);
    switch (pick_below(with.input, 6)) {
    case 0: ath_cancel_cast(with.world, caster); break;
    case 1: ath_interrupt_cast(with.world, caster, with.thing); break;
    case 2: ath_release_cast(with.world, caster); break;
    case 3: ath_report_hit(with.world, pick_entity(with.input, with.world, ATH_PROJECTILE), with.thing, &point); break;
    default: ath_finish_cast(with.world, caster, pick_below(with.input, 4)); break;
    }
}

static void change_vitals(call with) {
    const ath_amount amount = pick_integer(with.input, 15 * ATH_UNIT);
    const ath_id status = pick_id(with.input, with.world, ATH_KIND_STATUS);
    const ath_id type = pick_id(with.input, with.world, ATH_KIND_DAMAGE_TYPE);
    switch (pick_below(with.input, 5)) {
    case 0: ath_damage(with.world, with.thing, amount, type, with.actor); break;
    case 1: ath_heal(with.world, with.actor, amount, with.thing); break;
    case 2: ath_remove_status(with.world, with.actor, status); break;
    default: ath_apply_status(with.world, with.actor, status, with.thing); break;
    }
}

static void change_matter(call with) {
    const ath_id fluid = pick_id(with.input, with.world, ATH_KIND_MATERIAL);
    const ath_amount volume = pick_integer(with.input, 4 * ATH_UNIT);
    const ath_entity vessel = pick_entity(with.input, with.world, ATH_CONTAINER);
    switch (pick_below(with.input, 10)) {
    case 0: ath_drain_fluid(with.world, fluid, volume, with.cell.x, with.cell.y, NULL); break;
    case 1: ath_fill_container(with.world, vessel, fluid, volume, NULL); break;
    case 2: ath_empty_container(with.world, vessel, fluid, volume, NULL); break;
    case 3: ath_ignite(with.world, with.thing, with.actor); break;
    case 4: ath_ignite_cell(with.world, with.cell.x, with.cell.y, with.actor); break;
    case 5: ath_set_terrain(with.world, with.cell.x, with.cell.y, &(ath_terrain){volume, volume % 3 == 0}); break;
    default: ath_pour_fluid(with.world, fluid, volume, with.cell.x, with.cell.y); break;
    }
}

static void act(call with) {
    const int32_t dx = (int32_t)pick_below(with.input, 3) - 1;
    const int32_t dy = pick_rarely(with.input) ? INT32_MIN : (int32_t)pick_below(with.input, 3) - 1;
    const ath_entity item = pick_entity(with.input, with.world, ATH_CARRIED);
    switch (pick_below(with.input, 8)) {
    case 0: ath_give(with.world, pick_entity(with.input, with.world, ATH_INVENTORY), with.thing); break;
    case 1: ath_drop(with.world, item); break;
    case 2: ath_hold(with.world, with.actor, item); break;
    case 3: ath_end_turn(with.world, with.actor); break;
    case 4: ath_advance_until_ready(with.world, with.actor, ATH_SECOND); break;
    default: ath_walk(with.world, with.actor, dx, dy, NULL); break;
    }
}

static void survey(call with) {
    const ath_cell goal = pick_cell(with.input);
    const ath_window window = {goal.x, goal.y, WINDOW, WINDOW};
    ath_path_def def = ath_default_path_def();
    def.walker = with.actor;
    def.hazard_cost = (uint32_t)pick_int(with.input, 200);
    uint32_t costs[WINDOW * WINDOW];
    uint16_t states[WINDOW * WINDOW];
    uint8_t seen[WINDOW * WINDOW];
    ath_cell cells[WINDOW];
    switch (pick_below(with.input, 4)) {
    case 0: ath_find_path(with.world, &def, with.cell, goal, cells, WINDOW, &(ath_path){0}); break;
    case 1: ath_distance_map(with.world, &def, &with.cell, 1, &window, costs); break;
    case 2: ath_field_of_view(with.world, with.cell, pick_float(with.input, 12), &window, seen); break;
    default:
        ath_read_cells(with.world, goal.x, goal.y, WINDOW, WINDOW, states);
        ath_read_floors(with.world, goal.x, goal.y, WINDOW, WINDOW, states);
        ath_read_fluid(with.world, pick_id(with.input, with.world, ATH_KIND_MATERIAL), goal.x, goal.y, WINDOW, WINDOW,
                       states);
    }
}

static void ask(call with) {
    const ath_id spell = pick_id(with.input, with.world, ATH_KIND_SPELL);
    ath_can_see(with.world, with.actor, with.thing);
    ath_distance(with.world, with.actor, with.thing, &(float){0});
    ath_is_aware_of(with.world, with.actor, with.thing);
    ath_get_disposition(with.world, with.actor, with.thing);
    ath_cast_progress(with.world, with.actor);
    ath_cooldown_left(with.world, with.actor, spell);
    ath_global_cooldown_left(with.world, with.actor);
    ath_charges_left(with.world, with.actor, spell);
    ath_recharge_left(with.world, with.actor, spell);
    ath_list_effects_over_time(with.world, with.actor, &(ath_effect_over_time){0}, 1);
    ath_list_cues(with.world, (ath_lasting_cue[4]){0}, 4);
    ath_attribute_value(with.world, with.actor, pick_id(with.input, with.world, ATH_KIND_ATTRIBUTE));
    ath_controller(with.world, with.actor, (ath_control)pick_int(with.input, 13));
    ath_cell_harms(with.world, with.actor, with.cell.x, with.cell.y);
    ath_entities_at(with.world, with.cell.x, with.cell.y, NULL, 0);
    ath_top_fluid(with.world, with.cell.x, with.cell.y);
    ath_thickest_gas(with.world, with.cell.x, with.cell.y);
    ath_watch_component(with.world, pick_id(with.input, with.world, ATH_KIND_COMPONENT), spell % 2);
    ath_want_events(with.world, (ath_event_kind)pick_int(with.input, ATH_EVENT_KIND_COUNT), spell % 2);
}

static void ask_why(call with) {
    ath_event events[4];
    ath_contribution contributions[2];
    ath_keep_history(with.world, (uint32_t)pick_int(with.input, 100));
    ath_trace(with.world, ath_cause_of_death(with.world, with.thing), events, 4);
    ath_trace(with.world, ath_cause_of_fire(with.world, with.thing), events, 4);
    ath_trace(with.world, ath_cause_of_cell_fire(with.world, with.cell.x, with.cell.y), events, 4);
    ath_recall(with.world,
               ath_cause_of_status(with.world, with.actor, pick_id(with.input, with.world, ATH_KIND_STATUS)));
    ath_explain_attribute(with.world, with.actor, pick_id(with.input, with.world, ATH_KIND_ATTRIBUTE), contributions,
                          2);
    ath_explain_maximum(with.world, with.actor, pick_id(with.input, with.world, ATH_KIND_COMPONENT), contributions, 2);
}

// A long wait is no fault, and only slow.
static void advance(call with) {
    const ath_time duration = pick_integer(with.input, ATH_SECOND / 2);
    ath_advance(with.world, duration > ATH_SECOND && duration < INT64_MAX ? 2 * ATH_SECOND : duration);
}

static void keep_a_save(host *game) {
    free(game->save.bytes);
    try_to_save(game->world, &game->save);
}

static void visit_other_world(call with) {
    host *const game = with.game;
    game->other = game->other ? game->other : ath_clone_world(with.world);
    switch (pick_below(with.input, 4)) {
    case 0: ath_copy_world(game->other, with.world); break;
    case 1: ath_copy_world(with.world, game->other); break;
    case 2: ath_transfer(with.world, with.actor, game->other, NULL); break;
    default: ath_transfer(game->other, pick_entity(with.input, game->other, 0), with.world, NULL); break;
    }
}

static void carry_over(call with) {
    host *const game = with.game;
    ath_content *const edition = game->editions[pick_below(with.input, EDITIONS)];
    switch (game->depth ? 0 : pick_below(with.input, 8)) {
    case 0: ath_reload(with.world, edition); break;
    case 1: keep_a_save(game); break;
    case 2: ath_restore(with.world, game->save.bytes, game->save.size); break;
    case 3: audit_host(game); break;
    case 4: ath_hash(with.world); break;
    default: visit_other_world(with); break;
    }
}

void make_a_call(host *game, ath_world *world) {
    static void (*const kinds[])(call) = {advance,
                                          advance,
                                          advance,
                                          cast,
                                          cast,
                                          cast,
                                          cast,
                                          come_or_go,
                                          come_or_go,
                                          write_component,
                                          write_component,
                                          steer_a_cast,
                                          change_vitals,
                                          change_matter,
                                          change_matter,
                                          act,
                                          survey,
                                          ask,
                                          ask_why,
                                          carry_over};
    call with = {game, &game->input, world};
    void (*const kind)(call) = kinds[pick_below(with.input, sizeof kinds / sizeof *kinds)];
    if (kind != advance) {
        with.actor = pick_entity(with.input, world, ATH_CREATURE);
        with.thing = pick_entity(with.input, world, pick_below(with.input, 2) ? ATH_HEALTH : 0);
        with.cell = pick_cell(with.input);
    }
    kind(with);
}

void populate(host *game) {
    static const char *const prefabs[] = {"mage", "mage", "witch", "reed", "cask", "gate", "bell", "ooze"};
    const ath_content *const content = ath_world_content(game->world);
    for (uint32_t i = 0; i < sizeof prefabs / sizeof *prefabs; i++) {
        const uint32_t row = i / 3;
        ath_spawn_at(game->world, ath_find(content, ATH_KIND_PREFAB, prefabs[i]), (float)(63 + i % 3),
                     (float)(15 + row));
    }
}

void play_out(host *game) {
    while (game->world && game->input.at < game->input.end && ath_count(game->world, 0) < MOST_ENTITIES) {
        make_a_call(game, game->world);
    }
}

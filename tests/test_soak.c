// A dungeon with all the stock in it, kept busy for a long time.
#include "support/drawing.h"
#include "support/matter.h"

enum { TICKS = 100000, TICKS_BETWEEN_UPSETS = 200, WIDTH = 24, HEIGHT = 9, CAST = 8, LIQUIDS = 4, FLUIDS = 6 };

static const char *const fluid_names[FLUIDS] = {"water", "oil", "lava", "blood", "steam", "smoke"};

static const char *const picture = "########################\n"
                                   "#......#.......#.......#\n"
                                   "#......+.......#.......#\n"
                                   "#......#.......+.......#\n"
                                   "###+####.......#.......#\n"
                                   "#......####*####.......#\n"
                                   "#......#.......####+####\n"
                                   "#..............+.......#\n"
                                   "########################\n";

static const char *const text =
    "prefabs:\n"
    "  keg: { material: wood, health: 5, blocking: true, container: { holds: { oil: 3 } } }\n"
    "  sentry: { extends: skeleton, inventory: { items: [key] }, asleep: true, behaviour: { sleepsAfter: 10 } }\n"
    "  dozingGolem: { extends: lavaGolem, mass: 2, behaviour: { sleepsAfter: 30 } }";

static const char *const roles[CAST] = {"player", "dozingGolem", "sentry", "sentry", "rat", "rat", "keg", "door"};

typedef struct dungeon {
    ath_world *world;
    uint64_t seed;
    ath_entity cast[CAST];
    uint64_t seen[ATH_EVENT_KIND_COUNT];
} dungeon;

static ath_cell random_open_cell(dungeon *place) {
    ath_cell cell;
    do {
        cell.x = (int32_t)random_below(&place->seed, WIDTH);
        cell.y = (int32_t)random_below(&place->seed, HEIGHT);
    } while (ath_get_passage(place->world, cell.x, cell.y));
    return cell;
}

// Takes away the dead, what they dropped, and the fluids.
static void sweep(dungeon *place) {
    ath_world *const world = place->world;
    for (ath_query query = {.with = {ATH_DEAD}}; ath_next(world, &query);) {
        assert_ok(ath_destroy(world, query.entity));
    }
    for (ath_query query = {.with = {ATH_POSITION}, .without = {ATH_HEALTH, ATH_MUTABLE}}; ath_next(world, &query);) {
        assert_ok(ath_destroy(world, query.entity));
    }
    for (int32_t cell = 0; cell < WIDTH * HEIGHT; cell++) {
        for (ath_id fluid = 0; (fluid = ath_top_fluid(world, cell % WIDTH, cell / WIDTH));) {
            assert_ok(ath_drain_fluid(world, fluid, ATH_MAX_AMOUNT, cell % WIDTH, cell / WIDTH, NULL));
        }
    }
}

static void upset(dungeon *place) {
    ath_world *const world = place->world;
    sweep(place);
    for (uint32_t i = 0; i < CAST; i++) {
        const ath_cell cell = random_open_cell(place);
        if (!ath_exists(world, place->cast[i])) {
            place->cast[i] = spawn_at(world, roles[i], (float)cell.x, (float)cell.y);
        }
    }
    const ath_cell doorway = cell_of(world, place->cast[CAST - 1]);
    assert_ok(ath_move(world, place->cast[0], (float)doorway.x, (float)doorway.y));
    ath_cast_named(world, place->cast[0], "Open", place->cast[CAST - 1]);
    const ath_cell cell = random_open_cell(place);
    pour(world, fluid_names[random_below(&place->seed, LIQUIDS)], 3000, cell.x, cell.y);
    pour(world, fluid_names[random_below(&place->seed, LIQUIDS)], 3000, cell.x, cell.y);
    assert_ok(ath_move(world, place->cast[0], (float)cell.x, (float)cell.y));
    const ath_id spell = 1 + random_below(&place->seed, ath_count_of(ath_world_content(world), ATH_KIND_SPELL));
    ath_cast(world, place->cast[0], spell, place->cast[random_below(&place->seed, CAST)]);
}

static ath_amount volume_in_cells(ath_world *world, ath_id fluid) {
    uint16_t depths[WIDTH * HEIGHT];
    assert_ok(ath_read_fluid(world, fluid, 0, 0, WIDTH, HEIGHT, depths));
    ath_amount sum = 0;
    for (uint32_t cell = 0; cell < WIDTH * HEIGHT; cell++) {
        sum += depths[cell];
    }
    return sum;
}

// Against what is really in the cells and the containers.
static void assert_ledgers_balance(ath_world *world, const ath_id fluids[FLUIDS]) {
    ath_amount held[FLUIDS] = {0};
    for (ath_query query = {.with = {ATH_CONTAINER}}; ath_next(world, &query);) {
        for (uint32_t i = 0; i < FLUIDS; i++) {
            held[i] += ath_contained(world, query.entity, fluids[i]);
        }
    }
    for (uint32_t i = 0; i < FLUIDS; i++) {
        const ath_ledger ledger = ath_get_ledger(world, fluids[i]);
        assert_int_equal(ledger.lying, volume_in_cells(world, fluids[i]));
        assert_int_equal(ledger.held, held[i]);
    }
}

TEST(the_ledger_balances_on_every_tick_and_memory_stays_flat) {
    dungeon place = {world_drawn(picture, text, NULL), 1};
    for (uint32_t i = 0; i < 30; i++) {
        const ath_cell cell = random_open_cell(&place);
        spawn_at(place.world, "grass", (float)cell.x, (float)cell.y);
    }
    ath_id fluids[FLUIDS];
    for (uint32_t i = 0; i < FLUIDS; i++) {
        fluids[i] = id_of(place.world, ATH_KIND_MATERIAL, fluid_names[i]);
    }
    size_t most[2] = {0, 0}; // in the first quarter, and in the rest
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        if (tick % TICKS_BETWEEN_UPSETS == 0) {
            upset(&place);
        }
        assert_ok(ath_advance_ticks(place.world, 1));
        assert_ledgers_balance(place.world, fluids);
        uint32_t count = 0;
        for (const ath_event *event = ath_events(place.world, &count); count--; event++) {
            place.seen[event->kind]++;
        }
        size_t *const peak = &most[tick >= TICKS / 4];
        *peak = ath_world_memory(place.world) > *peak ? ath_world_memory(place.world) : *peak;
    }
    assert_in_range(most[1], 1, most[0] + most[0] / 20);
    static const ath_event_kind expected[] = {ATH_EVENT_DIED,    ATH_EVENT_IGNITED,       ATH_EVENT_EXPLODED,
                                              ATH_EVENT_REACTED, ATH_EVENT_SOAKED,        ATH_EVENT_SPILLED,
                                              ATH_EVENT_MUTATED, ATH_EVENT_OPENED,        ATH_EVENT_STEPPED,
                                              ATH_EVENT_WOKE,    ATH_EVENT_CAST_SUCCEEDED};
    for (uint32_t i = 0; i < COUNT_OF(expected); i++) {
        if (!place.seen[expected[i]]) {
            fail_msg("there was no '%s'", ath_event_name(expected[i]));
        }
    }
    ath_destroy_world(place.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_ledger_balances_on_every_tick_and_memory_stays_flat)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

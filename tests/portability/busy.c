#include "portability/busy.h"

// The last chunks of each row and column are partly outside the map.
enum { WIDTH = 500, HEIGHT = 250, CHUNK_WIDTH = 64, CHUNK_HEIGHT = 16 };
enum { VILLAGES = 6, VILLAGE_WIDTH = 36, VILLAGE_HEIGHT = 14, MOST_CHOICES = 64 };

// clang-format off
static const char village[VILLAGE_HEIGHT][VILLAGE_WIDTH + 1] = {
    "####################################",
    "#,,,,,,,,O,,,,,,s..^..r.#..#/+(#...#",
    "#,,,*,,,,,,,,@,,...^....#z.#!t0#...#",
    "#,,,,,,o,,,,,,,,..#^.G..g..#o(b#...#",
    "#,,O,,,,,,,*,,,,..#^....#..#####...#",
    "#,,,,,,,,,,,,,,,@..^..r.+.....#.z..#",
    "#,,,,,s,,,,,,,,,...^....#.....#....#",
    "#,,,,,,,,,0,,,,,.bbb....#######..r.#",
    "#,,e,,,,,,,,,,,,.b{b..s........O...#",
    "#,,,,,@,,,,,*,,,.bbb.......@.......#",
    "#,,,,,,,,O,,,,,,..=...e............#",
    "#,,,,,,,,,,,,r,,.......o...s.......#",
    "#,,,,,,,,,,,,,,,...........^^^.....#",
    "##############...###################",
};
// clang-format on

static const char *const legend[128] = {
    [','] = "grass",  ['*'] = "bramble",   ['b'] = "bean",        ['e'] = "egg",       ['@'] = "mage",
    ['t'] = "tinker", ['s'] = "skeleton",  ['z'] = "sleeper",     ['r'] = "rat",       ['G'] = "lavaGolem",
    ['+'] = "door",   ['g'] = "gate",      ['/'] = "winch",       ['('] = "item",      ['!'] = "qiPotion",
    ['^'] = "trap",   ['O'] = "oilBarrel", ['0'] = "waterBarrel", ['o'] = "oilBottle", ['{'] = "fountain",
    ['='] = "grate",
};

// A function of its arguments, from 0 up to but not including `limit`.
static uint32_t pick(uint64_t a, uint64_t b, uint32_t limit) {
    uint64_t bits = (a + 1) * UINT64_C(0x9E3779B97F4A7C15) + b;
    bits = (bits ^ bits >> 31U) * UINT64_C(0xD1342543DE82EF95);
    return (uint32_t)((bits >> 32U) * limit >> 32U);
}

static ath_id find(const ath_world *world, ath_kind kind, const char *name) {
    return ath_find(ath_world_content(world), kind, name);
}

// Off the centres of cells, where sums and products would be exact and hide any difference in rounding.
static float within(int32_t cell, int32_t salt) {
    return (float)(cell * 997 + 200 + (int32_t)pick((uint64_t)cell, (uint64_t)salt, 600)) / 997;
}

static ath_entity place(ath_world *world, const char *prefab, int32_t x, int32_t y) {
    const ath_id id = find(world, ATH_KIND_PREFAB, prefab);
    return id ? ath_spawn_at(world, id, within(x, y), within(y, x)) : ath_spawn_named(world, prefab);
}

static bool pour(ath_world *world, const char *fluid, ath_amount units, int32_t x, int32_t y) {
    return ath_get_terrain(world, x, y).solid ||
           ath_pour_fluid(world, find(world, ATH_KIND_MATERIAL, fluid), units * ATH_UNIT, x, y) == ATH_OK;
}

static bool build_wall(ath_world *world, int32_t x, int32_t y) {
    return ath_set_terrain(world, x, y, &(ath_terrain){.solid = true}) == ATH_OK;
}

// Slopes and boulders, below the first row of chunks.
static bool shape_land(ath_world *world) {
    bool is_ok = true;
    for (int32_t y = CHUNK_HEIGHT; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            const ath_terrain terrain = {.floor = (ath_amount)(x % 23) * 31 + (ath_amount)(y % 11) * 57,
                                         .solid = pick((uint64_t)x, (uint64_t)y, 40) == 0};
            is_ok = is_ok && ath_set_terrain(world, x, y, &terrain) == ATH_OK;
        }
    }
    return is_ok;
}

// Around each corner where chunks meet, so that fluid crosses all their edges, and reacts in all of them.
static bool flood_land(ath_world *world) {
    bool is_ok = true;
    for (int32_t y = 2 * CHUNK_HEIGHT; y < HEIGHT; y += CHUNK_HEIGHT) {
        for (int32_t x = CHUNK_WIDTH; x < WIDTH; x += CHUNK_WIDTH) {
            const char *const third = (const char *[]){"oil", "blood", "acid"}[pick((uint64_t)y, (uint64_t)x, 3)];
            is_ok = is_ok && pour(world, "lava", 70, x, y) && pour(world, "water", 260, x - 2, y - 1) &&
                    pour(world, third, 60, x + 3, y) && pour(world, "oil", 40, x + 5, y + 1);
        }
    }
    return is_ok;
}

static bool build_village(ath_world *world, int32_t left) {
    bool is_ok = true;
    for (int32_t y = 0; y < VILLAGE_HEIGHT; y++) {
        for (int32_t x = 0; x < VILLAGE_WIDTH; x++) {
            const char *const prefab = legend[(unsigned char)village[y][x]];
            is_ok = is_ok && (village[y][x] != '#' || build_wall(world, left + x, y)) &&
                    (!prefab || place(world, prefab, left + x, y));
        }
    }
    return is_ok && place(world, "mage", left + 21, 5);
}

// The top right corner, walled off: the abbot, the novice, a barrel, and a cistern of one cell.
static bool build_cell(ath_world *world) {
    bool is_ok = build_wall(world, WIDTH - 6, 0) && build_wall(world, WIDTH - 2, 0);
    for (int32_t x = WIDTH - 6; x < WIDTH; x++) {
        is_ok = is_ok && build_wall(world, x, 1);
    }
    const ath_entity abbot = place(world, "abbot", WIDTH - 5, 0);
    const ath_entity novice = place(world, "novice", WIDTH - 4, 0);
    return is_ok && place(world, "waterBarrel", WIDTH - 3, 0) && pour(world, "water", 3, WIDTH - 1, 0) &&
           ath_cast_named(world, abbot, "Bless", novice) == ATH_ACCEPTED &&
           ath_cast_named(world, abbot, "Vigil", novice) == ATH_ACCEPTED;
}

void busy_define(ath_world_def *def) {
    def->seed = UINT64_C(0xA7A4000000000005);
    def->width = WIDTH;
    def->height = HEIGHT;
}

bool busy_lay_out(ath_world *world) {
    bool is_ok = shape_land(world) && build_cell(world) && flood_land(world);
    for (int32_t i = 0; i < VILLAGES; i++) {
        is_ok = is_ok && build_village(world, i * (VILLAGE_WIDTH + 13));
    }
    return is_ok;
}

static ath_entity pick_target(ath_world *world, ath_entity actor, float reach, uint32_t step) {
    ath_entity near[MOST_CHOICES] = {0};
    uint32_t count = 0;
    ath_query query = {.with = {ATH_SPELLBOOK}};
    while (count < MOST_CHOICES && ath_next(world, &query)) {
        float distance = 0;
        if (ath_distance(world, actor, query.entity, &distance) && distance <= reach) {
            near[count++] = query.entity;
        }
    }
    return near[pick(actor, step, count)];
}

// Casts one of the spells that would be accepted.
static void act(ath_world *world, ath_entity actor, ath_entity target, uint32_t step) {
    const uint32_t spells = ath_count_of(ath_world_content(world), ATH_KIND_SPELL);
    ath_id accepted[MOST_CHOICES] = {0};
    uint32_t count = 0;
    for (ath_id spell = 1; spell <= spells && count < MOST_CHOICES; spell++) {
        accepted[count] = spell;
        count += ath_judge_cast(world, actor, spell, target) == ATH_ACCEPTED;
    }
    if (count) {
        const ath_aim aim = {.spell = accepted[pick(step, actor, count)],
                             .target = target,
                             .power = (float)(70 + pick(step, target, 60)) / 97};
        (void)ath_cast_with(world, &(ath_cast_def){actor, aim});
    }
}

// Keeps the land stirred, and now and then sets a meadow or an oil slick alight.
static bool meddle(ath_world *world, uint32_t step) {
    const int32_t x = (int32_t)pick(step, 1, WIDTH);
    const int32_t y = 2 * CHUNK_HEIGHT + (int32_t)pick(step, 2, HEIGHT - 2 * CHUNK_HEIGHT);
    const int32_t meadow = (int32_t)(step % VILLAGES) * (VILLAGE_WIDTH + 13) + 1 + (int32_t)pick(step, 3, 15);
    return pour(world, "oil", 90, x, y) && ath_ignite_cell(world, x, y, 0) == ATH_OK &&
           pour(world, "steam", 9, x, y - 1) && (step % 5 || ath_ignite_cell(world, meadow, 4, 0) == ATH_OK);
}

bool busy_step(ath_world *world, uint32_t step) {
    ath_query actors = {.with = {find(world, ATH_KIND_COMPONENT, "actor")}};
    while (ath_next(world, &actors)) {
        const float reach = *(const float *)actors.values[0];
        if (pick(actors.entity, step, 9) == 0) {
            (void)ath_release_cast(world, actors.entity);
            (void)ath_walk(world, actors.entity, step % 2 ? 1 : -1, (int32_t)pick(step, 4, 3) - 1, NULL);
        }
        act(world, actors.entity, pick_target(world, actors.entity, reach, step), step);
    }
    return meddle(world, step) && ath_advance(world, BUSY_STEP) == ATH_OK;
}

// A grid of sectors, each a drawn room or a grown cave, joined by a tree of corridors and a few loops.
#include "game/dungeon.h"

#include "game/rooms.h"

#include <stdlib.h>
#include <string.h>

enum { ACROSS = 4, DOWN = 3, SECTORS = ACROSS * DOWN, PITCH_X = ROOM_WIDTH + 1, PITCH_Y = ROOM_HEIGHT + 1 };
enum { WIDTH = ACROSS * PITCH_X + 1, HEIGHT = DOWN * PITCH_Y + 1 };
enum { CAVE_MEADOW = ROOM_COUNT, CAVE_LAKE, CAVE_LAVA, CAVE_SEEP };

typedef struct dungeon {
    uint64_t random;
    char cells[HEIGHT][WIDTH];
    bool is_reached[HEIGHT][WIDTH];
    int kinds[SECTORS];
    ath_cell start, key;
} dungeon;

typedef struct cave_style {
    char core, shore;       // of its pool; 0 for no pool
    const char *ground;     // by turns, in patches
    const char *scattering; // each once
} cave_style;

static const cave_style cave_styles[] = {
    {0, 0, ";;,*,.", "rrw"}, {'~', '-', ";,,..", "rw!"}, {'L', 'L', ".", "Gr"}, {'o', 'o', ",...", "sbr"}};

static int roll(dungeon *map, int sides) {
    map->random = map->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int)((map->random >> 33U) % (uint64_t)sides);
}

static ath_cell corner_of(int sector) {
    return (ath_cell){sector % ACROSS * PITCH_X + 1, sector / ACROSS * PITCH_Y + 1};
}

static ath_cell middle_of(int sector) {
    return (ath_cell){corner_of(sector).x + ROOM_WIDTH / 2, corner_of(sector).y + ROOM_HEIGHT / 2};
}

static void shuffle(dungeon *map, int *items, int count) {
    for (int i = count - 1; i > 0; i--) {
        const int other = roll(map, i + 1);
        const int held = items[i];
        items[i] = items[other];
        items[other] = held;
    }
}

static void draw_room(dungeon *map, int sector) {
    const ath_cell corner = corner_of(sector);
    const bool is_mirrored = roll(map, 2);
    const bool is_flipped = roll(map, 2);
    for (int y = 0; y < ROOM_HEIGHT; y++) {
        const char *const row = game_rooms[map->kinds[sector]][is_flipped ? ROOM_HEIGHT - 1 - y : y];
        for (int x = 0; x < ROOM_WIDTH; x++) {
            map->cells[corner.y + y][corner.x + x] = row[is_mirrored ? ROOM_WIDTH - 1 - x : x];
        }
    }
}

// Random heights, blurred into hills. They lie about 0, mostly within 100 of it.
static void make_hills(dungeon *map, int hills[ROOM_HEIGHT][ROOM_WIDTH]) {
    int rough[ROOM_HEIGHT + 2][ROOM_WIDTH + 2];
    for (int y = 0; y < ROOM_HEIGHT + 2; y++) {
        for (int x = 0; x < ROOM_WIDTH + 2; x++) {
            rough[y][x] = roll(map, 61) - 30;
        }
    }
    for (int y = 0; y < ROOM_HEIGHT; y++) {
        for (int x = 0; x < ROOM_WIDTH; x++) {
            hills[y][x] = 0;
            for (int near = 0; near < 9; near++) {
                hills[y][x] += rough[y + near / 3][x + near % 3];
            }
        }
    }
}

// On plain ground, if any is found.
static ath_cell scatter(dungeon *map, int sector, char letter) {
    for (int tries = 0; tries < 200; tries++) {
        const int x = corner_of(sector).x + roll(map, ROOM_WIDTH);
        const int y = corner_of(sector).y + roll(map, ROOM_HEIGHT);
        if (map->cells[y][x] == '.' || map->cells[y][x] == ',') {
            map->cells[y][x] = letter;
            return (ath_cell){x, y};
        }
    }
    return (ath_cell){0, 0};
}

static void grow_cave(dungeon *map, int sector) {
    const cave_style *const style = &cave_styles[map->kinds[sector] - CAVE_MEADOW];
    const int patches = (int)strlen(style->ground);
    int rock[ROOM_HEIGHT][ROOM_WIDTH];
    int soil[ROOM_HEIGHT][ROOM_WIDTH];
    make_hills(map, rock);
    make_hills(map, soil);
    for (int y = 0; y < ROOM_HEIGHT; y++) {
        for (int x = 0; x < ROOM_WIDTH; x++) {
            const int dx = x - ROOM_WIDTH / 2;
            const int dy = y - ROOM_HEIGHT / 2;
            const int out = dx * dx * 4 + dy * dy * 7; // about 300 at the middle of each side
            const int pool = style->core ? out + soil[y][x] / 3 : 1000;
            const int patch = LESSER(GREATER((soil[y][x] + 90) * patches / 180, 0), patches - 1);
            const char ground = style->ground[patch];
            const int plant = ground == '*' && roll(map, 3) ? ';' : ground;
            const int open = pool < 45 ? style->core : pool < 85 ? style->shore : plant;
            map->cells[corner_of(sector).y + y][corner_of(sector).x + x] = (char)(out + rock[y][x] > 320 ? '#' : open);
        }
    }
    for (const char *letter = style->scattering; *letter; letter++) {
        scatter(map, sector, *letter);
    }
}

static void dig(dungeon *map, ath_cell from, ath_cell step) {
    for (int i = 1; i < ROOM_HEIGHT / 2 && map->cells[from.y + step.y * i][from.x + step.x * i] == '#'; i++) {
        map->cells[from.y + step.y * i][from.x + step.x * i] = '.';
    }
}

// Two caves run into each other; a room has a door.
static void join(dungeon *map, int first, int second) {
    const ath_cell step = {second == first + 1, second != first + 1};
    const ath_cell gate = {(middle_of(first).x + middle_of(second).x) / 2,
                           (middle_of(first).y + middle_of(second).y) / 2};
    const bool is_wild = map->kinds[first] >= CAVE_MEADOW && map->kinds[second] >= CAVE_MEADOW;
    const bool is_locked = map->kinds[first] == ROOM_VAULT || map->kinds[second] == ROOM_VAULT;
    const int spread = is_wild ? 1 + roll(map, 2) : 0;
    for (int side = -spread; side <= spread; side++) {
        const ath_cell at = {gate.x + side * step.y, gate.y + side * step.x};
        map->cells[at.y][at.x] = (char)(is_locked ? 'X' : is_wild ? '.' : '+');
        dig(map, at, step);
        dig(map, at, (ath_cell){-step.x, -step.y});
    }
}

// Each edge is a sector and the side, right or below, that it opens to. The vault gets one way in.
static void join_sectors(dungeon *map) {
    int edges[SECTORS * 2];
    int groups[SECTORS];
    bool has_vault_door = false;
    for (int i = 0; i < SECTORS * 2; i++) {
        edges[i] = i;
        groups[i / 2] = i / 2;
    }
    shuffle(map, edges, SECTORS * 2);
    for (int i = 0; i < SECTORS * 2; i++) {
        const int first = edges[i] / 2;
        const int second = first + (edges[i] % 2 ? ACROSS : 1);
        if (second >= SECTORS || (second == first + 1 && second % ACROSS == 0)) {
            continue;
        }
        const bool is_vault = map->kinds[first] == ROOM_VAULT || map->kinds[second] == ROOM_VAULT;
        const int joined = groups[second];
        if (is_vault ? has_vault_door : groups[first] == joined && roll(map, 3) == 0) {
            continue;
        }
        has_vault_door |= is_vault;
        join(map, first, second);
        for (int sector = 0; sector < SECTORS; sector++) {
            groups[sector] = groups[sector] == joined ? groups[first] : groups[sector];
        }
    }
}

// As far as one can walk in safety without the key.
static void explore(dungeon *map) {
    ath_cell queue[WIDTH * HEIGHT] = {map->start};
    for (int next = 0, count = 1; next < count; next++) {
        for (int side = 0; side < 4 && map->cells[queue[next].y][queue[next].x] != 'X'; side++) {
            const ath_cell at = {queue[next].x + (side == 0) - (side == 1), queue[next].y + (side == 2) - (side == 3)};
            if (!map->is_reached[at.y][at.x] && strchr(game_footing, map->cells[at.y][at.x])) {
                map->is_reached[at.y][at.x] = true;
                queue[count++] = at;
            }
        }
    }
}

static bool is_sound(dungeon *map) {
    explore(map);
    bool is_whole = map->is_reached[map->key.y][map->key.x];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            is_whole &= map->is_reached[y][x] || !strchr("+X/G", map->cells[y][x]);
        }
    }
    return is_whole;
}

static bool try_layout(dungeon *map) {
    static const int kinds[SECTORS] = {ROOM_CAMP,   ROOM_VAULT,  ROOM_STORE, ROOM_DAM,  ROOM_CRYPT, ROOM_LIBRARY,
                                       CAVE_MEADOW, CAVE_MEADOW, CAVE_LAKE,  CAVE_LAKE, CAVE_LAVA,  CAVE_SEEP};
    *map = (dungeon){.random = map->random};
    memset(map->cells, '#', sizeof map->cells);
    memcpy(map->kinds, kinds, sizeof kinds);
    shuffle(map, map->kinds, SECTORS);
    for (int sector = 0; sector < SECTORS; sector++) {
        (map->kinds[sector] < CAVE_MEADOW ? draw_room : grow_cave)(map, sector);
        map->start = map->kinds[sector] == ROOM_CAMP ? middle_of(sector) : map->start;
        map->key = map->kinds[sector] == ROOM_CRYPT ? scatter(map, sector, 'k') : map->key;
    }
    map->cells[map->start.y][map->start.x] = '.';
    join_sectors(map);
    return is_sound(map);
}

void game_generate_dungeon(game_buffer *out, uint32_t seed, bool sets_tick) {
    dungeon map = {.random = seed};
    while (!try_layout(&map)) {
    }
    game_put(out, sets_tick ? "settings: { tick: 0.25 }\n\n" : "");
    game_print(out, "scenario:\n  seed: %lu\n  map: |\n", (unsigned long)seed);
    for (int y = 0; y < HEIGHT; y++) {
        game_print(out, "    %.*s\n", WIDTH, map.cells[y]);
    }
    game_put(out, "  fill: { floor: 2 }\n  legend:\n");
    game_put(out, game_legend);
    game_print(out, "  entities:\n    alchemist: { at: [%d, %d], extends: adventurer }\n", (int)map.start.x,
               (int)map.start.y);
    game_put(out, "  steps:\n    - say: The philosopher's stone lies in a locked vault. The key is in the crypt.\n");
    game_put(out, "  goal:\n    when: { alchemist.carries.philosophersStone: { min: 1 } }\n"
                  "    say: The philosopher's stone is yours, and the great work is done.\n");
}

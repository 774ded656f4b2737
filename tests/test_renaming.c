// No code names content: with every stock material, damage type and spell renamed, the same things happen.
#include "read/stock.h"
#include "support/loading.h"

#include <ctype.h>
#include <stdlib.h>

enum { SIDE = 12, ACTORS = 24, MOVES = 1500, MOST_FILES = 64, MOST_SPELLS = 256 };

static const char prefix[] = "zz";
static const ath_kind renamed_kinds[] = {ATH_KIND_MATERIAL, ATH_KIND_DAMAGE_TYPE, ATH_KIND_SPELL};

typedef struct cursor {
    const char *section, *line, *at;
} cursor;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool has_before(cursor place, const char *words) {
    const char *const found = strstr(place.line, words);
    return found && found < place.at;
}

// Some damage types are spelt like keys, such as 'qi', so they are known by where they stand.
static bool can_name(cursor place, ath_kind kind) {
    if (kind != ATH_KIND_DAMAGE_TYPE) {
        return !starts_with(place.section, "constants:");
    }
    const char key[] = "damageType: ";
    return starts_with(place.section, "damageTypes:") || has_before(place, "damageTaken") ||
           ((size_t)(place.at - place.line) >= strlen(key) && starts_with(place.at - strlen(key), key));
}

// The length of the longest name that stands here, or 0.
static size_t name_at(const ath_content *stock, cursor place) {
    size_t longest = 0;
    const bool begins_word = place.at > place.line && !isalnum((unsigned char)place.at[-1]) && place.at[-1] != '.';
    for (size_t i = 0; begins_word && i < COUNT_OF(renamed_kinds); i++) {
        for (ath_id id = 1; id <= ath_count_of(stock, renamed_kinds[i]); id++) {
            const char *const name = ath_name_of(stock, renamed_kinds[i], id);
            if (starts_with(place.at, name) && !isalnum((unsigned char)place.at[strlen(name)]) &&
                strlen(name) > longest && can_name(place, renamed_kinds[i])) {
                longest = strlen(name);
            }
        }
    }
    return longest;
}

static char *renamed_text(const ath_content *stock, const char *text) {
    char *const renamed = calloc(strlen(text) + 1, sizeof prefix);
    char *end = renamed;
    for (cursor place = {text, text, text}; *place.at;) {
        place.section = place.at == place.line && isalpha((unsigned char)*place.at) ? place.at : place.section;
        const size_t length = name_at(stock, place);
        end += length ? sprintf(end, "%s%.*s", prefix, (int)length, place.at) : sprintf(end, "%c", *place.at);
        place.at += length ? length : 1;
        place.line = place.at[-1] == '\n' ? place.at : place.line;
    }
    return renamed;
}

static ath_content *renamed_stock(const ath_content *stock) {
    ath_source sources[MOST_FILES];
    char *texts[MOST_FILES];
    assert_true(ath_stock_file_count <= MOST_FILES);
    for (uint32_t i = 0; i < ath_stock_file_count; i++) {
        texts[i] = renamed_text(stock, ath_stock_files[i].text);
        sources[i] = (ath_source){ath_stock_files[i].path, texts[i], strlen(texts[i])};
    }
    ath_content *const content = ath_create_content(&(ath_content_def){.stock = false});
    (void)ath_load(content, sources, ath_stock_file_count);
    assert_diagnostics(content, "");
    for (uint32_t i = 0; i < ath_stock_file_count; i++) {
        free(texts[i]);
    }
    for (size_t i = 0; i < COUNT_OF(renamed_kinds); i++) {
        assert_int_equal(ath_count_of(content, renamed_kinds[i]), ath_count_of(stock, renamed_kinds[i]));
        for (ath_id id = 1; id <= ath_count_of(content, renamed_kinds[i]); id++) {
            assert_true(starts_with(ath_name_of(content, renamed_kinds[i], id), prefix));
        }
    }
    return content;
}

typedef struct game {
    ath_world *world;
    uint64_t dice;
    ath_entity actors[ACTORS];
} game;

static ath_id any(game *play, ath_kind kind) {
    return 1 + random_below(&play->dice, ath_count_of(ath_world_content(play->world), kind));
}

// Any prefab, of any material now and then, that knows every spell.
static ath_entity new_actor(game *play, ath_cell cell) {
    ath_world *const world = play->world;
    const ath_entity actor = ath_spawn_at(world, any(play, ATH_KIND_PREFAB), (float)cell.x, (float)cell.y);
    ath_spellbook_entry all[MOST_SPELLS];
    const uint32_t count = ath_count_of(ath_world_content(world), ATH_KIND_SPELL);
    assert_true(count <= MOST_SPELLS);
    for (uint32_t i = 0; i < count; i++) {
        all[i] = (ath_spellbook_entry){i + 1};
    }
    assert_ok(ath_set(world, actor, ATH_SPELLBOOK, &(ath_spellbook){ath_make_list(world, all, count, sizeof *all)}));
    assert_ok(ath_set(world, actor, ATH_PARTICIPANT, NULL));
    if (random_below(&play->dice, 2)) {
        assert_ok(ath_set(world, actor, ATH_MATERIAL, &(ath_id){any(play, ATH_KIND_MATERIAL)}));
    }
    return actor;
}

static void make_a_move(game *play) {
    ath_world *const world = play->world;
    const int32_t x = (int32_t)random_below(&play->dice, SIDE);
    const ath_cell cell = {x, (int32_t)random_below(&play->dice, SIDE)};
    ath_entity *const actor = &play->actors[random_below(&play->dice, ACTORS)];
    const ath_entity other = play->actors[random_below(&play->dice, ACTORS)];
    if (!ath_is_alive(world, *actor)) {
        ath_destroy(world, *actor);
        *actor = new_actor(play, cell);
    }
    switch (random_below(&play->dice, 9)) {
    case 0: ath_pour_fluid(world, any(play, ATH_KIND_MATERIAL), 2 * ATH_UNIT, cell.x, cell.y); break;
    case 1: ath_ignite_cell(world, cell.x, cell.y, other); break;
    case 2: ath_damage(world, *actor, 9 * ATH_UNIT, any(play, ATH_KIND_DAMAGE_TYPE), other); break;
    case 3: ath_move(world, *actor, (float)cell.x, (float)cell.y); break;
    case 4: ath_apply_status(world, *actor, any(play, ATH_KIND_STATUS), other); break;
    default: ath_cast(world, *actor, any(play, ATH_KIND_SPELL), other); break;
    }
    wait_for(world, 0.2);
}

TEST(renaming_the_stock_changes_nothing_that_happens) {
    ath_content *const stock = ath_create_content(NULL);
    ath_content *const renamed = renamed_stock(stock);
    uint32_t seen[ATH_EVENT_KIND_COUNT] = {0};
    ath_world_def def = ath_default_world_def();
    def.width = def.height = SIDE;
    for (def.seed = 1; def.seed <= 4; def.seed++) {
        game plain = {ath_create_world(stock, &def), def.seed};
        game other = {ath_create_world(renamed, &def), def.seed};
        for (uint32_t move = 0; move < MOVES; move++) {
            make_a_move(&plain);
            make_a_move(&other);
            uint32_t count = 0;
            uint32_t other_count = 0;
            const ath_event *const events = ath_events(plain.world, &count);
            const ath_event *const other_events = ath_events(other.world, &other_count);
            assert_int_equal(count, other_count);
            assert_memory_equal(events, other_events, count * sizeof *events);
            for (uint32_t i = 0; i < count; i++) {
                seen[events[i].kind]++;
            }
        }
        ath_destroy_world(plain.world);
        ath_destroy_world(other.world);
    }
    const ath_event_kind expected[] = {ATH_EVENT_DIED,   ATH_EVENT_BURNT_OUT,    ATH_EVENT_REACTED,
                                       ATH_EVENT_IMPACT, ATH_EVENT_STATUS_ENDED, ATH_EVENT_SPILLED};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        if (!seen[expected[i]]) {
            fail_msg("the play never came to '%s'", ath_event_name(expected[i]));
        }
    }
    ath_destroy_content(stock);
    ath_destroy_content(renamed);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(renaming_the_stock_changes_nothing_that_happens)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/menagerie.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_TEXT = 16384, DEEPEST_MEDDLING = 3 };

static void meddle(ath_world *world) {
    host *const game = ath_world_user(world);
    if (game && game->is_meddling && game->depth < DEEPEST_MEDDLING && pick_below(&game->input, 4) == 1) {
        game->depth++;
        make_a_call(game, world);
        game->depth--;
    }
}

static void on_write(ath_world *world, ath_entity entity, const void *before, void *after, void *user) {
    (void)entity, (void)before, (void)after, (void)user;
    meddle(world);
}

static void on_period(ath_world *world, ath_time elapsed, void *user) {
    (void)elapsed, (void)user;
    meddle(world);
}

static ath_outcome land_meddle(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)landing, (void)arguments, (void)user;
    meddle(world);
    return ATH_DONE;
}

static ath_outcome land_linger(ath_world *world, const ath_landing *landing, const void *arguments, void *user) {
    (void)world, (void)landing, (void)arguments, (void)user;
    return ATH_PENDING;
}

static void on_blow(ath_world *world, ath_blow *blow, void *user) {
    host *const game = user;
    blow->amount = game->is_meddling ? pick_integer(&game->input, 5 * ATH_UNIT) : blow->amount;
    meddle(world);
}

static void on_cast(ath_world *world, ath_cast_def *cast, void *user) {
    host *const game = user;
    if (game->is_meddling && pick_rarely(&game->input)) {
        cast->aim.target = pick_entity(&game->input, world, 0);
        cast->aim.power = pick_float(&game->input, 2);
    }
    meddle(world);
}

static void on_decision(ath_world *world, ath_entity creature, ath_intent *intent, void *user) {
    (void)creature;
    host *const game = user;
    if (game->is_meddling && pick_rarely(&game->input)) {
        intent->kind = (ath_intent_kind)pick_below(&game->input, 8);
        intent->spell = pick_id(&game->input, world, ATH_KIND_SPELL);
        intent->target = pick_entity(&game->input, world, 0);
        intent->cell.x = pick_int(&game->input, 70);
    }
    meddle(world);
}

static float on_distance(ath_world *world, ath_entity from, ath_entity to, void *user) {
    (void)from, (void)to;
    host *const game = user;
    meddle(world);
    return game->is_meddling ? pick_float(&game->input, 3) : 1;
}

static bool on_sight(ath_world *world, ath_entity from, ath_entity to, void *user) {
    (void)user;
    meddle(world);
    return (from + to) % 8;
}

static uint32_t on_neighbours(ath_world *world, ath_entity entity, ath_entity *found, uint32_t capacity, void *user) {
    host *const game = user;
    meddle(world);
    for (uint32_t i = 0; i < 2 && i < capacity; i++) {
        found[i] = game->is_meddling ? pick_entity(&game->input, world, 0) : entity + i;
    }
    return 2;
}

static uint32_t on_area(ath_world *world, const ath_area *area, ath_entity *found, uint32_t capacity, void *user) {
    return on_neighbours(world, area->centre, found, capacity, user);
}

// Keeps one side of each `<this|that>`.
static void read_edition(uint32_t edition, char text[LONGEST_TEXT]) {
    FILE *const file = fopen(PROJECT_DIR "/tests/support/menagerie.yaml", "rb");
    REQUIRE(file, NULL);
    size_t length = 0;
    uint32_t edits = 0;
    bool is_kept = true;
    for (int letter = 0; (letter = fgetc(file)) != EOF && length < LONGEST_TEXT - 1;) {
        if (letter == '<') {
            is_kept = edition < 2 ? !edition : (++edits * 5 / 3 + edition) % 2;
        } else if (letter == '|' || letter == '>') {
            is_kept = letter == '>' || !is_kept;
        } else if (is_kept) {
            text[length++] = (char)letter;
        }
    }
    text[length] = 0;
    REQUIRE(feof(file) && !fclose(file), NULL);
}

void register_effects(ath_content *content) {
    ath_register_effect(content, &(ath_effect_def){"meddle", .apply = land_meddle});
    ath_register_effect(content, &(ath_effect_def){"linger", .apply = land_linger, .is_verb = true});
}

static ath_content *load_edition(uint32_t edition) {
    ath_content *const content = ath_create_content(NULL);
    register_effects(content);
    ath_register_system(content,
                        &(ath_system_def){"meddling", on_period, .schedule = ATH_EVERY_PERIOD, .period = 300000});
    for (ath_id id = 1; edition % 2 && id <= ath_count_of(content, ATH_KIND_COMPONENT); id++) {
        ath_register_hook(content, id, on_write, NULL);
    }
    char text[LONGEST_TEXT];
    read_edition(edition, text);
    const ath_result result = ath_load_text(content, "menagerie.yaml", text);
    uint32_t count = 0;
    for (const ath_diagnostic *each = ath_diagnostics(content, &count); result != ATH_OK && count--; each++) {
        (void)fprintf(stderr, "%s\n", each->text);
    }
    REQUIRE(result == ATH_OK, NULL);
    return content;
}

void load_editions(ath_content *editions[EDITIONS]) {
    for (uint32_t i = 0; i < EDITIONS; i++) {
        editions[i] = load_edition(i);
    }
}

void destroy_editions(ath_content *editions[EDITIONS]) {
    for (uint32_t i = 0; i < EDITIONS; i++) {
        ath_destroy_content(editions[i]);
    }
}

void start_host(host *game, ath_content *const *editions, tape input, ath_allocator allocator) {
    *game = (host){editions, .def = ath_default_world_def(), .input = input, .is_trusted = true};
    ath_content *const content = editions[pick_below(&game->input, EDITIONS)];
    game->def.allocator = allocator;
    game->def.user = game;
    game->is_meddling = pick_below(&game->input, 2);
    if (pick_below(&game->input, 2)) {
        game->def.rules = (ath_rule_hooks){on_blow, on_cast, on_decision, game};
    }
    if (pick_below(&game->input, 4) == 3) {
        game->def.space = (ath_space_hooks){on_distance, on_sight, on_area, on_neighbours, game};
    }
    if (pick_below(&game->input, 8) != 7) {
        game->def.width = 70;
        game->def.height = 20;
    }
    game->world = ath_create_world(content, &game->def);
}

void stop_host(host *game) {
    ath_destroy_world(game->world);
    ath_destroy_world(game->other);
    free(game->save.bytes);
}

void audit_host(host *game) {
    const bool was_meddling = game->is_meddling;
    game->is_meddling = false;
    ath_world *const worlds[] = {game->world, game->other};
    for (uint32_t i = 0; game->is_trusted && i < 2 && worlds[i]; i++) {
        audit_ledgers(worlds[i]);
        audit_save(worlds[i], &game->def, ATH_SECOND / 2);
    }
    game->is_meddling = was_meddling;
}

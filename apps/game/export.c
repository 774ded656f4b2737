// Writes the scene as a scenario: a letter for each different cell, and a prefab for each different changed thing.
#include "game/goal.h"
#include "game/omissions.h"
#include "scenario/steps.h"

#include <string.h>

typedef struct scene {
    const game_session *game;
    game_comparer comparer;
    game_buffer prefabs, map, legend, entities, steps, goal;
    game_buffer recipe, changes;
    scn_table letters, variants; // by the hash of their text
    scn_table strays;            // an entity that is listed without a name -> the number in the one that it is given
    uint32_t letter_count, variant_count, stray_count;
    bool has_failed;
} scene;

static uint64_t hash_of(const game_buffer *text, uint64_t start) {
    return scn_hash_bytes(start << 32U, game_text(text), text->length);
}

static const char *prefab_name(const scene *out, ath_id prefab) {
    return ath_name_of(out->game->content, ATH_KIND_PREFAB, prefab);
}

static text_line variant_name(const scene *out, ath_id base, uint32_t number) {
    text_line name = {0};
    text_format(&name, "%.200s%s%u", base ? prefab_name(out, base) : "thing", "Variant", (unsigned)number);
    return name;
}

static void write_definition(const scene *out, game_buffer *to, ath_id base, const char *changes) {
    game_put(to, base ? ": { extends: " : ": { ");
    (base ? game_put_quoted : game_put)(to, prefab_name(out, base));
    game_put(to, base || !*changes ? changes : changes + 2);
    game_put(to, " }\n");
}

static bool needs_steps(const game_session *game, ath_entity entity) {
    uint32_t count = 0;
    const ath_active_status *const statuses = game_statuses_of(game, entity, &count);
    bool needs = false;
    for (uint32_t i = 0; i < count; i++) {
        needs |= game_can_apply(game, &statuses[i]);
    }
    for (ath_id id = 1; count && id <= ath_count_of(game->content, ATH_KIND_COMPONENT); id++) {
        needs |= game_is_overfull(game, entity, id);
    }
    return needs;
}

// A step can only act on what has a name.
static bool goes_on_map(const game_session *game, ath_entity entity) {
    ath_cell cell;
    return !scn_is_named(game->run, entity) && game_cell_of(game, entity, &cell) && !needs_steps(game, entity);
}

// Without a `name`, it would be called by the one that the file makes up for it.
static void keep_title(scene *out, ath_entity entity, ath_id base) {
    if (base && !ath_has(out->game->world, entity, ATH_NAME)) {
        game_put(&out->changes, ", name: ");
        game_put_quoted(&out->changes, prefab_name(out, base));
    }
}

static void write_spawn(scene *out, ath_entity entity) {
    const ath_id base = game_base_of(out->game, entity);
    game_truncate(&out->changes, 0);
    game_write_changes(&out->comparer, entity, &out->changes);
    if (base && !out->changes.length) {
        game_put_quoted(&out->recipe, prefab_name(out, base));
        return;
    }
    keep_title(out, entity, base);
    const uint64_t hash = hash_of(&out->changes, base);
    if (!scn_table_get(&out->variants, hash)) {
        while (ath_find(out->game->content, ATH_KIND_PREFAB, variant_name(out, base, ++out->variant_count).text)) {
        }
        out->has_failed |= !scn_table_put(&out->variants, hash, out->variant_count);
        game_put(&out->prefabs, "  ");
        game_put_quoted(&out->prefabs, variant_name(out, base, out->variant_count).text);
        write_definition(out, &out->prefabs, base, game_text(&out->changes));
    }
    game_put_quoted(&out->recipe, variant_name(out, base, scn_table_get(&out->variants, hash)).text);
}

// Writes ", key: value" for each thing that the cell starts with.
static void write_recipe(scene *out, ath_cell cell, ath_terrain terrain) {
    const game_session *const game = out->game;
    game_buffer *const recipe = &out->recipe;
    game_truncate(recipe, 0);
    game_put(recipe, terrain.solid ? ", solid: true" : "");
    if (terrain.floor) {
        game_print(recipe, ", floor: %.15g", (double)terrain.floor / ATH_UNIT);
    }
    uint32_t written = 0;
    for (ath_id id = 1; id <= ath_count_of(game->content, ATH_KIND_MATERIAL); id++) {
        const ath_amount depth = ath_fluid_depth(game->world, id, cell.x, cell.y);
        if (depth) {
            game_put(recipe, written++ ? ", " : ", pour: { ");
            game_put_quoted(recipe, ath_name_of(game->content, ATH_KIND_MATERIAL, id));
            game_print(recipe, ": %.15g", (double)depth / ATH_UNIT);
        }
    }
    game_put(recipe, written ? " }" : "");
    ath_entity found[1024];
    const uint32_t count = ath_entities_at(game->world, cell.x, cell.y, found, COUNT_OF(found));
    out->comparer.left_out += count - LESSER(count, (uint32_t)COUNT_OF(found));
    written = 0;
    for (uint32_t i = 0; i < count && i < COUNT_OF(found); i++) {
        if (game_is_listed(game, found[i]) && goes_on_map(game, found[i])) {
            game_put(recipe, written++ ? ", " : ", spawn: [");
            write_spawn(out, found[i]);
        }
    }
    game_put(recipe, written ? "]" : "");
}

// ASCII, then Latin letters, then as many others as a scene can need.
static uint32_t nth_letter(uint32_t nth) {
    static const char plain[] = "_,;~-=+*%abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    const uint32_t plain_count = sizeof plain - 1;
    const uint32_t latin_count = 0x250 - 0xC0;
    return nth < plain_count                 ? (uint32_t)plain[nth]
           : nth < plain_count + latin_count ? 0xC0 + nth - plain_count
                                             : 0x10000 + nth - plain_count - latin_count;
}

static uint32_t letter_for(scene *out, ath_cell cell) {
    write_recipe(out, cell, ath_get_terrain(out->game->world, cell.x, cell.y));
    if (!out->recipe.length || strcmp(game_text(&out->recipe), ", solid: true") == 0) {
        return out->recipe.length ? '#' : '.';
    }
    const uint64_t hash = hash_of(&out->recipe, 0);
    if (!scn_table_get(&out->letters, hash)) {
        char bytes[5];
        const uint32_t letter = nth_letter(out->letter_count++);
        out->has_failed |= letter > 0x10FFFD || !scn_table_put(&out->letters, hash, letter);
        game_print(&out->legend, "    \"%s\": {", text_encode(letter, bytes));
        game_put(&out->legend, game_text(&out->recipe) + 1);
        game_put(&out->legend, " }\n");
    }
    return scn_table_get(&out->letters, hash);
}

static void write_cells(scene *out) {
    const ath_cell size = ath_grid_size(out->game->world);
    for (int32_t y = 0; y < size.y && !out->has_failed; y++) {
        game_put(&out->map, "    ");
        for (int32_t x = 0; x < size.x; x++) {
            char bytes[5];
            game_put(&out->map, text_encode(letter_for(out, (ath_cell){x, y}), bytes));
            if (ath_cause_of_cell_fire(out->game->world, x, y)) {
                game_print(&out->steps, "    - ignite: [%d, %d]\n", (int)x, (int)y);
            }
        }
        game_put(&out->map, "\n");
    }
}

static text_line stray_name(const scene *out, ath_entity entity, uint32_t number) {
    text_line name = {0};
    text_format(&name, "%.200s #%u", scn_title_of(out->game->run, entity), (unsigned)number);
    return name;
}

static void name_stray(scene *out, ath_entity entity) {
    while (scn_find_entity(&out->game->run->outline, stray_name(out, entity, ++out->stray_count).text)) {
    }
    out->has_failed |= !scn_table_put(&out->strays, entity, out->stray_count);
}

static void write_name(const scene *out, game_buffer *to, ath_entity entity) {
    const uint32_t number = scn_table_get(&out->strays, entity);
    const text_line stray = stray_name(out, entity, number);
    game_put_quoted(to, number ? stray.text : scn_name_of(out->game->run, entity));
}

static void write_entities(scene *out) {
    const game_session *const game = out->game;
    for (ath_query query = {0}; ath_next(game->world, &query);) {
        if (!game_is_listed(game, query.entity) || goes_on_map(game, query.entity)) {
            continue;
        }
        const ath_id base = game_base_of(game, query.entity);
        const ath_position *const at = ath_get(game->world, query.entity, ATH_POSITION);
        game_truncate(&out->changes, 0);
        if (at) {
            game_print(&out->changes, ", at: [%.9g, %.9g, %.9g, %.9g]", (double)at->x, (double)at->y, (double)at->z,
                       (double)at->facing);
        }
        game_write_changes(&out->comparer, query.entity, &out->changes);
        if (!scn_is_named(game->run, query.entity)) {
            name_stray(out, query.entity);
            keep_title(out, query.entity, base);
        }
        game_put(&out->entities, "    ");
        write_name(out, &out->entities, query.entity);
        write_definition(out, &out->entities, base, game_text(&out->changes));
    }
}

static void write_application(scene *out, ath_entity owner, const ath_active_status *status) {
    const game_session *const game = out->game;
    game_put(&out->steps, "    - apply: { who: ");
    write_name(out, &out->steps, owner);
    game_put(&out->steps, ", status: ");
    game_put_quoted(&out->steps, ath_name_of(game->content, ATH_KIND_STATUS, status->status));
    if (game_is_listed(game, status->source) && !goes_on_map(game, status->source)) {
        game_put(&out->steps, ", from: ");
        write_name(out, &out->steps, status->source);
    }
    if (status->stacks > 1) {
        game_print(&out->steps, ", times: %d", (int)LESSER(status->stacks, SCN_MOST_APPLICATIONS));
    }
    game_put(&out->steps, " }\n");
}

static void write_filling(scene *out, ath_entity owner, ath_id component) {
    const ath_pool *const pool = ath_get(out->game->world, owner, component);
    game_put(&out->steps, "    - set: { ");
    write_name(out, &out->steps, owner);
    game_put(&out->steps, ": { ");
    game_put_quoted(&out->steps, ath_name_of(out->game->content, ATH_KIND_COMPONENT, component));
    game_print(&out->steps, ": { current: %.15g } } }\n", (double)pool->current / ATH_UNIT);
}

static void write_statuses(scene *out) {
    const game_session *const game = out->game;
    for (ath_query query = {.with = {ATH_ACTIVE_STATUSES}}; ath_next(game->world, &query);) {
        if (!game_is_listed(game, query.entity) || !needs_steps(game, query.entity)) {
            continue;
        }
        uint32_t count = 0;
        const ath_active_status *const statuses = game_statuses_of(game, query.entity, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (game_can_apply(game, &statuses[i])) {
                write_application(out, query.entity, &statuses[i]);
            }
        }
        for (ath_id id = 1; id <= ath_count_of(game->content, ATH_KIND_COMPONENT); id++) {
            if (game_is_overfull(game, query.entity, id)) {
                write_filling(out, query.entity, id);
            }
        }
    }
}

static void write_section(game_buffer *file, const char *heading, const game_buffer *body) {
    game_put(file, body->length ? heading : "");
    game_put(file, game_text(body));
}

// A dump starts each section in the first column, and indents all that is in it.
static void write_content(const scene *out, game_buffer *file) {
    game_buffer dump = {0};
    file->has_failed |= ath_dump(out->game->content, game_write, &dump) != ATH_OK || dump.has_failed;
    bool is_kept = true;
    bool has_prefabs = false;
    for (const char *line = game_text(&dump); *line;) {
        const size_t length = strcspn(line, "\n") + (strchr(line, '\n') != NULL);
        text_line key = {0};
        if (!strchr(" \n", *line)) {
            text_format(&key, "%.*s", (int)strcspn(line, ":\n"), line);
            is_kept = !ath_is_same_name(key.text, "scenario");
        }
        const bool is_prefabs = ath_is_same_name(key.text, "prefabs");
        if (is_prefabs && line[key.length + 1] == '\n') {
            game_put(file, "prefabs:\n");
            game_put(file, game_text(&out->prefabs));
            has_prefabs = true;
        } else if (is_kept && !is_prefabs) {
            game_write(line, length, file);
        }
        line += length;
    }
    write_section(file, "prefabs:\n", has_prefabs ? &(game_buffer){0} : &out->prefabs);
    game_free_buffer(&dump);
}

static void write_new_prefabs(const scene *out, game_buffer *file) {
    write_section(file, "prefabs:\n", &out->prefabs);
}

static void write_scene(const game_session *game, game_buffer *out, game_buffer *left_out,
                        void (*write_rules)(const scene *, game_buffer *)) {
    scene whole = {game};
    whole.has_failed = !game_start_comparer(&whole.comparer, game);
    if (!whole.has_failed) {
        write_cells(&whole);
        write_entities(&whole);
        write_statuses(&whole);
        if (game_can_keep_goal(game)) {
            game_write_goal(game->content, &whole.goal);
        }
        game_list_omissions(&whole.comparer, left_out);
        write_rules(&whole, out);
        game_print(out, "scenario:\n  seed: %.0f\n", (double)(game_seed(game) % UINT64_C(9000000000000001)));
        write_section(out, "  map: |\n", &whole.map);
        write_section(out, "  legend:\n", &whole.legend);
        write_section(out, "  entities:\n", &whole.entities);
        write_section(out, "  steps:\n", &whole.steps);
        write_section(out, "  goal:\n", &whole.goal);
    }
    game_buffer *const parts[] = {&whole.prefabs, &whole.map,  &whole.legend, &whole.entities,
                                  &whole.steps,   &whole.goal, &whole.recipe, &whole.changes};
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        out->has_failed |= whole.has_failed || parts[i]->has_failed;
        game_free_buffer(parts[i]);
    }
    scn_table_free(&whole.letters);
    scn_table_free(&whole.variants);
    scn_table_free(&whole.strays);
    game_free_comparer(&whole.comparer);
}

void game_export(const game_session *game, game_buffer *out, game_buffer *left_out) {
    write_scene(game, out, left_out, write_content);
}

void game_export_scene(const game_session *game, game_buffer *out, game_buffer *left_out) {
    write_scene(game, out, left_out, write_new_prefabs);
}

#include "game/changes.h"

#include "game/values.h"

#include <stdlib.h>
#include <string.h>

bool game_start_comparer(game_comparer *comparer, const game_session *game) {
    *comparer = (game_comparer){game, ath_create_world(game->content, NULL),
                                calloc(ath_count_of(game->content, ATH_KIND_PREFAB) + (size_t)1, sizeof(ath_entity))};
    return comparer->studio && comparer->models;
}

void game_free_comparer(game_comparer *comparer) {
    ath_destroy_world(comparer->studio);
    free(comparer->models);
    game_free_buffer(&comparer->own);
    game_free_buffer(&comparer->other);
}

ath_id game_base_of(const game_session *game, ath_entity entity) {
    const ath_id *const prefab = ath_get(game->world, entity, ATH_PREFAB);
    ath_id id = prefab ? *prefab : 0;
    while (id && ath_origin_of(game->content, ATH_KIND_PREFAB, id) == ATH_FROM_MENTION) {
        id = ((const ath_prefab *)ath_definition(game->content, ATH_KIND_PREFAB, id))->parent;
    }
    return id;
}

static bool is_same(game_comparer *comparer, const ath_field *field, const void *value, const void *model) {
    game_truncate(&comparer->own, 0);
    game_truncate(&comparer->other, 0);
    game_write_field(&(game_scribe){&comparer->own, comparer->game->world}, field, value, NULL, NULL);
    game_write_field(&(game_scribe){&comparer->other, comparer->studio}, field, model, NULL, NULL);
    return strcmp(game_text(&comparer->own), game_text(&comparer->other)) == 0;
}

// Carried things go in as their prefabs. The lists are always written, since the prefab's own have been used up.
static void write_belongings(const game_session *game, ath_entity entity, game_buffer *out) {
    const ath_carrying *const carrying = ath_get(game->world, entity, ATH_CARRYING);
    const ath_inventory *const inventory = ath_get(game->world, entity, ATH_INVENTORY);
    uint32_t count = 0;
    const ath_entity *const items = ath_items(game->world, carrying ? carrying->items : 0, &count);
    const ath_id held = carrying ? game_base_of(game, carrying->held) : 0;
    game_put(out, ", inventory: { items: [");
    for (uint32_t i = 0, written = 0; carrying && i < count; i++) {
        const ath_id prefab = items[i] == carrying->held ? 0 : game_base_of(game, items[i]);
        if (prefab) {
            game_put(out, written++ ? ", " : "");
            game_put_quoted(out, ath_name_of(game->content, ATH_KIND_PREFAB, prefab));
        }
    }
    game_put(out, "], held: ");
    (held ? game_put_quoted : game_put)(out, held ? ath_name_of(game->content, ATH_KIND_PREFAB, held) : "null");
    game_print(out, ", slots: %d }", (int)inventory->slots);
}

bool game_is_overfull(const game_session *game, ath_entity entity, ath_id component) {
    const ath_pool *const pool = ath_is_pool(game->content, component) ? ath_get(game->world, entity, component) : NULL;
    return pool && pool->current > pool->base;
}

// A definition cannot fill a pool past its base, so that is left to a step.
static const void *writable_value(const game_session *game, ath_entity entity, ath_id id, ath_pool *spare) {
    const void *const value = ath_get(game->world, entity, id);
    if (!game_is_overfull(game, entity, id)) {
        return value;
    }
    *spare = *(const ath_pool *)value;
    spare->current = spare->base;
    return spare;
}

static void write_component(game_comparer *comparer, ath_entity entity, ath_entity model, ath_id id, game_buffer *out) {
    const game_session *const game = comparer->game;
    const ath_shape *const shape = ath_shape_of(game->content, ATH_KIND_COMPONENT, id);
    ath_pool pool;
    const void *const value = writable_value(game, entity, id, &pool);
    const void *const inherited = ath_get(comparer->studio, model, id);
    const void *const usual = inherited ? inherited : ath_definition(game->content, ATH_KIND_COMPONENT, id);
    const uint32_t count = shape ? shape->field_count : 0;
    const size_t start = out->length;
    game_scribe scribe = {out, game->world};
    game_put(out, ", ");
    game_put_quoted(out, ath_name_of(game->content, ATH_KIND_COMPONENT, id));
    game_put(out, ": ");
    uint32_t written = 0;
    // A pool's `current` follows its `base` unless both are given.
    const bool is_whole =
        count && ath_is_pool(game->content, id) && !is_same(comparer, &shape->fields[0], value, usual);
    const bool is_bare = count == 1 && shape->fields[0].flags & ATH_FIELD_SHORTHAND;
    for (uint32_t i = 0; i < count; i++) {
        const ath_field *const field = &shape->fields[i];
        const bool is_needed = is_whole || (!inherited && field->flags & ATH_FIELD_REQUIRED);
        if (game_is_written(&scribe, field) && (is_needed || !is_same(comparer, field, value, usual))) {
            if (!is_bare) {
                game_put(out, written ? ", " : "{ ");
                game_put_quoted(out, field->name);
                game_put(out, ": ");
            }
            game_write_field(&scribe, field, value, comparer->studio, inherited);
            written++;
        }
    }
    game_put(out, !count ? "true" : !written ? "{}" : is_bare ? "" : " }");
    comparer->left_out += scribe.has_nameless;
    if (scribe.has_nameless || (!written && ath_has(comparer->studio, model, id))) {
        game_truncate(out, start);
    }
}

void game_write_changes(game_comparer *comparer, ath_entity entity, game_buffer *out) {
    const game_session *const game = comparer->game;
    const ath_id base = game_base_of(game, entity);
    comparer->models[base] = comparer->models[base] ? comparer->models[base] : ath_spawn(comparer->studio, base);
    const ath_entity model = comparer->models[base];
    const ath_openable *const door = ath_get(game->world, entity, ATH_OPENABLE);
    for (ath_id id = 1; id <= ath_count_of(game->content, ATH_KIND_COMPONENT); id++) {
        const bool has = ath_has(game->world, entity, id);
        const bool had = ath_has(comparer->studio, model, id);
        // An open door has put these aside, and must have them to get them back.
        const bool is_aside =
            door && door->open && (id == ATH_BLOCKING ? door->blocks : id == ATH_OPAQUE && door->hides);
        if ((!has && !had && !is_aside) || id == ATH_POSITION || ath_is_read_only(game->content, id)) {
            continue;
        }
        if (is_aside) {
            game_print(out, ", %s: true", ath_name_of(game->content, ATH_KIND_COMPONENT, id));
        } else if (!has) {
            game_put(out, ", ");
            game_put_quoted(out, ath_name_of(game->content, ATH_KIND_COMPONENT, id));
            game_put(out, ": null");
        } else if (id == ATH_INVENTORY) {
            write_belongings(game, entity, out);
        } else {
            write_component(comparer, entity, model, id, out);
        }
    }
    out->has_failed |= comparer->own.has_failed || comparer->other.has_failed;
}

// Cells and entities as lines of text, and what led to their state.
#include "game/state.h"
#include "game/values.h"
#include "view/why.h"

typedef struct audience {
    view_listener *listener;
    void *user;
} audience;

static void tell(audience to, view_tone tone, const char *text) {
    text_line safe = {0};
    text_add(&safe, text);
    to.listener(to.user, &(view_sentence){.time = VIEW_NO_TIME, .tone = tone, .text = safe.text});
}

// A component of one field takes one line. Fields that are empty are left out.
static void tell_component(const game_session *game, ath_entity entity, ath_id id, audience to) {
    const ath_shape *const shape = ath_shape_of(game->content, ATH_KIND_COMPONENT, id);
    const uint32_t count = shape ? shape->field_count : 0;
    const char *const name = ath_name_of(game->content, ATH_KIND_COMPONENT, id);
    const bool is_state = ath_is_read_only(game->content, id);
    if (count != 1) {
        tell(to, is_state ? VIEW_FEEDBACK : VIEW_MAGIC, name);
    }
    game_buffer line = {0};
    game_scribe scribe = {&line, game->world, game->run};
    for (uint32_t i = 0; i < count; i++) {
        const ath_field *const field = &shape->fields[i];
        const void *const value = ath_get(game->world, entity, id);
        const bool is_handle =
            field->flags & ATH_FIELD_LIST || field->type == ATH_TYPE_STRING || field->type == ATH_TYPE_REF;
        const bool is_empty = is_handle && !*(const uint32_t *)(const void *)((const char *)value + field->offset);
        if (game_is_written(&scribe, field) && (count == 1 || !is_empty)) {
            game_truncate(&line, 0);
            game_print(&line, "%s%.200s: ", count == 1 ? "" : "  ", count == 1 ? name : field->name);
            game_write_field(&scribe, field, value, NULL, NULL);
            const view_tone tone = count == 1 ? VIEW_MAGIC : VIEW_PLAIN;
            tell(to, is_state || field->flags & ATH_FIELD_STATE ? VIEW_FEEDBACK : tone, game_text(&line));
        }
    }
    game_free_buffer(&line);
}

void game_inspect(const game_session *game, ath_entity entity, view_listener *listener, void *user) {
    const audience to = {listener, user};
    tell(to, VIEW_CAPTION, scn_name_of(game->run, entity));
    for (ath_id id = 1; id <= ath_count_of(game->content, ATH_KIND_COMPONENT); id++) {
        if (ath_has(game->world, entity, id)) {
            tell_component(game, entity, id, to);
        }
    }
}

static void tell_amount(audience to, const char *name, ath_amount amount) {
    text_line line = {0};
    text_format(&line, "  %.200s: ", name);
    text_add_amount(&line, amount);
    tell(to, VIEW_PLAIN, line.text);
}

void game_inspect_cell(const game_session *game, ath_cell cell, view_listener *listener, void *user) {
    const audience to = {listener, user};
    const ath_terrain terrain = ath_get_terrain(game->world, cell.x, cell.y);
    text_line heading = {0};
    text_format(&heading, "%s [%d, %d]", terrain.solid ? "Wall" : "Cell", (int)cell.x, (int)cell.y);
    tell(to, VIEW_CAPTION, heading.text);
    tell_amount(to, "floor", terrain.floor);
    for (ath_id id = 1; id <= ath_count_of(game->content, ATH_KIND_MATERIAL); id++) {
        const ath_amount depth = ath_fluid_depth(game->world, id, cell.x, cell.y);
        if (depth) {
            tell_amount(to, ath_name_of(game->content, ATH_KIND_MATERIAL, id), depth);
        }
    }
    if (ath_is_cell_burning(game->world, cell.x, cell.y)) {
        tell(to, VIEW_FIRE, "  burning");
    }
    ath_entity found[GAME_MOST_IN_CELL];
    for (uint32_t i = game_things_at(game, cell, found); i--;) {
        game_inspect(game, found[i], listener, user);
    }
}

static bool explain(const game_session *game, uint64_t event, audience to) {
    return event && view_explain_event(game->run, event, to.listener, to.user);
}

static bool explain_entity(const game_session *game, ath_entity entity, audience to) {
    bool is_told = explain(game, ath_cause_of_death(game->world, entity), to) ||
                   explain(game, ath_cause_of_fire(game->world, entity), to);
    for (ath_id id = 1; id <= ath_count_of(game->content, ATH_KIND_STATUS); id++) {
        is_told |= explain(game, ath_cause_of_status(game->world, entity, id), to);
    }
    return is_told;
}

void game_why(const game_session *game, ath_cell cell, ath_entity entity, view_listener *listener, void *user) {
    const audience to = {listener, user};
    bool is_told = entity && explain_entity(game, entity, to);
    ath_entity found[GAME_MOST_IN_CELL];
    for (uint32_t i = game_things_at(game, cell, found); i--;) {
        is_told |= found[i] != entity && explain_entity(game, found[i], to);
    }
    is_told |= explain(game, ath_cause_of_cell_fire(game->world, cell.x, cell.y), to);
    if (!is_told) {
        tell(to, VIEW_FEEDBACK, "Nothing here has died, been set alight or been given a status.");
    }
}

#include "game/omissions.h"

#include "game/goal.h"
#include "scenario/format.h"

bool game_is_listed(const game_session *game, ath_entity entity) {
    return ath_exists(game->world, entity) && !ath_has(game->world, entity, ATH_CARRIED) &&
           !ath_has(game->world, entity, ATH_PROJECTILE);
}

const ath_active_status *game_statuses_of(const game_session *game, ath_entity entity, uint32_t *count) {
    const ath_active_statuses *const active = ath_get(game->world, entity, ATH_ACTIVE_STATUSES);
    return ath_items(game->world, active ? active->list : 0, count);
}

static bool moves_owner(const ath_content *content, ath_id status) {
    const ath_field *const field = ath_find_field(ath_describe_kind(content, ATH_KIND_STATUS).shape, "control");
    const char *const definition = ath_definition(content, ATH_KIND_STATUS, status);
    uint32_t count = 0;
    const int32_t *const controls =
        ath_content_items(content, *(const ath_list *)(const void *)(definition + field->offset), &count);
    bool moves = false;
    for (uint32_t i = 0; i < count; i++) {
        moves |= controls[i] == ATH_PULL || controls[i] == ATH_THROW || controls[i] == ATH_KNOCKBACK;
    }
    return moves;
}

bool game_can_apply(const game_session *game, const ath_active_status *status) {
    return status->origin == ATH_STATUS_APPLIED &&
           ath_origin_of(game->content, ATH_KIND_STATUS, status->status) != ATH_FROM_MENTION &&
           !moves_owner(game->content, status->status);
}

static void add_omission(game_buffer *list, const char *lead, uint64_t count, const char *noun, const char *rest) {
    text_line counted = {0};
    if (count) {
        text_add_count(&counted, count, noun);
        game_print(list, "%s%s%.100s%s", list->length ? ", " : "", lead, counted.text, rest);
    }
}

// Those that come by nature or from an aura come back by themselves.
static void list_statuses(const game_session *game, game_buffer *list) {
    uint64_t lost = 0;
    uint64_t renewed = 0;
    uint64_t evened = 0;
    for (ath_query query = {.with = {ATH_ACTIVE_STATUSES}}; ath_next(game->world, &query);) {
        uint32_t count = 0;
        const ath_active_status *const all = game_statuses_of(game, query.entity, &count);
        for (const ath_active_status *status = all; count && status < all + count; status++) {
            const bool is_kept = game_can_apply(game, status) && game_is_listed(game, query.entity);
            lost += !is_kept && status->origin == ATH_STATUS_APPLIED;
            renewed += is_kept && status->ends;
            evened += is_kept && status->power != 1;
        }
    }
    add_omission(list, "the time left of ", renewed, "status", "");
    add_omission(list, "the power of ", evened, "status", "");
    add_omission(list, "", lost, "status", " that no step can apply");
}

static uint64_t count_cooldowns(const game_session *game) {
    uint64_t count = 0;
    for (ath_query query = {.with = {ATH_COOLDOWNS}}; ath_next(game->world, &query);) {
        for (ath_id id = 1; id <= ath_count_of(game->content, ATH_KIND_SPELL); id++) {
            const ath_spell *const spell = ath_definition(game->content, ATH_KIND_SPELL, id);
            count += spell->cooldown &&
                     ath_charges_left(game->world, query.entity, id) < (uint32_t)GREATER(spell->charges, 1);
        }
    }
    return count;
}

// They are written as their prefabs.
static uint64_t count_changed_belongings(game_comparer *comparer) {
    const game_session *const game = comparer->game;
    game_buffer changes = {0};
    uint64_t count = 0;
    for (ath_query query = {.with = {ATH_CARRIED}}; ath_next(game->world, &query);) {
        game_truncate(&changes, 0);
        game_write_changes(comparer, query.entity, &changes);
        count += changes.length || scn_is_named(game->run, query.entity);
    }
    game_free_buffer(&changes);
    return count;
}

void game_list_omissions(game_comparer *comparer, game_buffer *list) {
    const game_session *const game = comparer->game;
    const uint32_t values = comparer->left_out;
    list_statuses(game, list);
    add_omission(list, "", count_cooldowns(game), "cooldown", "");
    add_omission(list, "", ath_count(game->world, ATH_CASTING), "cast", " under way");
    add_omission(list, "", ath_count(game->world, ATH_PROJECTILE), "projectile", "");
    add_omission(list, "", ath_count_cues(game->world), "lasting cue", "");
    add_omission(list, "the name or state of ", count_changed_belongings(comparer), "carried thing", "");
    add_omission(list, "", values, "value", " written in place in the old scenario");
    uint32_t steps = 0;
    ath_content_items(game->content, scn_find(game->content)->steps, &steps);
    add_omission(list, "", steps - scn_get_bookmark(game->run).next_step, "step", " still to come");
    add_omission(list, "", !game_can_keep_goal(game), "goal", " that names something gone or carried");
}

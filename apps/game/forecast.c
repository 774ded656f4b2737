// What a cast would reach and do.
#include "game/state.h"

#include <math.h>

enum { MOST_TOLD = 4 };
// A larger world takes too long to copy each time that the aim moves.
static const size_t largest_previewed = (size_t)32 << 20U;

static bool is_in_shape(const ath_targeting *targeting, ath_cell offset, ath_cell towards) {
    if (targeting->shape != ATH_CONE && targeting->shape != ATH_COLUMN) {
        return true;
    }
    const float length = hypotf((float)towards.x, (float)towards.y);
    const float along = (float)(offset.x * towards.x + offset.y * towards.y) / length;
    const float aside = fabsf((float)(offset.x * towards.y - offset.y * towards.x)) / length;
    return targeting->shape == ATH_COLUMN
               ? along > 0 && aside <= targeting->width / 2
               : (offset.x || offset.y) && atan2f(aside, along) * 2 * 57.29578F <= targeting->angle + 0.01F;
}

static void find_cells(const game_session *game, game_aim aim, game_forecast *forecast) {
    const ath_spell *const spell = ath_definition(game->content, ATH_KIND_SPELL, aim.spell);
    const int32_t shape = spell->targeting.shape;
    const bool is_from_caster = shape == ATH_CONE || shape == ATH_COLUMN || shape == ATH_SOURCE_BASED_AOE;
    const bool is_area = is_from_caster || shape == ATH_TARGET_BASED_AOE || shape == ATH_GROUND_TARGETTED_AOE;
    ath_cell here;
    if (!game_cell_of(game, game->player, &here)) {
        return;
    }
    const ath_cell from = is_from_caster ? here : aim.cell;
    const ath_window window = {from.x - GAME_SIGHT, from.y - GAME_SIGHT, GAME_SIGHT_SIDE, GAME_SIGHT_SIDE};
    uint8_t seen[GAME_SIGHT_SIDE * GAME_SIGHT_SIDE] = {0};
    ath_field_of_view(game->world, from, is_area ? spell->targeting.radius : 0, &window, seen);
    for (int32_t i = 0; i < (int32_t)sizeof seen; i++) {
        const ath_cell cell = {window.x + i % GAME_SIGHT_SIDE, window.y + i / GAME_SIGHT_SIDE};
        if (seen[i] == ATH_SEEN && !ath_get_terrain(game->world, cell.x, cell.y).solid &&
            is_in_shape(&spell->targeting, (ath_cell){cell.x - from.x, cell.y - from.y},
                        (ath_cell){aim.cell.x - from.x, aim.cell.y - from.y})) {
            forecast->cells[forecast->cell_count++] = cell;
        }
    }
}

typedef struct tally {
    ath_entity whom[MOST_TOLD];
    ath_amount change[MOST_TOLD];
    bool dies[MOST_TOLD];
    uint32_t count, fires, blasts;
} tally;

static void count_event(const game_session *game, tally *sum, const ath_event *event) {
    sum->fires += event->kind == ATH_EVENT_IGNITED;
    sum->blasts += event->kind == ATH_EVENT_EXPLODED;
    const int sign = (event->kind == ATH_EVENT_HEALED) - (event->kind == ATH_EVENT_DAMAGED);
    uint32_t at = 0;
    while (at < sum->count && sum->whom[at] != event->subject) {
        at++;
    }
    if (at < MOST_TOLD && (sign || event->kind == ATH_EVENT_DIED) && game_sees(game, event->subject)) {
        sum->count = GREATER(sum->count, at + 1);
        sum->whom[at] = event->subject;
        sum->change[at] += sign * event->amount;
        sum->dies[at] |= !sign;
    }
}

static void tell_tally(const game_session *game, const tally *sum, text_line *line) {
    for (uint32_t i = 0; i < sum->count; i++) {
        text_add(line, i ? "; " : "");
        game_add_title(line, game, sum->whom[i]);
        text_add(line, sum->change[i] >= 0 ? " +" : " ");
        text_add_number(line, (double)sum->change[i] / ATH_UNIT, 1);
        text_add(line, !sum->dies[i] ? "" : ath_has(game->world, sum->whom[i], ATH_CREATURE) ? ", dies" : ", breaks");
    }
    if (sum->fires) {
        text_add(line, line->length ? "; " : "");
        text_add_count(line, sum->fires, "new fire");
    }
    if (sum->blasts) {
        text_add(line, line->length ? "; " : "");
        text_add_count(line, sum->blasts, "explosion");
    }
}

static void find_outcome(const game_session *game, game_aim aim, text_line *outcome) {
    const ath_spell *const spell = ath_definition(game->content, ATH_KIND_SPELL, aim.spell);
    const ath_cast_def def = game_cast_def(game, aim);
    ath_cell here;
    game_cell_of(game, game->player, &here);
    const double distance = hypot(aim.cell.x - here.x, aim.cell.y - here.y) + 1;
    const ath_time flight = spell->projectile.speed > 0 ? ath_seconds(distance / spell->projectile.speed) : 0;
    const ath_time duration = LESSER(spell->cast_duration + flight, 10 * ATH_SECOND);
    ath_world *const future = ath_preview_cast(game->world, &def, duration, NULL);
    uint32_t count = 0;
    const ath_event *const events = future ? ath_events(future, &count) : NULL;
    tally sum = {0};
    // Fires that the player lit earlier burn on meanwhile, so only what the spell itself does is counted.
    uint64_t landing = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bool is_its_own = events[i].spell == aim.spell && events[i].blame == game->player;
        landing = is_its_own && (events[i].kind == ATH_EVENT_CAST_LANDED || events[i].kind == ATH_EVENT_IMPACT)
                      ? i + 1
                      : landing;
        if (is_its_own || (landing && events[i].time == events[landing - 1].time && events[i].blame == game->player &&
                           events[i].cause >= events[landing - 1].id)) {
            count_event(game, &sum, &events[i]);
        }
    }
    tell_tally(game, &sum, outcome);
    ath_destroy_world(future);
}

void game_foresee(const game_session *game, game_aim aim, game_forecast *forecast) {
    forecast->cell_count = 0;
    forecast->outcome = (text_line){0};
    if (aim.target) {
        game_cell_of(game, aim.target, &aim.cell);
    }
    find_cells(game, aim, forecast);
    forecast->verdict = game_judge(game, aim);
    if (!forecast->verdict.refusal && ath_world_memory(game->world) <= largest_previewed) {
        find_outcome(game, aim, &forecast->outcome);
    }
}

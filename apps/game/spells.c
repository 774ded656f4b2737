// The player's spells, and the menus of what things offer.
#include "game/state.h"

#include <math.h>

static const ath_spell *spell_of(const game_session *game, ath_id spell) {
    return ath_definition(game->content, ATH_KIND_SPELL, spell);
}

static ath_id nth_listed(const game_session *game, ath_list list, uint32_t nth) {
    uint32_t count = 0;
    const ath_spellbook_entry *const entries = ath_items(game->world, list, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!entries[i].hidden && !nth--) {
            return entries[i].spell;
        }
    }
    return 0;
}

ath_id game_slot(const game_session *game, uint32_t slot) {
    const ath_spellbook *const book = ath_get(game->world, game->player, ATH_SPELLBOOK);
    return book ? nth_listed(game, book->private_spells, slot) : 0;
}

bool game_has_effect(const game_session *game, ath_id spell, const char *effect) {
    uint32_t count = 0;
    const ath_id kind = ath_find(game->content, ATH_KIND_EFFECT, effect);
    const ath_part *const effects = ath_content_items(game->content, spell_of(game, spell)->effects, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (effects[i].kind == kind) {
            return true;
        }
    }
    return false;
}

void game_add_spell_name(text_line *line, const game_session *game, ath_id spell) {
    const ath_text shown = spell_of(game, spell)->display_name;
    text_add_name(line,
                  shown ? ath_content_string(game->content, shown) : ath_name_of(game->content, ATH_KIND_SPELL, spell));
}

static void add_fact(text_line *line, uint32_t start, const char *before, double number, const char *after) {
    if (number > 0 && number < ATH_ANY_RANGE) {
        text_format(line, "%s%s", line->length > start ? ", " : "", before);
        text_add_number(line, number, 2);
        text_add(line, after);
    }
}

void game_add_spell_facts(text_line *line, const game_session *game, ath_id spell) {
    const ath_spell *const def = spell_of(game, spell);
    const uint32_t start = line->length;
    uint32_t count = 0;
    const ath_cost *const costs = ath_content_items(game->content, def->cost, &count);
    for (uint32_t i = 0; i < count; i++) {
        add_fact(line, start, "", (double)costs[i].amount / ATH_UNIT, " ");
        text_add_name(line, costs[i].amount ? ath_name_of(game->content, ATH_KIND_COMPONENT, costs[i].pool) : "");
    }
    add_fact(line, start, "", (double)def->cast_duration / ATH_SECOND, "s to cast");
    add_fact(line, start, "", (double)def->cooldown / ATH_SECOND, "s cooldown");
    add_fact(line, start, "range ", def->range.max, "");
    add_fact(line, start, "radius ", def->targeting.radius, "");
}

bool game_needs_aim(const game_session *game, ath_id spell) {
    const int32_t shape = spell_of(game, spell)->targeting.shape;
    return shape != ATH_TARGET_SELF && shape != ATH_SOURCE_BASED_AOE && shape != ATH_GROUP_MEMBERS &&
           shape != ATH_RAID_MEMBERS && (shape != ATH_TARGET_NONE || ath_grid_size(game->world).x);
}

static ath_cell cell_ahead(const game_session *game, float distance) {
    const ath_position *const at = ath_locate(game->world, game->player);
    const float angle = at ? at->facing / 57.29578F : 0;
    return at ? ath_cell_at(game->world, at->x + roundf(cosf(angle) * distance), at->y + roundf(sinf(angle) * distance))
              : (ath_cell){0, 0};
}

game_aim game_suggest_aim(const game_session *game, ath_id spell, uint32_t nth) {
    ath_entity company[32] = {game->player};
    const bool helps = !game_has_effect(game, spell, "damage") &&
                       (game_has_effect(game, spell, "heal") || game_has_effect(game, spell, "healOverTime") ||
                        game_has_effect(game, spell, "replenish"));
    const uint32_t count = helps + game_list_company(game, company + helps, COUNT_OF(company) - 1);
    game_aim aim = {spell, count ? company[nth % count] : 0, cell_ahead(game, 1)};
    if (aim.target) {
        game_cell_of(game, aim.target, &aim.cell);
    }
    for (int32_t far = 2; !aim.target && far <= 4; far++) {
        const ath_cell cell = cell_ahead(game, (float)far);
        aim.cell = game_sees_cell(game, cell) && !ath_get_passage(game->world, cell.x, cell.y) ? cell : aim.cell;
    }
    return aim;
}

ath_cast_def game_cast_def(const game_session *game, game_aim aim) {
    const int32_t shape = spell_of(game, aim.spell)->targeting.shape;
    const bool takes_point =
        shape == ATH_GROUND_TARGETTED_AOE || shape == ATH_CONE || shape == ATH_COLUMN || shape == ATH_TARGET_NONE;
    ath_cast_def def = ath_default_cast_def();
    def.caster = game->player;
    def.aim.spell = aim.spell;
    def.aim.target = aim.target;
    if (!aim.target && takes_point) {
        def.aim.point = (ath_point){(float)aim.cell.x, (float)aim.cell.y, 0};
        def.aim.has_point = true;
    } else if (!aim.target && game_needs_aim(game, aim.spell)) {
        def.aim.target = game_thing_at(game, aim.cell);
    }
    return def;
}

ath_verdict game_judge(const game_session *game, game_aim aim) {
    const ath_cast_def def = game_cast_def(game, aim);
    return ath_judge_cast_with(game->world, &def);
}

static ath_entity offerer_at(const game_session *game, ath_cell cell) {
    ath_entity found[GAME_MOST_IN_CELL];
    ath_entity best = 0;
    for (uint32_t i = game_things_at(game, cell, found); i--;) {
        const bool is_better = !best || !ath_is_alive(game->world, best);
        best = is_better && found[i] != game->player && game_offers_anything(game, found[i]) ? found[i] : best;
    }
    return best;
}

ath_entity game_thing_in_front(const game_session *game) {
    ath_cell here;
    if (!game_cell_of(game, game->player, &here)) {
        ath_entity nearest = 0;
        game_list_company(game, &nearest, 1);
        return nearest;
    }
    ath_entity thing = offerer_at(game, cell_ahead(game, 1));
    for (int32_t i = 0; !thing && i < 9; i++) {
        const int32_t near = (i + 4) % 9; // the player's own cell comes first
        thing = offerer_at(game, (ath_cell){here.x + near % 3 - 1, here.y + near / 3 - 1});
    }
    return thing;
}

void game_list_choices(const game_session *game, ath_entity target, game_menu *menu) {
    const ath_spellbook *const book = ath_get(game->world, target, ATH_SPELLBOOK);
    const ath_list offered = book ? book->public_spells : 0;
    const uint32_t listed = ath_list_options(game->world, game->player, target, menu->choices, GAME_MOST_CHOICES);
    menu->target = target;
    menu->count = 0;
    // The player's own spells come after those, and have their slots.
    while (menu->count < LESSER(listed, (uint32_t)GAME_MOST_CHOICES) && nth_listed(game, offered, menu->count)) {
        menu->count++;
    }
}

const ath_entity *game_inventory(const game_session *game, uint32_t *count) {
    const ath_carrying *const carrying = ath_get(game->world, game->player, ATH_CARRYING);
    return ath_items(game->world, carrying ? carrying->items : 0, count);
}

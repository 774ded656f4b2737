// The spell module: what it declares, and the life of its state.
#include "spell/spell.h"

#include "spell/things.h"

static void declare(ath_content *content) {
    ath_declare_spellbooks(content);
    ath_declare_spells(content);
    ath_declare_casting(content);
    ath_declare_interruptions(content);
    ath_declare_projectiles(content);
    ath_declare_cues(content);
    ath_declare_inventories(content);
    ath_declare_handling(content);
    ath_declare_verbs(content);
    ath_declare_rosters(content);
    ath_declare_conditions(content);
    ath_declare_spell_effects(content);
    ath_declare_triggers(content);
    ath_declare_steps(content);
}

static void link_spells(ath_loader *loader) {
    ath_link_inventories(loader);
    ath_report_idle_keys(loader);
    ath_warn_of_loops(loader);
    ath_warn_of_prices(loader);
}

static void create(ath_world *world) {
    ath_vitals_of(world)->spellbook = ATH_SPELLBOOK;
    ath_spell_state_of(world)->has_hooks = world->def.space.distance || world->def.space.sight || world->def.rules.cast;
}

static void destroy(ath_world *world) {
    ATH_FREE_ARRAY(&world->memory, &ath_spell_state_of(world)->aimings);
    ATH_FREE_ARRAY(&world->memory, &ath_spell_state_of(world)->targets);
    ATH_FREE_ARRAY(&world->memory, &ath_spell_state_of(world)->scratch);
    ATH_FREE_ARRAY(&world->memory, &ath_spell_state_of(world)->underfoot);
    for (uint32_t i = 0; i < ATH_ROSTERS; i++) {
        ATH_FREE_ARRAY(&world->memory, &ath_spell_state_of(world)->rosters[i].firsts);
        ATH_FREE_ARRAY(&world->memory, &ath_spell_state_of(world)->rosters[i].members);
    }
}

static void copy(ath_world *to, const ath_world *from) {
    (void)ATH_COPY_ARRAY(&to->memory, &ath_spell_state_of(to)->aimings, &ath_spell_state_of(from)->aimings);
    ath_spell_state_of(to)->lasting_cues = ath_spell_state_of(from)->lasting_cues;
    for (uint32_t i = 0; i < ATH_ROSTERS; i++) {
        ath_roster *const roster = &ath_spell_state_of(to)->rosters[i];
        (void)ATH_COPY_ARRAY(&to->memory, &roster->firsts, &ath_spell_state_of(from)->rosters[i].firsts);
        (void)ATH_COPY_ARRAY(&to->memory, &roster->members, &ath_spell_state_of(from)->rosters[i].members);
    }
}

static void restore(ath_world *world, ath_reader *reader) {
    ath_restore_casts(world, reader);
    ath_restore_inventories(world, reader);
    ath_restore_rosters(world);
    ATH_FOR_HOLDERS(index, world, ATH_CUES) {
        ath_spell_state_of(world)->lasting_cues +=
            ath_list_count(world, *(const ath_list *)ath_value(world, index, ATH_CUES));
    }
}

const ath_module ath_spell_module = {.declare = declare,
                                     .link = link_spells,
                                     .slot = ATH_STATE_SPELL,
                                     .state_size = sizeof(ath_spell_state),
                                     .create = create,
                                     .destroy = destroy,
                                     .copy = copy,
                                     .restore = restore};

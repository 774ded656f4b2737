#include "support/duel.h"

#include <stdio.h>

duel start_duel(const char *spell) {
    char text[4000];
    (void)snprintf(text, sizeof text,
                   "spells: { S: { %s } }\n"
                   "prefabs: { dummy: { participant: true }, mage: { extends: dummy, spellbook: { private: [S] } } }",
                   spell);
    ath_world *const world = world_from(text, 0, 0);
    const ath_entity mage = spawn_at(world, "mage", 0, 0);
    return (duel){world, mage, spawn_at(world, "dummy", 2, 0), id_of(world, ATH_KIND_SPELL, "S")};
}

ath_refusal cast_at_dummy(const duel *fight) {
    return ath_cast(fight->world, fight->mage, fight->spell, fight->dummy);
}

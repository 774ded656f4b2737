#include "support/play.h"

#include <stdio.h>
#include <string.h>

// '@' stands before each name.
static const char *const world_text =
    "damageTypes: { @cut: {}, @heat: { ignites: true } }\n"
    "materials:\n"
    "  @magma: { flows: { rate: 0.05, residue: 0.3, density: 3 }, burns: { always: true } }\n"
    "  @brine: { flows: { rate: 0.2, residue: 0.1, density: 1 }, quenches: true, washes: true, wets: 2 }\n"
    "  @pitch: { flows: { rate: 0.1, residue: 0.2, density: 0.8 }, burns: { ignitionChance: 0.6, fuel: 4 } }\n"
    "  @nitro: { flows: { rate: 0.1, residue: 0.3, density: 0.7 }, evaporates: 0.01, tags: @volatile,\n"
    "    burns: { ignitionChance: 0.7, fuel: 2, fumes: @mist }, explosion: { radius: 2, damage: 3 } }\n"
    "  @mist: { gas: { rate: 0.2, cap: 2, thickAt: 1, hides: true, damage: 0.2 }, evaporates: 0.1 }\n"
    "  @straw: { burns: { ignitionChance: 0.5, fuel: 3, fumes: @mist }, burnsTo: @ash }\n"
    "  @hide: { burns: { ignitionChance: 0.2, fuel: 4 } }\n"
    "reactions:\n"
    "  @boil: { meets: [@magma, @brine], uses: { @brine: 0.1 }, makes: { @mist: 0.3, @hide: 0.01 }, damage: 1 }\n"
    "  @sting: { meets: @straw, withTag: @volatile, usesTagged: 0.05, damage: 1, spawns: @cask, spawnChance: 0.05 }\n";

static const char *const spell_text =
    "spells:\n"
    "  @Sear: { castDuration: 0.7, cooldown: 1, range: 40, cost: { qi: 6 }, effects: [\n"
    "    { damage: { quantity: 5, damageType: @heat } },\n"
    "    { damageOverTime: { quantity: 1, damageType: @heat, duration: 9, interval: 0.9 } }] }\n"
    "  @Mend: { payload: immediate, castDuration: 0.3, cooldown: 2, effects: [\n"
    "    { heal: 4 }, { healOverTime: { quantity: 1, duration: 600, interval: 300 } }] }\n"
    "  @Leech: { payload: channelledActive, castDuration: 2, interval: 0.4, cost: { health: 2 }, effects: [\n"
    "    { damage: { quantity: 2, damageType: @cut } }, { drain: 3 }, { heal: { quantity: 2, to: source } }] }\n"
    "  @Lob: { targeting: { shape: groundTargettedAOE, radius: 2, falloff: 0.5 }, castDuration: 0.2, cooldown: 3, "
    "charges: 2,\n"
    "    projectile: { speed: 8, interceptable: true }, effects: [{ damage: { quantity: 6, damageType: @heat } }, { "
    "knockBack: 2 }],\n"
    "    feedback: [{ when: launch, until: impact, light: 2 }, { until: 0.8, particles: smoke }] }\n"
    "  @Hex: { targeting: { shape: chain, radius: 4 }, castDuration: 0.4, cancelOnMovement: true, cost: { qi: 9 },\n"
    "    effects: [{ apply: @rot }], feedback: [{ when: start, offset: 0.1, until: end, sound: hum }, { while: @rot, "
    "particles: flies }] }\n"
    "  @Drone: { targeting: { shape: cone, radius: 5 }, payload: channelledDuration, castDuration: 1, interval: 0.3,\n"
    "    effects: [{ damage: { quantity: 2, steal: 0.5 } }, { drain: { quantity: 4, steal: 1 } }],\n"
    "    feedback: [{ on: target, until: end, animation: wince }, { on: target, offset: 0.2, until: 1, sound: ring }] "
    "}\n"
    "  @Bash: { range: 6, cooldown: 1, effects: [{ apply: @dazed }, { dispel: @boon }, interrupt] }\n"
    "  @Ward: { targeting: self, effects: [{ apply: @thorns }, { apply: @banner }], feedback: { until: recast, light: "
    "3 } }\n"
    "  @Grab: { castDuration: 0.1, effects: [take] }\n";

static const char *const status_text =
    "statuses:\n"
    "  @rot: { duration: 2, interval: 0.5, stacking: stack, maxStacks: 3, effects: { damage: 1 },\n"
    "    modifiers: { attribute: health, multiply: 0.8 }, finalEffects: { drain: 5 } }\n"
    "  @dazed: { duration: 0.6, stacking: extend, control: [knockdown, knockback], distance: 1 }\n"
    "  @thorns: { duration: 3, tags: [@boon], damageTaken: { @cut: 0.5 }, triggers: [\n"
    "    { when: damaged, chance: 0.5, scaled: true, cast: { effects: { damage: 0.5 } } },\n"
    "    { when: died, cast: { needsSight: false, effects: [destroy] } }] }\n"
    "  @banner: { duration: 2, stacking: refresh, tags: [@boon], aura: { radius: 3, affects: all },\n"
    "    modifiers: [{ attribute: haste, add: 0.5 }, { attribute: qi, add: 20 }] }\n";

static const char *const prefab_text =
    "prefabs:\n"
    "  @mage: { participant: true, health: 30, material: @hide, inventory: [], bleeds: @brine,\n"
    "    spellbook: [@Sear, @Mend, @Leech, @Lob, @Hex, @Drone, @Bash, @Ward, @Grab] }\n"
    "  @wall: { health: 8, blocking: true, damageTaken: { @cut: 0.5 }, material: @straw }\n"
    "  @reed:\n"
    "    material: @straw\n"
    "    mutable:\n"
    "      mutations:\n"
    "        - { name: @green, next: @dry, chanceToMutate: 0.05, addComponents: { calculateFlammability: true } }\n"
    "        - { name: @dry, addComponents: { mass: 0.5, calculateFlammability: true } }\n"
    "        - { name: @ash, next: @green, chanceToMutate: 0.1, removeComponents: [flammable] }\n"
    "  @cask: { health: 4, material: @straw, container: { holds: { @nitro: 1, @brine: 1, @magma: 0.2 } } }\n"
    "  @imp: { health: 5, material: @magma, mass: 0.5 }\n"
    "  @sump: { health: 3, spring: { fluid: @nitro, volume: 0.1 }, drain: { fluid: @magma } }\n";

static const char *const creature_text =
    "  @beast: { participant: true, health: 12, material: @hide, faction: @wild, spellbook: [@Bash, @Sear, @Leech],\n"
    "    behaviour: { fleesAt: 0.3, retaliates: true, sleepsAfter: 2 }, attributes: { speed: 1.3 } }\n"
    "  @pet: { extends: @beast, faction: @tame, asleep: true, creature: { viewAngle: 200, memory: 1 } }\n"
    "factions: { @wild: { hates: [@tame] }, @tame: { hates: [@wild] } }\n";

static void append_renamed(char *text, const char *source, const char *prefix) {
    text += strlen(text);
    for (; *source; source++) {
        text += *source == '@' ? sprintf(text, "%s", prefix) : sprintf(text, "%c", *source);
    }
}

ath_content *play_content(const char *prefix) {
    char text[16000] = "";
    append_renamed(text, world_text, prefix);
    append_renamed(text, spell_text, prefix);
    append_renamed(text, status_text, prefix);
    append_renamed(text, prefab_text, prefix);
    append_renamed(text, creature_text, prefix);
    ath_content *const content = ath_create_content(&(ath_content_def){.stock = false});
    load_or_fail(content, text);
    return content;
}

ath_world_def play_world_def(uint64_t seed) {
    ath_world_def def = ath_default_world_def();
    def.seed = seed;
    def.width = PLAY_WIDTH;
    def.height = PLAY_HEIGHT;
    return def;
}

// Play gathers where four chunks meet.
static ath_cell random_cell(player *hand) {
    const int32_t x = 58 + (int32_t)random_below(&hand->seed, 12);
    return (ath_cell){x, 12 + (int32_t)random_below(&hand->seed, 8)};
}

static ath_id random_id(const ath_world *world, player *hand, ath_kind kind) {
    return 1 + random_below(&hand->seed, ath_count_of(ath_world_content(world), kind));
}

static void change_the_map(ath_world *world, player *hand) {
    const ath_cell cell = random_cell(hand);
    const ath_id fluid = 1 + random_below(&hand->seed, 5);
    const ath_amount amount = random_below(&hand->seed, 3000);
    switch (random_below(&hand->seed, 6)) {
    case 0: ath_pour_fluid(world, fluid, amount, cell.x, cell.y); break;
    case 1: ath_drain_fluid(world, fluid, amount, cell.x, cell.y, NULL); break;
    case 2: ath_ignite_cell(world, cell.x, cell.y, hand->actors[0]); break;
    case 3: ath_set_terrain(world, cell.x, cell.y, &(ath_terrain){amount / 4, amount < 300}); break;
    case 4: ath_spawn_at(world, 3 + random_below(&hand->seed, 4), (float)cell.x, (float)cell.y); break;
    default: ath_spawn_at(world, 3, (float)cell.x, (float)cell.y); break;
    }
}

static void act(ath_world *world, player *hand) {
    ath_entity *const actor = &hand->actors[random_below(&hand->seed, PLAY_ACTORS)];
    const ath_entity other = hand->actors[random_below(&hand->seed, PLAY_ACTORS)];
    const ath_cell cell = random_cell(hand);
    if (!ath_is_alive(world, *actor)) {
        ath_destroy(world, *actor);
        // The last two prefabs are creatures.
        const ath_id last = ath_count_of(ath_world_content(world), ATH_KIND_PREFAB);
        const ath_id prefabs[] = {1, 1, 1, 1, 2, last - 1, last};
        *actor = ath_spawn_at(world, prefabs[random_below(&hand->seed, 7)], (float)cell.x, (float)cell.y);
        return;
    }
    switch (random_below(&hand->seed, 20)) {
    case 0: ath_cancel_cast(world, *actor); break;
    case 1: ath_release_cast(world, *actor); break;
    case 2: ath_destroy(world, *actor); break;
    case 3: ath_damage(world, *actor, 20000, random_id(world, hand, ATH_KIND_DAMAGE_TYPE), other); break;
    case 4: ath_walk(world, *actor, cell.x % 3 - 1, cell.y % 3 - 1, NULL); break;
    case 5: ath_move(world, *actor, (float)cell.x, (float)cell.y); break;
    default: ath_cast(world, *actor, random_id(world, hand, ATH_KIND_SPELL), other); break;
    }
}

ath_time play_a_move(ath_world *world, player *hand) {
    change_the_map(world, hand);
    return play_a_fight(world, hand);
}

ath_time play_a_fight(ath_world *world, player *hand) {
    for (uint32_t i = 0; i < 4; i++) {
        act(world, hand);
    }
    return (ath_time)random_below(&hand->seed, 8) * 50000;
}

# The content of the busy scenario: with the stock, at least one use of every feature. busy.c lays it out and plays it.
include: busy.xml

components:
  actor: { reach: float } # busy.c has it cast at what is so near
  purse:
    gold: int
    luck: float
    owed: amount
    due: time
    motto: string
    mood: { type: enum, values: [calm, cross] }
    goods: [{ what: material, count: int }]
    notes: doc
  stamina: pool

materials:
  acid:
    flows: { rate: 0.17, residue: 0.1, density: 1.3 }
    evaporates: 0.003
    damageType: acid
  salt: {}

reactions:
  acidEatsOil: { meets: [acid, oil], uses: { acid: 1, oil: 0.7 }, makes: { water: 0.9, smoke: 0.3 }, rate: 0.11 }

statuses:
  chilled:
    duration: 5.3
    stacking: stack
    maxStacks: 3
    tags: [harmful]
    modifiers: [{ attribute: speed, multiply: 0.83 }, { attribute: health, add: -3.3 }]
    effects: [damage: { quantity: 0.7, damageType: cold }]
    finalEffects: [heal: 1.1]
  thorns:
    triggers: [{ when: damaged, scaled: true, chance: 0.6, cast: { effects: [damage: 0.31] } }]
  warded: { duration: 9, immuneTo: [harmful], damageTaken: { fire: 0.37 }, stacking: extend }
  rallied: { stacking: refresh, modifiers: [{ attribute: power, multiply: 1.13 }] }
  banner: { aura: { radius: 4.6, status: rallied } }
  terrified: { duration: 3, tags: [harmful], control: [flee] }
  charmed: { duration: 4, tags: [harmful, magic], control: [mindControl] }
  blessed: { duration: 100, effects: [heal: 1] }

spells:
  Frost Cone:
    targeting: { shape: cone, radius: 6.5, angle: 67, falloff: 0.45 }
    castDuration: 0.7
    cost: { qi: 7 }
    effects: [damage: { quantity: 4.3, damageType: ice }, apply: chilled]
  Gust:
    targeting: { shape: column, radius: 7, width: 1.7 }
    cost: { stamina: 20 }
    effects: [knockBack: 2.3, interrupt: {}]
  Arc:
    targeting: { shape: chain, radius: 4.2, falloff: 0.3, maxTargets: 4 }
    cooldown: 2.5
    charges: 2
    effects: [damage: { quantity: 7.7, damageType: electricity }]
  Dread:
    targeting: { shape: sourceBasedAOE, radius: 3.3, affects: notLiked }
    cooldown: 6
    globalCooldown: 1
    effects: [apply: terrified, apply: slowed]
  Acid Rain:
    targeting: { shape: targetBasedAOE, radius: 1.8 }
    payload: channelledDuration
    castDuration: 1.2
    interval: 0.4
    effects: [pour: { fluid: acid, volume: 0.3 }, apply: poisoned]
  Dart:
    projectile: { speed: 3.7, interceptable: true }
    effects: [drainOverTime: { quantity: 1.3, duration: 3, steal: 0.5 }, apply: charmed]
  Ward:
    targeting: groupMembers
    range: 9
    effects: [dispel: harmful, apply: warded, apply: hasted, healOverTime: { quantity: 0.9, duration: 4 }]
  Summon: { targeting: self, cooldown: 9, effects: [spawn: { prefab: egg, count: 2 }] }
  Banish: { conditions: [is: rat], effects: [destroy: {}] }
  Wither: { targeting: { shape: sourceBasedAOE, radius: 2 }, effects: [mutate: withered] }
  Vigil: { castDuration: 20, cost: { qi: 10 }, effects: [damage: 25] }
  Bless: { cooldown: 60, effects: [apply: blessed] }

prefabs:
  mage:
    extends: player
    health: 230
    qi: { base: 170, regeneration: 0.07, regenerationDelay: 0.9 }
    stamina: 60
    damageTaken: { fire: 0.15 }
    attributes: { power: 1.07, haste: 0.21 }
    statuses: [banner]
    actor: { reach: 9 }
    spellbook:
      private: [Scorch, Fireball, Heal, Life Steal, Mana Burn, Flashlight, Douse, Grease, Kindle, Parch, Frost Cone,
                Gust, Arc, Dread, Acid Rain, Dart, Ward, Summon, Banish, Wither, Thunderclap]
      public: []
  tinker:
    health: 50
    spellbook: []
    qi: { base: 80, current: 5 }
    inventory: { items: [key, qiPotion, waterBottle] }
    actor: { reach: 1.5 }
  gate:
    extends: door
    wired: gate
    triggers: [{ when: switchedOn, cast: Open, target: self }, { when: switchedOff, cast: Close, target: self }]
  winch: { extends: lever, switchable: { circuit: gate } }
  bramble: { material: plant, health: 45, statuses: [thorns], spellbook: [] }
  trap: { triggers: [{ when: steppedOn, cast: { effects: [apply: rooted] } }] }
  sleeper: { extends: skeleton, behaviour: { sleepsAfter: 1, wanders: 0.4 } }
  egg:
    mutable:
      mutations:
        - { name: egg, after: 2, chanceToMutate: 0.3, nextOneOf: { hen: 3, cockerel: 1 } }
        - { name: hen, addComponents: { health: 4, behaviour: { wanders: 0.8, fleesAt: 1 } } }
        - { name: cockerel, addComponents: { health: 6, behaviour: { wanders: 0.5, retaliates: true } } }
  bean:
    material: plant
    health: 5
    spellbook: []
    mutable:
      mutations:
        - { name: seed, next: sprout, forbid: [withered], conditions: [wetWith: water] }
        - { name: sprout, next: stalk, chanceToMutate: 0.013, rates: [{ conditions: [wetWith: water], chanceToMutate: 0.2 }] }
        - { name: stalk }
        - { name: withered }

  # These stand in a sealed cell, so what becomes of them follows from the rules alone. test_old_saves.c checks it.
  abbot:
    name: Abbé Grégoire
    qi: 50
    spellbook: [Vigil, Bless]
    purse:
      gold: -120
      luck: 0.1
      owed: 12.345
      due: 90.5
      motto: ora et labora
      mood: cross
      goods: [{ what: salt, count: 3 }]
      notes: { bells: [lauds, 6] }
  novice: { health: { base: 100, current: 40 } }

factions:
  players: {}
  golems: { hates: [skeletons], likes: [rats] }
  skeletons: { hates: [golems, players] }
  rats: { likes: [golems] }

prefabs:
  player:
    appearance: { char: "@", tint: "#f4f1e8" }
    material: flesh
    bleeds: blood
    health: 100
    qi: 100
    damageTaken: { fire: 0 }
    faction: players
    creature: { sight: 12 }
    inventory: { items: [qiPotion] }
    spellbook:
      private: [Punch, Scorch, Fireball, Heal, Life Steal, Mana Burn, Chokehold, Flashlight]
      public: [Inspect, Examine]
  lavaGolem:
    appearance: { char: "G", tint: colors.lava }
    material: lava
    mass: 8
    health: 120
    faction: golems
    attributes: { speed: 0.75 }
    behaviour: { retaliates: true }
    spellbook: { private: [Slam], public: [Inspect, Examine] }
  skeleton:
    appearance: { char: "s", tint: "#e3dcc3" }
    material: bone
    health: 30
    faction: skeletons
    behaviour: { retaliates: true }
    spellbook: { private: [Claw], public: [Inspect, Examine] }
  rat:
    appearance: { char: "r", tint: "#a58b6f" }
    material: flesh
    bleeds: blood
    mass: 0.3
    health: 6
    faction: rats
    attributes: { speed: 1.25 }
    behaviour: { keepsWithin: 1.5, avoidsHazards: false, opensDoors: false, retaliates: true, fleesAt: 0.5 }
    spellbook: { private: [Bite], public: [Inspect, Examine] }

spells:
  Punch:
    range: 1.5
    silenceable: false
    effects: [damage: { quantity: 6, damageType: crush }]
    feedback: [{ on: source, animation: punch }, { sound: thud }]
  Slam:
    range: 1.5
    silenceable: false
    effects: [damage: 10] # with no type, it is that of what the caster is made of
    feedback: [{ on: source, animation: slam }, { sound: boom }]
  Claw:
    range: 1.5
    silenceable: false
    effects: [damage: { quantity: 4, damageType: slash }]
    feedback: [{ on: source, animation: swipe }, { sound: rattle }]
  Bite:
    range: 1.5
    silenceable: false
    effects: [damage: { quantity: 1, damageType: pierce }]
    feedback: [{ on: source, animation: bite }, { sound: squeak }]

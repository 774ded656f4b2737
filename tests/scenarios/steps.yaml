# Every step that acts on an entity, each with what it should leave behind.
components:
  loot: { gold: int, cursed: bool, metal: material, rarity: { type: enum, values: [common, rare] }, marks: [string] }
spells:
  Jab: { range: 3, castDuration: 1, effects: [damage: { quantity: 5, damageType: pierce }] }
  Siphon:
    payload: channelledActive
    castDuration: 10
    effects: [damage: { quantity: 1, damageType: decay }]
prefabs:
  imp: { health: 20 }
scenario:
  entities:
    Dr. Vex: { at: [0, 0, 2], spellbook: { private: [Jab, Siphon] }, name: Vex }
    old imp: { at: [9, 0, 2], extends: imp }
    spare: imp
  steps:
    - cast: { by: Dr. Vex, spell: Jab, target: old imp, refused: tooFar }
    - cast: { by: Dr. Vex, spell: Nothing, refused: unknownSpell }
    - move: { who: OLD_IMP, to: [1.5, 0] }
    - expect: { oldImp.at.x: 1.5, oldImp.position.z: 2, Dr. Vex.name: Vex }
    - cast: { by: Dr. Vex, spell: Jab, target: old imp }
    - wait: 0.5
    - cancel: Dr. Vex
    - expect: { world.casts: 0, world.events.castCancelled: 1, old imp.health: 20 }
    - cast: { by: Dr. Vex, spell: Siphon, target: old imp }
    - wait: 2.2
    - release: Dr. Vex
    - ticks: 4
    - expect: { old imp.health: 18, old imp.health.base: 20, world.casts: 0 }
    - set:
        spare: { health: { current: 3 }, loot: { gold: 7, metal: glass, rarity: rare, marks: [a, b] } }
    - set: { spare: { loot: { cursed: true } } }
    - expect:
        spare.health: { min: 3, max: 3 }
        spare.health.base: 20
        spare.loot: true
        spare.loot.gold: 7
        spare.loot.cursed: true
        spare.loot.metal: Glass
        spare.loot.rarity: rare
        spare.loot.marks: 2
        world.count.loot: 1
    - remove: { spare: [loot, health] }
    - expect: { spare.loot: false, spare.health: false, spare.loot.gold: null, spare.alive: true }
    - destroy: spare
    - expect: { spare.alive: false }

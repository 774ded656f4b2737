# A trigger reaches its owner when that has just died, and when it is no participant.
prefabs:
  slime:
    health: 5
    triggers: [{ when: died, target: self, cast: { effects: [spawn: { prefab: slimelet, count: 2 }] } }]
  slimelet: { mass: 0.5 }
  floe:
    triggers: [{ when: mutated, target: self, cast: { effects: [pour: water, destroy: {}] } }]
    mutable: { mutations: [{ name: frozen, next: melted }, { name: melted }] }
spells:
  Hit: { effects: [damage: 9] }
scenario:
  size: [3, 1]
  entities:
    hero: { at: [0, 0], spellbook: [Hit] }
    blob: { at: [1, 0], extends: slime }
    ice: { at: [2, 0], extends: floe }
  steps:
    - cast: { by: hero, spell: Hit, target: blob }
    - expect: { world.count.mass: 2, world.events.castSucceeded: 2 }
    - cast: { by: hero, spell: Hit, target: blob, refused: badTarget }
    - ticks: 1
    - expect: { ice.alive: false, world.cell.2.0.water: 1 }

# A push ends at a creature, but not at a corpse. Health costs nothing to an immortal.
spells:
  Shove: { cost: { health: 5 }, effects: [knockBack: 9] }
scenario:
  size: [12, 1]
  entities:
    bully: { at: [0, 0], health: 5, immortal: true, spellbook: [Shove] }
    victim: { at: [1, 0], health: 5, creature: {} }
    corpse: { at: [3, 0], dead: true, creature: {} }
    bystander: { at: [6, 0], creature: {} }
  steps:
    - cast: { by: bully, spell: Shove, target: victim }
    - expect: { victim.position.x: 5, bully.health: 5 }

# The stock content that no example uses, and the steps and paths for spells.
spells:
  Curse:
    effects: [apply: slowed, apply: poisoned, apply: poisoned, apply: silenced, apply: rooted]
  Bless: { effects: [apply: hasted, apply: regenerating] }
  Dazzle: { effects: [apply: blinded] }
scenario:
  map: |
    ............
    ..........o.
    ............
  legend: { o: { pour: { oil: 0.5 } } }
  entities:
    hero:
      at: [1, 1]
      health: { base: 100, current: 10 }
      qi: 100
      inventory: [key, key]
      spellbook: [Heal, Fireball, Bless]
    witch: { at: [1, 0], health: 50, spellbook: [Curse, Dazzle] }
    gate: { at: [0, 1], extends: door, openable: { open: true } }
    handle: { at: [0, 2], extends: lever }
    stone: { at: [1, 2], extends: item }
  steps:
    - cast: { by: hero, spell: Close, target: gate }
    - cast: { by: hero, spell: Lock, target: gate }
    - cast: { by: hero, spell: Switch, target: handle }
    - expect: { gate.openable.locked: true, gate.blocking: true, handle.switchable.on: true }

    - expect: { hero.holds: null, stone.holder: null, hero.carries.item: 2 }
    - cast: { by: hero, spell: Take, target: stone }
    - cast: { by: hero, spell: Hold, target: stone }
    - cast: { by: hero, spell: Use, target: stone }
    - expect: { hero.holds: stone, hero.carries.item: 3, hero.carries.key: 2, world.events.used: 1 }
    - cast: { by: hero, spell: Throw, target: stone, at: [4, 1] }
    - expect: { hero.holds: null, stone.position.x: 4 }
    # The second drops the other key, though the first lies as near.
    - cast: { by: hero, spell: Drop, target: key }
    - cast: { by: hero, spell: Drop, target: key }
    - expect: { hero.carries.key: 0 }

    - cast: { by: hero, spell: Heal, target: hero, power: 2 }
    - wait: 1.5
    - expect: { hero.health: 60 }
    - cast: { by: hero, spell: Fireball, at: [9, 1] }
    - wait: 2.3
    - expect: { world.cell.10.1.burning: true }

    - cast: { by: witch, spell: Curse, target: hero }
    - expect: { hero.attributes.speed: { max: 0.5 }, hero.statuses.poisoned: 2, hero.statuses: false }
    - cast: { by: hero, spell: Heal, target: hero, refused: silenced }
    - cast: { by: hero, spell: Take, target: key }
    - wait: 6
    - expect: { hero.attributes.speed: 1, hero.health: 48 }
    - cast: { by: hero, spell: Bless, target: hero }
    - wait: 1
    - expect: { hero.attributes.haste: 0.5, hero.health: 50 }
    - cast: { by: witch, spell: Dazzle, target: hero }
    - cast: { by: hero, spell: Heal, target: witch, refused: noLineOfSight }

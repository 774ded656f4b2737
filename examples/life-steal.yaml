# A channel lands again and again, and an effect can land on the caster. Each second, the stock Life Steal does this:
#   - damage: { quantity: 5, damageType: unholy }
#   - heal: { quantity: 5, to: source }
scenario:
  entities:
    warlock: { health: { base: 40, current: 10 }, qi: 100, spellbook: [Life Steal] }
    knight: { health: 50 }
  steps:
    - cast: { by: warlock, spell: Life Steal, target: knight }
    - expect: { warlock.qi: 85 } # a channel is paid for at once
    - wait: 2.5
    - say: The warlock lets go early, and keeps what he has taken.
    - release: warlock
    - wait: 2
    - expect: { warlock.health: 20, knight.health: 40, world.cues: 0 }

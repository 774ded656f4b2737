# A channel lands again and again, and `steal` heals the caster by the damage dealt. Each second, the stock Life Steal
# does this:
#   - damage: { quantity: 5, damageType: unholy, steal: 1 }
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

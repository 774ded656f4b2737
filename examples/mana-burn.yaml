# Qi is a pool like health, so a spell can attack it. The stock Mana Burn drains 30 qi and does 10 damage.
scenario:
  entities:
    inquisitor: { health: 40, qi: 100, spellbook: [Mana Burn] }
    mage: { health: 40, qi: 30, spellbook: [Scorch] }
  steps:
    - say: The mage starts a Scorch, which he must pay for when it lands.
    - cast: { by: mage, spell: Scorch, target: inquisitor }
    - cast: { by: inquisitor, spell: Mana Burn, target: mage }
    - wait: 2
    - expect: { mage.qi: 0, mage.health: 30, inquisitor.health: 40, world.events.castFailed: 1 }
    - cast: { by: inquisitor, spell: Mana Burn, target: mage, refused: condition }

# A spell is conditions, effects and feedback. This one hurts at once, and then three times more.
# Defining a spell with a stock spell's name replaces it, so change a number and run it again.
spells:
  Scorch:
    range: 12 # conditions
    castDuration: 2
    cooldown: 4
    cost: { qi: 20 }
    effects: # what changes in the world
      - damage: { quantity: 18, damageType: fire }
      - damageOverTime: { quantity: 3, damageType: fire, duration: 6, interval: 2 }
    feedback: # what the game should show
      - { when: start, until: end, animation: conjure }
      - { when: land, particles: flames }

scenario:
  size: [16, 1]
  entities:
    mage: { at: [0, 0], qi: 100, spellbook: [Scorch] }
    troll: { at: [15, 0], health: 50 }
  steps:
    - cast: { by: mage, spell: Scorch, target: troll, refused: tooFar }
    - move: { who: mage, to: [5, 0] }
    - cast: { by: mage, spell: Scorch, target: troll }
    - expect: { mage.qi: 100 } # nothing is paid until it lands
    - wait: 2
    - expect: { mage.qi: 80, troll.health: 32 }
    - cast: { by: mage, spell: Scorch, target: troll, refused: cooldown }
    - wait: 6
    - expect: { troll.health: 23 }

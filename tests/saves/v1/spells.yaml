spells:
  Scorch:
    range: 12
    castDuration: 2
    cooldown: 4
    cost: { qi: 20 }
    effects:
      - damage: { quantity: 18, damageType: fire }
      - damageOverTime: { quantity: 3, damageType: fire, duration: 6, interval: 2 }
    feedback: [{ when: start, until: end, animation: conjure }, { particles: flames, sound: whoosh }]
  Fireball:
    targeting: { shape: groundTargettedAOE, radius: 2 }
    range: 20
    castDuration: 1.5
    cost: { qi: 30 }
    projectile: { speed: 10, prefab: fireball, interceptable: true }
    effects:
      - damage: { quantity: 25, damageType: fire }
      - ignite: {}
    feedback:
      - { when: start, until: end, animation: conjure, sound: hum }
      - { when: launch, until: impact, light: { radius: 4, color: colors.fire } }
      - { sound: boom, particles: explosion }
  Flashlight:
    targeting: self
    silenceable: false
    feedback: [{ until: recast, anchor: hand, light: { radius: 12, angle: 40 } }]
  Heal:
    range: 12
    castDuration: 1.5
    cost: { qi: 15 }
    effects: [heal: 25]
    feedback: [{ when: start, until: end, animation: conjure }, { particles: sparkle }]
  Drink Qi:
    targeting: self
    castDuration: 1
    silenceable: false
    reagents: [{ item: qiPotion, consumed: true }]
    effects: [replenish: 50]
    feedback: [{ when: start, until: end, animation: drink, heldItem: qiPotion, sound: glug }]
  Life Steal:
    range: 8
    payload: channelledActive
    castDuration: 4
    cancelOnMovement: true
    cost: { qi: 15 }
    conditions: [has: { name: health, because: it has no life to steal }]
    effects: [damage: { quantity: 5, damageType: unholy, steal: 1 }]
    feedback: [{ when: start, until: end, animation: channel, particles: siphon, sound: hum }]
  Mana Burn:
    range: 12
    castDuration: 1
    cost: { qi: 10 }
    conditions: [pool: { name: qi, min: 0.01, because: it has no qi to burn }]
    effects:
      - drain: 30
      - damage: { quantity: 10, damageType: qi }
    feedback: [{ particles: blueFlames, sound: zap }]
  Chokehold:
    range: 1.5
    castDuration: 2
    cancelOnMovement: true
    silenceable: false
    conditions:
      - behind: {}
      - lacksStatus: { name: alert, because: the target is alert }
      - unaware: {}
    effects: [apply: unconscious]
    feedback:
      - { when: start, until: end, animation: choke }
      - { when: start, until: end, on: target, animation: struggle }
      - { while: unconscious, animation: slump }

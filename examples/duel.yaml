spells:
  Ember:
    castDuration: 1.5
    cost: { qi: 9 }
    effects:
      - damage: { quantity: 10, damageType: fire }
      - damageOverTime: { quantity: 2, damageType: fire, duration: 6, interval: 2 }
prefabs:
  mage: { health: 40, qi: 50, spellbook: { private: [Ember] } }
  rat: { health: 15 }

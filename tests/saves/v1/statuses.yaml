statuses:
  alert: { stacking: refresh }
  unconscious: { duration: 30, stacking: refresh, tags: [harmful], control: [knockdown, blind] }
  stunned: { duration: 2, stacking: refresh, tags: [harmful], control: [knockdown] }
  silenced: { duration: 4, stacking: refresh, tags: [harmful, magic], control: [silence] }
  blinded: { duration: 4, stacking: refresh, tags: [harmful], control: [blind] }
  rooted: { duration: 4, stacking: refresh, tags: [harmful, magic], control: [movementRestricted] }
  slowed:
    duration: 6
    stacking: strongest
    tags: [harmful, magic]
    modifiers: [{ attribute: speed, multiply: 0.5 }]
  poisoned:
    duration: 6
    stacking: stack
    maxStacks: 5
    tags: [harmful, poison]
    effects: [damage: { quantity: 1, damageType: poison }]
  hasted:
    duration: 10
    stacking: refresh
    tags: [helpful, magic]
    modifiers: [{ attribute: speed, multiply: 1.5 }, { attribute: haste, add: 0.5 }]
  regenerating: { duration: 10, stacking: refresh, tags: [helpful, magic], effects: [heal: 2] }

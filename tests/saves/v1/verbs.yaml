# What things offer in their public spellbooks. A range of 1.5 reaches the eight cells around.
spells:
  Open:
    range: 1.5
    silenceable: false
    effects: [open: {}]
    feedback: [{ on: source, animation: push }, { sound: creak }]
  Close:
    range: 1.5
    silenceable: false
    effects: [close: {}]
    feedback: [{ on: source, animation: pull }, { sound: thud }]
  Lock:
    range: 1.5
    silenceable: false
    effects: [lock: {}]
    feedback: [{ on: source, animation: turnKey, sound: clunk }]
  Unlock:
    range: 1.5
    silenceable: false
    effects: [unlock: {}]
    feedback: [{ on: source, animation: turnKey, sound: click }]
  Take:
    range: 1.5
    silenceable: false
    effects: [take: {}]
    feedback: [{ on: source, animation: pickUp }]
  Drop:
    range: 1.5
    silenceable: false
    effects: [drop: {}]
    feedback: [{ on: source, animation: putDown }]
  Throw:
    range: 1.5
    silenceable: false
    effects: [throw: 6]
    feedback: [{ on: source, animation: throw }]
  Hold:
    range: 1.5
    silenceable: false
    effects: [hold: {}]
    feedback: [{ on: source, animation: draw }]
  Use:
    range: 1.5
    silenceable: false
    effects: [use: {}]
    feedback: [{ on: source, animation: use }]
  Switch:
    range: 1.5
    silenceable: false
    effects: [switch: {}]
    feedback: [{ on: source, animation: reach, sound: click }]
  Inspect:
    range: 5
    silenceable: false
    effects: [inspect: {}]
    feedback: [{ on: source, animation: glance }]
  Examine:
    range: 1.5
    silenceable: false
    effects: [examine: {}]
    feedback: [{ on: source, animation: peer }]

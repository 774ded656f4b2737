# A bottle that looks as full as it is. Each change of its contents tries three spells; the last that holds wins.
prefabs:
  flask:
    extends: bottle
    triggers:
      - { when: contentsChanged, cast: { targeting: self, conditions: [contains: { max: 0 }], effects: [mutate: empty] } }
      - { when: contentsChanged, cast: { targeting: self, conditions: [contains: {}], effects: [mutate: partFull] } }
      - { when: contentsChanged, cast: { targeting: self, conditions: [contains: { min: 0.9 }], effects: [mutate: full] } }
    mutable:
      mutations:
        - { name: empty, addComponents: { appearance: { char: "!", tint: "#cfe8e4" } } }
        - { name: partFull, addComponents: { appearance: { char: "¡", tint: "#8fc1ff" } } }
        - { name: full, addComponents: { appearance: { char: "¡", tint: colors.water } } }

scenario:
  size: [1, 1]
  entities:
    hero: { at: [0, 0], health: 10 }
    flask: { at: [0, 0], extends: flask }
  steps:
    - pour: { fluid: water, volume: 0.5, at: [0, 0] }
    - cast: { by: hero, spell: Fill, target: flask }
    - ticks: 1
    - expect: { flask.mutable.current: partFull }
    - pour: { fluid: water, volume: 2, at: [0, 0] }
    - cast: { by: hero, spell: Fill, target: flask }
    - ticks: 1
    - expect: { flask.mutable.current: full }
    - cast: { by: hero, spell: Empty, target: flask }
    - ticks: 1
    - expect: { flask.mutable.current: empty }

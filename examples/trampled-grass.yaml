# A trigger can ask for a stage. This grass lies flat when something steps on it, and stands up again after a while.
spells:
  Flatten: { targeting: self, effects: [mutate: trampled] }
prefabs:
  softGrass:
    material: plant
    triggers: [{ when: steppedOn, cast: Flatten }]
    mutable:
      mutations:
        - name: standing
          addComponents: { appearance: { char: chars.tallGrass, tint: colors.plant }, opaque: true }
        - name: trampled
          next: standing
          after: 10 turns
          addComponents: { appearance: { char: chars.grass, tint: colors.plant } }
          removeComponents: [opaque]

scenario:
  size: [4, 1]
  entities:
    walker: { at: [0, 0], health: 10 }
    near: { at: [1, 0], extends: softGrass }
    far: { at: [2, 0], extends: softGrass }
  steps:
    - move: { who: walker, to: [1, 0] }
    - ticks: 1
    - expect: { near.mutable.current: trampled, near.opaque: false, far.mutable.current: standing }
    - ticks: 9
    - expect: { near.mutable.current: trampled }
    - ticks: 1
    - expect: { near.mutable.current: standing, near.opaque: true }

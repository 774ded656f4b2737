# What burns out has had its mutation for that tick, even if a trigger then asks for another.
scenario:
  entities:
    phoenix:
      material: paper
      mass: 0.1
      onFire: true
      triggers: [{ when: mutated, target: self, cast: { conditions: [inStage: burnt], effects: [mutate: chick] } }]
      mutable: { mutations: [{ name: adult }, { name: burnt }, { name: chick }] }
  steps:
    - ticks: 1
    - expect: { phoenix.mutable.current: burnt, world.events.mutated: 1 }
    - ticks: 1
    - expect: { phoenix.mutable.current: chick, phoenix.mutateTo: false }

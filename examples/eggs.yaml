# A fixed delay, and then a choice by weight: each egg hatches after five seconds, and one in four is a cockerel.
prefabs:
  egg:
    mutable:
      mutations:
        - { name: egg, after: 5, nextOneOf: { hen: 3, cockerel: 1 }, addComponents: { appearance: { char: "o" } } }
        - { name: hen, addComponents: { appearance: { char: "h" }, health: 4 } }
        - { name: cockerel, addComponents: { appearance: { char: "C" }, health: 6 } }

scenario:
  size: [20, 10]
  fill: { spawn: egg }
  steps:
    - wait: 4.5
    - expect: { world.stage.egg: 200 }
    - wait: 0.5
    - expect: { world.stage.egg: 0, world.stage.cockerel: { min: 25, max: 75 } }

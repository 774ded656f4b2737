# A map in UTF-8, with a fill under its legend, and the steps that act on cells.
materials:
  tinder: { burns: { ignitionChance: 1, fuel: 2 } }
prefabs:
  twig: { material: tinder }
  pebble: { mass: 2 }
scenario:
  map: |
    ≈#a#A#-
    ███████
  fill: pebble
  legend:
    "≈": { floor: 9, pour: { water: 0.5 } }
    "█": { solid: true }
    a: twig
    A: [twig, twig]
    "-": {}
  steps:
    - expect:
        world.count.mass: 4
        world.count.flammable: 3
        world.cell.0.0.water: 0.5
        world.events.passageChanged: 0
    - ignite: [4, 0]
    - expect: { world.events.ignited: 2 }
    - pour: { fluid: oil, volume: 0.25, at: [6, 0] }
    - expect: { world.volume.oil: 0.25, world.cell.6.0.burning: false }
    - terrain: { at: [0, 1], solid: false }
    - ticks: 20
    - expect:
        world.events.passageChanged: 1
        world.cell.0.1.water: { min: 0.29 }
        world.count.flammable: 1

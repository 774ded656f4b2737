# Gas wells up from a bog and lies over the water. Where it is thick, one flame sets off the whole cloud.
materials:
  marshGas:
    gas: { rate: 0.2, cap: 2, thickAt: 0.3 }
    evaporates: 0.002
    burns: { fuel: 1, fumes: smoke }
    explosion: { radius: 1.5, damage: 6 }
    appearance: { char: "o", tint: "#b5c97a" }
prefabs:
  vent: { appearance: { char: "°", tint: "#b5c97a" }, spring: { fluid: marshGas, volume: 0.5, depth: 1.5 } }
  torch: { extends: item, appearance: { char: "/", tint: colors.fire }, material: wood, mass: 10, onFire: true }

scenario:
  map: |
    ####################
    ........~~~~~v~~~~~#
    ........~~v~~~~~v~~#
    ........~~~~~v~~~~~#
    ####################
  legend:
    "~": { pour: { water: 0.2 } }
    v: { spawn: vent, pour: { water: 0.2 } }
  entities:
    poacher: { at: [1, 2], extends: player, inventory: { held: torch } }
    toad: { at: [18, 2], health: 5 }
  steps:
    - say: The gas gathers, and does no harm.
    - wait: 20
    - expect: { world.cell.18.2.marshGas: { min: 0.3 }, toad.health: 5 }

    - say: A torch lands at the edge of the bog, and the blast runs across the water.
    - cast: { by: poacher, spell: Throw, target: torch, at: [7, 2] }
    - wait: 8
    - expect: { world.events.exploded: { min: 30 }, toad.alive: false, poacher.health: 100 }

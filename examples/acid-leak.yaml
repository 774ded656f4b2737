# Acid eats flesh, eats through a door and is thinned by water. Its golem hits with acid, and leaves a pool of it.
include: [acid.yaml]
scenario:
  map: |
    ...~~#....
    ##########
    .....#....
  legend: { "~": { pour: { water: 1 } } }
  entities:
    gate: { at: [2, 0], extends: door }
    mage: { at: [0, 2], health: 50, qi: 100, spellbook: [Acid Bolt] }
    troll: { at: [4, 2], health: 100, material: flesh }
    statue: { at: [4, 2], health: 100, material: stone }
    golem: { at: [7, 0], extends: acidGolem }
    bones: { at: [8, 0], health: 900, material: stone, faction: skeletons, damageTaken: { fire: 0 } }
  steps:
    - say: A bolt splashes acid over the troll. Flesh dissolves, and stone does not.
    - cast: { by: mage, spell: Acid Bolt, target: troll }
    - wait: 1
    - expect: { troll.health: 87, troll.wet: acid, statue.health: 100 }

    - say: A door holds back a leak, for a while.
    - pour: { fluid: acid, volume: 4, at: [0, 0] }
    - ticks: 5
    - expect: { gate.health: 20, world.cell.3.0.acid: 0, world.volume.water: 2 }
    - ticks: 5
    - expect: { gate.alive: false }

    - say: Behind it, water turns the acid to fumes.
    - ticks: 4
    - expect: { world.volume.fumes: { min: 0.01 } }
    - ticks: 60
    - expect: { world.cell.0.0.acid: 0, world.cell.3.0.acid: 0 }

    - say: The golem hits with acid, which is why fireproof bones feel it, and spills what it is made of.
    - expect: { bones.health: { max: 890 }, golem.onFire: false, golem.contains.acid: 8 }
    - destroy: golem
    - expect: { world.cell.7.0.acid: 8 }

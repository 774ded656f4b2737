# Lava breaks out of a crater, boils a pond and lights a meadow, which grows back. Meanwhile a mage sees off a troll.
# Watch it with `athanor run --watch examples/demo.yaml`, then change a number and watch again.
settings:
  tick: 0.25

materials:
  lava: # runnier than the stock lava that it replaces
    flows: { rate: 0.2, residue: 0.25, density: 3 }
    burns: { always: true }
    appearance: { char: "~", tint: colors.lava }
  turf:
    burns: { ignitionChance: 0.36, fuel: 7 }

prefabs:
  grass:
    material: turf
    mutable:
      current: tall
      mutations:
        - name: tall
          addComponents: { appearance: { char: '"', tint: "#7cb846" } }
        - name: burnt
          next: ashen
          chanceToMutate: 0.15
          addComponents: { appearance: { char: ",", tint: "#8a4a2c" } }
          removeComponents: [flammable]
        - name: ashen
          next: sprouting
          chanceToMutate: 0.05
          addComponents: { appearance: { char: "_", tint: "#4a4848" } }
        - name: sprouting
          next: lush
          chanceToMutate: 0.09
          addComponents: { appearance: { char: "'", tint: "#4f9a48" } }
        - name: lush
          addComponents: { appearance: { char: '"', tint: "#52d65c" } }
  poppy:
    material: turf
    mutable:
      current: flowering
      mutations:
        - name: flowering
          addComponents: { appearance: { char: "*", tint: "#ff7a90" } }
        - name: burnt
          next: flowering
          chanceToMutate: 0.03
          addComponents: { appearance: { char: "_", tint: "#4a4848" } }
          removeComponents: [flammable]

scenario:
  seed: 1
  map: |
    #########66####""""""*"""""""~~~""""""#
    ##LLLL###656##""""""""""""*""~~~""*""""
    #LLLLLL#655##""""*""""""""""~~~""""""""
    #LLLLLL#6544##""""""""""""""~~~"""""*""
    #LLLLLL#65443#""""""""*"""""~~~""""""""
    ##LLLL###54433"""""""""""""""~~~"""""""
    ##########4433""""*"""""..""""~~~"...""
    ######55##333"""""""""""...."""~~"...""
    ###55443##-----""""""""""..""""~~~"."""
    #5443333--=====--""""""*"""""""~~~"""""
    4333""--==========-"""""""""""~~~""*"""
    3""""-===========--""""""""""~~~"""""""
    ""*"""--=======--""""*"""""""~~~"""""""
    """"""""-------"""""""""""""~~~"""*"""#
    #"""*""""""""""""""*""""""""~~~""""""##
  fill: { floor: 2 }
  legend:
    '"': grass
    "*": poppy
    L: { floor: 6, pour: { lava: 3 } }
    "6": { floor: 5.5 }
    "5": { floor: 4.5 }
    "4": { floor: 3.5 }
    "3": { floor: 2.6 }
    "-": { floor: 1.2, pour: { water: 0.6 } }
    "=": { floor: 0, pour: { water: 1.8 } }
    "~": { floor: 0.6, pour: { water: 1.2 } }
  entities:
    mage:
      at: [35, 7]
      appearance: { char: "@", tint: "#e6ccff" }
      health: 60
      qi: 100
      spellbook: { private: [Scorch] }
    troll:
      at: [25, 7]
      appearance: { char: T, tint: "#8fe8dc" }
      health: 100

  steps:
    - say: A crater brims with lava, above a pond and a meadow.
    - wait: 2
    - say: The rim gives way, and the lava runs downhill.
    - terrain: { at: [7, 3], solid: false, floor: 5.8 }
    - terrain: { at: [7, 4], solid: false, floor: 5.8 }
    - wait: 2
    - cast: { by: mage, spell: Scorch, target: troll }
    - wait: 2
    - expect: { troll.health: 82, mage.qi: 80 }
    - wait: 3
    - expect: { world.events.ignited: 0, world.events.reacted: 0 }
    - wait: 2
    - say: It boils the pond into steam, and sets the meadow alight.
    - cast: { by: mage, spell: Scorch, target: troll }
    - wait: 7
    - expect: { world.count.onFire: { min: 20 }, world.volume.steam: { min: 0.1 } }
    - say: The fire stops at the river. The mage's Scorch does not.
    - cast: { by: mage, spell: Scorch, target: troll }
    - wait: 6
    - expect: { world.stage.ashen: { min: 50 } }
    - say: Ash is only a stage in the life of grass. The meadow grows back.
    - cast: { by: mage, spell: Scorch, target: troll }
    - wait: 14
    - expect:
        world.volume.lava: 78
        world.count.onFire: { max: 3 } # the lava may yet creep up to a last tuft
        world.stage.lush: { min: 140 }
        world.stage.tall: { min: 80 } # the far bank
        troll.alive: false
        mage.health: 60

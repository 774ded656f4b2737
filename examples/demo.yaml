# Lava breaks out of a crater, boils a pond and lights a meadow, which grows back. Meanwhile a mage sees off a troll.
# Watch it with `athanor run --watch examples/demo.yaml`, then change a number and watch again.
settings:
  tick: 0.2

materials:
  lava: # runnier than the stock lava that it replaces
    flows: { rate: 0.2, residue: 0.2, density: 3 }
    burns: { always: true }
    appearance: { char: "~", tint: colors.lava }

spells:
  Scorch:
    range: 12
    castDuration: 2
    cooldown: 4
    cost: { qi: 20 }
    effects:
      - damage: { quantity: 18, damageType: fire }
      - damageOverTime: { quantity: 3, damageType: fire, duration: 6, interval: 2 }

prefabs:
  grass:
    material: plant
    mass: 0.8
    mutable:
      current: tall
      mutations:
        - name: tall
          addComponents: { appearance: { char: '"', tint: "#8fb84a" } }
        - name: burnt
          next: smouldered
          chanceToMutate: 0.12
          addComponents: { appearance: { char: ",", tint: "#8a4a2c" } }
          removeComponents: [flammable]
        - name: smouldered
          next: sprouting
          chanceToMutate: 0.07
          addComponents: { appearance: { char: ".", tint: "#55504c" } }
        - name: sprouting
          next: lush
          chanceToMutate: 0.07
          addComponents: { appearance: { char: ",", tint: "#4f9a48" } }
        - name: lush
          addComponents: { appearance: { char: '"', tint: "#52d65c" } }
  poppy:
    material: plant
    mutable:
      current: open
      mutations:
        - name: open
          addComponents: { appearance: { char: "*", tint: "#ff7a90" } }
        - name: burnt
          next: open
          chanceToMutate: 0.025
          addComponents: { appearance: { char: ",", tint: "#55504c" } }
          removeComponents: [flammable]

scenario:
  seed: 1
  map: |
    #########54""""""""""""*"""""~~~""""""#
    ##LLLL###543""""*""""""""""""~~~""*""""
    #LLLLLL#6543""""""""""""""""~~~""""""""
    #LLLLLL#65443"""""""""*"""""~~~"""""*""
    #LLLLLL#655433""""""""""""""~~~""""""""
    ##LLLL##5544333""""""""""""""~~~"""""""
    ########544333""""*"""""..""""~~~"...""
    ######554433""""""""""""...."""~~"...""
    ###5544433-----""""""""""..""""~~~"."""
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
    L: { floor: 6, pour: { lava: 4 } }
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
    - wait: 4
    - say: It boils the pond away, and sets the grass alight.
    - cast: { by: mage, spell: Scorch, target: troll }
    - wait: 7
    - say: The fire stops at the river. The mage's Scorch does not.
    - cast: { by: mage, spell: Scorch, target: troll }
    - wait: 6
    - cast: { by: mage, spell: Scorch, target: troll }
    - wait: 3
    - say: Burnt is one more stage in the life of grass. It grows back.
    - wait: 10
    - expect:
        troll.alive: false
        mage.health: 60

# These are the rules of the world beside them.
# Change a number, and it applies as you type.
materials:
  turf:
    burns: { ignitionChance: 0.2, fuel: 10 } # try 0.9

spells:
  Rain:
    targeting: { shape: groundTargettedAOE, radius: 2 }
    effects: [pour: water, extinguish: {}] # try lava
    feedback: [{ sound: splash, particles: droplets }]

prefabs:
  grass: # it burns to ash, and grows back
    material: turf
    mutable:
      current: tall
      mutations:
        - name: tall
          addComponents:
            appearance: { char: '"', tint: "#7cc84e" }
            calculateFlammability: true
        - name: burnt
          next: sprouting
          chanceToMutate: 0.05
          addComponents:
            appearance: { char: "_", tint: "#5a504c" }
          removeComponents: [flammable]
        - name: sprouting
          next: tall
          chanceToMutate: 0.06
          addComponents:
            appearance: { char: ",", tint: "#4f9a48" }
  witch:
    extends: player
    name: witch
    qi: { base: 200, regeneration: 0.2 }
    creature: { turn: 0.16 }
    spellbook:
      private: [Fireball, Rain, Grease, Scorch, Punch]

settings: { tick: 0.25 }

scenario: # an edit below here restarts the world
  seed: 3
  map: |
    ######""""""""""""""~~~""""""""###
    ##LLL#"""""""""""""""~~~"""""""""#
    #LLLLL""""""""""""""""~~"""""""""#
    #LLLL"""""""""""""""""~~~"""""""""
    ##LL""""""""""""""""""~~~"""....""
    ###"""""""""""""""""""~~""......""
    #""""""""""""""""""""~~~""......""
    """"""""""""""""""""~~~""""...."""
    """""""""""""""""""~~~~~""""""""""
    """""""""""""""""~~~~~~~~"""""""""
    """"""""""""""""~~~~~~~~~~""""""""
    ""####""##"""""""~~~~~~~~"""""""""
    ""#..oooo#"""""""""~~~~~""""""""""
    ""#.0oooo""""""""""""~~~""""""""""
    ""#..oo.0#""""""""""""~~~"""""""""
    ""########"""""""""""""~~~"""""""#
    #"""""""""""""""""""""""~~~"""""##
    ##"""""""""""""""""""""""~~~""####
  fill: { floor: 2 }
  legend:
    '"': grass
    "0": oilBarrel
    L: { floor: 0.5, pour: { lava: 1.5 } }
    o: { floor: 1.5, pour: { oil: 0.5 } }
    "~": { floor: 0.5, pour: { water: 1.3 } }
  entities:
    witch: { at: [28, 6], extends: witch }
    skeleton: { at: [12, 16], extends: skeleton, asleep: true }
  steps:
    - say: Lava has lit the meadow. There is oil in the ruin.
    - ignite: [9, 4]
    - ignite: [10, 4]
    - ignite: [10, 5]
    - ignite: [11, 5]
    - ignite: [6, 2]
    - ignite: [5, 3]

# A Fireball lights a slick of oil, the oil lights the grass, and the fire finds a rat.
#   athanor why examples/wildfire-rat.yaml rat
#   athanor sweep examples/wildfire-rat.yaml --seeds 1000 --path rat.alive --path world.events.ignited
materials:
  straw: { burns: { ignitionChance: 0.5, fuel: 7 } }
  fur: { burns: { ignitionChance: 0.5, fuel: 12 } }

prefabs:
  grass: { material: straw, appearance: { char: '"', tint: "#b8b446" } }

scenario:
  seed: 1
  map: |
    .....oooooooo""""""""""""""""""
  legend:
    o: { pour: { oil: 0.6 } }
    '"': grass
  entities:
    Ana: { at: [0, 0], health: 50, qi: 100, spellbook: { private: [Fireball] } }
    rat: { at: [30, 0], health: 4, material: fur }
  steps:
    - cast: { by: Ana, spell: Fireball, at: [4, 0] }
    - wait: 90
    - expect: { rat.alive: false, Ana.health: 50 }

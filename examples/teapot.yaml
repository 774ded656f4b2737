# A trigger makes a thing cast a spell when something happens to it. Lift this teapot and the ground shakes.
spells:
  Earthquake:
    targeting: { shape: sourceBasedAOE, radius: 4 }
    effects:
      - damage: { quantity: 6, damageType: crush }
      - apply: stunned
    feedback: [{ sound: rumble }]

scenario:
  map: |
    ############
    #.#........#
    ############
  entities:
    cook: { at: [1, 1], health: 20 } # behind a wall
    guest: { at: [3, 1], health: 20, inventory: [] }
    teapot: { at: [4, 1], extends: item, triggers: [{ when: taken, cast: Earthquake }] }
    butler: { at: [6, 1], health: 20 }
    duchess: { at: [10, 1], health: 20 } # too far away
  steps:
    - cast: { by: guest, spell: Take, target: teapot }
    - expect: { teapot.holder: guest, guest.health: 14, butler.health: 14, cook.health: 20, duchess.health: 20 }
    - cast: { by: guest, spell: Drop, target: teapot, refused: silenced }
    - wait: 2
    - cast: { by: guest, spell: Drop, target: teapot }
    - expect: { teapot.holder: null }

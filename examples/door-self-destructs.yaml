# A door can cast spells. This one lights a fuse when it is opened, and blows itself up when the fuse runs out.
spells:
  Light Fuse:
    targeting: self
    effects: [apply: fizzing]
    feedback: [{ while: fizzing, sound: hiss }]
  Self Destruct:
    targeting: { shape: sourceBasedAOE, radius: 2 }
    effects:
      - damage: { quantity: 8, damageType: explosion }
      - knockBack: 2
      - destroy: { to: source }
    feedback: [{ particles: splinters }]
statuses:
  fizzing: { duration: 2, stacking: ignore, finalEffects: [cast: Self Destruct] }

scenario:
  map: |
    #########
    #.......#
    #########
  entities:
    thief: { at: [4, 1], health: 20 }
    door: { at: [5, 1], extends: door, triggers: [{ when: opened, cast: Light Fuse }] }
  steps:
    - cast: { by: thief, spell: Open, target: door }
    - expect: { door.statuses.fizzing: 1 }
    - wait: 2
    - expect: { door.alive: false, thief.health: 12, thief.position.x: 2, world.cues: 0 }

# What the generated dungeon has besides the stock content. While the sandbox is open, a saved edit applies at once.
statuses:
  playing: { stacking: ignore }

spells:
  Flame Fan:
    description: A short cone of fire that lights whatever it touches.
    targeting: { shape: cone, radius: 5, angle: 60 }
    castDuration: 0.4
    cooldown: 3
    cost: { qi: 12 }
    effects: [damage: { quantity: 10, damageType: fire }, ignite: {}]
    feedback: [{ when: start, until: end, animation: conjure }, { sound: whoosh, particles: flames }]
  Lightning:
    description: Leaps from one enemy to the next, and stuns them.
    targeting: { shape: chain, radius: 5, maxTargets: 4, falloff: 0.2, affects: notLiked }
    range: 10
    cooldown: 5
    cost: { qi: 18 }
    effects: [damage: { quantity: 20, damageType: electricity }, apply: stunned]
    feedback: [{ on: source, animation: conjure }, { sound: crackle, particles: sparks }]
  Shockwave:
    description: Throws back everything around you.
    targeting: { shape: sourceBasedAOE, radius: 3 }
    cooldown: 6
    cost: { qi: 12 }
    effects: [damage: { quantity: 5, damageType: crush }, knockBack: 3]
    feedback: [{ on: source, animation: slam, sound: boom, particles: shimmer }]
  Eruption:
    description: Lava wells up from the floor.
    targeting: { shape: groundTargettedAOE, radius: 1 }
    range: 10
    castDuration: 1
    cooldown: 8
    cost: { qi: 25 }
    effects: [pour: { fluid: lava, volume: 2 }]
    feedback: [{ when: start, until: end, animation: conjure }, { sound: boom, particles: flames }]
  Quicken:
    description: You move and cast half as fast again.
    targeting: self
    cooldown: 20
    cost: { qi: 10 }
    effects: [apply: hasted]
    feedback: [{ particles: sparkle }]
  Play:
    targeting: self
    effects: [apply: playing]
    feedback: [{ while: playing, sound: lateNightJazz }]
  Stop:
    targeting: self
    effects: [dispel: { status: playing }]

prefabs:
  adventurer:
    extends: player
    name: { text: alchemist, description: Fire does you no harm. Blows and scalding steam do. }
    qi: { base: 100, regeneration: 0.08, regenerationDelay: 1.5 }
    creature: { turn: 0.16, sight: 20 }
    inventory: { items: [qiPotion, oilBottle] }
    spellbook: # in the order of the keys 1 to 0, then F1 on
      private:
        [Fireball, Flame Fan, Lightning, Douse, Grease, Shockwave, Heal, Scorch, Life Steal, Flashlight,
         Eruption, Quicken, Kindle, Parch, Mana Burn, Chokehold, Punch]

  cryptSkeleton:
    extends: skeleton
    name: { text: skeleton, description: It hates the living and the molten alike. }
    creature: { turn: 0.45 }
    behaviour: { wanders: 0.2 }
  sleepingSkeleton: { extends: cryptSkeleton, asleep: true }
  caveGolem:
    extends: lavaGolem
    name: { text: lava golem, description: It burns what it touches. Water is its undoing. }
    creature: { turn: 0.6 }
    behaviour: { wanders: 0.15 }
  caveRat:
    extends: rat
    name: { text: rat, description: Fond of golems and careless of fire. }
    creature: { turn: 0.45 }

  plainDoor: { extends: door, name: door, openable: { key: null } }
  vaultKey: { extends: key, name: { text: vault key, description: It opens the one locked door. } }
  vaultDoor:
    extends: door
    name: { text: vault door, description: Bound in iron. Its key is somewhere in the dungeon. }
    appearance: { tint: "#e8c547" }
    material: metal
    health: 400
    openable: { locked: true, key: vaultKey }
  sluiceLever:
    extends: lever
    name: { text: sluice lever, description: It works the gates of the dam. }
    switchable: { circuit: dam }
  sluice:
    name: { text: sluice gate, description: It holds a reservoir above a lake of lava. }
    appearance: { char: "=", tint: "#9fc4e8" }
    material: metal
    health: 60
    blocking: true
    openable: {}
    wired: dam
    spellbook: { public: [Inspect, Examine] }
    triggers:
      - { when: switchedOn, cast: { effects: [open: {}], feedback: [sound: creak] }, target: self }
      - { when: switchedOff, cast: { effects: [close: {}], feedback: [sound: thud] }, target: self }
  radio:
    name: { text: radio, description: The dial is stuck on one station. }
    appearance: { char: "&", tint: "#e0a868" }
    material: wood
    blocking: true
    switchable: {}
    spellbook: { public: [Switch, Inspect, Examine] }
    triggers:
      - { when: switchedOn, cast: Play }
      - { when: switchedOff, cast: Stop }
  brazier:
    name: { text: brazier, description: Keep oil away from it. }
    appearance: { char: "Y", tint: "#ffc46b" }
    blocking: true
    flammable: { fuel: 1000000000 }
    onFire: {}
  bookcase:
    appearance: { char: "H", tint: "#b58452" }
    material: wood
    mass: 2
    health: 15
    blocking: true
  rug:
    appearance: { char: ":", tint: "#b8506a" }
    material: cloth
  tallGrass: { extends: grass, name: grass, mutable: { current: mature } }
  poppy:
    appearance: { char: "*", tint: "#ff7a90" }
    material: plant
    mass: 0.3
  philosophersStone:
    extends: item
    name: { text: philosopher's stone, description: What you came for. It is warm to the touch. }
    appearance: { char: "$", tint: "#ff5d7a" }
    material: stone

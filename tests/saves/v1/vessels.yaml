# Things that hold, give and take fluid, and the spells that pour, light and dry.
prefabs:
  barrel:
    appearance: { char: "0", tint: "#b07d48" }
    material: wood
    mass: 2
    health: 10
    blocking: true
    container: { capacity: 8 }
    spellbook: { public: [Fill, Empty, Inspect, Examine] }
  waterBarrel:
    extends: barrel
    appearance: { tint: colors.water }
    container: { holds: { water: 8 } }
  oilBarrel:
    extends: barrel
    appearance: { tint: "#c9a227" }
    container: { holds: { oil: 8 } }
  bottle:
    extends: item
    appearance: { char: "!", tint: "#cfe8e4" }
    material: glass
    health: 1
    container: { capacity: 1 }
    spellbook: { public: [Fill, Empty, Take, Drop, Throw, Hold, Inspect, Examine] }
  waterBottle:
    extends: bottle
    appearance: { tint: colors.water }
    container: { holds: { water: 1 } }
  oilBottle:
    extends: bottle
    appearance: { tint: "#c9a227" }
    container: { holds: { oil: 1 } }
  fountain:
    appearance: { char: "{", tint: "#8fc1ff" }
    material: stone
    spring: water
  grate:
    appearance: { char: "=", tint: "#b8bcc4" }
    material: metal
    drain: 1

spells:
  Fill:
    range: 1.5
    silenceable: false
    effects: [scoop: {}]
    feedback: [{ on: source, animation: stoop }, { sound: glug }]
  Empty:
    range: 1.5
    silenceable: false
    effects: [empty: {}]
    feedback: [{ on: source, animation: tip }, { sound: splash }]
  Douse:
    targeting: { shape: groundTargettedAOE, radius: 1 }
    range: 8
    cost: { qi: 10 }
    effects: [pour: water, soak: water, extinguish: {}]
    feedback: [{ sound: splash, particles: droplets }]
  Grease:
    targeting: { shape: groundTargettedAOE, radius: 1 }
    range: 8
    cost: { qi: 10 }
    effects: [pour: oil, soak: oil]
    feedback: [{ sound: glug, particles: slick }]
  Kindle:
    targeting: { shape: groundTargettedAOE, radius: 0.5 }
    range: 8
    cost: { qi: 5 }
    effects: [ignite: {}]
    feedback: [{ sound: crackle, particles: sparks }]
  Parch:
    targeting: { shape: groundTargettedAOE, radius: 2 }
    range: 8
    cost: { qi: 10 }
    effects: [dry: 1]
    feedback: [{ sound: hiss, particles: shimmer }]

# Some of every feature, on top of the stock content. Angle brackets hold a thing as it is and as it is after an edit.
settings: { tick: <0.25|0.1> }
components:
  rage: pool
  speed: { type: float, default: 1 }
  chest:
    coins: { type: int, min: 0, max: 999, default: 10 }
    lock: { type: enum, values: [<none, simple|simple, magic, none>] }
    contents: [prefab]
    trap: { spell: spell, delay: time }

materials:
  tar: { flows: { rate: <0.1|0.2>, residue: 0.2, density: <0.8|2> }<, burns: { ignitionChance: 0.6, fuel: 4 }|> }
  nitro:
    flows: { rate: 0.1, residue: 0.3, density: 0.7 }
    evaporates: 0.01
    tags: volatile
    wets: <2|0>
    burns: { ignitionChance: 0.7, fuel: 2, fumes: damp }
    explosion: { radius: 2, damage: 3 }
  damp: { gas: { rate: 0.2, cap: 2, thickAt: 1, hides: <true|false>, damage: 0.2 }, evaporates: 0.1 }
  slime: { <flows: { rate: 0.1, residue: 0.1, density: 1.2 }, wets: 1|tags: organic> }
  straw: { <burns: { ignitionChance: 0.5, fuel: 3, fumes: damp }, burnsTo: ash|tags: organic> }
  ember: { <burns: { always: true }|burns: { ignitionChance: 0.5, fuel: 2 }> }
reactions:
  sting: { meets: straw, withTag: volatile, usesTagged: 0.05, damage: 1, spawns: cask, spawnChance: 0.05 }
  curdle: { meets: [tar, <water|oil>], uses: { tar: 0.1 }, makes: { nitro: 0.1, damp: 0.2 } }

statuses:
  rot:
    duration: 2
    <stacking: stack
    maxStacks: 3|stacking: extend>
    <effects: [damage: 1]|control: [silence]>
    modifiers: { attribute: health, multiply: <0.8|2> }
    finalEffects: [drain: 5]
  dazed: { duration: 0.6, stacking: extend, <control: [knockdown, knockback], distance: 1|effects: [heal: 1]> }
  cowed: { duration: 1, control: [<flee|taunt>] }
  thorns:
    duration: 3
    damageTaken: { slash: 0.5 }
    <triggers: [{ when: damaged, chance: 0.5, scaled: true, cast: Prick }]|tags: [magic]>
  banner:
    <duration: 2|tags: [magic]>
    stacking: refresh
    <aura: { radius: 3, affects: all }|immuneTo: [poison]>
    modifiers: [{ attribute: haste, add: 0.5 }, { attribute: qi, add: 20 }]

spells:
  Prick: { effects: [damage: 0.5] }
  Flatten: { targeting: self, effects: [mutate: dry] }
  Sear:
    targeting: <singleTarget|self>
    castDuration: <0.7|0>
    cooldown: <1|0>
    cost: { qi: 6, rage: 1 }
    effects:
      - damage: { quantity: 5, damageType: fire }
      - damageOverTime: { quantity: 1, damageType: fire, duration: <9|2>, interval: 0.9 }
  Mend:
    payload: <immediate|channelledDuration>
    castDuration: 1.3
    cooldown: 2
    effects: [heal: 4, <healOverTime|drainOverTime>: { quantity: 1, duration: 600, interval: 300 }]
  Leech:
    <payload: channelledActive
    interval: 0.4|cooldown: 1>
    castDuration: 2
    effects: [drain: { quantity: 3, steal: 1 }, heal: { quantity: 2, to: source }]
  Lob:
    targeting: <{ shape: groundTargettedAOE, radius: 2, falloff: 0.5 }|singleTarget>
    cooldown: 3
    charges: 2
    effects: [damage: { quantity: 6, damageType: fire }, knockBack: 2]
    <projectile: { speed: 3, interceptable: true }
    feedback: [{ when: launch, until: impact, light: 2 }, { until: 0.8, particles: smoke }]|castDuration: 1
    feedback: [{ light: 2 }, { until: recast, particles: smoke }]>
  Dart: { projectile: { speed: 2, hostReports: <true|false>, lifetime: 3 }, effects: [apply: cowed] }
  Hex:
    targeting: <{ shape: chain, radius: 4 }|{ shape: sourceBasedAOE, radius: 3 }>
    castDuration: 0.8
    cancelOnMovement: true
    effects: [apply: rot]
    feedback: [{ when: start, offset: 0.4, until: <end|1>, sound: hum }, { <while: rot|until: 1>, particles: flies }]
  Drone:
    targeting: <{ shape: cone, radius: 5 }|singleTarget>
    payload: channelledDuration
    castDuration: <2|0.5>
    interval: <0.3|0.1>
    effects: [damage: { quantity: 2, steal: 0.5 }]
    feedback: [{ on: target, until: end, animation: wince }, { on: target, offset: 0.2, until: 1, sound: ring }]
  Rally: { targeting: <groupMembers|{ shape: chain, radius: 3 }>, castDuration: 1, effects: [apply: hasted, cast: Prick] }
  Bash: { cooldown: 1, cooldownGroup: <blows|kicks>, effects: [apply: dazed, dispel: magic, interrupt] }
  Ward: { targeting: self, effects: [apply: thorns, apply: banner], feedback: { until: <recast|2>, light: 3 } }
  Pick: { castDuration: <0.5|0>, effects: [<damage: 1, linger, meddle|meddle>] }
  Summon: { targeting: self, cooldown: 2, effects: [spawn: imp, addComponents: { speed: 2 }] }
  Banish: { castDuration: 0.3, effects: [destroy] }

prefabs:
  mage:
    extends: player
    health: <30|20>
    rage: 50
    group: coven
    inventory: { items: [oilBottle, sack], held: key }
    spellbook: [Sear, Mend, Leech, Lob, Dart, Hex, Drone, Rally, Bash, Ward, Pick, Summon, Banish, Fireball, Grease, Douse]
  witch:
    extends: mage
    faction: skeletons
    statuses: [<banner|thorns>]
    <behaviour: { retaliates: true, sleepsAfter: 2 }|asleep: true>
  sack: { extends: item, <inventory: [qiPotion]|mass: 2>, chest: { contents: [key] }, extras: { a: [1, b] } }
  reed:
    material: straw
    triggers: [{ when: steppedOn, cast: Flatten }]
    mutable:
      mutations:
        - name: green
          <next: dry|nextOneOf: { dry: 1, ash: 2 }>
          chanceToMutate: 0.1
          <conditions: [lacks: onFire]|after: 1>
          rates: [{ conditions: [wetWith: water], chanceToMutate: 0.5 }]
          addComponents: { calculateFlammability: true }
        - { name: dry, <next: green, after: 2, |>addComponents: { mass: 0.5, <opaque|blocking>: true } }
        - { name: ash, next: green, chanceToMutate: 0.1, removeComponents: [flammable] }
  cask: { health: 4, material: straw, container: { holds: { nitro: 1, <water|tar>: 1, lava: 0.2 } } }
  imp: { health: 5, material: <lava|ember>, mass: 0.5 }
  ooze: { health: 5, material: slime, mass: 1, behaviour: {} }
  torch: { extends: item, material: ember }
  sump: { health: 3, spring: { fluid: nitro, volume: 0.1 }, drain: { fluid: lava } }
  gate: { extends: door, wired: bell }
  bell: { extends: lever, switchable: { circuit: bell } }

# Frost turns water to floes. Each thaws after a while, or at once from fire damage, and gives its water back.
materials:
  frost:
    gas: { rate: 0.01 }
    evaporates: 0.5
    appearance: { char: "o", tint: "#d8f1ff" }
reactions:
  freezing: { meets: [frost, water], uses: { water: 0.2 }, spawns: floe }
prefabs:
  floe:
    appearance: { char: "=", tint: "#bfe6ff" }
    mutable: { mutations: [{ name: frozen, next: melted, after: 10 }, { name: melted }] }
    health: 100
    triggers:
      - { when: damaged, damageType: fire, target: self, cast: { effects: [mutate: melted] } }
      - { when: mutated, target: self, cast: { effects: [pour: { fluid: water, volume: 0.2 }, destroy: {}] } }
spells:
  Freeze:
    targeting: { shape: groundTargettedAOE, radius: 1 }
    effects: [pour: frost]

scenario:
  map: |
    ..~~~~~.
    ..~~~~~.
    ..~~~~~.
  legend: { "~": { pour: { water: 0.2 } } }
  entities:
    witch: { at: [0, 1], qi: 100, spellbook: [Freeze, Scorch] }
  steps:
    - say: Five cells of the pond freeze.
    - cast: { by: witch, spell: Freeze, at: [4, 1] }
    - ticks: 1
    - expect: { world.stage.frozen: 5, world.volume.water: 2 }

    - say: Fire melts one floe, and time the others.
    - cast: { by: witch, spell: Scorch, target: floe }
    - wait: 2.5
    - expect: { world.stage.frozen: 4, world.volume.water: 2.2 }
    - wait: 8
    - expect: { world.stage.frozen: 0, world.volume.water: 3 }

# Components that are added together have one result, in whatever order they are written.
prefabs:
  heavier:
    material: wood
    mutable: { mutations: [{ name: a, next: b }, { name: b, addComponents: { flammable: { fuel: 99 }, mass: 2 } }] }
  pulped:
    material: wood
    mutable: { mutations: [{ name: a, next: b }, { name: b, addComponents: { flammable: { fuel: 98 }, material: paper } }] }
  phoenix:
    material: plant
    mutable:
      mutations:
        - { name: ash, next: reborn, removeComponents: [flammable] }
        - { name: reborn, addComponents: { onFire: true, calculateFlammability: true } }
spells:
  Tar: { targeting: self, effects: [addComponents: { flammable: { fuel: 77 }, mass: 3 }] }
scenario:
  entities:
    first: heavier
    second: pulped
    bird: phoenix
    caster: { material: wood, spellbook: [Tar] }
    plank: { material: wood }
    corpse: { health: { base: 5, current: 0 }, dead: true }
  steps:
    - cast: { by: caster, spell: Tar }
    - set: { plank: { flammable: { fuel: 55 }, mass: 3 }, corpse: { dead: null, health: { current: 5 } } }
    - ticks: 1
    - expect: { first.flammable.fuel: 99, second.flammable.fuel: 98, caster.flammable.fuel: 77, plank.flammable.fuel: 55 }
    - expect: { bird.onFire: true, bird.flammable.fuel: 7, corpse.alive: true }

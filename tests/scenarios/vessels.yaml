# The stock barrels, bottles, fountain and grate, and the spells that pour, light and dry.
scenario:
  map: |
    ...#.......#.#.
    ...#.......#.#.
    ...#.......#.#.
  entities:
    hero: { at: [1, 1], health: 100, qi: 500, inventory: [], spellbook: [Douse, Grease, Kindle, Parch] }
    flask: { at: [1, 1], extends: bottle }
    torch: { at: [2, 1], material: wood, mass: 9 }
    vandal: { at: [4, 0], health: 500, qi: 100, spellbook: [Kindle] }
    first: { at: [7, 1], extends: oilBarrel }
    second: { at: [9, 1], extends: oilBarrel }
    well: { at: [12, 0], extends: fountain }
    sink: { at: [14, 0], extends: grate }
    butt: { at: [14, 2], extends: waterBarrel }
  steps:
    - cast: { by: hero, spell: Fill, target: flask, refused: condition }
    - cast: { by: hero, spell: Empty, target: flask, refused: condition }
    - cast: { by: hero, spell: Kindle, at: [2, 1] }
    - expect: { torch.onFire: true }
    - cast: { by: hero, spell: Douse, at: [1, 1] }
    - expect: { torch.onFire: false, torch.wet: water, world.volume.water: 5 }
    - cast: { by: hero, spell: Take, target: flask }
    - cast: { by: hero, spell: Fill, target: flask }
    - expect: { flask.contains.water: 1, world.volume.water: 4, world.held.water: 9 }
    - cast: { by: hero, spell: Fill, target: flask, refused: condition }
    - cast: { by: hero, spell: Parch, at: [1, 1] }
    - expect: { torch.wet: false, world.volume.water: 0, flask.contains.water: 1 }
    - cast: { by: hero, spell: Empty, target: flask }
    - expect: { flask.container.volume: 0, world.cell.1.1.water: 1 }
    - cast: { by: hero, spell: Grease, at: [1, 1] }
    - expect: { torch.wet: oil, world.volume.oil: 5 }
    - cast: { by: hero, spell: Parch, at: [1, 1] }

    # One barrel burns through and goes up, and takes the other with it.
    - cast: { by: vandal, spell: Kindle, at: [7, 1] }
    - ticks: 8
    - expect: { first.alive: false, second.alive: false, world.held.oil: 0, world.volume.smoke: { min: 1 } }
    - ticks: 100
    - expect: { world.cell.12.2.water: { min: 0.99, max: 1 }, world.events.exploded: { min: 2 } }
    - destroy: butt
    - expect: { world.cell.14.2.water: 8 }
    - ticks: 200
    - expect: { world.cell.14.0.water: 0, world.cell.14.2.water: { max: 0.21 } }

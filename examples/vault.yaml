# A mage unlocks a vault, and throws a fireball into spilt oil. The fire takes the moss, and lava the pool.
# Film it with `athanor run --gif vault.gif examples/vault.yaml`.
settings:
  tick: 0.25

materials:
  lava: # runnier than the stock lava that it replaces
    flows: { rate: 0.2, residue: 0.25, density: 3 }
    burns: { always: true }
    appearance: { char: "~", tint: colors.lava }
  oil: # and this burns steadily, with little smoke
    flows: { rate: 0.12, residue: 0.7, density: 0.9 }
    burns: { ignitionChance: 0.7, fuel: 30, fumes: smoke, fumeVolume: 0.06 }
    appearance: { char: "~", tint: colors.oil }

prefabs:
  fern:
    extends: grass
    mutable: { current: mature }
  sentry: { extends: skeleton, behaviour: null }

scenario:
  seed: 3
  map: |
    ##############################
    #......####...,,"""",,.###LL##
    #.!....###..,,""""""",..#LLLL#
    #..#...##....,,"""""",..#LLLL#
    #......##..#..o,,""#,...LLLL##
    #............oooo,,.....LLL..#
    #......##...oosooo.,....L#...#
    #..#...##....ooooo0..--......#
    #,.....##..#..oos..#----.....#
    #"",,..###.....,,...--===--.,#
    #""",####,,.,,"",.--=====--""#
    #""""",,,""""""",--======--""#
    ##"""""###"""""",,--====--""##
    ###"""#####"""",,##------#####
    ##############################
  fill: { floor: 2 }
  legend:
    '"': fern
    ",": grass
    "!": qiPotion
    "0": oilBarrel
    s: { spawn: sentry, floor: 1.7, pour: { oil: 0.3 } }
    o: { floor: 1.7, pour: { oil: 0.3 } }
    L: { floor: 0.8, pour: { lava: 1.2 } }
    "-": { floor: 1.2, pour: { water: 0.6 } }
    "=": { floor: 0, pour: { water: 1.8 } }
  entities:
    mage: { extends: player, at: [7, 5], inventory: { items: [key] } }
    gate: { extends: door, at: [8, 5], openable: { locked: true } }
    golem: { extends: lavaGolem, at: [28, 7], behaviour: null }
  steps:
    - wait: 0.5
    - cast: { by: mage, spell: Unlock, target: gate }
    - wait: 0.5
    - cast: { by: mage, spell: Open, target: gate }
    - wait: 0.5
    - walk: { who: mage, by: [1, 0] }
    - wait: 0.3
    - walk: { who: mage, by: [1, 0] }
    - wait: 0.3
    - cast: { by: mage, spell: Fireball, at: [15, 6] }
    - wait: 1.5
    - expect: { world.stage.burnt: 0 }
    - wait: 1
    - terrain: { at: [24, 7], floor: 0.5 }
    - terrain: { at: [23, 7], floor: 0.5 }
    - wait: 2.4
    - expect: { gate.openable.open: true, world.stage.burnt: { min: 20 }, world.volume.steam: { min: 0.1 } }

materials:
  lava:
    flows: { rate: 0.02, residue: 1, density: 3 }
    burns: { always: true }
    appearance: { char: chars.fluid, tint: colors.lava }
  blood:
    flows: { rate: 0.15, residue: 0.5, density: 1.06 }
    appearance: { char: chars.fluid, tint: colors.blood }
  water:
    flows: { rate: 0.2, residue: 0.2, density: 1 }
    damageType: cold
    appearance: { char: chars.fluid, tint: colors.water }
  oil:
    flows: { rate: 0.12, residue: 0.7, density: 0.9 }
    burns: { ignitionChance: 0.9, fuel: 15 }
    appearance: { char: chars.fluid, tint: colors.oil }

  paper: { burns: { ignitionChance: 0.9, fuel: 3 } }
  cloth: { burns: { ignitionChance: 0.7, fuel: 5 } }
  plant: { burns: { ignitionChance: 0.5, fuel: 7 } }
  wood: { burns: { ignitionChance: 0.35, fuel: 20 } }
  leather: { burns: { ignitionChance: 0.2, fuel: 10 } }
  flesh: { burns: { ignitionChance: 0.05, fuel: 12 } }
  bone: { burns: { ignitionChance: 0.01, fuel: 3 } }
  stone: {}
  metal: {}
  glass: {}

reactions:
  lavaBoilsWater: { meets: [lava, water], uses: { water: 1 }, rate: 0.5 }
  lavaBoilsBlood: { meets: [lava, blood], uses: { blood: 1 }, rate: 0.5 }

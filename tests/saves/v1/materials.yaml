materials:
  lava:
    flows: { rate: 0.02, residue: 1, density: 3 }
    burns: { always: true }
    appearance: { char: chars.fluid, tint: colors.lava }
  blood:
    flows: { rate: 0.15, residue: 0.5, density: 1.06 }
    quenches: true
    appearance: { char: chars.fluid, tint: colors.blood }
  water:
    flows: { rate: 0.2, residue: 0.2, density: 1 }
    quenches: true
    washes: true
    damageType: cold
    appearance: { char: chars.fluid, tint: colors.water }
  oil:
    flows: { rate: 0.12, residue: 0.7, density: 0.9 }
    burns: { ignitionChance: 0.9, fuel: 15, fumes: smoke, fumeVolume: 1 }
    explosion: { radius: 3, damage: 10 }
    appearance: { char: chars.fluid, tint: colors.oil }

  steam:
    gas: { rate: 0.2, cap: 5, hides: true, damage: 1 }
    evaporates: 0.03
    damageType: fire
    appearance: { char: "o", tint: "#eef2f5" }
  smoke:
    gas: { rate: 0.15, cap: 5, hides: true }
    evaporates: 0.02
    appearance: { char: "o", tint: "#77726e" }

  paper: { burns: { ignitionChance: 0.9, fuel: 3 }, tags: organic }
  cloth: { burns: { ignitionChance: 0.7, fuel: 5, fumes: smoke }, tags: organic }
  plant: { burns: { ignitionChance: 0.5, fuel: 7 }, tags: organic }
  wood: { burns: { ignitionChance: 0.35, fuel: 20, fumes: smoke }, tags: organic }
  leather: { burns: { ignitionChance: 0.2, fuel: 10, fumes: smoke }, tags: organic }
  flesh: { burns: { ignitionChance: 0.05, fuel: 12 }, tags: organic }
  bone: { burns: { ignitionChance: 0.01, fuel: 3 }, tags: organic }
  stone: {}
  metal: {}
  glass: {}

reactions:
  lavaBoilsWater: { meets: [lava, water], uses: { water: 1 }, makes: { steam: 2 }, rate: 0.5, damage: 10 }
  lavaBoilsBlood: { meets: [lava, blood], uses: { blood: 1 }, makes: { steam: 2 }, rate: 0.5 }

# A new fluid, with no C: acid, a golem made of it, and a bolt that splashes it. acid-leak.yaml tries them out.
materials:
  acid:
    flows: { rate: 0.15, residue: 0.3, density: 1.2 }
    damageType: acid
    appearance: { char: chars.fluid, tint: "#9be02c" }
  fumes:
    gas: { rate: 0.1, damage: 1 }
    evaporates: 0.05
    damageType: poison
    appearance: { char: "o", tint: "#c4e08a" }

reactions:
  dilution: { meets: [acid, water], uses: { acid: 0.2 }, makes: { fumes: 0.2 }, damage: 5 }
  corrosion: { meets: acid, withTag: organic, uses: { acid: 0.05 }, damage: 4 } # flesh, wooden doors and more

prefabs:
  acidGolem: { extends: lavaGolem, material: acid, appearance: { tint: "#9be02c" } }

spells:
  Acid Bolt:
    range: 10
    cost: { qi: 10 }
    projectile: { speed: 12 }
    effects:
      - damage: { quantity: 5, damageType: acid }
      - pour: { fluid: acid, volume: 1 }

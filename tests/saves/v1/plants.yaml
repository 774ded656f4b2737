prefabs:
  grass:
    material: plant
    mass: 0.4
    mutable:
      current: young
      mutations:
        - name: young
          next: mature
          chanceToMutate: 0.01
          addComponents:
            appearance: { char: chars.grass, tint: colors.plant }
            calculateFlammability: true
        - name: mature
          addComponents:
            appearance: { char: chars.tallGrass, tint: colors.plant }
            calculateFlammability: true
        - name: burnt
          next: young
          chanceToMutate: 0.01
          addComponents:
            appearance: { char: chars.grass, tint: colors.ash }
          removeComponents: [flammable]

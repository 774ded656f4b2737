# Conditions on a stage. A seed sprouts only when it is wet, and a sprout then grows far faster for being so.
prefabs:
  bean:
    material: plant
    mutable:
      mutations:
        - name: seed
          next: sprout
          conditions: [wetWith: water]
          addComponents: { appearance: { char: ".", tint: colors.plant } }
        - name: sprout
          next: stalk
          chanceToMutate: 0.0001
          rates: [{ conditions: [wetWith: water], chanceToMutate: 0.5 }]
          addComponents: { appearance: { char: ",", tint: colors.plant } }
        - name: stalk
          addComponents: { appearance: { char: "|", tint: colors.plant } }

scenario:
  map: |
    #######
    #.#.#.#
    #######
  entities:
    watered: { at: [1, 1], extends: bean }
    drySeed: { at: [3, 1], extends: bean }
    drySprout: { at: [5, 1], extends: bean, mutable: { current: sprout } }
  steps:
    - pour: { fluid: water, volume: 0.2, at: [1, 1] }
    - ticks: 1
    - expect: { watered.mutable.current: sprout }
    - ticks: 20
    - expect: { watered.mutable.current: stalk, drySeed.mutable.current: seed, drySprout.mutable.current: sprout }

# The stock qiPotion offers Drink Qi, a spell whose reagent is the potion itself. It is used up when the spell lands.
scenario:
  entities:
    monk:
      qi: { base: 100, current: 10, regeneration: 0 }
      inventory: [qiPotion, qiPotion]
  steps:
    - say: A drink that is broken off costs nothing.
    - cast: { by: monk, spell: Drink Qi, target: qiPotion } # a prefab's name means the nearest one
    - wait: 0.5
    - cancel: monk
    - expect: { monk.qi: 10, monk.carries.qiPotion: 2 }
    - say: One that is finished restores 50 qi.
    - cast: { by: monk, spell: Drink Qi, target: qiPotion }
    - wait: 1
    - expect: { monk.qi: 60, monk.carries.qiPotion: 1 }

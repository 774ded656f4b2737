# Conditions decide when a spell is on offer. The stock Chokehold has three:
#   conditions:
#     - behind: {}
#     - lacksStatus: { name: alert, because: the target is alert }
#     - unaware: {}
scenario:
  size: [7, 3]
  entities:
    spy: { at: [2, 1], appearance: { char: "@" }, health: 20, spellbook: [Chokehold] }
    guard: { at: { x: 1, y: 1, facing: 0 }, health: 30 } # facing right
    captain: { at: { x: 5, y: 1, facing: 0 }, health: 30, statuses: [alert] }
  steps:
    - cast: { by: spy, spell: Chokehold, target: guard, refused: condition }
    - move: { who: spy, to: [4, 1] }
    - cast: { by: spy, spell: Chokehold, target: captain, refused: condition }
    - move: { who: spy, to: [0, 1] }
    - cast: { by: spy, spell: Chokehold, target: guard }
    - wait: 2
    - expect: { guard.statuses.unconscious: 1, guard.health: 30 }
    - wait: 30
    - expect: { guard.statuses.unconscious: 0, world.cues: 0 }

scenario:
  map: |
    .#...
    ..+..
    .#...
  legend: { "+": door }
  entities:
    hero: { at: [0, 1], extends: player }
    bones: { at: [4, 1], extends: skeleton, asleep: true, creature: { wakesWithin: 2 } }
  steps:
    - walk: { who: hero, by: [1, -1], refused: wall }
    - walk: { who: hero, by: [1, 0] }
    - walk: { who: hero, by: [1, 0], refused: tooSoon }
    - ticks: 1
    - walk: { who: hero, by: [1, 0], refused: blocked }
    - cast: { by: hero, spell: Open, target: door }
    - expect: { bones.asleep: true }
    - walk: { who: hero, by: [1, 0] }
    - expect: { hero.position.x: 2, bones.asleep: false }
    - ticks: 3
    - expect: { hero.health: 92, world.events.woke: 1, world.events.stepped: 3 }

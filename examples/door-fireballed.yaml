# A door has health and is made of wood, so a fireball is another kind of key. Nothing here is written for doors.
scenario:
  map: |
    ##############
    #.........#..#
    #............#
    #.......,,#..#
    ##############
  legend: { ",": grass }
  entities:
    mage: { at: [1, 2], appearance: { char: "@" }, health: 20, qi: 100, spellbook: [Fireball] }
    door: { at: [10, 2], extends: door, openable: { locked: true } }
  steps:
    - cast: { by: mage, spell: Fireball, target: door }
    - wait: 2
    - expect: { world.count.projectile: 1, door.health: 40 }
    - wait: 0.4
    - say: The blast lights the door and the grass.
    - expect: { door.health: 15, door.onFire: true, world.count.onFire: 2 }
    - wait: 4
    - say: It never was unlocked, but nothing is left to block the way.
    - expect: { door.alive: false, door.openable.locked: true }

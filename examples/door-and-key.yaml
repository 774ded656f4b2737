# The hero knows no spells. The door and the key offer theirs, in their public spellbooks.
prefabs:
  brassKey:
    extends: key
    name: { text: a brass key, description: Its tag says "cellar". }

scenario:
  map: |
    #########
    #...#...#
    #.......#
    #...#...#
    #########
  entities:
    hero: { at: [3, 2], appearance: { char: "@" }, health: 20, inventory: [] }
    door: { at: [4, 2], extends: door, openable: { locked: true, key: brassKey } }
    key: { at: [1, 1], extends: brassKey }
  steps:
    - options: { by: hero, target: door } # what an interaction menu would show
    - wait: 1
    - move: { who: hero, to: [2, 1] }
    - cast: { by: hero, spell: Inspect, target: key }
    - cast: { by: hero, spell: Examine, target: key }
    - cast: { by: hero, spell: Take, target: key }
    - expect: { key.holder: hero }
    - wait: 1
    - move: { who: hero, to: [3, 2] }
    - cast: { by: hero, spell: Unlock, target: door }
    - cast: { by: hero, spell: Open, target: door }
    - expect: { door.openable.open: true, door.blocking: false, hero.carries.brassKey: 1 }

# For engine.cpp, which registers the effect `lift`.
include: [engine.xml]
spells:
  Levitate:
    targeting: self
    castDuration: 0.5
    effects: [lift: { height: 8 }]
    feedback: [{ when: start, until: end, animation: spreadArms }, { sound: whoosh }]
prefabs:
  wizard: { health: 30, qi: 50, spellbook: [Wisp, Thunderclap, Levitate] }
  ogre: { health: 40 }
  goblin: { health: 10 }
  harpy: { health: 10 }

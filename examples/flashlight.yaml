# A spell can be all feedback. The stock Flashlight has no effects, and one cue that lasts until it is cast again:
#   feedback: [{ until: recast, anchor: hand, light: { radius: 12, angle: 40 } }]
scenario:
  entities:
    caver: { health: 20, spellbook: [Flashlight] }
  steps:
    - say: The first cast turns the light on.
    - cast: { by: caver, spell: Flashlight }
    - wait: 10
    - expect: { world.cues: 1 }
    - say: The second turns it off.
    - cast: { by: caver, spell: Flashlight }
    - expect: { world.cues: 0 }
    - wait: 1
    - say: A light never outlasts whoever holds it.
    - cast: { by: caver, spell: Flashlight }
    - wait: 1
    - destroy: caver
    - expect: { world.cues: 0 }

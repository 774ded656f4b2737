# A thing with a spellbook is all that an interaction needs. The radio's music is a cue that lasts as long as a status.
statuses:
  playing: { stacking: ignore }
spells:
  Play:
    targeting: self
    effects: [apply: playing]
    feedback: [{ while: playing, sound: lateNightJazz }]
  Stop:
    targeting: self
    effects: [dispel: { status: playing }]

scenario:
  entities:
    lodger: { health: 20 }
    radio:
      name: { text: a valve radio, description: The dial is stuck on one station. }
      switchable: {}
      spellbook: { public: [Switch, Examine] }
      triggers:
        - { when: switchedOn, cast: Play }
        - { when: switchedOff, cast: Stop }
  steps:
    - cast: { by: lodger, spell: Examine, target: radio }
    - cast: { by: lodger, spell: Switch, target: radio }
    - wait: 30
    - expect: { radio.switchable.on: true, world.cues: 1 }
    - cast: { by: lodger, spell: Switch, target: radio }
    - expect: { radio.switchable.on: false, world.cues: 0 }

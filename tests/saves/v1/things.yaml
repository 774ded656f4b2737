prefabs:
  door:
    appearance: { char: "+", tint: "#b07d48" }
    material: wood
    health: 40
    blocking: true
    opaque: true
    openable: { key: key }
    spellbook: { public: [Open, Close, Lock, Unlock, Inspect, Examine] }
  lever:
    appearance: { char: "/", tint: "#b8bcc4" }
    material: metal
    switchable: {}
    spellbook: { public: [Switch, Inspect, Examine] }
  item:
    appearance: { char: "(", tint: "#d8d0b8" }
    spellbook: { public: [Take, Drop, Throw, Hold, Use, Inspect, Examine] }
  key:
    extends: item
    appearance: { char: "-", tint: "#e8c547" }
    material: metal
  qiPotion:
    extends: item
    appearance: { char: "!", tint: "#5aa9ff" }
    material: glass
    spellbook: { public: [Drink Qi, Take, Drop, Throw, Hold, Inspect, Examine] }
  fireball:
    appearance: { char: "*", tint: colors.fire }

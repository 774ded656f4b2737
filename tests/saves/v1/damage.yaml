damageTypes:
  acid: {}
  bleed: {}
  cold: {}
  collision: {}
  cleave: {}
  crush: {}
  decay: {}
  disease: {}
  electricity: {}
  energy: {}
  entropy: {}
  explosion: {}
  fire: { ignites: true }
  holy: {}
  ice: {}
  nature: {}
  pierce: {}
  plasma: {}
  poison: {}
  qi: {}
  radiation: {}
  slash: {}
  tear: {}
  unholy: {}

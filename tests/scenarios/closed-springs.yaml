# A spring or a drain in a closed cell works on the open cells beside it.
scenario:
  map: |
    ...#~##
  legend: { "~": { pour: { oil: 0.6 } } }
  entities:
    well: { at: [1, 0], blocking: true, spring: { fluid: water, volume: 0.4, depth: 0.5 } }
    pipe: { at: [5, 0], drain: 0.25 }
    buried: { at: [6, 0], spring: blood }
  steps:
    - ticks: 1
    - expect: { world.cell.0.0.water: 0.2, world.cell.2.0.water: 0.2, world.cell.4.0.oil: 0.35 }
    - ticks: 9
    - expect: { world.volume.water: 1, world.volume.oil: 0, world.volume.blood: 0, world.awake: 0 }

constants:
  chars:
    grass: ","
    tallGrass: '"'
    fluid: "~"
  colors:
    ash: "#6b6560"
    plant: "#5fae45"
    fire: "#ff8a1f"
    lava: "#ff5a14"
    water: "#2f74d0"
    blood: "#9c1420"
    oil: "#5a4a2a"

duration: 2 yr
speed: 1 yr/s
system:
  type: nbody
  G: si
  collisions: merge
  bodies:
    - {mass: 1 Msun, radius: 1 Rsun}
    - {mass: 1 Mjup, position: [0.5 AU, 0], velocity: [0, 40 km/s, 1 km/s]}
    - {mass: 1 Mearth, position: [0, 1 AU]}
    - {mass: 0, position: [-1 AU, 0], velocity: [0, -29.78 km/s]}

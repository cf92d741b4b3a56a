# A new pendulum in space for each --seed.
title: Random spherical pendulum
duration: 20 s
system:
  type: pendulum
  links:
    - count: 2
      mass: {random: [1, 5]}
      length: {random: [1, 3]}
      angle: {random: [60 deg, 120 deg]}
      azimuth: {random: ["i * 90 * deg", "(i * 90 + 45) * deg"]}
look:
  grid: true
  shadows: true
  trail: {length: 10 s, palette: aurora}
camera: {projection: perspective, elevation: 16 deg, orbit: 6 deg/s}

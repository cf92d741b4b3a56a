# Two links, free to swing in space, under a slowly orbiting camera.
title: Spherical double pendulum
duration: 12 s
speed: 0.75
system:
  type: pendulum
  links:
    - {mass: 2, length: 1, angle: 80 deg, velocity: [0, 0, 2]}
    - {mass: 1, length: 1, angle: 100 deg, azimuth: 60 deg}
look:
  grid: true
  shadows: true
  trail: {length: 6 s}
camera: {projection: perspective, elevation: 16 deg, orbit: 6 deg/s}

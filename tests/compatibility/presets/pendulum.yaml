version: 1
title: {en: Three links, zh: 三摆}
seed: 5
duration: 4 s
constants: {L: 80 cm}
system:
  type: pendulum
  gravity: 9.8 m/s2
  damping: 0.05
  drive: {amplitude: [1 cm, 2 cm, 1 cm], frequency: 9 rad/s}
  links:
    - {mass: 500 g, length: L, angle: 120 deg, rod_mass: 0.2}
    - {count: 2, length: "L / i", angle: {random: [-1 rad, 2 rad]}, azimuth: {normal: [0, 20°]}}
look: {theme: paper, trail: {length: 1 s, width: 0.3 mm}}
camera: {elevation: 20 deg, projection: perspective}

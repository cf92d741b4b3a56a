# A fast shake of the pivot holds a pendulum upside down; in slow motion.
title: Kapitza's pendulum
duration: 2.5 s
speed: 0.2
system:
  type: pendulum
  drive: {amplitude: [0, 2.5 cm], frequency: 25 Hz}
  links:
    - {mass: 100 g, length: 25 cm, angle: 158 deg}
look:
  bobs: {size: 64, colors: ["#ffc857"]}
  trail: {length: 0.55 s, width: 4, taper: true}

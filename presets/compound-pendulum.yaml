# Two uniform bars, like the double pendulum on a demonstration bench.
title: Compound pendulum
duration: 12 s
speed: 0.75
system:
  type: pendulum
  links:
    - {mass: 0, rod_mass: 1, length: 1, angle: 125 deg}
    - {mass: 0, rod_mass: 1, length: 1, angle: 170 deg}

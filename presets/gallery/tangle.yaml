# Two minutes of a double pendulum's tip, coloured by its speed.
title: Tangle
duration: 2 min
system:
  type: pendulum
  links:
    - {mass: 1, length: 1, angle: 100 deg}
    - {mass: 1, length: 1, angle: 115 deg}
look:
  rods: false
  bobs: false
  trail: {length: all, color_by: speed, width: 1.3, opacity: 0.8}
output: {size: 2880x2160, formats: [png]}

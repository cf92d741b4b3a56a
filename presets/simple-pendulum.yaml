# One bob on a rod, swinging wide of the small-angle rule.
title: Simple pendulum
system:
  type: pendulum
  links:
    - {mass: 1, length: 1, angle: 60 deg}
look:
  bobs: {size: 84, colors: ["#ffc857"]}
  trail: {length: 0.6 s, width: 14, taper: true}

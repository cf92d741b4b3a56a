# Three links, and a tip that whips.
title: Triple pendulum
system:
  type: pendulum
  links:
    - {mass: 3, length: 1.2, angle: 110 deg}
    - {mass: 2, length: 1, angle: 130 deg}
    - {mass: 1, length: 0.8, angle: 160 deg}

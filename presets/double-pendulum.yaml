# Two links and a chaotic path: the classic.
title: Double pendulum
system:
  type: pendulum
  gravity: 9.8
  links:
    - {mass: 1, length: 1, angle: 1 rad}
    - {mass: 2, length: 2, angle: 2 rad}

# A new double pendulum for each --seed.
title: Random double pendulum
seed: 5
duration: 20 s
system:
  type: pendulum
  links:
    - count: 2
      mass: {random: [1, 5]}
      length: {random: [1, 5]}
      angle: {random: [-2 rad, 2 rad]}
look:
  trail: {length: 10 s, palette: aurora}

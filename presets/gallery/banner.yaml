# The film at the top of the README.
title: Pendulate
duration: 9 s
speed: 0.8
system:
  type: pendulum
  links:
    - {mass: 3, length: 1.2, angle: 92 deg}
    - {mass: 2, length: 1, angle: 100 deg}
    - {mass: 1, length: 0.8, angle: 170 deg}
look:
  rods: {width: 7}
  bobs: {size: 66}
  pivot: {size: 28}
  trail: {width: 11, taper: true}
output: {size: 800x450, fps: 50, formats: [gif]}

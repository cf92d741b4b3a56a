# A sheaf of pendulum paths, in washes of ink on paper.
title: Ink
duration: 6 s
speed: 0.5
system:
  type: pendulum
  links:
    - {mass: 2, angle: 150 deg}
    - {mass: 1, angle: 170 deg}
copies:
  count: 600
  vary:
    system.links.2.angle: {from: 170 deg, to: 170.5 deg}
look:
  theme: paper
  exposure: {color_by: time, width: 1}
output: {size: 2000x2000, formats: [png]}

# Thousands of pendulums that start as one fan out into veils of light.
title: Veil
duration: 7 s
speed: 0.5
system:
  type: pendulum
  gravity: 9.8
  links:
    - {mass: 3, angle: 3 rad}
    - {mass: 1, angle: 3 rad}
copies:
  count: 4000
  vary:
    system.links.2.angle: {from: 3 rad, to: 3.002 rad}
look:
  background: "#05060a"
  exposure: {color_by: spin}
output: {size: 2000x2000, formats: [png]}

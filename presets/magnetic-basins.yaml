# Which of three magnets catches a pendulum, for every place that it may start from.
title: Magnetic basins
duration: 22 s
constants: {s: sqrt(3) / 2, h: 0.06}   # h is the square of the bob's height above the magnets
system:
  type: particles
  gravity: 0
  drag: {linear: 0.2}
  force:
    - -x / 2 - x / sqrt(x^2 + (y - 1)^2 + h)^3
      - (x - s) / sqrt((x - s)^2 + (y + 0.5)^2 + h)^3
      - (x + s) / sqrt((x + s)^2 + (y + 0.5)^2 + h)^3
    - -y / 2 - (y - 1) / sqrt(x^2 + (y - 1)^2 + h)^3
      - (y + 0.5) / sqrt((x - s)^2 + (y + 0.5)^2 + h)^3
      - (y + 0.5) / sqrt((x + s)^2 + (y + 0.5)^2 + h)^3
  bodies: [{}]
  # Much faster than the default; only the finest filaments differ.
  integrator: {method: rk4, step: 0.1}
map:
  x: {key: system.bodies.1.position.1, from: -3, to: 3}
  y: {key: system.bodies.1.position.2, from: -3, to: 3}
  measure: attractor
  attractors: [[0, 1], [s, -0.5], [-s, -0.5]]
  palette: ["#ffc15e", "#ff5470", "#35d0e6"]
look: {background: "#0a0820"}
output: {size: 1080x1080}

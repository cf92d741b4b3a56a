# A pen on swinging pendulums, tuned close to a fifth, draws as they die down.
title: Harmonograph
duration: 10 min
speed: 30
constants: {a: 2, b: 3.006, c: 2.0045, d: 2.998, k: 0.0036}
system:
  type: particles
  bodies:
    - path:
        - exp(-k * t) * (sin(a * t + 0.3) + 0.62 * sin(b * t + 1.9))
        - exp(-k * t) * (sin(c * t + 1.9) + 0.62 * sin(d * t + 0.2))
look:
  theme: paper
  exposure: {width: 0.7, color_by: time, palette: ["#1d2b4f", "#1f6f8b", "#b5402f"]}
camera: {margin: 0.08}
output: {size: 2000x2000, formats: [png]}

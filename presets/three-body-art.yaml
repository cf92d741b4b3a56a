# Three stars weave ribbons of light; `pendulate explore` finds more seeds.
title: Three bodies in light
duration: 24 s
system:
  type: nbody
  bodies:
    - count: 3
      mass: {random: [0.8, 1.3]}
      position: ["cos(i * 120 * deg)", "sin(i * 120 * deg)"]
      velocity:
        - {normal: ["-0.5 * sin(i * 120 * deg)", 0.12]}
        - {normal: ["0.5 * cos(i * 120 * deg)", 0.12]}
look:
  background: "#05060a"
  exposure: true
camera: {frame: center_of_mass}
output: {size: 2000x2000, formats: [png]}

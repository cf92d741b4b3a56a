# Three stars in a chaotic dance; a new one for each --seed.
title: Three bodies
duration: 20 s
system:
  type: nbody
  bodies:
    - count: 3
      mass: {random: [0.8, 1.6]}
      position: ["cos(i * 120 * deg)", "sin(i * 120 * deg)", {random: [-0.3, 0.3]}]
      velocity:
        - {normal: ["-0.45 * sin(i * 120 * deg)", 0.12]}
        - {normal: ["0.45 * cos(i * 120 * deg)", 0.12]}
        - {normal: [0, 0.12]}
look:
  trail: {length: 8 s}
camera: {relative_to: center_of_mass}

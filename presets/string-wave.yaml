# A pulse on a string of beads splits, reflects upside down, and meets itself.
title: Wave on a string
constants: {beads: 60}
duration: 12.2 s
system:
  type: particles
  gravity: 0
  bodies:
    - {fixed: true}
    - count: "beads"
      position: ["i", "13 * exp(-((i - beads / 3) / 5)^2)"]
      size: 19
      color: "#ffe29a"
    - {position: ["beads + 1", 0], fixed: true}
  springs:
    - {count: "beads + 1", between: ["i", "i + 1"], stiffness: 100, rest_length: 0}
look:
  springs: {size: 0}
  trail: {bodies: all, length: 0.9 s, color_by: age, width: 12, taper: true}

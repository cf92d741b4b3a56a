# A planet on an ellipse, fast near its star and slow far away.
title: Kepler's ellipse
constants: {eccentricity: 0.6}
duration: "4 * pi"
system:
  type: nbody
  bodies:
    - {mass: 1, size: 96, color: "#ffc857", trail: false}
    - mass: 0.000001
      position: ["1 + eccentricity", 0]
      velocity: [0, "sqrt((1 - eccentricity) / (1 + eccentricity))"]
      size: 36
      color: "#58a6ff"
look:
  trail: {length: 6.1 s, color_by: speed}

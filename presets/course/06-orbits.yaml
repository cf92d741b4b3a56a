# A planet on an ellipse, with its velocity and the pull of its star.
title: Kepler's orbit
heading: Kepler's orbit
constants: {e0: 0.35}
duration: 4 * pi
speed: 0.8
system:
  type: nbody
  bodies:
    - {mass: 1, size: 80, color: "#e69f00", trail: false}
    - {mass: 0.000001, position: [1 + e0, 0], velocity: [0, sqrt((1 - e0) / (1 + e0))], size: 36, color: "#0072b2"}
look: {trail: {length: all, width: 3, color: "#999999"}}
overlays:
  arrows: {show: [velocity, acceleration], bodies: [2], velocity_scale: 0.55, acceleration_scale: 0.25}
plots:
  - {y: [r2, speed2], labels: [distance, speed]}
  - {y: x2 * vy2 - y2 * vx2, y_label: $L / m$, y_range: [0, 1.2]}
caption: The planet is slow far from its star, and fast near it.
timeline:
  - {at: 6.3 s, caption: "The pull points at the star, so angular momentum stays."}

# A bob wanders among three magnets, and one of them catches it.
title: Magnetic pendulum
duration: 42 s
speed: 1.5
system:
  type: particles
  drag: {linear: 0.17}
  pair_force: "q1 * q2 / r^2"
  bodies:
    - {position: [0, 2], fixed: true}
    - {position: [1.2, 0.6, 0.7], velocity: [0.5, 0, -0.857142857143], charge: 1, size: 50, color: "#dfe6ee"}
    - count: 3
      position: ["0.55 * cos(i * 120 * deg)", -0.16, "0.55 * sin(i * 120 * deg)"]
      fixed: true
      charge: -0.55
      size: 56
  rods:
    - {between: [1, 2]}
look:
  grid: true
  shadows: true
  ground: -0.21
  trail: {length: 12 s, width: 5, taper: true}
camera: {center: [0, 0.2, 0], height: 2, projection: perspective, elevation: 38 deg, orbit: 4 deg/s}

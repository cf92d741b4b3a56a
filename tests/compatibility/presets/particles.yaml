duration: 2 s
system:
  type: particles
  bodies:
    - {path: ["0.2 * sin(5 * t)", 2]}
    - {count: 3, position: ["i / 2", "2 - i^2 / 9"], radius: 5 cm, charge: i}
  springs: [{between: [1, 2], stiffness: 8, damping: 0.1}]
  rods: [{between: [3, 4]}]
  drag: {linear: 0.1, quadratic: 0.02}
  magnetic_field: [0, 0, 0.3]
  force: ["-0.1 * x * exp(-t)", 0]
  pair_force: "0.01 * q1 * q2 / r^2"
  floor: {restitution: 0.7}

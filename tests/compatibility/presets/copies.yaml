duration: 1 s
system:
  type: nbody
  integrator: {method: verlet, step: 0.01}
  bodies: [{}, {mass: 0.1, position: [1, 0], velocity: [0, 1]}]
copies: {count: 3, vary: {system.bodies.2.mass: {from: 0.1, to: 0.3}}, layout: row}

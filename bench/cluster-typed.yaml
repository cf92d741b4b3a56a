# cluster.yaml, with its gravity typed as a formula.
duration: 0.1995
system:
  type: particles
  gravity: 0
  pair_force: "-m1 * m2 * r / (r^2 + 0.05^2)^1.5"
  integrator: {method: symplectic_euler, step: 0.001}
  bodies:
    - count: 2000
      mass: 0.0005
      position: ["sqrt(i / 2000) * cos(i)", "sqrt(i / 2000) * sin(i)", "sin(7 * i) / 4"]

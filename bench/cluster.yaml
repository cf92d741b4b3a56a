# 2,000 bodies for 200 evaluations of their forces, as numpy_cluster.py steps them.
duration: 0.1995
system:
  type: nbody
  softening: 0.05
  integrator: {method: symplectic_euler, step: 0.001}
  bodies:
    - count: 2000
      mass: 0.0005
      position: ["sqrt(i / 2000) * cos(i)", "sqrt(i / 2000) * sin(i)", "sin(7 * i) / 4"]

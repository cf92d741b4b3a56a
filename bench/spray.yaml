# 2,000 charges under drag and a magnetic field.
duration: 60
system:
  type: particles
  drag: {quadratic: 0.02}
  magnetic_field: [0, 0, 2]
  integrator: {step: 0.02}
  bodies:
    - {count: 2000, charge: 1, velocity: ["9 * cos(i)", "9 * sin(i)", "i / 500"]}

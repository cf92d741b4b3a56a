# spray.yaml, with its forces typed as formulas.
extends: spray.yaml
system:
  drag: {quadratic: 0}
  magnetic_field: [0, 0, 0]
  force:
    - "2 * q * vy - 0.02 * sqrt(vx^2 + vy^2 + vz^2) * vx"
    - "-2 * q * vx - 0.02 * sqrt(vx^2 + vy^2 + vz^2) * vy"
    - "-0.02 * sqrt(vx^2 + vy^2 + vz^2) * vz"

# A charge spirals along a magnetic field, and is turned back where the field is strong.
title: Magnetic mirror
constants: {B: 36, L: 2.2} # along x the field is B (1 + (x / L)^2), and it has no divergence
duration: 2.4 s
speed: 0.15
system:
  type: particles
  gravity: 0
  bodies:
    - {position: [0, 0.3, 0], velocity: [6.5, 0, -10.8], charge: 1, size: 36, color: "#ffe29a"}
  force:
    - "q * B * x / L^2 * (vz * y - vy * z)"
    - "q * B * (vz * (1 + (x / L)^2) + vx * x * z / L^2)"
    - "-q * B * (vy * (1 + (x / L)^2) + vx * x * y / L^2)"
look:
  grid: true
  shadows: true
  trail: {length: 1 s, palette: neon}
camera: {projection: perspective, azimuth: -55 deg, elevation: 20 deg, orbit: 1.5 deg/s}

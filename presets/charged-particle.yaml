# A charge spirals along a magnetic field, and is turned back where the field is strong.
title: Magnetic mirror
constants: {B: 14, L: 1.6} # along x the field is B (1 + (x / L)^2), and it has no divergence
duration: 4 s
speed: 0.25
system:
  type: particles
  gravity: 0
  bodies:
    - {position: [0, 0.42, 0], velocity: [5.2, 0, -5.9], charge: 1, size: 36, color: "#ffe29a"}
  force:
    - "q * B * x / L^2 * (vz * y - vy * z)"
    - "q * B * (vz * (1 + (x / L)^2) + vx * x * z / L^2)"
    - "-q * B * (vy * (1 + (x / L)^2) + vx * x * y / L^2)"
look:
  grid: true
  shadows: true
  trail: {length: 1.6 s, palette: neon}
camera: {projection: perspective, azimuth: -35 deg, elevation: 20 deg, orbit: 3 deg/s}

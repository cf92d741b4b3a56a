# 100,000 drops rise, fall through the air and splash.
title: Fountain
duration: 8 s
system:
  type: particles
  drag: {quadratic: 0.02}
  floor: {restitution: 0.3}
  integrator: {tolerance: 1e-5}
  emitters:
    - {velocity: [0, 9], spread: 7 deg, speed_spread: 0.13, rate: 20000, lifetime: 2.6 s}
    - count: 8
      position: ["3.4 * cos(i * 45 * deg)", 0, "3.4 * sin(i * 45 * deg)"]
      velocity: ["-1.9 * cos(i * 45 * deg)", 6, "-1.9 * sin(i * 45 * deg)"]
      spread: 2.5 deg
      speed_spread: 0.05
      rate: 3200
      lifetime: 1.9 s
look:
  particles: {palette: ice, opacity: 0.6}
camera: {projection: perspective, elevation: 16 deg, orbit: 5 deg/s}

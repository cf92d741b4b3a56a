# A square of silk floats down over a ball.
title: Silk drape
duration: 4 s
speed: 0.5
system:
  type: cloth
  size: [1.3, 1.3]
  resolution: 104
  fabric: silk
  orientation: horizontal
  position: [0.03, 0.74, 0.02]
  pins: []
  jitter: 0.05
  obstacles:
    - sphere: {center: [0, 0.36, 0], radius: 0.24}
    - cylinder: {from: [0, 0, 0], to: [0, 0.16, 0], radius: 0.1}
    - floor: {height: 0}
camera: {center: [0, 0.25, 0], height: 1.12, projection: perspective, azimuth: 25 deg, elevation: 20 deg, orbit: 4 deg/s}

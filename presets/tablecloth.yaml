# A gingham cloth settles on a round table.
title: Tablecloth
duration: 3.5 s
speed: 0.5
system:
  type: cloth
  size: [1.5, 1.5]
  resolution: 96
  orientation: horizontal
  position: [0, 0.92, 0]
  pins: []
  jitter: 0.05
  obstacles:
    - cylinder: {from: [0, 0.71, 0], to: [0, 0.75, 0], radius: 0.46}
    - cylinder: {from: [0, 0, 0], to: [0, 0.72, 0], radius: 0.05}
    - cylinder: {from: [0, 0, 0], to: [0, 0.03, 0], radius: 0.24}
    - floor: {height: 0}
look:
  theme: paper
  cloth: {color: "#f5f1e8", accent: "#b5202c", pattern: gingham, repeat: 31, obstacle_color: "#6b4226"}
camera: {center: [0, 0.42, 0], height: 1.4, projection: perspective, azimuth: 22 deg, elevation: 22 deg, orbit: 4 deg/s}

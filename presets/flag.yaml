# A flag flies in a gusty wind.
title: Flag
duration: 8 s
system:
  type: cloth
  size: [1.5, 1]
  resolution: 84
  fabric: {base: silk, density: 110 g/m2, bending_length: 22 mm}
  pins: [left]
  wind: {velocity: [9, 0, -0.6], gusts: 0.14}
  settle: 1.5 s
look:
  cloth: {color: "#1f5fbf", accent: "#f4f1e8", pattern: bands, repeat: 5}
camera: {projection: perspective, azimuth: -14 deg, elevation: -6 deg}

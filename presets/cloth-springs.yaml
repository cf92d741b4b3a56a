# A coarse cloth shows its structural, shear and bending springs.
title: The springs of a cloth
duration: 8 s
system:
  type: cloth
  resolution: [13, 9]
  size: [1.5, 1]
  fabric: jersey
  pins:
    - {at: top-left, to: [-0.66, 0.5], during: [0, 1.5 s]}
    - {at: top-right, to: [0.66, 0.5], during: [0, 1.5 s]}
  wind: {velocity: [0.5, 0, -1], gusts: 0.7}
look:
  cloth: {style: lines}
camera: {projection: perspective, azimuth: 12 deg, elevation: 8 deg}

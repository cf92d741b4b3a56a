# A cotton sheet on two corners swings down and hangs.
title: Cloth
duration: 6 s
system:
  type: cloth
  orientation: horizontal
  pins:
    - {at: top-left, to: [-0.4, 0, -0.5], during: [0, 1.2 s]}
    - {at: top-right, to: [0.4, 0, -0.5], during: [0, 1.2 s]}
  wind: {velocity: [0.3, 0, 0.5], gusts: 0.8}
camera: {center: [0, -0.47, -0.35], height: 1.6, projection: perspective, azimuth: 20 deg, elevation: 14 deg}

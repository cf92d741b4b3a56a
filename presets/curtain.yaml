# A gathered curtain stirs in a draught.
title: Curtain
duration: 8 s
system:
  type: cloth
  size: [2.4, 1.3]
  resolution: [109, 56]
  fabric: wool
  pins: [{at: top, every: 12, gather: 0.68}]
  jitter: 0.05
  wind: {velocity: [0.5, 0, 0.8], gusts: 0.9}
  obstacles: [{floor: {height: -0.72}}]
  settle: 1.5 s
look:
  theme: paper
  cloth: {color: "#1f7a74", accent: "#e9d9a8", pattern: border}
camera: {projection: perspective, azimuth: 20 deg, elevation: 10 deg}

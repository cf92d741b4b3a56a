duration: 0.2 s
system:
  type: cloth
  size: [1 m, 60 cm]
  resolution: [10, 6]
  fabric: {base: silk, density: 80 g/m2}
  pins: [left, {at: [1, 0], to: [0.4, 0.3, 0.1]}]
  wind: {velocity: [3, 0, 1], gusts: 0.2}
  obstacles: [{floor: {height: -0.5}}, {sphere: {center: [0, 0, 0.4], radius: 0.2}}]

# A cloth is masses and springs; the springs give way to a surface, and a pin lets go.
title: Cloth
heading: From springs to cloth
duration: 13 s
system:
  type: cloth
  resolution: [19, 13]
  size: [1.5, 1]
  fabric: cotton
  pins:
    - {at: top-left, to: [-0.64, 0.5], during: [0, 1.5 s]}
    - {at: top-right, to: [0.64, 0.5], during: [0, 1.5 s]}
  wind: {velocity: [0.5, 0, -1], gusts: 0.7}
look:
  cloth: {style: lines}
  shadows: false
camera: {center: [-0.15, -0.42, -0.2], height: 2.75, width: 2.4, projection: perspective, azimuth: 12 deg, elevation: 8 deg}
caption: "Springs resist stretching, shearing and bending."
timeline:
  - {at: 4 s, over: 1 s, set: {look.cloth.style: shaded}, caption: "Shaded, the same masses are a fabric."}
  - {at: 8 s, set: {system.pins.2.cut: true}, caption: One pin lets go.}
output: {poster: {at: 6 s}}

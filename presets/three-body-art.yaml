# Three stars weave a bow of light; `pendulate explore` finds more seeds.
title: Three bodies in light
seed: 342
duration: 200 s
speed: 12
system:
  type: nbody
  # The figure eight, nudged at random, so that it turns and frays.
  bodies:
    - mass: {normal: [1, 0.004]}
      position: [0.97000436, -0.24308753]
      velocity: [{normal: [0.4662, 0.03]}, {normal: [0.4324, 0.03]}]
    - position: [-0.97000436, 0.24308753]
      velocity: [{normal: [0.4662, 0.03]}, {normal: [0.4324, 0.03]}]
    - velocity: [-0.9324, -0.8647]
look:
  background: "#05060a"
  exposure: {width: 1.2, brightness: 1.8, color_by: time, palette: tide}
camera: {relative_to: center_of_mass}
output: {size: 2000x2000, formats: [png]}

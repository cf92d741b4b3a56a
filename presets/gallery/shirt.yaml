# Three bodies' ribbons on a clear background, at a print shop's size for shirts.
title: Ribbons
duration: 9.5 s
system:
  type: nbody
  bodies:
    - {position: [0.97000436, -0.24308753], velocity: [0.4662, 0.4324]}
    - {position: [-0.97000436, 0.24308753], velocity: [0.4662, 0.4324]}
    - {velocity: [-0.9324, -0.8647]}
copies:
  count: 400
  vary:
    system.bodies.1.velocity.2: {from: 0.49, to: 0.56}
look:
  background: transparent
  exposure: {color_by: body, width: 1.5, bloom: 0, brightness: 0.8, weight: length}
camera: {relative_to: center_of_mass}
output: {size: 4500x5400, formats: [png]}

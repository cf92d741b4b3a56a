# Ten minutes of light on A2, for a fine-art printer. Proof it with --size 800.
title: Ten minutes
duration: 10 min
system:
  type: pendulum
  links:
    - {mass: 2, angle: 175 deg}
    - {mass: 1, length: 0.7, angle: 178 deg}
look:
  background: "#05060a"
  exposure: {width: 0.25 mm, color_by: speed, palette: tide, brightness: 1.5}
output: {size: A2, dpi: 300, depth: 16, margin: 25 mm, formats: [png]}

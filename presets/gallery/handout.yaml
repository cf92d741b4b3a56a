# Twelve poses of half a swing, as a vector page; -o frames/%d.png gives frames for Beamer.
title: Half a swing
heading: Half a swing, at equal steps of time
duration: 1.0764 s
system:
  type: pendulum
  links: [{length: 1 m, angle: 60 deg}]
look:
  theme: projector
  trail: false
  strobe: {count: 12, fade: false, opacity: 0.8}
overlays:
  marks:
    - {curve: [sin(s), -cos(s)], from: -pi / 3, to: pi / 3, dashed: true, color: "#999999"}
caption: The bob is fastest at the bottom, where the poses lie furthest apart.
output: {size: 210x148mm, fps: 12, formats: [pdf]}

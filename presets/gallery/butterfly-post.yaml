# The butterfly effect as a GIF, an MP4 and a card, with the last frame held.
title: The butterfly effect
duration: 14 s
system:
  type: pendulum
  links: [{angle: 120 deg}, {angle: 120 deg}]
copies:
  vary:
    system.links.2.angle: {values: [120 deg, 120.001 deg]}
look: {trail: {length: 1.2 s}}
heading: 0.001° apart
overlays: {clock: {decimals: 1}}
plots:
  - {y: separation, log: y}
timeline:
  - {at: 14 s, pause: 1.5 s}
output: {size: 1200x630, fps: 50, formats: [gif, mp4, png]}

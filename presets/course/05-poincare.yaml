# A driven, damped pendulum, seen once in each period of its drive.
title: A strange attractor
heading: Order within chaos
duration: 3000 s
system:
  type: pendulum
  damping: 0.3
  drive: {amplitude: [0, 60 cm], frequency: 0.8 Hz}
  links: [{length: 1 m, angle: 60 deg}]
look: {trail: {length: 0.6 s}}
overlays: {clock: {decimals: 0}}
plots:
  - {x: angle1, y: omega1, every: 1.25 s, from: 2 s, title: Poincaré section}
caption: The pivot shakes, and the swing never repeats.
timeline:
  - {at: 4 s, caption: "Mark the state once in each period of the drive."}
  - {at: 9 s, speed: 300, over: 3 s, caption: "Thousands of marks fall on one folded curve."}
  - {at: 3000 s, pause: 2 s}
output: {poster: {at: 3000 s}}

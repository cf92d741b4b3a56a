# Four amplitudes, each beside the ghost that the small-angle formula gives.
title: Period and amplitude
heading: Period and amplitude
duration: 12 s
system:
  type: pendulum
  links: [{length: 1 m, angle: 5 deg}]
copies:
  vary:
    system.links.1.angle: {values: [5 deg, 30 deg, 90 deg, 170 deg]}
  layout: grid
look: {trail: false, bobs: {size: 40}, rods: {width: 4}}
overlays: {clock: true, ghost: true, copy_labels: true}
plots:
  - {x: angle1, y: omega1, labels: [5°, 30°, 90°, 170°]}
caption: The ghost keeps the small-angle period, $2\pi\sqrt{L/g}$ = 2.006 s.
timeline:
  - {at: 6 s, caption: "The true periods are 2.007, 2.041, 2.368 and 4.894 s."}

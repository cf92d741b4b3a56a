# Damping is switched on while a pendulum swings.
title: Damping
heading: Damping
duration: 16 s
system:
  type: pendulum
  links: [{length: 1 m, angle: 70 deg}]
look: {trail: {length: 0.5 s}}
overlays:
  clock: true
  angles: true
  parameters: [system.damping]
plots:
  - {x: angle1, y: omega1}
  - {y: [kinetic, potential, energy]}
caption: Without friction, the curve in phase space closes.
timeline:
  - {at: 5 s, set: {system.damping: 0.45}, caption: "With friction it spirals in, as energy drains away."}

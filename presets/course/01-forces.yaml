# The forces on a pendulum, in slow motion and stopped at the bottom.
title: Forces on a pendulum
heading: Forces on a pendulum
duration: 10 s
system:
  type: pendulum
  links: [{mass: 1 kg, length: 1 m, angle: 90 deg}]
look: {trail: false}
overlays:
  clock: true
  arrows: [weight, tension, velocity]
  energy: true
plots:
  - {y: tension1 / 9.81, y_label: $T / mg$}
caption: The bob is released level with the pivot.
timeline:
  - {at: 2 s, speed: 0.25, caption: "As it falls, potential energy becomes kinetic."}
  # Five quarters of the period, 2.36784 s.
  - {at: 2.9598 s, pause: 2 s, caption: "At the bottom, $T = mg + mv^2/L = 3mg$."}
  - {at: 3 s, speed: 1}
  - {at: 4.5 s, caption: "The tension does no work, so the total energy stays."}
output: {fps: 30, poster: {at: 2.9598 s}}

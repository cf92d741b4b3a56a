# Two double pendulums start a thousandth of a degree apart.
title: Chaos
heading: The butterfly effect
duration: 18 s
system:
  type: pendulum
  links: [{angle: 120 deg}, {angle: 120 deg}]
copies:
  vary:
    system.links.2.angle: {values: [120 deg, 120.001 deg]}
look: {trail: {length: 1.2 s}}
overlays: {clock: true}
plots:
  - {y: separation, log: y}
caption: Two pendulums start 0.001° apart.
timeline:
  - {at: 4 s, caption: "A straight rise on a log axis is exponential growth."}
  - {at: 11 s, caption: "The law is exact, and yet the future cannot be told."}

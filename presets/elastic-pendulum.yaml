# A pendulum on a spring trades bouncing for swinging, and back.
title: Elastic pendulum
duration: 24 s
system:
  type: particles
  bodies:
    - {fixed: true}
    - {position: [0.12, -1.85], size: 72, color: "#ffc857"}
  springs:
    - {between: [1, 2], stiffness: 30, rest_length: 1}
look:
  springs: {size: 48}
  trail: {length: 12 s, width: 5, taper: true}

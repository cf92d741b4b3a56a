# A mass bobs on a spring, and a dashpot slowly stills it.
title: Mass on a spring
system:
  type: particles
  bodies:
    - {fixed: true}
    - {mass: 500 g, position: [0, -1.7], size: 100, color: "#ffc857"}
  springs:
    - {between: [1, 2], stiffness: 10 N/m, rest_length: 70 cm, damping: 0.08}
look:
  springs: {size: 72, width: 5}
  pivot: {size: 26}
  trail: false
  grid: true
  axes: true

# A weak spring passes the motion from one mass to the other, and back.
title: Coupled oscillators
duration: 41 s
speed: 1.5
system:
  type: particles
  gravity: 0
  bodies:
    - {position: [0, 0], fixed: true}
    - {position: [1.45, 0], size: 110, color: "#58a6ff"}
    - {position: [2, 0], size: 110, color: "#ff6b6b"}
    - {position: [3, 0], fixed: true}
  springs:
    - {between: [1, 2], stiffness: 10, rest_length: 1}
    - {between: [2, 3], stiffness: 0.5, rest_length: 1}
    - {between: [3, 4], stiffness: 10, rest_length: 1}
look:
  springs: {size: 70, width: 4.5}
  pivot: {size: 28}
  trail: false
  grid: {spacing: 25 cm}

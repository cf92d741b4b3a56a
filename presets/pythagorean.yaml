# Burrau's masses 3, 4 and 5 fall from a 3-4-5 triangle, until one is thrown out.
title: The Pythagorean problem
duration: 64 s
speed: 2.5
system:
  type: nbody
  bodies:
    - {mass: 3, position: [1, 3]}
    - {mass: 4, position: [-2, -1]}
    - {mass: 5, position: [1, -1]}
look:
  bobs: {size: 30}
  trail: {length: 30 s, width: 4, taper: true}
camera: {center: [0, 0], height: 9.6}

# Three equal bodies trace a butterfly, with the period 6.2346748391.
title: The butterfly orbit
duration: 6.2346748391 s
speed: 0.4
system:
  type: nbody
  bodies: # Šuvakov and Dmitrašinović's orbit, with Li and Liao's digits
    - {position: [-1, 0], velocity: [0.3068934205, 0.125506567]}
    - {position: [1, 0], velocity: [0.3068934205, 0.125506567]}
    - {position: [0, 0], velocity: [-0.613786841, -0.251013134]}
look:
  bobs: {size: 30}
  trail: {length: all, width: 3}

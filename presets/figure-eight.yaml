# Three equal bodies chase one another along one curve, with the period 6.32591398.
title: The figure eight
duration: 12.65182796 s
system:
  type: nbody
  bodies: # Chenciner and Montgomery's orbit, with Simó's digits
    - {position: [0.97000436, -0.24308753], velocity: [0.466203685, 0.43236573]}
    - {position: [-0.97000436, 0.24308753], velocity: [0.466203685, 0.43236573]}
    - {position: [0, 0], velocity: [-0.93240737, -0.86473146]}
look:
  bobs: {size: 60}
  trail: {length: 2.1 s, width: 14, taper: true}

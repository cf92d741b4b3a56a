# Two clouds of 300 stars fall together and become one cluster.
title: Star cluster
duration: 8 s
speed: 0.65
system:
  type: nbody
  softening: 0.05
  integrator: {tolerance: 1e-5}
  bodies:
    - &cloud
      count: 300
      mass: 0.002
      position: [{normal: [-1.1, 0.25]}, {normal: [0, 0.25]}, {normal: [0, 0.25]}]
      velocity: [{normal: [0, 0.42]}, {normal: [0, 0.42]}, {normal: [0.22, 0.42]}]
      size: 6
      color: "#8ec5ff"
    - <<: *cloud
      position: [{normal: [1.1, 0.25]}, {normal: [0, 0.25]}, {normal: [0, 0.25]}]
      velocity: [{normal: [0, 0.42]}, {normal: [0, 0.42]}, {normal: [-0.22, 0.42]}]
      color: "#ffc38a"
look:
  bobs: {shaded: false}
  trail: {bodies: all, length: 0.3 s, width: 2.2, opacity: 0.6, taper: true}
camera: {center: [0, 0, 0], height: 2.6, projection: perspective, elevation: 35 deg, orbit: 3 deg/s}

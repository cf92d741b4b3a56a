# A ball loses a fifth of its speed in each bounce, and at last slides.
title: Bouncing ball
duration: 6.4 s
speed: 0.7
system:
  type: particles
  bodies:
    - {position: [0, 2.07], velocity: [0.62, 0], radius: 7 cm, color: "#ffc857"}
  floor: {height: 0, restitution: 0.8}
look:
  trail: {length: all, width: 4}

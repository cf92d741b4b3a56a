# A flag in a steady wind, as a loop without a seam.
extends: flag
title: Flag
duration: 3 s
system:
  resolution: 60
  wind: {gusts: 0.05}
  settle: 2 s
output: {size: 640x480, fps: 25, loop: true, formats: [gif]}

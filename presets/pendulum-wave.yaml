# Fifteen pendulums make 51 to 65 swings a minute, weave waves, and meet again.
title: Pendulum wave
duration: 60 s
# The true period at this angle is longer than the small-angle one, by the factor k.
constants: {a: 25 deg, k: 1 + a^2 / 16 + 11 * a^4 / 3072 + 173 * a^6 / 737280 + 22931 * a^8 / 1321205760, n: 51}
system:
  type: pendulum
  links:
    - {length: 9.81 * (60 / n / (2 * pi * k))^2, angle: a, radius: 6.5 mm}
copies:
  count: 15
  vary:
    constants.n: {from: 51, to: 65}
look:
  rods: {width: 1.5}
  trail: {length: 0.12 s, width: 10, taper: true, palette: spectrum}
output: {size: 1080x1080, loop: true}

# A double pendulum's tip draws with light for five minutes.
title: Long exposure
duration: 5 min
speed: 15
system:
  type: pendulum
  gravity: 9.8
  links:
    - {mass: 1, length: 1, angle: 1 rad}
    - {mass: 2, length: 2, angle: 2 rad}
look:
  background: "#05060a"
  exposure: {width: 1.3, brightness: 1.4}
output: {formats: [png]}

# How long a double pendulum takes to flip, for every pair of starting angles.
title: Flip time
duration: 15 s
system:
  type: pendulum
  links: [{count: 2}]
map:
  x: {key: system.links.1.angle, from: -180 deg, to: 180 deg}
  y: {key: system.links.2.angle, from: -180 deg, to: 180 deg}
  measure: flip_time
look: {background: "#070816"}
output: {size: 1080x1080}

# Ten thousand pendulums, within a tenth of a degree, lose one another.
title: Swarm
duration: 15 s
system:
  type: pendulum
  links:
    - {angle: 125 deg}
    - {angle: 150 deg}
copies:
  count: 10000
  vary:
    system.links.2.angle: {from: 149.95 deg, to: 150.05 deg}
look:
  background: "#05060a"
  exposure: {length: 0.5 s, rods: 0.5, palette: spectrum}
output: {size: 1080x1920}

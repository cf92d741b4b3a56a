duration: 2 s
system: {type: pendulum, links: [{count: 2}]}
map:
  x: {key: system.links.1.angle, from: -180 deg, to: 180 deg}
  y: {key: system.links.2.angle, from: -180 deg, to: 180 deg}
output: {size: 6x6}

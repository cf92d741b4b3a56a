duration: 1 s
system:
  type: particles
  floor: {restitution: 0.4}
  emitters: [{velocity: [2, 3], rate: 20, lifetime: 1 s}]
output: {emitted: true}

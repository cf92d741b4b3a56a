duration: 3 s
system: {type: pendulum, links: [{angle: 90 deg}, {angle: 1 rad}]}
heading: '$T = 3mg$'
overlays: {clock: true, arrows: [weight, tension], energy: true}
plots: [tension1, {x: angle1, y: omega1}]
timeline:
  - {at: 1 s, speed: 0.25, caption: Slow, set: {system.gravity: 1.62}}
  - {at: 2 s, pause: 1 s, chapter: Shorter, set: {system.links.2.length: 0.5}}
  - {after: 0.5 s, over: 1 s, set: {camera.azimuth: 40 deg}}

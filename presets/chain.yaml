# Twenty links fall from level, and crack like a whip.
title: Chain
duration: 6 s
speed: 0.5
system:
  type: pendulum
  damping: 0.05
  links:
    - {count: 20, mass: 20 g, length: 10 cm, angle: 90 deg}
look:
  bobs: {size: 20, colors: ["#dfe6ee"]}
  trail: {bodies: all, length: 0.35 s, palette: ember, width: 5, taper: true}

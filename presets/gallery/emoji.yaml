# A swinging bob for Discord, on a clear background.
extends: simple-pendulum
look:
  background: transparent
  rods: {width: 26, color: "#8b949e"}
  pivot: {size: 70}
  bobs: {size: 230}
  trail: {length: 0.3 s, width: 90, color: "#ff9e3d"}
camera: {margin: 0}
output: {for: discord-emoji, fps: 50, loop: true}

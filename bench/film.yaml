# The scene that matplotlib_pendulum.py draws.
system:
  type: pendulum
  gravity: 9.8
  links:
    - {mass: 1, length: 1, angle: 1 rad}
    - {mass: 2, length: 2, angle: 2 rad}
look:
  background: "#0d1117"
  rods: {width: 4, color: "#c9d1d9"}
  bobs: {colors: ["#58a6ff", "#ff6b6b"]}
  trail: {bodies: [2], length: 2 s, width: 3, color: "#ff9e3d", opacity: 1, fade: true}
camera: {center: [0, 0, 0], height: 6.6 m}

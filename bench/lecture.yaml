# The clip that matplotlib_lecture.py draws.
extends: film.yaml
camera: {height: auto, center: auto}
heading: Double pendulum
overlays: {clock: true}
plots:
  - {y: [angle1, angle2]}
  - {x: angle2, y: omega2, wrap: false}

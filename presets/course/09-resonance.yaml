# The same oscillator is driven at thirteen frequencies.
title: Resonance
heading: Resonance
constants: {w: 3}
duration: 30 s
speed: 1.5
system:
  type: particles
  gravity: 0
  bodies:
    - {fixed: true, position: [0, 1.4]}
    - {mass: 1 kg, position: [0, 0], size: 34}
  springs:
    - {between: [1, 2], stiffness: 9, rest_length: 1.4, damping: 0.4}
  force: [0, sin(w * t)]
copies:
  count: 13
  vary: {constants.w: {from: 1.5, to: 4.5}}
  layout: row
look: {trail: false, springs: {width: 2, size: 24}, pivot: {size: 12}}
overlays: {clock: {decimals: 1}}
plots:
  - {x: varied, y: y2, x_label: $\omega$ (rad/s), y_label: amplitude (m)}
caption: The same force, $\sin \omega t$, drives each mass at its own frequency.
timeline:
  - {at: 15 s, caption: 'The response peaks near $\omega_0 = \sqrt{k/m}$ = 3 rad/s.'}

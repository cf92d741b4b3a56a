# A fast shake holds a pendulum upside down, and a slow one does not.
extends: kapitza
card: {text: Kapitza's pendulum, subtitle: Stable upside down}
fade: 0.4 s
look: {theme: chalkboard, trail: false}
overlays: {clock: true}
plots:
  - {y: angle1}
panels:
  - {label: Shaken at 8 Hz, system: {drive: {frequency: 8 Hz}}}
  - {label: Shaken at 25 Hz}
caption: It stands if $(a\omega)^2 > 2gL$, which takes 14 Hz here.

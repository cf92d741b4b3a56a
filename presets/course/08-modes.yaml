# Two masses between walls: each normal mode, and then their sum.
title: Normal modes
heading: Normal modes
constants: {a: 0.3, b: 0.3}
system:
  type: particles
  gravity: 0
  bodies:
    - {fixed: true, position: [0, 0]}
    - {mass: 1 kg, position: [1 + a, 0], size: 80, color: "#0072b2"}
    - {mass: 1 kg, position: [2 + b, 0], size: 80, color: "#d55e00"}
    - {fixed: true, position: [3, 0]}
  springs:
    - {between: [1, 2], stiffness: 10, rest_length: 1}
    - {between: [2, 3], stiffness: 0.5, rest_length: 1}
    - {between: [3, 4], stiffness: 10, rest_length: 1}
look: {trail: false}
overlays: {labels: ["", $m_1$, $m_2$, ""]}
plots:
  - {y: [x2 - 1, x3 - 2], labels: [$m_1$, $m_2$], y_label: displacement (m)}
fade: 0.3 s
shots:
  - {duration: 5 s, caption: 'Together, the middle spring rests: $\omega = \sqrt{10}$ = 3.162 rad/s.'}
  - {duration: 5 s, constants: {b: -0.3}, caption: 'Opposed, it stiffens them: $\omega = \sqrt{11}$ = 3.317 rad/s.'}
  - {duration: 41 s, speed: 3, constants: {b: 0}, caption: "Their sum beats: the motion passes from one mass to the other."}

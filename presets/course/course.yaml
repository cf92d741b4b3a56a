# Ten clips, from one command: pendulate build presets/course/course.yaml
title: Mechanics in ten clips
summary: From the simple pendulum through chaos, orbits and springs to cloth.
set: {look.theme: projector}
clips:
  - {preset: 01-forces.yaml, summary: "Released level, a bob pulls with three times its weight at the bottom."}
  - {preset: 02-period.yaml, summary: "The small-angle formula holds at 5 degrees and fails at 170."}
  - {preset: 03-damping.yaml, summary: "Friction turns the closed curve in phase space into a spiral."}
  - {preset: 04-chaos.yaml, summary: "A thousandth of a degree grows exponentially."}
  - {preset: 05-poincare.yaml, summary: "One dot for each period of the drive draws a strange attractor."}
  - {preset: 06-orbits.yaml, summary: "A planet trades height for speed and keeps its angular momentum."}
  - {preset: 07-integrators.yaml, summary: "Three methods take the same steps and give three orbits."}
  - {preset: 08-modes.yaml, summary: "Two normal modes, and the beats of their sum."}
  - {preset: 09-resonance.yaml, summary: "The response to a driving force peaks at the natural frequency."}
  - {preset: 10-cloth.yaml, summary: "Three families of springs make a fabric."}

# Asteroids wander about a planet's Lagrange points, seen turning with it.
title: Trojan asteroids
constants: {planet: 0.001}
duration: 240 s
speed: 12
system:
  type: nbody
  bodies:
    - {mass: "1 - planet", position: ["-planet", 0], velocity: [0, "-planet"], size: 90, color: "#ffc857"}
    - {mass: "planet", position: ["1 - planet", 0], velocity: [0, "1 - planet"], size: 38, color: "#e8b98a"}
    - count: 5 # ahead of the planet
      mass: 0
      position: ["cos((56 - 6.6 * i) * deg) - planet", "sin((56 - 6.6 * i) * deg)"]
      velocity: ["-sin((56 - 6.6 * i) * deg)", "cos((56 - 6.6 * i) * deg) - planet"]
      size: 14
      color: "#dfe6ee"
    - count: 5 # behind it
      mass: 0
      position: ["cos((58 - 6.6 * i) * deg) - planet", "-sin((58 - 6.6 * i) * deg)"]
      velocity: ["sin((58 - 6.6 * i) * deg)", "cos((58 - 6.6 * i) * deg) - planet"]
      size: 14
      color: "#dfe6ee"
look:
  trail: {length: 160 s, width: 2.5, palette: spectrum}
camera: {relative_to: [1, 2]}

# The figure eight for a README. For a light page, add --set look.theme=light.
extends: figure-eight
output: {for: github, size: 800x400, fps: 50, loop: true}

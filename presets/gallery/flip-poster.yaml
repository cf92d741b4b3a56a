# The flip-time fractal as a poster.
extends: flip-fractal
map: {scale: log}
output: {size: 4096x4096}

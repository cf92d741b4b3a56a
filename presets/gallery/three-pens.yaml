# A harmonograph for a pen plotter: A3, with a layer for each of three pens.
extends: harmonograph
title: Three pens
look:
  exposure: {width: 0.3 mm}
camera: {margin: 0.01}
output: {size: A3, margin: 20 mm, plotter: {pens: 3}, formats: [svg]}

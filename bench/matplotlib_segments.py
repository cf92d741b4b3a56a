"""The segments of `painters exposure` in a LineCollection. Prints seconds for a million."""
import math
import time

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

SIDE, SEGMENTS, DPI = 4096, 200_000, 72


def curve() -> np.ndarray:
    t, points = 0.0, []
    for _ in range(SEGMENTS + 1):
        points.append((math.sin(t) + math.sin(2.713 * t), math.cos(1.07 * t) + math.cos(2.331 * t)))
        t += 3e-3 / max(math.hypot(math.cos(t) + 2.713 * math.cos(2.713 * t),
                                   1.07 * math.sin(1.07 * t) + 2.331 * math.sin(2.331 * t)), 0.3)
    return SIDE / 2 + 1000 * np.array(points)


def main() -> None:
    points = curve()
    colors = matplotlib.colormaps["magma"](np.arange(SEGMENTS) % 256, alpha=0.1)
    figure = Figure(figsize=(SIDE / DPI, SIDE / DPI), dpi=DPI, facecolor="black")
    canvas = FigureCanvasAgg(figure)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, SIDE), ylim=(0, SIDE))
    axes.set_axis_off()
    canvas.draw()
    started = time.perf_counter()
    segments = np.stack([points[:-1], points[1:]], axis=1)
    axes.add_collection(LineCollection(segments, colors=colors, linewidths=1), autolim=False)
    canvas.draw()
    print((time.perf_counter() - started) * 1e6 / SEGMENTS)


main()

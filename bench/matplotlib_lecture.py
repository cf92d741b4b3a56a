#!/usr/bin/env python3
"""The peer of lecture.yaml: the pendulum, a clock and two live plots. Takes the MP4's path."""
import argparse
import sys

import numpy as np
from matplotlib.animation import FFMpegWriter, FuncAnimation

import matplotlib_pendulum as pendulum

FPS, FRAMES = 60, 600


def main() -> None:
    inner, outer = pendulum.simulate(FRAMES, FPS)
    times = np.arange(FRAMES) / FPS
    angles = [np.unwrap(np.arctan2(rod[:, 0], -rod[:, 1])) for rod in (inner, outer - inner)]
    pendulum.plt.style.use("dark_background")
    pendulum.plt.rc("font", size=22)
    settings = argparse.Namespace(size=(1920, 1080), trail=2, fps=FPS, preset="medium", crf=18)
    figure, pose = pendulum.build_scene(settings, inner, outer)
    figure.axes[0].set(position=(0.02, 0.04, 0.48, 0.85), xlim=(-3.3, 3.3))
    figure.suptitle("Double pendulum")
    clock = figure.text(0.86, 0.94, "")
    history = figure.add_axes((0.59, 0.57, 0.38, 0.33), xlabel="t (s)", ylabel="θ (°)")
    portrait = figure.add_axes((0.59, 0.1, 0.38, 0.33), xlabel="θ₂ (°)", ylabel="ω₂ (rad/s)")
    data = [(history, times, np.degrees(angle)) for angle in angles]
    data.append((portrait, np.degrees(angles[1]), np.gradient(angles[1], times)))
    curves = [(axes.plot(x, y, lw=3)[0], x, y) for axes, x, y in data]
    history.legend(["θ₁", "θ₂"], loc="upper right")

    def update(frame: int) -> None:
        pose(frame)
        clock.set_text(f"t = {times[frame]:.2f} s")
        for line, x, y in curves:
            line.set_data(x[:frame + 1], y[:frame + 1])

    writer = FFMpegWriter(fps=FPS, codec="libx264", extra_args=pendulum.x264_options(settings))
    FuncAnimation(figure, update, frames=FRAMES).save(sys.argv[1], writer, dpi=pendulum.DPI)


if __name__ == "__main__":
    main()

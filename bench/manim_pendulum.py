#!/usr/bin/env python3
"""The peer of film.yaml in Manim. Takes the MP4's path."""
import shutil
import sys
import tempfile

import manim
import numpy as np
from scipy.integrate import solve_ivp

SECONDS, GRAVITY = 10, 9.8


def slope(_time: float, state: np.ndarray) -> list[float]:
    upper, lower, upper_rate, lower_rate = state
    sine, cosine = np.sin(upper - lower), np.cos(upper - lower)
    inertia = [[3, 4 * cosine], [cosine, 2]]
    torques = [-4 * lower_rate**2 * sine - 3 * GRAVITY * np.sin(upper),
               upper_rate**2 * sine - GRAVITY * np.sin(lower)]
    return [upper_rate, lower_rate, *np.linalg.solve(inertia, torques)]


class Pendulum(manim.Scene):
    def construct(self) -> None:
        motion = solve_ivp(slope, (0, SECONDS), (1, 2, 0, 0), method="DOP853", dense_output=True,
                           rtol=1e-10, atol=1e-10).sol
        clock = manim.ValueTracker(0)
        rods = manim.VMobject(color="#c9d1d9", stroke_width=2.5)
        bobs = [manim.Dot(radius=0.09, color="#58a6ff"), manim.Dot(radius=0.12, color="#ff6b6b")]

        def pose(_rods: manim.Mobject) -> None:
            angles = motion(clock.get_value())[:2]
            links = np.column_stack([np.sin(angles), -np.cos(angles), [0, 0]]) * [[1], [2]]
            places = np.cumsum(links, axis=0)
            rods.set_points_as_corners([manim.ORIGIN, *places])
            for bob, place in zip(bobs, places):
                bob.move_to(place)

        rods.add_updater(pose, call_updater=True)
        trail = manim.TracedPath(bobs[1].get_center, dissipating_time=2, stroke_color="#ff9e3d",
                                 stroke_opacity=[1, 0])
        self.add(rods, trail, *bobs)
        self.play(clock.animate.set_value(SECONDS), run_time=SECONDS, rate_func=manim.linear)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, manim.tempconfig({
            "media_dir": folder, "pixel_width": 1920, "pixel_height": 1080, "frame_rate": 60,
            "frame_height": 6.6, "frame_width": 6.6 * 16 / 9, "background_color": "#0d1117",
            "disable_caching": True, "verbosity": "ERROR", "progress_bar": "none"}):
        scene = Pendulum()
        scene.render()
        shutil.copy(scene.renderer.file_writer.movie_file_path, sys.argv[1])


if __name__ == "__main__":
    main()

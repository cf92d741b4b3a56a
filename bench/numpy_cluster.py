#!/usr/bin/env python3
"""Peer benchmark: cluster.yaml in vectorised NumPy. Writes the last positions to the path given."""
import os
import sys

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
import numpy as np
from numpy.typing import NDArray

COUNT, MASS, SOFTENING, STEP, STEPS = 2000, 0.0005, 0.05, 0.001, 200


def accelerations(positions: NDArray[np.float64], masses: NDArray[np.float64]) -> NDArray[np.float64]:
    dx, dy, dz = (axis[None, :] - axis[:, None] for axis in positions)
    squared = dx * dx + dy * dy + dz * dz + SOFTENING**2
    pull = 1 / (squared * np.sqrt(squared))
    return np.array([(dx * pull) @ masses, (dy * pull) @ masses, (dz * pull) @ masses])


def main() -> None:
    i = np.arange(1, COUNT + 1)
    radius = np.sqrt(i / COUNT)
    positions = np.array([radius * np.cos(i), radius * np.sin(i), np.sin(7 * i) / 4])
    velocities = np.zeros_like(positions)
    masses = np.full(COUNT, MASS)
    for _ in range(STEPS):
        velocities += STEP * accelerations(positions, masses)
        positions += STEP * velocities
    np.savetxt(sys.argv[1], positions.T, delimiter=",")


if __name__ == "__main__":
    main()

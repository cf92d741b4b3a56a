#!/usr/bin/env python3
"""Times Pendulate beside its peers, in interleaved runs, and prints a Markdown table.

Usage: run.py PENDULATE FOLDER [JOB...]
"""
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
ROUNDS = 3


@dataclass(frozen=True)
class Job:
    name: str
    suffix: str
    ours: list[str]  # the output's path follows
    peer_name: str
    peer: list[str]  # likewise
    goal: float


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    kilobytes_written: float


def jobs(pendulate: str) -> list[Job]:
    render = [pendulate, "render", str(HERE / "film.yaml"), "--quiet"]
    matplotlib = [sys.executable, str(HERE / "matplotlib_pendulum.py")]
    small = ["--size", "640x640", "--fps", "50"]

    def simulate(name: str) -> list[str]:
        preset = str(HERE / f"{name}.yaml")
        return [pendulate, "simulate", preset, "--every", "1e9", "--threads", "1", "--quiet", "-o"]

    return [
        Job("Film", "mp4", [*render, "-o"], "matplotlib", [*matplotlib, "--output"], 4),
        Job("GIF", "gif", [*render, *small, "-o"],
            "matplotlib", [*matplotlib, *small, "--output"], 15),
        Job("Pairs", "csv", simulate("cluster"),
            "NumPy", [sys.executable, str(HERE / "numpy_cluster.py")], 20),
        Job("Typed pairs", "csv", simulate("cluster-typed"), "built in", simulate("cluster"), 1 / 3),
        Job("Typed force", "csv", simulate("spray-typed"), "built in", simulate("spray"), 1 / 3),
    ]


def measure(command: list[str], output: Path) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen([*command, str(output)])
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status != 0:
        raise SystemExit(f"failed: {' '.join(command)}")
    return Cost(seconds, usage.ru_maxrss / 1024, output.stat().st_size / 1000)


def summary(costs: list[Cost]) -> str:
    seconds = statistics.median(cost.seconds for cost in costs)
    megabytes = max(cost.megabytes for cost in costs)
    return f"{seconds:.2f} s, {megabytes:.0f} MB, file {costs[0].kilobytes_written:.0f} kB"


def compare(job: Job, folder: Path) -> str:
    ours: list[Cost] = []
    peer: list[Cost] = []
    for _ in range(ROUNDS):
        ours.append(measure(job.ours, folder / f"{job.name}-pendulate.{job.suffix}"))
        peer.append(measure(job.peer, folder / f"{job.name}-peer.{job.suffix}"))
    ratios = sorted(theirs.seconds / mine.seconds for mine, theirs in zip(ours, peer))
    return (f"| {job.name} | {summary(ours)} | {job.peer_name}: {summary(peer)} "
            f"| {statistics.median(ratios):.3g}x ({ratios[0]:.3g} to {ratios[-1]:.3g}) "
            f"| {job.goal:.2g}x |")


def main() -> None:
    pendulate, folder, *chosen = sys.argv[1:]
    Path(folder).mkdir(parents=True, exist_ok=True)
    print("| Job | Pendulate | Peer | Speed-up | Goal |\n|---|---|---|---|---|", flush=True)
    for job in jobs(pendulate):
        if not chosen or job.name in chosen:
            print(compare(job, Path(folder)), flush=True)


if __name__ == "__main__":
    main()

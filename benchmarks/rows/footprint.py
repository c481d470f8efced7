"""What geom costs a process: the time to import it, and memory at its peak."""

import multiprocessing
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

import geom
from benchmarks import synthetic
from benchmarks.child import peak_bytes
from benchmarks.processes import compile_bytecode
from benchmarks.results import Check, Result

IMPORT_TIMER = "from time import thread_time as now; start = now(); import {}; print(now() - start)"
MEMORY_FLOOR, MEMORY_GOAL = 1e9, 5e8


def seconds_to_import(module: str) -> float:
    return float(subprocess.check_output([sys.executable, "-c", IMPORT_TIMER.format(module)]))


def import_time(quick: bool) -> Iterator[Result]:
    compile_bytecode()
    # In turns, so that a busy spell on the machine falls on both.
    turns = [
        (seconds_to_import("numpy"), seconds_to_import("geom")) for _ in range(3 if quick else 15)
    ]
    peer, ours = map(min, zip(*turns, strict=True))
    yield Result("import geom", "import numpy", peer, ours, floor=1 / 1.3, goal=1 / 1.1)


def arrange_walk(steps: int) -> tuple[int, Check]:
    """The whole process's peak in bytes, the interpreter and the input included."""
    arrangement = geom.Arrangement(geom.Path.from_polygons(synthetic.walk(steps)))
    peak = peak_bytes()
    edges, faces = len(arrangement.edges), len(arrangement.faces)
    # One closed walk is connected, so Euler's formula gives its bounded faces.
    is_planar = faces == edges - len(arrangement.vertices) + 1
    check = Check(is_planar, f"Euler's formula on {edges:,} edges")
    return peak, check


def peak_memory(quick: bool) -> Iterator[Result]:
    steps = 100_000 if quick else 1_000_000
    # A direct child, even a spawned one, would inherit this process's own peak.
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        peak, check = pool.submit(arrange_walk, steps).result()
    goal = MEMORY_FLOOR / MEMORY_GOAL
    yield Result(f"walk({steps})", "budget", MEMORY_FLOOR, peak, check, 1, goal, unit="bytes")

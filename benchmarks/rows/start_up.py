"""The time to import geom, beside that of NumPy."""

import subprocess
import sys
from collections.abc import Iterator

from benchmarks.processes import compile_bytecode
from benchmarks.results import Result

IMPORT_TIMER = "from time import thread_time as now; start = now(); import {}; print(now() - start)"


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

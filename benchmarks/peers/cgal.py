"""CGAL's exact arrangements, through a driver that is compiled on first use and kept."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal

from benchmarks.data import DATA
from benchmarks.timing import BUDGET_SECONDS, RUNS, Timed

Kind = Literal["LINES", "CIRCLES", "BEZIERS"]

SOURCE = Path(__file__).with_name("cgal_arrangement.cpp")
COMPILER = os.environ.get("CXX", "c++")
FLAGS = ("-std=c++17", "-O2", "-DNDEBUG", "-Wno-psabi", "-lmpfr", "-lgmp")


class GaveUp(Exception):
    """CGAL crashed, or ran out of time."""


@cache
def driver(kind: Kind) -> Path:
    digest = hashlib.sha256(SOURCE.read_bytes() + " ".join(FLAGS).encode()).hexdigest()
    program = DATA / "cgal" / f"{kind.lower()}-{digest[:12]}"
    if not program.exists():
        print(f"compiling CGAL's {kind.lower()} (needs libcgal-dev)", file=sys.stderr)
        program.parent.mkdir(parents=True, exist_ok=True)
        unfinished = program.with_suffix(".part")
        subprocess.run([COMPILER, f"-D{kind}", SOURCE, "-o", unfinished, *FLAGS], check=True)
        unfinished.rename(program)
    return program


def version() -> str:
    source = "#include <CGAL/version.h>\nCGAL_VERSION"
    output = subprocess.check_output([COMPILER, "-E", "-P", "-xc++", "-"], input=source, text=True)
    return output.split()[-1]


def arrange(
    kind: Kind,
    curves: Iterable[Iterable[float]],
    *,
    cancel: bool = False,
    timeout: float | None = None,
) -> Timed[int]:
    """The time, and the number of bounded faces.

    With `cancel`, the count is that without edges drawn equally often in both directions.
    """
    command = [str(driver(kind)), str(RUNS), str(BUDGET_SECONDS), "cancel" if cancel else "keep"]
    text = "".join(" ".join(map(str, curve)) + "\n" for curve in curves)
    try:
        done = subprocess.run(
            command, input=text, text=True, capture_output=True, check=True, timeout=timeout
        )
    except subprocess.SubprocessError as error:
        raise GaveUp(str(error)) from error
    seconds, faces = done.stdout.split()
    return Timed(float(seconds), int(faces))

"""Wall time on two threads, beside geom's own on one. The answers must be identical."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import geom
from benchmarks import synthetic
from benchmarks.results import Check, Result
from benchmarks.rows.points import star_target
from benchmarks.timing import Timed, time_best


def on_threads(count: int, job: Callable[[], Any]) -> Timed[Any]:
    previous = geom.set_threads(count)
    try:
        return time_best(job, time.perf_counter)
    finally:
        geom.set_threads(previous)


def compared(workload: str, job: Callable[[], Any], content: Callable[[Any], Any]) -> Result:
    one, two = on_threads(1, job), on_threads(2, job)
    same = np.array_equal(content(one.answer), content(two.answer))
    check = Check(same, "identical answers" if same else "the answers differ")
    return Result(workload, "geom on one thread", one.seconds, two.seconds, check)


def windings(arrangement: geom.Arrangement) -> list[int]:
    return [face.winding for face in arrangement.faces]


def two_threads(quick: bool) -> Iterator[Result]:
    count = 1_000_000 if quick else 10_000_000
    target = star_target(100_000)
    xs, ys = target.points(count)
    workload = f"contains, {count:,} points in {target.name}"
    yield compared(workload, lambda: target.region.contains(xs, ys), np.asarray)

    steps = count // 10
    path = geom.Path.from_polygons(synthetic.walk(steps))
    yield compared(f"Arrangement, walk({steps})", lambda: geom.Arrangement(path), windings)

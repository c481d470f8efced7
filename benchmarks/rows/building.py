"""Building a path: by its methods, through a pen, from commands and from arrays."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pathops
import shapely
import skia
from fontTools.pens.recordingPen import RecordingPen, replayRecording

import geom
from benchmarks import synthetic
from benchmarks.commands import Commands, Ring, replay
from benchmarks.peers import clipper
from benchmarks.peers.skia_paths import SKIA_METHODS
from benchmarks.real_shapes import INTER, MDI
from benchmarks.results import Check, Result
from benchmarks.rows import inputs
from benchmarks.timing import Work, mean_times, time_each

GEOM_METHODS = {
    "M": "move_to",
    "L": "line_to",
    "Q": "quadratic_curve_to",
    "C": "bezier_curve_to",
    "Z": "close_path",
}


def by_methods(kind: type, methods: Mapping[str, str], shapes: Sequence[Commands]) -> Work:
    """The methods are looked up beforehand, so that the loop adds little to either side."""

    def build(calls: list[tuple[Callable[..., Any], tuple[float, ...]]]) -> Any:
        path = kind()
        for method, numbers in calls:
            method(path, *numbers)
        return path

    return Work(build, [[(getattr(kind, methods[c[0]]), c[1:]) for c in shape] for shape in shapes])


def by_pen(kind: type, pen_of: Callable[[Any], Any], shapes: Sequence[Commands]) -> Work:
    def build(recording: RecordingPen) -> Any:
        path = kind()
        replayRecording(recording.value, pen_of(path))
        return path

    recordings = [RecordingPen() for _ in shapes]
    for shape, recording in zip(shapes, recordings, strict=True):
        replay(shape, recording)
    return Work(build, recordings)


def curved(name: str, shapes: Sequence[Commands]) -> Iterator[Result]:
    """No peer takes a list of commands, so there its methods stand in."""
    methods = mean_times(
        {
            "Skia": by_methods(skia.Path, SKIA_METHODS, shapes),
            "skia-pathops": by_methods(pathops.Path, SKIA_METHODS, shapes),
        }
    )
    pens = mean_times({"skia-pathops": by_pen(pathops.Path, pathops.Path.getPen, shapes)})
    for way, work, peers in [
        ("by methods", by_methods(geom.Path, GEOM_METHODS, shapes), methods),
        ("by a pen", by_pen(geom.Path, geom.Path.pen, shapes), pens),
        ("from commands", Work(geom.Path.from_commands, shapes), methods),
    ]:
        ours = time_each(*work)
        same = [path.commands() == shape for path, shape in zip(ours.answer, shapes, strict=True)]
        check = Check.of_each(same, "paths read back")
        yield Result.beside_fastest(f"{name}, {way}", ours.seconds, peers, check)


def from_arrays(name: str, shapes: Sequence[list[Ring]]) -> Result:
    """Each shape is one ring."""
    ours = time_each(geom.Path.from_polygons, shapes)
    peers = {
        "shapely": Work(shapely.linearrings, [ring for (ring,) in shapes]),
        "Clipper2": Work(partial(clipper.loaded, clips=[]), shapes),
    }
    same = [
        np.array_equal([command[1:] for command in path.commands()[: len(ring)]], ring)
        for path, (ring,) in zip(ours.answer, shapes, strict=True)
    ]
    check = Check.of_each(same, "paths read back")
    return Result.beside_fastest(name, ours.seconds, mean_times(peers), check)


def paths(quick: bool) -> Iterator[Result]:
    yield from curved("Inter", inputs.some(INTER.timed_shapes(), quick))
    yield from curved("mdi", inputs.some(MDI.timed_shapes(), quick))
    hexagons = synthetic.hexagons(1000 if quick else 10_000)
    yield from_arrays("A hexagon, from an array", [[ring] for ring in hexagons])
    steps = 10_000 if quick else 100_000
    yield from_arrays(f"walk({steps}), from an array", [synthetic.walk(steps)])

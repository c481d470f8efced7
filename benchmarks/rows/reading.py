"""Reading a simplified outline back: as commands, through a pen, as text and as shapely's."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import shapely
from fontTools.pens.recordingPen import RecordingPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.svgLib.path import parse_path
from kurbopy import BezPath

import geom
from benchmarks.commands import Commands, flatten, record
from benchmarks.peers import clipper
from benchmarks.peers.kurbo import kurbo_path
from benchmarks.peers.skia_paths import pathops_path, skia_path
from benchmarks.real_shapes import INTER, MDI
from benchmarks.results import Check, Result
from benchmarks.rows import inputs
from benchmarks.timing import Work, mean_times, time_each, time_fresh

CHORDS = 4  # Both sides of the check are flattened alike.


def recording(path: Any) -> RecordingPen:
    pen = RecordingPen()
    path.draw(pen)
    return pen


def text_by_pen(path: Any) -> str:
    pen = SVGPathPen(None)
    path.draw(pen)
    return str(pen.getCommands())


def chord_area(commands: Commands) -> float:
    return clipper.signed_area(flatten(commands, CHORDS))


def closed(commands: Commands) -> Commands:
    return record(geom.Path.from_commands(commands).draw)


def curved(name: str, shapes: Sequence[Commands]) -> Iterator[Result]:
    """The peers hold geom's outlines, so that all read the same segments."""
    paths = [geom.simplify(geom.Path.from_commands(shape)) for shape in shapes]
    drawn = [record(path.draw) for path in paths]
    skia, pathops, kurbo = ([*map(make, drawn)] for make in (skia_path, pathops_path, kurbo_path))

    def compared(
        way: str, job: Callable[..., Any], decode: Callable[[Any], Commands], peers: dict[str, Work]
    ) -> Result:
        ours = time_each(job, paths)
        same = [
            math.isclose(chord_area(decode(answer)), chord_area(expected))
            for answer, expected in zip(ours.answer, drawn, strict=True)
        ]
        check = Check.of_each(same, "areas")
        return Result.beside_fastest(f"{name}, {way}", ours.seconds, mean_times(peers), check)

    lists = {"skia-pathops": Work(list, pathops), "Skia": Work(list, skia)}
    yield compared("as commands", geom.Path.commands, closed, lists)
    pens = {"skia-pathops": Work(recording, pathops)}
    yield compared("to a pen", recording, lambda pen: record(pen.replay), pens)
    writers = {"kurbo": Work(BezPath.to_svg, kurbo), "fontTools": Work(text_by_pen, pathops)}
    yield compared(
        "as text", geom.Path.to_svg, lambda text: record(lambda p: parse_path(text, p)), writers
    )


def as_shapely(quick: bool) -> Result:
    """GEOS's results are shapely's already, and no other peer writes them."""
    countries = list(inputs.valid_countries("110m" if quick else "50m").values())
    ours = time_fresh(geom.Region.to_shapely, lambda: map(inputs.built_region, countries))
    check = Check.of_each(shapely.equals(ours.answer, countries).tolist(), "countries")
    return Result.without_peer("A country, as shapely's", ours.seconds, check)


def outlines(quick: bool) -> Iterator[Result]:
    yield from curved("Inter", inputs.some(INTER.timed_shapes(), quick))
    yield from curved("mdi", inputs.some(MDI.timed_shapes(), quick))
    yield as_shapely(quick)

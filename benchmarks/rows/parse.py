"""`Path.from_svg` beside fontTools' and kurbo's parsers of path data."""

import math
from collections.abc import Iterator

from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from kurbopy import BezPath

import geom
from benchmarks.commands import record
from benchmarks.peers import clipper
from benchmarks.real_shapes import ICON_AREA_ERROR, SIMPLE_ICONS, seeded_sample
from benchmarks.results import Check, Result
from benchmarks.rows import inputs
from benchmarks.timing import time_each


def parse_with_fonttools(data: str) -> RecordingPen:
    pen = RecordingPen()
    parse_path(data, pen)
    return pen


def fills_alike(path: geom.Path, pen: RecordingPen) -> bool:
    expected = clipper.signed_area(clipper.flattened_fill(record(pen.replay)))
    return math.isclose(path.fill().area, expected, abs_tol=ICON_AREA_ERROR)


def icons(quick: bool) -> Iterator[Result]:
    texts = SIMPLE_ICONS.timed_path_data()
    if quick:
        texts = seeded_sample(texts, inputs.QUICK_SHAPES)
    ours = time_each(geom.Path.from_svg, texts)
    peer = time_each(parse_with_fonttools, texts)
    check = Check.of_each(list(map(fills_alike, ours.answer, peer.answer)), "areas")
    yield Result("simple-icons, a path", "fontTools", peer.seconds, ours.seconds, check, 5, 20)
    kurbo = {"kurbo": time_each(BezPath.from_svg, texts).seconds}
    yield Result.beside_fastest("simple-icons, a path", ours.seconds, kurbo, check)

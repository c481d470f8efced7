"""`geom.Arrangement` beside CGAL's. Both are exact, so they must find equally many faces."""

from collections.abc import Iterator
from contextlib import suppress
from statistics import fmean

import numpy as np

import geom
from benchmarks.commands import Commands, Ring, contours
from benchmarks.peers import cgal
from benchmarks.real_shapes import INTER, seeded_sample
from benchmarks.results import Check, Result
from benchmarks.rows import inputs
from benchmarks.timing import Timed, time_best, time_each

GLYPH_TIMEOUT_SECONDS = 10  # A glyph takes CGAL milliseconds, unless it hangs.


def compare(name: str, path: geom.Path, peer: Timed[int], floor: float, goal: float) -> Result:
    ours = time_best(lambda: geom.Arrangement(path))
    faces = len(ours.answer.faces)
    check = Check(faces == peer.answer, f"{faces:,} faces; CGAL {peer.answer:,}")
    return Result(name, "CGAL", peer.seconds, ours.seconds, check, floor, goal)


def segments(commands: Commands) -> list[list[float]]:
    return [segment for contour in contours(commands) for segment in contour]


def glyphs(quick: bool, floor: float, goal: float) -> Result:
    """CGAL crashes on some glyphs: each gets its own process, and those that finish count."""
    sample = seeded_sample(INTER.timed_shapes(), 15 if quick else 100)
    paths, peers = [], []
    for glyph in sample:
        with suppress(cgal.GaveUp):
            curves = segments(glyph)
            peers.append(
                cgal.arrange("BEZIERS", curves, cancel=True, timeout=GLYPH_TIMEOUT_SECONDS)
            )
            paths.append(geom.Path.from_commands(glyph))
    ours = time_each(geom.Arrangement, paths)
    same = [len(a.faces) == peer.answer for a, peer in zip(ours.answer, peers, strict=True)]
    check = Check.of_each(same, f"face counts; CGAL gave up on {len(sample) - len(peers)} more")
    peer_seconds = fmean(peer.seconds for peer in peers)
    return Result("Inter, a glyph", "CGAL", peer_seconds, ours.seconds, check, floor, goal)


def beziers(quick: bool) -> Iterator[Result]:
    floor, goal = 100, 1000
    yield glyphs(quick, floor, goal)
    name, commands = inputs.cubics(quick)
    peer = cgal.arrange("BEZIERS", segments(commands))
    yield compare(name, geom.Path.from_commands(commands), peer, floor, goal)


def circles(quick: bool) -> Iterator[Result]:
    name, drawn = inputs.circles(quick)
    yield compare(name, inputs.circles_path(drawn), cgal.arrange("CIRCLES", drawn), 3, 10)


def edges(rings: list[Ring]) -> Iterator[list[float]]:
    for ring in rings:
        yield from np.hstack([ring, np.roll(ring, -1, axis=0)]).tolist()


def lines(quick: bool) -> Iterator[Result]:
    for name, rings in inputs.polygons(quick, walk_steps=1_000_000):
        # The single rings are random doubles and retrace nothing: spare CGAL its second pass.
        peer = cgal.arrange("LINES", edges(rings), cancel=len(rings) > 1)
        yield compare(name, geom.Path.from_polygons(rings), peer, 5, 15)

"""Point queries on a region whose index is already built, judged by shapely."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np
import shapely
from fontTools.ttLib import TTFont
from numpy.typing import NDArray

import geom
from benchmarks import synthetic
from benchmarks.commands import Commands, record
from benchmarks.peers import clipper
from benchmarks.peers.skia_paths import skia_path
from benchmarks.real_shapes import INTER
from benchmarks.results import Check, Result
from benchmarks.timing import Timed, time_best

Coordinates = NDArray[np.float64]

CHARACTER = "&"
GLYPH_CHORDS = 16  # Few, because shapely is timed on this polygon.
GLYPH_MARGIN = 1e-3  # Of the glyph's size; the chords stay well within it of the curves.


@dataclass
class Target:
    """One shape in each library's form. Within `margin` of the polygon's rim they may differ."""

    name: str
    region: geom.Region
    polygon: shapely.Geometry
    curves: Commands | None = None
    margin: float = 0

    def points(self, count: int) -> tuple[Coordinates, Coordinates]:
        left, low, right, high = self.polygon.bounds
        rng = np.random.default_rng(synthetic.SEED)
        return rng.uniform(left, right, count), rng.uniform(low, high, count)

    def check(self, xs: Coordinates, ys: Coordinates, answers: object) -> Check:
        same = shapely.intersects_xy(self.polygon, xs, ys) == np.asarray(answers)
        if self.margin:
            same = same[~shapely.intersects_xy(self.polygon.boundary.buffer(self.margin), xs, ys)]
        return Check.of_each(same.tolist(), "points")


def glyph_target() -> Target:
    font = TTFont(*INTER.files())
    glyph_set = font.getGlyphSet()
    curves = record(glyph_set[font.getBestCmap()[ord(CHARACTER)]].draw, glyph_set)
    rings = clipper.flattened_fill(curves, GLYPH_CHORDS)
    polygon = reduce(shapely.symmetric_difference, map(shapely.Polygon, rings))
    margin = GLYPH_MARGIN * float(np.ptp(np.concatenate(rings), axis=0).max())
    return Target(
        f"Inter's {CHARACTER}", geom.Path.from_commands(curves).fill(), polygon, curves, margin
    )


def star_target(corners: int) -> Target:
    rings = synthetic.star(corners)
    return Target(
        f"star({corners})", geom.Path.from_polygons(rings).fill(), shapely.Polygon(*rings)
    )


def targets() -> Iterator[Target]:
    """Both libraries index on first use, which the best of several runs leaves out."""
    for target in (glyph_target(), star_target(1000), star_target(100_000)):
        shapely.prepare(target.polygon)
        yield target


def as_array(quick: bool) -> Iterator[Result]:
    count = 50_000 if quick else 1_000_000
    for target in targets():
        xs, ys = target.points(count)
        ours = time_best(partial(target.region.contains, xs, ys))
        peer = time_best(partial(shapely.intersects_xy, target.polygon, xs, ys))
        check = target.check(xs, ys, ours.answer)
        costs = peer.seconds / count, ours.seconds / count
        yield Result(target.name, "shapely, prepared", *costs, check, floor=2, goal=8)


def time_calls(
    contains: Callable[[float, float], object], xs: Sequence[float], ys: Sequence[float]
) -> Timed[list[object]]:
    seconds, answers = time_best(lambda: list(map(contains, xs, ys)))
    return Timed(seconds / len(xs), answers)


def one_at_a_time(quick: bool) -> Iterator[Result]:
    for target in targets():
        xs, ys = target.points(5000 if quick else 50_000)
        if target.curves:
            peer_name, peer_contains = "Skia", skia_path(target.curves).contains
        else:
            peer_name = "shapely, prepared"
            peer_contains = partial(shapely.intersects_xy, target.polygon)
        ours = time_calls(target.region.contains, xs.tolist(), ys.tolist())
        peer = time_calls(peer_contains, xs.tolist(), ys.tolist())
        check = target.check(xs, ys, ours.answer)
        yield Result(target.name, peer_name, peer.seconds, ours.seconds, check, floor=1, goal=2)

"""Finding overlaps, and repairing polygons, beside GEOS."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import shapely

import geom
from benchmarks import real_shapes, synthetic
from benchmarks.commands import Commands, Ring, flatten
from benchmarks.peers import clipper
from benchmarks.results import Check, Result
from benchmarks.rows import inputs
from benchmarks.timing import time_best, time_each, time_fresh

OVERLAP_SHOWN = 1e-4  # A share of the area that the judge's chords and grid cannot account for.
JUDGED_POLYGONS = 2000
GRID_ERROR = 1e-5  # in area, of a polygon about one unit across on Clipper2's grid


def winds_twice(glyph: Commands) -> bool:
    rings = flatten(glyph, 16)
    drawn, filled = clipper.signed_area(rings), clipper.signed_area(clipper.nonzero_union(rings)())
    return abs(drawn) > filled * (1 + OVERLAP_SHOWN)


def glyph_overlaps(quick: bool) -> Iterator[Result]:
    """The curve libraries can only remove overlaps, and do not say whether there were any."""
    glyphs = inputs.some(real_shapes.INTER.timed_shapes(), quick)
    ours = time_fresh(geom.Path.has_overlaps, lambda: map(geom.Path.from_commands, glyphs))
    found = [answer for answer, g in zip(ours.answer, glyphs, strict=True) if winds_twice(g)]
    check = Check.of_each(found, "glyphs in which Clipper2 shows an overlap")
    yield Result.without_peer("Inter, a glyph", ours.seconds, check)
    ours = time_fresh(
        geom.Path.has_overlaps, lambda: map(geom.simplify, map(geom.Path.from_commands, glyphs))
    )
    check = Check.of_each([not answer for answer in ours.answer], "outlines have none")
    yield Result.without_peer("Inter, a simplified glyph", ours.seconds, check)


def ring_overlaps(name: str, rings: Sequence[Ring]) -> Result:
    ours = time_fresh(geom.Path.has_overlaps, lambda: (geom.Path.from_polygons([r]) for r in rings))
    peer = time_each(shapely.is_simple, list(map(shapely.linearrings, rings)))
    check = Check.of_each(np.not_equal(ours.answer, peer.answer).tolist(), "verdicts")
    return Result.beside_fastest(name, ours.seconds, {"GEOS is_simple": peer.seconds}, check)


def has_overlaps(quick: bool) -> Iterator[Result]:
    yield from glyph_overlaps(quick)
    size = 10_000 if quick else 100_000
    yield ring_overlaps("A random hexagon", list(synthetic.hexagons(size // 10)))
    yield ring_overlaps(f"star({size}), which has none", synthetic.star(size))
    yield ring_overlaps(f"walk({size})", synthetic.walk(size))


def repaired(name: str, rings: np.ndarray) -> Result:
    polygons = shapely.polygons(rings)
    ours = time_best(partial(geom.repair, polygons))
    methods = {
        f"make_valid, {method}": partial(shapely.make_valid, polygons, method=method)
        for method in ("structure", "linework")
    }
    peers = {label: time_best(job).seconds for label, job in methods.items()}
    agrees = shapely.is_valid(ours.answer)
    for index, ring in enumerate(rings[:JUDGED_POLYGONS]):
        area = clipper.signed_area(clipper.nonzero_union([ring])())
        agrees[index] &= math.isclose(ours.answer[index].area, area, abs_tol=GRID_ERROR)
    check = Check.of_each(agrees.tolist(), f"valid, the first {JUDGED_POLYGONS:,} by area too")
    workload = f"{len(rings):,} {name}, {1 - shapely.is_valid(polygons).mean():.0%} invalid"
    return Result.beside_fastest(workload, ours.seconds, peers, check)


def repair(quick: bool) -> Iterator[Result]:
    count = 3000 if quick else 100_000
    yield repaired("random hexagons", synthetic.hexagons(count))
    yield repaired("parcels", synthetic.parcels(count))

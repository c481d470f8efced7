"""`geom.simplify` beside Skia, linesweeper and Clipper2.

Clipper2 judges every outline's area, also where Skia is the peer: Skia's is sometimes wrong.
"""

import math
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from statistics import geometric_mean

import numpy as np

import geom
from benchmarks import synthetic
from benchmarks.commands import Commands, Ring
from benchmarks.peers import clipper
from benchmarks.peers.kurbo import kurbo_path, linesweeper_simplify
from benchmarks.peers.skia_paths import (
    pathops_path,
    pathops_simplify,
    skia_circles,
    skia_path,
    skia_simplify,
)
from benchmarks.real_shapes import COLLECTIONS, Icons, seeded_sample
from benchmarks.results import Check, Result, costs_text
from benchmarks.rows import inputs
from benchmarks.rows.per_shape import compare_shapes
from benchmarks.timing import Work, time_best, time_each

# Relative errors of the judge, from its integer grid and from flattening.
POLYGON_PRECISION = 1e-6
CURVE_PRECISION = 1e-4
ARC_PRECISION = 1e-2  # the judge has cubics in place of arcs


def check_area(outline: geom.Path, judged: list[Ring], precision: float) -> Check:
    # The input was filled by nonzero, so under evenodd an overlap left behind would show.
    area, expected = outline.fill("evenodd").area, clipper.signed_area(judged)
    agrees = math.isclose(area, expected, rel_tol=precision)
    return Check(agrees, f"area {area:.8g}; Clipper2 {expected:.8g}")


def check_areas(shapes: list[Commands], precision: float, outlines: list[geom.Path]) -> Check:
    agreements = [
        check_area(outline, clipper.flattened_fill(shape), precision).passed
        for outline, shape in zip(outlines, shapes, strict=True)
    ]
    return Check.of_each(agreements, "areas")


def shape_sets(quick: bool) -> Iterator[tuple[str, dict[str, Commands], list[geom.Path]]]:
    """The peers take doubles and no arcs. geom gets the same, and for icons also their own text."""
    limit = inputs.QUICK_SHAPES if quick else sys.maxsize
    for name, collection in COLLECTIONS.items():
        shapes = dict(seeded_sample(list(collection.named_shapes.items()), limit))
        if isinstance(collection, Icons):
            texts = (collection.named_path_data[shape] for shape in shapes)
            yield f"{name} from text", shapes, list(map(geom.Path.from_svg, texts))
            name += " in doubles"
        yield name, shapes, list(map(geom.Path.from_commands, shapes.values()))


def real_shapes(quick: bool) -> Iterator[Result]:
    for name, named, paths in shape_sets(quick):
        shapes = list(named.values())
        precision = ARC_PRECISION if name.endswith("text") else CURVE_PRECISION
        skia = {"Skia": Work(skia_simplify, list(map(skia_path, shapes)))}
        judge = partial(check_areas, shapes, precision)
        result = compare_shapes(name, list(named), Work(geom.simplify, paths), skia, judge)
        pathops = time_each(pathops_simplify, list(map(pathops_path, shapes)))
        sweeper = time_each(linesweeper_simplify, list(map(kurbo_path, shapes)))
        yield replace(result, other_peers=costs_text({"linesweeper": sweeper.seconds}))
        yield Result(name, "skia-pathops", pathops.seconds, result.our_cost, result.check, floor=1)


def beside_skia(name: str, path: geom.Path, peer_path: object, judged: list[Ring]) -> Result:
    ours = time_best(lambda: geom.simplify(path))
    peer = time_best(lambda: skia_simplify(peer_path))
    check = check_area(ours.answer, judged, CURVE_PRECISION)
    label = "Skia" if peer.answer is not None else "Skia (gave up)"
    return Result(name, label, peer.seconds, ours.seconds, check, floor=3, goal=10)


def dense_curves(quick: bool) -> Iterator[Result]:
    name, commands = inputs.cubics(quick)
    judged = clipper.flattened_fill(commands)
    yield beside_skia(name, geom.Path.from_commands(commands), skia_path(commands), judged)

    name, circles = inputs.circles(quick)
    angles = np.linspace(0, math.tau, 4 * clipper.CHORDS_PER_CURVE, endpoint=False)
    rings = [synthetic.on_circle(angles) * radius + (x, y) for x, y, radius in circles]
    judged = clipper.nonzero_union(rings)()
    yield beside_skia(name, inputs.circles_path(circles), skia_circles(circles), judged)


def beside_clipper(name: str, path: geom.Path, rings: list[Ring]) -> Result:
    ours = time_best(lambda: geom.simplify(path))
    peer = time_best(clipper.nonzero_union(rings))
    check = check_area(ours.answer, peer.answer, POLYGON_PRECISION)
    return Result(name, "Clipper2", peer.seconds, ours.seconds, check, goal=2)


def polygons(quick: bool) -> Iterator[Result]:
    results = []
    for name, rings in inputs.polygons(quick, walk_steps=100_000):
        results.append(beside_clipper(name, geom.Path.from_polygons(rings), rings))
        yield results[-1]
    yield Result(
        "geometric mean",
        "Clipper2",
        geometric_mean(result.peer_cost for result in results),
        geometric_mean(result.our_cost for result in results),
        Check.of_each([not result.is_wrong for result in results], "areas"),
        floor=1,
    )

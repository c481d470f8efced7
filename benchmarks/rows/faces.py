"""Using a built arrangement, beside the same faces as GEOS's polygons."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Any

import numpy as np
import shapely

import geom
from benchmarks import synthetic
from benchmarks.peers import clipper
from benchmarks.results import Check, Result
from benchmarks.timing import time_best, time_each, time_fresh

AREA_TOLERANCE = 1e-9  # GEOS rounds the crossings of a scribble 1,000 units wide.
PEER = "GEOS STRtree"


def scribble(quick: bool) -> tuple[str, geom.Path, Any]:
    corners = 100 if quick else 300
    rings = synthetic.scribble(corners)
    polygons = shapely.polygonize([shapely.unary_union(shapely.linearrings(*rings))])
    return f"scribble({corners})", geom.Path.from_polygons(rings), shapely.get_parts(polygons)


def same_areas(ours: Any, expected: Any, what: str) -> Check:
    return Check.of_each(np.isclose(ours, expected, 0, AREA_TOLERANCE).tolist(), what)


def locate(quick: bool) -> Iterator[Result]:
    """A face is known by its area. The peer's points are made off the clock."""
    name, path, polygons = scribble(quick)
    arrangement, tree = geom.Arrangement(path), shapely.STRtree(polygons)
    count = 10_000 if quick else 100_000
    xs, ys = np.random.default_rng(0).uniform(0, synthetic.EXTENT, (2, count))
    points, outside = shapely.points(xs, ys), arrangement.outside

    ours = time_best(lambda: arrangement.locate(xs, ys))
    peer = time_best(lambda: tree.query(points, "intersects"))
    expected = np.zeros(count)
    expected[peer.answer[0]] = shapely.area(polygons)[peer.answer[1]]

    def check(faces: Any) -> Check:
        areas = [0 if face == outside else face.area for face in faces]
        return same_areas(areas, expected[: len(areas)], "faces")

    costs = ours.seconds / count, {PEER: peer.seconds / count}
    yield Result.beside_fastest(f"{name}, in an array", *costs, check(ours.answer))

    few = slice(count // 10)
    pairs = list(zip(xs[few].tolist(), ys[few].tolist(), strict=True))
    single = time_each(lambda pair: arrangement.locate(*pair), pairs)
    peer = time_each(lambda point: tree.query(point, "intersects"), points[few])
    costs = single.seconds, {PEER: peer.seconds}
    yield Result.beside_fastest(f"{name}, one a call", *costs, check(single.answer))


def iterate(quick: bool) -> Iterator[Result]:
    name, path, polygons = scribble(quick)

    def each_face(attribute: str) -> tuple[float, list[Any]]:
        seconds, (values,) = time_fresh(
            lambda arrangement: list(map(attrgetter(attribute), arrangement.faces)),
            lambda: [geom.Arrangement(path)],
        )
        return seconds / len(values), values

    seconds, areas = each_face("area")
    peer = time_each(attrgetter("area"), polygons)
    check = same_areas(sorted(areas), sorted(peer.answer), "areas")
    yield Result.beside_fastest(f"{name}, its area", seconds, {"shapely": peer.seconds}, check)

    seconds, points = each_face("point")
    peer = time_each(shapely.point_on_surface, polygons)
    _, holders = shapely.STRtree(polygons).query(shapely.points(np.array(points, float)), "within")
    check = Check.of_each((np.bincount(holders, minlength=len(polygons)) == 1).tolist(), "faces")
    yield Result.beside_fastest(f"{name}, a point in it", seconds, {"shapely": peer.seconds}, check)

    seconds, windings = each_face("winding")
    total = float(np.dot(windings, areas))
    drawn = clipper.signed_area([np.array([command[1:] for command in path.commands()[:-1]])])
    check = Check(bool(np.isclose(total, drawn)), f"winding times area {total:.8g} of {drawn:.8g}")
    yield Result.without_peer(f"{name}, its winding", seconds, check)

"""Booleans of two shapes, up to the outline, and results fed back in against their own operand.

A rounded result runs within an ulp of its operand without lying on it: the hardest common input.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import shapely
from shapely import affinity

import geom
from benchmarks.commands import Ring, flatten
from benchmarks.peers import clipper
from benchmarks.peers.kurbo import kurbo_path, linesweeper_op
from benchmarks.peers.skia_paths import pathops_op, pathops_path, skia_op, skia_path
from benchmarks.real_shapes import ICON_AREA_ERROR, MDI, seeded_sample
from benchmarks.results import Check, Result
from benchmarks.rows import inputs
from benchmarks.rows.per_shape import compare_shapes
from benchmarks.timing import Work

Pair = tuple[Any, Any]

OPERATORS = {"union": operator.or_, "difference": operator.sub}
MAP_TOLERANCE = 1e-9  # square degrees
TURN_DEGREES = 5


def combined(operation: str, pair: Pair) -> geom.Region:
    """Filling a path is part of the job, as it is for the peers."""
    first, second = (item.fill() if isinstance(item, geom.Path) else item for item in pair)
    return OPERATORS[operation](first, second)


def outlines(operation: str, pairs: Sequence[Pair]) -> Work:
    return Work(lambda pair: combined(operation, pair).to_path(), pairs)


def built(make: Callable[[Any], Any], pairs: Sequence[Pair]) -> list[Pair]:
    return [(make(first), make(second)) for first, second in pairs]


def fed_back(unite: Callable[[Pair], Any], pairs: Sequence[Pair]) -> list[Pair]:
    """Each pair's union, and its first operand. Where a peer gave up, the second stands in."""
    unions = map(unite, pairs)
    return [(b if u is None else u, a) for u, (a, b) in zip(unions, pairs, strict=True)]


def check_areas(expected: Sequence[float], tolerance: float, answers: list[Any]) -> Check:
    areas = [a.fill("evenodd").area if isinstance(a, geom.Path) else a.area for a in answers]
    return Check.of_each(np.isclose(areas, expected, 0, tolerance).tolist(), "areas")


def icon_results(form: str, names: list[str], paths: list[Pair], drawn: list[Pair]) -> list[Result]:
    rings = built(partial(flatten, steps=clipper.CHORDS_PER_CURVE), drawn)
    skia, pathops = built(skia_path, drawn), built(pathops_path, drawn)

    def compared(workload: str, operation: str, ours: list[Pair], peers: dict[str, Work]) -> Result:
        areas = [clipper.signed_area(clipper.operation(operation, *pair)()) for pair in rings]
        judge = partial(check_areas, areas, ICON_AREA_ERROR)
        return compare_shapes(f"{form}: {workload}", names, outlines(operation, ours), peers, judge)

    unions = {
        "Skia": Work(partial(skia_op, "union"), skia),
        "skia-pathops": Work(partial(pathops_op, "union"), pathops),
        "linesweeper": Work(partial(linesweeper_op, "union"), built(kurbo_path, drawn)),
    }
    results = [compared("union", "union", paths, unions)]
    rings = [(second, first) for first, second in rings]  # (a | b) - a is b - a
    differences = {
        "Skia": Work(partial(skia_op, "difference"), fed_back(*unions["Skia"])),
        "skia-pathops": Work(partial(pathops_op, "difference"), fed_back(*unions["skia-pathops"])),
    }
    for workload, unite in [
        ("union minus operand", lambda pair: inputs.evaluated(combined("union", pair))),
        ("rounded union minus operand", outlines("union", paths).job),
    ]:
        results.append(compared(workload, "difference", fed_back(unite, paths), differences))
    return results


def icons(quick: bool) -> Iterator[Result]:
    texts, shapes = MDI.named_path_data, MDI.named_shapes
    chosen = seeded_sample(list(texts), 40 if quick else 200)
    pairs = list(zip(chosen[::2], chosen[1::2], strict=True))
    names, drawn = list(map(" and ".join, pairs)), built(shapes.get, pairs)
    from_text = built(lambda name: geom.Path.from_svg(texts[name]), pairs)
    yield from icon_results("mdi from text", names, from_text, drawn)
    yield from icon_results("mdi in doubles", names, built(geom.Path.from_commands, drawn), drawn)


def rings_of(polygons: shapely.Geometry) -> list[Ring]:
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(polygons)))
    return [shapely.get_coordinates(ring)[:-1] for ring in rings]


def country_results(workload: str, operation: str, pairs: dict[str, Pair]) -> Iterator[Result]:
    names, polygons = list(pairs), list(pairs.values())
    regions = built(inputs.built_region, polygons)
    geos = Work(lambda pair: getattr(shapely, operation)(*pair), polygons)
    jobs = [clipper.operation(operation, *pair) for pair in built(rings_of, polygons)]
    peers = {"GEOS": geos, "Clipper2": Work(operator.call, jobs)}
    judge = partial(check_areas, [geos.job(pair).area for pair in polygons], MAP_TOLERANCE)
    yield compare_shapes(workload, names, outlines(operation, regions), peers, judge)
    to_shapely = Work(lambda pair: combined(operation, pair).to_shapely(), regions)
    yield compare_shapes(f"{workload}, as shapely's", names, to_shapely, {"GEOS": geos}, judge)


def countries(quick: bool) -> Iterator[Result]:
    by_name, count = inputs.valid_countries("110m" if quick else "10m"), 20
    names, polygons = list(by_name), list(by_name.values())
    touching = shapely.STRtree(polygons).query(polygons, "intersects").T.tolist()
    neighbours = {
        f"{names[i]} and {names[j]}": (polygons[i], polygons[j])
        for i, j in seeded_sample([(i, j) for i, j in touching if i < j], count)
    }
    yield from country_results("Union of neighbours", "union", neighbours)
    turned = {
        name: (by_name[name], affinity.rotate(by_name[name], TURN_DEGREES))
        for name in seeded_sample(names, count)
    }
    yield from country_results("Union with a turned copy", "union", turned)
    again = {name: (shapely.union(a, b), a) for name, (a, b) in turned.items()}
    yield from country_results("Rounded union minus operand", "difference", again)

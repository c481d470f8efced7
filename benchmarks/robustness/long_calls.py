"""Calls that take seconds. A maker builds the input, and gives a call that keeps no result."""

import io
import pickle
import random
from collections.abc import Callable
from fractions import Fraction
from functools import partial

import numpy as np

import geom
from benchmarks import awkward, synthetic

Call = Callable[[], object]


def walk_path(steps: int) -> geom.Path:
    return geom.Path.from_polygons(synthetic.walk(steps))


def _filled(steps: int) -> geom.Region:
    region = walk_path(steps).fill("evenodd")
    assert region
    return region


def _star(corners: int) -> geom.Path:
    return geom.Path.from_polygons(synthetic.star(corners))


def long_arches(bits: int, count: int = 2) -> geom.Path:
    """Cubics that nearly coincide. Each one's common denominator has about this many bits."""
    rng, path = random.Random(1), geom.Path()
    for _ in range(count):
        below = rng.getrandbits(bits) | 1 << bits - 1
        moved = [
            whole + Fraction(rng.getrandbits(bits - 100), below)
            for whole in (0, 0, 30, 70, 60, 90, 100, 0)
        ]
        path.move_to(*moved[:2]).bezier_curve_to(*moved[2:])
    return path


def _long_numbers() -> Call:
    geom.set_limits(work=10**10)
    return partial(geom.Arrangement, long_arches(39_000))


def _points() -> Call:
    path, (x, y) = walk_path(1_000_000), np.tile(synthetic.walk(1_000_000)[0].T + 0.25, 3)
    return lambda: path.reversed().winding(x, y)


def _boolean() -> Call:
    a, b = _filled(500_000), _filled(400_000)
    return lambda: (a ^ b).is_empty


def _measures() -> Call:
    plane = geom.Arrangement(walk_path(1_000_000))

    def call() -> object:
        region = plane.select(lambda winding: winding % 2)
        return region.area, region.bounds, len(region.parts)

    return call


def _pickling() -> Call:
    region = _filled(500_000)
    return lambda: pickle.loads(pickle.dumps(region)).is_empty


def _exact_area() -> Call:
    path = geom.Path.from_commands(synthetic.cubics(6))
    return lambda: path.fill("evenodd").exact_area()


def _read(content: str, format: str) -> Call:
    return lambda: geom.read(io.BytesIO(content.encode()), format=format)


def _ring_text(corners: int, pattern: str) -> str:
    (ring,) = synthetic.star(corners)
    return ",".join(pattern.format(*(row / 20)) for row in [*ring, ring[0]])


def _features() -> Call:
    polygon = f'{{"type":"Polygon","coordinates":[[{_ring_text(100, "[{},{}]")}]]}}'
    features = ",".join([f'{{"type":"Feature","geometry":{polygon}}}'] * 50_000)
    return _read(f'{{"type":"FeatureCollection","features":[{features}]}}', "geojson")


LONG_CALLS: dict[str, Callable[[], Call]] = {
    "arrangement, a walk of 2e6 steps": lambda: partial(geom.Arrangement, walk_path(2_000_000)),
    "arrangement, 5e6 crossings": lambda: partial(
        geom.Arrangement, geom.Path.from_polygons(synthetic.scribble(6500))
    ),
    "arrangement, 2,000 cubics": lambda: partial(
        geom.Arrangement, geom.Path.from_commands(synthetic.cubics(2000))
    ),
    "arrangement, one point": lambda: partial(geom.Arrangement, awkward.through_one_point(100)),
    "arrangement, 39,000-bit cubics": _long_numbers,
    "simplify, a ring of 8e6 edges": lambda: partial(geom.simplify, _star(8_000_000)),
    "outline, 1e6 steps": lambda: _filled(1_000_000).to_path,
    "outline, on a grid": lambda: partial(_filled(50_000).to_svg, grid=0.1),
    "boolean": _boolean,
    "area, bounds and parts": _measures,
    "exact area": _exact_area,
    "points": _points,
    "coverage, 8192²": lambda: partial(
        _filled(300_000).coverage, 8192, 8192, transform=(9, 0, 0, 9, 4000, 4000)
    ),
    "clip": lambda: partial(_filled(200_000).clip, walk_path(300_000)),
    "pickling": _pickling,
    "path data, 60 MB": lambda: partial(geom.Path.from_svg, "M0 0" + "l1.25-3.5 " * 6_000_000),
    "path data, arcs": lambda: partial(geom.Path.from_svg, "M0 0" + "a5 4 9 1 0 1 2" * 1_000_000),
    "path transform": lambda: partial(_star(100_000).scale, Fraction(1, 3)),
    "path commands": lambda: _star(2_000_000).commands,
    "path to text": lambda: _star(300_000).to_svg,
    "SVG, 100,000 shapes": lambda: _read(
        "<svg>" + '<rect width="1" height="2"/>' * 100_000 + "</svg>", "svg"
    ),
    "GeoJSON, 40 MB": lambda: _read(
        f'{{"type":"Polygon","coordinates":[[{_ring_text(1_000_000, "[{},{}]")}]]}}', "geojson"
    ),
    "GeoJSON, 200 MB of features": _features,
    "WKT, 40 MB": lambda: _read(f"POLYGON(({_ring_text(1_000_000, '{} {}')}))", "wkt"),
}

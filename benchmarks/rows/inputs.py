"""The inputs that more than one row uses, each with its name in the table."""

import math
import operator
from collections.abc import Iterator
from functools import reduce
from typing import TypeVar

import shapely

import geom
from benchmarks import real_shapes, synthetic
from benchmarks.commands import Commands, Ring

Item = TypeVar("Item")

QUICK_SHAPES, SOME_SHAPES = 100, 500


def some(items: list[Item], quick: bool) -> list[Item]:
    return real_shapes.seeded_sample(items, QUICK_SHAPES if quick else SOME_SHAPES)


def cubics(quick: bool) -> tuple[str, Commands]:
    count = 20 if quick else 100
    return f"cubics({count})", synthetic.cubics(count)


def circles(quick: bool) -> tuple[str, list[list[float]]]:
    count = 200 if quick else 1000
    return f"circles({count})", synthetic.circles(count)


def circles_path(circles: list[list[float]]) -> geom.Path:
    # One path each, since `arc` would join a circle to the last one by a line.
    paths = (geom.Path().arc(x, y, radius, 0, math.tau) for x, y, radius in circles)
    return reduce(operator.add, paths)


def polygons(quick: bool, *, walk_steps: int) -> Iterator[tuple[str, list[Ring]]]:
    sizes = (200, 1000, 10_000) if quick else (1000, 10_000, walk_steps)
    for make, size in zip((synthetic.scribble, synthetic.grid, synthetic.walk), sizes, strict=True):
        yield f"{make.__name__}({size})", make(size)
    resolution = "110m" if quick else "10m"
    yield f"countries({resolution})", real_shapes.countries(resolution)


def valid_countries(resolution: str) -> dict[str, shapely.Geometry]:
    """By name. GEOS's booleans refuse the others."""
    countries = {
        name: shapely.MultiPolygon([(shell, holes) for shell, *holes in polygons])
        for name, polygons in real_shapes.topojson_polygons(resolution)
        if all(len(ring) >= 3 for polygon in polygons for ring in polygon)
    }
    return {name: country for name, country in countries.items() if country.is_valid}


def evaluated(region: geom.Region) -> geom.Region:
    """Regions are lazy: asking for the area does the deferred work."""
    _ = region.area
    return region


def built_region(polygon: shapely.Geometry) -> geom.Region:
    return evaluated(geom.Region.from_shapely(polygon))

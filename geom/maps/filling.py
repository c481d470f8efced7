"""What a polygon covers, valid or not: each ring by the rule, holes taken away, parts united."""

from collections.abc import Sequence
from typing import Any

import shapely

from geom import kernel
from geom.errors import InputError
from geom.maps.rings import COLLECTION, Polygon, Ring, areas_in, polygons_of, require_finite
from geom.rational import brief
from geom.region import Region, union_all
from geom.rules import Rule, Test, evenodd, nonzero, rule_test


def region_of_geometry(geometry: Any, rule: Rule) -> Region:
    test = rule_test(rule)
    if not isinstance(geometry, shapely.Geometry):
        raise InputError(f"the geometry is {brief(geometry)}, but must be one of shapely's")
    areas = areas_in(geometry)
    if not (areas or geometry.is_empty or shapely.get_type_id(geometry) == COLLECTION):
        raise InputError(f"the geometry is a {geometry.geom_type}, which covers no area")
    for area in areas:
        require_finite(area)
    return region_of([polygon for group in polygons_of(areas) for polygon in group], test)


def region_of(polygons: Sequence[Polygon], test: Test) -> Region:
    """The rings have x and y only, and those are finite."""
    parts = [_polygon_region(polygon, test) for polygon in polygons]
    return parts[0] if len(parts) == 1 else union_all(parts)


def _polygon_region(polygon: Polygon, test: Test) -> Region:
    shell = _ring_region(polygon[0], test)
    if len(polygon) == 1:
        return shell
    either_way = test if test in (nonzero, evenodd) else lambda w: test(w) or test(-w)
    return shell - union_all(_ring_region(hole, either_way) for hole in polygon[1:])


def _ring_region(ring: Ring, test: Test) -> Region:
    sketch = kernel.Sketch()
    kernel.draw_ring(sketch, ring[:-1])
    return Region._filled(sketch, test)

"""Regions to and from shapely's geometries. Importing this loads shapely."""

from fractions import Fraction
from itertools import chain
from math import frexp
from typing import Any

import numpy as np
import shapely

from geom import kernel
from geom.outline import Options, write_outline
from geom.rules import nonzero

LATTICE_BITS = 44


def polygons_of(outline: kernel.Sketch) -> Any:
    """A Polygon or MultiPolygon, from a valid outline of lines in doubles."""
    graph = kernel.arrange_paths([outline])
    geometry = _assembled(graph)
    if geometry.is_valid:
        return geometry
    # It is valid, but GEOS takes signs from double-doubles, which lose coordinates that are far
    # smaller than their neighbours. On this lattice they are exact.
    grid = Fraction(2) ** (frexp(max(map(abs, geometry.bounds)))[1] - LATTICE_BITS)
    options = Options(kernel.DOUBLES, grid)
    return _assembled(
        kernel.arrange_paths([write_outline(kernel.select_windings(graph, nonzero), options)])
    )


def _assembled(graph: kernel.Graph) -> Any:
    polygons = kernel.polygon_rings(graph)
    if not polygons:
        return shapely.Polygon()
    rings = list(chain.from_iterable(polygons))
    coordinates = np.fromiter(chain.from_iterable(rings), float).reshape(-1, 2)
    ring_of = np.repeat(np.arange(len(rings)), [len(ring) // 2 for ring in rings])
    polygon_of = np.repeat(np.arange(len(polygons)), list(map(len, polygons)))
    parts = shapely.polygons(shapely.linearrings(coordinates, indices=ring_of), indices=polygon_of)
    return parts[0] if len(parts) == 1 else shapely.multipolygons(parts)

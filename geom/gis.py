"""Regions to and from shapely's geometries. Importing this loads shapely."""

from fractions import Fraction
from math import frexp
from typing import Any

import shapely

from geom import kernel
from geom.maps.rings import wkb_of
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
    return shapely.from_wkb(wkb_of(kernel.polygon_rings(graph)))

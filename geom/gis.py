"""Regions to and from shapely's geometries. Importing this loads shapely."""

from itertools import chain
from typing import Any

import numpy as np
import shapely

from geom import kernel


def polygons_of(outline: kernel.Sketch) -> Any:
    """A Polygon or MultiPolygon, from a valid outline of lines in doubles that winds positively."""
    polygons = kernel.polygon_rings(kernel.arrange_paths([outline]))
    if not polygons:
        return shapely.Polygon()
    rings = list(chain.from_iterable(polygons))
    coordinates = np.fromiter(chain.from_iterable(rings), float).reshape(-1, 2)
    ring_of = np.repeat(np.arange(len(rings)), [len(ring) // 2 for ring in rings])
    polygon_of = np.repeat(np.arange(len(polygons)), list(map(len, polygons)))
    parts = shapely.polygons(shapely.linearrings(coordinates, indices=ring_of), indices=polygon_of)
    return parts[0] if len(parts) == 1 else shapely.multipolygons(parts)

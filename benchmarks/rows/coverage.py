"""Exact coverage of a region that is already built. The peers get it as a valid polygon."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import cairo
import numpy as np
import shapely
from exactextract import exact_extract
from exactextract.feature import JSONFeatureSource
from exactextract.raster import NumPyRasterSource
from numpy.typing import NDArray

import geom
from benchmarks import synthetic
from benchmarks.results import Check, Result
from benchmarks.rows.points import glyph_target
from benchmarks.timing import time_best

Image = NDArray[np.float64]
Matrix = tuple[float, float, float, float, float, float]

MARGIN = 2.25  # in pixels
CHORD_TOLERANCE = 0.01  # in pixels; the peers' polygon is this near the curves
SINGLE_PRECISION = 1e-6  # exactextract's fractions are float32


def fitting(region: geom.Region, side: int) -> Matrix:
    assert region.bounds
    left, low, right, high = region.bounds
    scale = (side - 2 * MARGIN) / max(right - left, high - low)
    return scale, 0, 0, scale, MARGIN - left * scale, MARGIN - low * scale


def exactextract_job(polygon: shapely.Geometry, side: int) -> Callable[[], Any]:
    """Its covered cells, which `as_image` lays out afterwards, off the clock."""
    raster = NumPyRasterSource(np.zeros((side, side), np.float32), 0, 0, side, side)
    feature = {"type": "Feature", "geometry": polygon.__geo_interface__, "properties": {}}
    return partial(exact_extract, raster, JSONFeatureSource([feature]), ["cell_id", "coverage"])


def as_image(answer: Any, side: int) -> Image:
    cells = answer[0]["properties"]
    image = np.zeros(side * side)
    image[cells["cell_id"]] = cells["coverage"]
    return image.reshape(side, side)[::-1]  # its first row is at the top of a map


def cairo_job(polygon: shapely.Geometry, side: int) -> Callable[[], None]:
    context = cairo.Context(cairo.ImageSurface(cairo.FORMAT_A8, side, side))
    context.set_fill_rule(cairo.FILL_RULE_EVEN_ODD)
    for ring in shapely.get_rings(shapely.get_parts(polygon)):
        context.new_sub_path()
        for x, y in ring.coords:
            context.line_to(x, y)
    return context.fill_preserve


def compared(name: str, region: geom.Region, side: int, flattening: float) -> Iterator[Result]:
    matrix = fitting(region, side)
    polygon = region.transform(*matrix).to_shapely(tolerance=CHORD_TOLERANCE)
    ours = time_best(partial(region.coverage, side, side, transform=matrix))
    peer = time_best(exactextract_job(polygon, side))
    close = abs(ours.answer - as_image(peer.answer, side)) <= SINGLE_PRECISION + 2 * flattening
    check = Check.of_each(close.ravel().tolist(), "pixels")
    workload = f"{name}, {side}²"
    yield Result(workload, "exactextract", peer.seconds, ours.seconds, check, floor=5, goal=20)
    inexact = time_best(cairo_job(polygon, side))
    yield Result(workload, "Cairo, 8 bits and inexact", inexact.seconds, ours.seconds, check)


def exact_areas(quick: bool) -> Iterator[Result]:
    side, steps = (256, 1000) if quick else (1024, 10_000)
    glyph = glyph_target()
    yield from compared(glyph.name, glyph.region, side, CHORD_TOLERANCE)
    walk = geom.Path.from_polygons(synthetic.walk(steps)).fill()
    yield from compared(f"walk({steps})", walk, side, 0)

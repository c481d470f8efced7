"""Outlines of circular and elliptical arcs that cross, touch and coincide."""

import math
import random

import pytest
import shapely

import geom
from tests.support.outlines import assert_valid
from tests.support.seeded import check_each

FLATTENING = 1e-3


def arcs(seed):
    rng, path = random.Random(seed), geom.Path()

    def number(most):
        return rng.randint(0, most) if seed % 2 else round(rng.uniform(0, most), 2)

    for _ in range(rng.randint(2, 3)):
        radii = [1 + number(3)] * 2 if rng.random() < 0.6 else [1 + number(3), 1 + number(3)]
        if rng.random() < 0.3:
            path += geom.Path().ellipse(number(4), number(4), *radii, number(2), 0, number(8))
            continue
        path.move_to(number(5), number(5))
        for _ in range(rng.randint(1, 3)):
            flags = rng.randint(0, 1), rng.randint(0, 1)
            path.svg_arc_to(*radii, rng.choice((0, 30, 90)), *flags, number(5), number(5))
    return path.fill(rng.choice(("nonzero", "evenodd")))


def check_arcs(seed):
    region = arcs(seed)
    boundary = region.to_shapely(tolerance=FLATTENING).boundary
    for grid in None, 0.01, 0.25:
        for outline in region.to_path(grid=grid), geom.Path.from_svg(region.to_svg(grid=grid)):
            assert_valid(outline)
            if grid is None:
                assert math.isclose(outline.fill().area, region.area, abs_tol=1e-9)
            elif outline:
                points = shapely.get_coordinates(outline.fill().to_shapely(tolerance=0.01))
                strays = shapely.distance(shapely.points(points), boundary)
                assert strays.max() <= 2 * grid + 2 * FLATTENING


@pytest.mark.seed_share(0.1)
def test_arcs(seeds):
    check_each(check_arcs, seeds)

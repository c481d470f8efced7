"""Point queries, on the boundary and beside it."""

import math
import random
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy

from geom import Location, Path
from tests.support.degenerate import degenerate_operands, probe_points
from tests.support.raycast import RayCast
from tests.support.seeded import check_each


def check_queries_against_the_ray_cast(seed):
    (commands,) = degenerate_operands(seed, 1)
    path, ray_cast = Path.from_commands(commands), RayCast(commands)
    region = path.fill()
    # The index grows as it is asked, so fill it before the questions that are judged.
    warm_up = np.random.default_rng(seed).uniform(-2, 4, (2, 3000))
    assert (region.contains(*warm_up) == (path.winding(*warm_up) != 0)).all()
    for x, y in probe_points(seed, [commands]):
        winding = ray_cast.winding(x, y)
        assert path.winding(x, y) == winding
        assert path.contains(x, y) == (winding != 0 or ray_cast.is_on_path(x, y))
        assert region.contains(x, y, boundary="half_open") == (winding != 0)
        crossings = path.crossings(x, y)
        assert sum(crossing.sign for crossing in crossings) == winding
        assert [crossing.x for crossing in crossings] == sorted(c.x for c in crossings)


@pytest.mark.seed_share(0.25)
def test_degenerate_queries(seeds):
    check_each(check_queries_against_the_ray_cast, seeds)


def test_tiles_claim_each_point_once():
    tiles = [Path.from_svg(d) for d in ("M0 0H2L0 2Z", "M2 0V2H0Z", "M2 0H4V2H2Z")]
    x, y = np.meshgrid(np.arange(0, 4, 0.25), np.arange(0, 2, 0.25))
    assert (sum(tile.winding(x, y) for tile in tiles) == 1).all()


def test_one_ulp_from_a_circle():
    region = Path().arc(0, 0, 5, 0, math.tau).fill()
    xs = [math.nextafter(3, 0), 3.0, math.nextafter(3, 4)]
    assert [region.classify(x, 4.0) for x in xs] == [
        Location.INSIDE,
        Location.BOUNDARY,
        Location.OUTSIDE,
    ]
    assert region.classify(xs, 4).tolist() == [1, 0, -1]
    assert region.contains(xs, 4, boundary="exclude").tolist() == [True, False, False]


def test_numbers_mean_what_they_are():
    region = Path.from_svg("M0 0H.1V1H0Z").fill()
    for x in "0.1", "1/10", Fraction(1, 10), Decimal("0.1"), sympy.Rational(1, 10):
        assert region.classify(x, np.float32(0.5)) is Location.BOUNDARY
    assert region.classify(0.1, 0.5) is Location.OUTSIDE
    wide = Path().rect(0, 0, 2**60, 1).fill()
    assert wide.classify(np.array([2**60, 2**60 + 1]), 0.5).tolist() == [0, -1]
    assert wide.classify([0.5, 2**60 + 1], 0.5).tolist() == [1, -1]


def test_spikes_are_on_the_path_but_not_in_the_region():
    for data in "M0 0H9H2V2Z", "M0 0C12 0 12 0 2 0V2Z":
        path = Path.from_svg(data)
        assert path.contains(8, 0) and not path.fill().contains(8, 0)


def test_points_that_are_not_finite_are_outside():
    path = Path().rect(-1e308, -1e308, 1.7e308, 1.7e308)
    for x in math.nan, math.inf, -math.inf, Decimal("NaN"), 10**400:
        assert path.contains(x, 0) is False
        assert path.crossings(x, 0) == []
    assert path.contains([math.nan, 0], 0).tolist() == [False, True]


def test_arrays_broadcast_and_scalars_stay_scalars():
    path = Path.from_svg("M0 0H4V4H0ZM1 1H3V3H1Z")
    assert path.winding([[0.5], [2]], [0.5, 2, 9]).tolist() == [[1, 1, 0], [1, 2, 0]]
    assert path.contains([0.5, 2], 2, lambda winding: winding > 1).tolist() == [False, True]
    assert path.contains([0.5, 2], 2, "evenodd").tolist() == [True, False]
    assert path.winding([], []).shape == (0,)
    assert type(path.winding(np.float64(2), np.int8(2))) is int


def test_crossings_name_their_commands():
    crossings = Path.from_svg("M0 0Q4 2 0 4M1 0H3V4H1Z").crossings(0.5, 2)
    assert crossings == [(1, -1, 6, 0.5), (2, 1, 1, 0.5), (3, 1, 4, 0.5)]


def test_drawing_after_a_query_is_seen():
    path = Path().rect(0, 0, 1, 1)
    assert not path.contains(5.5, 0.5)
    assert path.rect(5, 0, 1, 1).contains(5.5, 0.5)


def test_threads_share_a_region():
    def new_region():
        rng = random.Random(1)
        return Path.from_polygons(
            [[(rng.randint(0, 9), rng.randint(0, 9)) for _ in range(40)]]
        ).fill("evenodd")

    x, y = np.mgrid[0:9:0.25, 0:9:0.25]
    shared = new_region()
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: shared.classify(x, y), range(4)))
    assert (np.array(answers) == new_region().classify(x, y)).all()


def test_columns_of_tables_are_read_in_place():
    region = Path().rect(0, 0, 2, 1).fill()
    table = np.zeros(6000, [("flag", "i1"), ("x", "f8"), ("y", ">f8")])  # packed, so unaligned
    table["x"], table["y"] = np.arange(6000) % 4, 0.5
    assert region.classify(table["x"], table["y"]).tolist() == [0, 1, 0, -1] * 1500
    assert region.classify(table["x"][::-1], 0.5).tolist() == [-1, 0, 1, 0] * 1500


@pytest.mark.parametrize(
    ("scale", "offset"),
    [(1, 0), (1, -8), (2.0**-1060, 0), (2.0**-890, 0), (1, 2**52), (2.0**400, 0), (2.0**40, -4)],
)
def test_a_grown_index_is_right_on_the_sides_of_its_tiles(scale, offset):
    def place(a):
        return (np.asarray(a, float) + offset) * scale

    path = Path.from_polygons([place([(0, 0), (8, 0), (8, 3), (5, 3), (5, 8), (0, 8)])])
    lines = place(np.arange(-1, 10))
    lines = np.concatenate([lines, np.nextafter(lines, np.inf), np.nextafter(lines, -np.inf)])
    x, y = np.meshgrid(lines, lines)
    low, three, five, high = place([0, 3, 5, 8])
    inside = (low <= x) & (low <= y) & ((x < high) & (y < three) | (x < five) & (y < high))
    for _ in range(1 if scale < 1e-200 else 30):
        assert (path.winding(x, y) == inside).all()


def test_a_far_cluster_does_not_blur_a_near_one():
    path = Path().arc(0, 0, 1, 0, math.tau).rect(1e60, 1e60, 1e59, 1e59)
    x, y = np.random.default_rng(0).uniform(-1.1, 1.1, (2, 5000))
    assert (path.winding(x, y) == (np.hypot(x, y) < 1)).all()


@pytest.mark.parametrize("number", [int, lambda n: Fraction(n, 10), lambda n: Fraction(n, 3)])
def test_hatching_is_right_on_and_between_its_lines(number):
    count, rng = 150, np.random.default_rng(0)
    strip = [(0, 0), (2, 0), (602, 600), (600, 600)]
    path = Path.from_polygons(
        [[(number(x + 4 * i), number(y)) for x, y in strip] for i in range(count)]
    )
    region, unit = path.fill(), float(number(1))
    x, y = rng.uniform(-9, 1209, 40_000), rng.uniform(0, 600, 40_000)
    inside = (x - y > 0) & (x - y < 4 * count) & ((x - y) % 4 < 2)
    assert (path.winding(x * unit, y * unit) == inside).all()
    assert (region.contains(x * unit, y * unit) == inside).all()
    assert path._locator().index.entries.size < 60 * 4 * count  # quarters alone need far more
    for across, y in rng.integers(1, 599, (1500, 2)).tolist():
        point = number(across + y), number(y)
        assert path.winding(*point) == (across % 4 < 2)
        assert region.classify(*point) == [0, 1, 0, -1][across % 4]


def test_a_grown_index_agrees_with_a_fresh_one():
    rng = np.random.default_rng(1)
    angles, radii = np.arange(400) * math.tau / 400, np.tile([9, 900], 200)
    fan = np.rint(np.c_[np.cos(angles), np.sin(angles)] * radii[:, None] * [1, 0.7])
    squares = [np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 7 * i + 3 for i in range(1, 99)]
    for rings in [fan], squares, [fan, *squares]:
        path = Path.from_polygons(rings)
        x, y = rng.integers(-700, 700, (2, 60_000))
        windings, held = path.winding(x, y), path.contains(x, y, "evenodd")
        for i in range(-400, 0):
            fresh = Path.from_polygons(rings)
            assert fresh.winding(x[i], y[i]) == windings[i]
            assert fresh.contains(x[i], y[i], "evenodd") == held[i]

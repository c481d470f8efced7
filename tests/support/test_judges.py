"""The ray cast and the generators are themselves checked, without geom."""

import random
from fractions import Fraction

import pytest

from tests.support import degenerate
from tests.support.fills import RULES
from tests.support.outside_data import for_cases
from tests.support.raycast import RayCast
from tests.support.seeded import check_each
from tests.support.segments import to_commands

SQUARE = [("M", 0, 0), ("L", 2, 0), ("L", 2, 2), ("L", 0, 2)]
# Part of the circle of radius 5 about the origin.
CIRCULAR_CAP = [("M", 4, -3), ("K", Fraction(25, 4), 0, 4, 3, Fraction(4, 5))]
# It crosses itself at (0, 3/5), where the parameters are (1 ± √(3/5)) / 2.
LOOP = [("M", -1, 0), ("C", 3, 2, -3, 2, 1, 0)]
HAIR = Fraction(1, 10**40)


@for_cases("contains")
def test_ray_cast_agrees_with_the_public_cases(case):
    ray_cast = RayCast(case["a"])
    assert ray_cast.is_on_path(*case["point"]) == (case["winding"] is None)
    if case["winding"] is not None:
        assert ray_cast.winding(*case["point"]) == case["winding"]
        assert RULES[case["rule_a"]](case["winding"]) == case["inside"]


@pytest.mark.parametrize(
    ("commands", "point", "winding", "on_path"),
    [
        (SQUARE, (1, 1), 1, False),
        (SQUARE, (0, 0), 1, True),
        (SQUARE, (1, 0), 1, True),
        (SQUARE, (0, 1), 1, True),
        (SQUARE, (2, 1), 0, True),
        (SQUARE, (1, 2), 0, True),
        (SQUARE, (-1, 0), 0, False),
        (CIRCULAR_CAP, (5, 0), 0, True),
        (CIRCULAR_CAP, (5 - HAIR, 0), 1, False),
        (CIRCULAR_CAP, (5, HAIR), 0, False),
        (LOOP, (0, Fraction(3, 5)), 0, True),
        (LOOP, (0, Fraction(3, 5) + HAIR), 1, False),
        (LOOP, (0, Fraction(3, 5) - HAIR), -1, False),
    ],
)
def test_ray_cast_on_and_beside_the_path(commands, point, winding, on_path):
    ray_cast = RayCast(commands)
    assert (ray_cast.winding(*point), ray_cast.is_on_path(*point)) == (winding, on_path)


def check_copies_wind_alike(seed):
    rng = random.Random(seed)
    contour = degenerate.fresh_contour(rng, range(4), "LQCK")
    commands = to_commands([contour])
    original = RayCast(commands)
    on_curves = [segment.split(rng.choice(degenerate.CUTS))[0].points[-1] for segment in contour]
    assert all(original.is_on_path(*point) for point in on_curves)

    points = on_curves + degenerate.probe_points(seed, [commands])
    signs = {degenerate.subdivided: 1, degenerate.degree_raised: 1, degenerate.backwards: -1}
    for make_copy, sign in signs.items():
        copy = RayCast(to_commands([make_copy(rng, contour)]))
        for x, y in points:
            assert copy.is_on_path(x, y) == original.is_on_path(x, y)
            assert copy.winding(x, y) == sign * original.winding(x, y)
            assert copy.winding(x, y) == copy.winding(Fraction(x) + HAIR, Fraction(y) + HAIR**4)


@pytest.mark.seed_share(0.25)
def test_copies_wind_alike(seeds):
    check_each(check_copies_wind_alike, seeds)

"""Open paths clipped by a region."""

import math
import random

import pytest
import shapely

from geom import Path
from tests.support.degenerate import degenerate_operands
from tests.support.seeded import check_each

SQUARE = Path().rect(0, 0, 4, 4).fill()


@pytest.mark.parametrize(
    ("data", "inside", "outside"),
    [
        ("M5 1H-1", "M4 1H0", "M5 1H4M0 1H-1"),
        ("M-1 0H5", "M0 0H4", "M-1 0H0M4 0H5"),
        ("M1 1H3H2H6H1", "M1 1H3H2H4M4 1H1", "M4 1H6H4"),
        ("M1 1H3V3Z", "M1 1H3V3L1 1", ""),
        ("M1 1H3V3M9 9H8M2 2H1", "M1 1H3V3M2 2H1", "M9 9H8"),
        ("M3 5L5 3", "", "M3 5L5 3"),
        ("M1 2Q2 6 3 2", "M1 2Q2 6 3 2", ""),
        ("M2 0Q4 4 6 0", "M2 0Q3 2 4 2", "M4 2Q5 2 6 0"),
        ("M1 1Q11 1 1 1", "M1 1H4M4 1H1", "M4 1H6H4"),
        ("M1 1A1 1 0 1 1 1 2", "M1 1A1 1 0 1 1 1 2", ""),
    ],
)
def test_clip(data, inside, outside):
    path = Path.from_svg(data)
    assert SQUARE.clip(path).to_svg() == inside
    assert SQUARE.clip(path, keep="outside").to_svg() == outside


def test_a_run_along_a_cut_circle_is_inside():
    region = Path().arc(0, 0, 5, 0, math.tau).fill() - Path().rect(3, 0, 9, 9).fill()
    assert region.clip(Path.from_svg("M4 3A5 5 0 0 1-3 4")).to_svg() == "M3 4A5 5 0 0 1-3 4"


def test_grid():
    assert SQUARE.clip(Path.from_svg("M-1 .2L5 1.9"), grid=0.5).to_svg() == "M0 0.5L4 1.5"


def check_lengths_against_shapely(seed):
    rng = random.Random(seed)
    region = Path.from_commands(degenerate_operands(seed, 1)[0]).fill("evenodd")
    a, b = [(rng.uniform(-3, 5), rng.uniform(-3, 5)) for _ in "ab"]
    commands = region.clip(Path().move_to(*a).line_to(*b)).commands()
    length = sum(
        math.dist(p[1:], q[1:]) for p, q in zip(commands[::2], commands[1::2], strict=True)
    )
    expected = region.to_shapely(tolerance=1e-4).intersection(shapely.LineString([a, b])).length
    assert length == pytest.approx(expected, abs=0.02)


@pytest.mark.seed_share(0.05)
def test_hatching_degenerate_regions(seeds):
    check_each(check_lengths_against_shapely, seeds)

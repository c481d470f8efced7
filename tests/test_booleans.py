"""Laws of the boolean operations on seeded degenerate curves, by exact equality.

On one shared arrangement the laws would hold whatever its faces were. So each intermediate
result is computed and pickled before it is used, and is also held against a ray cast on the inputs.
Each of `PROPERTIES` is a function of a seed that raises AssertionError if its law is broken.
"""

import pickle
import random
from fractions import Fraction
from functools import partialmethod

import pytest

import geom
from geom import exact
from geom.kernel import SWITCH
from tests.support.degenerate import degenerate_operands, probe_points
from tests.support.fills import OPERATIONS, RULES
from tests.support.raycast import RayCast
from tests.support.seeded import check_each


def forced(region):
    assert region.area >= 0  # Operators defer; asking for the area makes them run.
    return pickle.loads(pickle.dumps(region))


class Judged:
    """A forced region, checked against whether the ray cast puts each probe inside it."""

    def __init__(self, region, probes, inside):
        self.region, self.probes, self.inside = forced(region), probes, inside
        for (point, on_an_input), is_inside in zip(probes, inside, strict=True):
            assert self.region.contains(*point, boundary="half_open") == is_inside, point
            allowed = [geom.Location.INSIDE if is_inside else geom.Location.OUTSIDE]
            if on_an_input:
                allowed.append(geom.Location.BOUNDARY)
            assert self.region.classify(*point) in allowed, point

    def combine(self, name, other):
        on_regions, on_points = OPERATIONS[name]
        inside = list(map(on_points, self.inside, other.inside))
        return Judged(on_regions(self.region, other.region), self.probes, inside)

    __or__ = partialmethod(combine, "union")
    __and__ = partialmethod(combine, "intersection")
    __sub__ = partialmethod(combine, "difference")
    __xor__ = partialmethod(combine, "xor")

    def __eq__(self, other):
        return self.region == other.region

    def __repr__(self):
        return repr(self.region)


def judged_fills(seed, operands, rules):
    paths = [geom.Path.from_commands(commands) for commands in operands]
    ray_casts = [RayCast(commands) for commands in operands]
    # Only the faces' own points reach into slivers. geom proposes them; the ray cast judges them.
    points = probe_points(seed, operands) + [face.point for face in geom.Arrangement(*paths).faces]
    probes = [(point, any(cast.is_on_path(*point) for cast in ray_casts)) for point in points]
    return [
        Judged(path.fill(rule), probes, [RULES[rule](cast.winding(*point)) for point in points])
        for path, cast, rule in zip(paths, ray_casts, rules, strict=True)
    ]


def seeded_regions(seed, count):
    rules = random.Random(f"rules {seed}").choices(list(RULES), weights=(4, 4, 1, 1), k=count)
    return judged_fills(seed, degenerate_operands(seed, count), rules)


def idempotence(seed):
    (a,), (again,) = seeded_regions(seed, 1), seeded_regions(seed, 1)
    assert a | again == a
    assert a & again == a
    assert (a - again).region.is_empty


def difference_and_intersection_partition(seed):
    a, b = seeded_regions(seed, 2)
    assert (a - b) | (a & b) == a


def xor_is_union_without_intersection(seed):
    a, b = seeded_regions(seed, 2)
    assert a ^ b == (a | b) - (a & b)


def equality_tells_regions_apart(seed):
    """The other laws would all hold if `==` were always true."""
    a, b = seeded_regions(seed, 2)
    assert (a == b) == (a.inside == b.inside)


def distributivity(seed):
    a, b, c = seeded_regions(seed, 3)
    assert a & (b | c) == (a & b) | (a & c)
    assert a | (b & c) == (a | b) & (a | c)


def invertible_matrix(rng):
    while True:
        matrix = [Fraction(rng.randint(-6, 6), rng.choice((1, 2, 3, 7))) for _ in range(6)]
        xx, yx, xy, yy, _, _ = matrix
        if xx * yy != xy * yx:
            return matrix


def mapped(commands, matrix):
    """Done here, so that geom meets the image as new input and not as a transform to factor out."""
    xx, yx, xy, yy, dx, dy = matrix
    image = []
    for letter, *arguments in commands:
        numbers = [Fraction(argument) for argument in arguments]
        for i in range(0, len(numbers) - 1, 2):  # A conic's weight, the odd one at the end, stays.
            x, y = numbers[i : i + 2]
            numbers[i : i + 2] = xx * x + xy * y + dx, yx * x + yy * y + dy
        image.append((letter, *numbers))
    return image


def affine_invariance(seed):
    rng = random.Random(f"affine {seed}")
    matrix, operation = invertible_matrix(rng), rng.choice(list(OPERATIONS))
    rules = rng.choices(["nonzero", "evenodd"], k=2)  # A reflection would swap the other two.
    operands = degenerate_operands(seed, 2)
    a, b = judged_fills(seed, operands, rules)
    image_a, image_b = judged_fills(seed, [mapped(one, matrix) for one in operands], rules)
    image = forced(a.combine(operation, b).region.transform(*matrix))
    assert image == image_a.combine(operation, image_b).region


def path_cancels_its_reverse(seed):
    (commands,) = degenerate_operands(seed, 1)
    path = geom.Path.from_commands(commands)
    reverse = pickle.loads(pickle.dumps(path.reversed()))
    assert forced((path + reverse).fill("nonzero")).is_empty


PROPERTIES = [
    idempotence,
    difference_and_intersection_partition,
    xor_is_union_without_intersection,
    equality_tells_regions_apart,
    distributivity,
    affine_invariance,
    path_cancels_its_reverse,
]


@pytest.mark.seed_share(0.1)  # A law takes about ten arrangements.
@pytest.mark.parametrize("law", PROPERTIES)
def test_law(law, seeds):
    check_each(law, seeds)


@pytest.mark.parametrize("law", PROPERTIES[1:3] + PROPERTIES[4:6])
def test_a_planted_dropped_crossing_breaks_the_law(law, monkeypatch):
    def one_crossing_short(a, b):
        found, shared = contacts(a, b)
        inner = [pair for pair in found if all(exact.ZERO < t < exact.ONE for t in pair)]
        return [pair for pair in found if pair not in inner[:1]], shared

    contacts = exact.contacts
    monkeypatch.setattr(exact, "contacts", one_crossing_short)
    monkeypatch.setattr(SWITCH, "abstain", True)
    with pytest.raises(AssertionError):
        check_each(law, range(10))

"""Operators, comparisons and parts."""

import math
import operator
import pickle
from functools import reduce

import pytest
import sympy

import geom
from geom import Path, Region


def box(x, y, width=1, height=1):
    return Path().rect(x, y, width, height).fill()


def disc(x, y, radius):
    return Path().arc(x, y, radius, 0, math.tau).fill()


@pytest.mark.parametrize("other", [box(1, 0), box(1, 1), box(1, 0.5), disc(2, 0.5, 1)])
def test_regions_that_touch_intersect_without_overlap(other):
    square = box(0, 0)
    assert square.intersects(other) and not square.overlaps(other)
    assert (square & other).is_empty


def test_comparisons():
    small, large = box(1, 1), box(0, 0, 3, 3)
    assert small < large and large >= small and small != large and not large <= small
    assert small.intersects(large) and not small.intersects(large - box(0.5, 0.5, 2, 2))
    assert box(0, 0) | box(1, 0) == box(0, 0, 2, 1)
    assert Region() == small - large and not Region() and Region().bounds is None
    with pytest.raises(TypeError):
        hash(small)
    with pytest.raises(TypeError):
        small | Path()
    with pytest.raises(geom.GeomError, match="item 1"):
        geom.union_all([small, Path()])


def test_parts_have_connected_interiors():
    ring = box(4, 0, 3, 3) - box(5, 1)
    parts = geom.union_all([box(0, 0), box(1, 1), box(2, 1), ring, box(5.25, 1.25, 0.5, 0.5)]).parts
    assert sorted(part.area for part in parts) == [0.25, 1, 2, 8]


def test_nothing_is_rounded_between_operations():
    a, b = disc(0, 0, 1), disc(1, 0.1, 1)
    lens = pickle.loads(pickle.dumps(a & b))
    assert (a - lens) | lens == a
    assert ((a - lens) | lens).exact_area() == sympy.pi


def test_transform():
    lens = disc(0, 0, 1) & disc(1, 0, 1)
    assert lens.transform(-1, 0, 0, 1, 1, 0) == lens
    assert lens.scale("1/3", 6).area == pytest.approx(2 * lens.area, rel=1e-13)
    assert lens.transform(1, 2, 2, 4, 0, 0).is_empty


def test_bounds_of_cut_curves_are_nearest_doubles():
    root = math.sqrt(0.75)
    assert (disc(0, 0, 1) & disc(1, 0, 1)).bounds == (0, -root, 1, root)
    assert Path.from_svg("M0 0Q1 2 2 0").fill().bounds == (0, 0, 2, 1)


@pytest.mark.parametrize(
    ("combine", "area"), [(operator.or_, 3001), (operator.xor, 2), (operator.sub, 1)]
)
def test_long_chains_of_one_operator(combine, area):
    assert reduce(combine, (box(i, 0, 2, 1) for i in range(3000))).area == area


def test_deep_mixed_expressions_need_no_recursion():
    region = box(0, 0)
    for i in range(1, 1500):
        region = (region | box(i, 0)) - box(i - 1, 0)
    assert region == box(1499, 0)


def test_an_operand_used_twice_is_evaluated_once():
    doubled = tripled = box(0, 0)
    for _ in range(100):
        doubled, tripled = doubled | doubled, tripled ^ tripled ^ tripled
    assert doubled.area == tripled.area == 1


def test_a_function_as_the_rule_is_called_at_once():
    limit = [1]
    region = Path.from_svg("M0 0H2V2H0ZM1 1H3V3H1Z").fill(lambda winding: winding > limit[0])
    limit[0] = 0
    assert pickle.loads(pickle.dumps(region)) == box(1, 1)


def test_union_all_names_what_is_not_a_sequence():
    with pytest.raises(geom.InputError, match="union_all: the argument is <Region"):
        geom.union_all(geom.Region())

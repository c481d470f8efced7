"""Arrangements, their views, and exact values."""

import math
import pickle
from fractions import Fraction

import networkx
import numpy as np
import pytest
import sympy

import geom
from geom import Arrangement, Path, Source

SQUARES = "M0 0H2V2H0Z", "M1 1H3V3H1Z"


def donut(counter_clockwise):
    outer = Path().arc(200, 200, 100, 0, 2 * math.pi, counter_clockwise)
    return outer.arc(200, 200, 50, 0, 2 * math.pi, False)


def disc(x, y, radius):
    return Path().arc(x, y, radius, 0, math.tau).fill()


def two_squares():
    return Arrangement(*map(Path.from_svg, SQUARES))


@pytest.mark.parametrize(
    ("opposite", "rule", "share"),
    [
        (True, "nonzero", 7500),
        (True, "evenodd", 7500),
        (False, "nonzero", 10000),
        (False, "evenodd", 7500),
    ],
)
def test_donut(opposite, rule, share):
    region = donut(opposite).fill(rule)
    assert region.exact_area() == share * sympy.pi
    assert region.area == pytest.approx(share * math.pi, rel=1e-14)
    assert region.bounds == (100, 100, 300, 300)


def test_the_donuts_connecting_line_vanishes():
    arrangement = Arrangement(donut(True))
    assert sorted(face.winding for face in arrangement.faces) == [-1, 0]
    assert len(arrangement.edges) == len(arrangement.vertices) == 8


@pytest.mark.parametrize(
    "data",
    [
        "M5 0A5 5 0 0 1-5 0A5 5 0 0 1 5 0",
        "M3 4A5 5 0 0 1-4 3A5 5 0 0 1 0-5A5 5 0 0 1 4-3A5 5 0 0 1 3 4",
        "M3 4A5 5 0 1 1 4 3A5 5 0 0 1 3 4",
    ],
)
def test_a_circle_in_any_arcs_has_one_exact_area(data):
    assert Path.from_svg(data).fill().exact_area() == 25 * sympy.pi


def test_exact_areas_of_curves():
    lens = disc(0, 0, 5) & disc(5, 0, 5)
    assert lens.exact_area() == 50 * sympy.pi / 3 - 25 * sympy.sqrt(3) / 2
    assert Path.from_svg("M0 0Q1 2 2 0").fill().exact_area() == sympy.Rational(4, 3)
    assert Path.from_svg("M0 0H.1V.3Z").fill().exact_area() == sympy.Rational(3, 200)
    cubics = Path.from_svg("M0 0C1 3 2-3 3 1ZM0 1C2-3 1 3 3 0Z").fill("evenodd")
    hyperbola = Path().move_to(0, 0).conic_to(1, 2, 3, 0, 2).fill() - disc(0, 0, 1)
    for region in cubics, hyperbola:
        assert float(region.exact_area()) == pytest.approx(region.area, rel=1e-12)


def test_windings_by_operand():
    arrangement = two_squares()
    areas = {face.windings: face.exact_area() for face in arrangement.faces}
    assert areas == {(1, 0): 3, (1, 1): 1, (0, 1): 3}
    assert arrangement.outside.windings == (0, 0)
    assert arrangement.outside.area == math.inf
    assert arrangement.locate(*arrangement.outside.point) == arrangement.outside
    assert arrangement.select(lambda a, b: a and not b).area == 3


def test_operands_that_cancel_each_other_keep_their_edges():
    square = Path.from_svg(SQUARES[0])
    assert [face.windings for face in Arrangement(square, square.reversed()).faces] == [(1, -1)]
    assert not Arrangement(square + square.reversed()).edges


def test_many_operands():
    paths = [Path().rect(i, 0, 1.5, 1) for i in range(300)]
    arrangement = Arrangement(*paths)
    assert arrangement.select(lambda *windings: sum(windings) == 2).area == 299 / 2
    assert arrangement.locate(200.25, 0.5).windings[198:202] == (0, 1, 1, 0)


def test_no_operands_and_empty_ones():
    for arrangement in Arrangement(), Arrangement(Path()), Arrangement(Path.from_svg("M1 1L2 2")):
        assert len(arrangement.faces) == len(arrangement.edges) == len(arrangement.vertices) == 0
        assert arrangement.locate(1, 1) == arrangement.outside


def test_locate():
    arrangement = two_squares()
    assert arrangement.locate(1.5, 1.5).windings == (1, 1)
    assert arrangement.locate(2, 1).exact() == (2, 1)
    edge = arrangement.locate(2, "3/2")
    assert (edge.left.windings, edge.right.windings) == ((1, 1), (0, 1))
    assert edge.sources == [Source(0, 2, 0.5, 1)]
    found = arrangement.locate([9, 2, 2, math.nan], [9, 1, 1.5, 1])
    assert list(found) == [arrangement.outside, arrangement.locate(2, 1), edge, arrangement.outside]


def test_vertices_are_nearest_doubles_and_exact_on_request():
    arrangement = Arrangement(Path.from_svg("M-2 4Q0-4 2 4Z"), Path().rect(-3, 2, 6, 9))
    (vertex,) = [v for v in arrangement.vertices if v.y == 2 and 0 < v.x < 3]
    assert vertex.exact() == (sympy.sqrt(2), 2)
    assert vertex.x == math.sqrt(2)


def test_sources_of_shared_and_implicit_edges():
    arrangement = Arrangement(Path.from_svg("M0 0H4V4"), Path.from_svg("M3 0L2-1L1 0Z"))
    assert arrangement.locate(2, 0).sources == [Source(0, 1, 0.25, 0.75), Source(1, 3, 0, 1)]
    assert arrangement.locate(2, 2).sources == [Source(0, None, 0, 1)]
    raised = Arrangement(Path.from_svg("M0 0Q3 6 6 0Z"), Path.from_svg("M3 3C2 3 1 2 0 0V9Z"))
    assert raised.locate(1.5, 2.25).sources == [Source(0, 1, 0, 0.5), Source(1, 1, 1, 0)]


def test_graphs():
    arrangement = two_squares()
    graph, dual = arrangement.to_networkx(), arrangement.dual_graph()
    assert (len(graph), graph.number_of_edges(), len(dual)) == (10, 12, 4)
    assert networkx.is_planar(graph)
    for right, left, crossing in dual.edges(data="crossing"):
        assert dual.nodes[left]["winding"] - dual.nodes[right]["winding"] == crossing


def test_pickling_and_later_drawing_change_nothing():
    path = Path.from_svg(SQUARES[0])
    arrangement, region = Arrangement(path), path.fill()
    path.rect(5, 5, 1, 1)
    face = pickle.loads(pickle.dumps(arrangement.faces[0]))
    assert (len(arrangement.faces), face.area, region.area, path.fill().area) == (1, 4, 4, 5)


@pytest.mark.parametrize("scale", [Fraction(1, 10**300), Fraction(1, 3), 10**300])
def test_any_scale(scale):
    path = Path.from_svg("M0 0C1 3 2-3 3 1ZM0 1C2-3 1 3 3 0Z")
    windings = sorted(face.winding for face in Arrangement(path).faces)
    assert sorted(face.winding for face in Arrangement(path.scale(scale)).faces) == windings


@pytest.mark.parametrize(
    ("data", "overlaps"),
    [
        ("M0 0H2V2H0ZM3 0V1H4Z", False),
        ("M0 0H4V4H0ZM1 1V2H2Z", False),
        ("M0 0H4V4H0ZM1 1H2V2Z", True),
        ("M0 0H2V2H0ZM2 2H3V3Z", False),
        ("M0 0H2V2H0ZM2 2V3H3Z", False),
        ("M0 0H2V2H0ZM2 0H3V1H2Z", True),
        ("M0 0L2 2V0L0 2Z", True),
        ("M0 0L1 1L2 2V0L1 1L0 2Z", True),
        ("M0 0L1 1L2 0V2L1 1L0 2Z", False),
        ("M0 0H4H3V3Z", True),
        ("M0 0C9 0 9 0 3 0V3Z", True),
        ("M0 0C2 0 1 0 3 0V3Z", False),
        ("M0 0C9 6-6 6 3 0Z", True),
        ("", False),
    ],
)
def test_has_overlaps(data, overlaps):
    assert Path.from_svg(data).has_overlaps() is overlaps


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Arrangement(Path(), "M0 0"), "operand 1"),
        (lambda: two_squares().select(lambda a, b: not a), "unbounded"),
        (lambda: two_squares().outside.region, "unbounded"),
        (lambda: Path().fill("odd"), "'odd'"),
        (lambda: Path().fill(lambda winding: True), "winding 0"),
        (lambda: Path().winding(np.zeros(2), np.zeros(3)), "do not broadcast"),
        (lambda: Path().winding([1, "one"], 0), "point 1: x is 'one'"),
        (lambda: Path().winding(None, 0), "x is None"),
        (lambda: Path().winding("1e999999999", 0), "exponent"),
        (lambda: Path().move_to(Fraction(10**309), 0), "largest double"),
        (lambda: geom.Region().contains(0, 0, boundary="in"), "'in'"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(geom.GeomError, match=message) as raised:
        call()
    assert isinstance(raised.value, ValueError)


def test_the_limit_on_crossings():
    star = Path.from_svg("M50 0L21 90L98 35H2L79 90Z")
    geom.set_limits(crossings=4)
    with pytest.raises(geom.LimitError, match="more than 4 times"):
        Arrangement(star)
    geom.set_limits(crossings=5)
    assert len(Arrangement(star).faces) == 6


def test_a_faces_point_is_short_where_there_is_room():
    for face in Arrangement(donut(True), Path.from_svg("M190 90L310 220L150 250Z")).faces:
        assert all(value.denominator <= 10**5 for value in face.point)


@pytest.mark.parametrize("width", ["1e-8", "1e-30"])
def test_a_slivers_point_is_not_rounded_out_of_it(width):
    (face,) = Arrangement(Path().rect(1, 1, width, width)).faces
    assert all(1 < value < 1 + Fraction(width) for value in face.point)

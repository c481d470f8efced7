"""False certificates are rejected, for the right reason."""

import copy
import random
from collections import Counter, defaultdict
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from operator import getitem

import pytest

from geom import InputError
from geom.verify import Rejected, check
from tests.support.certificates import certificate, stored
from tests.support.degenerate import degenerate_operands
from tests.support.seeded import check_each

SQUARES = "M0 0h2v2h-2z M1 1h2v2h-2z"
APART = "M0 0h1v1z M5 0h1v1z"
HAIR = Fraction(1, 10**40)


def assert_rejected(document, reason):
    with pytest.raises(Rejected) as caught:
        check(document)
    assert any(reason in fault for fault in caught.value.faults), caught.value.faults


def leaves(value, route=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*route, key))
    else:
        yield route


def changed(route, change):
    document = stored()
    holder = reduce(getitem, route[:-1], document)
    holder[route[-1]] = change(holder[route[-1]])
    return document


def routes_by_kind():
    kinds = defaultdict(list)
    for route in leaves(stored()):
        kinds[".".join(key for key in route if isinstance(key, str))].append(route)
    return {kind: routes for kind, routes in kinds.items() if "." in kind}


@pytest.mark.parametrize("kind", routes_by_kind())
def test_every_kind_of_field_is_checked(kind):
    def change(value):
        if isinstance(value, int):
            return value + 1
        if kind.endswith("between"):
            return str(Fraction(value) + direction)  # past the interval's other end
        # A face's point and a coefficient cannot be wrong by a hair.
        step = {"point": 100, "polynomial": 1}.get(kind.split(".")[-1], HAIR)
        return str(Fraction(value) + step)

    routes = routes_by_kind()[kind]
    for route in random.Random(kind).sample(routes, min(len(routes), 3)):
        direction = -1 if route[-1] == 1 else 1
        with pytest.raises(Rejected):
            check(changed(route, change))


@pytest.mark.parametrize("table", ["paths", "curves", "vertices", "edges", "faces"])
def test_rows_cannot_be_dropped_or_added(table):
    for edit in (list.pop, lambda rows: rows.pop(0), lambda rows: rows.append(rows[0])):
        document = stored()
        edit(document[table])
        with pytest.raises(Rejected):
            check(document)


def test_windings_are_checked_by_ray_and_by_step():
    document = certificate(SQUARES)
    document["faces"][1]["windings"][0] += 1
    assert_rejected(document, "but a ray from it gives")
    assert_rejected(document, "differ by")


def test_a_vertex_moved_to_its_conjugate():
    document = certificate("M0 0Q1 2 2 0z M0 .5h2v1h-2z")
    one, other = [vertex for vertex in document["vertices"] if isinstance(vertex["x"], dict)]
    one["x"], other["x"] = other["x"], one["x"]
    assert_rejected(document, "not exactly at vertex")
    one["x"]["between"] = ["0", "2"]
    assert_rejected(document, "just one root")


def test_a_vertex_split_in_two():
    document = certificate(SQUARES)
    document["vertices"].append(document["vertices"][document["edges"][0]["start"]])
    document["edges"][0]["start"] = len(document["vertices"]) - 1
    assert_rejected(document, "are the same point")


def test_swapped_faces_of_equal_winding():
    document = certificate(APART)
    document["faces"].reverse()
    assert_rejected(document, "the point of face 0 is in face 1")


def test_a_face_point_on_its_boundary():
    document = certificate(APART)
    document["faces"][0]["point"] = ["1/2", "1/2"]
    assert_rejected(document, "is on edge")


def relabel(document, labels):
    for edge in document["edges"]:
        for side in "left", "right":
            edge[side] = labels.get(edge[side], edge[side])


def test_two_faces_given_as_one():
    document = certificate(APART)
    relabel(document, {1: 0})
    document["faces"].pop()
    assert_rejected(document, "two separate faces")
    assert_rejected(document, "bounds 2 faces, not 1")


def test_an_inside_given_as_the_outside():
    document = certificate("M0 0h1v1z")
    relabel(document, {0: -1, -1: 0})
    assert_rejected(document, "far away")


def side_by_side(first, second):
    """The certificate of an engine that never compared one path with the other."""
    a, b = certificate(first, []), certificate([], second)
    for edge in b["edges"]:
        edge["curve"] += len(a["curves"])
        edge["start"] += len(a["vertices"])
        edge["end"] += len(a["vertices"])
    relabel(b, {face: face + len(a["faces"]) for face in range(len(b["faces"]))})
    tables = {name: a[name] + b[name] for name in ("curves", "vertices", "edges", "faces")}
    return a | tables | {"paths": [a["paths"][0], b["paths"][1]]}


def test_paths_that_are_apart_need_no_comparing():
    check(side_by_side("M0 0Q1 2 2 0", f"M-1 {1 + 1e-15}h5v1"))


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("M0 0h2v2h-2z", "M1 1h2v2h-2z", "a crossing is missing"),
        ("M0 0Q1 2 2 0", "M-1 1h5v1", "a crossing is missing"),  # a tangent
        ("M0 0Q1 2 2 0", "M1 1l1 3h-2", "a crossing is missing"),  # a corner on a curve
        ("M0 0C4 4 0 4 4 0", "M0 3h5v1", "a crossing is missing"),  # a line on a cusp
        ("M-2 4Q0-4 2 4", "M-1 1Q0-1 1 1", "overlap"),  # part of one parabola
        ("M0 0h9v9h-9z", "M1 1h1v1z", "one face is given as"),  # nested
    ],
)
def test_paths_that_were_not_compared(first, second, reason):
    assert_rejected(side_by_side(first, second), reason)


def uncut(document):
    """Each way to join two edges of a curve through a vertex that other edges still end at."""
    edges = document["edges"]
    degrees = Counter(edge[end] for edge in edges for end in ("start", "end"))
    for index, (a, b) in enumerate(pairwise(edges)):
        alike = all(a[key] == b[key] for key in ("curve", "multiplicities"))
        if alike and a["range"][1] == b["range"][0] and degrees[a["end"]] > 2:
            forged = copy.deepcopy(document)
            joined = a | {"end": b["end"], "range": [a["range"][0], b["range"][1]]}
            forged["edges"][index : index + 2] = [joined]
            sides = {edge[side] for edge in forged["edges"] for side in ("left", "right")}
            ends = {edge[end] for edge in forged["edges"] for end in ("start", "end")}
            if len(sides) > len(forged["faces"]) and a["end"] in ends:
                yield forged


def check_dropped_crossings(seed):
    forgeries = list(uncut(certificate(*degenerate_operands(seed))))
    for forged in random.Random(seed).sample(forgeries, min(len(forgeries), 2)):
        assert_rejected(forged, "a crossing is missing")


@pytest.mark.seed_share(0.03)
def test_dropped_crossings(seeds):
    check_each(check_dropped_crossings, seeds)


def test_every_dropped_crossing_of_a_cubic_a_conic_and_lines():
    forgeries = list(uncut(stored()))
    assert len(forgeries) >= 4
    for forged in forgeries:
        assert_rejected(forged, "a crossing is missing")


def test_a_dropped_self_crossing():
    forged = next(uncut(certificate("M0 0C9 6-3 6 6 0z")))
    assert_rejected(forged, "meets itself")


def test_input_that_no_edge_follows():
    document = certificate("M0 0h1v1z")
    document["paths"] = certificate(APART)["paths"]
    assert_rejected(document, "no edge follows the input")


def test_edges_that_no_input_follows():
    document = certificate(APART)
    document["paths"][0].pop()
    assert_rejected(document, "but the input gives [0]")


@pytest.mark.parametrize(
    "number", ["1+1", "sqrt(2)", "1e9", "0.5", "1/0", "1/-2", " 1", "1\n", "1_0", "٣", "", 1, None]
)
def test_numbers_are_plain_fractions(number):
    with pytest.raises(InputError, match=r"vertices\[0\]\.x must be a fraction"):
        check(changed(("vertices", 0, "x"), lambda _: number))


@pytest.mark.parametrize(
    ("route", "change"),
    [
        (("version",), lambda _: True),
        (("faces", 0), lambda face: face | {"area": "1"}),  # nothing may pass unchecked
        (("faces", 0, "windings", 0), float),
        (("edges", 0, "range"), lambda limits: limits[:1]),
        (("curves", 0), lambda _: {"points": [["0", "0"]] * 3, "weights": ["1", "-1", "1"]}),
        (("paths",), lambda _: {}),
    ],
)
def test_malformed_fields(route, change):
    with pytest.raises(InputError, match="not a certificate"):
        check(changed(route, change))

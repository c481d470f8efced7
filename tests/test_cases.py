"""Every public case gives its recorded answer."""

import pytest
from fontTools.pens.boundsPen import BoundsPen
from fontTools.svgLib.path import parse_path

import geom
from tests.support.fills import OPERATIONS, RULES
from tests.support.outside_data import for_cases
from tests.support.raycast import RayCast

AREA_ERROR = 1e-12


def operands(case):
    """The (path, rule) of each operand."""
    names = "a" if case["op"] == "simplify" else "ab"
    return [(geom.Path.from_commands(case[name]), case[f"rule_{name}"]) for name in names]


def expected_area(case):
    """An SVG arc's centre may be rounded, so with arcs the error is relative to the whole box."""
    commands = case["a"] + case.get("b", [])
    if all(command[0] != "A" for command in commands):
        return pytest.approx(case["area"], rel=AREA_ERROR, abs=0)
    pen = BoundsPen(None)
    parse_path(" ".join(str(word) for command in commands for word in command), pen)
    left, low, right, high = pen.bounds
    return pytest.approx(case["area"], rel=0, abs=AREA_ERROR * (right - left) * (high - low))


def operations(case):
    """The case's operation on regions, and on whether a point is in them."""
    return OPERATIONS.get(case["op"], (lambda region: region, bool))


@for_cases("simplify", *OPERATIONS)
def test_faces_and_selected_area(case):
    paths, rules = zip(*operands(case), strict=True)
    _, combine = operations(case)

    def is_filled(*windings):
        return combine(*(RULES[rule](w) for rule, w in zip(rules, windings, strict=True)))

    arrangement = geom.Arrangement(*paths)
    if case["faces"] is not None:
        assert len(arrangement.faces) == case["faces"]
    assert arrangement.select(is_filled).area == expected_area(case)


@for_cases("simplify", *OPERATIONS)
def test_area_through_the_operators(case):
    operate, _ = operations(case)
    region = operate(*(path.fill(rule) for path, rule in operands(case)))
    assert region.area == expected_area(case)


@for_cases("contains")
def test_point(case):
    path, point = geom.Path.from_commands(case["a"]), case["point"]
    assert path.contains(*point, case["rule_a"]) == case["inside"]
    # The cases record no winding on the path, where only our own convention gives one.
    on_path = case["winding"] is None
    winding = RayCast(case["a"]).winding(*point) if on_path else case["winding"]
    assert path.winding(*point) == winding

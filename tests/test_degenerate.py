"""Arrangements of seeded degenerate inputs. `pytest --seeds 20000` is the full run."""

from contextlib import contextmanager

import networkx as nx
import pytest

import geom
from geom.kernel import SWITCH
from tests.support.degenerate import degenerate_operands, probe_points
from tests.support.raycast import RayCast
from tests.support.seeded import check_each


@contextmanager
def filters_abstaining():
    before, SWITCH.abstain = SWITCH.abstain, True
    try:
        yield
    finally:
        SWITCH.abstain = before


def arrange(operands):
    return geom.Arrangement(*map(geom.Path.from_commands, operands))


def check_euler_formula(seed):
    arrangement = arrange(degenerate_operands(seed))
    vertices, edges = len(arrangement.vertices), len(arrangement.edges)
    faces = len(arrangement.faces) + 1  # The formula counts the outside.
    graph = arrangement.to_networkx()
    assert sorted(graph.nodes) == list(range(vertices))
    assert graph.number_of_edges() == edges
    assert vertices - edges + faces == 1 + nx.number_connected_components(graph)


def check_windings(seed):
    operands = degenerate_operands(seed)
    arrangement = arrange(operands)
    ray_casts = [RayCast(commands) for commands in operands]

    def windings_at(point):
        return tuple(ray_cast.winding(*point) for ray_cast in ray_casts)

    for face in arrangement.faces:
        point = face.point
        assert face.windings == windings_at(point)
        assert arrangement.locate(*point) == face
    # A face that went missing offers no point of its own, so look at other points too.
    for point in probe_points(seed, operands):
        if not any(ray_cast.is_on_path(*point) for ray_cast in ray_casts):
            assert arrangement.locate(*point).windings == windings_at(point)


def summary(arrangement):
    """What must be equal and what must be close, in an order that ignores the numbering."""
    faces = sorted((face.windings, face.area) for face in arrangement.faces)
    exact = {
        "edges": len(arrangement.edges),
        "vertices": sorted((vertex.x, vertex.y) for vertex in arrangement.vertices),
        "windings": [windings for windings, _ in faces],
    }
    return exact, [area for _, area in faces]


def check_filters_change_nothing(seed):
    operands = degenerate_operands(seed)
    filtered, filtered_areas = summary(arrange(operands))
    with filters_abstaining():
        unfiltered, unfiltered_areas = summary(arrange(operands))
    assert filtered == unfiltered
    assert filtered_areas == pytest.approx(unfiltered_areas, rel=1e-11, abs=0)


@pytest.mark.parametrize(
    "check", [check_euler_formula, check_windings, check_filters_change_nothing]
)
def test_degenerate_inputs(check, seeds):
    check_each(check, seeds)


def test_abstaining_reaches_the_exact_tier():
    """Otherwise the comparison above would be of the filters with themselves."""
    arch = [("M", 0, 0), ("C", 1, 7, 8, 6, 10, 1), ("Z",)]
    wedge = [("M", 3, -2), ("L", 7, 2), ("L", 4, 9), ("Z",)]

    def exact_calls():
        before = SWITCH.exact_calls
        arrange([arch, wedge])
        return SWITCH.exact_calls - before

    with filters_abstaining():
        unfiltered = exact_calls()
    assert unfiltered > exact_calls()


@pytest.mark.parametrize("seed", [3171, 3209, 3393])
def test_cancelled_lines_on_a_line_leave_the_same_vertices(seed):
    check_filters_change_nothing(seed)

"""Every outline is valid as written, and near the exact boundary."""

import pytest

import geom
from tests.support.degenerate import degenerate_operands
from tests.support.outlines import assert_outlines, assert_valid_polygons, fine_and_coarse_grids
from tests.support.outside_data import for_cases
from tests.support.seeded import check_each
from tests.test_cases import OPERATIONS, operands, operations


@for_cases("simplify", *OPERATIONS)
def test_case(case):
    region = operations(case)[0](*(path.fill(rule) for path, rule in operands(case)))
    is_polygonal = all(command[0] in "MLZ" for command in case["a"] + case.get("b", []))
    if region.is_empty:
        assert region.to_svg() == "" and region.to_shapely().is_empty
        return
    for grid in None, *fine_and_coarse_grids(region):
        assert_outlines(region, grid)
        if is_polygonal:
            assert_valid_polygons(region, grid)


def check_degenerate_outline(seed):
    commands = [command for operand in degenerate_operands(seed) for command in operand]
    region = geom.Path.from_commands(commands).fill(("nonzero", "evenodd")[seed % 2])
    for grid in (None, *fine_and_coarse_grids(region)) if region else ():
        assert_outlines(region, grid)
        assert_valid_polygons(region, grid, tolerance=0.05)


@pytest.mark.seed_share(0.25)
def test_degenerate_curves(seeds):
    check_each(check_degenerate_outline, seeds)

"""Halving a cell by the line of one of its stretches.

Quarters of a cell that long lines cross list twice as many in all; its halves along one of those
lines list no more. A half keeps the cell's box. It drops each line that is wholly on the other side
and ends outside the box, since that adds one number throughout the half, as cells.py describes.
"""

from math import inf
from typing import Final

from geom.kernel.ball import UNKNOWN
from geom.kernel.number import BINARY, Point
from geom.kernel.ray import UNSURE, line_crossing
from geom.kernel.storage import NONE
from geom.kernel.stretches import Cell, PointIndex, Stretch, passes
from geom.kernel.vector import Box, Vec, box_of, boxes_meet, rough_cross
from geom.native import pure

STILL_LISTED: Final = 99  # in place of what a dropped stretch adds
LEAST_TO_HALVE: Final = 12  # stretches
DIVIDER_TRIES: Final = 3
DIVIDER_SAMPLES: Final = 12


@pure
def side_of_divider(divider: Stretch, q: Vec, err: float) -> int:
    """The side of all within `err` of q, or UNKNOWN. The line is exactly that of its doubles."""
    a = Point(divider.a.x, divider.a.y, 0, BINARY, BINARY)
    d = Point(divider.d.x, divider.d.y, 0, BINARY, BINARY)
    side = rough_cross(a, d, a, Point(q.x, q.y, err, BINARY, BINARY))
    if not side.rad < abs(side.mid) < inf:
        return UNKNOWN
    return 1 if side.mid > 0 else -1


@pure
def runs_through(s: Stretch, reach: Box) -> bool:
    """Whether it is a line with neither end in a box."""
    has_end: bool = boxes_meet(reach, box_of(s.a, s.a)) or boxes_meet(reach, box_of(s.d, s.d))
    return s.piece == NONE and not has_end


@pure
def side_of_line(divider: Stretch, s: Stretch, reach: Box) -> int:
    """The side that a line through the box is wholly on, or UNKNOWN."""
    if not runs_through(s, reach):
        return UNKNOWN
    side = side_of_divider(divider, s.a, s.err)
    return side if side == side_of_divider(divider, s.d, s.err) else UNKNOWN


@pure
def corner_on_side(divider: Stretch, box: Box, side: int) -> Vec:
    """The furthest one, which need not be on that side."""
    x = box.x0 if (divider.d.y > divider.a.y) == (side > 0) else box.x1
    return Vec(x, box.y1 if (divider.d.x > divider.a.x) == (side > 0) else box.y0)


@pure
def added_in_half(divider: Stretch, side: int, s: Stretch, reach: Box, right: float) -> int:
    """What a stretch adds, for each unit of weight, on one side of the divider; or STILL_LISTED."""
    corner = corner_on_side(divider, reach, side)
    if side_of_line(divider, s, reach) != -side or side_of_divider(divider, corner, 0) != side:
        return STILL_LISTED
    crossings = line_crossing(s.a, s.d, s.err, corner, Vec(0, 0))
    return STILL_LISTED if crossings == UNSURE else crossings - passes(s, right, corner.y)


@pure
def sampled_stretch(index: PointIndex, cell: Cell, step: int) -> int:
    """Evenly spread, from the middle on, and in step with no regular drawing."""
    share: int = (512 + 633 * step) & 1023
    return index.entries.at(cell.start + ((cell.stop - cell.start) * share >> 10))


@pure
def good_divider(index: PointIndex, cell: Cell, reach: Box) -> int:
    """A line that parts a sample of the cell's stretches well, or NONE."""
    for attempt in range(DIVIDER_TRIES if cell.stop - cell.start >= LEAST_TO_HALVE else 0):
        divider = index.stretches.at(sampled_stretch(index, cell, attempt))
        left: int = 0
        right: int = 0
        for i in range(DIVIDER_SAMPLES if runs_through(divider, reach) else 0):
            s = index.stretches.at(sampled_stretch(index, cell, DIVIDER_TRIES + i))
            side = side_of_line(divider, s, reach)
            left, right = left + (side == 1), right + (side == -1)
        if 4 * (left + right) >= 3 * DIVIDER_SAMPLES and 4 * min(left, right) >= DIVIDER_SAMPLES:
            return sampled_stretch(index, cell, attempt)
    return NONE

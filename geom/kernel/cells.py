"""A quadtree over stretches of closed curves.

A cell lists the stretches that may touch it. Every other stretch s adds one number throughout the
cell to the sum of crossings(s) - passes(s), where passes(s) counts its end minus its start if those
are right of the cell and above the ray. On closed curves the passes cancel, so a cell keeps that
number as its `backdrop`, and the sum is the winding.
"""

from typing import Final

from geom.kernel.ball import UNKNOWN
from geom.kernel.cell_halves import side_of_divider
from geom.kernel.ray import UNSURE
from geom.kernel.storage import NONE
from geom.kernel.stretches import Cell, PointIndex, fine_crossing, passes
from geom.kernel.vector import Vec
from geom.native import pure, value

SHORT_LIST: Final = 24
LONG_SCAN: Final = 64  # thousands of scans that are no longer do not hold up Ctrl-C


@value
class CellSum:
    winding: int
    unsure: int  # the entry at which it stopped, or the cell's `stop`


@pure
def sum_cell(index: PointIndex, cell: Cell, first: int, q: Vec, reach: Vec) -> CellSum:
    """What a cell's entries from `first` on add, short of the crossings of one that is unsure."""
    winding: int = 0
    for entry in range(first, cell.stop):
        s = index.stretches.at(index.entries.at(entry))
        crossings = fine_crossing(index, s, q, reach)
        winding -= s.weight * passes(s, cell.right, q.y)
        if crossings == UNSURE or not index.g.filtered:
            return CellSum(winding, entry)
        winding += s.weight * crossings
    return CellSum(winding, cell.stop)


@pure
def cell_below(index: PointIndex, number: int, q: Vec, err: float) -> int:
    """The leaf at a point in a cell, or the cell above whose divider is within `err` of it."""
    cell = index.cells.at(number)
    while cell.children:
        if cell.divider == NONE:
            number = cell.children + (q.x >= cell.centre.x) + 2 * (q.y >= cell.centre.y)
        else:
            side = side_of_divider(index.stretches.at(cell.divider), q, err)
            if side == UNKNOWN:
                break
            number = cell.children + (side > 0)
        cell = index.cells.at(number)
    return number


@pure
def may_split(index: PointIndex, cell: Cell) -> bool:
    kept: int = index.reserve if cell.stop - cell.start <= SHORT_LIST else 0
    return cell.patience > 0 and cell.children == 0 and index.room > kept

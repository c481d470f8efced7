"""A quadtree over stretches of closed curves.

A cell lists the stretches that may touch it. Every other stretch s adds one number throughout the
cell to the sum of crossings(s) - passes(s), where passes(s) counts its end minus its start if those
are right of the cell and above the ray. On closed curves the passes cancel, so a cell keeps that
number as its `backdrop`, and the sum is the winding.
"""

from typing import Final

from geom.kernel.ball import ROUNDOFF, UNDERFLOW
from geom.kernel.load import reach_of
from geom.kernel.ray import UNSURE, bulge_of, is_blurred
from geom.kernel.stretches import (
    Cell,
    PointIndex,
    coarse_crossing,
    fine_crossing,
    halve_stretch,
    passes,
)
from geom.kernel.tiles import FINEST_GRID, frame_tiles, retile
from geom.kernel.vector import Box, Vec, box_size, minus, norm
from geom.native import greater, lesser, native, pure, value

CROWD: Final = 4  # below the grid, only cells with more stretches split
CROWDED_PATIENCE: Final = 6
SPARSE_PATIENCE: Final = 16
DEEPEST: Final = 400
LARGEST_CELL: Final = 1e300
LARGEST_DOUBLE: Final = 1.7976931348623157e308
# Memory, in entries.
ROOM_PER_STRETCH: Final = 64
SPARE_ROOM: Final = 1 << 22
SPLIT_COST: Final = 80
HALVING_COST: Final = 100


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
def leaf_below(index: PointIndex, number: int, q: Vec) -> int:
    cell = index.cells.at(number)
    while cell.children:
        number = cell.children + (q.x >= cell.centre.x) + 2 * (q.y >= cell.centre.y)
        cell = index.cells.at(number)
    return number


@pure
def may_split(index: PointIndex, cell: Cell) -> bool:
    return cell.patience > 0 and index.room > 0


@pure
def patience_of(cell: Cell, box: Box) -> int:
    count: int = cell.stop - cell.start
    if count == 0 or cell.depth == DEEPEST or not box_size(box) > 64 * ROUNDOFF * reach_of(box):
        return 0
    if count > CROWD:
        return CROWDED_PATIENCE
    return SPARSE_PATIENCE if cell.depth < FINEST_GRID else 0


@native
def add_cell(index: PointIndex, box: Box, depth: int) -> Cell:
    index.boxes.push(box)
    cell = index.cells.add()
    cell.centre = Vec(0.5 * box.x0 + 0.5 * box.x1, 0.5 * box.y0 + 0.5 * box.y1)
    cell.right, cell.depth = box.x1, depth
    return cell


@native
def plant_root(index: PointIndex) -> None:
    """Make the root cell, which lists every stretch."""
    count, b = index.stretches.size, index.bounds
    index.entries.resize(count)
    for i in range(count):
        index.entries.put(i, i)
    index.grid.push(0)
    index.scale = index.origin = Vec(0, 0)
    if count and index.g.filtered and reach_of(b) < LARGEST_CELL:
        b, index.room = frame_tiles(index), ROOM_PER_STRETCH * count + SPARE_ROOM
    else:  # the root stays whole, and infinite points stay outside
        index.bounds = Box(
            *(greater(b.x0, -LARGEST_DOUBLE), greater(b.y0, -LARGEST_DOUBLE)),
            *(lesser(b.x1, LARGEST_DOUBLE), lesser(b.y1, LARGEST_DOUBLE)),
        )
    root = add_cell(index, b, 0)
    root.stop = count
    root.patience = patience_of(root, b)


@native
def distribute(index: PointIndex, stretch: int, q: Vec, reach: Vec, right: float) -> int:
    """List the parts of a stretch that may touch a new cell. Returns their backdrop."""
    s = index.stretches.at(stretch)
    crossings = coarse_crossing(index, s, q, reach)
    if crossings != UNSURE:
        return s.weight * crossings
    if s.piece >= 0 and not is_blurred(index.pieces.at(s.piece), 0):
        width = norm(minus(s.d, s.a)) * (min(reach.x, reach.y) + index.pieces.at(s.piece).err)
        if bulge_of(index.pieces.at(s.piece)) >= 0.5 * width:
            if not s.halves and index.room > 0 and halve_stretch(index, stretch):
                index.room -= HALVING_COST
            first = index.stretches.at(stretch).halves
            if first:
                backdrop = distribute(index, first, q, reach, right)
                return backdrop + distribute(index, first + 1, q, reach, right)
    index.entries.push(stretch)
    s = index.stretches.at(stretch)
    return s.weight * passes(s, right, q.y)


@pure
def repeats_entries(index: PointIndex, cell: Cell, first: int) -> bool:
    """Whether the entries from `first` to the last are those of a cell."""
    if index.entries.size - first != cell.stop - cell.start:
        return False
    for i in range(cell.stop - cell.start):
        if index.entries.at(first + i) != index.entries.at(cell.start + i):
            return False
    return True


@native
def add_child(index: PointIndex, parent: int, box: Box) -> None:
    cell = add_cell(index, box, index.cells.at(parent).depth + 1)
    above, q = index.cells.at(parent), cell.centre
    blur = 2 * ROUNDOFF * reach_of(index.boxes.at(parent)) + UNDERFLOW  # of a query's rounding
    reach = Vec(max(q.x - box.x0, box.x1 - q.x) + blur, max(q.y - box.y0, box.y1 - q.y) + blur)
    backdrop: int = above.backdrop
    cell.start = index.entries.size
    for entry in range(above.start, above.stop):
        s = index.stretches.at(index.entries.at(entry))
        backdrop -= s.weight * passes(s, above.right, q.y)
        backdrop += distribute(index, index.entries.at(entry), q, reach, box.x1)
    cell.stop, cell.backdrop = index.entries.size, backdrop
    if repeats_entries(index, above, cell.start):  # as on the long way down to a small cluster
        index.entries.resize(cell.start)
        cell.start, cell.stop = above.start, above.stop
    cell.patience = patience_of(cell, box)


@native
def split_cell(index: PointIndex, parent: int) -> None:
    whole, centre = index.boxes.at(parent), index.cells.at(parent).centre
    first, listed = index.cells.size, index.entries.size
    for quadrant in range(4):
        x0, x1 = centre.x if quadrant & 1 else whole.x0, whole.x1 if quadrant & 1 else centre.x
        y0, y1 = centre.y if quadrant & 2 else whole.y0, whole.y1 if quadrant & 2 else centre.y
        add_child(index, parent, Box(x0, y0, x1, y1))
    index.cells.at(parent).children = first
    index.room -= SPLIT_COST + index.entries.size - listed
    retile(index, parent)

"""Making the cells of a point index, within a budget that grows as its stretches do."""

from typing import Final

from geom.kernel.ball import ROUNDOFF, UNDERFLOW
from geom.kernel.cell_halves import STILL_LISTED, added_in_half, good_divider
from geom.kernel.load import reach_of
from geom.kernel.ray import UNSURE, bulge_of, is_blurred
from geom.kernel.storage import NONE
from geom.kernel.stretches import (
    Cell,
    PointIndex,
    coarse_crossing,
    fine_crossing,
    halve_stretch,
    passes,
)
from geom.kernel.tiles import FINEST_GRID, frame_tiles, retile
from geom.kernel.vector import Box, Vec, box_size, grown, minus, norm
from geom.native import greater, lesser, native, pure

CROWD: Final = 4  # below the grid, only cells with more stretches split
CROWDED_PATIENCE: Final = 6
SPARSE_PATIENCE: Final = 16
DEEPEST: Final = 400
LARGEST_CELL: Final = 1e300
LARGEST_DOUBLE: Final = 1.7976931348623157e308
# Memory, in entries.
ROOM_PER_STRETCH: Final = 128
SPARE_ROOM: Final = 1 << 22
CELL_COST: Final = 20
SPARE_HALVINGS: Final = 1 << 17  # of curves, beyond one for each stretch


@pure
def patience_of(cell: Cell, box: Box) -> int:
    count: int = cell.stop - cell.start
    if count == 0 or cell.depth >= DEEPEST or not box_size(box) > 64 * ROUNDOFF * reach_of(box):
        return 0
    if count > CROWD:
        return CROWDED_PATIENCE
    return SPARSE_PATIENCE if cell.depth < FINEST_GRID else 0


@native
def add_cell(index: PointIndex, box: Box, depth: int) -> Cell:
    index.cells.reserve(index.cells.size + 1)  # so that a failure leaves the two in step
    index.boxes.push(box)
    cell = index.cells.add()
    cell.centre = Vec(0.5 * box.x0 + 0.5 * box.x1, 0.5 * box.y0 + 0.5 * box.y1)
    cell.right, cell.depth, cell.divider = box.x1, depth, NONE
    index.room -= CELL_COST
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
        index.halvings, index.reserve = count + SPARE_HALVINGS, 3 * index.room // 4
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
            if not s.halves and index.halvings > 0 and halve_stretch(index, stretch):
                index.halvings -= 1
            first = index.stretches.at(stretch).halves
            if first:
                backdrop = distribute(index, first, q, reach, right)
                return backdrop + distribute(index, first + 1, q, reach, right)
    s = index.stretches.at(stretch)
    if s.piece >= 0 and index.halvings == 0:  # its parts are made anew for each cell
        crossings = fine_crossing(index, s, q, reach)
        if crossings != UNSURE:
            return s.weight * crossings
    index.entries.push(stretch)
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


@pure
def blur_of(box: Box) -> float:
    """Exceeds the rounding of any query in a box."""
    return 2 * ROUNDOFF * reach_of(box) + UNDERFLOW


@native
def add_quarter(index: PointIndex, parent: int, box: Box) -> None:
    cell = add_cell(index, box, index.cells.at(parent).depth + 1)
    above, q = index.cells.at(parent), cell.centre
    blur = blur_of(index.boxes.at(parent))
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
def add_half(index: PointIndex, parent: int, side: int, reach: Box) -> None:
    """Its depth is below every tile's."""
    box = index.boxes.at(parent)
    cell = add_cell(index, box, max(index.cells.at(parent).depth, FINEST_GRID) + 1)
    above = index.cells.at(parent)
    cell.start, cell.backdrop = index.entries.size, above.backdrop
    for entry in range(above.start, above.stop):
        s = index.stretches.at(index.entries.at(entry))
        added = added_in_half(index.stretches.at(above.divider), side, s, reach, cell.right)
        if added == STILL_LISTED:
            index.entries.push(index.entries.at(entry))
        else:
            cell.backdrop += s.weight * added
    cell.stop = index.entries.size
    cell.patience = patience_of(cell, box)


@native
def split_cell(index: PointIndex, parent: int) -> None:
    whole, centre = index.boxes.at(parent), index.cells.at(parent).centre
    first, listed, reach = index.cells.size, index.entries.size, grown(whole, blur_of(whole))
    index.cells.at(parent).divider = good_divider(index, index.cells.at(parent), reach)
    if index.cells.at(parent).divider != NONE:
        add_half(index, parent, -1, reach)
        add_half(index, parent, 1, reach)
    else:
        for quadrant in range(4):
            x0, x1 = centre.x if quadrant & 1 else whole.x0, whole.x1 if quadrant & 1 else centre.x
            y0, y1 = centre.y if quadrant & 2 else whole.y0, whole.y1 if quadrant & 2 else centre.y
            add_quarter(index, parent, Box(x0, y0, x1, y1))
    index.cells.at(parent).children = first
    index.room -= index.entries.size - listed
    retile(index, parent)

"""Rings of points as closed contours: in bulk where doubles hold them, else one by one."""

from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from geom import kernel
from geom.drawn.arguments import as_items, as_pair, located
from geom.errors import InputError

WHOLE_LIMIT = 2.0**53  # an int whose double is below this is that double
DOUBLE_TYPES = {float, np.float64, np.float32}
ROW_TYPES = {tuple, list, np.ndarray}


def draw_polygons(sketch: kernel.Sketch, rings: Any) -> None:
    for index, ring in enumerate(as_items(rings, "rings", "a sequence of (n, 2) arrays")):
        try:
            _draw_ring(sketch, ring)
        except InputError as error:
            raise located(error, f"ring {index}") from None


def _draw_ring(sketch: kernel.Sketch, ring: Any) -> None:
    rows: Any
    if hasattr(ring, "__array__"):
        rows = np.asarray(ring)
        if rows.shape != (0,) and rows.shape[1:] != (2,):
            raise InputError(f"its shape is {rows.shape}, but must be (n, 2)")
        doubles = _array_doubles(rows)
    else:
        rows = list(as_items(ring, "it", "an (n, 2) array or a list of points"))
        doubles = _list_doubles(rows)
    if not len(rows):
        return
    if doubles is not None and np.isfinite(doubles).all():
        sketch.polygon(doubles)
    else:
        _draw_row_by_row(sketch, rows)


def _array_doubles(rows: NDArray[Any]) -> NDArray[np.float64] | None:
    """The array in doubles, if that is sure to lose nothing."""
    if rows.dtype.kind not in "fiu" or rows.dtype.itemsize > 8:
        return None
    doubles = np.require(rows, np.float64, ["C", "A", "W"])
    return doubles if rows.dtype.kind == "f" or _holds_ints(doubles) else None


def _list_doubles(rows: list[Any]) -> NDArray[np.float64] | None:
    """The list in doubles, if that is sure to lose nothing."""
    try:
        if not set(map(type, rows)) <= ROW_TYPES or set(map(len, rows)) != {2}:
            return None
        numbers = list(chain.from_iterable(rows))
        others = set(map(type, numbers)) - DOUBLE_TYPES
        if not others <= {int}:
            return None
        doubles = np.array(numbers, np.float64).reshape(-1, 2)
    except (TypeError, OverflowError):  # a row without a length, or an int past the doubles
        return None
    return doubles if not others or _holds_ints(doubles) else None


def _holds_ints(doubles: NDArray[np.float64]) -> bool:
    return bool((np.abs(doubles) < WHOLE_LIMIT).all())


def _draw_row_by_row(sketch: kernel.Sketch, rows: Any) -> None:
    for index, row in enumerate(rows):
        try:
            (sketch.line if index else sketch.move)(*as_pair(row, "it"))
        except InputError as error:
            raise located(error, f"row {index}") from None
    sketch.close()

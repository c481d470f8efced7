"""Rings of points as closed contours: in bulk where doubles hold them, else one by one."""

from typing import Any

from geom import kernel
from geom.arguments import as_items, located
from geom.errors import InputError

WHOLE_LIMIT = 2.0**53  # an int whose double is below this is that double


def draw_polygons(sketch: kernel.Sketch, rings: Any) -> None:
    if getattr(rings, "ndim", 0) == 3 and rings.shape[2] == 2:
        count, size, _ = rings.shape
        if (doubles := _exact_doubles(rings)) is not None:
            kernel.draw_rings(sketch, doubles.reshape(-1, 2), count, size)
            return
    for index, ring in enumerate(as_items(rings, "rings", "a sequence of (n, 2) arrays")):
        try:
            _draw_ring(sketch, ring)
        except InputError as error:
            raise located(error, f"ring {index}") from None


def _draw_ring(sketch: kernel.Sketch, ring: Any) -> None:
    if not hasattr(ring, "__array__"):
        kernel.draw_rows(sketch, as_items(ring, "it", "an (n, 2) array or a list of points"))
        return
    rows = ring.__array__()
    if rows.shape[1:] != (2,):
        if rows.shape != (0,):
            raise InputError(f"its shape is {rows.shape}, but must be (n, 2)")
    elif (doubles := _exact_doubles(rows)) is not None:
        kernel.draw_ring(sketch, doubles)
    else:
        kernel.draw_rows(sketch, rows)


def _exact_doubles(array: Any) -> Any:
    """The array in doubles, or None unless that is sure to lose nothing."""
    rows = array.__array__()
    kind = rows.dtype.kind
    if kind not in "fiu" or rows.itemsize > 8:
        return None
    doubles = rows.astype(float, copy=not rows.flags.aligned)
    return doubles if kind == "f" or (abs(doubles) < WHOLE_LIMIT).all() else None

"""Point queries on scalars or broadcastable arrays."""

from enum import IntEnum
from typing import Any

import numpy as np

from geom import kernel
from geom.errors import InputError

NO_TOUCH = -1
_SCALARS = (float, int, str, np.generic)
_EXACT_INTEGERS = 2**53


class Location(IntEnum):
    INSIDE = 1
    BOUNDARY = 0
    OUTSIDE = -1


def _is_scalar(value: Any) -> bool:
    return isinstance(value, _SCALARS) or not hasattr(value, "__len__")


def _as_array(values: Any, name: str) -> Any:
    """Doubles if they hold every value exactly; else the values as they came."""
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise InputError(f"{name} is not a rectangular array: {error}") from None
    if array.dtype.kind in "fiub" and array.dtype.itemsize <= 8:
        is_given_as_floats = array.dtype.kind == "f" and hasattr(values, "dtype")
        if is_given_as_floats or not (abs(array.astype(float)) >= _EXACT_INTEGERS).any():
            return array.astype(float, copy=False)
    return np.asarray(values, dtype=object)


def broadcast(x: Any, y: Any) -> tuple[Any, Any]:
    """Coordinates as two arrays of one shape, with no value rounded."""
    xs, ys = _as_array(x, "x"), _as_array(y, "y")
    try:
        xs, ys = np.broadcast_arrays(xs, ys)
    except ValueError:
        raise InputError(
            f"x has shape {xs.shape} and y {ys.shape}, which do not broadcast"
        ) from None
    return xs, ys


def query(locator: kernel.Locator, x: Any, y: Any) -> tuple[Any, Any]:
    """Windings, and where each point touches an edge or NO_TOUCH: ints, or arrays of them."""
    if (type(x) is float and type(y) is float) or (_is_scalar(x) and _is_scalar(y)):
        return locator.query(x, y)
    xs, ys = broadcast(x, y)
    windings, touches = np.empty((2, xs.size), np.int64)
    if xs.dtype == ys.dtype == float:
        locator.query_all(xs.ravel(), ys.ravel(), windings, touches)
    else:
        for i, point in enumerate(zip(xs.flat, ys.flat, strict=True)):
            try:
                windings[i], touches[i] = locator.query(*point)
            except InputError as error:
                raise type(error)(f"point {i}: {error}") from None
    return windings.reshape(xs.shape), touches.reshape(xs.shape)

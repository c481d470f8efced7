"""Checks on what users pass, and errors that name the place."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from geom.errors import InputError
from geom.rational import brief, nearest_float, rational

Number = Any  # whatever `rational` takes
Pair = tuple[Fraction, Fraction]
Coordinate = float | Fraction
XY = tuple[Coordinate, Coordinate]

FAR_FROM_OVERFLOW = 1e300


def located(error: InputError, place: str) -> InputError:
    """The same kind of error, with the place in front."""
    return type(error)(f"{place}: {error}")


def storable(value: Number, name: str) -> Coordinate:
    """The same number, in a form that a sketch is sure to take, and takes quickly."""
    if (type(value) is int or type(value) is float) and abs(value) < FAR_FROM_OVERFLOW:
        return value
    exact = rational(value, name)
    double = nearest_float(exact, name)
    return double if double.as_integer_ratio() == exact.as_integer_ratio() else exact


def as_pair(value: Any, name: str) -> tuple[Number, Number]:
    try:
        if len(value) == 2 and not isinstance(value, str | bytes):
            return value[0], value[1]
    except (TypeError, LookupError):
        pass
    raise InputError(f"{name} is {brief(value)}, but must be a pair (x, y)")


def is_sequence(value: Any) -> bool:
    is_scalar = isinstance(value, str | bytes | Mapping) or getattr(value, "shape", None) == ()
    return isinstance(value, Iterable) and not is_scalar


def as_items(value: Any, name: str, expected: str) -> Iterator[Any]:
    try:
        if not isinstance(value, str | bytes):
            items: Iterator[Any] = iter(value)
            return items
    except TypeError:
        pass
    raise InputError(f"{name} is {brief(value)}, but must be {expected}")


def as_flag(value: Any, name: str) -> bool:
    if getattr(value, "shape", ()) != () or value not in (0, 1):
        raise InputError(f"{name} is {brief(value)}, but must be True, False, 1 or 0")
    return bool(value)


def as_radius(value: Number, name: str) -> Fraction:
    exact = rational(value, name)
    if exact < 0:
        raise InputError(f"{name} is {brief(value)}, but must not be negative")
    return exact

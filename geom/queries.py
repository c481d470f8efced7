"""What point queries answer.

`kernel.point_codes` gives twice the winding, plus 1 on the boundary: an int, or an int32 array.
"""

from enum import IntEnum
from typing import Any


class Location(IntEnum):
    INSIDE = 1
    BOUNDARY = 0
    OUTSIDE = -1


_LOCATIONS = Location.OUTSIDE, Location.BOUNDARY, Location.INSIDE, Location.BOUNDARY


def location_of(code: Any) -> Any:
    """From a region's codes, whose windings are 0 or 1."""
    if type(code) is int:
        return _LOCATIONS[code]
    small = code.astype("int8")
    # One type throughout: NumPy crashes if it cannot allocate the buffer for a cast.
    return (small - 1) * (small != 3).view("int8")


def winding_of(code: Any) -> Any:
    return code >> 1 if type(code) is int else (code >> 1).astype("int64")

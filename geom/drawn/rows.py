"""A sketch's strokes, grouped as the commands that drew them."""

from collections.abc import Callable, Sequence
from typing import Any, Final, TypeVar

from geom import kernel
from geom.drawn.arguments import located
from geom.drawn.segments import UNASKED
from geom.errors import InputError

T = TypeVar("T")
Row = tuple[int, int, list[Any], Any, Any]  # as in kernel.stroke_rows
VERB: Final = 0
FLAGS: Final = 1
POINTS: Final = 2
SVG_ARC: Final = 4


def command_rows(sketch: kernel.Sketch, exact: bool) -> list[Row]:
    return grouped_rows(kernel.stroke_rows(sketch, exact))


def grouped_rows(strokes: list[Row]) -> list[Row]:
    """One row for each command. That of an SVG arc ends where the whole arc does."""
    rows: list[Row] = []
    for row in strokes:
        verb, flags, points, _, _ = row
        if verb == kernel.MOVE:
            _drop_unasked_subpath(rows)
        if flags & kernel.CONTINUES and rows[-1][SVG_ARC]:
            rows[-1][POINTS][-1] = points[-1]
        else:
            rows.append(row)
    _drop_unasked_subpath(rows)
    return rows


def _drop_unasked_subpath(rows: list[Row]) -> None:
    if rows:
        index = -2 if rows[-1][VERB] == kernel.CLOSE else -1
        if rows[index][VERB] == kernel.MOVE and rows[index][FLAGS] & UNASKED:
            del rows[index:]


def convert_rows(rows: Sequence[Row], convert: Callable[[Any, Row], T]) -> list[T]:
    """convert(start point, row) for each row. An error names its command."""
    converted: list[T] = []
    start = None
    try:
        for row in rows:
            converted.append(convert(start, row))
            start = row[POINTS][-1]
    except InputError as error:
        raise located(error, f"command {len(converted)}") from None
    return converted
